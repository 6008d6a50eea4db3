#include "fuzz/fuzzing.h"

#include <stdio.h>
#include <stdlib.h>

void fuzz_fail(const char *file, int line, const char *expectation) {
    fprintf(stderr, "%s:%d: expected %s\n", file, line, expectation);
    abort();
}
