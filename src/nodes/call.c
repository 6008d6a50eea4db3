// Calls of library functions, of Blueprints' functions and events, and of externals.
#include "nodes/call.h"

#include "graph/callee.h"
#include "nodes/dispatcher.h"
#include "nodes/external.h"
#include "nodes/families.h"
#include "nodes/offered.h"
#include "nodes/picked_class.h"
#include "nodes/stand_in.h"
#include "nodes/suggestions.h"
#include "nodes/targets.h"

static const cy_function *function_of(const cy_scope *scope, const cy_node *node) {
    return node->target.name ? cy_scope_find_callee(scope, node) : NULL;
}

// The class whose objects the function runs on, if it is a method.
static const cy_class *receiver_of(const cy_scope *scope, const cy_function *function) {
    if (!(function->flags & CY_FUNCTION_METHOD))
        return NULL;
    return function->cls || !function->owner ? function->cls : cy_scope_find_class(scope, function->owner);
}

// Such a function gives Actors of the class that it is given, and its output pin says so.
static bool finds_actors(const cy_function *function) {
    return function->def && function->input_count && function->input_count + 1 == function->parameter_count &&
           cy_equal(function->parameters[0].name, "ActorClass") &&
           cy_equal(function->owner, "GameplayStatics");
}

static void plan_finder(cy_plan *plan, const cy_node *node, const cy_function *function) {
    const cy_field *picker = &function->parameters[0], *found = &function->parameters[function->input_count];
    cy_plan_add(plan, (cy_pin_spec){.direction = CY_INPUT,
                                    .name = picker->name,
                                    .type = &picker->type->ref,
                                    .flags = CY_PIN_PICKS_CLASS});
    cy_plan_fields(plan, CY_INPUT, picker + 1, function->input_count - 1);
    const cy_class *cls = cy_picked_class(cy_plan_scope(plan), cy_node_input(node, picker->name));
    cy_type_ref type = found->type->ref;
    if (cls)
        type.item = cls->object_type.ref.item;
    cy_plan_add(plan, (cy_pin_spec){.direction = CY_OUTPUT, .name = found->name, .type = &type});
}

void cy_plan_parameters(cy_plan *plan, const cy_function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        cy_plan_field(plan, i < function->input_count ? CY_INPUT : CY_OUTPUT, &function->parameters[i]);
}

static bool describe_call(cy_plan *plan, const cy_node *node) {
    const cy_function *function = function_of(cy_plan_scope(plan), node);
    if (!function)
        return cy_describe_offered(plan, node);
    if (!(function->flags & CY_FUNCTION_PURE))
        cy_plan_execution(plan);
    const cy_class *receiver = receiver_of(cy_plan_scope(plan), function);
    if (receiver)
        cy_plan_target(plan, receiver);
    if (finds_actors(function))
        plan_finder(plan, node, function);
    else
        cy_plan_parameters(plan, function);
    return true;
}

// Arguments

static cy_pin **input_pins(cy_lowerer *lowerer, const cy_node *node, const cy_function *function) {
    return cy_match_pins(lowerer, node, CY_INPUT, function->parameters, function->input_count,
                         function->name);
}

static cy_pin **output_pins(cy_lowerer *lowerer, const cy_node *node, const cy_function *function) {
    uint32_t count = function->parameter_count - function->input_count;
    const cy_field *outputs = count ? &function->parameters[function->input_count] : NULL;
    return cy_match_pins(lowerer, node, CY_OUTPUT, outputs, count, function->name);
}

static cy_term *read_argument(cy_lowerer *lowerer, const cy_pin *pin, const cy_field *parameter) {
    if ((parameter->flags & (CY_FIELD_REFERENCE | CY_FIELD_READ_ONLY)) == CY_FIELD_REFERENCE)
        return cy_input_to_write(lowerer, pin, parameter->name);
    // A stand-in for a method may ask for its target.
    bool is_target = parameter->type->kind == CY_KIND_OBJECT && cy_equal(parameter->name, "self");
    if ((is_target || (parameter->flags & CY_FIELD_DEFAULTS_TO_SELF)) && !cy_has_wire(pin))
        return cy_lower_self(lowerer);
    return cy_lower_input(lowerer, pin, parameter->type, parameter->literal);
}

cy_term **cy_new_arguments(cy_lowerer *lowerer, const cy_function *function) {
    return CY_NEW_ARRAY(cy_lower_arena(lowerer), cy_term *, function->parameter_count + 1);
}

bool cy_read_arguments(cy_lowerer *lowerer, const cy_node *node, const cy_function *function,
                       cy_term **arguments) {
    cy_pin **pins = input_pins(lowerer, node, function);
    bool is_sound = pins != NULL;
    for (uint32_t i = 0; pins && i < function->input_count; i++) {
        arguments[i] = read_argument(lowerer, pins[i], &function->parameters[i]);
        is_sound &= arguments[i] != NULL;
    }
    return is_sound;
}

bool cy_place_results(cy_lowerer *lowerer, const cy_node *node, const cy_function *function,
                      cy_term **arguments) {
    cy_pin **pins = output_pins(lowerer, node, function);
    for (uint32_t i = function->input_count; pins && i < function->parameter_count; i++) {
        const cy_pin *pin = pins[i - function->input_count];
        arguments[i] = cy_has_wire(pin) ? cy_lower_output(lowerer, pin, function->parameters[i].type) : NULL;
    }
    return pins != NULL;
}

// Finding the function

