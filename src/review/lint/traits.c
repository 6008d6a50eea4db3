// What a node does, looking inside the function or macro that it stands for.
#include "base/limits.h"
#include "graph/callee.h"
#include "graph/macros.h"
#include "review/lint/pulses.h"
#include "review/lint/run.h"

#include <string.h>

static bool is_set_or_wired(const cy_lint *lint, const cy_node *node, const char *name) {
    const cy_pin *pin = cy_node_input(node, name);
    return pin && (cy_lint_far_end(lint, pin) || cy_equal_folded(pin->literal, "true"));
}

static bool remembers(const cy_lint *lint, const cy_node *node) {
    // With a random or computed start, one pulse is a fair way to choose an output.
    if (cy_node_is(node, "MultiGate"))
        return !is_set_or_wired(lint, node, "IsRandom") && !is_set_or_wired(lint, node, "StartIndex");
    return cy_starts_with(node->cls->name, "DoOnce") || cy_node_is(node, "DoN") || cy_node_is(node, "Gate") ||
           cy_node_is(node, "FlipFlop");
}

// Externals have only their names to go by.
static bool sounds_random(const char *name) {
    return (strstr(name, "Random") && !cy_ends_with(name, "RandomStream") && !strstr(name, "Seed")) ||
           cy_equal(name, "NewGuid");
}

static uint32_t find_traits(const cy_lint *user, const cy_scope *scope, const cy_graph *graph) {
    cy_arena arena;
    cy_arena_init(&arena, user->arena->parent);
    cy_lint lint = {user->project, scope, graph, .arena = &arena, .run = user->run};
    uint32_t traits = 0;
    if (cy_lint_trace(&lint)) {
        CY_EACH (const cy_node, node, lint.nodes)
            if (cy_lint_is_reached(&lint, node))
                traits |= cy_lint_traits(&lint, node) & ~(uint32_t)CY_TRAIT_REMEMBERS;
        if (graph->kind == CY_MACRO_GRAPH && cy_lint_idle_state(&lint).count)
            traits |= CY_TRAIT_REMEMBERS;
    }
    user->arena->heap.failed |= arena.heap.failed;
    cy_arena_free(&arena);
    return traits;
}

// A graph that leads back to itself finds no traits there.
static uint32_t traits_of_graph(const cy_lint *user, const cy_scope *scope, const cy_graph *graph) {
    cy_lint_run *run = user->run;
    uint32_t *traits = cy_table_get(&run->traits, cy_key_of_pointer(graph));
    if (!traits && run->depth < CY_MAX_NESTING && (traits = CY_NEW(&run->arena, uint32_t)) &&
        cy_table_put(&run->arena.heap, &run->traits, cy_key_of_pointer(graph), traits)) {
        run->depth++;
        *traits = find_traits(user, scope, graph);
        run->depth--;
    }
    return CY_TRAIT_AUTHORED | (traits ? *traits : 0);
}

static const cy_graph *graph_of(cy_lint_run *run, const cy_asset *asset, const cy_function *function) {
    cy_key owner = cy_key_of_pointer(asset);
    if (!cy_table_get(&run->traits, owner) && cy_table_put(&run->arena.heap, &run->traits, owner, asset))
        CY_EACH (const cy_graph, graph, asset->blueprint->graphs)
            if (graph->kind == CY_FUNCTION_GRAPH)
                cy_table_put(&run->arena.heap, &run->traits, cy_key_join(owner, cy_key_of_name(graph->name)),
                             graph);
    return cy_table_get(&run->traits, cy_key_join(owner, cy_key_of_name(function->name)));
}

static uint32_t traits_of_call(const cy_lint *lint, const cy_node *node) {
    const cy_function *function = cy_scope_find_callee(lint->scope, node);
    const cy_asset *asset =
        function && function->cls ? cy_project_asset_of(lint->project, function->cls) : NULL;
    const cy_graph *graph = asset && cy_lint_applies(asset) ? graph_of(lint->run, asset, function) : NULL;
    if (!graph || !graph->nodes.count)
        return sounds_random(node->target.name) ? CY_TRAIT_RANDOM : 0;
    cy_scope scope = cy_project_scope(lint->project, asset);
    return traits_of_graph(lint, &scope, graph);
}

uint32_t cy_lint_traits(cy_lint *lint, const cy_node *node) {
    if (node->cls->role == CY_ROLE_CALL && node->target.name)
        return traits_of_call(lint, node);
    const cy_graph *macro = node->cls->role == CY_ROLE_INSTANCE && node->target.name
                                ? cy_scope_find_macro(lint->scope, node->graph->blueprint, &node->target)
                                : NULL;
    if (macro)
        return traits_of_graph(lint, lint->scope, macro);
    return cy_pulse_repeats_at(node) ? CY_TRAIT_LOOPS : remembers(lint, node) ? CY_TRAIT_REMEMBERS : 0;
}
