// Event dispatchers, and the delegates that are bound to them.
#include "nodes/dispatcher.h"

#include "graph/edit.h"
#include "nodes/call.h"
#include "nodes/families.h"
#include "nodes/offered.h"
#include "nodes/suggestions.h"
#include "nodes/targets.h"
#include "runtime/delegates.h"

// The engine's own dispatchers, and functions that the text leaves out, are the host's to supply.
static void lower_as_external(cy_lowerer *lowerer, const cy_node *node, const char *owner) {
    const char *name = cy_arena_format(cy_lower_arena(lowerer), "%s.%s", node->target.name, node->cls->name);
    if (name)
        cy_lower_offered_or_external(lowerer, node, (cy_reference){.owner = owner, .name = name});
}

// CreateEvent

CY_FIXED_PINS(create, CY_IN("self", "Object<Object>", NULL), CY_OUT("OutputDelegate", "delegate"))

// What is known of the object that the pin gives, which is self while it is unwired. May be NULL.
static const cy_class *class_behind(cy_lowerer *lowerer, const cy_pin *pin) {
    const cy_scope *scope = cy_lower_scope(lowerer);
    const cy_type *type = cy_has_wire(pin) ? cy_scope_resolve(scope, pin->links.items[0]->type) : NULL;
    return !cy_has_wire(pin) ? scope->self : type ? type->cls : NULL;
}

static const cy_function *handler_of(cy_lowerer *lowerer, const cy_node *create) {
    const cy_class *cls = class_behind(lowerer, cy_node_input(create, "self"));
    return cls ? cy_class_find_function(cls, cy_reference_id(&create->target), create->target.name) : NULL;
}

static void lower_without_handler(cy_lowerer *lowerer, const cy_node *node) {
    const cy_class *cls = class_behind(lowerer, cy_node_input(node, "self"));
    if (!node->target.name) {
        cy_lower_error(lowerer, NULL, "unknown-function", "the node does not say which function it means");
        return;
    }
    if (cls && cls->shape.origin == CY_ORIGIN_DOCUMENT)
        cy_lower_warning(lowerer, NULL, "unknown-function",
                         "%s has no function called %s, so this node is an external", cls->name,
                         node->target.name);
    lower_as_external(lowerer, node, cls ? cls->name : NULL);
}

static void lower_create(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *handler = handler_of(lowerer, node);
    if (!handler) {
        lower_without_handler(lowerer, node);
        return;
    }
    cy_term *object = cy_target_object(lowerer, cy_node_input(node, "self"), NULL);
    cy_term *arguments[] = {
        object ? object : cy_lower_self(lowerer),
        cy_lower_constant(lowerer, cy_type_of_kind(CY_KIND_INT64), &handler->key),
        cy_lower_output(lowerer, cy_node_output(node, "OutputDelegate"), cy_type_of_kind(CY_KIND_DELEGATE))};
    cy_lower_mention(lowerer, handler);
    cy_lower_call_named(lowerer, "Delegate_Make", arguments, CY_COUNT(arguments));
}

static const cy_node_class create_node = {
    .name = "CreateEvent",
    .unreal_class = "K2Node_CreateDelegate",
    .description = "A delegate for a function or event: this object's, or that of the one wired to `self`.",
    .describe = describe_create,
    .lowering = &(const cy_lowering){.check = check_create, .lower = lower_create},
};

void cy_expand_output_delegate(cy_expander *expander, cy_node *event) {
    cy_pin *output = cy_node_output(event, "OutputDelegate");
    cy_reference target = {.name = event->target.name};
    cy_node *create =
        cy_has_wire(output) ? cy_expand_add_node(expander, &create_node, target, "delegate") : NULL;
    if (create)
        cy_edit_move_wires(output, cy_node_output(create, "OutputDelegate"));
}

