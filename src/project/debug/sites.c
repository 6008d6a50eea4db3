// Lists of places: those that could run, those that have fired, and those that are waiting.
#include "project/debug/state.h"

#include <stdlib.h>

enum { MOST_FIRED = 4096 };

const cy_drawn_class *cy_drawn_class_of(const cy_class *cls) {
    const cy_routine *routine =
        cls->code && cls->code->functions.count ? cls->code->functions.items[0]->entry.routine : NULL;
    return routine && routine->probes ? routine->probes->drawn : NULL;
}

static cy_debug_site copy_site(cy_arena *arena, const cy_debug_site *site) {
    cy_debug_site copy = {.output = cy_arena_string(arena, site->output)};
    cy_debug_copy_place(arena, &copy.place, &site->place);
    return copy;
}

static void add_site(cy_arena *arena, cy_site_set *set, const cy_probe *probe) {
    if (!cy_table_get(&set->known, probe->key) && cy_table_put(&arena->heap, &set->known, probe->key, set))
        (void)CY_PUSH(&arena->heap, set->list, copy_site(arena, &probe->site));
}

void cy_debug_note_fired(cy_debugger *debugger, const cy_probe *probe) {
    if (debugger->fired.list.count < MOST_FIRED && !debugger->fired_arena.heap.failed)
        add_site(&debugger->fired_arena, &debugger->fired, probe);
}

size_t cy_debug_fired(cy_debugger *debugger, const cy_debug_site **sites) {
    if (!debugger)
        return 0;
    cy_arena *answer = cy_debug_answer(debugger, CY_ANSWER_FIRED);
    size_t count = cy_debug_count(&debugger->fired_arena, debugger->fired.list.count);
    cy_debug_site *list = CY_NEW_ARRAY(answer, cy_debug_site, count);
    for (size_t i = 0; list && i < count; i++)
        list[i] = copy_site(answer, &debugger->fired.list.items[i]);
    cy_arena_free(&debugger->fired_arena);
    cy_arena_init(&debugger->fired_arena, &debugger->heap);
    debugger->fired = (cy_site_set){0};
    *sites = list;
    return cy_debug_count(answer, count);
}

// Events share routines, so `seen` has those that have been listed.
static void add_sites_of(cy_arena *answer, cy_site_set *set, cy_table *seen, const cy_routine *routine) {
    if (!routine || !routine->probes || cy_table_get(seen, cy_key_of_pointer(routine)))
        return;
    cy_table_put(&answer->heap, seen, cy_key_of_pointer(routine), routine);
    CY_EACH (const cy_probe, probe, routine->probes->list)
        if (probe->kind == CY_PROBE_NODE || probe->kind == CY_PROBE_OUTPUT)
            add_site(answer, set, probe);
}

size_t cy_debug_sites(cy_debugger *debugger, const cy_debug_site **sites) {
    if (!debugger)
        return 0;
    cy_arena *answer = cy_debug_answer(debugger, CY_ANSWER_SITES);
    cy_site_set set = {0};
    cy_table seen = {0};
    CY_EACH (const cy_asset, asset, debugger->project->classes)
        for (uint32_t i = 0; asset->cls->code && i < asset->cls->code->functions.count; i++)
            add_sites_of(answer, &set, &seen, asset->cls->code->functions.items[i]->entry.routine);
    *sites = set.list.items;
    return cy_debug_count(answer, set.list.count);
}

// Waiting nodes

static int compare_waits(const void *first, const void *second) {
    const cy_wait *a = *(const cy_wait *const *)first, *b = *(const cy_wait *const *)second;
    if (a->ticket || b->ticket)
        return (a->ticket > b->ticket) - (a->ticket < b->ticket);
    if (a->appointment.time != b->appointment.time)
        return a->appointment.time < b->appointment.time ? -1 : 1;
    return (a->appointment.order > b->appointment.order) - (a->appointment.order < b->appointment.order);
}

static const cy_drawn_node *waiting_node(const cy_waiter *waiter) {
    const cy_resume_point *point = cy_class_find_resume_point(waiter->cls, waiter->resume_key);
    const cy_drawn_class *drawn = cy_drawn_class_of(waiter->cls);
    return point && drawn ? cy_table_get(&drawn->nodes, point->site->key) : NULL;
}

size_t cy_debug_waits(cy_debugger *debugger, const cy_debug_wait **waits) {
    if (!debugger)
        return 0;
    cy_arena *answer = cy_debug_answer(debugger, CY_ANSWER_WAITS);
    const cy_world *world = debugger->world;
    CY_LIST(const cy_wait *) sorted = {0};
    for (uint32_t i = 0; i < world->waits.by_key.capacity; i++)
        if (world->waits.by_key.entries[i].value)
            (void)CY_PUSH(&answer->heap, sorted, world->waits.by_key.entries[i].value);
    if (sorted.count)
        qsort((void *)sorted.items, sorted.count, sizeof *sorted.items, compare_waits);
    CY_LIST(cy_debug_wait) list = {0};
    CY_EACH (const cy_wait, wait, sorted) {
        const cy_drawn_node *node = waiting_node(&wait->waiter);
        double left = wait->appointment.time > world->time ? wait->appointment.time - world->time : 0;
        cy_debug_wait shown = {.object = wait->waiter.object, .seconds = wait->ticket ? -1 : left};
        if (node && cy_debug_copy_place(answer, &shown.place, &node->place))
            (void)CY_PUSH(&answer->heap, list, shown);
    }
    *waits = list.items;
    return cy_debug_count(answer, list.count);
}
