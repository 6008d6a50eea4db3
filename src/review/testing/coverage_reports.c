// Coverage, for people and for `cyano render`.
#include "formats/json/strings.h"
#include "review/testing/coverage.h"

#include <stdio.h>

typedef struct share {
    unsigned long run, all;
} share;

static share share_of(const cy_covered_list *list, share *total) {
    share own = {0, list->count};
    CY_EACH (const cy_covered, item, *list)
        own.run += item->count > 0;
    total->run += own.run;
    total->all += own.all;
    return own;
}

// Rounded down, so that 100% means all.
static void add_share(cy_text *text, share part) {
    char fraction[48];
    snprintf(fraction, sizeof fraction, "%lu/%lu", part.run, part.all);
    cy_text_format(text, "%9s %3lu%%  ", fraction, part.all ? part.run * 100 / part.all : 100);
}

static void add_missed(cy_text *text, const cy_covered_graph *graph) {
    bool has_any = false;
    CY_EACH (const cy_covered, item, graph->nodes) {
        if (item->count)
            continue;
        if (!has_any)
            cy_text_format(text, "Never run in %s.%s: ", graph->asset->blueprint->name, graph->title);
        cy_text_format(text, "%s%s", has_any ? ", " : "", item->node->name);
        has_any = true;
    }
    if (has_any)
        cy_text_add_char(text, '\n');
}

void cy_coverage_write_table(cy_text *text, const cy_coverage *coverage) {
    share nodes = {0}, wires = {0};
    cy_text_format(text, "%14s  %14s  Graph\n", "Nodes", "Wires");
    CY_EACH (const cy_covered_graph, graph, coverage->graphs) {
        add_share(text, share_of(&graph->nodes, &nodes));
        add_share(text, share_of(&graph->wires, &wires));
        cy_text_format(text, "%s.%s\n", graph->asset->blueprint->name, graph->title);
    }
    add_share(text, nodes);
    add_share(text, wires);
    cy_text_add(text, "Total\n");
    CY_EACH (const cy_covered_graph, graph, coverage->graphs)
        add_missed(text, graph);
}

// NULL when out of memory.
static json_t *counts_json(cy_arena *arena, const cy_covered_list *list) {
    json_t *counts = json_object();
    CY_EACH (const cy_covered, item, *list) {
        const char *id = item->node->id;
        const char *key = item->output ? cy_arena_format(arena, "%s.%s", id, item->output->id) : id;
        counts = cy_with(counts, key, json_integer((json_int_t)item->count));
    }
    return counts;
}

bool cy_coverage_write_json(cy_text *text, const cy_coverage *coverage) {
    json_t *files = json_array(), *graphs = NULL;
    const cy_blueprint *last = NULL;
    int failed = 0;
    CY_EACH (const cy_covered_graph, graph, coverage->graphs) {
        if (graph->asset->blueprint != last && !failed) {
            last = graph->asset->blueprint;
            graphs = json_array();
            failed =
                json_array_append_new(files, json_pack("{so so so}", "file", cy_json_string(last->file),
                                                       "name", cy_json_string(last->name), "graphs", graphs));
        }
        if (!failed)
            failed = json_array_append_new(graphs,
                                           json_pack("{so so so}", "graph", cy_json_string(graph->address),
                                                     "nodes", counts_json(coverage->arena, &graph->nodes),
                                                     "wires", counts_json(coverage->arena, &graph->wires)));
    }
    json_t *whole = json_pack("{si so}", "coverage", 1, "files", files);
    failed |= !cy_json_dump(text, whole, JSON_INDENT(2));
    json_decref(whole);
    cy_text_add_char(text, '\n');
    return !failed;
}
