// Nodes whose target is an enum.
#ifndef CY_NODES_ENUM_H
#define CY_NODES_ENUM_H

#include "nodes/pins.h"

// The node's target, or else the first enum among its pins. NULL if there is none.
const cy_type *cy_enum_of(const cy_scope *scope, const cy_node *node);
// The same, with an error if there is none.
const cy_type *cy_require_enum(cy_lowerer *lowerer, const cy_node *node);
void cy_check_enum_node(cy_lowerer *lowerer, cy_node *node);

#endif
