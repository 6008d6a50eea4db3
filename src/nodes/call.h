// Calling a function with a node's pins as its arguments.
#ifndef CY_NODES_CALL_H
#define CY_NODES_CALL_H

#include "nodes/pins.h"

// Fills `arguments`, which has room for every parameter, from the node's inputs. False after an error.
bool cy_read_arguments(cy_lowerer *lowerer, const cy_node *node, const cy_function *function,
                       cy_term **arguments);
// The same for its outputs.
bool cy_place_results(cy_lowerer *lowerer, const cy_node *node, const cy_function *function,
                      cy_term **arguments);
// Room for them. NULL when out of memory.
cy_term **cy_new_arguments(cy_lowerer *lowerer, const cy_function *function);

// A pin for each parameter.
void cy_plan_parameters(cy_plan *plan, const cy_function *function);

// The whole of a Call node: its target may be declared or external.
void cy_check_call_node(cy_lowerer *lowerer, cy_node *node);
void cy_lower_call_node(cy_lowerer *lowerer, cy_node *node);

#endif
