// Results as JUnit XML, in the form that CI servers read.
#ifndef CY_REVIEW_TESTING_JUNIT_H
#define CY_REVIEW_TESTING_JUNIT_H

#include "review/testing/suite.h"

// One <testsuite> for each Blueprint.
void cy_junit_write(cy_text *xml, const cy_suite *suite);
// For a run in which no test could start: one test in error, so that the report does not read as a success.
void cy_junit_write_error(cy_text *xml, const char *problem);

#endif
