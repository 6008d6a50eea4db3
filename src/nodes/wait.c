// Wait: a Delay that takes the pending Sequence outputs and loop passes along. Unreal has no such node.
#include "nodes/families.h"
#include "nodes/pins.h"

CY_FIXED_PINS(wait, CY_EXEC_IN("execute"), CY_EXEC_OUT("then"), CY_IN("Duration", "float", "0.2"))

static void lower_wait(cy_lowerer *lowerer, cy_node *node) {
    if (cy_lower_graph(lowerer)) {
        cy_lower_error(lowerer, NULL, "latent-in-function",
                       "Wait is latent, so it can be used in an event graph but not in a function");
        return;
    }
    cy_term *duration = cy_read_input(lowerer, node, "Duration", CY_KIND_FLOAT);
    cy_label resume = cy_lower_new_label(lowerer);
    const cy_function *start =
        cy_registry_find_function(cy_lower_scope(lowerer)->registry, "Cyanotype", "Wait_Start");
    cy_lower_call(lowerer, &(cy_call_site){.function = start, .arguments = &duration, .resume = resume});
    cy_lower_return(lowerer);
    cy_lower_place(lowerer, resume);
    cy_lower_fire(lowerer, "then");
}

static const cy_node_class wait_node = {
    .name = "Wait",
    .description =
        "Goes on after `Duration` seconds, and the Sequences and loops around it wait too. A pulse "
        "while it waits replaces the earlier wait.",
    .describe = describe_wait,
    .lowering = &(const cy_lowering){.check = check_wait, .lower = lower_wait, .suspends = true},
};

const cy_node_class *const cy_wait_nodes[] = {&wait_node, NULL};
