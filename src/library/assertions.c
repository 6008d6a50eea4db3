// The nodes that tests are made of.
#include "library/assertions.h"

#include "library/declare.h"

FUNCTION(ACTION | FAULTS, AssertTrue, (bool Condition, string Message), (),
         "Fails the test unless Condition is true.", { cy_assert_boolean(call, Condition, true, Message); })
FUNCTION(ACTION | FAULTS, AssertFalse, (bool Condition, string Message), (),
         "Fails the test unless Condition is false.", { cy_assert_boolean(call, Condition, false, Message); })
FUNCTION(ACTION | FAULTS, AssertEqual, (Any Actual, Any Expected, string Message), (),
         "Fails the test unless the two are exactly equal. Strings mind case.", {
             cy_assert_comparison(call, (cy_comparison){cy_call_type(call, 0), Actual, Expected}, Message);
         })
FUNCTION(ACTION | FAULTS, AssertNotEqual, (Any Actual, Any Expected, string Message), (),
         "Fails the test if the two are exactly equal.", {
             cy_assert_comparison(call, (cy_comparison){cy_call_type(call, 0), Actual, Expected, 0, true},
                                  Message);
         })
FUNCTION(ACTION | FAULTS, AssertNearlyEqual,
         (Any Actual, Any Expected, double Tolerance DEFAULT(0.0001), string Message), (),
         "As AssertEqual, but each number, in a struct or container too, may be off by Tolerance.", {
             cy_assert_comparison(call, (cy_comparison){cy_call_type(call, 0), Actual, Expected, Tolerance},
                                  Message);
         })
FUNCTION(ACTION | FAULTS, AssertValid, (Object Object, string Message), (),
         "Fails the test if the object is None or has been destroyed.",
         { cy_assert_valid(call, Object, Message); })
FUNCTION(ACTION | FAULTS, Fail, (string Message), (), "Fails the test.",
         { cy_assert(call, false, "", Message); })
FUNCTION(ACTION, EndTest, (), (), "Lets no more time pass in this test, whatever is still waiting.",
         { cy_end_test(call); })

#define TOPIC_FILE "library/assertions.c"
#define TOPIC cy_assertion_functions, CY_ASSERTION_OWNER, "Tests"
#include "library/table.h"
