// The diagnostics of the documents as they stand, with the protocol's addresses.
#include "server/workspace/state.h"

#include "formats/json/strings.h"
#include "graph/macros.h"
#include "graph/node_class.h"
#include "project/passes.h"
#include "project/platform.h"
#include "review/lint/findings.h"
#include "server/request.h"

static cy_key key_of_diagnostic(const cy_diagnostic *diagnostic) {
    const cy_place *place = &diagnostic->place;
    const char *parts[] = {diagnostic->message, place->file, place->graph, place->node_id, place->pin};
    cy_key key = place->line;
    for (size_t i = 0; i < CY_COUNT(parts); i++)
        key = cy_key_join(key, parts[i] ? cy_key_of(parts[i]) : 0);
    return key;
}

// Recompiling

static void compile(cy_workspace_build *build, cy_recompiled *work) {
    cy_project *project = build->project;
    cy_scope scope = cy_project_scope(project, work->asset);
    cy_diagnostics_free(&work->diagnostics);
    project->world->heap.failed = false;
    cy_class_code *code = cy_compile(&scope, &(cy_compile_options){0}, &work->diagnostics);
    if (code)
        cy_class_code_destroy(code);
    build->arena.heap.failed |= project->world->heap.failed;
}

static void note_macro_use(void *uses_macros, cy_graph *graph, cy_node *node) {
    (void)graph;
    *(bool *)uses_macros |= node->cls->role == CY_ROLE_INSTANCE && !node->inner;
}

// One macro may use another, so an edit to any is taken to reach all who use any.
static bool is_reached(const cy_asset *asset, const cy_asset *edited, const cy_graph *graph) {
    if (asset->state != CY_ASSET_DECLARED || !asset->blueprint->graphs.count || asset->native ||
        asset->blueprint->kind == CY_BLUEPRINT_INTERFACE)
        return false;
    bool uses_macros = false;
    if (asset != edited && (!graph || cy_graph_is_inlined(cy_graph_outermost(graph))))
        cy_project_visit_nodes(asset, note_macro_use, &uses_macros);
    return asset == edited || uses_macros;
}

// The build does not say which of its diagnostics came from compiling an asset. Compiling it again does.
void cy_workspace_prepare_recompile(cy_workspace *workspace, const cy_asset *asset, const cy_graph *graph) {
    cy_workspace_build *build = workspace->build;
    cy_heap *heap = &build->arena.heap;
    CY_EACH (const cy_asset, other, build->project->assets) {
        if (cy_table_get(&build->index, cy_key_of_pointer(other)) || !is_reached(other, asset, graph))
            continue;
        cy_recompiled *work = CY_NEW(&build->arena, cy_recompiled);
        if (!work || !CY_PUSH(heap, build->recompiled, work))
            return;
        work->asset = other;
        cy_diagnostics_init(&work->diagnostics, &build->project->world->heap);
        cy_table_put(heap, &build->index, cy_key_of_pointer(other), work);
        if (build->project->diagnostics.list.count)
            compile(build, work);
        CY_EACH (const cy_diagnostic, diagnostic, work->diagnostics.list)
            cy_table_put(heap, &build->superseded, key_of_diagnostic(diagnostic), work);
    }
}

void cy_workspace_recompile(cy_workspace *workspace, const cy_asset *asset, const cy_graph *graph) {
    cy_workspace_build *build = workspace->build;
    CY_EACH (cy_recompiled, work, build->recompiled)
        if (is_reached(work->asset, asset, graph))
            compile(build, work);
    workspace->needs_build |= build->arena.heap.failed;
}

// Addresses

typedef struct listing {
    cy_workspace *workspace;
    cy_arena arena;
    cy_table nodes; // Of the documents that have been indexed, and those documents
    json_t *list;
} listing;

static cy_key node_key(const cy_blueprint *blueprint, const char *graph, const char *id, uint32_t line) {
    return cy_key_join(cy_key_join(cy_key_of_pointer(blueprint), line),
                       cy_key_join(cy_key_of(graph), cy_key_of(id)));
}

static void index_node(void *user, cy_graph *graph, cy_node *node) {
    listing *work = user;
    cy_table_put(&work->arena.heap, &work->nodes,
                 node_key(graph->blueprint, node->graph->name, node->id, node->line), node);
    cy_table_put(&work->arena.heap, &work->nodes, node_key(graph->blueprint, node->graph->name, node->id, 0),
                 node);
}

