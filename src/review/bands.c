// Arranging nodes along their wires.
//
// A block is a node with execution pins, and the tree of pure nodes that hangs below and to the left of it.
// A row is a run of blocks along a straight execution line. Each row drops as far as those before it require.
#include "review/boxes.h"

#include <stdlib.h>

enum {
    STACK_GAP = 12,         // Between pure nodes
    ROW_GAP = 40,           // Between rows
    COMMENT_ROOM = 64,      // More above a row that a comment holds
    WIDEST_CHANNEL = 512,   // After a fork, for the wires to its lower branches
    STRIP = 32,             // The width for which one depth is kept
    LONGEST_CLEARED = 1024, // How much of the wire into a block is kept clear of later rows
};

typedef cy_box_of_node box;

typedef struct cy_flow_state {
    bool is_seen, is_hung;
    uint32_t next_lead;
    uint32_t entered, left; // When the walk reached it, and had done with it
    uint32_t walk;          // Which walk that was
    box *parent;            // The node that leads to it; of a pure node, the one that it hangs from
    const cy_lead *lead;    // The parent's, by which the walk came
    uint32_t layer;
    int64_t reach;  // Of a pure node, how far left of its block's node it starts; of that node, the most
    int64_t drop;   // From its parent's top to its own
    int64_t extent; // From its top to the bottom of all that hangs from it
    int64_t floor;  // The execution line of the last row that left it
    cy_boxes pures; // Of a block, each before those that it feeds
} state;

typedef struct arranger {
    cy_arena *arena;
    cy_boxes entered, left; // The blocks, in those orders
    cy_boxes stack;
    uint32_t clock, walks;
    cy_table depths; // By band and strip, how far down rows have come
} arranger;

static bool runs_on(const cy_lead *lead) {
    return lead->is_exec && lead->is_output && lead->far->moves && !lead->far->is_pure;
}

static bool is_fed_by_pure(const cy_lead *lead) {
    return !lead->is_output && lead->far->moves && lead->far->is_pure;
}

static void enter(arranger *self, box *at, cy_boxes *entered) {
    at->flow->is_seen = true;
    at->flow->walk = self->walks;
    at->flow->entered = self->clock++;
    (void)CY_PUSH(&self->arena->heap, self->stack, at);
    if (entered)
        (void)CY_PUSH(&self->arena->heap, *entered, at);
}

// Depth first, through what no walk has seen. `start` is not added to `entered` or `left`.
static void walk(arranger *self, box *start, bool (*follows)(const cy_lead *), cy_boxes *entered,
                 cy_boxes *left) {
    start->flow->next_lead = 0;
    (void)CY_PUSH(&self->arena->heap, self->stack, start);
    while (self->stack.count) {
        box *at = self->stack.items[self->stack.count - 1];
        if (at->flow->next_lead < at->leads.count) {
            const cy_lead *lead = &at->leads.items[at->flow->next_lead++];
            if (follows(lead) && !lead->far->flow->is_seen) {
                lead->far->flow->parent = at;
                lead->far->flow->lead = lead;
                enter(self, lead->far, entered);
            }
        } else if (--self->stack.count) {
            at->flow->left = self->clock++;
            (void)CY_PUSH(&self->arena->heap, *left, at);
        }
    }
}

static void start_band(arranger *self, box *root) {
    root->flow->is_seen = true;
    root->flow->entered = self->clock++;
    (void)CY_PUSH(&self->arena->heap, self->entered, root);
    walk(self, root, runs_on, &self->entered, &self->left);
    root->flow->left = self->clock++;
    (void)CY_PUSH(&self->arena->heap, self->left, root);
}

// Whether a wire from another moving node says where it belongs.
static bool is_led(const box *at) {
    for (uint32_t i = 0; i < at->leads.count; i++) {
        const cy_lead *lead = &at->leads.items[i];
        if (lead->far->moves && (at->is_pure ? lead->is_output : lead->is_exec && !lead->is_output))
            return true;
    }
    return false;
}

// Wires that close a cycle are the only ones that lead to a node which the walk left later.
static bool runs_forward(const box *from, const cy_lead *lead) {
    return runs_on(lead) && lead->far->flow->left < from->flow->left;
}

// Pure nodes

