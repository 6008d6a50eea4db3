#include "review/subject.h"

#include "graph/callee.h"
#include "graph/directory.h"
#include "graph/macros.h"
#include "nodes/dispatcher.h"
#include "nodes/timeline.h"

static cy_subject class_subject(const cy_class *cls) {
    return (cy_subject){cls ? CY_SUBJECT_CLASS : CY_SUBJECT_NONE, .cls = cls};
}

static cy_subject type_subject(const cy_type *type) {
    return (cy_subject){type ? CY_SUBJECT_TYPE : CY_SUBJECT_NONE, .type = type};
}

static cy_subject variable_subject(const cy_class *cls, const cy_field *variable) {
    if (!variable)
        return (cy_subject){0};
    return (cy_subject){CY_SUBJECT_VARIABLE, .cls = cy_class_variable_owner(cls, variable),
                        .id = variable->id};
}

// A class with errors may lack its functions, and then the name alone counts.
static cy_subject method_subject(const cy_class *cls, const char *id, const char *name) {
    if (!cls || !name)
        return (cy_subject){0};
    const cy_function *function = cy_class_find_function(cls, id, name);
    return (cy_subject){CY_SUBJECT_FUNCTION, .cls = cls, .name = function ? function->name : name};
}

cy_subject cy_subject_of_blueprint(const cy_scope *scope) {
    return scope->self ? class_subject(scope->self)
                       : type_subject(cy_registry_find_type(scope->registry, scope->blueprint->name));
}

cy_subject cy_subject_of_graph(const cy_scope *scope, const cy_graph *graph) {
    if (cy_graph_is_inlined(graph))
        return (cy_subject){CY_SUBJECT_MACRO, .graph = graph};
    return method_subject(graph->kind == CY_EVENT_GRAPH ? NULL : scope->self, NULL, graph->name);
}

cy_subject cy_subject_of_declaration(const cy_scope *scope, const cy_graph *graph,
                                     const cy_declaration *declaration) {
    if (graph)
        return (cy_subject){CY_SUBJECT_LOCAL, .graph = graph, .id = declaration->id};
    if (scope->self)
        return variable_subject(scope->self,
                                cy_class_find_variable(scope->self, declaration->id, declaration->name));
    const cy_type *type = cy_subject_of_blueprint(scope).type;
    return (cy_subject){type ? CY_SUBJECT_MEMBER : CY_SUBJECT_NONE, type, .id = declaration->id};
}

// Nodes

// Of the object that the input gives, which is self while it is unwired.
static const cy_class *class_at(const cy_scope *scope, const cy_node *node, const char *input) {
    const cy_pin *pin = cy_node_input(node, input);
    if (!pin || !pin->links.count)
        return scope->self;
    const cy_type *type = cy_scope_resolve(scope, pin->links.items[0]->type);
    return type ? type->cls : NULL;
}

static cy_subject subject_of_variable(const cy_scope *scope, const cy_node *node) {
    if (!node->target.is_local)
        return variable_subject(cy_scope_find_owner(scope, &node->target),
                                cy_scope_find_variable(scope, &node->target));
    const cy_graph *graph = cy_graph_outermost(node->graph);
    const cy_declaration *local = cy_graph_find_local(graph, &node->target);
    return local ? cy_subject_of_declaration(scope, graph, local) : (cy_subject){0};
}

static const void *interface_with(const cy_scope *scope, const cy_blueprint *document,
                                  const cy_reference *target) {
    const cy_class *cls = cy_scope_find_class(scope, document->name);
    return cls && cy_class_find_function(cls, cy_reference_id(target), target->name) ? cls : NULL;
}

static cy_subject subject_of_call(const cy_scope *scope, const cy_node *node) {
    const cy_reference *target = &node->target;
    if (cy_equal(node->cls->name, "Message") && !target->owner)
        return method_subject(cy_scope_search_kind(scope, CY_BLUEPRINT_INTERFACE, interface_with, target),
                              cy_reference_id(target), target->name);
    const cy_function *function = cy_scope_find_callee(scope, node);
    if (!function)
        return method_subject(cy_scope_find_owner(scope, &node->target), NULL, target->name);
    return (cy_subject){CY_SUBJECT_FUNCTION, .cls = function->cls, .name = function->name,
                        .owner = function->owner};
}

