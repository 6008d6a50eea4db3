// Starts compiled code: its generated C if it has some and the C stack has room, and otherwise its bytecode.
#ifndef CY_RUNTIME_ENTER_H
#define CY_RUNTIME_ENTER_H

#include "runtime/aot_prelude.h"
#include "runtime/world.h"

static CY_ALWAYS_INLINE void cy_begin_host_call(cy_world *world) {
    // Where the position is that of a local, one in the same frame may lie above it.
    enum { STACK_SLACK = 1024 };
    world->is_running = true;
    world->status = CY_OK;
    world->loops_beyond = world->config.max_loops - world->loops_left;
    world->depth = 0;
    world->pending.count = 0;
    world->heap.failed = false;
    world->stack_start = CY_AOT_STACK_POSITION() + STACK_SLACK;
}

// For the host and for natives. The function has code, and arguments are as for cy_invoke.
void cy_enter(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments);
void cy_enter_resume_point(cy_world *world, cy_instance *self, const cy_resume_point *point);
// For the node at `site`, in one back end or the other.
void cy_enter_from(cy_world *world, cy_instance *self, const cy_function *function, void *const *arguments,
                   const cy_site *site);
// For a native that calls another, as a dispatcher that is bound to a dispatcher does. Such calls can go on
// with no graph between them, so they meet the limits here. False if the run has stopped.
bool cy_admit_native(cy_world *world);

#endif
