// What an unbound external does during a test: it calls a Blueprint that stands in for it, or is one of
// Unreal's assertions. Calls are redirected as they run, so the program is the one that `cyano run` compiles.
#ifndef CY_REVIEW_TESTING_EXTERNALS_H
#define CY_REVIEW_TESTING_EXTERNALS_H

#include "review/testing/suite.h"

void cy_suite_take_externals(cy_suite *suite);

// Zeroed room for each parameter. NULL when out of memory, which the second takes.
void **cy_new_arguments_for(cy_arena *arena, const cy_function *function);
void cy_destroy_arguments(cy_world *world, const cy_function *function, void *const *arguments);

// functional_test.c. False, having done nothing, unless it is one of FunctionalTest's that is understood.
bool cy_call_functional_test(cy_call *call);

#endif
