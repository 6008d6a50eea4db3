// Breakpoints are known by place alone, so no reload disturbs them.
#include "embed/embed.h"
#include "project/debug/state.h"

#include <stdio.h>
#include <string.h>

typedef struct cy_kept_breakpoint {
    cy_breakpoint breakpoint;
    uint32_t position; // In the list, where a removed one leaves NULL
    size_t size;
    char strings[];
} kept;

static bool is_whole(const cy_debug_place *place) {
    return place->file && place->graph && place->node;
}

static kept *copy_breakpoint(cy_heap *heap, cy_breakpoint from) {
    const char **strings[] = {&from.place.file, &from.place.graph, &from.place.node, &from.condition};
    size_t count = CY_COUNT(strings) - !from.condition, size = sizeof(kept);
    for (size_t i = 0; i < count; i++)
        size += strlen(*strings[i]) + 1;
    kept *copy = cy_alloc(heap, size);
    if (!copy)
        return NULL;
    char *next = copy->strings;
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(*strings[i]) + 1;
        *strings[i] = memcpy(next, *strings[i], length);
        next += length;
    }
    copy->breakpoint = from;
    copy->size = size;
    return copy;
}

static void close_gaps(cy_debugger *debugger) {
    uint32_t count = 0;
    CY_EACH (kept, one, debugger->breakpoints)
        if (one) {
            one->position = count;
            debugger->breakpoints.items[count++] = one;
        }
    debugger->breakpoints.count = count;
}

static bool keep(cy_debugger *debugger, cy_breakpoint breakpoint) {
    cy_heap *heap = &debugger->heap;
    cy_key key = cy_debug_place_key(&breakpoint.place);
    if (debugger->breakpoints.count > 2 * debugger->breakpoints_by_place.count)
        close_gaps(debugger);
    kept *old = cy_table_get(&debugger->breakpoints_by_place, key), *copy = copy_breakpoint(heap, breakpoint);
    if (!copy)
        return false;
    if (!CY_RESERVE(heap, debugger->breakpoints, (size_t)debugger->breakpoints.count + 1) ||
        !cy_table_put(heap, &debugger->breakpoints_by_place, key, copy)) {
        cy_free(heap, copy, copy->size);
        return false;
    }
    copy->position = old ? old->position : debugger->breakpoints.count++;
    debugger->breakpoints.items[copy->position] = copy;
    if (old)
        cy_free(heap, old, old->size);
    return true;
}

// `problem` is NULL if it has been written already.
static cy_status refuse(cy_debugger *debugger, cy_status status, const char *problem) {
    if (problem)
        (void)snprintf(debugger->problem, sizeof debugger->problem, "%s", problem);
    if (debugger->world->embedding)
        cy_embed_fail(debugger->world, status, status == CY_OUT_OF_MEMORY ? "out-of-memory" : "breakpoint",
                      "cy_debug_set_breakpoint: %s", debugger->problem);
    return status;
}

cy_status cy_debug_set_breakpoint(cy_debugger *debugger, const cy_breakpoint *breakpoint) {
    if (!debugger)
        return CY_INVALID;
    if (!breakpoint || !is_whole(&breakpoint->place))
        return refuse(debugger, CY_INVALID, "a breakpoint needs a file, a graph and a node");
    cy_breakpoint wanted = *breakpoint;
    if (wanted.condition && !wanted.condition[strspn(wanted.condition, " \t\r\n")])
        wanted.condition = NULL;
    if (wanted.condition && !cy_condition_check(wanted.condition, debugger->problem))
        return refuse(debugger, CY_INVALID, NULL);
    return keep(debugger, wanted) ? CY_OK : refuse(debugger, CY_OUT_OF_MEMORY, "out of memory");
}

static void remove_all(cy_debugger *debugger) {
    CY_EACH (kept, one, debugger->breakpoints)
        if (one)
            cy_free(&debugger->heap, one, one->size);
    CY_LIST_FREE(&debugger->heap, debugger->breakpoints);
    cy_table_free(&debugger->heap, &debugger->breakpoints_by_place);
}

void cy_debug_remove_breakpoint(cy_debugger *debugger, const cy_debug_place *place) {
    if (debugger && !place)
        remove_all(debugger);
    if (!debugger || !place || !is_whole(place))
        return;
    cy_key key = cy_debug_place_key(place);
    kept *one = cy_table_get(&debugger->breakpoints_by_place, key);
    if (!one)
        return;
    cy_table_remove(&debugger->breakpoints_by_place, key);
    debugger->breakpoints.items[one->position] = NULL;
    cy_free(&debugger->heap, one, one->size);
}

size_t cy_debug_breakpoints(cy_debugger *debugger, const cy_breakpoint **breakpoints) {
    if (!debugger)
        return 0;
    close_gaps(debugger);
    cy_arena *answer = cy_debug_answer(debugger, CY_ANSWER_BREAKPOINTS);
    cy_breakpoint *list = CY_NEW_ARRAY(answer, cy_breakpoint, debugger->breakpoints.count);
    for (uint32_t i = 0; list && i < debugger->breakpoints.count; i++) {
        const cy_breakpoint *one = &debugger->breakpoints.items[i]->breakpoint;
        list[i].condition = cy_arena_string(answer, one->condition);
        list[i].is_disabled = one->is_disabled;
        cy_debug_copy_place(answer, &list[i].place, &one->place);
    }
    *breakpoints = list;
    return cy_debug_count(answer, debugger->breakpoints.count);
}

const cy_breakpoint *cy_debug_armed_breakpoint(const cy_debugger *debugger, const cy_drawn_node *node) {
    const kept *one = cy_table_get(&debugger->breakpoints_by_place, node->key);
    return one && !one->breakpoint.is_disabled ? &one->breakpoint : NULL;
}
