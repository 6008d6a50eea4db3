// What a node's class would make of it. Nothing here changes a document.
#ifndef CY_GRAPH_PREVIEW_H
#define CY_GRAPH_PREVIEW_H

#include "graph/node_class.h"

// Gives a node that is not listed in its graph, and has no pins, those that it would start with. They live in
// `arena`. False if its class cannot describe it, or when out of memory.
bool cy_node_preview_pins(cy_arena *arena, const cy_scope *scope, cy_node *node);

typedef struct cy_series_room {
    bool can_add, can_remove;
} cy_series_room;

// Whether the node's series can grow, and shrink. Neither, if it has none. Running out of memory fails
// `arena`.
cy_series_room cy_node_series_room(cy_arena *arena, const cy_scope *scope, const cy_node *node);

#endif
