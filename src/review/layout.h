// Automatic layout: execution runs from left to right, and pure nodes stand beside their consumers.
#ifndef CY_REVIEW_LAYOUT_H
#define CY_REVIEW_LAYOUT_H

#include "graph/scope.h"

typedef struct cy_position {
    int32_t x, y;
    int32_t width, height; // Of a comment that must take this size to hold what it held. Otherwise 0.
} cy_position;

// Gives a position for each of the graph's nodes, in the arena, and changes nothing. The nodes that move are
// those for which `moves` is true, by index; if it is NULL, those with no position. The same graph always
// gives the same positions. NULL when out of memory.
cy_position *cy_lay_out(cy_arena *arena, const cy_scope *scope, const cy_graph *graph, const bool *moves);

#endif
