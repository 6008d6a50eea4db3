// A document to Unreal 5's clipboard text.
#ifndef CY_FORMATS_UNREAL_WRITE_H
#define CY_FORMATS_UNREAL_WRITE_H

#include "graph/scope.h"

// Adds the scope's Blueprint, which must be settled, to `text`. If the text cannot carry all of it, reports
// each thing that stands in the way, adds nothing and gives false.
bool cy_write_unreal_text(const cy_scope *scope, cy_text *text, cy_diagnostics *diagnostics);

typedef struct cy_placed_node {
    const cy_node *node;
    int32_t x, y;
} cy_placed_node;

// Some nodes of one graph, and where the text is to put them.
typedef struct cy_unreal_excerpt {
    const cy_graph *graph;
    CY_LIST(cy_placed_node) nodes;
} cy_unreal_excerpt;

// The same for those nodes, the wires among them and the members that they use. A kind of node that Unreal
// lacks gets a class that only our reader knows.
bool cy_write_unreal_excerpt(const cy_scope *scope, const cy_unreal_excerpt *excerpt, cy_text *text,
                             cy_diagnostics *diagnostics);

#endif
