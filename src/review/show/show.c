#include "review/show/show.h"

#include "base/limits.h"
#include "review/show/listing.h"

#include <stdlib.h>
#include <string.h>

// A graph, and for a collapsed one the id of its node.
typedef struct page {
    const cy_graph *graph;
    const char *id;
} page;

typedef CY_LIST(page) pages;

// Dispatchers are declarations, so they come first.
static int compare_pages(const void *a, const void *b) {
    const page *first = a, *second = b;
    int order = (int)(first->graph->kind + 1) % (CY_DISPATCHER_GRAPH + 1) -
                (int)(second->graph->kind + 1) % (CY_DISPATCHER_GRAPH + 1);
    order = order ? order : strcmp(first->graph->name, second->graph->name);
    return order ? order : strcmp(first->id, second->id);
}

static pages pages_of(cy_heap *heap, const cy_blueprint *blueprint) {
    pages all = {0};
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        (void)CY_PUSH(heap, all, (page){graph, graph->id});
    for (uint32_t i = 0, sorted = 0; i < all.count; i++) {
        if (i == sorted) { // The graphs that have been added since, one level further in
            qsort(all.items + i, all.count - i, sizeof *all.items, compare_pages);
            sorted = all.count;
        }
        CY_EACH (const cy_node, node, all.items[i].graph->nodes)
            if (node->inner && node->cls->role == CY_ROLE_INSTANCE)
                (void)CY_PUSH(heap, all, (page){node->inner, node->id});
    }
    return all;
}

static bool is_within(const cy_graph *graph, const char *name) {
    while (graph && !cy_equal_folded(graph->name, name))
        graph = graph->outer;
    return graph != NULL;
}

static void write_page(cy_listing *listing, const cy_graph *graph) {
    if (graph->kind == CY_DISPATCHER_GRAPH) {
        listing->indent = listing->text->length > 0;
        cy_show_signature(listing, graph);
        listing->indent = 0;
        return;
    }
    if (graph->kind == CY_EVENT_GRAPH && !cy_equal(graph->name, "EventGraph")) {
        cy_show_gap(listing);
        cy_show_signature(listing, graph);
    }
    cy_show_graph(listing, graph);
}

cy_show_result cy_show(cy_text *text, const cy_project *project, const cy_asset *asset,
                       const char *graph_name) {
    cy_arena arena;
    cy_arena_init(&arena, text->heap);
    cy_scope scope = cy_project_scope(project, asset);
    cy_listing listing = {.text = text, .arena = &arena, .scope = &scope};
    bool is_found = !graph_name;
    if (!graph_name)
        cy_show_declarations(&listing, asset->blueprint, asset->own_variables);
    pages all = pages_of(&arena.heap, asset->blueprint);
    for (uint32_t i = 0; i < all.count; i++)
        if (!graph_name || is_within(all.items[i].graph, graph_name)) {
            write_page(&listing, all.items[i].graph);
            is_found = true;
        }
    bool has_failed = arena.heap.failed || text->heap->failed;
    cy_arena_free(&arena);
    if (has_failed)
        return CY_SHOW_OUT_OF_MEMORY;
    return listing.work > CY_MAX_STATEMENTS ? CY_SHOW_TOO_LONG : is_found ? CY_SHOWN : CY_SHOW_NO_SUCH_GRAPH;
}
