// What the steps of layout share. For this layer alone.
#ifndef CY_REVIEW_BOXES_H
#define CY_REVIEW_BOXES_H

#include "graph/node_class.h"
#include "review/appearance.h"

enum {
    CY_FLOW_GAP = 64, // Along an execution wire
    CY_DATA_GAP = 32, // Along a data wire
};

typedef struct cy_rect {
    int64_t x, y, width, height;
} cy_rect;

typedef struct cy_box_of_node cy_box_of_node;
typedef CY_LIST(cy_box_of_node *) cy_boxes;

// A wire, as one of its nodes sees it.
typedef struct cy_lead {
    cy_box_of_node *far;
    int32_t y, far_y; // Of the pins, from their nodes' tops
    bool is_exec, is_output;
} cy_lead;

struct cy_box_of_node {
    const cy_node *node;
    cy_rect rect;
    CY_LIST(cy_lead) leads; // In the order of its pins
    bool is_pure;
    bool moves;      // It is for the bands to place
    bool is_settled; // `rect` is final
    bool is_held;    // By a comment, which needs room around it
    bool is_wrapped; // A comment that goes around what it held, once that has moved
    struct cy_flow_state *flow;
};

// Rigid groups of nodes that do not overlap: each is one event's flow, or what feeds one unused pure node.
// The first box of each is where it starts.
typedef CY_LIST(cy_boxes) cy_bands;

// Gives each box that moves a place in a band. Bands share the origin of x, and each has its own for y.
// The arena's heap says if memory ran out.
cy_bands cy_arrange_bands(cy_arena *arena, const cy_boxes *boxes);

// Takes each box that moves straight down, until it is clear of the others.
void cy_drop_into_room(cy_arena *arena, const cy_boxes *boxes);

static inline int64_t cy_greatest(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t cy_least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline cy_rect cy_rect_around(cy_rect a, cy_rect b) {
    int64_t x = cy_least(a.x, b.x), y = cy_least(a.y, b.y);
    return (cy_rect){x, y, cy_greatest(a.x + a.width, b.x + b.width) - x,
                     cy_greatest(a.y + a.height, b.y + b.height) - y};
}

// Which stretch of that length a coordinate is in.
static inline int64_t cy_cell_of(int64_t coordinate, int64_t length) {
    return coordinate / length - (coordinate % length < 0);
}

#endif
