// A document to its class's shape: parent, interfaces, variables, functions and events.
#include "embed/program.h"
#include "graph/node_class.h"
#include "nodes/external.h"
#include "nodes/pins.h"
#include "project/implied.h"
#include "project/turn.h"
#include "runtime/delegates.h"
#include "types/offers.h"

static void add_function(cy_turn *t, cy_function function, cy_place place) {
    cy_key key = cy_project_name_key(function.name);
    const cy_function *inherited = t->parent ? cy_class_find_function(t->parent, NULL, function.name) : NULL;
    const cy_offer *offer = cy_table_get(&cy_registry_offers(t->scope.registry)->by_key,
                                         cy_offer_key(t->asset->blueprint->name, function.name));
    if (offer && (offer->callback || !function.native))
        cy_turn_refuse(t, "duplicate-function", place, "the host already has the function %s.%s",
                       offer->owner, offer->name);
    else if (cy_function_is_dispatcher(inherited))
        cy_turn_refuse(t, "duplicate-function", place, "%s already has a dispatcher named %s",
                       inherited->owner, function.name);
    else if (cy_table_get(&t->function_names, key))
        cy_turn_refuse(t, "duplicate-function", place, "there is already a function or event named %s",
                       function.name);
    else if (!cy_table_put(&t->arena.heap, &t->function_names, key, function.name) ||
             !CY_PUSH(&t->arena.heap, t->functions, function))
        t->is_broken = true;
}

// The function of that name in the parent or in an interface.
static const cy_function *find_overridden(const cy_turn *t, const char *name) {
    const cy_function *found = t->parent ? cy_class_find_function(t->parent, NULL, name) : NULL;
    CY_EACH (const cy_class, contract, t->interfaces)
        found = found ? found : cy_class_find_function(contract, NULL, name);
    for (uint32_t i = 0; !found && t->parent && i < t->parent->shape.interface_count; i++)
        found = cy_class_find_function(t->parent->shape.interfaces[i], NULL, name);
    return found;
}

// An override may say float for double, or leave out that an input is a reference.
static void follow_overridden(const cy_function *overridden, const cy_turn_fields *parameters) {
    for (uint32_t i = 0; overridden && i < overridden->parameter_count && i < parameters->count; i++) {
        cy_field *own = &parameters->items[i];
        const cy_field *wanted = &overridden->parameters[i];
        if (!cy_type_accepts(own->type, wanted->type) || !cy_type_accepts(wanted->type, own->type) ||
            (own->flags ^ wanted->flags) & CY_FIELD_OUTPUT)
            continue;
        own->type = wanted->type;
        own->flags =
            (own->flags & ~CY_FIELD_REFERENCE) | (wanted->flags & (CY_FIELD_REFERENCE | CY_FIELD_READ_ONLY));
    }
}

// Unreal gives each function of a library this input, which is all that marks a pasted one.
static bool take_world_context(const cy_turn_fields *inputs) {
    for (uint32_t i = 0; i < inputs->count; i++) {
        if (cy_equal(inputs->items[i].name, "__WorldContext")) {
            inputs->items[i].flags |= CY_FIELD_DEFAULTS_TO_SELF | CY_FIELD_HIDDEN;
            return true;
        }
    }
    return false;
}

static void add_function_graph(cy_turn *t, const cy_graph *graph) {
    cy_place place = {.file = graph->blueprint->file, .graph = graph->name};
    cy_turn_fields parameters = {0};
    cy_turn_add_fields(t, &parameters, &graph->inputs, place);
    uint32_t input_count = parameters.count;
    bool is_static = take_world_context(&parameters) || graph->blueprint->kind == CY_BLUEPRINT_LIBRARY;
    cy_turn_add_fields(t, &parameters, &graph->outputs, place);
    for (uint32_t i = input_count; i < parameters.count; i++)
        parameters.items[i].flags = (parameters.items[i].flags & ~CY_FIELD_REFERENCE) | CY_FIELD_OUTPUT;
    follow_overridden(find_overridden(t, graph->name), &parameters);
    add_function(
        t,
        (cy_function){.native = t->asset->native,
                      .user = t->asset->user,
                      .id = graph->id,
                      .name = graph->name,
                      .flags = (is_static ? 0 : CY_FUNCTION_METHOD) | (graph->is_pure ? CY_FUNCTION_PURE : 0),
                      .parameters = parameters.items,
                      .input_count = input_count,
                      .parameter_count = parameters.count},
        place);
}

// One for each execution output, unless another node handles the same key or action.
static void add_external_events(cy_turn *t, const cy_node *node) {
    cy_turn_fields parameters = {0};
    CY_EACH (const cy_pin, pin, node->pins) {
        cy_field field = {pin->id, pin->name,
                          cy_external_event_takes(pin) ? cy_scope_resolve(&t->scope, pin->type) : NULL};
        t->is_broken |= field.type && !CY_PUSH(&t->arena.heap, parameters, field);
    }
    CY_EACH (const cy_pin, pin, node->pins) {
        const char *name = cy_pin_is_flow(pin, CY_OUTPUT) ? cy_external_event_name(&t->arena, pin) : NULL;
        if (!name || cy_table_get(&t->function_names, cy_project_name_key(name)))
            continue;
        cy_function event = {.id = name,
                             .name = name,
                             .flags = CY_FUNCTION_METHOD | CY_FUNCTION_EVENT,
                             .parameters = parameters.items,
                             .input_count = parameters.count,
                             .parameter_count = parameters.count};
        add_function(t, event, cy_node_place(node));
    }
}

