#include "server/editing/arranging.h"

#include "graph/commands.h"
#include "graph/edit.h"
#include "nodes/catalog.h"
#include "project/editing/adding.h"
#include "review/appearance.h"
#include "review/layout.h"

#include <stdlib.h>
#include <string.h>

enum { GAP = 4 * CY_GRID, COMMENT_MARGIN = 2 * CY_GRID, SMALLEST_COMMENT = 2 * CY_GRID };

static int32_t clamped(int64_t value) {
    return (int32_t)(value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value);
}

bool cy_put_node(cy_node *node, int64_t x, int64_t y) {
    return cy_command_move_node(node, clamped(x), clamped(y));
}

// `moves` is as for cy_lay_out.
static bool lay_out(cy_request *request, cy_graph *graph, const bool *moves) {
    const cy_position *positions = cy_lay_out(request->arena, &request->scope, graph, moves);
    bool ok = positions != NULL;
    CY_EACH (cy_node, node, graph->nodes) {
        cy_position to = ok ? positions[node_index] : (cy_position){0};
        ok = ok && cy_command_move_node(node, to.x, to.y) &&
             (!to.width || cy_resize_comment(request, node, to.width, to.height));
    }
    return ok;
}

bool cy_fix_positions(cy_request *request, cy_graph *graph) {
    CY_EACH (const cy_node, node, graph->nodes)
        if (!node->has_position)
            return lay_out(request, graph, NULL);
    return true;
}

// Zeroed when out of memory, which the arena tells.
static cy_node_look look_of(cy_request *request, const cy_node *node) {
    cy_node_look look;
    return cy_node_look_of(request->arena, &request->scope, node, &look) ? look : (cy_node_look){0};
}

// From its node's top.
static int64_t height_of(const cy_node_look *look, const cy_pin *pin) {
    for (uint32_t i = 0; i < look->pin_count; i++)
        if (look->pins[i].pin == pin)
            return look->pins[i].y;
    return look->height / 2;
}

static cy_bounds box_of(cy_request *request, const cy_node *node) {
    cy_node_look look = look_of(request, node);
    return (cy_bounds){node->x, node->y, (int64_t)node->x + look.width, (int64_t)node->y + look.height};
}

