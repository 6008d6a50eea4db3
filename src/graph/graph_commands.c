// Commands on whole graphs, and on the nodes that refer to what a Blueprint declares.
#include "base/limits.h"
#include "graph/command.h"
#include "graph/commands.h"
#include "graph/edit.h"

static bool check_name(cy_blueprint *blueprint, const cy_graph *old, const char *name) {
    if (!cy_command_check_name(blueprint, name))
        return false;
    const cy_graph *holder = cy_blueprint_find_graph(blueprint, NULL, name);
    return !holder || holder == old ||
           cy_edit_refuse(blueprint, "%s already has a graph called %s", blueprint->name, holder->name);
}

static const char *obstacle_to(const cy_blueprint *blueprint, cy_graph_kind kind) {
    if (kind == CY_COLLAPSED_GRAPH)
        return "a collapsed graph belongs to a node";
    switch (blueprint->kind) {
    case CY_BLUEPRINT_CLASS: return NULL;
    case CY_BLUEPRINT_INTERFACE: return kind == CY_FUNCTION_GRAPH ? NULL : "an interface has only functions";
    case CY_BLUEPRINT_LIBRARY:
        return kind == CY_FUNCTION_GRAPH || kind == CY_MACRO_GRAPH
                   ? NULL
                   : "a library has only functions and macros";
    default: return "a struct or an enum has no graphs";
    }
}

cy_graph *cy_command_add_graph(cy_blueprint *blueprint, cy_graph_kind kind, const char *name, bool is_pure) {
    cy_edit_begin(blueprint);
    cy_graph *graph = NULL;
    if (obstacle_to(blueprint, kind)) {
        cy_edit_refuse(blueprint, "%s", obstacle_to(blueprint, kind));
    } else if (check_name(blueprint, NULL, name)) {
        const char *id = cy_command_new_id(blueprint, name, cy_blueprint_find_graph(blueprint, name, NULL));
        graph = cy_edit_add_graph(blueprint, kind, id, name);
    }
    if (graph)
        graph->is_pure = is_pure && kind == CY_FUNCTION_GRAPH;
    return cy_edit_end(blueprint) ? graph : NULL;
}

// If it is not there, refuses the open command and gives the count.
static uint32_t require_position(const cy_graph *graph) {
    CY_EACH (const cy_graph, each, graph->blueprint->graphs)
        if (each == graph)
            return each_index;
    cy_edit_refuse(graph->blueprint, "the graph %s has been removed", graph->name);
    return graph->blueprint->graphs.count;
}

bool cy_command_rename_graph(cy_graph *graph, const char *name) {
    cy_blueprint *blueprint = graph->blueprint;
    cy_edit_begin(blueprint);
    if (require_position(graph) < blueprint->graphs.count && check_name(blueprint, graph, name))
        cy_edit_set_string(blueprint, &graph->name, name);
    return cy_edit_end(blueprint);
}

bool cy_command_remove_graph(cy_graph *graph) {
    cy_blueprint *blueprint = graph->blueprint;
    cy_edit_begin(blueprint);
    uint32_t index = require_position(graph);
    if (index < blueprint->graphs.count)
        cy_edit_remove(blueprint, &blueprint->graphs, index);
    return cy_edit_end(blueprint);
}

cy_reference cy_command_target(const cy_scope *scope, const cy_graph *graph, const cy_node_class *cls,
                               const char *owner, const char *name) {
    cy_reference target = {.owner = cy_equal(owner, "self") ? NULL : owner, .name = name};
    if (!name)
        return target;
    // An id that nothing has, so that only the name counts.
    const cy_reference named = {target.owner, name, ""};
    if (cy_role_is_variable(cls->role)) {
        const cy_declaration *local = owner ? NULL : cy_graph_find_local(graph, &named);
        const cy_field *variable = cy_scope_find_variable(scope, &named);
        target.is_local = local != NULL;
        if (local)
            return cy_reference_renamed(target, local->id, local->name);
        return variable ? cy_reference_renamed(target, variable->id, variable->name) : target;
    }
    const cy_function *function = cls->role == CY_ROLE_CALL ? cy_scope_find_function(scope, &named) : NULL;
    if (function && function->id)
        return cy_reference_renamed(target, function->id, function->name);
    const cy_graph *own = target.owner ? NULL : cy_blueprint_find_graph(graph->blueprint, NULL, name);
    return own ? cy_reference_renamed(target, own->id, own->name) : target;
}

typedef struct follower {
    cy_command command;
    const cy_graph *graph;
    const char *id, *name;
} follower;

static bool refers_to(const follower *f, const cy_node *node, const char *id) {
    const cy_reference *target = &node->target;
    const cy_scope *scope = f->command.scope;
    cy_role role = node->cls->role;
    return target->name && cy_equal_folded(cy_reference_id(target), id) && role != CY_ROLE_MAKE &&
           role != CY_ROLE_BREAK &&
           (!target->owner || cy_scope_find_class(scope, target->owner) == scope->self);
}

// A variable and a function may share an id, so a node takes only a name that leads back to its own target.
static void rename_target(const follower *f, cy_node *node) {
    cy_reference named =
        cy_command_target(f->command.scope, node->graph, node->cls, f->graph ? NULL : "self", f->name);
    if (named.name && cy_equal_folded(cy_reference_id(&named), f->id) && node->cls->role != CY_ROLE_EVENT)
        cy_edit_set_target(node, cy_reference_renamed(node->target, f->id, f->name));
}

static void follow_in(follower *f, const cy_graph *outermost, const cy_graph *graph, uint32_t depth) {
    CY_EACH (cy_node, node, graph->nodes) {
        cy_role role = node->cls->role;
        bool is_user = refers_to(f, node, f->id) && node->target.is_local == (f->graph != NULL) &&
                       (!f->graph || outermost == f->graph);
        bool has_signature =
            f->graph && (role == CY_ROLE_ENTRY || role == CY_ROLE_RESULT
                             ? graph == f->graph
                             : !cy_role_is_variable(node->cls->role) && refers_to(f, node, f->graph->id));
        if (is_user)
            rename_target(f, node);
        if (is_user || has_signature)
            cy_command_rebuild_node(f->command.scope, node);
        if (node->inner && depth < CY_MAX_NESTING)
            follow_in(f, outermost, node->inner, depth + 1);
    }
}

bool cy_command_follow(const cy_scope *scope, cy_blueprint *blueprint, const cy_graph *graph, const char *id,
                       const char *name) {
    follower f = {.graph = graph, .id = id, .name = name};
    cy_command_begin(&f.command, scope, blueprint);
    CY_EACH (const cy_graph, each, blueprint->graphs)
        follow_in(&f, each, each, 0);
    return cy_command_end(&f.command);
}
