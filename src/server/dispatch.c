// Finding a method, checking its parameters, and making an undo step of what it does.
#include "server/calls.h"

#include "formats/json/strings.h"
#include "graph/history.h"
#include "graph/suggestions.h"

#include <string.h>

typedef struct method_table {
    const cy_method *methods;
    bool acts_on_play; // Which a batch could not take back
} method_table;

// clang-format off
static const method_table tables[] = {
    {cy_project_methods},
    {cy_view_methods},
    {cy_search_methods},
    {cy_node_methods},
    {cy_wire_methods},
    {cy_clipboard_methods},
    {cy_declaration_methods},
    {cy_timeline_methods},
    {cy_conflict_methods},
    {cy_play_methods, .acts_on_play = true},
};
// clang-format on

void *cy_decline_params(cy_request *request, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(&request->problem, format, arguments);
    va_end(arguments);
    request->error = CY_RPC_INVALID_PARAMS;
    return NULL;
}

const cy_method *cy_method_at(size_t index) {
    for (size_t i = 0; i < CY_COUNT(tables); i++)
        for (const cy_method *method = tables[i].methods; method->name; method++)
            if (index-- == 0)
                return method;
    return NULL;
}

static cy_suggestion nearest_method(const char *name) {
    cy_suggestion near = cy_suggestion_for(name, NULL);
    for (size_t i = 0; cy_method_at(i); i++)
        cy_suggest(&near, cy_method_at(i)->name);
    return near;
}

static const cy_method *find_method(cy_request *request, const char *name, const method_table **table) {
    for (*table = tables; *table < tables + CY_COUNT(tables); ++*table)
        for (const cy_method *method = (*table)->methods; method->name; method++)
            if (cy_equal(method->name, name))
                return method;
    request->error = CY_RPC_UNKNOWN_METHOD;
    return cy_decline(request, "there is no method %s%s", name, nearest_method(name).hint);
}

// Parameters

typedef struct parameter {
    const char *name;
    size_t length;
    bool is_optional;
    char type;
} parameter;

// Moves `row` past it. False at the end.
static bool next_parameter(const char **row, parameter *next) {
    const char *colon = *row ? strchr(*row, ':') : NULL;
    if (!colon)
        return false;
    const char *name = *row + strspn(*row, " ");
    bool is_optional = colon[-1] == '?';
    *next = (parameter){name, (size_t)(colon - name) - is_optional, is_optional, colon[1]};
    *row = colon + 2;
    return true;
}

static bool is_strings(const json_t *value) {
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_string(json_array_get(value, i)))
            return false;
    return json_is_array(value);
}

// What it should have been, or NULL if it is.
static const char *misfit(char type, const json_t *value) {
    json_int_t number = json_integer_value(value);
    switch (type) {
    case 's': return json_is_string(value) ? NULL : "a string";
    case 'i': return json_is_integer(value) && number == (int32_t)number ? NULL : "a 32-bit integer";
    case 'b': return json_is_boolean(value) ? NULL : "true or false";
    case 'S': return is_strings(value) ? NULL : "an array of strings";
    case 'a': return json_is_array(value) ? NULL : "an array";
    case 'o': return json_is_object(value) ? NULL : "an object";
    default: return NULL;
    }
}

static bool takes(const cy_method *method, const char *name) {
    parameter each;
    for (const char *row = method->parameters; next_parameter(&row, &each);)
        if (strlen(name) == each.length && memcmp(name, each.name, each.length) == 0)
            return true;
    return false;
}

static cy_suggestion nearest_parameter(const cy_method *method, const char *name) {
    cy_suggestion near = cy_suggestion_for(name, NULL);
    parameter each;
    for (const char *row = method->parameters; next_parameter(&row, &each);)
        cy_suggest_chars(&near, each.name, each.length);
    return near;
}

static bool check_parameters(cy_request *request, const cy_method *method) {
    json_t *params = request->params;
    for (void *at = json_object_iter(params); at; at = json_object_iter_next(params, at))
        if (!takes(method, json_object_iter_key(at)))
            return cy_decline_params(request, "%s has no parameter \"%s\"%s", method->name,
                                     json_object_iter_key(at),
                                     nearest_parameter(method, json_object_iter_key(at)).hint);
    parameter each;
    for (const char *row = method->parameters; next_parameter(&row, &each);) {
        const json_t *value = json_object_getn(params, each.name, each.length);
        const char *wanted = value ? misfit(each.type, value) : NULL;
        if (!value && !each.is_optional)
            return cy_decline_params(request, "%s needs the parameter \"%.*s\"", method->name,
                                     (int)each.length, each.name);
        if (wanted)
            return cy_decline_params(request, "the parameter \"%.*s\" must be %s", (int)each.length,
                                     each.name, wanted);
    }
    return true;
}

// What they name

void cy_request_take_file(cy_request *request, cy_open_file *file) {
    const cy_asset *asset = file ? file->asset : NULL;
    request->file = file;
    request->blueprint = asset ? asset->blueprint : NULL;
    request->scope =
        asset ? cy_project_scope(cy_workspace_project(request->workspace), asset) : (cy_scope){0};
}

