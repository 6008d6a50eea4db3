// What happens during a test, as it is written down.
#ifndef CY_REVIEW_TESTING_RECORD_H
#define CY_REVIEW_TESTING_RECORD_H

#include "review/testing/suite.h"

// An error fails the running test, and anything else is its output.
void cy_suite_record(cy_suite *suite, const cy_diagnostic *diagnostic);
// False when out of memory.
bool cy_suite_listen(cy_suite *suite);

#endif
