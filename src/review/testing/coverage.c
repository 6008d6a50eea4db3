#include "review/testing/coverage.h"

#include "compiler/probes.h"
#include "graph/macros.h"
#include "graph/node_class.h"
#include "project/debug/attach.h"
#include "project/save.h"

typedef struct tally {
    cy_covered covered;
    const cy_graph *inside; // Of a macro's instance or a collapsed graph
    bool is_pure;
    const struct tally *counted_for; // The last consumer
} tally;

typedef CY_LIST(tally *) tallies;

static cy_key tunnel_key(const cy_graph *graph, cy_role role) {
    return cy_key_join(cy_key_of_pointer(graph), role);
}

// Listing

static tally *add_tally(cy_coverage *coverage, cy_key key, cy_covered covered, cy_covered_list *list) {
    cy_heap *heap = &coverage->arena->heap;
    tally *added = CY_NEW(coverage->arena, tally);
    if (!added)
        return NULL;
    added->covered = covered;
    cy_table_put(heap, &coverage->by_place, key, added);
    if (list)
        (void)CY_PUSH(heap, *list, &added->covered);
    return added;
}

static void add_node(cy_coverage *coverage, cy_covered_graph *graph, const cy_node *node) {
    const char *file = graph->asset->blueprint->file;
    cy_key key = cy_debug_place_key(&(cy_debug_place){file ? file : "", graph->address, node->id});
    bool does_work = node->cls->role != CY_ROLE_REROUTE;
    tally *added = add_tally(coverage, key, (cy_covered){node}, does_work ? &graph->nodes : NULL);
    if (!added)
        return;
    cy_scope scope = cy_project_scope(coverage->project, graph->asset);
    added->is_pure = cy_node_is_pure(node);
    added->inside = node->inner || node->cls->role != CY_ROLE_INSTANCE
                        ? node->inner
                        : cy_scope_find_macro(&scope, scope.blueprint, &node->target);
    cy_table_put(&coverage->arena->heap, &coverage->by_node, cy_key_of_pointer(node), added);
    if (added->is_pure && (node->cls->role == CY_ROLE_RESULT || node->cls->role == CY_ROLE_ENTRY))
        cy_table_put(&coverage->arena->heap, &coverage->by_node, tunnel_key(node->graph, node->cls->role),
                     added);
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_pin_is_exec(pin) && pin->direction == CY_OUTPUT && pin->links.count)
            add_tally(coverage, does_work ? cy_debug_pin_key(key, pin->id, true) : cy_key_of_pointer(node),
                      (cy_covered){node, pin}, &graph->wires);
}

// Collapsed graphs nest only so deep.
static void add_graph(cy_coverage *coverage, const cy_graph *graph, cy_covered_graph header) {
    cy_arena *arena = coverage->arena;
    cy_covered_graph *added = header.address && header.title ? CY_NEW(arena, cy_covered_graph) : NULL;
    if (!added || !CY_PUSH(&arena->heap, coverage->graphs, added))
        return;
    *added = header;
    CY_EACH (const cy_node, node, graph->nodes) {
        if (node->is_disabled || node->cls->role == CY_ROLE_COMMENT)
            continue;
        add_node(coverage, added, node);
        if (node->inner)
            add_graph(coverage, node->inner,
                      (cy_covered_graph){header.asset,
                                         cy_arena_format(arena, "%s.%s", header.address, node->id),
                                         cy_arena_format(arena, "%s.%s", header.title, node->name)});
    }
}

// Counting

static void count_site(void *user, const cy_debug_site *site, cy_object object) {
    (void)object;
    cy_coverage *coverage = user;
    void *found = cy_table_get(&coverage->by_site, cy_key_of_pointer(site));
    if (!found) {
        cy_key key = cy_debug_place_key(&site->place);
        found =
            cy_table_get(&coverage->by_place, site->output ? cy_debug_pin_key(key, site->output, true) : key);
        // Such as an output with no wire.
        found = found ? found : CY_NEW(coverage->arena, tally);
        if (!found ||
            !cy_table_put(&coverage->arena->heap, &coverage->by_site, cy_key_of_pointer(site), found))
            return;
    }
    ((tally *)found)->covered.count++;
}

void cy_coverage_start(cy_coverage *coverage, cy_project *project) {
    coverage->project = project;
    bool *failed = &coverage->arena->heap.failed;
    CY_EACH (const cy_asset, asset, project->assets) {
        if (!asset->file || asset->is_from_loader || asset->blueprint->kind == CY_BLUEPRINT_INTERFACE)
            continue;
        *failed |= !cy_project_settle(project, asset);
        CY_EACH (const cy_graph, graph, asset->blueprint->graphs)
            if (graph->kind != CY_DISPATCHER_GRAPH && graph->nodes.count)
                add_graph(coverage, graph, (cy_covered_graph){asset, graph->id, graph->name});
    }
    cy_debug_config config = {sizeof config, coverage, .trace = count_site};
    *failed |= !cy_debugger_create(project, &config);
}

// Pure nodes have no debug sites, and are evaluated once for each consumer.

static void reach(cy_coverage *coverage, tallies *stack, const tally *consumer, cy_key source) {
    tally *found = cy_table_get(&coverage->by_node, source);
    if (!found || !found->is_pure || found->counted_for == consumer)
        return;
    found->counted_for = consumer;
    found->covered.count += consumer->covered.count;
    (void)CY_PUSH(&coverage->arena->heap, *stack, found);
}

static void count_sources(cy_coverage *coverage, tallies *stack, const tally *consumer) {
    for (const tally *at = consumer; at; at = stack->count ? stack->items[--stack->count] : NULL) {
        if (at->inside) {
            reach(coverage, stack, consumer, tunnel_key(at->inside, CY_ROLE_ENTRY));
            reach(coverage, stack, consumer, tunnel_key(at->inside, CY_ROLE_RESULT));
        }
        CY_EACH (const cy_pin, pin, at->covered.node->pins)
            for (uint32_t i = 0; pin->direction == CY_INPUT && !cy_pin_is_exec(pin) && i < pin->links.count;
                 i++)
                reach(coverage, stack, consumer, cy_key_of_pointer(pin->links.items[i]->node));
    }
}

// A reroute has no sites either. The wire that leaves one is listed under the node's address.
static void count_reroutes(cy_coverage *coverage, const tally *wire) {
    for (const tally *at = wire;;) {
        tally *next =
            cy_table_get(&coverage->by_place, cy_key_of_pointer(at->covered.output->links.items[0]->node));
        if (!next || next->counted_for == wire)
            return;
        next->counted_for = wire;
        next->covered.count += wire->covered.count;
        at = next;
    }
}

void cy_coverage_finish(cy_coverage *coverage) {
    tallies stack = {0};
    CY_EACH (const cy_covered_graph, graph, coverage->graphs) {
        CY_EACH (const cy_covered, node, graph->nodes)
            if (node->count && !((const tally *)node)->is_pure)
                count_sources(coverage, &stack, (const tally *)node);
        CY_EACH (const cy_covered, wire, graph->wires)
            if (wire->count && wire->node->cls->role != CY_ROLE_REROUTE)
                count_reroutes(coverage, (const tally *)wire);
    }
}
