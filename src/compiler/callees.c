// What each function and event can call.
//
// Walking from each in turn would be quadratic when many events join one chain. So one walk finds the
// strongly connected components, after Tarjan, and each takes the set of those that follow it and adds its
// own calls. A set is the start of a list that only grows, so a chain shares one list.
#include "compiler/front.h"

#include <string.h>

typedef struct callee_list {
    CY_LIST(cy_callee) callees;
    cy_table positions;    // By function
    const cy_callee *kept; // The copy in the class's code
} callee_list;

typedef struct callee_set {
    callee_list *list;
    uint32_t count;
} callee_set;

typedef struct visit {
    uint32_t number, lowest; // Numbers start at 1
    uint8_t visited_edges;
    bool is_done; // Its component has its set
    callee_set set;
} visit;

typedef struct finder {
    cy_lowerer *lowerer;
    cy_arena arena;
    visit *visits; // By statement
    uint32_t *path, *open;
    uint32_t depth, open_count, next_number;
} finder;

static void append(finder *find, callee_list *list, cy_callee callee) {
    uint32_t *position = CY_NEW(&find->arena, uint32_t);
    if (position && CY_PUSH(&find->arena.heap, list->callees, callee)) {
        *position = list->callees.count - 1;
        cy_table_put(&find->arena.heap, &list->positions, cy_key_of_pointer(callee.function), position);
    }
}

static callee_set with(finder *find, callee_set set, cy_callee callee) {
    const uint32_t *position =
        set.list ? cy_table_get(&set.list->positions, cy_key_of_pointer(callee.function)) : NULL;
    if (position && *position < set.count)
        return set;
    callee_list *list = set.list;
    if (!list || list->callees.count != set.count) {
        list = CY_NEW(&find->arena, callee_list);
        if (!list)
            return set;
        for (uint32_t i = 0; set.list && i < set.count; i++)
            append(find, list, set.list->callees.items[i]);
    }
    append(find, list, callee);
    return (callee_set){list, list->callees.count};
}

static callee_set join(finder *find, callee_set a, callee_set b) {
    callee_set larger = a.count >= b.count ? a : b, smaller = a.count >= b.count ? b : a;
    if (a.list != b.list)
        for (uint32_t i = 0; i < smaller.count; i++)
            larger = with(find, larger, smaller.list->callees.items[i]);
    return larger;
}

static void close_component(finder *find, uint32_t head) {
    uint32_t first = find->open_count - 1;
    while (find->open[first] != head)
        first--;
    callee_set set = {0};
    for (uint32_t i = first; i < find->open_count; i++) {
        for (uint32_t edge = 0; edge < 2; edge++) {
            uint32_t next = cy_draft_successor(find->lowerer, find->open[i], edge);
            if (next != CY_NO_TARGET)
                set = join(find, set, find->visits[next].set);
        }
        const cy_statement *statement = &find->lowerer->draft.items[find->open[i]];
        if (statement->kind == CY_STATEMENT_CALL_FUNCTION || statement->kind == CY_STATEMENT_NOP)
            set = with(find, set, (cy_callee){statement->function, statement->site});
    }
    while (find->open_count > first) {
        visit *member = &find->visits[find->open[--find->open_count]];
        member->set = set;
        member->is_done = true;
    }
}

static void enter(finder *find, uint32_t at) {
    find->visits[at].number = find->visits[at].lowest = ++find->next_number;
    find->path[find->depth++] = at;
    find->open[find->open_count++] = at;
}

// An edge that leads somewhere new is looked at again on the way back.
static void walk_from(finder *find, uint32_t root) {
    if (!find->visits[root].number)
        enter(find, root);
    while (find->depth) {
        uint32_t at = find->path[find->depth - 1];
        visit *here = &find->visits[at];
        if (here->visited_edges == 2) {
            if (here->lowest == here->number)
                close_component(find, at);
            find->depth--;
            continue;
        }
        uint32_t next = cy_draft_successor(find->lowerer, at, here->visited_edges);
        const visit *there = next == CY_NO_TARGET ? NULL : &find->visits[next];
        if (there && !there->number) {
            enter(find, next);
            continue;
        }
        if (there && !there->is_done && there->lowest < here->lowest)
            here->lowest = there->lowest;
        here->visited_edges++;
    }
}

static void keep(finder *find, callee_set set, cy_compiled_function *compiled) {
    if (!set.count)
        return;
    callee_list *list = set.list;
    if (!list->kept) {
        cy_callee *copy = CY_NEW_ARRAY(&find->lowerer->module.code->arena, cy_callee, list->callees.count);
        if (!copy)
            return;
        list->kept = memcpy(copy, list->callees.items, list->callees.count * sizeof *copy);
    }
    compiled->callees = list->kept;
    compiled->callee_count = set.count;
}

// The front end makes no other Nop.
void cy_lower_mention(cy_lowerer *lowerer, const cy_function *function) {
    cy_statement *statement = cy_draft_add(lowerer, CY_STATEMENT_NOP, NULL, 0);
    if (statement)
        statement->function = function;
}

void cy_find_callees(cy_lowerer *lowerer) {
    finder find = {.lowerer = lowerer};
    cy_arena_init(&find.arena, lowerer->heap);
    find.visits = CY_NEW_ARRAY(&find.arena, visit, lowerer->draft.count);
    find.path = CY_NEW_ARRAY(&find.arena, uint32_t, lowerer->draft.count);
    find.open = CY_NEW_ARRAY(&find.arena, uint32_t, lowerer->draft.count);
    if (find.visits && find.path && find.open) {
        CY_EACH (cy_start, start, lowerer->body->starts)
            walk_from(&find, cy_label_statement(lowerer, start->label));
        CY_EACH (cy_start, start, lowerer->body->starts)
            keep(&find, find.visits[cy_label_statement(lowerer, start->label)].set, start->compiled);
    }
    cy_arena_free(&find.arena);
}