static cy_subject subject_of_plain_node(const cy_scope *scope, const cy_node *node) {
    const cy_reference *target = &node->target;
    const char *kind = node->cls->name;
    if (node->cls->targets_type)
        return type_subject(cy_registry_find_type(scope->registry, target->name));
    if (cy_node_names_dispatcher(node))
        return method_subject(cy_scope_find_owner(scope, &node->target), cy_reference_id(target),
                              target->name);
    if (cy_equal(kind, "CreateEvent"))
        return method_subject(class_at(scope, node, "self"), cy_reference_id(target), target->name);
    if (node->cls == &cy_timeline_node)
        return subject_of_variable(scope, node);
    bool targets_class = cy_equal(kind, "Cast") || cy_equal(kind, "ClassCast") ||
                         cy_equal(kind, "SpawnActor") || cy_equal(kind, "ConstructObject");
    return class_subject(targets_class ? cy_scope_find_class(scope, target->name) : NULL);
}

cy_subject cy_subject_of_node(const cy_scope *scope, const cy_node *node) {
    cy_role role = node->cls->role;
    if (role == CY_ROLE_ENTRY || role == CY_ROLE_RESULT)
        return cy_subject_of_graph(scope, node->graph);
    if (role == CY_ROLE_INSTANCE) {
        const cy_graph *graph =
            node->inner ? node->inner : cy_scope_find_macro(scope, scope->blueprint, &node->target);
        return graph ? cy_subject_of_graph(scope, graph) : (cy_subject){0};
    }
    if (!node->target.name)
        return (cy_subject){0};
    switch (role) {
    case CY_ROLE_GET:
    case CY_ROLE_SET: return subject_of_variable(scope, node);
    case CY_ROLE_CALL: return subject_of_call(scope, node);
    case CY_ROLE_EVENT: return method_subject(scope->self, NULL, node->target.name);
    default: return subject_of_plain_node(scope, node);
    }
}

cy_subject cy_subject_of_timer(const cy_scope *scope, const cy_node *node) {
    const cy_pin *name = node->cls->role == CY_ROLE_CALL ? cy_node_input(node, "FunctionName") : NULL;
    const cy_function *called = name && !name->links.count ? cy_scope_find_callee(scope, node) : NULL;
    // Those that clear, pause or ask about a timer name its function too.
    return called && called->def ? method_subject(class_at(scope, node, "Object"), NULL, name->literal)
                                 : (cy_subject){0};
}

// Families

static bool has_function(const cy_class *cls, const char *name) {
    return cls && cy_class_find_function(cls, NULL, name);
}

// Its interfaces, its parent, then itself.
static const cy_class *kin_at(const cy_class *cls, uint32_t index) {
    uint32_t count = cls->shape.interface_count;
    return index < count ? cls->shape.interfaces[index] : index == count ? cls->shape.parent : cls;
}

static void join_kin(cy_arena *arena, cy_table *family, const cy_class *cls, const char *name) {
    uint32_t count = cls->shape.interface_count + 2;
    bool is_related = false;
    for (uint32_t i = 0; i < count; i++)
        is_related |= cy_table_get(family, cy_key_of_pointer(kin_at(cls, i))) != NULL;
    for (uint32_t i = 0; is_related && i < count; i++)
        if (has_function(kin_at(cls, i), name))
            cy_table_put(&arena->heap, family, cy_key_of_pointer(kin_at(cls, i)), kin_at(cls, i));
}

cy_table cy_function_family(cy_arena *arena, const cy_project *project, const cy_subject *function) {
    cy_table family = {0};
    if (function->kind != CY_SUBJECT_FUNCTION || !function->cls)
        return family;
    cy_table_put(&arena->heap, &family, cy_key_of_pointer(function->cls), function->cls);
    for (uint32_t known = 0; known < family.count;) {
        known = family.count;
        CY_EACH (const cy_asset, asset, project->classes)
            join_kin(arena, &family, asset->cls, function->name);
    }
    return family;
}
