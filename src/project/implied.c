#include "project/implied.h"

#include "nodes/timeline.h"
#include "project/passes.h"
#include "runtime/delegates.h"

static void add_variable(cy_implied *implied, cy_declaration like) {
    cy_declaration *variable = CY_NEW(implied->arena, cy_declaration);
    if (variable && like.id && like.name && like.type &&
        CY_PUSH(&implied->arena->heap, implied->variables, variable))
        *variable = like;
}

static void add_method(cy_implied *implied, cy_implied_method like) {
    cy_implied_method *method = CY_NEW(implied->arena, cy_implied_method);
    if (method && like.function.name && CY_PUSH(&implied->arena->heap, implied->methods, method))
        *method = like;
}

cy_declaration cy_dispatcher_variable(const char *id, const char *name) {
    static const cy_type_ref bindings = {CY_ARRAY_OF, {CY_KIND_DELEGATE}};
    return (cy_declaration){id, name, &bindings, .flags = CY_FIELD_DISPATCHER | CY_FIELD_HIDDEN};
}

static void add_dispatcher(cy_implied *implied, const cy_graph *graph) {
    add_variable(implied, cy_dispatcher_variable(graph->id, graph->name));
    cy_function method = {
        .native = cy_dispatcher_call, .id = graph->id, .name = graph->name, .flags = CY_FUNCTION_METHOD};
    add_method(implied, (cy_implied_method){
                            method, graph->inputs, {.file = graph->blueprint->file, .graph = graph->name}});
}

static void add_timeline(void *user, cy_graph *graph, cy_node *node) {
    static const cy_type_ref component = {.item = {CY_KIND_OBJECT, "TimelineComponent"}};
    enum { FLAGS = CY_FIELD_HIDDEN | CY_FIELD_READ_ONLY };
    cy_implied *implied = user;
    if (node->cls != &cy_timeline_node || graph->kind != CY_EVENT_GRAPH)
        return;
    const char *name = cy_timeline_name(node);
    const char *id = node->target.id ? node->target.id : name;
    add_variable(implied, (cy_declaration){id, name, &component, .flags = FLAGS});
    cy_timeline_outputs outputs = cy_timeline_outputs_of(implied->arena, node);
    for (uint32_t i = 0; i < outputs.count; i++) {
        name = cy_timeline_member_name(implied->arena, node, outputs.items[i].name);
        const char *member_id = cy_arena_format(implied->arena, "%s.%s", id, outputs.items[i].name);
        cy_function event = {.id = member_id,
                             .name = name,
                             .flags = CY_FUNCTION_METHOD | CY_FUNCTION_EVENT | CY_FUNCTION_HIDDEN};
        if (outputs.items[i].type->item.kind == CY_KIND_EXEC)
            add_method(implied, (cy_implied_method){event, .place = cy_node_place(node)});
        else
            add_variable(implied, (cy_declaration){member_id, name, outputs.items[i].type, .flags = FLAGS});
    }
}

cy_implied cy_implied_members(cy_arena *arena, const cy_asset *asset) {
    cy_implied implied = {arena};
    CY_EACH (const cy_graph, graph, asset->blueprint->graphs)
        if (graph->kind == CY_DISPATCHER_GRAPH)
            add_dispatcher(&implied, graph);
    cy_project_visit_nodes(asset, add_timeline, &implied);
    return implied;
}
