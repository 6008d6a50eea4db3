#include "project/editing/adding.h"

#include "base/limits.h"
#include "formats/json/spelling.h"
#include "graph/callee.h"
#include "graph/commands.h"
#include "graph/edit.h"
#include "graph/macros.h"
#include "nodes/catalog.h"
#include "nodes/dispatcher.h"
#include "nodes/timeline.h"

static bool is_latent(const cy_scope *scope, const cy_node *node) {
    bool is_call = node->cls->role == CY_ROLE_CALL && node->target.name;
    const cy_function *function = is_call ? cy_scope_find_callee(scope, node) : NULL;
    return (function && function->flags & CY_FUNCTION_LATENT) ||
           (node->cls->lowering && node->cls->lowering->suspends);
}

static const char *obstacle_to(const cy_scope *scope, const cy_node *node, cy_graph_kind kind) {
    if (kind != CY_EVENT_GRAPH && node->cls->role == CY_ROLE_EVENT)
        return "is an event, so it belongs in an event graph";
    if (kind != CY_EVENT_GRAPH && node->cls == &cy_timeline_node)
        return "is a Timeline, so it belongs in an event graph";
    if (kind == CY_FUNCTION_GRAPH && is_latent(scope, node))
        return "is latent, so it cannot be in a function";
    if (kind != CY_FUNCTION_GRAPH && node->target.is_local)
        return "is a local, and only a function has those";
    if (kind != CY_FUNCTION_GRAPH && node->cls->role == CY_ROLE_RESULT && !cy_graph_is_inlined(node->graph))
        return "belongs in a function";
    return NULL;
}

const char *cy_node_label(const cy_node *node) {
    return node->target.name ? node->target.name : node->cls->name;
}

void cy_add_insides(const cy_scope *scope, cy_heap *heap, cy_nodes *nodes) {
    cy_table seen = {0};
    CY_EACH (const cy_node, node, *nodes) {
        const cy_graph *inside = node->inner || node->cls->role != CY_ROLE_INSTANCE
                                     ? node->inner
                                     : cy_scope_find_macro(scope, node->graph->blueprint, &node->target);
        if (inside && !cy_table_get(&seen, cy_key_of_pointer(inside)) &&
            cy_table_put(heap, &seen, cy_key_of_pointer(inside), inside))
            CY_EACH (cy_node, inner, inside->nodes)
                (void)CY_PUSH(heap, *nodes, inner);
    }
    cy_table_free(heap, &seen);
}

bool cy_node_suits_place(const cy_scope *scope, cy_node *node, cy_graph_kind kind, cy_text *why) {
    cy_heap *heap = node->graph->blueprint->arena.parent;
    cy_nodes nodes = {0};
    bool ok = CY_PUSH(heap, nodes, node);
    cy_add_insides(scope, heap, &nodes);
    for (uint32_t i = 0; ok && i < nodes.count; i++) {
        const cy_node *each = nodes.items[i];
        const char *obstacle = obstacle_to(scope, each, kind);
        bool holds_itself = i && each->graph == cy_graph_outermost(node->graph);
        ok = !holds_itself && !obstacle;
        if (why && holds_itself)
            cy_text_format(why, "the macro %s cannot hold itself", each->graph->name);
        else if (why && obstacle)
            cy_text_format(why, "%s %s", cy_node_label(each), obstacle);
    }
    CY_LIST_FREE(heap, nodes);
    return ok;
}

bool cy_require_place(const cy_scope *scope, cy_node *node, cy_graph_kind kind) {
    cy_blueprint *blueprint = node->graph->blueprint;
    cy_text why = {.heap = blueprint->arena.parent};
    bool ok =
        cy_node_suits_place(scope, node, kind, &why) || cy_edit_refuse(blueprint, "%s", cy_text_string(&why));
    cy_text_free(&why);
    return ok;
}

bool cy_require_body(const cy_graph *graph) {
    uint32_t depth = 0;
    for (const cy_graph *outer = graph->outer; outer; outer = outer->outer)
        depth++;
    if (depth >= CY_MAX_NESTING)
        return cy_edit_refuse(graph->blueprint, "graphs are nested as deep as the limit of %d",
                              CY_MAX_NESTING);
    return (graph->kind != CY_DISPATCHER_GRAPH && graph->blueprint->kind != CY_BLUEPRINT_INTERFACE) ||
           cy_edit_refuse(graph->blueprint, "%s is only a signature, so it has no nodes", graph->name);
}

