// What the benchmarks share: CPU time, medians, and stopping when the work itself has gone wrong.
#ifndef CY_BENCH_TIMING_H
#define CY_BENCH_TIMING_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static inline int compare_seconds(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Sorts them.
static inline double median(double *samples, size_t count) {
    qsort(samples, count, sizeof *samples, compare_seconds);
    return samples[count / 2];
}

static inline void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "the benchmark could not %s\n", what);
        exit(1);
    }
}

#endif
