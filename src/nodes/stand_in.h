// A script's function, or the host's, in the place of an external of the same name.
#ifndef CY_NODES_STAND_IN_H
#define CY_NODES_STAND_IN_H

#include "compiler/lowering.h"
#include "types/offers.h"

// If the call was made for another function than this one, and its pins do not fit, reports both signatures.
void cy_check_stand_in(cy_lowerer *lowerer, const cy_node *node, const cy_function *function);
// The same for the function that was made of an offer. Here only wired pins must be accounted for.
bool cy_check_offer(cy_lowerer *lowerer, const cy_node *node, const cy_function *function);

// The pin of one of the offer's execution outputs; if it names none, `then` or else the first. May be NULL.
const cy_pin *cy_offer_exit(const cy_offer *offer, const cy_node *node, uint32_t index);
// An async action's `then`, which fires at once if a latent offer has other execution outputs. Else NULL.
const cy_pin *cy_offer_immediate_exit(const cy_offer *offer, const cy_node *node);

#endif
