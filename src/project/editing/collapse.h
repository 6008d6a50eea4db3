// Moving nodes into a function, macro or collapsed graph of their own.
#ifndef CY_PROJECT_EDITING_COLLAPSE_H
#define CY_PROJECT_EDITING_COLLAPSE_H

#include "project/editing/adding.h"

typedef struct cy_collapsed {
    cy_graph *graph;
    cy_node *instance;     // Stands for it. A Call gets its pins once the function is declared.
    cy_node *entry, *exit; // The second may be NULL
} cy_collapsed;

// The nodes are of one graph. A NULL name gives a free one. The new nodes have no positions.
bool cy_command_collapse(const cy_scope *scope, const cy_nodes *nodes, cy_graph_kind kind, const char *name,
                         cy_collapsed *result);

#endif
