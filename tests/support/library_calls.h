// A world with the library in it, and calls into it with literal arguments.
#ifndef CY_TESTS_LIBRARY_CALLS_H
#define CY_TESTS_LIBRARY_CALLS_H

#include "runtime/world.h"
#include "support/testing.h"

typedef struct library_world {
    cy_world *world;
    cy_heap heap; // The test's own
    cy_text said; // A line for each Print String, and `[code] message` for each diagnostic
} library_world;

// The config's callbacks are filled in. `fixture` must not move until it is closed.
void library_world_open(library_world *fixture, cy_world_config config);
void library_world_close(library_world *fixture);
// Checks what has been said since the last check.
void assert_said(library_world *fixture, const char *expected);

// Calls a library function and compares what it wrote: its references, then its outputs, then the codes of
// its faults. Reals are written to six decimals.
//
//     assert_call("Divide_IntInt", "7 | 0", "0 [zero-divisor]");
//     assert_call("Array_Add<int>", "(1,2) | 5", "(1,2,5) | 2");
//     assert_call("Map_Find<name,int>", "((a,1)) | a", "1 | true");
//
// Inputs left off the end take their defaults. `@` as an input is a live Actor. The call is made twice with
// the same outputs, to show that stale ones are replaced.
#define assert_call(function, inputs, expected) assert_call_at(function, inputs, expected, __FILE__, __LINE__)
void assert_call_at(const char *function, const char *inputs, const char *expected, const char *file,
                    int line);

#endif
