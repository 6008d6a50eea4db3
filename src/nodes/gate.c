// The standard macros that remember earlier pulses.
#include "nodes/families.h"
#include "nodes/pins.h"

static cy_term *flag(cy_lowerer *lowerer, const char *name) {
    return cy_lower_state(lowerer, name, cy_type_of_kind(CY_KIND_BOOL));
}

static void set_flag(cy_lowerer *lowerer, const char *name, bool value) {
    cy_lower_assign(lowerer, flag(lowerer, name), cy_lower_bool(lowerer, value));
}

static void set_flag_to_opposite(cy_lowerer *lowerer, const char *name, cy_term *value) {
    cy_lower_assign(lowerer, flag(lowerer, name), cy_lower_apply(lowerer, "Not_PreBool", value, NULL));
}

static void end_thread_unless(cy_lowerer *lowerer, cy_term *condition) {
    cy_lower_goto_if_not(lowerer, condition, cy_lower_exit(lowerer, NULL));
}

// On the first pulse alone, reads the input that says whether the node starts closed.
static void start_once(cy_lowerer *lowerer, cy_pin *starts_closed, const char *otherwise) {
    cy_label started = cy_lower_new_label(lowerer);
    cy_lower_goto_if_not(lowerer, cy_lower_apply(lowerer, "Not_PreBool", flag(lowerer, "started"), NULL),
                         started);
    set_flag(lowerer, "started", true);
    cy_lower_evaluate(lowerer, &starts_closed, 1);
    set_flag_to_opposite(lowerer, "open",
                         cy_lower_input(lowerer, starts_closed, cy_type_of_kind(CY_KIND_BOOL), otherwise));
    cy_lower_place(lowerer, started);
}

// DoOnce

CY_FIXED_PINS(do_once, CY_EXEC_IN("execute"), CY_EXEC_IN("Reset"), CY_IN("Start Closed", "bool", "false"),
              CY_EXEC_OUT("Completed"))

static void lower_do_once(cy_lowerer *lowerer, cy_node *node) {
    if (cy_enter_if_wired(lowerer, node, "execute")) {
        start_once(lowerer, cy_node_input(node, "Start Closed"), "false");
        end_thread_unless(lowerer, flag(lowerer, "open"));
        set_flag(lowerer, "open", false);
        cy_lower_fire(lowerer, "Completed");
    }
    if (cy_enter_if_wired(lowerer, node, "Reset")) {
        set_flag(lowerer, "started", true);
        set_flag(lowerer, "open", true);
        cy_lower_end_thread(lowerer);
    }
}

static const cy_node_class do_once_node = {
    .name = "DoOnce",
    CY_STANDARD_MACRO("DoOnce"),
    .description = "Passes one pulse, and then none until `Reset`.",
    .describe = describe_do_once,
    .lowering =
        &(const cy_lowering){.check = check_do_once, .lower = lower_do_once, .schedules_itself = true},
};

// Do N

CY_FIXED_PINS(do_n, CY_EXEC_IN("Enter"), CY_IN("n", "int", "0"), CY_EXEC_IN("Reset"), CY_EXEC_OUT("Exit"),
              CY_OUT("Counter", "int"))

static cy_term *counter_of(cy_lowerer *lowerer) {
    return cy_lower_state(lowerer, "counter", cy_type_of_kind(CY_KIND_INT));
}

static void register_do_n(cy_lowerer *lowerer, cy_node *node) {
    cy_lower_alias(lowerer, cy_node_output(node, "Counter"), counter_of(lowerer));
}

