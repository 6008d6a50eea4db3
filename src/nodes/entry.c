// Where execution starts and ends: events, and a function's entry and return.
#include "graph/macros.h"
#include "nodes/dispatcher.h"
#include "nodes/families.h"
#include "nodes/pins.h"
#include "types/suggestions.h"

static void plan_declarations(cy_plan *plan, cy_direction direction, const cy_declarations *list) {
    CY_EACH (cy_declaration, declaration, *list)
        cy_plan_declaration(plan, direction, declaration);
}

// Events

static const cy_function *event_of(const cy_scope *scope, const cy_node *node) {
    return scope->self && node->target.name ? cy_class_find_function(scope->self, NULL, node->target.name)
                                            : NULL;
}

static bool describe_custom_event(cy_plan *plan, const cy_node *node) {
    cy_plan_output(plan, "OutputDelegate", "delegate");
    cy_plan_output(plan, "then", "exec");
    plan_declarations(plan, CY_OUTPUT, &node->parameters);
    return true;
}

static bool describe_event(cy_plan *plan, const cy_node *node) {
    describe_custom_event(plan, node);
    const cy_function *inherited = node->parameters.count ? NULL : event_of(cy_plan_scope(plan), node);
    if (inherited)
        cy_plan_fields(plan, CY_OUTPUT, inherited->parameters, inherited->input_count);
    return true;
}

// An event's parameters are copied, since nodes may read them after the call has ended.
static void lower_event(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *event = event_of(cy_lower_scope(lowerer), node);
    cy_pin **pins =
        event ? cy_match_pins(lowerer, node, CY_OUTPUT, event->parameters, event->input_count, event->name)
              : NULL;
    for (uint32_t i = 0; pins && i < event->input_count; i++)
        if (cy_has_wire(pins[i]))
            cy_lower_assign(lowerer, cy_lower_output(lowerer, pins[i], event->parameters[i].type),
                            cy_lower_parameter(lowerer, &event->parameters[i]));
    cy_lower_fire(lowerer, "then");
}

// Any name declares an event, so a slip in one that the world or the host raises would never run.
static void check_event(cy_lowerer *lowerer, cy_node *node) {
    const cy_class *self = cy_lower_scope(lowerer)->self, *native = self;
    const char *name = node->target.name;
    if (!self || !name || node->unreal_class || node->target.owner ||
        (self->shape.parent && cy_class_find_function(self->shape.parent, NULL, name)))
        return;
    for (uint32_t i = 0; i < self->shape.interface_count; i++)
        if (cy_class_find_function(self->shape.interfaces[i], NULL, name))
            return;
    while (native && native->shape.origin != CY_ORIGIN_NATIVE)
        native = native->shape.parent;
    cy_suggestion near = cy_suggestion_for(name, cy_lower_diagnostics(lowerer));
    cy_suggest_methods(&near, native);
    if (near.hint[0])
        cy_lower_warning(lowerer, NULL, "unknown-event", "%s inherits no event called %s%s", self->name, name,
                         near.hint);
}

static const cy_lowering event_lowering = {
    .check = check_event, .expand = cy_expand_output_delegate, .lower = lower_event};
static const cy_lowering custom_event_lowering = {.expand = cy_expand_output_delegate, .lower = lower_event};

static const cy_node_class event_node = {
    .name = "Event",
    .unreal_class = "K2Node_Event",
    .description = "Starts when the parent class or the host raises the event.",
    .role = CY_ROLE_EVENT,
    .describe = describe_event,
    .lowering = &event_lowering,
};

static const cy_node_class custom_event_node = {
    .name = "CustomEvent",
    .unreal_class = "K2Node_CustomEvent",
    .description = "Declares an event, which is called like a function that has no outputs.",
    .role = CY_ROLE_EVENT,
    .describe = describe_custom_event,
    .lowering = &custom_event_lowering,
};

// Functions

static bool describe_entry(cy_plan *plan, const cy_node *node) {
    if (!cy_graph_is_inlined(node->graph))
        cy_plan_output(plan, "then", "exec");
    plan_declarations(plan, CY_OUTPUT, &node->graph->inputs);
    return true;
}

static void register_entry(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *function = cy_lower_function(lowerer);
    if (!function)
        return;
    cy_pin **pins =
        cy_match_pins(lowerer, node, CY_OUTPUT, function->parameters, function->input_count, function->name);
    for (uint32_t i = 0; pins && i < function->input_count; i++)
        cy_lower_alias(lowerer, pins[i], cy_lower_parameter(lowerer, &function->parameters[i]));
}

static void lower_entry(cy_lowerer *lowerer, cy_node *node) {
    (void)node;
    cy_lower_fire(lowerer, "then");
}

static const cy_node_class entry_node = {
    .name = "Entry",
    .unreal_class = "K2Node_FunctionEntry",
    .description = "Starts a function, and gives its inputs.",
    .role = CY_ROLE_ENTRY,
    .describe = describe_entry,
    .lowering = &(const cy_lowering){.register_nets = register_entry, .lower = lower_entry},
};

static bool describe_return(cy_plan *plan, const cy_node *node) {
    if (!cy_graph_is_inlined(node->graph))
        cy_plan_input(plan, "execute", "exec", NULL);
    plan_declarations(plan, CY_INPUT, &node->graph->outputs);
    return true;
}

static void write_outputs(cy_lowerer *lowerer, const cy_node *node, const cy_function *function) {
    uint32_t count = function->parameter_count - function->input_count;
    const cy_field *outputs = count ? &function->parameters[function->input_count] : NULL;
    cy_pin **pins = cy_match_pins(lowerer, node, CY_INPUT, outputs, count, function->name);
    for (uint32_t i = 0; pins && i < count; i++)
        cy_lower_assign(lowerer, cy_lower_parameter(lowerer, &outputs[i]),
                        cy_lower_input(lowerer, pins[i], outputs[i].type, outputs[i].literal));
}

static void lower_return(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *function = cy_lower_function(lowerer);
    if (function)
        write_outputs(lowerer, node, function);
    else
        cy_lower_error(lowerer, NULL, "misplaced-node", "a Return node belongs in a function");
    cy_lower_return(lowerer);
}

static const cy_node_class return_node = {
    .name = "Return",
    .unreal_class = "K2Node_FunctionResult",
    .description =
        "Writes every output and leaves the function, dropping pending Sequence outputs and loops.",
    .role = CY_ROLE_RESULT,
    .describe = describe_return,
    .lowering = &(const cy_lowering){.lower = lower_return},
};

const cy_node_class *const cy_entry_nodes[] = {&event_node, &custom_event_node, &entry_node, &return_node,
                                               NULL};