void cy_mention_timed_function(cy_lowerer *lowerer, const cy_node *node, const cy_function *called) {
    const cy_pin *name = called->flags & CY_FUNCTION_TIMED ? cy_node_input(node, "FunctionName") : NULL;
    if (!name || cy_has_wire(name) || !name->literal)
        return;
    const cy_class *cls = class_behind(lowerer, cy_node_input(node, "Object"));
    const cy_function *timed = cls ? cy_class_find_function(cls, NULL, name->literal) : NULL;
    if (timed)
        cy_lower_mention(lowerer, timed);
}

// Finding the dispatcher

typedef struct dispatcher {
    const cy_class *owner;
    const cy_field *variable;     // NULL if there is no such dispatcher
    const cy_function *signature; // NULL too if it is inferred and nothing calls it
} dispatcher;

static dispatcher find_dispatcher(const cy_scope *scope, const cy_node *node) {
    const cy_class *cls = cy_scope_find_owner(scope, &node->target);
    const cy_field *variable = cy_scope_find_variable(scope, &node->target);
    if (!variable || !cy_type_holds_bindings(variable->type))
        return (dispatcher){0};
    const cy_function *method = cy_class_function_of(cls, variable->key);
    return (dispatcher){cy_class_variable_owner(cls, variable), variable,
                        cy_function_is_dispatcher(method) ? method : NULL};
}

static void check_dispatcher(cy_lowerer *lowerer, cy_node *node) {
    if (!node->target.name)
        cy_lower_error(lowerer, NULL, "unknown-dispatcher",
                       "the node does not say which dispatcher it means");
    else if (cy_lacks_pins(node))
        cy_lower_error(lowerer, NULL, "unknown-dispatcher", "%s has no dispatcher called %s%s",
                       node->target.owner ? node->target.owner : cy_lower_scope(lowerer)->self->name,
                       node->target.name, cy_lower_nearest_target(lowerer, node).hint);
}

static bool describe_unbind_all(cy_plan *plan, const cy_node *node) {
    dispatcher found = find_dispatcher(cy_plan_scope(plan), node);
    if (!found.variable)
        return false;
    cy_plan_execution(plan);
    cy_plan_target(plan, found.owner);
    return true;
}

static bool describe_binding(cy_plan *plan, const cy_node *node) {
    if (!describe_unbind_all(plan, node))
        return false;
    cy_plan_input(plan, "Delegate", "delegate", NULL);
    return true;
}

// Bind, Unbind and UnbindAll

// A delegate that comes from anywhere else is checked when it is called.
static void check_signature(cy_lowerer *lowerer, const cy_pin *pin, const cy_function *signature) {
    const cy_node *source = pin->links.items[0]->node;
    const cy_function *handler = source->cls == &create_node ? handler_of(lowerer, source) : NULL;
    if (!handler || !signature || cy_delegate_fits(handler, signature->parameters, signature->input_count))
        return;
    cy_text text = {.heap = &cy_lower_arena(lowerer)->heap};
    cy_function_write_signature(&text, handler);
    cy_text_add(&text, " does not have the signature of the dispatcher ");
    cy_function_write_signature(&text, signature);
    cy_lower_error(lowerer, pin, "signature-mismatch", "%s", cy_text_string(&text));
}

// With no `step`, empties the list.
static void change_bindings(cy_lowerer *lowerer, const cy_node *node, dispatcher found, const char *step) {
    const cy_pin *pin = cy_node_input(node, "Delegate");
    if (step && !cy_has_wire(pin)) {
        cy_lower_error(lowerer, pin, "unwired-reference", "an event must be wired to Delegate");
        return;
    }
    if (step)
        check_signature(lowerer, pin, found.signature);
    cy_term *delegate = step ? cy_read_input(lowerer, node, "Delegate", CY_KIND_DELEGATE) : NULL;
    for (cy_target_cursor at = {0}; cy_next_target(node, &at);) {
        cy_term *bindings = cy_lower_variable(lowerer, cy_target_object(lowerer, at.pin, found.owner),
                                              found.owner, found.variable);
        if (step)
            cy_lower_call_named(lowerer, step, (cy_term *[]){bindings, delegate}, 2);
        else
            cy_lower_assign(lowerer, bindings, cy_lower_literal(lowerer, found.variable->type, NULL));
    }
}