// A container decides by what is wired to it, which may hold doubles where an old pin says float.
static const cy_type *type_shown_by(cy_lowerer *lowerer, const cy_pin *pin) {
    if (cy_has_wire(pin) && pin->direction == CY_INPUT && pin->type->container != CY_SINGLE &&
        pin->type->container == pin->links.items[0]->type->container)
        pin = pin->links.items[0];
    return pin && !cy_type_ref_has_wildcard(pin->type) ? cy_lower_type(lowerer, pin) : NULL;
}

static const cy_function *instantiate(cy_lowerer *lowerer, const cy_node *node, const cy_function *generic) {
    cy_pin **inputs = input_pins(lowerer, node, generic), **outputs = output_pins(lowerer, node, generic);
    const cy_type **types = CY_NEW_ARRAY(cy_lower_arena(lowerer), const cy_type *, generic->parameter_count);
    if (!inputs || !outputs || !types)
        return NULL;
    const cy_pin *first_open = NULL;
    for (uint32_t i = 0; i < generic->parameter_count; i++) {
        const cy_pin *pin = i < generic->input_count ? inputs[i] : outputs[i - generic->input_count];
        if (!cy_type_ref_has_wildcard(&generic->parameters[i].type->ref))
            continue;
        types[i] = type_shown_by(lowerer, pin);
        if (!types[i] && !first_open)
            first_open = pin;
    }
    const cy_function *function = cy_registry_instantiate(cy_lower_scope(lowerer)->registry, generic, types);
    if (!function)
        cy_lower_error(lowerer, first_open, "unresolved-wildcard", "no wire shows what type %s works on",
                       generic->name);
    return function;
}

// Pins that came with the node say what an undeclared function takes.
static bool is_external(const cy_scope *scope, const cy_node *node) {
    return node->target.name && !cy_lacks_pins(node) && !function_of(scope, node);
}

static const cy_function *callee_of(cy_lowerer *lowerer, const cy_node *node) {
    const cy_function *function = function_of(cy_lower_scope(lowerer), node);
    if (function)
        return function->flags & CY_FUNCTION_GENERIC ? instantiate(lowerer, node, function) : function;
    if (!node->target.name)
        cy_lower_error(lowerer, NULL, "unknown-function", "the node does not say which function it calls");
    else if (node->target.owner)
        cy_lower_error(lowerer, NULL, "unknown-function", "%s has no function called %s%s",
                       node->target.owner, node->target.name, cy_lower_nearest_target(lowerer, node).hint);
    else
        cy_lower_error(lowerer, NULL, "unknown-function", "there is no function called %s%s",
                       node->target.name, cy_lower_nearest_target(lowerer, node).hint);
    return NULL;
}

void cy_check_call_node(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *function = function_of(cy_lower_scope(lowerer), node);
    if (function)
        cy_check_stand_in(lowerer, node, function);
    else if (cy_lacks_pins(node))
        callee_of(lowerer, node);
}

// Calling

static void call_each_target(cy_lowerer *lowerer, const cy_node *node, cy_call_site call) {
    if (!(call.function->flags & CY_FUNCTION_METHOD)) {
        cy_lower_call(lowerer, &call);
        return;
    }
    const cy_class *receiver = receiver_of(cy_lower_scope(lowerer), call.function);
    bool is_final = call.function->def != NULL;
    for (cy_target_cursor at = {0}; cy_next_target(node, &at);) {
        call.target = cy_target_object(lowerer, at.pin, receiver);
        call.dispatch = call.target ? CY_DISPATCH_TARGET : is_final ? CY_DISPATCH_DIRECT : CY_DISPATCH_SELF;
        cy_lower_call(lowerer, &call);
    }
}

static void call_function(cy_lowerer *lowerer, const cy_node *node, const cy_function *function) {
    cy_term **arguments = cy_new_arguments(lowerer, function);
    if (!arguments || !cy_read_arguments(lowerer, node, function, arguments) ||
        !cy_place_results(lowerer, node, function, arguments))
        return;
    cy_mention_timed_function(lowerer, node, function);
    cy_call_site call = {.function = function, .arguments = arguments};
    if (!(function->flags & CY_FUNCTION_LATENT)) {
        call_each_target(lowerer, node, call);
    } else if (cy_node_is_pure(node)) {
        cy_lower_error(lowerer, NULL, "missing-pin", "%s is latent, so its node needs execution pins",
                       function->name);
    } else {
        call.resume = cy_lower_new_label(lowerer);
        call_each_target(lowerer, node, call);
        cy_lower_end_thread(lowerer);
        cy_lower_place(lowerer, call.resume);
    }
}

void cy_lower_call_node(cy_lowerer *lowerer, cy_node *node) {
    if (is_external(cy_lower_scope(lowerer), node)) {
        cy_lower_external_node(lowerer, node);
        return;
    }
    const cy_function *function = callee_of(lowerer, node);
    if (function)
        call_function(lowerer, node, function);
    if (!cy_node_is_pure(node))
        cy_lower_fire(lowerer, "then");
}

static void expand_call(cy_expander *expander, cy_node *node) {
    cy_expand_targets(expander, node);
    if (is_external(cy_expand_scope(expander), node))
        cy_expand_to_external(expander, node);
}

static const cy_node_class call_node = {
    .name = "Call",
    .unreal_class = "K2Node_CallFunction",
    .description = "Calls a function or event: on this object, or on each one that is wired to `self`.",
    .role = CY_ROLE_CALL,
    .describe = describe_call,
    .lowering =
        &(const cy_lowering){.check = cy_check_call_node, .expand = expand_call, .lower = cy_lower_call_node},
};

const cy_node_class *const cy_call_nodes[] = {&call_node, NULL};
