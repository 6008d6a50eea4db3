#include "graph/preview.h"

#include "graph/matching.h"

static void add_pin(cy_arena *arena, cy_node *node, const cy_pin_spec *spec) {
    cy_pin *pin = CY_NEW(arena, cy_pin);
    cy_type_ref *type = CY_NEW(arena, cy_type_ref);
    if (!pin || !type)
        return;
    *type = (cy_type_ref){spec->type->container,
                          {spec->type->item.kind, cy_arena_string(arena, spec->type->item.name)},
                          {spec->type->value.kind, cy_arena_string(arena, spec->type->value.name)}};
    *pin = (cy_pin){.node = node, .direction = spec->direction, .flags = spec->flags, .type = type};
    pin->id = pin->name = cy_arena_string(arena, spec->name);
    (void)CY_PUSH(&arena->heap, node->pins, pin);
}

bool cy_node_preview_pins(cy_arena *arena, const cy_scope *scope, cy_node *node) {
    cy_plan plan = {.scope = scope};
    cy_arena_init(&plan.arena, arena->parent);
    const cy_pin_series *series = node->cls->series;
    bool is_described = node->cls->describe && node->cls->describe(&plan, node);
    for (uint32_t i = 0; is_described && plan.has_series && i < series->initial * cy_series_step(series); i++)
        cy_plan_add(&plan, series->describe(&plan, node, i));
    for (uint32_t i = 0; is_described && i < plan.specs.count; i++)
        add_pin(arena, node, &plan.specs.items[i]);
    arena->heap.failed |= plan.arena.heap.failed;
    cy_arena_free(&plan.arena);
    return is_described && !arena->heap.failed;
}

cy_series_room cy_node_series_room(cy_arena *arena, const cy_scope *scope, const cy_node *node) {
    const cy_pin_series *series = node->cls->series;
    cy_series_room room = {0};
    if (!series)
        return room;
    cy_matching matching;
    if (cy_matching_begin(&matching, scope, (cy_node *)node) && matching.plan.has_series) {
        uint32_t steps = matching.series.count / cy_series_step(series);
        room = (cy_series_room){!series->maximum || steps<series->maximum, steps> series->minimum};
    }
    if (matching.plan.arena.heap.failed) // It took the document's memory, which the caller does not watch
        arena->heap.failed = arena->parent->failed = true;
    cy_matching_end(&matching);
    return room;
}