bool cy_measure_nodes(cy_request *request, cy_node *const *nodes, uint32_t count, cy_bounds *box) {
    *box = (cy_bounds){INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (uint32_t i = 0; i < count; i++) {
        cy_bounds own = box_of(request, nodes[i]);
        box->left = own.left < box->left ? own.left : box->left;
        box->top = own.top < box->top ? own.top : box->top;
        box->right = own.right > box->right ? own.right : box->right;
        box->bottom = own.bottom > box->bottom ? own.bottom : box->bottom;
    }
    return !request->arena->heap.failed;
}

typedef struct point {
    int64_t x, y;
} point;

static point place_of(cy_request *request, const cy_pin *pin) {
    cy_node_look look = look_of(request, pin->node);
    return (point){(int64_t)pin->node->x + (pin->direction == CY_OUTPUT ? look.width : 0),
                   pin->node->y + height_of(&look, pin)};
}

static int by_top(const void *a, const void *b) {
    int64_t first = ((const cy_bounds *)a)->top, second = ((const cy_bounds *)b)->top;
    return (first > second) - (first < second);
}

// Down to the first place where it hides no other node.
static bool move_clear(cy_request *request, cy_node *node) {
    cy_bounds own = box_of(request, node),
              *column = CY_NEW_ARRAY(request->arena, cy_bounds, node->graph->nodes.count);
    if (!column)
        return false;
    size_t count = 0;
    CY_EACH (const cy_node, other, node->graph->nodes) {
        column[count] = box_of(request, other);
        count += other != node && other->cls->role != CY_ROLE_COMMENT && column[count].left < own.right &&
                 column[count].right > own.left;
    }
    qsort(column, count, sizeof *column, by_top);
    int64_t top = own.top;
    for (size_t i = 0; i < count && column[i].top < top + own.bottom - own.top; i++)
        if (column[i].bottom > top)
            top = column[i].bottom + CY_GRID;
    return cy_put_node(node, own.left, top);
}

bool cy_put_beside(cy_request *request, const cy_pin *own, const cy_pin *far) {
    cy_node_look look = look_of(request, own->node);
    point end = place_of(request, far);
    return cy_put_node(own->node, far->direction == CY_OUTPUT ? end.x + GAP : end.x - GAP - look.width,
                       end.y - height_of(&look, own)) &&
           move_clear(request, own->node);
}

bool cy_put_between(cy_request *request, cy_node *node, const cy_pin *a, const cy_pin *b) {

    cy_node_look look = look_of(request, node);
    point from = place_of(request, a), to = place_of(request, b);
    return cy_put_node(node, (from.x + to.x - look.width) / 2, (from.y + to.y - look.height) / 2);
}

bool cy_read_pair(const json_t *value, int32_t pair[2]) {
    for (size_t i = 0; i < 2; i++) {
        const json_t *number = json_array_get(value, i);
        if (!json_is_integer(number) || clamped(json_integer_value(number)) != json_integer_value(number))
            return false;
        pair[i] = (int32_t)json_integer_value(number);
    }
    return json_array_size(value) == 2;
}

json_t *cy_move_nodes(cy_request *request) {
    json_t *positions = json_object_get(request->params, "positions");
    cy_table nodes = {0};
    bool ok = true;
    CY_EACH (cy_node, node, request->graph->nodes)
        ok = ok && cy_table_put(&request->arena->heap, &nodes, cy_key_of(node->id), node);
    for (void *at = json_object_iter(positions); ok && at; at = json_object_iter_next(positions, at)) {
        const char *id = json_object_iter_key(at);
        cy_node *node = cy_table_get(&nodes, cy_key_of(id));
        int32_t place[2];
        if (!node)
            return cy_decline(request, "%s has no node called %s", request->graph->name, id);
        if (!cy_read_pair(json_object_iter_value(at), place))
            return cy_decline(request, "the position of %s must be two integers, [x, y]", id);
        ok = cy_command_move_node(node, place[0], place[1]);
    }
    return cy_done(ok);
}

// Aligning

// Moves each waiting node at the far end of one of this node's wires, so that the wire is level.
static void level_neighbours(cy_request *request, const cy_node *node, cy_table *waiting, cy_nodes *done) {
    cy_node_look look = look_of(request, node);
    for (uint32_t i = 0; i < look.pin_count; i++) {
        CY_EACH (const cy_pin, far, look.pins[i].pin->links) {
            if (!cy_table_get(waiting, cy_key_of_pointer(far->node)))
                continue;
            cy_table_remove(waiting, cy_key_of_pointer(far->node));
            cy_node_look other = look_of(request, far->node);
            cy_put_node(far->node, far->node->x, (int64_t)node->y + look.pins[i].y - height_of(&other, far));
            (void)CY_PUSH(&request->arena->heap, *done, far->node);
            break; // The others on this pin would land on top of it
        }
    }
}

static int compare_lefts(const void *a, const void *b) {
    const cy_node *first = *(cy_node *const *)a, *second = *(cy_node *const *)b;
    if (cy_node_is_pure(first) != cy_node_is_pure(second))
        return cy_node_is_pure(first) ? 1 : -1;
    return first->x != second->x ? (first->x > second->x) - (first->x < second->x)
                                 : strcmp(first->id, second->id);
}

// The leftmost node that executes stays where it is.
static bool straighten(cy_request *request, cy_nodes nodes) {
    cy_heap *heap = &request->arena->heap;
    cy_table waiting = {0};
    cy_nodes done = {0};
    qsort(nodes.items, nodes.count, sizeof *nodes.items, compare_lefts);
    CY_EACH (cy_node, node, nodes)
        cy_table_put(heap, &waiting, cy_key_of_pointer(node), node);
    CY_EACH (cy_node, node, nodes) {
        if (!cy_table_get(&waiting, cy_key_of_pointer(node)))
            continue;
        cy_table_remove(&waiting, cy_key_of_pointer(node));
        done.count = 0;
        (void)CY_PUSH(heap, done, node);
        CY_EACH (const cy_node, level, done)
            level_neighbours(request, level, &waiting, &done);
    }
    return !heap->failed;
}

json_t *cy_align_nodes(cy_request *request) {
    enum { TOP, BOTTOM, LEFT, RIGHT, STRAIGHTEN, WAYS };
    static const char *const ways[WAYS] = {"top", "bottom", "left", "right", "straighten"};
    int way = 0;
    while (way < WAYS && !cy_equal(ways[way], cy_param_string(request, "how")))
        way++;
    if (way == WAYS)
        return cy_decline(request, "`how` must be top, bottom, left, right or straighten");
    cy_nodes nodes = {0};
    cy_bounds all;
    bool ok = cy_param_nodes(request, &nodes) && cy_measure_nodes(request, nodes.items, nodes.count, &all);
    if (!ok || !nodes.count || way == STRAIGHTEN)
        return cy_done(ok && (!nodes.count || straighten(request, nodes)));
    CY_EACH (cy_node, node, nodes) {
        cy_bounds own = box_of(request, node);
        int64_t right = way == LEFT ? all.left - own.left : way == RIGHT ? all.right - own.right : 0;
        int64_t down = way == TOP ? all.top - own.top : way == BOTTOM ? all.bottom - own.bottom : 0;
        ok = ok && cy_put_node(node, own.left + right, own.top + down);
    }
    return cy_done(ok);
}

// Comments

static bool set_extent(cy_request *request, cy_node *node, const char *key, int64_t extent) {
    const char *value = cy_arena_format(request->arena, "%d",
                                        (int)clamped(extent < SMALLEST_COMMENT ? SMALLEST_COMMENT : extent));
    return value && cy_edit_set_property(request->blueprint, &node->properties, key, value);
}

bool cy_resize_comment(cy_request *request, cy_node *node, int64_t width, int64_t height) {
    return set_extent(request, node, "NodeWidth", width) && set_extent(request, node, "NodeHeight", height);
}

json_t *cy_comment_nodes(cy_request *request) {
    enum { WIDTH = 400, HEIGHT = 112 };
    int64_t x = cy_param_int(request, "x", 0), y = cy_param_int(request, "y", 0);
    cy_bounds box = {x, y, x + WIDTH, y + HEIGHT};
    cy_nodes nodes = {0};
    if (!cy_param_nodes(request, &nodes))
        return NULL;
    if (nodes.count && cy_measure_nodes(request, nodes.items, nodes.count, &box))
        box = (cy_bounds){box.left - COMMENT_MARGIN, box.top - COMMENT_MARGIN - CY_HEADER_HEIGHT,
                          box.right + COMMENT_MARGIN, box.bottom + COMMENT_MARGIN};
    const char *text = cy_param_string(request, "text");
    cy_node *node = cy_command_create_node(&request->scope, request->graph,
                                           &(cy_node_order){cy_node_class_named("Comment")});
    bool ok = node && cy_command_set_comment(node, text ? text : "Comment") &&
              cy_put_node(node, box.left, box.top) &&
              cy_resize_comment(request, node, box.right - box.left, box.bottom - box.top);
    return ok ? json_pack("{ss}", "node", node->id) : NULL;
}

json_t *cy_lay_out_nodes(cy_request *request) {
    cy_graph *graph = request->graph;
    bool is_whole = !json_object_get(request->params, "nodes");
    bool *moves = CY_NEW_ARRAY(request->arena, bool, (size_t)graph->nodes.count + 1);
    cy_nodes nodes = {0};
    cy_table chosen = {0};
    bool ok = moves && (is_whole || cy_param_nodes(request, &nodes));
    CY_EACH (cy_node, node, nodes)
        ok = ok && cy_table_put(&request->arena->heap, &chosen, cy_key_of_pointer(node), node);
    for (uint32_t i = 0; ok && i < graph->nodes.count; i++)
        moves[i] = is_whole || cy_table_get(&chosen, cy_key_of_pointer(graph->nodes.items[i]));
    return cy_done(ok && (!graph->nodes.count || lay_out(request, graph, moves)));
}
