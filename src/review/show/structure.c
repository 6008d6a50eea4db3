// Where each impure node is written.
//
// Wires that close a cycle are set aside as gotos. A node with one other wire into it is written at that
// wire. One with several follows the last node that all its paths pass through, its dominator, or stands
// alone if there is none.
#include "review/show/listing.h"

#include <stdlib.h>
#include <string.h>

cy_shown *cy_show_target(const cy_listing *listing, cy_show_exit exit) {
    return exit.to && !cy_show_is_control(exit.to) ? cy_shown_of(listing, exit.to->node) : NULL;
}

cy_shown *cy_show_owned(const cy_listing *listing, cy_show_exit exit) {
    cy_shown *target = cy_show_target(listing, exit);
    return target && target->way_in == exit.from ? target : NULL;
}

cy_shown *cy_show_next_rung(const cy_listing *listing, const cy_shown *condition) {
    cy_shown *next =
        condition->form == CY_FORM_CONDITION ? cy_show_owned(listing, condition->exits.items[1]) : NULL;
    return next && next->form == CY_FORM_CONDITION && next->incoming == 1 && !next->tails.count ? next : NULL;
}

static void count_wires(cy_listing *listing) {
    CY_EACH (cy_shown, it, listing->nodes)
        for (uint32_t i = 0; i < it->exits.count; i++) {
            cy_shown *target = cy_show_target(listing, it->exits.items[i]);
            if (!target)
                continue;
            target->incoming++;
            target->has_several_entries |= target->entry && target->entry != it->exits.items[i].to;
            target->entry = it->exits.items[i].to;
        }
}

// Depth first and last output first, so that the reverse of `order` reads as the graph runs.
static void visit(cy_listing *listing, cy_shown *start, cy_shown_list *order) {
    cy_shown_list *path = &listing->path;
    start->is_visited = true;
    cy_show_push(listing, path, start);
    while (path->count) {
        cy_shown *it = path->items[path->count - 1];
        if (it->next_exit == it->exits.count) {
            cy_show_push(listing, order, it);
            it->rank = order->count;
            path->count--;
            continue;
        }
        cy_shown *next = cy_show_target(listing, it->exits.items[it->exits.count - ++it->next_exit]);
        if (next && !next->is_visited) {
            next->is_visited = true;
            cy_show_push(listing, path, next);
        }
    }
}

static uint32_t level_of(const cy_shown *it) {
    return it ? it->level : 0;
}

// Skips of skew-binary lengths let any ancestor be found in logarithmic time.
static void settle(cy_shown *it) {
    cy_shown *parent = it->dominator, *far = parent ? parent->skip : NULL;
    it->level = level_of(parent) + 1;
    it->skip = far && parent->level - far->level == far->level - level_of(far->skip) ? far->skip : parent;
}

static cy_shown *common_dominator(cy_shown *a, cy_shown *b) {
    while (a && b && a != b) {
        if (a->level > b->level) {
            a = level_of(a->skip) >= b->level ? a->skip : a->dominator;
        } else if (b->level > a->level) {
            b = level_of(b->skip) >= a->level ? b->skip : b->dominator;
        } else {
            bool may_skip = a->skip != b->skip;
            a = may_skip ? a->skip : a->dominator;
            b = may_skip ? b->skip : b->dominator;
        }
    }
    return a == b ? a : NULL;
}

// Nodes up to the rank `done` belong to an earlier part.
static void dominate_targets(cy_listing *listing, cy_shown *it, uint32_t done) {
    for (uint32_t i = 0; i < it->exits.count; i++) {
        cy_shown *next = cy_show_target(listing, it->exits.items[i]);
        if (!next || next->rank <= done || next->rank >= it->rank)
            continue;
        bool is_first = !next->forward++;
        if (next->has_several_entries)
            continue;
        next->dominator = is_first ? it : common_dominator(next->dominator, it);
        next->way_in = is_first ? it->exits.items[i].from : NULL;
    }
}

// How many levels deep its blocks would nest.
static void measure(const cy_listing *listing, cy_shown *it) {
    for (uint32_t i = 0; i < it->exits.count; i++) {
        const cy_shown *next = cy_show_owned(listing, it->exits.items[i]);
        bool is_level =
            it->exits.count == 1 || (i == 1 && (it->form == CY_FORM_LOOP || cy_show_next_rung(listing, it)));
        uint32_t height = (next ? next->height : 0) + !is_level;
        it->height = height > it->height ? height : it->height;
    }
    CY_EACH (const cy_shown, tail, it->tails)
        it->height = tail->height > it->height ? tail->height : it->height;
}

static void arrange(cy_listing *listing, cy_show_part *part, const cy_shown_list *order, uint32_t done) {
    for (uint32_t i = order->count; i-- > done;) {
        cy_shown *it = order->items[i];
        settle(it);
        dominate_targets(listing, it, done);
        if (it->forward && !it->dominator)
            cy_show_push(listing, &part->shared, it);
    }
    for (uint32_t i = done; i < order->count; i++) {
        cy_shown *it = order->items[i];
        measure(listing, it);
        if (it->dominator && !it->way_in)
            cy_show_push(listing, &it->dominator->tails, it);
    }
}

static int compare_starts(const void *a, const void *b) {
    const cy_shown *first = *(cy_shown *const *)a, *second = *(cy_shown *const *)b;
    int order = strcmp(first->title, second->title);
    return order ? order : strcmp(first->node->id, second->node->id);
}

// Those with no wire into them come first, and what is left after that hangs from cycles.
static void arrange_unreached(cy_listing *listing, cy_shown_list *order) {
    uint32_t done = order->count;
    cy_shown_list heads = {0};
    for (int is_in_cycle = 0; is_in_cycle < 2; is_in_cycle++)
        CY_EACH (cy_shown, it, listing->nodes)
            if (it->form > CY_FORM_START && !it->is_visited && (is_in_cycle || !it->incoming)) {
                cy_show_push(listing, &heads, it);
                visit(listing, it, order);
            }
    arrange(listing, &listing->unreached, order, done);
    CY_EACH (cy_shown, head, heads)
        if (!head->forward)
            cy_show_push(listing, &listing->unreached.starts, head);
}

void cy_show_structure(cy_listing *listing) {
    cy_shown_list order = {0}, *starts = &listing->reached.starts;
    count_wires(listing);
    CY_EACH (cy_shown, it, listing->nodes)
        if (it->form == CY_FORM_START) {
            it->is_visited = true;
            cy_show_push(listing, starts, it);
        }
    if (starts->count)
        qsort((void *)starts->items, starts->count, sizeof *starts->items, compare_starts);
    CY_EACH (cy_shown, start, *starts)
        visit(listing, start, &order);
    arrange(listing, &listing->reached, &order, 0);
    arrange_unreached(listing, &order);
}
