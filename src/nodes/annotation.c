// Nodes that make no code: reroutes and comments.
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

const cy_node_class *const cy_annotation_nodes[] = {&reroute_node, &comment_node, NULL};
