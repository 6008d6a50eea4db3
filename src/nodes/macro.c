// Instances of users' macros and collapsed graphs, and the nodes that give a macro variables of its own.
#include "graph/macros.h"
#include "nodes/external.h"
#include "nodes/families.h"
#include "nodes/pins.h"
#include "nodes/suggestions.h"

static const cy_graph *graph_of(const cy_scope *scope, const cy_node *node) {
    return node->inner ? node->inner : cy_scope_find_macro(scope, node->graph->blueprint, &node->target);
}

static bool describe_instance(cy_plan *plan, const cy_node *node) {
    const cy_graph *graph = graph_of(cy_plan_scope(plan), node);
    if (!graph)
        return false;
    CY_EACH (const cy_declaration, input, graph->inputs)
        cy_plan_declaration(plan, CY_INPUT, input);
    CY_EACH (const cy_declaration, output, graph->outputs)
        cy_plan_declaration(plan, CY_OUTPUT, output);
    return true;
}

// By now the compiler has given an inner graph to each instance whose macro it knows.
static void check_instance(cy_lowerer *lowerer, cy_node *node) {
    if (node->inner || (node->target.name && !cy_lacks_pins(node)))
        return;
    if (node->target.name)
        cy_lower_error(lowerer, NULL, "unknown-macro", "there is no macro called %s%s", node->target.name,
                       cy_lower_nearest_target(lowerer, node).hint);
    else
        cy_lower_error(lowerer, NULL, "unknown-macro", "the node names no macro and holds no graph");
}

static const cy_lowering instance_lowering = {.check = check_instance, .expand = cy_expand_to_external};

static const cy_node_class macro_node = {
    .name = "Macro",
    .unreal_class = "K2Node_MacroInstance",
    .description = "Stands for a copy of a macro's nodes, with state of its own.",
    .role = CY_ROLE_INSTANCE,
    .describe = describe_instance,
    .lowering = &instance_lowering,
};

static const cy_node_class collapsed_node = {
    .name = "Collapsed",
    .unreal_class = "K2Node_Composite",
    .description = "Holds a graph, which runs as if its nodes stood here.",
    .role = CY_ROLE_INSTANCE,
    .describe = describe_instance,
    .lowering = &instance_lowering,
};

static bool describe_temporary(cy_plan *plan, const cy_node *node) {
    cy_plan_output(plan, "Variable", node->target.name ? node->target.name : "?");
    return true;
}

static void lower_temporary(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *pin = cy_first_data_pin(node, CY_OUTPUT);
    cy_lower_alias(lowerer, pin, cy_lower_state(lowerer, "Variable", cy_lower_type(lowerer, pin)));
}

static const cy_node_class temporary_node = {
    .name = "TemporaryVariable",
    .unreal_class = "K2Node_TemporaryVariable",
    .description =
        "A variable with no name, of which each macro instance has its own. Its target is its type.",
    .describe = describe_temporary,
    .lowering = &(const cy_lowering){.lower = lower_temporary},
};

CY_FIXED_PINS(assignment, CY_EXEC_IN("execute"), CY_EXEC_OUT("then"),
              CY_IN("Variable", "?", .flags = CY_PIN_REFERENCE), CY_IN("Value", "?", .literal = NULL))

static void lower_assignment(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *pin = cy_node_input(node, "Variable");
    if (cy_input_to_write(lowerer, pin, "Variable")) {
        // The pin's own type may be wider than the variable's.
        cy_term *variable = cy_lower_input(lowerer, pin, cy_lower_type(lowerer, pin->links.items[0]), NULL);
        cy_lower_assign(lowerer, variable,
                        cy_lower_input(lowerer, cy_node_input(node, "Value"), cy_term_type(variable), NULL));
    }
    cy_lower_fire(lowerer, "then");
}

static const cy_node_class assignment_node = {
    .name = "AssignmentStatement",
    .unreal_class = "K2Node_AssignmentStatement",
    .description = "Writes `Value` to whatever is wired to `Variable`.",
    .describe = describe_assignment,
    .lowering = &(const cy_lowering){.check = check_assignment, .lower = lower_assignment},
};

const cy_node_class *const cy_macro_nodes[] = {&macro_node, &collapsed_node, &temporary_node,
                                               &assignment_node, NULL};
