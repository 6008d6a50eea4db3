#include "nodes/external.h"

#include "graph/edit.h"
#include "nodes/families.h"
#include "nodes/offered.h"
#include "nodes/pins.h"

bool cy_node_is_external_event(const cy_node *node) {
    return node->cls == &cy_external_node && cy_first_flow_pin(node, CY_OUTPUT) &&
           !cy_first_flow_pin(node, CY_INPUT);
}

bool cy_external_event_takes(const cy_pin *pin) {
    return cy_pin_is_data(pin, CY_OUTPUT) && !cy_type_ref_has_wildcard(pin->type) &&
           !cy_equal(pin->name, "OutputDelegate");
}

// Events. Each execution output gets a starter, which fills the node's data outputs and then passes through
// the node by an input that has the output's id.

static void lower_starter(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *event = cy_class_find_function(cy_lower_scope(lowerer)->self, NULL, node->target.name);
    CY_EACH (const cy_pin, pin, cy_lower_origin(lowerer)->pins) {
        const cy_field *parameter = event && cy_has_wire(pin) && cy_external_event_takes(pin)
                                        ? cy_function_find_parameter(event, pin->name, false)
                                        : NULL;
        if (parameter)
            cy_lower_assign(lowerer, cy_lower_output(lowerer, pin, NULL),
                            cy_lower_parameter(lowerer, parameter));
    }
    cy_lower_fire(lowerer, "then");
}

static const cy_node_class starter_node = {
    .name = "ExternalEvent",
    .role = CY_ROLE_EVENT,
    .lowering = &(const cy_lowering){.lower = lower_starter, .shares_event = true},
};

static void lower_passage(cy_lowerer *lowerer, cy_node *node) {
    // The inputs were added in the order of the outputs.
    uint32_t next = 0;
    CY_EACH (const cy_pin, input, node->pins) {
        if (!cy_pin_is_flow(input, CY_INPUT))
            continue;
        while (!cy_pin_is_flow(node->pins.items[next], CY_OUTPUT))
            next++;
        cy_lower_enter(lowerer, input);
        cy_lower_goto(lowerer, cy_lower_exit(lowerer, node->pins.items[next++]));
    }
}

static const cy_node_class passage_node = {
    .name = "ExternalEvent",
    .lowering = &(const cy_lowering){.lower = lower_passage, .schedules_itself = true},
};

static void expand_event(cy_expander *expander, cy_node *node) {
    if (!cy_node_is_external_event(node))
        return;
    CY_EACH (const cy_pin, output, node->pins) {
        if (!cy_pin_is_flow(output, CY_OUTPUT))
            continue;
        cy_reference event = {.name = cy_external_event_name(&node->graph->blueprint->arena, output)};
        cy_node *starter = event.name ? cy_expand_add_node(expander, &starter_node, event, output->id) : NULL;
        cy_pin *then = starter ? cy_edit_add_pin(starter, CY_OUTPUT, NULL, "then", output->type) : NULL;
        cy_pin *input = then ? cy_edit_add_pin(node, CY_INPUT, output->id, output->name, output->type) : NULL;
        if (!input || !cy_edit_link(then, input))
            return;
    }
    node->cls = &passage_node;
}

// Everything else

void cy_expand_to_external(cy_expander *expander, cy_node *node) {
    (void)expander;
    node->cls = &cy_external_node;
}

// Nothing says that two of its wildcards are of one type.
static void resolve_external(const cy_scope *scope, cy_node *node) {
    (void)scope;
    CY_EACH (cy_pin, pin, node->pins)
        CY_EACH (const cy_pin, other, pin->links)
            if (cy_pin_is_data(pin, pin->direction) && cy_type_ref_has_wildcard(pin->type) &&
                !cy_pin_is_exec(other) && !cy_type_ref_has_wildcard(other->type))
                cy_edit_set_pin_type(pin, other->type);
}

void cy_lower_external_node(cy_lowerer *lowerer, cy_node *node) {
    cy_lower_offered_or_external(
        lowerer, node, cy_external_reference(cy_lower_arena(lowerer), cy_lower_scope(lowerer), node));
}

const cy_node_class cy_external_node = {
    .name = "External",
    .description =
        "Keeps a node of a class that Cyanotype lacks, as a call or event that the host may supply.",
    .resolve = resolve_external,
    .lowering = &(
        const cy_lowering){.expand = expand_event, .lower = cy_lower_external_node, .schedules_itself = true},
};

const cy_node_class *const cy_external_nodes[] = {&cy_external_node, NULL};
