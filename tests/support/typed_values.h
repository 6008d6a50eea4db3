// A registry on a counted heap, with types and values spelled as text.
#ifndef CY_TESTS_TYPED_VALUES_H
#define CY_TESTS_TYPED_VALUES_H

#include "support/failing_allocator.h"
#include "support/testing.h"
#include "types/literal.h"

typedef struct type_bench {
    cy_heap heap;
    cy_registry *registry;
    cy_text problem, written; // On a heap of their own
    cy_heap text_heap;
    failing_allocator memory; // Under `heap`
} type_bench;

// Starts with the enum EColour, the struct Item, and the classes Actor and its child Door.
void type_bench_open(type_bench *bench);
// Asserts that nothing has leaked.
void type_bench_close(type_bench *bench);

// NULL if it is unknown.
const cy_type *bench_type(type_bench *bench, const char *spelling);
// Valid until the next call.
const char *bench_write(type_bench *bench, const cy_type *type, const void *value, bool exact);
// Asserts that the problem holds `words`, and clears it.
void bench_expect_problem(type_bench *bench, const char *words);

#endif