static void lower_do_n(cy_lowerer *lowerer, cy_node *node) {
    cy_term *counter = counter_of(lowerer);
    if (cy_enter_if_wired(lowerer, node, "Enter")) {
        cy_term *limit = cy_evaluate_input(lowerer, node, "n", CY_KIND_INT);
        end_thread_unless(lowerer, cy_lower_apply(lowerer, "Less_IntInt", counter, limit));
        cy_lower_assign(lowerer, counter,
                        cy_lower_apply(lowerer, "Add_IntInt", counter, cy_lower_int(lowerer, 1)));
        cy_lower_fire(lowerer, "Exit");
    }
    if (cy_enter_if_wired(lowerer, node, "Reset")) {
        cy_lower_assign(lowerer, counter, cy_lower_int(lowerer, 0));
        cy_lower_end_thread(lowerer);
    }
}

static const cy_node_class do_n_node = {
    .name = "DoN",
    CY_STANDARD_MACRO("Do N"),
    .description = "Passes `n` pulses, counting them from 1, and then none until `Reset`.",
    .describe = describe_do_n,
    .lowering = &(const cy_lowering){.check = check_do_n,
                                     .register_nets = register_do_n,
                                     .lower = lower_do_n,
                                     .schedules_itself = true},
};

// FlipFlop

CY_FIXED_PINS(flip_flop, CY_IN("", "exec", .id = "execute"), CY_EXEC_OUT("A"), CY_EXEC_OUT("B"),
              CY_OUT("IsA", "bool"))

static void register_flip_flop(cy_lowerer *lowerer, cy_node *node) {
    cy_lower_alias(lowerer, cy_node_output(node, "IsA"), flag(lowerer, "is_a"));
}

static void lower_flip_flop(cy_lowerer *lowerer, cy_node *node) {
    set_flag_to_opposite(lowerer, "is_a", flag(lowerer, "is_a"));
    cy_fire_either(lowerer, node, flag(lowerer, "is_a"), "A", "B");
}

static const cy_node_class flip_flop_node = {
    .name = "FlipFlop",
    CY_STANDARD_MACRO("FlipFlop"),
    .description = "Fires `A` and `B` by turns, starting with `A`.",
    .describe = describe_flip_flop,
    .lowering = &(const cy_lowering){.check = check_flip_flop,
                                     .register_nets = register_flip_flop,
                                     .lower = lower_flip_flop},
};

// Gate

CY_FIXED_PINS(gate, CY_EXEC_IN("Enter"), CY_EXEC_IN("Open"), CY_EXEC_IN("Close"), CY_EXEC_IN("Toggle"),
              CY_IN("bStartClosed", "bool", "true"), CY_EXEC_OUT("Exit"))

static bool enter_gate(cy_lowerer *lowerer, const cy_node *node, const char *input) {
    if (!cy_enter_if_wired(lowerer, node, input))
        return false;
    start_once(lowerer, cy_node_input(node, "bStartClosed"), "true");
    return true;
}

static void lower_gate(cy_lowerer *lowerer, cy_node *node) {
    if (enter_gate(lowerer, node, "Enter")) {
        end_thread_unless(lowerer, flag(lowerer, "open"));
        cy_lower_fire(lowerer, "Exit");
    }
    if (enter_gate(lowerer, node, "Open")) {
        set_flag(lowerer, "open", true);
        cy_lower_end_thread(lowerer);
    }
    if (enter_gate(lowerer, node, "Close")) {
        set_flag(lowerer, "open", false);
        cy_lower_end_thread(lowerer);
    }
    if (enter_gate(lowerer, node, "Toggle")) {
        set_flag_to_opposite(lowerer, "open", flag(lowerer, "open"));
        cy_lower_end_thread(lowerer);
    }
}

static const cy_node_class gate_node = {
    .name = "Gate",
    CY_STANDARD_MACRO("Gate"),
    .description = "Passes pulses from `Enter` to `Exit` while it is open.",
    .describe = describe_gate,
    .lowering = &(const cy_lowering){.check = check_gate, .lower = lower_gate, .schedules_itself = true},
};

const cy_node_class *const cy_gate_nodes[] = {&do_once_node, &do_n_node, &flip_flop_node, &gate_node, NULL};
