// Plays a scenario once as it is, and then again with each of its allocations failing: once, and from there
// to the end of the step. Those of arenas, of the C library's heaps and of Jansson count too.
//
// CYANO_FAULTS chooses the allocations:
//   unset     a sample of `callers`, which is quick
//   callers   the first from each chain of calls, in each stage
//   all       every one
#ifndef CY_TESTS_FAULTS_SWEEP_H
#define CY_TESTS_FAULTS_SWEEP_H

#include "base/text.h"

// Gives how many runs crashed, leaked, broke a `require` or noted something that the first did not.
// `sample` is how many allocations a quick run fails.
size_t sweep(const char *name, void (*scenario)(const void *data), const void *data, size_t sample);
bool is_quick(void);
// For cmocka, before the first test and after the last.
int prepare_sweeps(void **state);
int print_stages(void **state);

// Only allocations between these two may fail. The second gives whether one did.
void begin_step(const char *name); // Of its stage
bool end_step(void);
// Whether this run's failure has been armed. A long scenario may then end early.
bool has_met_failure(void);

// A result, which must be the same in every run.
void note(const char *text);
// What the run without failures noted next, or NULL in that run.
const char *next_note(void);
void require(bool holds, const char *format, ...) CY_PRINTF(2, 3);

// For cy_config, and for the scenario's own memory, which never fails.
void *swept_reallocate(void *user, void *block, size_t old_size, size_t new_size);
extern cy_heap steady_heap;
cy_text read_whole(const char *path); // Empty if there is no such file
void write_whole(const char *path, const char *text);

#endif
