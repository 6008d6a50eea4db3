// What the dispatch loop does out of line, because it is long or rare.
#ifndef CY_RUNTIME_INTERPRETER_STEPS_H
#define CY_RUNTIME_INTERPRETER_STEPS_H

#include "runtime/machine.h"

// The site of the innermost frame's instruction. `pc` is past its opcode, and at most at its end.
CY_COLD const cy_site *cy_step_site(const cy_world *world, const cy_word *pc);
// Faults, and gives `item` its zero value.
CY_COLD void cy_step_bad_index(cy_world *world, const cy_word *pc, const cy_array *array, int32_t index,
                               const cy_type *type, void *item);
// Faults, and gives `spare` the variable's zero value.
CY_COLD void cy_step_no_field(cy_world *world, const cy_word *pc, const cy_field *variable, void *spare);

// `items` points at a mask of those that may be taken, then their count, then their locations.
void cy_step_create_array(cy_world *world, cy_instance *self, cy_array *array, const cy_type *type,
                          const cy_word *items);

// What a call of the function runs on that target, which may be NULL. NULL if it has no such function.
const cy_function *cy_step_find_override(const cy_function *function, const cy_instance *target);
// Calls a function that has no bytecode, with its inputs in `frame`: its generated C, its native, or else
// zero values for outputs. `callee` may be NULL. The outputs are the caller's to take, unless the run has
// failed.
void cy_step_call_uncompiled(cy_world *world, cy_instance *self, const cy_function *callee,
                             const cy_call_point *point, char *frame);

// Moves the frame of a call to the next chunk. NULL when out of memory.
CY_COLD char *cy_step_enter_chunk(cy_world *world, const cy_function *callee, char *frame,
                                  const cy_word *return_to);
// Hands the outputs of that call back, and returns where its caller goes on.
CY_COLD const cy_word *cy_step_leave_chunk(cy_machine *machine);

// Counts a call against the limits. False if it may be one too many: cy_step_review_call then decides.
static inline bool cy_step_admit_call(cy_world *world) {
    return --world->loops_left >= 0 && world->depth < world->config.max_depth;
}

// Each stops the run if it gives false. `callee` is NULL for a node that goes on after a wait.
CY_COLD bool cy_step_review_call(cy_world *world, const cy_site *site, const cy_function *callee);
// `loops_left` has run out: checks the limit, asks the interrupt, and takes the next slice.
CY_COLD bool cy_step_more_loops(cy_world *world, const cy_site *site);
// A native has done work worth that many passes: checks them against the loop limit, and asks the interrupt.
// They are counted apart from the graph's own, which generated C keeps in a register.
CY_COLD bool cy_step_review_native(cy_world *world, const cy_site *site, int64_t passes);

// How many backward jumps and calls there are between two askings of the interrupt.
static inline int64_t cy_loop_slice(int64_t allowed) {
    return allowed < 4096 ? allowed : 4096;
}

static inline bool cy_step_failed(const cy_world *world) {
    return world->heap.failed | (world->status != CY_OK);
}

#endif
