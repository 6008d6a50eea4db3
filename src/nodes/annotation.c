// Nodes that make no code: reroutes, comments, and those of a class that we lack.
#include "nodes/families.h"
#include "nodes/pins.h"

static bool describe_reroute(cy_plan *plan, const cy_node *node) {
    (void)node;
    cy_plan_input(plan, "InputPin", "?", NULL);
    cy_plan_output(plan, "OutputPin", "?");
    return true;
}

static const cy_node_class reroute_node = {
    .name = "Reroute",
    .unreal_class = "K2Node_Knot",
    .description = "Bends a wire, of data or of execution.",
    .role = CY_ROLE_REROUTE,
    .describe = describe_reroute,
};

static bool describe_comment(cy_plan *plan, const cy_node *node) {
    (void)plan;
    (void)node;
    return true;
}

static const cy_node_class comment_node = {
    .name = "Comment",
    .unreal_class = "EdGraphNode_Comment",
    .description = "A note for the reader.",
    .role = CY_ROLE_COMMENT,
    .describe = describe_comment,
};

static void lower_external(cy_lowerer *lowerer, cy_node *node) {
    const char *kind = node->unreal_class ? node->unreal_class : node->cls->name;
    if (node->target.name)
        cy_lower_error(lowerer, NULL, "unsupported-node", "nodes of the class %s (here %s) are not supported",
                       kind, node->target.name);
    else
        cy_lower_error(lowerer, NULL, "unsupported-node", "nodes of the class %s are not supported", kind);
    if (!cy_node_is_pure(node))
        cy_lower_end_thread(lowerer);
}

const cy_node_class cy_external_node = {
    .name = "External",
    .description = "Keeps a node of a class that Cyanotype lacks. It is an error for execution to reach one.",
    .lowering = &(const cy_lowering){.lower = lower_external},
};

const cy_node_class *const cy_annotation_nodes[] = {&reroute_node, &comment_node, &cy_external_node, NULL};
