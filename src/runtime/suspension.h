// How a Wait keeps the flow stack.
//
// A back end's own flow stack holds places in its code, and the optimiser may do away with it. So wherever a
// push can be pending at a Wait, the compiler also calls a native that notes its key here, and makes its
// target a resume point. A Wait takes its call's keys along. Afterwards each is resumed in turn with an empty
// flow stack, so the keys are good for any compile of the graph, and one that it lacks is skipped.
#ifndef CY_RUNTIME_SUSPENSION_H
#define CY_RUNTIME_SUSPENSION_H

#include "runtime/call.h"

typedef struct cy_pending_flow {
    cy_key key;
    uint32_t depth; // Of the call that it belongs to
} cy_pending_flow;

// The key is that of the call's resume point.
void cy_call_note_pending(cy_call *call);
void cy_call_drop_pending(cy_call *call);
// As cy_call_wait with `restart`, and what the calling event has pending waits too.
void cy_call_suspend(cy_call *call, double seconds);

// Within a call from the host: goes on from the node, and then with each thing that waited with it.
void cy_continue_waiter(cy_world *world, const cy_waiter *waiter);

#endif
