// What the Assert nodes share with whatever runs tests.
#ifndef CY_LIBRARY_ASSERTIONS_H
#define CY_LIBRARY_ASSERTIONS_H

#include "runtime/call.h"

#define CY_ASSERTION_OWNER "CyanotypeTest"

// A runner listens by registering a native of this name under that owner. Its one argument is a cy_verdict.
#define CY_VERDICT_LISTENER "TakeVerdict"

typedef struct cy_verdict {
    const char *failure; // NULL if the assertion held
    bool ends_test;      // Then it is no assertion
} cy_verdict;

// These take the verdict to the runner. With none, a failure is a fault. `message` may be NULL.
void cy_assert(cy_call *call, bool holds, const char *failure, const cy_string *message);
void cy_end_test(cy_call *call);

typedef struct cy_comparison {
    const cy_type *type;
    const void *actual, *expected;
    double tolerance; // For each number, at any depth
    bool must_differ;
} cy_comparison;

bool cy_assert_comparison(cy_call *call, cy_comparison comparison, const cy_string *message);
bool cy_assert_boolean(cy_call *call, bool actual, bool expected, const cy_string *message);
bool cy_assert_valid(cy_call *call, cy_object object, const cy_string *message);

#endif
