// Nodes that wait for the host. Such a node has a cy_wait that is held, with no time, under a ticket. So it
// ends as any wait does, with its object or its node. Its outputs are graph state.
//
// All that there is to save is each held wait's waiter, `ticket` and `function`, and the world's
// `tickets_issued`. A finished one is an ordinary wait.
#ifndef CY_RUNTIME_TICKETS_H
#define CY_RUNTIME_TICKETS_H

#include "runtime/world.h"

// Holds the wait under a new ticket. `function` is the key of the offer that its node calls. Out of memory,
// gives 0.
cy_ticket cy_ticket_issue(cy_world *world, cy_wait *wait, cy_key function);
// Holds it under a ticket that was issued before, as in a saved game. False when out of memory.
bool cy_ticket_attach(cy_world *world, cy_wait *wait, cy_ticket ticket, cy_key function);
// NULL if it is finished or cancelled, or was never issued.
cy_wait *cy_ticket_find(const cy_world *world, cy_ticket ticket);
// Its node goes on in the next tick.
void cy_ticket_redeem(cy_world *world, cy_wait *wait);

#endif
