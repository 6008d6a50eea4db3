// Calls that choose among a function's overrides in their own way: the parent's, and a message.
#include "graph/directory.h"
#include "nodes/call.h"
#include "nodes/families.h"
#include "nodes/targets.h"

static void report_unknown(cy_lowerer *lowerer, const cy_node *node, const char *where) {
    cy_lower_error(lowerer, NULL, "unknown-function", "%s has a function called %s", where,
                   node->target.name ? node->target.name : "nothing");
}

// NULL after an error.
static cy_term **arguments_of(cy_lowerer *lowerer, const cy_node *node, const cy_function *function) {
    cy_term **arguments = cy_new_arguments(lowerer, function);
    return arguments && cy_read_arguments(lowerer, node, function, arguments) &&
                   cy_place_results(lowerer, node, function, arguments)
               ? arguments
               : NULL;
}

// CallParent

static const cy_function *method_of(const cy_class *cls, const cy_reference *target) {
    const char *name = target->name;
    if (!cls || !name)
        return NULL;
    const cy_function *function = cy_class_find_function(cls, cy_reference_id(target), name);
    // ReceiveBeginPlay may be called BeginPlay, as on an Event node.
    for (uint32_t i = 0; !function && i < cls->shape.method_count; i++) {
        const cy_function *method = cls->shape.methods[i];
        if (cy_starts_with(method->name, "Receive") && cy_equal(method->name + sizeof "Receive" - 1, name))
            function = method;
    }
    return function;
}

static const cy_function *inherited_by(const cy_scope *scope, const cy_node *node) {
    return scope->self ? method_of(scope->self->shape.parent, &node->target) : NULL;
}

static bool describe_parent(cy_plan *plan, const cy_node *node) {
    const cy_function *function = inherited_by(cy_plan_scope(plan), node);
    if (!function)
        return false;
    if (!(function->flags & CY_FUNCTION_PURE))
        cy_plan_execution(plan);
    cy_plan_parameters(plan, function);
    return true;
}

static void check_parent(cy_lowerer *lowerer, cy_node *node) {
    if (cy_lacks_pins(node))
        report_unknown(lowerer, node, "no ancestor of this class");
}

// A pasted node may name an event of an engine class that we lack. Its parent has no graph, and does nothing.
static void lower_parent(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *function = inherited_by(cy_lower_scope(lowerer), node);
    cy_term **arguments =
        function && cy_require_self(lowerer, NULL) ? arguments_of(lowerer, node, function) : NULL;
    if (arguments)
        cy_lower_call(lowerer, &(cy_call_site){function, arguments, CY_DISPATCH_DIRECT});
    CY_EACH (const cy_pin, pin, node->pins)
        if (!function && cy_pin_is_data(pin, CY_OUTPUT) && cy_has_wire(pin))
            cy_lower_assign(lowerer, cy_lower_output(lowerer, pin, NULL),
                            cy_lower_literal(lowerer, cy_lower_type(lowerer, pin), NULL));
    if (!cy_node_is_pure(node))
        cy_lower_fire(lowerer, "then");
}

static const cy_node_class parent_node = {
    .name = "CallParent",
    .unreal_class = "K2Node_CallParentFunction",
    .description = "Calls the parent class's version of a function or event.",
    .role = CY_ROLE_CALL,
    .describe = describe_parent,
    .lowering = &(const cy_lowering){.check = check_parent, .lower = lower_parent},
};

// Message

static const void *search_interface(const cy_scope *scope, const cy_blueprint *document,
                                    const cy_reference *target) {
    return method_of(cy_scope_find_class(scope, document->name), target);
}

static const cy_function *message_of(const cy_scope *scope, const cy_node *node) {
    if (!node->target.owner)
        return cy_scope_search_kind(scope, CY_BLUEPRINT_INTERFACE, search_interface, &node->target);
    const cy_function *function = method_of(cy_scope_find_class(scope, node->target.owner), &node->target);
    return function && function->flags & CY_FUNCTION_METHOD ? function : NULL;
}

static bool describe_message(cy_plan *plan, const cy_node *node) {
    const cy_function *function = message_of(cy_plan_scope(plan), node);
    if (!function)
        return false;
    cy_plan_execution(plan);
    cy_plan_input(plan, "self", "Object<Object>", NULL);
    cy_plan_parameters(plan, function);
    return true;
}

static void check_message(cy_lowerer *lowerer, cy_node *node) {
    if (!message_of(cy_lower_scope(lowerer), node))
        report_unknown(lowerer, node, "no interface");
}

static void lower_message(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *function = message_of(cy_lower_scope(lowerer), node);
    cy_term **arguments = function ? arguments_of(lowerer, node, function) : NULL;
    for (cy_target_cursor at = {0}; arguments && cy_next_target(node, &at);)
        cy_lower_call(lowerer, &(cy_call_site){function, arguments, CY_DISPATCH_MESSAGE,
                                               cy_target_object(lowerer, at.pin, NULL)});
    if (!cy_node_is_pure(node))
        cy_lower_fire(lowerer, "then");
}

static const cy_node_class message_node = {
    .name = "Message",
    .unreal_class = "K2Node_Message",
    .description = "Calls an interface's function on any object. If that is None or does not implement the "
                   "interface, nothing happens and the outputs are zero values.",
    .role = CY_ROLE_CALL,
    .describe = describe_message,
    .lowering =
        &(const cy_lowering){.check = check_message, .expand = cy_expand_targets, .lower = lower_message},
};

const cy_node_class *const cy_override_nodes[] = {&parent_node, &message_node, NULL};
