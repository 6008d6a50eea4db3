// The graphs that instance nodes stand for.
#ifndef CY_GRAPH_MACROS_H
#define CY_GRAPH_MACROS_H

#include "graph/node_class.h"
#include "graph/scope.h"

// With an owner, that Blueprint's macro or an ancestor's. Without, or if nobody declares the owner, that of
// `user` or an ancestor; and without, failing that, any library's. NULL if there is none.
const cy_graph *cy_scope_find_macro(const cy_scope *scope, const cy_blueprint *user,
                                    const cy_reference *target);

// Whether its Entry and Return nodes are tunnels, whose execution pins are declared like any others.
static inline bool cy_graph_is_inlined(const cy_graph *graph) {
    return graph->kind == CY_MACRO_GRAPH || graph->kind == CY_COLLAPSED_GRAPH;
}

static inline bool cy_node_is_tunnel(const cy_node *node) {
    return (node->cls->role == CY_ROLE_ENTRY || node->cls->role == CY_ROLE_RESULT) &&
           cy_graph_is_inlined(node->graph);
}

#endif
