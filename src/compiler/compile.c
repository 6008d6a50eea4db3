#include "compiler/compile.h"

#include "compiler/c/source.h"
#include "compiler/emit.h"
#include "compiler/front.h"
#include "compiler/optimise.h"
#include "compiler/optimise/calls.h"
#include "compiler/probing.h"
#include "graph/edit.h"

typedef CY_LIST(cy_body *) bodies;

static cy_body *add_body(cy_lowerer *lowerer, bodies *list) {
    cy_body *body = CY_NEW(&lowerer->arena, cy_body);
    return body && CY_PUSH(&lowerer->arena.heap, *list, body) ? body : NULL;
}

static bodies gather_bodies(cy_lowerer *lowerer, const cy_blueprint *copy) {
    bodies list = {0};
    cy_body *events = add_body(lowerer, &list);
    CY_EACH (cy_graph, graph, copy->graphs) {
        if (graph->kind != CY_EVENT_GRAPH && graph->kind != CY_FUNCTION_GRAPH)
            continue;
        cy_body *body = graph->kind == CY_EVENT_GRAPH ? events : add_body(lowerer, &list);
        if (!body || !CY_PUSH(&lowerer->arena.heap, body->graphs, graph))
            break;
        if (graph->kind == CY_FUNCTION_GRAPH) {
            body->graph = graph;
            body->function = cy_class_find_function(lowerer->scope.self, graph->id, graph->name);
        }
    }
    return list;
}

typedef void graph_pass(cy_lowerer *lowerer, cy_graph *graph);

// Graphs that are added meanwhile included.
static void run_on_graphs(cy_lowerer *lowerer, graph_pass *pass) {
    CY_EACH (cy_graph, graph, lowerer->body->graphs)
        if (!cy_front_must_stop(lowerer))
            pass(lowerer, graph);
}

static void prepare_body(cy_lowerer *lowerer) {
    static graph_pass *const as_drawn[] = {cy_adopt_nodes,     cy_open_instances, cy_check_structure,
                                           cy_remove_reroutes, cy_check_authored, cy_record_drawing,
                                           cy_insert_probes};
    static void (*const body_passes[])(cy_lowerer *) = {cy_prune, cy_check_wires, cy_divide_breaks,
                                                        cy_check_schedule};
    uint32_t own_graphs = lowerer->body->graphs.count;
    for (size_t i = 0; i < CY_COUNT(as_drawn); i++)
        run_on_graphs(lowerer, as_drawn[i]);
    if (lowerer->body->graphs.count > own_graphs) {
        run_on_graphs(lowerer, cy_splice_instances);
        run_on_graphs(lowerer, cy_remove_reroutes);
    }
    run_on_graphs(lowerer, cy_expand_graph);
    for (size_t i = 0; i < CY_COUNT(body_passes) && !cy_front_must_stop(lowerer); i++)
        body_passes[i](lowerer);
}

static void finish_body(cy_lowerer *lowerer) {
    cy_resolve_labels(lowerer);
    if (lowerer->options->statement_listing)
        cy_list_statements(lowerer, lowerer->options->statement_listing);
    cy_note_pending_pushes(lowerer);
    if (!cy_front_must_stop(lowerer))
        cy_make_units(lowerer);
    if (!cy_front_must_stop(lowerer))
        cy_find_callees(lowerer);
}

// Every body is prepared before any is lowered, so that a Blueprint past a limit is refused quickly.
static void run_front_end(cy_lowerer *lowerer, const cy_blueprint *copy) {
    cy_check_macro_sizes(lowerer);
    bodies list = gather_bodies(lowerer, copy);
    CY_EACH (cy_body, body, list) {
        lowerer->body = body;
        prepare_body(lowerer);
        if (!body->graph)
            cy_check_unused_macros(lowerer, copy);
    }
    CY_EACH (cy_body, body, list) {
        if (cy_front_must_stop(lowerer) || body->starts.count == 0)
            continue;
        lowerer->body = body;
        cy_lower_body(lowerer);
        if (!cy_front_must_stop(lowerer) && !cy_front_has_failed(lowerer))
            finish_body(lowerer);
    }
}

static bool optimise(cy_module *module, const cy_compile_options *options) {
    if (options->overrides)
        cy_devirtualise(module, options->overrides);
    return (options->debug || cy_inline_calls(module)) && cy_optimise(module);
}

cy_class_code *cy_compile(const cy_scope *scope, const cy_compile_options *options,
                          cy_diagnostics *diagnostics) {
    cy_heap *heap = cy_registry_heap(scope->registry);
    cy_lowerer lowerer = {.scope = *scope,
                          .original = scope->blueprint,
                          .options = options,
                          .diagnostics = diagnostics,
                          .earlier_errors = diagnostics->errors,
                          .heap = heap};
    cy_module *module = &lowerer.module;
    cy_arena_init(&lowerer.arena, heap);
    cy_arena_init(&module->arena, heap);
    module->registry = scope->registry;
    module->code = cy_class_code_create(heap, scope->self);

    cy_blueprint *copy = module->code ? cy_blueprint_clone(heap, scope->blueprint) : NULL;
    lowerer.scope.blueprint = copy;
    if (copy && options->debug && !options->generate_c && !options->statement_listing)
        module->drawn = lowerer.drawn = CY_NEW(&module->code->arena, cy_drawn_class);
    bool optimises = options->optimise && !module->drawn;
    if (copy)
        run_front_end(&lowerer, copy);
    bool has_memory = copy && !cy_front_is_out_of_memory(&lowerer);
    if (copy)
        cy_blueprint_destroy(copy);
    cy_arena_free(&lowerer.arena);

    if (has_memory && !cy_front_has_failed(&lowerer) && optimises)
        has_memory = optimise(module, options);
    if (has_memory && !cy_front_has_failed(&lowerer) && options->generate_c)
        has_memory = cy_generate_c(module);
    if (!has_memory)
        cy_report_out_of_memory(diagnostics, (cy_place){.file = scope->blueprint->file});
    bool is_done = !cy_front_has_failed(&lowerer) &&
                   cy_emit_bytecode(module, optimises, options->bytecode_listing, diagnostics);
    cy_arena_free(&module->arena);
    if (!is_done && module->code)
        cy_class_code_destroy(module->code);
    return is_done ? module->code : NULL;
}
