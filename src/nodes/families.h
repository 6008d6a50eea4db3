// The node classes of each file. Every list ends with NULL, and catalog.c lists the lists.
#ifndef CY_NODES_FAMILIES_H
#define CY_NODES_FAMILIES_H

#include "graph/node_class.h"

// clang-format off
#define CY_NODE_FAMILIES(X) \
    X(entry) \
    X(call) \
    X(variable) \
    X(cast) \
    X(override) \
    X(spawn) \
    X(sequence) \
    X(choice) \
    X(switch) \
    X(loop) \
    X(gate) \
    X(multi_gate) \
    X(operator) \
    X(increment) \
    X(struct) \
    X(array) \
    X(format_text) \
    X(collection) \
    X(reference) \
    X(enum) \
    X(ease) \
    X(expression) \
    X(macro) \
    X(external) \
    X(dispatcher) \
    X(wait) \
    X(timeline) \
    X(annotation)
// clang-format on

#define CY_ROW(family) extern const cy_node_class *const cy_##family##_nodes[];
CY_NODE_FAMILIES(CY_ROW)
#undef CY_ROW

// Classes that other files name.
extern const cy_node_class cy_array_get_node, cy_set_members_node, cy_external_node;

#endif
