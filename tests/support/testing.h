// cmocka, with the headers that it needs first, and seeded random numbers for property tests.
#ifndef CY_TESTS_TESTING_H
#define CY_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// A test that needs no cmocka state: TEST(name) { ... }
#define TEST(name) static void name(void **state __attribute__((unused)))

// From 0 to bound - 1. The same seed gives the same numbers on every machine.
uint32_t random_below(uint64_t *seed, uint32_t bound);

// Adds to the terminated text in `buffer`, and asserts that there is room.
void append_chars(char *buffer, size_t size, const char *chars, size_t length);
// Tests write JSON with ' for ".
void restore_quotes(char *text);

#endif
