#include "formats/conflicts.h"

#include <jansson.h>

static const char *words(cy_arena *arena, const json_t *record, const char *key) {
    return cy_arena_string(arena, json_string_value(json_object_get(record, key)));
}

bool cy_conflicts_are_json(const char *text) {
    json_t *records = json_loads(text, JSON_DECODE_ANY, NULL);
    bool is_json = records != NULL;
    json_decref(records);
    return is_json;
}

cy_conflicts cy_conflicts_list(const cy_blueprint *blueprint, cy_arena *arena) {
    cy_conflicts conflicts = {0};
    const char *text = cy_properties_get(&blueprint->foreign_keys, CY_CONFLICTS_KEY);
    json_t *records = text ? json_loads(text, JSON_DECODE_ANY, NULL) : NULL;
    arena->heap.failed |= text && !records;
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        cy_conflict *conflict = CY_NEW(arena, cy_conflict);
        if (!conflict)
            break;
        *conflict = (cy_conflict){.place = {.file = blueprint->file,
                                            .graph = words(arena, record, "graph"),
                                            .node = words(arena, record, "node"),
                                            .pin = words(arena, record, "pin"),
                                            .node_id = words(arena, record, "nodeId")},
                                  .graph_id = words(arena, record, "graphId"),
                                  .what = words(arena, record, "what"),
                                  .ours = words(arena, record, "ours"),
                                  .theirs = words(arena, record, "theirs")};
        // Before merging, the key was free for users' own data.
        if (conflict->what && conflict->ours && conflict->theirs)
            (void)CY_PUSH(&arena->heap, conflicts, conflict);
    }
    json_decref(records);
    return conflicts;
}

uint32_t cy_conflicts_report(const cy_blueprint *blueprint, cy_diagnostics *diagnostics) {
    cy_arena arena;
    cy_arena_init(&arena, blueprint->arena.parent);
    cy_conflicts conflicts = cy_conflicts_list(blueprint, &arena);
    CY_EACH (const cy_conflict, conflict, conflicts)
        cy_report(diagnostics, CY_ERROR, "merge-conflict", conflict->place,
                  "conflict %u: %s; ours: %s; theirs: %s", (unsigned)conflict_index + 1, conflict->what,
                  conflict->ours, conflict->theirs);
    if (arena.heap.failed)
        cy_report_out_of_memory(diagnostics, (cy_place){.file = blueprint->file});
    cy_arena_free(&arena);
    return conflicts.count;
}
