// The `self` pin, which says whose function or variable a node means.
#ifndef CY_NODES_TARGETS_H
#define CY_NODES_TARGETS_H

#include "nodes/pins.h"

void cy_plan_target(cy_plan *plan, const cy_class *owner);
// Whether it can be run once for each of several targets.
bool cy_node_can_repeat(const cy_scope *scope, const cy_node *node);
// Gives each of several wires into `self` a pin of its own, and puts the node in a loop for each array among
// them.
void cy_expand_targets(cy_expander *expander, cy_node *node);

// Visits the node's `self` pins, or NULL once if it has none:
//     for (cy_target_cursor at = {0}; cy_next_target(node, &at);) { ... }
typedef struct cy_target_cursor {
    uint32_t next;
    const cy_pin *pin;
} cy_target_cursor;

bool cy_next_target(const cy_node *node, cy_target_cursor *cursor);

// False, with an error, in a library's function.
bool cy_require_self(cy_lowerer *lowerer, const cy_pin *pin);
// The object that the pin gives, or NULL for self when that is known to be an `owner`.
cy_term *cy_target_object(cy_lowerer *lowerer, const cy_pin *pin, const cy_class *owner);

#endif
