// Finding room for each band among the nodes that stay, and keeping comments around what they held.
#include "review/layout.h"

#include "review/boxes.h"

#include <stdlib.h>

enum {
    CELL = 32,
    MARGIN = 8,
    BAND_GAP = 112,
    ATTEMPTS = 48, // At room near a band's neighbour, before it goes below everything
    COMMENT_SIDE = 16,
    COMMENT_TITLE = 48,
};

typedef cy_box_of_node box;

typedef struct comment {
    box *frame;
    cy_boxes held;
} comment;

typedef struct layout {
    cy_arena *arena;
    cy_boxes boxes;            // One for each node, in order
    CY_LIST(comment) comments; // Those that follow what they hold, smallest first
    cy_table cells;            // Those that a settled node touches
    bool has_settled;
    cy_rect settled; // Around them all
} layout;

static cy_rect bounds_of(const cy_boxes *boxes) {
    cy_rect bounds = boxes->items[0]->rect;
    CY_EACH (const box, at, *boxes)
        bounds = cy_rect_around(bounds, at->rect);
    return bounds;
}

static bool is_comment(const box *at) {
    return at->node->cls->role == CY_ROLE_COMMENT;
}

// Boxes

typedef struct wire_end {
    box *owner;
    int32_t y;
} wire_end;

static void note_ends(layout *self, cy_table *ends, box *at, const cy_node_look *look) {
    for (uint32_t i = 0; i < look->pin_count; i++) {
        wire_end *end = look->pins[i].pin->links.count ? CY_NEW(self->arena, wire_end) : NULL;
        if (end && cy_table_put(&self->arena->heap, ends, cy_key_of_pointer(look->pins[i].pin), end))
            *end = (wire_end){at, look->pins[i].y};
    }
}

static void add_leads(layout *self, const cy_table *ends, box *at, const cy_node_look *look) {
    for (const cy_pin_look *own = look->pins; own < look->pins + look->pin_count; own++)
        CY_EACH (const cy_pin, far, own->pin->links) {
            const wire_end *there = cy_table_get(ends, cy_key_of_pointer(far));
            if (there && there->owner != at)
                (void)CY_PUSH(&self->arena->heap, at->leads,
                              (cy_lead){there->owner, own->y, there->y,
                                        cy_pin_is_exec(own->pin) && cy_pin_is_exec(far),
                                        own->pin->direction == CY_OUTPUT});
        }
}

static bool make_boxes(layout *self, const cy_scope *scope, const cy_graph *graph, const bool *moves) {
    cy_table ends = {0};
    cy_node_look *looks = CY_NEW_ARRAY(self->arena, cy_node_look, graph->nodes.count);
    if (!looks)
        return false;
    CY_EACH (const cy_node, node, graph->nodes) {
        box *at = CY_NEW(self->arena, box);
        cy_node_look *look = &looks[node_index];
        if (!at || !cy_node_look_of(self->arena, scope, node, look) ||
            !CY_PUSH(&self->arena->heap, self->boxes, at))
            return false;
        *at = (box){.node = node,
                    .rect = {node->x, node->y, look->width, look->height},
                    .is_pure = cy_node_is_pure(node),
                    .moves = !node->has_position || (moves && moves[node_index])};
        note_ends(self, &ends, at, look);
    }
    CY_EACH (box, at, self->boxes)
        add_leads(self, &ends, at, &looks[at_index]);
    return !self->arena->heap.failed;
}

// Comments

