// Every node class.
#ifndef CY_NODES_CATALOG_H
#define CY_NODES_CATALOG_H

#include "graph/node_class.h"

// NULL past the last.
const cy_node_class *cy_node_class_at(size_t index);
// By the name that .bp.json uses, ignoring case. NULL if there is none.
const cy_node_class *cy_node_class_named(const char *name);
// By Unreal's class, without its module. `standard_macro` is the macro's name for an instance of one of
// Unreal's standard macros, and else NULL. A class that we lack gives External, which keeps any node whole.
const cy_node_class *cy_node_class_of_unreal(const char *unreal_class, const char *standard_macro);

#endif
