// One edit: from changed documents to changed texts, and to diagnostics that fit them.
#include "server/calls.h"

#include "graph/edit.h"
#include "nodes/timeline.h"
#include "project/passes.h"
#include "server/editing/arranging.h"

#include <time.h>

// What a document declares, or gives evidence for

static void absorb(cy_key *key, const char *string) {
    *key = cy_key_join(*key, string ? cy_key_of(string) : 0);
}

// Equal types are shared within a document, so their addresses will do.
static void absorb_declarations(cy_key *key, const cy_declarations *list) {
    CY_EACH (const cy_declaration, declaration, *list) {
        absorb(key, declaration->id);
        absorb(key, declaration->name);
        absorb(key, declaration->literal);
        *key = cy_key_join(*key, cy_key_of_pointer(declaration->type) + declaration->flags);
    }
    *key = cy_key_join(*key, list->count);
}

static void absorb_node(void *user, cy_graph *graph, cy_node *node) {
    (void)graph;
    cy_key *key = user;
    bool is_evidence = node->brought_pins || node->unreal_class;
    if (!is_evidence && node->cls->role != CY_ROLE_EVENT && node->cls != &cy_timeline_node)
        return;
    const char *words[] = {node->id, node->target.owner, node->target.name, node->target.id};
    for (size_t i = 0; i < CY_COUNT(words); i++)
        absorb(key, words[i]);
    *key = cy_key_join(*key, node->is_disabled);
    absorb_declarations(key, &node->parameters);
    CY_EACH (const cy_property, property, node->properties)
        absorb(key, property->value);
    CY_EACH (const cy_pin, pin, node->pins) {
        if (!is_evidence)
            break;
        absorb(key, pin->name);
        absorb(key, pin->literal);
        *key = cy_key_join(*key, cy_key_of_pointer(pin->type));
        CY_EACH (const cy_pin, other, pin->links)
            *key = cy_key_join(*key, cy_key_of_pointer(other));
    }
}

static cy_key key_of_declared(const cy_asset *asset) {
    cy_key key = 0;
    absorb_declarations(&key, &asset->blueprint->variables);
    CY_EACH (const cy_graph, graph, asset->blueprint->graphs) {
        absorb(&key, graph->name);
        key = cy_key_join(key, graph->is_pure);
        absorb_declarations(&key, &graph->inputs);
        absorb_declarations(&key, &graph->outputs);
        absorb_declarations(&key, &graph->locals);
    }
    cy_project_visit_nodes(asset, absorb_node, &key);
    return key;
}

// Commands

static const char NO_REASON[] = "out of memory";

static cy_blueprint *document_of(const cy_folder_file *file) {
    const cy_open_file *open = file->open;
    return open && open->asset && !open->is_read_only ? open->asset->blueprint : NULL;
}

// Two people who make the same edit to one file must not get the same fresh id, or a merge would take their
// two nodes for one.
static cy_key unique_key(const cy_request *request) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return cy_key_join(cy_key_join((cy_key)now.tv_sec, (cy_key)now.tv_nsec), cy_key_of_pointer(request));
}

static void begin_commands(cy_request *request) {
    cy_workspace_project(request->workspace)->world->heap.failed = false;
    request->workspace->is_in_commands = true;
    CY_EACH (cy_folder_file, file, request->workspace->files) {
        cy_blueprint *blueprint = document_of(file);
        if (blueprint) {
            file->document_revision = cy_edit_revision(blueprint);
            blueprint->digest = cy_key_join(blueprint->digest, unique_key(request));
            cy_edit_begin(blueprint);
        }
    }
}

// Gives whether the changes are kept, and marks the files that have some.
static bool end_commands(cy_request *request, bool keeps) {
    cy_workspace *workspace = request->workspace;
    bool is_kept = keeps, has_changes = false;
    CY_EACH (cy_folder_file, file, workspace->files) {
        cy_blueprint *blueprint = workspace->is_in_commands ? document_of(file) : NULL;
        if (!blueprint)
            continue;
        if (!is_kept)
            cy_edit_refuse(blueprint, "%s", NO_REASON);
        if (!cy_edit_end(blueprint)) {
            is_kept = false;
            if (!cy_equal(cy_edit_problem(blueprint), NO_REASON))
                cy_decline(request, "%s", cy_edit_problem(blueprint));
        }
        file->is_edited = file->document_revision != cy_edit_revision(blueprint);
        has_changes |= file->is_edited;
    }
    workspace->is_in_commands = false;
    workspace->needs_build |= has_changes && !is_kept;
    return is_kept;
}

// Gives how many, or a negative number after refusing the request.
static int store_edited(cy_request *request) {
    int count = 0;
    CY_EACH (cy_folder_file, file, request->workspace->files) {
        if (file->is_edited && !cy_workspace_store(request->workspace, file, &request->problem)) {
            request->workspace->needs_build = true;
            return -1;
        }
        count += file->is_edited;
    }
    return count;
}

static void forget_edited(cy_workspace *workspace) {
    CY_EACH (cy_folder_file, file, workspace->files)
        file->is_edited = false;
}

bool cy_request_redeclare(cy_request *request) {
    cy_arena *arena = request->arena;
    cy_workspace *workspace = request->workspace;
    const char *file = request->file ? cy_arena_string(arena, request->file->name) : NULL;
    const char *graph = request->graph ? cy_graph_address(arena, request->graph) : NULL;
    const char *node = request->node ? cy_arena_string(arena, request->node->id) : NULL;
    bool is_done = end_commands(request, !arena->heap.failed) && store_edited(request) >= 0 &&
                   cy_workspace_redeclare(workspace, &request->problem);
    forget_edited(workspace);
    cy_request_take_file(request, file ? cy_workspace_find(workspace, file) : NULL);
    request->graph = graph && request->blueprint ? cy_graph_at_address(request->blueprint, graph) : NULL;
    request->node = node && request->graph ? cy_graph_find_node(request->graph, node) : NULL;
    if (is_done && file && !request->blueprint)
        return cy_decline(request, "%s could not be read again after this edit", file);
    if (is_done)
        begin_commands(request);
    return is_done || cy_decline(request, "%s", NO_REASON);
}

// `declared` is the key from before an edit of nodes, or 0.
static bool finish(cy_request *request, cy_key declared) {
    cy_workspace *workspace = request->workspace;
    int count = store_edited(request);
    if (count < 0)
        return false;
    if (!count && !workspace->needs_build)
        return true;
    if (!declared || workspace->needs_build || count > 1 ||
        !cy_workspace_home_of(workspace, request->file)->is_edited ||
        declared != key_of_declared(request->file->asset))
        return cy_workspace_redeclare(workspace, &request->problem);
    cy_workspace_recompile(workspace, request->file->asset, request->graph);
    return true;
}

json_t *cy_run_edit(cy_request *request, const cy_method *method) {
    cy_workspace *workspace = request->workspace;
    uint64_t builds = workspace->builds;
    cy_key declared = 0;
    if (method->effect == CY_EDITS_NODES && request->file) {
        declared = key_of_declared(request->file->asset);
        cy_workspace_prepare_recompile(workspace, request->file->asset, request->graph);
    }
    begin_commands(request);
    json_t *result =
        !request->graph || cy_fix_positions(request, request->graph) ? method->run(request) : NULL;
    bool is_done = end_commands(request, result && !request->arena->heap.failed) &&
                   finish(request, builds == workspace->builds ? declared : 0);
    forget_edited(workspace);
    if (is_done)
        return result;
    json_decref(result);
    return NULL;
}