static const cy_node *find_node(listing *work, const cy_asset *asset, const cy_place *place) {
    if (!cy_table_get(&work->nodes, cy_key_of_pointer(asset))) {
        cy_table_put(&work->arena.heap, &work->nodes, cy_key_of_pointer(asset), asset);
        cy_project_visit_nodes(asset, index_node, work);
    }
    return cy_table_get(&work->nodes, node_key(asset->blueprint, place->graph, place->node_id, place->line));
}

// Of two with the name, an orphan is the likelier cause, and then an input.
static const cy_pin *find_pin(const cy_node *node, const char *name) {
    const cy_pin *found = NULL;
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_equal(pin->name, name) && (!found || pin->flags & CY_PIN_ORPHANED))
            found = pin;
    return found;
}

static void put_string(json_t *object, const char *key, const char *value) {
    if (value)
        json_object_set_new(object, key, cy_json_string(value));
}

static void put_place(listing *work, json_t *json, const cy_place *place) {
    const cy_open_file *file = cy_workspace_file_at_place(work->workspace, place->file);
    const cy_asset *asset = file ? file->asset : NULL;
    const cy_node *node = asset && place->graph && place->node_id ? find_node(work, asset, place) : NULL;
    const cy_graph *graph = node ? node->graph
                            : asset && place->graph
                                ? cy_blueprint_find_graph(asset->blueprint, NULL, place->graph)
                                : NULL;
    const cy_pin *pin = node && place->pin ? find_pin(node, place->pin) : NULL;
    put_string(json, "file", file ? file->name : place->file ? cy_platform_file_name(place->file) : NULL);
    put_string(json, "graph", graph ? cy_graph_address(&work->arena, graph) : NULL);
    put_string(json, "node", node ? node->id : NULL);
    put_string(json, "pin", pin ? pin->id : NULL);
    if (place->line && !node)
        json_object_set_new(json, "line", json_integer(place->line));
}

void cy_workspace_put_place(cy_workspace *workspace, json_t *json, cy_place place) {
    listing work = {workspace};
    cy_arena_init(&work.arena, &workspace->heap);
    place.line = 0; // That program has read the file at another time
    put_place(&work, json, &place);
    cy_arena_free(&work.arena);
}

static void list_diagnostic(listing *work, const cy_diagnostic *diagnostic) {
    json_t *json = json_pack("{ss ss so}", "severity", cy_severity_name(diagnostic->severity), "code",
                             diagnostic->code, "message", cy_json_string(diagnostic->message));
    put_place(work, json, &diagnostic->place);
    work->list = cy_appended(work->list, json);
}

json_t *cy_workspace_diagnostics(cy_workspace *workspace) {
    const cy_workspace_build *build = workspace->build;
    listing work = {workspace, .list = json_array()};
    cy_arena_init(&work.arena, &workspace->heap);
    if (workspace->draft_problem.length)
        list_diagnostic(&work, &(cy_diagnostic){CY_WARNING, "no-drafts", workspace->draft_problem.chars});
    CY_LIST(cy_diagnostic *) known = {0};
    CY_EACH (cy_diagnostic, diagnostic, build->project->diagnostics.list)
        if (!cy_table_get(&build->superseded, key_of_diagnostic(diagnostic)))
            (void)CY_PUSH(&work.arena.heap, known, diagnostic);
    CY_EACH (const cy_recompiled, recompiled, build->recompiled)
        CY_EACH (cy_diagnostic, diagnostic, recompiled->diagnostics.list)
            (void)CY_PUSH(&work.arena.heap, known, diagnostic);
    cy_diagnostics all;
    cy_diagnostics_init(&all, &workspace->heap);
    cy_lint_project(build->project, known.items, known.count, &all);
    CY_EACH (const cy_diagnostic, diagnostic, all.list)
        list_diagnostic(&work, diagnostic);
    if (work.arena.heap.failed || all.arena.heap.failed) {
        json_decref(work.list);
        work.list = NULL;
    }
    cy_diagnostics_free(&all);
    cy_arena_free(&work.arena);
    return work.list;
}

const char *cy_workspace_reading_error(const cy_workspace *workspace, const cy_folder_file *file) {
    CY_EACH (const cy_diagnostic, diagnostic, cy_workspace_project(workspace)->diagnostics.list)
        if (diagnostic->severity == CY_ERROR && cy_equal(diagnostic->place.file, file->path))
            return diagnostic->message;
    return "see the diagnostics";
}