static void lower_change(cy_lowerer *lowerer, const cy_node *node, const char *step) {
    dispatcher found = find_dispatcher(cy_lower_scope(lowerer), node);
    if (found.variable) {
        change_bindings(lowerer, node, found, step);
        cy_lower_fire(lowerer, "then");
    } else if (node->target.name) {
        lower_as_external(lowerer, node, node->target.owner);
    }
}

static void lower_bind(cy_lowerer *lowerer, cy_node *node) {
    lower_change(lowerer, node, "Dispatcher_Bind");
}

static void lower_unbind(cy_lowerer *lowerer, cy_node *node) {
    lower_change(lowerer, node, "Dispatcher_Unbind");
}

static void lower_unbind_all(cy_lowerer *lowerer, cy_node *node) {
    lower_change(lowerer, node, NULL);
}

#define DISPATCHER_LOWERING(handler)                                               \
    &(const cy_lowering) {                                                         \
        .check = check_dispatcher, .expand = cy_expand_targets, .lower = (handler) \
    }

static const cy_node_class bind_node = {
    .name = "Bind",
    .unreal_class = "K2Node_AddDelegate",
    .description = "Adds an event to a dispatcher, unless it is there.",
    .describe = describe_binding,
    .lowering = DISPATCHER_LOWERING(lower_bind),
};

static const cy_node_class assign_node = {
    .name = "Assign",
    .unreal_class = "K2Node_AssignDelegate",
    .description = "A Bind that Unreal's editor made together with its event.",
    .describe = describe_binding,
    .lowering = DISPATCHER_LOWERING(lower_bind),
};

static const cy_node_class unbind_node = {
    .name = "Unbind",
    .unreal_class = "K2Node_RemoveDelegate",
    .description = "Removes an event from a dispatcher.",
    .describe = describe_binding,
    .lowering = DISPATCHER_LOWERING(lower_unbind),
};

static const cy_node_class unbind_all_node = {
    .name = "UnbindAll",
    .unreal_class = "K2Node_ClearDelegate",
    .description = "Removes every event from one object's dispatcher.",
    .describe = describe_unbind_all,
    .lowering = DISPATCHER_LOWERING(lower_unbind_all),
};

// CallDispatcher

static bool describe_call_dispatcher(cy_plan *plan, const cy_node *node) {
    const cy_function *signature = find_dispatcher(cy_plan_scope(plan), node).signature;
    if (!signature || !describe_unbind_all(plan, node))
        return false;
    cy_plan_fields(plan, CY_INPUT, signature->parameters, signature->input_count);
    return true;
}

static void lower_call_dispatcher(cy_lowerer *lowerer, cy_node *node) {
    if (find_dispatcher(cy_lower_scope(lowerer), node).signature)
        cy_lower_call_node(lowerer, node);
    else if (node->target.name)
        lower_as_external(lowerer, node, node->target.owner);
}

const cy_node_class cy_call_dispatcher_node = {
    .name = "CallDispatcher",
    .unreal_class = "K2Node_CallDelegate",
    .description = "Calls the events that are bound to a dispatcher at this moment, in the order of binding.",
    .describe = describe_call_dispatcher,
    .lowering = DISPATCHER_LOWERING(lower_call_dispatcher),
};

bool cy_node_names_dispatcher(const cy_node *node) {
    return node->cls->lowering && node->cls->lowering->check == check_dispatcher;
}

const cy_node_class *const cy_dispatcher_nodes[] = {
    &bind_node, &assign_node, &unbind_node, &unbind_all_node, &cy_call_dispatcher_node, &create_node, NULL};
