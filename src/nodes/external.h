// Calls, events, macros and node classes that nobody supplies. docs/externals.md has the rules.
#ifndef CY_NODES_EXTERNAL_H
#define CY_NODES_EXTERNAL_H

#include "compiler/lowering.h"

// An `expand` hook, or the end of one: from here on the node is an External.
void cy_expand_to_external(cy_expander *expander, cy_node *node);
// The `lower` hook of an External, which a class with one execution input can share.
void cy_lower_external_node(cy_lowerer *lowerer, cy_node *node);

// Whether it is of a class that we lack, and execution leaves it but never enters.
bool cy_node_is_external_event(const cy_node *node);
// Whether such a node's event takes this pin's value.
bool cy_external_event_takes(const cy_pin *pin);

// external_names.c. What they make is in `arena`, and NULL when out of memory.

// What the node is called if it is an external.
cy_reference cy_external_reference(cy_arena *arena, const cy_scope *scope, const cy_node *node);
// The event that fires this execution output of an external event, such as `InputKey.SpaceBar.Pressed`.
const char *cy_external_event_name(cy_arena *arena, const cy_pin *output);

#endif
