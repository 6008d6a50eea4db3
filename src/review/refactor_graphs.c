// Functions, events, macros and dispatchers, together with their overrides and their users.
#include "formats/json/spelling.h"
#include "graph/edit.h"
#include "graph/macros.h"
#include "nodes/catalog.h"
#include "review/refactor.h"

enum { RETURN_DISTANCE = 384 };

// New graphs

static cy_node *add_node(cy_refactor *r, const cy_scope *scope, cy_graph *graph, const char *kind,
                         const char *id, int32_t x, int32_t y) {
    cy_node *node = cy_command_add_node(scope, graph, cy_node_class_named(kind),
                                        cy_graph_find_node(graph, id) ? NULL : id, (cy_reference){0});
    return cy_refactor_check(r, graph->blueprint, node && cy_command_move_node(node, x, y)) ? node : NULL;
}

static cy_node *find_role(const cy_graph *graph, cy_role role) {
    CY_EACH (cy_node, node, graph->nodes)
        if (node->cls->role == role)
            return node;
    return NULL;
}

static cy_pin *only_way_on(const cy_node *node) {
    cy_pin *found = NULL;
    CY_EACH (cy_pin, pin, node->pins) {
        if (pin->direction != CY_OUTPUT || !cy_pin_is_exec(pin))
            continue;
        if (found)
            return NULL;
        found = pin;
    }
    return found;
}

// NULL if execution branches or loops first.
static cy_pin *loose_end(const cy_graph *graph, const cy_node *entry) {
    cy_pin *pin = entry ? only_way_on(entry) : NULL;
    for (uint32_t i = 0; pin && pin->links.count && i < graph->nodes.count; i++)
        pin = only_way_on(pin->links.items[0]->node);
    return pin && !pin->links.count ? pin : NULL;
}

bool cy_refactor_ensure_return(cy_refactor *r, const cy_scope *scope, cy_graph *graph) {
    if (graph->blueprint->kind == CY_BLUEPRINT_INTERFACE || find_role(graph, CY_ROLE_RESULT))
        return true;
    const cy_node *entry = find_role(graph, CY_ROLE_ENTRY);
    cy_pin *end = graph->kind == CY_FUNCTION_GRAPH ? loose_end(graph, entry) : NULL;
    int32_t right = 0, y = end ? end->node->y : 0;
    CY_EACH (const cy_node, node, graph->nodes)
        right = node->x > right && node->x < INT32_MAX - RETURN_DISTANCE ? node->x : right;
    cy_node *added = add_node(r, scope, graph, "Return", "return", right + RETURN_DISTANCE, y);
    if (added && entry && !entry->has_position)
        CY_EDIT_SET(graph->blueprint, bool, added->has_position, false);
    return added && (!end || cy_edit_link(end, cy_node_input(added, "execute")));
}

static const cy_function *find_inherited(const cy_class *cls, const char *name) {
    const cy_function *found =
        cls->shape.parent ? cy_class_find_function(cls->shape.parent, NULL, name) : NULL;
    for (uint32_t i = 0; !found && i < cls->shape.interface_count; i++)
        found = cy_class_find_function(cls->shape.interfaces[i], NULL, name);
    return found;
}

static bool copy_signature(cy_graph *graph, const cy_function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const cy_field *field = &function->parameters[i];
        bool is_input = i < function->input_count;
        cy_declaration like = {field->id, field->name, &field->type->ref, field->literal,
                               is_input ? field->flags & (CY_FIELD_REFERENCE | CY_FIELD_READ_ONLY) : 0};
        if (!cy_edit_add_declaration(graph->blueprint, is_input ? &graph->inputs : &graph->outputs, &like))
            return false;
    }
    return true;
}

// The class that has such a function or variable, among `cls` and those that build on it.
static const char *holder_of(const cy_refactor *r, const cy_class *cls, const char *id, const char *name,
                             bool is_dispatcher) {
    CY_EACH (const cy_asset, asset, r->project->classes) {
        if (!cy_class_is_a(asset->cls, cls))
            continue;
        const cy_function *function = cy_class_find_function(asset->cls, id, name);
        function = function || !name ? function : find_inherited(asset->cls, name);
        if (function)
            return function->owner;
        if (is_dispatcher && cy_class_find_variable(asset->cls, id, name))
            return asset->cls->name;
    }
    return NULL;
}

