// What a native function is given.
//
// There is one pointer for each parameter, inputs first. Inputs are only read, unless they are references.
// Outputs hold valid but stale values, never overlap an input, and must all be replaced. An input may be
// the very variable that a reference is. A native need not check its allocations beyond staying
// memory-safe: when it returns with world->heap.failed set, its caller stops the run.
#ifndef CY_RUNTIME_CALL_H
#define CY_RUNTIME_CALL_H

#include "runtime/world.h"

struct cy_call {
    void *const *arguments;
    cy_world *world;
    const cy_function *function;   // Of a generic, the instance, whose parameters have the real types
    cy_instance *self;             // A method's target; otherwise the calling object, if there is one
    const cy_site *site;           // NULL when the host calls
    const cy_resume_point *resume; // For a latent function
};

#define CY_ARGUMENT(call, index, type) (*(type *)(call)->arguments[index])

static inline const cy_type *cy_call_type(const cy_call *call, uint32_t index) {
    return call->function->parameters[index].type;
}

// The native of every external that nobody has supplied.
void cy_call_unbound(cy_call *call);

// For a latent function: its node goes on after `seconds`. While the node is already waiting, `restart` says
// whether the countdown starts again.
void cy_call_wait(cy_call *call, double seconds, bool restart);

// The calling node, as one that waits. False if it cannot wait.
bool cy_call_waiter(cy_call *call, cy_waiter *waiter);

// Goes on from a waiting node, as a call from the host.
cy_status cy_resume(cy_world *world, const cy_waiter *waiter);

#endif
