// Runs each node's handler, which adds its statements to the body's draft.
#include "compiler/probing.h"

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
        cy_probe_node(lowerer);
    }
    cy_lower_node(lowerer, node);
    cy_draft_end_node(lowerer);
    cy_close_loose_ends(lowerer);
    lowerer->pushed = 0;
}

static void register_nets(cy_lowerer *lowerer) {
    lowerer->node = lowerer->body->starts.items[0]->node;
    cy_register_locals(lowerer);
    CY_EACH (cy_node, node, lowerer->body->live) {
        lowerer->node = node;
        lowerer->body->suspends |= node->cls->lowering && node->cls->lowering->suspends;
        if (!cy_facts(node)->is_pure && node->cls->lowering && node->cls->lowering->register_nets)
            node->cls->lowering->register_nets(lowerer, node);
    }
}

static cy_label label_of(cy_lowerer *lowerer, cy_start *start) {
    if (!start->label)
        start->label = cy_lower_new_label(lowerer);
    return start->label;
}

static void begin(cy_lowerer *lowerer, cy_start *start) {
    lowerer->node = start->node;
    cy_lower_place(lowerer, label_of(lowerer, start));
    cy_add_probe(lowerer, CY_PROBE_APPROACH);
    cy_initialise_locals(lowerer);
    if (start->next)
        cy_lower_push(lowerer, label_of(lowerer, start->next), "next");
}

void cy_lower_body(cy_lowerer *lowerer) {
    const cy_body *body = lowerer->body;
    lowerer->draft.count = lowerer->labels.count = 0;
    register_nets(lowerer);
    CY_EACH (cy_node, node, body->live) {
        if (cy_facts(node)->is_pure || cy_front_must_stop(lowerer))
            continue;
        if (cy_facts(node)->start)
            begin(lowerer, cy_facts(node)->start);
        lower_impure(lowerer, node);
    }
    cy_record_storage(lowerer);
}
