// Runs each node's handler, which adds its statements to the body's draft.
#include "compiler/front.h"

void cy_lower_node(cy_lowerer *lowerer, cy_node *node) {
    const cy_lowering *lowering = node->cls->lowering;
    lowerer->node = node;
    if (lowering && lowering->lower)
        lowering->lower(lowerer, node);
    else
        cy_lower_error(lowerer, NULL, "unsupported-node", "a %s node cannot be compiled", node->cls->name);
}

static void lower_impure(cy_lowerer *lowerer, cy_node *node) {
    lowerer->node = node;
    if (!node->cls->lowering || !node->cls->lowering->schedules_itself) {
        CY_EACH (cy_pin, pin, node->pins)
            if (pin->direction == CY_INPUT && cy_pin_is_exec(pin))
                cy_lower_enter(lowerer, pin);
        cy_lower_evaluate(lowerer, node->pins.items, node->pins.count);
    }
    cy_lower_node(lowerer, node);
    cy_draft_end_node(lowerer);
}

static void register_nets(cy_lowerer *lowerer) {
    lowerer->node = lowerer->body->starts.items[0]->node;
    cy_register_locals(lowerer);
    CY_EACH (cy_node, node, lowerer->body->live) {
        lowerer->node = node;
        if (!cy_facts(node)->is_pure && node->cls->lowering && node->cls->lowering->register_nets)
            node->cls->lowering->register_nets(lowerer, node);
    }
}

void cy_lower_body(cy_lowerer *lowerer) {
    const cy_body *body = lowerer->body;
    lowerer->draft.count = lowerer->labels.count = 0;
    register_nets(lowerer);
    CY_EACH (cy_node, node, body->live) {
        if (cy_facts(node)->is_pure || cy_front_must_stop(lowerer))
            continue;
        cy_start *start = cy_facts(node)->start;
        if (start) {
            lowerer->node = node;
            start->label = cy_lower_new_label(lowerer);
            cy_lower_place(lowerer, start->label);
            cy_initialise_locals(lowerer);
        }
        lower_impure(lowerer, node);
    }
}