static int compare(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int by_top(const void *a, const void *b) {
    return compare((*(box *const *)a)->rect.y, (*(box *const *)b)->rect.y);
}

static int64_t area_of(const box *at) {
    return at->rect.width * at->rect.height;
}

static int by_area(const void *a, const void *b) {
    return compare(area_of(((const comment *)a)->frame), area_of(((const comment *)b)->frame));
}

// Our nodes are not quite the size of Unreal's, so one that sticks out a little still counts.
static bool holds(const box *frame, const box *at) {
    cy_rect outer = frame->rect, inner = at->rect;
    int64_t share = is_comment(at) ? 1 : 2;
    return (!is_comment(at) || area_of(at) < area_of(frame)) && inner.x >= outer.x && inner.y >= outer.y &&
           inner.x + inner.width / share <= outer.x + outer.width &&
           inner.y + inner.height / share <= outer.y + outer.height;
}

static cy_boxes held_by(layout *self, const box *frame, const cy_boxes *from_top) {
    uint32_t low = 0;
    for (uint32_t high = from_top->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (from_top->items[middle]->rect.y < frame->rect.y)
            low = middle + 1;
        else
            high = middle;
    }
    cy_boxes held = {0};
    for (; low < from_top->count && from_top->items[low]->rect.y < frame->rect.y + frame->rect.height; low++)
        if (holds(frame, from_top->items[low]))
            (void)CY_PUSH(&self->arena->heap, held, from_top->items[low]);
    return held;
}

// A comment follows what it holds if it is to move, or if all of that is. An empty one is like any node.
static void find_comments(layout *self) {
    cy_boxes from_top = {0};
    CY_EACH (box, at, self->boxes)
        if (at->node->has_position)
            (void)CY_PUSH(&self->arena->heap, from_top, at);
    if (from_top.count)
        qsort((void *)from_top.items, from_top.count, sizeof *from_top.items, by_top);
    CY_EACH (box, frame, self->boxes) {
        if (!is_comment(frame) || !frame->node->has_position)
            continue;
        cy_boxes held = held_by(self, frame, &from_top);
        uint32_t moving = 0, staying = 0;
        CY_EACH (box, at, held) {
            at->is_held = true;
            *(at->moves ? &moving : &staying) += !is_comment(at);
        }
        if (held.count && (frame->moves || (moving && !staying)))
            (void)CY_PUSH(&self->arena->heap, self->comments, (comment){frame, held});
    }
    if (self->comments.count)
        qsort(self->comments.items, self->comments.count, sizeof(comment), by_area);
    for (uint32_t i = 0; i < self->comments.count; i++) {
        self->comments.items[i].frame->moves = false;
        self->comments.items[i].frame->is_wrapped = true;
    }
}

static void wrap_comments(layout *self) {
    for (uint32_t i = 0; i < self->comments.count; i++) {
        cy_rect inner = bounds_of(&self->comments.items[i].held);
        self->comments.items[i].frame->rect =
            (cy_rect){inner.x - COMMENT_SIDE, inner.y - COMMENT_TITLE,
                      inner.width + COMMENT_SIDE + COMMENT_SIDE, inner.height + COMMENT_TITLE + COMMENT_SIDE};
    }
}

// Room

// Whether a settled node touches any of the box's cells. With `takes`, the box then does.
static bool visit_cells(layout *self, const box *at, bool takes) {
    cy_rect rect = at->rect;
    int64_t right = cy_cell_of(rect.x + rect.width - 1, CELL),
            bottom = cy_cell_of(rect.y + rect.height + MARGIN, CELL);
    for (int64_t column = cy_cell_of(rect.x, CELL); column <= right; column++)
        for (int64_t row = cy_cell_of(rect.y, CELL); row <= bottom; row++) {
            cy_key key = cy_key_join(cy_key_mix((cy_key)column), (cy_key)row);
            if (takes)
                cy_table_put(&self->arena->heap, &self->cells, key, at);
            else if (cy_table_get(&self->cells, key))
                return true;
        }
    return false;
}

// A node may stand inside a comment, so comments take no cells.
static void settle(layout *self, box *at) {
    if (!is_comment(at))
        visit_cells(self, at, true);
    self->settled = self->has_settled ? cy_rect_around(self->settled, at->rect) : at->rect;
    self->has_settled = at->is_settled = true;
}

static bool collides(layout *self, const cy_boxes *band) {
    CY_EACH (const box, at, *band)
        if (!is_comment(at) && visit_cells(self, at, false))
            return true;
    return false;
}

static void shift(const cy_boxes *band, int64_t x, int64_t y) {
    CY_EACH (box, at, *band) {
        at->rect.x += x;
        at->rect.y += y;
    }
}

static int64_t on_grid(int64_t coordinate) {
    return cy_cell_of(coordinate + CY_GRID - 1, CY_GRID) * CY_GRID;
}

static void find_room(layout *self, const cy_boxes *band) {
    int attempt = 0;
    for (; attempt < ATTEMPTS && collides(self, band); attempt++)
        shift(band, 0, (int64_t)CY_GRID * (1 + attempt / 8));
    if (attempt == ATTEMPTS)
        shift(band, 0, on_grid(self->settled.y + self->settled.height + BAND_GAP - bounds_of(band).y));
    CY_EACH (box, at, *band)
        settle(self, at);
}

// How well a wire to a settled node says where the band belongs. 0: not at all.
static int pull_of(const cy_boxes *band, const cy_lead *lead) {
    if (!lead->far->is_settled)
        return 0;
    if (band->items[0]->is_pure)
        return lead->is_output ? 2 : 1;
    return !lead->is_exec || lead->far->moves ? 0 : lead->is_output ? 1 : 2;
}

static bool move_to_neighbour(const cy_boxes *band) {
    const box *own = NULL;
    const cy_lead *best = NULL;
    CY_EACH (const box, at, *band)
        for (const cy_lead *lead = at->leads.items;
             at->leads.count && lead < at->leads.items + at->leads.count; lead++)
            if (pull_of(band, lead) > (best ? pull_of(band, best) : 0)) {
                best = lead;
                own = at;
            }
    if (!best)
        return false;
    cy_rect far = best->far->rect;
    int64_t gap = best->is_exec ? CY_FLOW_GAP : CY_DATA_GAP;
    int64_t x = best->is_output ? far.x - gap - own->rect.width - own->rect.x
                                : far.x + far.width + gap - bounds_of(band).x;
    shift(band, x, far.y + best->far_y - best->y - own->rect.y);
    return true;
}

// Where the nodes that move were; or if they were nowhere, below the rest.
static cy_rect origin_of(const layout *self) {
    cy_rect origin = {0};
    bool is_found = false;
    CY_EACH (const box, at, self->boxes)
        if (at->moves && at->node->has_position) {
            origin = is_found ? cy_rect_around(origin, at->rect) : at->rect;
            is_found = true;
        }
    if (!is_found && self->has_settled)
        origin = (cy_rect){self->settled.x, self->settled.y + self->settled.height + BAND_GAP};
    return origin;
}

static void place_bands(layout *self) {
    CY_EACH (box, at, self->boxes)
        if (!at->moves && !at->is_wrapped)
            settle(self, at);
    cy_rect next = origin_of(self);
    cy_bands bands = cy_arrange_bands(self->arena, &self->boxes);
    for (uint32_t i = 0; !self->arena->heap.failed && i < bands.count; i++) {
        const cy_boxes *band = &bands.items[i];
        bool is_free = !move_to_neighbour(band);
        if (is_free)
            shift(band, next.x, next.y - bounds_of(band).y);
        find_room(self, band);
        cy_rect bounds = bounds_of(band);
        if (is_free)
            next.y = on_grid(bounds.y + bounds.height + (band->count > 1 ? BAND_GAP : CY_FLOW_GAP));
    }
}

void cy_drop_into_room(cy_arena *arena, const cy_boxes *boxes) {
    layout self = {.arena = arena};
    CY_EACH (box, at, *boxes)
        if (!at->moves)
            settle(&self, at);
    CY_EACH (box, at, *boxes)
        if (at->moves)
            find_room(&self, &(cy_boxes){&at, 1});
}

static int32_t narrowed(int64_t coordinate) {
    return (int32_t)cy_greatest(INT32_MIN, cy_least(coordinate, INT32_MAX));
}

cy_position *cy_lay_out(cy_arena *arena, const cy_scope *scope, const cy_graph *graph, const bool *moves) {
    cy_position *positions = CY_NEW_ARRAY(arena, cy_position, graph->nodes.count + 1);
    if (!positions)
        return NULL;
    bool has_work = false;
    CY_EACH (const cy_node, node, graph->nodes) {
        positions[node_index] = (cy_position){node->x, node->y};
        has_work |= !node->has_position || (moves && moves[node_index]);
    }
    layout self = {.arena = arena};
    if (!has_work)
        return positions;
    if (!make_boxes(&self, scope, graph, moves))
        return NULL;
    find_comments(&self);
    place_bands(&self);
    wrap_comments(&self);
    CY_EACH (const box, at, self.boxes) {
        positions[at_index] = (cy_position){narrowed(at->rect.x), narrowed(at->rect.y)};
        if (at->is_wrapped) {
            positions[at_index].width = narrowed(at->rect.width);
            positions[at_index].height = narrowed(at->rect.height);
        }
    }
    return arena->heap.failed ? NULL : positions;
}
