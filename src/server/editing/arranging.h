// Where edits put nodes. Everything is measured as review/appearance.h has it.
#ifndef CY_SERVER_EDITING_ARRANGING_H
#define CY_SERVER_EDITING_ARRANGING_H

#include "server/request.h"

// Wide enough that no sum of positions overflows.
typedef struct cy_bounds {
    int64_t left, top, right, bottom;
} cy_bounds;

// Stores the positions at which the graph's nodes are shown, so that none of them moves when another is put
// somewhere. False when out of memory, as for the rest.
bool cy_fix_positions(cy_request *request, cy_graph *graph);
// To the nearest position that a file can hold.
bool cy_put_node(cy_node *node, int64_t x, int64_t y);
// Around one node or more.
bool cy_measure_nodes(cy_request *request, cy_node *const *nodes, uint32_t count, cy_bounds *box);
// Puts a new node, whose pin `own` is wired to `far`, to that side of it, and lower if that place is taken.
bool cy_put_beside(cy_request *request, const cy_pin *own, const cy_pin *far);
// Halfway along a wire.
bool cy_put_between(cy_request *request, cy_node *node, const cy_pin *a, const cy_pin *b);
bool cy_resize_comment(cy_request *request, cy_node *node, int64_t width, int64_t height);
// Two integers of 32 bits.
bool cy_read_pair(const json_t *value, int32_t pair[2]);

// Methods.
json_t *cy_move_nodes(cy_request *request);
json_t *cy_align_nodes(cy_request *request);
json_t *cy_comment_nodes(cy_request *request);
json_t *cy_lay_out_nodes(cy_request *request);

// The result of a method that has none.
static inline json_t *cy_done(bool is_done) {
    return is_done ? json_null() : NULL;
}

#endif