bool cy_node_is_fixture(const cy_node *node) {
    return node->cls->role == CY_ROLE_ENTRY || cy_node_is_tunnel(node);
}

// Names

static cy_node *find_event_in(const cy_graph *graph, const char *name) {
    CY_EACH (cy_node, node, graph->nodes) {
        cy_node *found = node->inner ? find_event_in(node->inner, name) : NULL;
        if (found || (node->cls->role == CY_ROLE_EVENT && cy_equal_folded(node->target.name, name)))
            return found ? found : node;
    }
    return NULL;
}

cy_node *cy_find_event(const cy_blueprint *blueprint, const char *name) {
    cy_node *found = NULL;
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        if (!found && graph->kind == CY_EVENT_GRAPH)
            found = find_event_in(graph, name);
    return found;
}

bool cy_name_is_taken(const cy_scope *scope, const char *name) {
    const cy_class *self = scope->self;
    return (self && (cy_class_find_variable(self, name, name) || cy_class_find_function(self, name, name))) ||
           cy_blueprint_find_graph(scope->blueprint, name, name) ||
           cy_declarations_find(&scope->blueprint->variables, name, name);
}

const char *cy_free_name(cy_arena *arena, const cy_scope *scope, const char *name) {
    const char *tried = name;
    for (unsigned number = 1; tried && cy_name_is_taken(scope, tried); number++)
        tried = cy_arena_format(arena, "%s_%u", name, number);
    return tried;
}

bool cy_require_free_name(const cy_scope *scope, cy_blueprint *blueprint, const char *name) {
    if (!*name)
        return cy_edit_refuse(blueprint, "a name cannot be empty");
    return !cy_name_is_taken(scope, name) || cy_edit_refuse(blueprint, "the name %s is taken", name);
}

// Adding

static bool is_custom_event(const cy_node_class *cls) {
    return cy_equal(cls->name, "CustomEvent");
}

static bool require_only_tunnel(const cy_graph *graph, const cy_node_class *cls) {
    if (cls->role == CY_ROLE_ENTRY && graph->kind == CY_EVENT_GRAPH)
        return cy_edit_refuse(graph->blueprint, "an event graph starts at its events, and has no entry");
    if (cls->role == CY_ROLE_ENTRY || (cls->role == CY_ROLE_RESULT && cy_graph_is_inlined(graph)))
        CY_EACH (const cy_node, node, graph->nodes)
            if (node->cls->role == cls->role)
                return cy_edit_refuse(graph->blueprint, "%s already has its %s node", graph->name, cls->name);
    return true;
}

static void give_inside(const cy_scope *scope, cy_node *node, const char *name) {
    cy_graph *inner = cy_edit_add_graph(node->graph->blueprint, CY_COLLAPSED_GRAPH, NULL, name);
    if (!inner)
        return;
    inner->outer = node->graph;
    node->inner = inner;
    cy_command_add_node(scope, inner, cy_node_class_named("Entry"), NULL, (cy_reference){0});
    cy_command_add_node(scope, inner, cy_node_class_named("Return"), NULL, (cy_reference){0});
}

// The target may have been given by its id, or in another case.
static cy_reference as_declared(const cy_scope *scope, const cy_graph *graph, const cy_node_class *cls,
                                cy_reference target) {
    if (!target.name || target.id)
        return target;
    if (cy_role_is_variable(cls->role)) {
        const cy_field *variable = target.is_local ? NULL : cy_scope_find_variable(scope, &target);
        const cy_declaration *local = variable || target.owner ? NULL : cy_graph_find_local(graph, &target);
        target.is_local = local != NULL;
        return local      ? cy_reference_renamed(target, local->id, local->name)
               : variable ? cy_reference_renamed(target, variable->id, variable->name)
                          : target;
    }
    const char *name = NULL;
    if (cls->targets_type) {
        const cy_type *type = cy_registry_find_type(scope->registry, target.name);
        name = type ? type->name : NULL;
    } else if (cls->role == CY_ROLE_INSTANCE) {
        const cy_graph *macro = cy_scope_find_macro(scope, graph->blueprint, &target);
        name = macro ? macro->name : NULL;
    } else {
        const cy_function *function = cy_scope_find_function(scope, &target);
        if (function && cls->role != CY_ROLE_EVENT && cy_equal(function->id, target.name))
            return cy_reference_renamed(target, function->id, function->name);
        name = function ? function->name : NULL;
    }
    if (cy_equal_folded(name, target.name))
        target.name = name;
    return target;
}

