// Nodes whose pins follow the class that one of their inputs gives.
#ifndef CY_NODES_PICKED_CLASS_H
#define CY_NODES_PICKED_CLASS_H

#include "graph/node_class.h"

// The class of what is wired to the pin, or else of its literal. NULL if the pin is missing or shows none.
const cy_class *cy_picked_class(const cy_scope *scope, const cy_pin *pin);
// Whether it is one of SpawnActor's or ConstructObject's own inputs, which never stand for a variable.
bool cy_is_spawn_setting(const char *name);

#endif
