#include "project/analysis.h"

#include "runtime/timelines.h"

typedef struct vertex {
    const cy_compiled_function *code; // NULL: it has no graph
    CY_LIST(struct vertex *) overrides;
    bool is_entered, is_dispatched;
} vertex;

typedef CY_LIST(vertex *) vertices;

static vertex *vertex_of(cy_reach *reach, const cy_function *function) {
    cy_key key = cy_key_of_pointer(function);
    vertex *found = cy_table_get(&reach->functions, key);
    if (found)
        return found;
    found = CY_NEW(reach->arena, vertex);
    return found && cy_table_put(&reach->arena->heap, &reach->functions, key, found) ? found : NULL;
}

static void link_override(cy_reach *reach, const cy_class *base, const cy_function *function, vertex *own) {
    const cy_function *inherited = base ? cy_class_find_function(base, NULL, function->name) : NULL;
    vertex *overridden = inherited ? vertex_of(reach, inherited) : NULL;
    if (overridden)
        (void)CY_PUSH(&reach->arena->heap, overridden->overrides, own);
}

static void add_class(cy_reach *reach, const cy_class *cls) {
    CY_EACH (const cy_compiled_function, code, cls->code->functions) {
        vertex *own = vertex_of(reach, code->function);
        if (!own)
            return;
        own->code = code;
        link_override(reach, cls->shape.parent, code->function, own);
        for (uint32_t i = 0; i < cls->shape.interface_count; i++)
            link_override(reach, cls->shape.interfaces[i], code->function, own);
    }
}

// Queues the function, unless it has been queued for dispatch before.
static bool dispatch(cy_reach *reach, vertices *queue, vertex *target) {
    if (!target || target->is_dispatched)
        return false;
    target->is_dispatched = true;
    return CY_PUSH(&reach->arena->heap, *queue, target);
}

static void dispatch_event(cy_reach *reach, vertices *queue, const cy_class *cls, cy_key key) {
    const cy_function *event = cy_class_function_of(cls, key);
    if (event)
        dispatch(reach, queue, vertex_of(reach, event));
}

// A component is a value like any other, so a class that plays one Timeline is taken to play all of its own.
static void add_timelines(cy_reach *reach, vertices *queue, const cy_class *cls, bool plays_all) {
    for (; cls; cls = cls->shape.parent) {
        cy_key key = cy_key_join(cy_key_of_pointer(cls), plays_all);
        if (!cls->code || cy_table_get(&reach->played, key) ||
            !cy_table_put(&reach->arena->heap, &reach->played, key, cls))
            continue;
        CY_EACH (const cy_timeline, timeline, cls->code->timelines) {
            if (!plays_all && !timeline->plays_at_start)
                continue;
            reach->can_wait = true;
            dispatch_event(reach, queue, cls, timeline->update);
            dispatch_event(reach, queue, cls, timeline->finished);
            for (uint32_t i = 0; i < timeline->events.count; i++)
                dispatch_event(reach, queue, cls, timeline->events.items[i].event);
        }
    }
}

static void enter(cy_reach *reach, vertices *queue, vertex *function) {
    if (!function || !function->code || function->is_entered)
        return;
    function->is_entered = true;
    const cy_class *cls = function->code->function->cls;
    add_timelines(reach, queue, cls, false);
    for (uint32_t i = 0; i < function->code->callee_count; i++) {
        const cy_callee *callee = &function->code->callees[i];
        uint32_t flags = callee->function->flags;
        reach->can_wait |= (flags & (CY_FUNCTION_LATENT | CY_FUNCTION_TIMED)) != 0;
        if ((flags & CY_FUNCTION_TIMED) && (flags & CY_FUNCTION_METHOD))
            add_timelines(reach, queue, cls, true);
        if (dispatch(reach, queue, vertex_of(reach, callee->function)) && flags & CY_FUNCTION_EXTERNAL)
            (void)CY_PUSH(&reach->arena->heap, reach->externals, callee);
    }
}

void cy_reach_add(cy_reach *reach, const cy_function *entry) {
    if (!reach->functions.count)
        CY_EACH (const cy_asset, asset, reach->project->classes)
            if (asset->cls->code)
                add_class(reach, asset->cls);
    vertices queue = {0};
    enter(reach, &queue, vertex_of(reach, entry));
    CY_EACH (vertex, function, queue) {
        enter(reach, &queue, function);
        CY_EACH (vertex, override, function->overrides)
            dispatch(reach, &queue, override);
    }
}

const char *cy_external_name(cy_arena *arena, const cy_function *external) {
    if (!external->owner || !*external->owner)
        return cy_arena_string(arena, external->name);
    return cy_arena_format(arena, "%s.%s", external->owner, external->name);
}