// Likewise, for a variable that has the name now.
static const char *variable_holder_of(const cy_refactor *r, const cy_class *cls, const char *name) {
    CY_EACH (const cy_asset, asset, r->project->classes) {
        const cy_field *found =
            cy_class_is_a(asset->cls, cls) ? cy_class_find_variable(asset->cls, NULL, name) : NULL;
        if (found && cy_equal_folded(found->name, name))
            return cy_class_variable_owner(asset->cls, found)->name;
    }
    return NULL;
}

static const char *fresh_graph_name(cy_refactor *r, cy_graph_kind kind) {
    static const char *const STEMS[] = {[CY_EVENT_GRAPH] = "NewEventGraph",
                                        [CY_FUNCTION_GRAPH] = "NewFunction",
                                        [CY_MACRO_GRAPH] = "NewMacro",
                                        [CY_DISPATCHER_GRAPH] = "NewEventDispatcher"};
    const char *name = STEMS[kind];
    for (uint32_t i = 1; name && (cy_blueprint_find_graph(r->blueprint, name, name) ||
                                  holder_of(r, r->scope.self, name, name, true));
         i++)
        name = cy_refactor_numbered(r, STEMS[kind], i);
    return name;
}

static bool furnish(cy_refactor *r, cy_graph *graph) {
    if ((graph->kind != CY_FUNCTION_GRAPH && graph->kind != CY_MACRO_GRAPH) ||
        r->blueprint->kind == CY_BLUEPRINT_INTERFACE)
        return true;
    bool needs_return = graph->kind == CY_MACRO_GRAPH || graph->outputs.count;
    return add_node(r, &r->scope, graph, "Entry", "entry", 0, 0) &&
           (!needs_return || cy_refactor_ensure_return(r, &r->scope, graph));
}

cy_graph *cy_refactor_add_graph(cy_refactor *r, cy_graph_kind kind, const char *name, bool is_pure) {
    const cy_class *self = r->scope.self;
    if (!self) {
        cy_explain(r->problem, "a struct or an enum has no graphs");
        return NULL;
    }
    name = name ? name : fresh_graph_name(r, kind);
    if (!name || !cy_refactor_check_name(r, name))
        return NULL;
    const cy_function *inherited = NULL;
    if (kind == CY_FUNCTION_GRAPH && !(inherited = find_inherited(self, name)))
        inherited = find_inherited(self, cy_json_long_event_name(name));
    const char *holder = kind == CY_FUNCTION_GRAPH && !inherited ? variable_holder_of(r, self, name) : NULL;
    if (holder && !cy_blueprint_find_graph(r->blueprint, NULL, name)) {
        cy_explain(r->problem, "the name %s is taken in %s", name, holder);
        return NULL;
    }
    cy_graph *graph = cy_command_add_graph(r->blueprint, kind, inherited ? inherited->name : name,
                                           inherited ? (inherited->flags & CY_FUNCTION_PURE) != 0 : is_pure);
    if (!cy_refactor_check(r, r->blueprint, graph) || (inherited && !copy_signature(graph, inherited)))
        return NULL;
    if (kind == CY_FUNCTION_GRAPH || kind == CY_DISPATCHER_GRAPH) {
        cy_refactor_protect_calls(r, self, name);
        if (holder_of(r, self, graph->id, NULL, kind == CY_DISPATCHER_GRAPH) &&
            !(inherited && cy_class_find_function(self, graph->id, NULL) == inherited))
            cy_edit_set_string(r->blueprint, &graph->id, cy_blueprint_fresh_id(r->blueprint, name));
    }
    return furnish(r, graph) ? graph : NULL;
}

bool cy_refactor_set_pure(cy_refactor *r, cy_graph *graph, bool is_pure) {
    if (graph->kind != CY_FUNCTION_GRAPH)
        return !is_pure || cy_explain(r->problem, "only a function can be pure");
    cy_subject function = cy_subject_of_graph(&r->scope, graph);
    cy_spots spots = {0};
    if (!cy_refactor_find_definitions(r, &function, &spots))
        return false;
    CY_EACH (const cy_spot, spot, spots)
        if (!spot->node)
            CY_EDIT_SET(spot->asset->blueprint, bool, spot->graph->is_pure, is_pure);
    return true;
}

// Renaming

static void retarget(cy_node *node, const char *id, const char *name) {
    cy_edit_set_target(node, (cy_reference){node->target.owner, name, cy_equal(id, name) ? NULL : id});
}