static bool find_subjects(cy_request *request, const cy_method *method) {
    const char *file = cy_param_string(request, "file"), *graph = cy_param_string(request, "graph"),
               *node = cy_param_string(request, "node");
    if (!file)
        return true;
    cy_workspace *workspace = request->workspace;
    cy_request_take_file(request, cy_workspace_find(workspace, file));
    if (!request->file)
        return cy_decline(request, "the folder has no file %s", file);
    if (!request->blueprint)
        return cy_decline(
            request, "%s cannot be read: %s", file,
            cy_workspace_reading_error(workspace, cy_workspace_home_of(workspace, request->file)));
    if (request->file->is_read_only && method->effect != CY_READS_ONLY)
        return cy_decline(request, "%s is read-only: change the script that declares it", file);
    request->graph = graph ? cy_graph_at_address(request->blueprint, graph) : NULL;
    if (graph && !request->graph)
        return cy_decline(request, "%s has no graph %s", file, graph);
    request->node = graph && node ? cy_graph_find_node(request->graph, node) : NULL;
    return !graph || !node || request->node ||
           cy_decline(request, "%s has no node %s%s", graph, node,
                      cy_nearest_node(request->graph, node, NULL).hint);
}

// Running

static bool is_edit(const cy_method *method) {
    return method->effect == CY_EDITS_NODES || method->effect == CY_EDITS_DECLARATIONS;
}

// The first edit says where its step was made.
static bool place_step(cy_request *request, const cy_method *method) {
    cy_undo_step *step = &request->workspace->open_step;
    if (step->splices.count)
        return true;
    request->workspace->heap.failed = false;
    const char *graph = request->graph ? cy_graph_address(request->arena, request->graph) : NULL;
    cy_step_describe(request->workspace, method->title ? method->title : method->name,
                     request->file ? cy_workspace_home_of(request->workspace, request->file) : NULL, graph);
    return !request->workspace->heap.failed;
}

static json_t *run_checked(cy_request *request, const cy_method *method, const method_table *table) {
    // The project's methods deal in files that may have no document.
    if (!check_parameters(request, method) ||
        !cy_workspace_build_if_needed(request->workspace, &request->problem) ||
        (table->methods != cy_project_methods && !find_subjects(request, method)))
        return NULL;
    if (!is_edit(method))
        return method->run(request);
    return place_step(request, method) ? cy_run_edit(request, method) : NULL;
}

static json_t *run(cy_request *request, const char *name, json_t *params, bool is_in_batch) {
    const method_table *table;
    const cy_method *method = find_method(request, name, &table);
    if (!method)
        return NULL;
    if (is_in_batch && (table->acts_on_play || method->effect == CY_MANAGES))
        return cy_decline_params(request, "a batch takes only edits and reads, and %s is neither", name);
    if (params && !json_is_object(params) && !(json_is_array(params) && !json_array_size(params)))
        return cy_decline_params(request, "parameters must be named, in an object");
    request->params = json_is_object(params) ? json_incref(params) : json_object();
    json_t *result = request->params ? run_checked(request, method, table) : NULL;
    json_decref(request->params);
    request->params = NULL;
    if (!result && !request->problem.length && request->blueprint && !is_edit(method))
        cy_decline(request, "%s", cy_edit_problem(request->blueprint));
    if (!result && !request->problem.length)
        cy_decline(request, "out of memory");
    if (!result && !request->error)
        request->error = CY_RPC_REFUSED;
    return result;
}

static json_t *run_in_batch(cy_request *batch, json_t *call, size_t index) {
    cy_arena arena;
    cy_arena_init(&arena, &batch->workspace->heap);
    cy_request request = {batch->session, batch->workspace, batch->player, &arena,
                          .problem.heap = &arena.heap};
    const char *name = json_string_value(json_object_get(call, "method"));
    json_t *params = json_object_get(call, "params");
    json_t *result =
        name && json_object_size(call) == (params ? 2U : 1U)
            ? run(&request, name, params, true)
            : cy_decline_params(&request, "a call must be an object with \"method\" and \"params\"");
    if (!result) {
        batch->error = request.error;
        cy_decline(batch, "calls[%zu]: %s", index, cy_text_string(&request.problem));
    }
    cy_arena_free(&arena);
    return result;
}

json_t *cy_run_batch(cy_request *request) {
    const json_t *calls = json_object_get(request->params, "calls");
    json_t *results = json_array();
    for (size_t i = 0; results && i < json_array_size(calls); i++)
        results = cy_appended(results, run_in_batch(request, json_array_get(calls, i), i));
    if (!results)
        return NULL;
    const char *title = cy_param_string(request, "title");
    cy_text *kept = &request->workspace->open_step.title;
    if (title) {
        cy_text_truncate(kept, 0);
        cy_text_add(kept, title);
    }
    return results;
}

json_t *cy_call_method(cy_request *request, const char *name, json_t *params) {
    cy_workspace *workspace = request->workspace;
    json_t *result = run(request, name, params, false);
    if (result && !cy_step_keep(workspace)) {
        json_decref(result);
        request->error = CY_RPC_INTERNAL_ERROR;
        result = cy_decline(request, "out of memory");
    }
    if (!result)
        cy_step_abandon(workspace);
    // If this fails, the next call tries again and says so.
    cy_workspace_build_if_needed(workspace, &(cy_text){.heap = &request->arena->heap});
    workspace->was_rebuilt = false;
    return result;
}
