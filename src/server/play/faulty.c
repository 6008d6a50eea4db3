// Which files an error puts out of action. A build logs the names that each document looked up, and those say
// what it needs.
#include "project/files.h"
#include "server/play/parts.h"
#include "types/lookups.h"

typedef struct spread {
    cy_heap *heap;
    cy_table files; // The error of each, by path
    cy_table names; // The same, by what those files declare
    cy_table done;  // The assets whose names are there
} spread;

static void add_names(spread *s, const cy_blueprint *blueprint, const cy_diagnostic *error) {
    cy_table_put(s->heap, &s->names, cy_lookup_of_type(blueprint->name), error);
    cy_table_put(s->heap, &s->names, cy_lookup_of_graph(blueprint->name), error);
    CY_EACH (const char, name, blueprint->former_names)
        cy_table_put(s->heap, &s->names, cy_lookup_of_type(name), error);
    CY_EACH (const char, name, blueprint->aliases)
        cy_table_put(s->heap, &s->names, cy_lookup_of_type(name), error);
    CY_EACH (const cy_graph, graph, blueprint->graphs) {
        if (blueprint->kind == CY_BLUEPRINT_LIBRARY) {
            cy_table_put(s->heap, &s->names, cy_lookup_of_graph(graph->name), error);
            cy_table_put(s->heap, &s->names, cy_lookup_of_graph(graph->id), error);
        }
    }
}

static const cy_diagnostic *error_of(const spread *s, const cy_asset *asset) {
    const cy_diagnostic *error = cy_table_get(&s->files, cy_key_of(asset->file->path));
    for (int phase = CY_PHASE_DECLARE; phase < CY_PHASE_COUNT; phase++) {
        const cy_table *lookups = &asset->lookups[phase];
        for (uint32_t i = 0; !error && i < lookups->capacity; i++)
            if (lookups->entries[i].value)
                error = cy_table_get(&s->names, lookups->entries[i].key);
    }
    return error;
}

cy_table cy_find_faulty_files(const cy_project *project, cy_arena *arena) {
    spread s = {&arena->heap};
    CY_EACH (const cy_diagnostic, diagnostic, project->diagnostics.list) {
        const char *file = diagnostic->place.file;
        if (diagnostic->severity == CY_ERROR && file && !cy_table_get(&s.files, cy_key_of(file)))
            cy_table_put(s.heap, &s.files, cy_key_of(file), diagnostic);
    }
    // Each round goes at least one step outwards.
    for (bool has_grown = s.files.count > 0; has_grown && !s.heap->failed;) {
        has_grown = false;
        CY_EACH (const cy_asset, asset, project->assets) {
            bool is_open = asset->file && !cy_table_get(&s.done, cy_key_of_pointer(asset));
            const cy_diagnostic *error = is_open ? error_of(&s, asset) : NULL;
            if (!error)
                continue;
            has_grown = true;
            cy_table_put(s.heap, &s.done, cy_key_of_pointer(asset), asset);
            cy_table_put(s.heap, &s.files, cy_key_of(asset->file->path), error);
            add_names(&s, asset->blueprint, error);
        }
    }
    return s.files;
}
