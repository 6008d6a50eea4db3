// The methods `find` and `references`.
#include "formats/json/strings.h"
#include "review/appearance.h"
#include "server/declaring.h"

typedef struct finder {
    cy_request *request;
    json_t *found; // NULL once memory has run out
    const cy_asset *asset;
    const cy_open_file *file; // That asset's
    const char *text;
} finder;

static const char *title_of_spot(cy_arena *arena, const cy_spot *spot) {
    if (spot->declaration)
        return spot->declaration->name;
    if (spot->node)
        return cy_node_title(arena, &spot->scope, spot->node);
    return spot->graph ? spot->graph->name : spot->asset->blueprint->name;
}

static void add_found(finder *f, const cy_spot *spot, const char *title) {
    if (f->asset != spot->asset) {
        f->asset = spot->asset;
        f->file = cy_workspace_file_of(f->request->workspace, spot->asset->blueprint);
    }
    if (!f->file || !f->found)
        return;
    const char *graph = spot->graph ? cy_graph_address(f->request->arena, spot->graph) : NULL;
    json_t *entry = json_pack("{ss ss* ss* ss}", "file", f->file->name, "graph", graph, "node",
                              spot->node ? spot->node->id : NULL, "title", title);
    f->found = cy_appended(f->found, entry);
}

// References

json_t *cy_json_of_uses(cy_request *request, const cy_subject *subject) {
    finder f = {request, json_array()};
    cy_spots uses = cy_find_uses(request->arena, cy_workspace_project(request->workspace), subject);
    CY_EACH (const cy_spot, spot, uses)
        add_found(&f, spot, title_of_spot(request->arena, spot));
    return f.found;
}

static cy_subject subject_named(const cy_request *request, const char *id, const char *name) {
    const cy_scope *scope = &request->scope;
    const cy_graph *graph = request->graph;
    if (graph) {
        const cy_declarations *lists[] = {&graph->locals, &graph->inputs, &graph->outputs};
        for (size_t i = 0; i < CY_COUNT(lists); i++)
            if (cy_declarations_find(lists[i], id, name))
                return cy_subject_of_declaration(scope, graph, cy_declarations_find(lists[i], id, name));
    }
    const cy_declaration *variable = cy_declarations_find(&request->blueprint->variables, id, name);
    if (variable)
        return cy_subject_of_declaration(scope, NULL, variable);
    if ((graph = cy_blueprint_find_graph(request->blueprint, id, name)))
        return cy_subject_of_graph(scope, graph);
    const cy_function *function = scope->self ? cy_class_find_function(scope->self, id, name) : NULL;
    if (function)
        return (cy_subject){CY_SUBJECT_FUNCTION, .cls = scope->self, .name = function->name};
    return scope->self ? cy_subject_of_declaration(scope, NULL, &(cy_declaration){id, name})
                       : (cy_subject){0};
}

static json_t *list_references(cy_request *request) {
    const cy_scope *scope = &request->scope;
    const char *name = cy_param_string(request, "name");
    cy_subject subject = request->node    ? cy_subject_of_node(scope, request->node)
                         : name           ? subject_named(request, NULL, name)
                         : request->graph ? cy_subject_of_graph(scope, request->graph)
                                          : cy_subject_of_blueprint(scope);
    if (name && !subject.kind)
        subject = subject_named(request, name, NULL);
    if (name && !subject.kind && !cy_blueprint_find_graph(request->blueprint, name, name) &&
        !cy_declarations_find(&request->blueprint->variables, name, name))
        return cy_decline(request, "%s has nothing called %s", request->blueprint->name, name);
    return cy_json_of_uses(request, &subject);
}

// Text

static bool node_holds(const finder *f, const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->direction == CY_INPUT && !pin->links.count && !(pin->flags & CY_PIN_HIDDEN) &&
            cy_contains_folded(pin->literal, f->text))
            return true;
    return cy_contains_folded(node->target.name, f->text) || cy_contains_folded(node->comment, f->text);
}

static void look_at_spot(void *user, const cy_spot *spot) {
    finder *f = user;
    const char *title = title_of_spot(f->request->arena, spot);
    bool is_inside = spot->declaration ? cy_contains_folded(spot->declaration->literal, f->text)
                                       : spot->node && node_holds(f, spot->node);
    if (is_inside || cy_contains_folded(title, f->text))
        add_found(f, spot, title);
}

static json_t *find_text(cy_request *request) {
    finder f = {request, json_array(), .text = cy_param_string(request, "text")};
    const cy_project *project = cy_workspace_project(request->workspace);
    CY_EACH (cy_asset, asset, project->assets)
        if (*f.text && (!request->file || asset == request->file->asset))
            cy_visit_spots(project, asset, look_at_spot, &f);
    return f.found;
}

const cy_method cy_search_methods[] = {
    {"find", "text:s file?:s", find_text, CY_READS_ONLY},
    {"references", "file:s graph?:s node?:s name?:s", list_references, CY_READS_ONLY},
    {0},
};