static cy_node *make_node(const cy_scope *scope, cy_graph *graph, const cy_node_order *order,
                          const char *name) {
    const cy_node_class *cls = order->cls;
    bool is_collapsed = cy_equal(cls->name, "Collapsed");
    bool is_new_name = is_custom_event(cls) || cls == &cy_timeline_node;
    cy_reference target =
        is_new_name || is_collapsed
            ? (cy_reference){.name = is_new_name ? name : NULL}
            : as_declared(scope, graph, cls, cy_command_target(scope, graph, cls, order->owner, name));
    cy_node *node = cy_command_add_node(scope, graph, cls, order->id, target);
    if (!node || !cy_command_configure_node(scope, node, &order->settings))
        return NULL;
    if (is_collapsed)
        give_inside(scope, node, name ? name : "Collapsed Graph");
    else if (!node->pins.count && !name && cls->role != CY_ROLE_COMMENT && cls->role != CY_ROLE_ENTRY &&
             cls->role != CY_ROLE_RESULT)
        cy_edit_refuse(graph->blueprint, "a %s node needs a target", cls->name);
    if (cy_require_place(scope, node, cy_graph_outermost(graph)->kind) && is_new_name)
        cy_require_free_name(scope, graph->blueprint, name);
    return node;
}

cy_node *cy_command_create_node(const cy_scope *scope, cy_graph *graph, const cy_node_order *order) {
    cy_blueprint *blueprint = graph->blueprint;
    const cy_node_class *cls = order->cls;
    const char *name = order->target;
    cy_edit_begin(blueprint);
    if (!name && (is_custom_event(cls) || cls == &cy_timeline_node))
        name = cy_free_name(&blueprint->arena, scope, cls->name);
    else if (cy_equal(cls->name, "Event") && !order->owner)
        name = cy_json_long_event_name(name);
    bool may_exist = name && cls->role == CY_ROLE_EVENT && !cls->lowering->shares_event &&
                     cy_graph_outermost(graph)->kind == CY_EVENT_GRAPH;
    cy_node *node = may_exist ? cy_find_event(blueprint, name) : NULL;
    if (!name && cy_json_needs_target(cls))
        cy_edit_refuse(blueprint, "a %s node needs a target", cls->name);
    else if (!node && cy_require_body(graph) && require_only_tunnel(graph, cls))
        node = make_node(scope, graph, order, name);
    return cy_edit_end(blueprint) ? node : NULL;
}

// Changing

bool cy_command_configure_node(const cy_scope *scope, cy_node *node, const cy_properties *settings) {
    cy_blueprint *blueprint = node->graph->blueprint;
    cy_edit_begin(blueprint);
    CY_EACH (const cy_property, setting, *settings)
        cy_edit_set_property(blueprint, &node->properties, setting->key, setting->value);
    if (settings->count)
        cy_command_rebuild_node(scope, node);
    return cy_edit_end(blueprint);
}

void cy_add_parameters_of(const cy_function *function, cy_node *event) {
    for (uint32_t i = 0; i < function->input_count; i++) {
        const cy_field *field = &function->parameters[i];
        cy_declaration like = {.name = field->name, .type = &field->type->ref, .flags = field->flags};
        cy_edit_add_declaration(event->graph->blueprint, &event->parameters, &like);
    }
}

bool cy_command_take_signature(const cy_scope *scope, cy_node *event, const cy_node *binder) {
    const cy_reference *target = &binder->target;
    const cy_class *owner = cy_scope_find_owner(scope, target);
    bool applies =
        owner && is_custom_event(event->cls) && !event->parameters.count && cy_node_names_dispatcher(binder);
    const cy_function *signature =
        applies ? cy_class_find_function(owner, cy_reference_id(target), target->name) : NULL;
    if (!signature)
        return true;
    cy_blueprint *blueprint = event->graph->blueprint;
    cy_edit_begin(blueprint);
    cy_add_parameters_of(signature, event);
    cy_command_rebuild_node(scope, event);
    return cy_edit_end(blueprint);
}
