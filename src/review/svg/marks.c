#include "review/svg/marks.h"

#include "review/words.h"

const cy_mark cy_mark_added = {"added", "+ added", 0x4BE36B, false};
const cy_mark cy_mark_changed = {"changed", "~ changed", 0xFFC233, false};
const cy_mark cy_mark_removed = {"removed", "− removed", 0xFF6B61, true};
const cy_mark cy_mark_unrun = {"unrun", "never ran", 0xD79BFF, true};

// Problems

static cy_key key_of_place(cy_place place) {
    return cy_key_join(cy_key_join(cy_key_of(place.file ? place.file : ""), cy_key_of(place.graph)),
                       cy_key_of(place.node_id));
}

const cy_diagnostic *cy_problem_of(const cy_marks *marks, const cy_node *node) {
    bool is_old = cy_mark_of(marks, node) == &cy_mark_removed;
    return is_old ? NULL : cy_table_get(&marks->problems, key_of_place(cy_node_place(node)));
}

void cy_mark_problems(cy_marks *marks, const cy_diagnostics *diagnostics) {
    CY_EACH (const cy_diagnostic, diagnostic, diagnostics->list) {
        if (!diagnostic->place.graph || !diagnostic->place.node_id || diagnostic->severity < CY_WARNING)
            continue;
        cy_key key = key_of_place(diagnostic->place);
        const cy_diagnostic *worst = cy_table_get(&marks->problems, key);
        if (!worst || worst->severity < diagnostic->severity)
            cy_table_put(&marks->arena->heap, &marks->problems, key, diagnostic);
    }
}

// Coverage

static bool never_ran(const json_t *count) {
    return json_is_number(count) && json_number_value(count) == 0;
}

static void cover_wires(cy_marks *marks, const json_t *counts, const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->direction == CY_OUTPUT && pin->links.count &&
            never_ran(json_object_get(counts, cy_phrase(marks->arena, "%s.%s", node->id, pin->id))))
            CY_EACH (const cy_pin, far, pin->links)
                cy_table_put(&marks->arena->heap, &marks->marked, cy_wire_key(pin, far), &cy_mark_unrun);
}

static void cover_graph(cy_marks *marks, const cy_table *entries, const cy_graph *graph, const char *path) {
    const json_t *entry = cy_table_get(entries, cy_key_of(path));
    uint32_t counted = 0, ran = 0;
    CY_EACH (const cy_node, node, graph->nodes) {
        const json_t *count = json_object_get(json_object_get(entry, "nodes"), node->id);
        counted += json_is_number(count);
        ran += json_is_number(count) && !never_ran(count);
        if (never_ran(count))
            cy_table_put(&marks->arena->heap, &marks->marked, cy_key_of_pointer(node), &cy_mark_unrun);
        cover_wires(marks, json_object_get(entry, "wires"), node);
        if (node->inner)
            cover_graph(marks, entries, node->inner, cy_phrase(marks->arena, "%s.%s", path, node->id));
    }
    cy_table_put(&marks->arena->heap, &marks->notes, cy_key_of_pointer(graph),
                 counted ? cy_phrase(marks->arena, "%u of %u nodes ran", ran, counted) : "not measured");
}

static const char *string_at(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

// By name, since the tests may have run in another folder.
bool cy_mark_coverage(cy_marks *marks, const json_t *coverage, const cy_blueprint *blueprint) {
    const json_t *files = json_object_get(coverage, "files"), *graphs = NULL;
    for (size_t i = 0; !graphs && i < json_array_size(files); i++)
        if (cy_equal_folded(string_at(json_array_get(files, i), "name"), blueprint->name))
            graphs = json_object_get(json_array_get(files, i), "graphs");
    cy_table entries = {0};
    for (size_t i = 0; i < json_array_size(graphs); i++) {
        const json_t *entry = json_array_get(graphs, i);
        cy_table_put(&marks->arena->heap, &entries, cy_key_of(string_at(entry, "graph")), entry);
    }
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        cover_graph(marks, &entries, graph, graph->id);
    marks->has_coverage = true;
    return graphs != NULL;
}
