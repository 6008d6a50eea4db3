// Outputs that are read where they hold nothing: before their node has run, or after a cast has failed.
#include "review/lint/flow.h"

// Casts

static bool is_cast_result(const cy_pin *output) {
    return (cy_node_is(output->node, "Cast") || cy_node_is(output->node, "ClassCast")) &&
           !cy_equal_folded(output->name, "bSuccess");
}

static bool follows_failure(cy_flow *flow, const cy_node *cast, const cy_point *user) {
    if (cy_flow_dominates(cy_flow_point(flow, cy_node_output(cast, "CastFailed")), user))
        return true;
    cy_pins tests = cy_lint_links(flow->lint, cy_node_output(cast, "bSuccess"));
    if (!cy_flow_spend(flow, tests.count))
        return false;
    CY_EACH (const cy_pin, test, tests)
        if (cy_node_is(test->node, "Branch") &&
            cy_flow_dominates(cy_flow_point(flow, cy_node_output(test->node, "else")), user))
            return true;
    return false;
}

static void check_casts(cy_lint *lint) {
    cy_flow *flow = cy_flow_of(lint);
    cy_pins reads = {0};
    CY_EACH (const cy_node, node, lint->nodes) {
        const cy_point *user = flow ? cy_flow_point(flow, node) : NULL;
        if (user && cy_flow_reads(flow, node, NULL, true, &reads))
            CY_EACH (const cy_pin, output, reads)
                if (is_cast_result(output) && follows_failure(flow, output->node, user))
                    cy_lint_report(lint, node, NULL,
                                   "%s runs only after %s has failed, so the result that it uses is None",
                                   cy_lint_title(lint, node), cy_lint_title(lint, output->node));
    }
}

const cy_lint_rule cy_failed_cast_rule = {
    .code = "failed-cast-result",
    .summary = "A cast's result is used on the path where the cast failed.",
    .explanation =
        "A cast that fails gives None, so a call on its result is skipped and a read gives a zero value.",
    .fix = "use the object that went into the cast, or move the node to the path where the cast succeeds",
    .check = check_casts,
};

// Order

typedef struct order_check {
    cy_flow *flow;
    const cy_point *begin_play;
    cy_points earlier;
    const cy_point *searched; // The point that `earlier` leads to
} order_check;

// NULL if the output is not one that running its node fills in. The compiler warns of a node that never runs.
static const cy_point *maker_of(const cy_flow *flow, const cy_pin *output) {
    const cy_point *maker = cy_flow_point(flow, output->node);
    cy_role role = output->node->cls->role;
    bool is_live_view =
        role == CY_ROLE_SET || role == CY_ROLE_INSTANCE || cy_node_is(output->node, "SetMembers");
    return maker && !is_live_view && maker->step != CY_STEP_START && maker->step != CY_STEP_GATE &&
                   maker->step != CY_STEP_OPAQUE
               ? maker
               : NULL;
}

static bool search_back_from(order_check *c, cy_point *user) {
    if (c->searched != user)
        c->searched = cy_flow_search(c->flow, user, CY_WAY_PREVIOUS, NULL, NULL, &c->earlier) ? user : NULL;
    return c->searched != NULL;
}

// What is resumed later comes after all that was pending, which no edge shows.
static bool may_be_resumed(const order_check *c) {
    if (!cy_flow_spend(c->flow, c->earlier.count))
        return true;
    CY_EACH (const cy_point, point, c->earlier)
        if (point->pin && point->end && (point->step == CY_STEP_LATENT || point->step == CY_STEP_OPAQUE))
            return true;
    return false;
}

// Outside a function an output lasts from one event to the next, so only the first run is sure to find it
// empty, and a test of it may be asking just that.
static bool is_too_early(order_check *c, cy_point *user, const cy_point *maker) {
    if (cy_flow_dominates(maker, user))
        return false;
    bool is_function = c->flow->lint->graph->kind == CY_FUNCTION_GRAPH;
    bool runs_once = cy_flow_dominates(c->begin_play, user) && cy_flow_dominates(c->begin_play, maker);
    bool comes_first = cy_flow_dominates(user, maker) && !cy_flow_is_test(user->node);
    if (!(is_function || runs_once || comes_first) || !search_back_from(c, user) ||
        cy_flow_found(c->flow, maker))
        return false;
    return is_function || comes_first || !may_be_resumed(c);
}

static const cy_point *find_begin_play(const cy_flow *flow) {
    for (const cy_flow_edge *edge = flow->root.edges[CY_WAY_NEXT]; edge; edge = edge->next) {
        const cy_node *node = edge->to->node;
        if (cy_node_is(node, "Event") && cy_equal_folded(node->target.name, "ReceiveBeginPlay"))
            return edge->to;
    }
    return NULL;
}

static void check_order(cy_lint *lint) {
    cy_flow *flow = cy_flow_if_whole(lint);
    if (!flow)
        return;
    order_check c = {.flow = flow, .begin_play = find_begin_play(flow)};
    cy_pins reads = {0};
    CY_EACH (const cy_node, node, lint->nodes) {
        cy_point *user = cy_flow_point(flow, node);
        // A macro's inputs and outputs are read where they are used, which may be much later.
        bool is_tunnel = node->cls->role == CY_ROLE_INSTANCE ||
                         (node->cls->role == CY_ROLE_RESULT && lint->graph->kind == CY_MACRO_GRAPH);
        if (!user || is_tunnel || user->step == CY_STEP_OPAQUE ||
            !cy_flow_reads(flow, node, NULL, true, &reads))
            continue;
        CY_EACH (const cy_pin, output, reads) {
            const cy_point *maker = maker_of(flow, output);
            if (maker && is_too_early(&c, user, maker))
                cy_lint_report(lint, node, NULL, "%s reads %s of %s (%s) before that node can have run",
                               cy_lint_title(lint, node), output->name, cy_lint_title(lint, output->node),
                               output->node->name);
        }
    }
}

const cy_lint_rule cy_read_before_run_rule = {
    .code = "read-before-run",
    .summary = "An output is read before its node can have run.",
    .explanation = "Reading an output does not run a node that has execution pins. The output holds what the "
                   "node's last run gave, and the zero value before the first.",
    .fix = "run that node first, or keep the value in a variable",
    .check = check_order,
};
