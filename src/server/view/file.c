// file.get: what a file declares.
#include "formats/json/spelling.h"
#include "review/appearance.h"
#include "runtime/delegates.h"
#include "server/view/view.h"

#include <string.h>

static json_t *json_of_events(cy_request *request, const cy_graph *graph) {
    json_t *events = json_array();
    CY_EACH (const cy_node, node, graph->nodes)
        if (node->cls->role == CY_ROLE_EVENT)
            events = cy_appended(events, json_pack("{ss ss}", "node", node->id, "name",
                                                   cy_node_title(request->arena, &request->scope, node)));
    return events;
}

static json_t *json_of_outlines(cy_request *request) {
    static const char *const kinds[] = {[CY_EVENT_GRAPH] = "events",
                                        [CY_FUNCTION_GRAPH] = "function",
                                        [CY_MACRO_GRAPH] = "macro",
                                        [CY_DISPATCHER_GRAPH] = "dispatcher"};
    json_t *outlines = json_array();
    CY_EACH (const cy_graph, graph, request->blueprint->graphs)
        outlines = cy_appended(
            outlines, json_pack("{ss ss ss so* so so so so}", "id", graph->id, "name", graph->name, "kind",
                                kinds[graph->kind], "pure", cy_true_or_absent(graph->is_pure), "inputs",
                                cy_json_of_declarations(request, &graph->inputs), "outputs",
                                cy_json_of_declarations(request, &graph->outputs), "locals",
                                cy_json_of_declarations(request, &graph->locals), "events",
                                json_of_events(request, graph)));
    return outlines;
}

static json_t *json_of_defaults(cy_request *request, const cy_class *parent) {
    cy_table overrides = {0};
    CY_EACH (const cy_declaration, own, request->blueprint->variables)
        if (!own->type && own->literal)
            cy_table_put(&request->arena->heap, &overrides, cy_key_of_name(own->name), own->literal);
    json_t *defaults = json_array();
    for (uint32_t i = 0; parent && i < parent->shape.variable_count; i++) {
        const cy_field *variable = &parent->shape.variables[i];
        if (variable->flags & (CY_FIELD_HIDDEN | CY_FIELD_DISPATCHER | CY_FIELD_PRIVATE))
            continue;
        const char *own = cy_table_get(&overrides, cy_key_of_name(variable->name));
        const char *value = own ? own : variable->literal;
        defaults =
            cy_appended(defaults, json_pack("{ss ss ss so*}", "name", variable->name, "type",
                                            cy_type_spelling(request, &variable->type->ref), "value",
                                            value ? value : "", "isOverridden", cy_true_or_absent(own)));
    }
    return defaults;
}

bool cy_is_for_users(const cy_function *function) {
    // A Timeline's events have a full stop in their names.
    return !(function->flags & CY_FUNCTION_HIDDEN) && !cy_function_is_dispatcher(function) &&
           !strchr(function->name, '.');
}

// Adds the name, and gives whether it was new.
static bool is_new(cy_request *request, cy_table *taken, const char *name) {
    return name && !cy_table_get(taken, cy_key_of_name(name)) &&
           cy_table_put(&request->arena->heap, taken, cy_key_of_name(name), name);
}

static void add_overridable(cy_request *request, cy_function_list *list, cy_table *taken,
                            const cy_class *cls) {
    for (; cls; cls = cls->shape.parent)
        for (uint32_t i = 0; i < cls->shape.function_count; i++) {
            const cy_function *function = cls->shape.functions[i];
            if (cy_is_for_users(function) && is_new(request, taken, function->name))
                (void)CY_PUSH(&request->arena->heap, *list, function);
        }
}

cy_function_list cy_overridable(cy_request *request) {
    cy_function_list list = {0};
    cy_table taken = {0};
    CY_EACH (const cy_graph, graph, request->blueprint->graphs) {
        is_new(request, &taken, graph->name);
        CY_EACH (const cy_node, node, graph->nodes)
            if (node->cls->role == CY_ROLE_EVENT)
                is_new(request, &taken, node->target.name);
    }
    add_overridable(request, &list, &taken, cy_scope_find_class(&request->scope, request->blueprint->parent));
    CY_EACH (const char, name, request->blueprint->interfaces)
        add_overridable(request, &list, &taken, cy_scope_find_class(&request->scope, name));
    return list;
}

static json_t *json_of_overridable(cy_request *request) {
    json_t *names = json_array();
    cy_function_list functions = cy_overridable(request);
    CY_EACH (const cy_function, function, functions)
        if (!(function->flags & CY_FUNCTION_EVENT))
            names = cy_appended(names, json_string(function->name));
    return names;
}

json_t *cy_get_file(cy_request *request) {
    const cy_blueprint *blueprint = request->blueprint;
    json_t *interfaces = json_array();
    CY_EACH (const char, name, blueprint->interfaces)
        interfaces = cy_appended(interfaces, json_string(name));
    return json_pack(
        "{ss ss ss so* ss* so so so so so}", "file", request->file->name, "name", blueprint->name, "kind",
        cy_json_file_kinds[blueprint->kind].word, "readOnly", cy_true_or_absent(request->file->is_read_only),
        "parent", blueprint->parent, "interfaces", interfaces, "variables",
        cy_json_of_declarations(request, &blueprint->variables), "graphs", json_of_outlines(request),
        "defaults", json_of_defaults(request, cy_scope_find_class(&request->scope, blueprint->parent)),
        "overridable", json_of_overridable(request));
}
