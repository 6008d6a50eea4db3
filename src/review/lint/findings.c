// Runs each rule on each graph, and decides which findings are worth telling.
#include "review/heading.h"
#include "review/lint/run.h"

const cy_lint_rule *cy_lint_find_rule(const char *code) {
    for (const cy_lint_rule *const *rule = cy_lint_rules; *rule; rule++)
        if (cy_equal((*rule)->code, code))
            return *rule;
    return NULL;
}

// What is known already

static cy_key key_of_texts(const char *file, const char *outer, const char *inner) {
    return cy_key_join(cy_key_of(file ? file : ""),
                       cy_key_join(outer ? cy_key_of(outer) : 0, inner ? cy_key_of(inner) : 0));
}

static cy_key error_key(cy_place place) {
    return key_of_texts(place.file, place.graph, place.node_id);
}

static cy_key cut_key(const char *file, const char *node, const char *pin) {
    return cy_key_join(key_of_texts(file, node, pin), 1);
}

static void take_known(cy_lint_run *run, const cy_diagnostic *known) {
    const cy_place *place = &known->place;
    if (known->severity == CY_ERROR)
        cy_table_put(&run->arena.heap, &run->known, error_key(*place), known);
    if (cy_equal(known->code, "dropped-wire")) {
        cy_table_put(&run->arena.heap, &run->known, cut_key(place->file, place->node, place->pin), known);
        cy_table_put(&run->arena.heap, &run->known, cut_key(place->file, NULL, NULL), known);
    }
    if (!cy_equal(known->code, cy_never_runs_rule.code))
        cy_report(run->findings, known->severity, known->code, *place, "%s", known->message);
}

bool cy_lint_was_cut(const cy_lint_run *run, const cy_blueprint *blueprint, const cy_pin *pin) {
    return cy_table_get(&run->known,
                        cut_key(blueprint->file, pin ? pin->node->name : NULL, pin ? pin->name : NULL));
}

// Reporting

void cy_lint_add(cy_lint_run *run, const cy_lint_rule *rule, cy_place place, const char *message) {
    if (message)
        cy_report(run->findings, CY_WARNING, rule->code, place, "%s; %s", message, rule->fix);
}

void cy_lint_report(cy_lint *lint, const cy_node *node, const cy_pin *pin, const char *format, ...) {
    cy_lint_run *run = lint->run;
    cy_key key = cy_lint_silence_key(lint->rule, node, NULL);
    if (lint->arena->heap.failed || cy_table_get(&run->silenced, key) ||
        cy_table_get(&run->known, error_key(cy_node_place(node))))
        return;
    cy_table_put(&run->arena.heap, &run->silenced, key, node);
    cy_text message = {.heap = &lint->arena->heap};
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(&message, format, arguments);
    va_end(arguments);
    cy_lint_add(run, lint->rule, pin ? cy_pin_place(pin) : cy_node_place(node), message.chars);
}

const char *cy_lint_title(cy_lint *lint, const cy_node *node) {
    const char *title = cy_heading_of(lint->arena, lint->scope, node).title;
    return title && *title ? title : node->cls->name;
}

// Running

bool cy_lint_applies(const cy_asset *asset) {
    return asset->state == CY_ASSET_DECLARED && asset->cls && !asset->is_retired && !asset->native &&
           !asset->blueprint->is_inferred && asset->blueprint->kind != CY_BLUEPRINT_INTERFACE;
}

static void lint_graph(cy_lint_run *run, const cy_scope *scope, const cy_graph *graph) {
    cy_arena arena;
    cy_arena_init(&arena, run->arena.parent);
    cy_lint lint = {run->project, scope, graph, .arena = &arena, .run = run};
    cy_lint_trace(&lint);
    for (const cy_lint_rule *const *rule = cy_lint_rules; *rule && !arena.heap.failed; rule++) {
        lint.rule = *rule;
        if (lint.rule->check)
            lint.rule->check(&lint);
    }
    run->arena.heap.failed |= arena.heap.failed;
    cy_arena_free(&arena);
}

static void lint_asset(cy_lint_run *run, cy_asset *asset) {
    cy_scope scope = cy_project_scope(run->project, asset);
    cy_lint_read_comments(run, asset);
    CY_EACH (const cy_graph, graph, asset->blueprint->graphs)
        if (graph->nodes.count && graph->kind != CY_DISPATCHER_GRAPH && !run->arena.heap.failed)
            lint_graph(run, &scope, graph);
}

void cy_lint_project(const cy_project *project, cy_diagnostic *const *known, uint32_t count,
                     cy_diagnostics *all) {
    cy_lint_run run = {project, all};
    cy_arena_init(&run.arena, all->arena.parent);
    for (uint32_t i = 0; i < count; i++)
        take_known(&run, known[i]);
    CY_EACH (cy_asset, asset, project->assets)
        if (cy_lint_applies(asset))
            lint_asset(&run, asset);
    // Any error may hide a variable's use.
    if (!all->errors && !run.arena.heap.failed)
        cy_lint_variables(&run);
    if (run.arena.heap.failed)
        cy_report_out_of_memory(all, (cy_place){0});
    cy_arena_free(&run.arena);
}