// Each hangs from the consumer that is farthest left, so that all of its wires in the block run forward.
static void choose_parents(box *block) {
    const cy_boxes *pures = &block->flow->pures;
    for (uint32_t i = pures->count + 1; i--;) {
        box *at = i < pures->count ? pures->items[i] : block;
        for (uint32_t j = 0; j < at->leads.count; j++) {
            box *source = at->leads.items[j].far;
            state *fed = source->flow;
            int64_t reach = (at == block ? 0 : at->flow->reach) + CY_DATA_GAP + source->rect.width;
            if (!is_fed_by_pure(&at->leads.items[j]) || source == block || fed->walk != block->flow->walk ||
                (at != block && fed->left >= at->flow->left) || reach <= fed->reach)
                continue;
            fed->reach = reach;
            fed->parent = at;
            block->flow->reach = cy_greatest(block->flow->reach, reach);
        }
    }
}

static void stack_sources(box *at) {
    int64_t free_from = 0;
    for (uint32_t i = 0; i < at->leads.count; i++)
        if (at->leads.items[i].is_exec && !at->leads.items[i].is_output)
            free_from = cy_greatest(free_from, at->leads.items[i].y + CY_GRID);
    at->flow->extent = at->rect.height;
    for (uint32_t i = 0; i < at->leads.count; i++) {
        const cy_lead *lead = &at->leads.items[i];
        state *source = lead->far->flow;
        if (!is_fed_by_pure(lead) || source->parent != at || source->is_hung)
            continue;
        source->is_hung = true;
        source->drop = cy_greatest(free_from, lead->y - lead->far_y);
        free_from = source->drop + source->extent + STACK_GAP;
        at->flow->extent = cy_greatest(at->flow->extent, source->drop + source->extent);
    }
}

static void hang_pures(arranger *self, box *block) {
    block->flow->walk = ++self->walks;
    walk(self, block, is_fed_by_pure, NULL, &block->flow->pures);
    choose_parents(block);
    CY_EACH (box, pure, block->flow->pures)
        stack_sources(pure);
    stack_sources(block);
}

static int by_layer(const void *first, const void *second) {
    const state *a = (*(box *const *)first)->flow, *b = (*(box *const *)second)->flow;
    return a->layer != b->layer ? (a->layer < b->layer ? -1 : 1)
                                : (a->entered > b->entered) - (a->entered < b->entered);
}

// A pure node that several blocks use goes with the one that runs first.
static void share_out_pures(arranger *self) {
    cy_boxes order = {0};
    for (uint32_t i = self->left.count; i--;) {
        box *at = self->left.items[i];
        (void)CY_PUSH(&self->arena->heap, order, at);
        for (uint32_t j = 0; j < at->leads.count; j++) {
            state *next = at->leads.items[j].far->flow;
            if (runs_forward(at, &at->leads.items[j]) && next->layer <= at->flow->layer)
                next->layer = at->flow->layer + 1;
        }
    }
    if (order.count)
        qsort((void *)order.items, order.count, sizeof *order.items, by_layer);
    CY_EACH (box, block, order)
        hang_pures(self, block);
}

// Blocks

// The wire to a lower branch passes in front of those above it, so they start farther right.
static void push_branches(const box *at) {
    int64_t right = at->rect.x + at->rect.width, clear = right;
    for (uint32_t i = at->leads.count; i--;) {
        box *next = at->leads.items[i].far;
        if (!runs_forward(at, &at->leads.items[i]))
            continue;
        int64_t left = cy_greatest(clear, right + (next->flow->reach ? CY_DATA_GAP : CY_FLOW_GAP));
        next->rect.x = cy_greatest(next->rect.x, left);
        clear = cy_least(left + next->flow->reach, right + WIDEST_CHANNEL);
    }
}

static void place_across(arranger *self) {
    for (uint32_t i = self->left.count; i--;) {
        box *at = self->left.items[i];
        at->rect.x = cy_cell_of(at->rect.x + at->flow->reach + CY_GRID - 1, CY_GRID) * CY_GRID;
        push_branches(at);
    }
}

typedef struct strips {
    int64_t first, last;
} strips;

static strips strips_of(const box *block, bool with_wire) {
    const box *parent = block->flow->parent;
    int64_t left = block->rect.x - block->flow->reach;
    if (with_wire && parent)
        left = cy_greatest(parent->rect.x + parent->rect.width, left - LONGEST_CLEARED);
    return (strips){cy_cell_of(left, STRIP), cy_cell_of(block->rect.x + block->rect.width, STRIP)};
}

static cy_key strip_key(uint32_t band, int64_t strip) {
    return cy_key_join(band, (cy_key)strip);
}

