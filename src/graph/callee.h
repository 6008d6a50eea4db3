#ifndef CY_GRAPH_CALLEE_H
#define CY_GRAPH_CALLEE_H

#include "graph/scope.h"

// The function that a node's target names. Beyond cy_scope_find_function, a bare name may be an Assert
// node's. Those come last, so a game's own Fail, whether declared, offered or external, keeps its meaning.
const cy_function *cy_scope_find_callee(const cy_scope *scope, const cy_node *node);

#endif
