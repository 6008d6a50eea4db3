// Paths through a function that write none of its outputs.
#include "review/lint/flow.h"

#include <string.h>

static bool leads_on(const cy_point *output) {
    return output->edges[CY_WAY_WIRED] != NULL;
}

// Edges are listed last first.
static const cy_point *last_wired_output(const cy_point *node) {
    for (const cy_flow_edge *edge = node->edges[CY_WAY_WIRED]; edge; edge = edge->next)
        if (leads_on(edge->to))
            return edge->to;
    return NULL;
}

// Whether nothing is pending at `to`, given that nothing was at `from`. `context` has each Sequence's last
// wired output.
static bool is_last_thread(const cy_point *from, const cy_point *to, const void *context) {
    if (from->pin)
        return true;
    const cy_point *last = cy_table_get(context, cy_key_of_pointer(from));
    switch (from->step) {
    case CY_STEP_SEQUENCE: return !last || to == last;
    case CY_STEP_LOOP: return to->pin != cy_flow_body(from->node);
    // Its state is new in each call, so it may never get to an unwired output.
    case CY_STEP_GATE: return leads_on(to) || !last;
    case CY_STEP_OPAQUE: return !from->edges[CY_WAY_WIRED]->next;
    default: return true;
    }
}

// Unreal ends an enum with a count, which no value holds.
static bool can_fire(const cy_pin *output) {
    size_t length = strlen(output->name);
    bool is_count = length >= 3 && cy_equal_folded(output->name + length - 3, "MAX") &&
                    (length == 3 || output->name[length - 4] == '_');
    return !(output->flags & CY_PIN_HIDDEN) && !(is_count && cy_node_is(output->node, "SwitchEnum"));
}

static void check_returns(cy_lint *lint) {
    bool has_outputs = lint->graph->kind == CY_FUNCTION_GRAPH && lint->graph->outputs.count;
    cy_flow *flow = has_outputs ? cy_flow_if_whole(lint) : NULL;
    if (!flow || !flow->root.edges[CY_WAY_NEXT])
        return;
    cy_table last_outputs = {0};
    CY_EACH (const cy_node, node, lint->nodes) {
        const cy_point *point = cy_flow_point(flow, node), *last = point ? last_wired_output(point) : NULL;
        if (last)
            cy_table_put(&lint->arena->heap, &last_outputs, cy_key_of_pointer(point), last);
    }
    cy_points path = {0};
    if (!cy_flow_search(flow, flow->root.edges[CY_WAY_NEXT]->to, CY_WAY_WIRED, is_last_thread, &last_outputs,
                        &path))
        return;
    CY_EACH (const cy_point, point, path)
        if (point->pin && point->pin->direction == CY_OUTPUT && !leads_on(point) && can_fire(point->pin))
            cy_lint_report(lint, point->node, point->pin,
                           "this path reaches no Return, so it leaves the outputs of %s unwritten",
                           lint->graph->name);
}

const cy_lint_rule cy_missing_return_rule = {
    .code = "missing-return",
    .summary = "A path through a function that has outputs reaches no Return.",
    .explanation = "Only a Return writes a function's outputs. Without one the caller gets zero values, "
                   "where in Unreal it may get those of an earlier call.",
    .fix = "wire it to a Return",
    .check = check_returns,
};
