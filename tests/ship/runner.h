// Plays graph tests on built programs, as `cyano run` would. building.py writes the list of cases.
#ifndef CY_TESTS_SHIP_RUNNER_H
#define CY_TESTS_SHIP_RUNNER_H

#include <cyanotype/cyanotype.h>

typedef struct ship_case {
    const cy_program *program;
    const char *const *paths;                   // What it was built from. Ended by NULL, as the next two are.
    const char *const *sets, *const *arguments; // Names and values in turn
    const char *class_name, *call;              // Either may be NULL
    double seconds, fps;                        // Negative seconds: until nothing is waiting
    cy_config config;
} ship_case;

extern const ship_case ship_cases[];
extern const size_t ship_case_count;

#endif
