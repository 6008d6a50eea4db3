// Sequence: one execution input, and outputs that fire in turn.
#include "nodes/families.h"
#include "nodes/pins.h"

static bool describe_sequence(cy_plan *plan, const cy_node *node) {
    (void)node;
    cy_plan_input(plan, "execute", "exec", NULL);
    cy_plan_series(plan);
    return true;
}

static bool is_output(const cy_pin *pin) {
    return pin->direction == CY_OUTPUT && cy_pin_is_exec(pin);
}

static cy_pin_spec describe_output(cy_plan *plan, const cy_node *node, uint32_t index) {
    (void)node;
    return cy_series_pin(CY_OUTPUT, cy_arena_format(cy_plan_arena(plan), "then_%u", (unsigned)index),
                         cy_type_ref_of_kind(CY_KIND_EXEC));
}

static void check_sequence(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *input = cy_node_input(node, "execute");
    if (!input)
        cy_lower_error(lowerer, NULL, "missing-pin", "a Sequence must have the execution input \"execute\"");
    else if (!cy_pin_is_exec(input))
        cy_lower_error(lowerer, input, "type-mismatch", "a Sequence's input must be an execution pin");
}

static cy_pins wired_outputs(cy_lowerer *lowerer, const cy_node *node) {
    cy_pins outputs = {0};
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_pin_is_flow(pin, CY_OUTPUT) && cy_has_wire(pin))
            (void)CY_PUSH(&cy_lower_arena(lowerer)->heap, outputs, pin);
    return outputs;
}

static void stop_between_outputs(cy_lowerer *lowerer, const cy_node *node) {
    cy_lower_debug_site(lowerer, node->comment && *node->comment ? node->comment : node->name);
}

static void push_all_at_once(cy_lowerer *lowerer, const cy_node *node, cy_pins outputs) {
    for (uint32_t i = outputs.count - 1; i > 0; i--) {
        cy_label exit = cy_lower_exit(lowerer, outputs.items[i]);
        cy_label site = cy_lower_is_debug(lowerer) ? cy_lower_new_label(lowerer) : 0;
        cy_lower_push(lowerer, site ? site : exit, outputs.items[i]->id);
        if (!site)
            continue;
        cy_label rest = cy_lower_new_label(lowerer);
        cy_lower_goto(lowerer, rest);
        cy_lower_place(lowerer, site);
        stop_between_outputs(lowerer, node);
        cy_lower_goto(lowerer, exit);
        cy_lower_place(lowerer, rest);
    }
    cy_lower_goto(lowerer, cy_lower_exit(lowerer, outputs.items[0]));
}

// Comes back to the node between outputs, so that a debugger can stop there.
static void push_one_at_a_time(cy_lowerer *lowerer, const cy_node *node, cy_pins outputs) {
    cy_label site = 0;
    CY_EACH (cy_pin, output, outputs) {
        if (site) {
            cy_lower_place(lowerer, site);
            stop_between_outputs(lowerer, node);
        }
        if (output_index + 1 < outputs.count) {
            site = cy_lower_new_label(lowerer);
            cy_lower_push(lowerer, site, outputs.items[output_index + 1]->id);
        }
        cy_lower_goto(lowerer, cy_lower_exit(lowerer, output));
    }
}

static void lower_sequence(cy_lowerer *lowerer, cy_node *node) {
    cy_pins outputs = wired_outputs(lowerer, node);
    if (outputs.count == 0)
        cy_lower_end_thread(lowerer);
    else if (cy_lower_is_debug(lowerer) && !cy_lower_can_suspend(lowerer))
        push_one_at_a_time(lowerer, node, outputs);
    else
        push_all_at_once(lowerer, node, outputs);
}

static const cy_node_class sequence_node = {
    .name = "Sequence",
    .unreal_class = "K2Node_ExecutionSequence",
    .description = "Fires its outputs in order. Each starts when the thread of the one before has ended.",
    .describe = describe_sequence,
    .series =
        &(const cy_pin_series){.holds = is_output, .describe = describe_output, .initial = 2, .minimum = 2},
    .lowering = &(const cy_lowering){.check = check_sequence, .lower = lower_sequence},
};

const cy_node_class *const cy_sequence_nodes[] = {&sequence_node, NULL};