static void add_event(void *user, cy_graph *graph, cy_node *node) {
    cy_turn *t = user;
    if (graph->kind == CY_EVENT_GRAPH && !node->is_disabled && cy_node_is_external_event(node))
        add_external_events(t, node);
    if (node->cls->role != CY_ROLE_EVENT || graph->kind != CY_EVENT_GRAPH || node->is_disabled ||
        !node->target.name)
        return;
    cy_function event = {.id = node->target.id ? node->target.id : node->target.name,
                         .name = node->target.name,
                         .flags = CY_FUNCTION_METHOD | CY_FUNCTION_EVENT};
    const cy_function *inherited = find_overridden(t, event.name);
    if (inherited) {
        event.parameters = inherited->parameters;
        event.input_count = inherited->input_count;
        event.parameter_count = inherited->parameter_count;
    } else {
        cy_turn_fields parameters = {0};
        cy_turn_add_fields(t, &parameters, &node->parameters, cy_node_place(node));
        // An event may outlive its caller's storage.
        for (uint32_t i = 0; i < parameters.count; i++)
            parameters.items[i].flags &= ~CY_FIELD_REFERENCE;
        event.parameters = parameters.items;
        event.input_count = event.parameter_count = parameters.count;
    }
    add_function(t, event, cy_node_place(node));
}

static void add_implied_members(cy_turn *t, cy_turn_fields *variables) {
    cy_implied implied = cy_implied_members(&t->arena, t->asset);
    cy_turn_add_fields(t, variables, &implied.variables, cy_turn_place(t));
    CY_EACH (cy_implied_method, method, implied.methods) {
        cy_turn_fields inputs = {0};
        cy_turn_add_fields(t, &inputs, &method->inputs, method->place);
        method->function.parameters = inputs.items;
        method->function.input_count = method->function.parameter_count = inputs.count;
        add_function(t, method->function, method->place);
    }
}

// NULL if it cannot be built on.
static const cy_class *require_class(cy_turn *t, const cy_class *cls) {
    cy_asset *asset = cy_project_asset_of(t->project, cls);
    return cy_turn_require(t, asset) ? cls : NULL;
}

void cy_turn_declare_class(cy_turn *t) {
    const cy_blueprint *blueprint = t->asset->blueprint;
    cy_heap *heap = &t->arena.heap;
    t->parent = require_class(t, cy_project_parent_of(t->project, t->asset));
    if (t->parent && t->parent->shape.kind != CY_CLASS_OBJECT)
        cy_turn_refuse(t, "bad-declaration", cy_turn_place(t),
                       "%s cannot inherit from %s, which is an interface or a library", blueprint->name,
                       t->parent->name);
    if (cy_is_built(t->project->world, t->parent))
        cy_turn_refuse(
            t, "bad-declaration", cy_turn_place(t),
            "%s cannot inherit from %s, which came from cy_load_program and must know every override",
            blueprint->name, t->parent->name);
    CY_EACH (const char, name, blueprint->interfaces) {
        const cy_class *cls = require_class(t, cy_registry_find_class(t->scope.registry, name));
        if (cls && cls->shape.kind != CY_CLASS_INTERFACE)
            cy_turn_refuse(t, "bad-declaration", cy_turn_place(t),
                           "%s implements %s, which is not an interface", blueprint->name, name);
        else
            t->is_broken |= !cls || !CY_PUSH(heap, t->interfaces, cls);
    }
    cy_turn_fields variables = {0};
    cy_turn_add_fields(t, &variables, &blueprint->variables, cy_turn_place(t));
    add_implied_members(t, &variables);
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        if (graph->kind == CY_FUNCTION_GRAPH)
            add_function_graph(t, graph);
    cy_project_visit_nodes(t->asset, add_event, t);

    // Even a broken class gets what shape it can, so that its users report only their own errors.
    cy_class_def def = {.kind = blueprint->kind == CY_BLUEPRINT_INTERFACE ? CY_CLASS_INTERFACE
                                : blueprint->kind == CY_BLUEPRINT_LIBRARY ? CY_CLASS_LIBRARY
                                                                          : CY_CLASS_OBJECT,
                        .origin = cy_turn_origin(t),
                        .parent = t->parent,
                        .interfaces = t->interfaces.items,
                        .interface_count = t->interfaces.count,
                        .variables = variables.items,
                        .variable_count = variables.count,
                        .functions = t->functions.items,
                        .function_count = t->functions.count};
    if (cy_registry_define_class(t->scope.registry, t->asset->cls, &def, &t->problem))
        t->is_broken |= !CY_PUSH(&t->project->world->heap, t->project->classes, t->asset);
    else
        cy_turn_refuse_definition(t);
}