static void rename_function_use(const cy_spot *spot, const char *name) {
    cy_node *node = spot->node;
    cy_blueprint *blueprint = spot->asset->blueprint;
    cy_role role = node->cls->role;
    if (role == CY_ROLE_ENTRY || role == CY_ROLE_RESULT) {
        if (node->target.name)
            retarget(node, name, name);
        return;
    }
    if (cy_subject_of_timer(&spot->scope, node).kind) {
        cy_edit_set_string(blueprint, &cy_node_input(node, "FunctionName")->literal, name);
        return;
    }
    cy_subject meant = cy_subject_of_node(&spot->scope, node);
    const cy_function *function = cy_class_find_function(meant.cls, NULL, meant.name);
    // Some other library's function of the new name might be found first.
    bool needs_owner = role == CY_ROLE_CALL && !node->target.owner && function &&
                       !(function->flags & CY_FUNCTION_METHOD) && function->cls != spot->scope.self &&
                       cy_scope_find_function(&spot->scope, &(cy_reference){.name = name});
    if (needs_owner)
        cy_edit_set_string(blueprint, &node->target.owner, function->owner);
    retarget(node, function && role != CY_ROLE_EVENT ? function->id : cy_reference_id(&node->target), name);
}

static bool rename_function(cy_refactor *r, const cy_subject *function, const char *name) {
    cy_spots definitions = {0}, uses = cy_find_uses(r->arena, r->project, function);
    if (!cy_refactor_check_name(r, name) || !cy_refactor_find_definitions(r, function, &definitions))
        return false;
    CY_EACH (const cy_spot, spot, definitions) {
        const cy_class *cls = spot->scope.self;
        const char *holder = cy_equal_folded(name, function->name)
                                 ? NULL
                                 : holder_of(r, cls, NULL, name, spot->graph->kind == CY_DISPATCHER_GRAPH);
        if (!holder && !cy_equal_folded(name, function->name))
            holder = variable_holder_of(r, cls, name);
        if (holder)
            return cy_explain(r->problem, "the name %s is taken in %s", name, holder);
        cy_refactor_protect_calls(r, cls, name);
    }
    CY_EACH (const cy_spot, spot, uses)
        rename_function_use(spot, name);
    CY_EACH (const cy_spot, spot, definitions)
        if (!spot->node &&
            !cy_refactor_check(r, spot->asset->blueprint, cy_command_rename_graph(spot->graph, name)))
            return false;
    return true;
}

// An instance finds its macro by name alone.
static bool rename_macro(cy_refactor *r, cy_graph *graph, const char *name) {
    cy_subject macro = cy_subject_of_graph(&r->scope, graph);
    cy_spots uses = cy_find_uses(r->arena, r->project, &macro);
    CY_EACH (const cy_asset, asset, r->project->classes) {
        cy_scope scope = cy_project_scope(r->project, asset);
        const cy_graph *holder = cy_scope_find_macro(&scope, asset->blueprint, &(cy_reference){.name = name});
        bool sees_both =
            r->blueprint->kind == CY_BLUEPRINT_LIBRARY || cy_class_extends(asset->cls, r->scope.self);
        if (holder && holder != graph && sees_both)
            return cy_explain(r->problem, "the name %s is taken in %s", name, holder->blueprint->name);
    }
    CY_EACH (const cy_spot, spot, uses)
        if (spot->node->cls->role == CY_ROLE_INSTANCE)
            retarget(spot->node, name, name);
    return cy_refactor_check(r, r->blueprint, cy_command_rename_graph(graph, name));
}

bool cy_refactor_rename_graph(cy_refactor *r, cy_graph *graph, const char *name) {
    cy_subject subject = cy_subject_of_graph(&r->scope, graph);
    if (!cy_refactor_check_name(r, name))
        return false;
    switch (graph->kind) {
    case CY_COLLAPSED_GRAPH: return cy_edit_set_string(r->blueprint, &graph->name, name);
    case CY_EVENT_GRAPH: return cy_refactor_check(r, r->blueprint, cy_command_rename_graph(graph, name));
    case CY_MACRO_GRAPH: return rename_macro(r, graph, name);
    default: return rename_function(r, &subject, name);
    }
}

bool cy_refactor_rename_event(cy_refactor *r, const cy_node *event, const char *name) {
    cy_subject function = cy_subject_of_node(&r->scope, event);
    return rename_function(r, &function, name);
}
