// Nodes that call what the host offers. To everything else such a node is still an external: a pasted one
// keeps its pins, and they meet the offer's by name.
#ifndef CY_NODES_OFFERED_H
#define CY_NODES_OFFERED_H

#include "compiler/lowering.h"
#include "types/offers.h"

// For a node that would otherwise be an external. NULL if there is none.
const cy_offer *cy_node_offer(const cy_scope *scope, const cy_node *node);
// The `describe` hook of a call of no known function.
bool cy_describe_offered(cy_plan *plan, const cy_node *node);
// The whole of a node that is an external of that name, unless the host offers it.
void cy_lower_offered_or_external(cy_lowerer *lowerer, const cy_node *node, cy_reference name);

#endif
