// Gates with any number of outputs.
#include "nodes/families.h"
#include "nodes/pins.h"

#include <string.h>

// MultiGate

enum { MOST_OUTPUTS = 32 }; // One bit each

static bool describe_gate(cy_plan *plan, const cy_node *node) {
    (void)node;
    cy_plan_input(plan, "execute", "exec", NULL);
    cy_plan_series(plan);
    cy_plan_input(plan, "Reset", "exec", NULL);
    cy_plan_input(plan, "IsRandom", "bool", "false");
    cy_plan_input(plan, "Loop", "bool", "false");
    cy_plan_input(plan, "StartIndex", "int", "-1");
    return true;
}

static bool is_output(const cy_pin *pin) {
    return cy_pin_is_flow(pin, CY_OUTPUT);
}

static cy_pin_spec describe_output(cy_plan *plan, const cy_node *node, uint32_t index) {
    (void)node;
    return cy_series_pin(CY_OUTPUT, cy_arena_format(cy_plan_arena(plan), "Out %u", (unsigned)index),
                         cy_type_ref_of_kind(CY_KIND_EXEC));
}

static void fire_next(cy_lowerer *lowerer, const cy_node *node, cy_term *used, cy_term *next) {
    const cy_type *whole = cy_type_of_kind(CY_KIND_INT);
    cy_pins outputs = cy_pins_by_name(lowerer, node, is_output);
    if (outputs.count > MOST_OUTPUTS)
        cy_lower_error(lowerer, NULL, "too-many-pins", "a MultiGate has at most %d outputs", MOST_OUTPUTS);
    cy_pin *inputs[] = {cy_node_input(node, "IsRandom"), cy_node_input(node, "Loop"),
                        cy_node_input(node, "StartIndex")};
    cy_lower_evaluate(lowerer, inputs, CY_COUNT(inputs));
    cy_term *chosen = cy_lower_temporary(lowerer, whole), *arguments[7] = {used, next};
    arguments[2] = cy_lower_int(lowerer, (int32_t)outputs.count);
    arguments[3] = cy_read_input(lowerer, node, "IsRandom", CY_KIND_BOOL);
    arguments[4] = cy_read_input(lowerer, node, "Loop", CY_KIND_BOOL);
    arguments[5] = cy_lower_input(lowerer, inputs[2], whole, "-1");
    arguments[6] = chosen;
    cy_lower_call_named(lowerer, "TakeUnusedOutput", arguments, CY_COUNT(arguments));
    CY_EACH (cy_pin, output, outputs) {
        cy_term *differs =
            cy_lower_apply(lowerer, "NotEqual_IntInt", chosen, cy_lower_int(lowerer, (int32_t)output_index));
        cy_lower_goto_if_not(lowerer, differs, cy_lower_exit(lowerer, output));
    }
    cy_lower_end_thread(lowerer);
}

static void lower_gate(cy_lowerer *lowerer, cy_node *node) {
    cy_term *used = cy_lower_state(lowerer, "used", cy_type_of_kind(CY_KIND_INT));
    cy_term *next = cy_lower_state(lowerer, "next", cy_type_of_kind(CY_KIND_INT));
    if (cy_enter_if_wired(lowerer, node, "execute"))
        fire_next(lowerer, node, used, next);
    if (cy_enter_if_wired(lowerer, node, "Reset")) {
        cy_lower_assign(lowerer, used, cy_lower_int(lowerer, 0));
        cy_lower_end_thread(lowerer);
    }
}

static const cy_node_class gate_node = {
    .name = "MultiGate",
    .unreal_class = "K2Node_MultiGate",
    .description =
        "Each pulse fires one unused output: first `StartIndex`, then the rest in order or at random. When all are used it stops, or starts over if `Loop`.",
    .describe = describe_gate,
    .series = &(const cy_pin_series){.holds = is_output,
                                     .describe = describe_output,
                                     .initial = 2,
                                     .minimum = 2,
                                     .maximum = MOST_OUTPUTS},
    .lowering = &(const cy_lowering){.lower = lower_gate, .schedules_itself = true},
};

// DoOnceMultiInput

static bool describe_once(cy_plan *plan, const cy_node *node) {
    (void)node;
    cy_plan_series(plan);
    cy_plan_input(plan, "Reset In", "exec", NULL);
    cy_plan_output(plan, "Reset Out", "exec");
    return true;
}

static bool is_lane(const cy_pin *pin) {
    return cy_pin_is_flow(pin, pin->direction) && !cy_starts_with(pin->name, "Reset ");
}

static cy_pin_spec describe_lane(cy_plan *plan, const cy_node *node, uint32_t index) {
    (void)node;
    const char *name =
        cy_arena_format(cy_plan_arena(plan), "%c %s", 'A' + (int)(index / 2 % 26), index % 2 ? "Out" : "In");
    return cy_series_pin(index % 2 ? CY_OUTPUT : CY_INPUT, name, cy_type_ref_of_kind(CY_KIND_EXEC));
}

static void lower_once(cy_lowerer *lowerer, cy_node *node) {
    cy_term *closed = cy_lower_state(lowerer, "closed", cy_type_of_kind(CY_KIND_BOOL));
    CY_EACH (const cy_pin, input, node->pins) {
        if (!cy_pin_is_flow(input, CY_INPUT) || !cy_has_wire(input))
            continue;
        cy_lower_enter(lowerer, input);
        if (is_lane(input))
            cy_lower_goto_if_not(lowerer, cy_lower_apply(lowerer, "Not_PreBool", closed, NULL),
                                 cy_lower_exit(lowerer, NULL));
        cy_lower_assign(lowerer, closed, cy_lower_bool(lowerer, is_lane(input)));
        const char *output =
            cy_arena_format(cy_lower_arena(lowerer), "%.*s Out", (int)strcspn(input->name, " "), input->name);
        cy_lower_fire(lowerer, output ? output : "");
    }
}

static const cy_node_class once_node = {
    .name = "DoOnceMultiInput",
    .unreal_class = "K2Node_DoOnceMultiInput",
    .description =
        "Passes the first pulse on any input to that input's output, and then none until `Reset In`.",
    .describe = describe_once,
    .series = &(const cy_pin_series){.holds = is_lane,
                                     .describe = describe_lane,
                                     .step = 2,
                                     .initial = 1,
                                     .minimum = 1,
                                     .maximum = 26},
    .lowering = &(const cy_lowering){.lower = lower_once, .schedules_itself = true},
};

const cy_node_class *const cy_multi_gate_nodes[] = {&gate_node, &once_node, NULL};