// How far the row must drop to clear those before it.
static int64_t room_for(const arranger *self, uint32_t band, box *const *row, uint32_t count) {
    int64_t drop = 0;
    for (uint32_t i = 0; i < count; i++) {
        strips span = strips_of(row[i], i > 0);
        for (int64_t strip = span.first; strip <= span.last; strip++) {
            const box *above = cy_table_get(&self->depths, strip_key(band, strip));
            int64_t gap = ROW_GAP + (row[i]->is_held ? COMMENT_ROOM : 0);
            if (above)
                drop = cy_greatest(drop, above->rect.y + above->flow->extent + gap - row[i]->rect.y);
        }
    }
    return drop;
}

static void take_room(arranger *self, uint32_t band, const box *block, bool with_wire) {
    strips span = strips_of(block, with_wire);
    for (int64_t strip = span.first; strip <= span.last; strip++) {
        const box *above = cy_table_get(&self->depths, strip_key(band, strip));
        if (!above || above->rect.y + above->flow->extent < block->rect.y + block->flow->extent)
            cy_table_put(&self->arena->heap, &self->depths, strip_key(band, strip), block);
    }
}

static void add_block(arranger *self, cy_boxes *band, box *block) {
    (void)CY_PUSH(&self->arena->heap, *band, block);
    for (uint32_t i = block->flow->pures.count; i--;) {
        box *pure = block->flow->pures.items[i];
        pure->rect.x = block->rect.x - pure->flow->reach;
        pure->rect.y = pure->flow->parent->rect.y + pure->flow->drop;
        (void)CY_PUSH(&self->arena->heap, *band, pure);
    }
}

static void place_row(arranger *self, cy_bands *bands, box *const *row, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const state *flow = row[i]->flow;
        row[i]->rect.y = flow->parent ? flow->parent->rect.y + flow->lead->y - flow->lead->far_y : 0;
    }
    state *first = row[0]->flow;
    int64_t drop = room_for(self, bands->count, row, count);
    if (first->parent)
        drop = cy_greatest(drop,
                           first->parent->flow->floor + CY_ROW_HEIGHT - row[0]->rect.y - first->lead->far_y);
    for (uint32_t i = 0; i < count; i++) {
        const state *flow = row[i]->flow;
        row[i]->rect.y += drop;
        if (flow->parent)
            flow->parent->flow->floor = row[i]->rect.y + flow->lead->far_y;
        take_room(self, bands->count, row[i], i > 0);
        add_block(self, &bands->items[bands->count - 1], row[i]);
    }
}

static cy_bands place_down(arranger *self) {
    cy_bands bands = {0};
    box **blocks = self->entered.items;
    for (uint32_t start = 0, end = 0; start < self->entered.count; start = end) {
        for (end = start + 1; end < self->entered.count && blocks[end]->flow->parent == blocks[end - 1];)
            end++;
        if (!blocks[start]->flow->parent && !CY_PUSH(&self->arena->heap, bands, (cy_boxes){0}))
            break;
        place_row(self, &bands, blocks + start, end - start);
    }
    return bands;
}

// Events come first. What is still unseen after the nodes that nothing leads to is on a cycle.
static void start_bands(arranger *self, const cy_boxes *boxes, bool pure) {
    for (int turn = 0; turn < 3; turn++)
        CY_EACH (box, at, *boxes) {
            cy_role role = at->node->cls->role;
            bool is_due = turn > 0 || role == CY_ROLE_EVENT || role == CY_ROLE_ENTRY;
            if (!at->moves || at->is_pure != pure || at->flow->is_seen || !is_due || (turn < 2 && is_led(at)))
                continue;
            start_band(self, at);
            if (pure)
                hang_pures(self, at);
        }
}

cy_bands cy_arrange_bands(cy_arena *arena, const cy_boxes *boxes) {
    arranger self = {.arena = arena};
    state *states = CY_NEW_ARRAY(arena, state, boxes->count);
    if (!states)
        return (cy_bands){0};
    CY_EACH (box, at, *boxes) {
        at->flow = &states[at_index];
        if (at->moves)
            at->rect.x = at->rect.y = 0;
    }
    start_bands(&self, boxes, false);
    share_out_pures(&self);
    start_bands(&self, boxes, true);
    if (arena->heap.failed)
        return (cy_bands){0};
    place_across(&self);
    return place_down(&self);
}
