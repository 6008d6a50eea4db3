// Finding a built project's tests, and running them.
#ifndef CY_REVIEW_TESTING_SUITE_H
#define CY_REVIEW_TESTING_SUITE_H

#include "project/project.h"

// The first lines of something that a test may do a million times.
typedef struct cy_transcript {
    cy_names lines;
    uint64_t count; // With those that were left out
} cy_transcript;

typedef struct cy_test {
    const cy_class *cls;
    const cy_function *function;
    cy_place place;

    cy_transcript failures; // It has passed if there are none
    cy_transcript output;   // Prints, faults and stubbed calls
    uint64_t assertions;
    bool is_broken;   // One of its failures is no assertion's
    bool was_cut_off; // By the time limit
    double real_seconds;
} cy_test;

// It must not move. Zero it, and set the first three fields.
typedef struct cy_suite {
    cy_arena *arena; // Its heap says if memory ran out
    double max_seconds, fps;

    cy_project *project;
    CY_LIST(cy_test *) tests;
    cy_table library_functions; // By name, for standing in

    cy_test *running;
    cy_object object; // The running test's. 0 for a library's.
    bool has_ended;
} cy_suite;

// Before the world is made: sends what it prints and logs to the running test.
void cy_suite_configure(cy_suite *suite, cy_world_config *config);
// Once the project is built: lists its tests, and takes over its assertions and unbound externals.
void cy_suite_open(cy_suite *suite, cy_project *project);
// Leaves the world with its program and nothing else.
void cy_suite_run(cy_suite *suite, cy_test *test);

static inline cy_suite *cy_suite_of(const cy_world *world) {
    return world->config.user;
}

// Each line, after `indent`, and then how many were left out.
void cy_transcript_write(cy_text *text, const cy_transcript *transcript, const char *indent);

#endif
