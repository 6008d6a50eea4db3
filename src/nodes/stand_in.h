// A script's function in the place of an external of the same name.
#ifndef CY_NODES_STAND_IN_H
#define CY_NODES_STAND_IN_H

#include "compiler/lowering.h"

// If the call was made for another function than this one, and its pins do not fit, reports both signatures.
void cy_check_stand_in(cy_lowerer *lowerer, const cy_node *node, const cy_function *function);

#endif
