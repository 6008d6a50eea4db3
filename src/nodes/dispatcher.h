// What other files need of the nodes for dispatchers and delegates.
#ifndef CY_NODES_DISPATCHER_H
#define CY_NODES_DISPATCHER_H

#include "compiler/lowering.h"

extern const cy_node_class cy_call_dispatcher_node;

// Whether its target is a dispatcher.
bool cy_node_names_dispatcher(const cy_node *node);

// For an event's `expand`. Its OutputDelegate has a value before the event has ever run.
void cy_expand_output_delegate(cy_expander *expander, cy_node *event);
// For a call. If it sets a timer, and spells out the function's name, notes that the function may run.
void cy_mention_timed_function(cy_lowerer *lowerer, const cy_node *node, const cy_function *called);

#endif
