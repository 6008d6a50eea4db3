// What every fuzz target shares. Targets run in the project's root.
#ifndef CY_TESTS_FUZZING_H
#define CY_TESTS_FUZZING_H

#include <stddef.h>
#include <stdint.h>

// Each target defines it, and returns 0.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Ends the process, which makes the input a finding.
_Noreturn void fuzz_fail(const char *file, int line, const char *expectation);
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))

#endif
