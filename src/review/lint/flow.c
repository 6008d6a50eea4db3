// Builds the points of a graph and the edges between them.
#include "review/lint/flow.h"

#include "nodes/pins.h"

static cy_point *find_point(const cy_flow *flow, const void *node_or_pin) {
    return cy_table_get(&flow->points, cy_key_of_pointer(node_or_pin));
}

cy_point *cy_flow_point(const cy_flow *flow, const void *node_or_pin) {
    cy_point *point = find_point(flow, node_or_pin);
    return point && point->size ? point : NULL;
}

// Whether the input has no wire and holds this bool.
static bool is_always(const cy_pin *input, bool value) {
    if (!input || input->links.count)
        return false;
    return cy_equal_folded(input->literal ? input->literal : input->default_literal, "true") == value;
}

// Points

static void add_point(cy_flow *flow, const cy_node *node, const cy_pin *pin, cy_step_shape step) {
    cy_point *pair = CY_NEW_ARRAY(flow->lint->arena, cy_point, 2);
    if (!pair)
        return;
    pair[0] = pair[1] = (cy_point){.node = node, .pin = pin, .step = step};
    pair->end = &pair[1];
    flow->point_count += 2;
    cy_table_put(&flow->lint->arena->heap, &flow->points,
                 pin ? cy_key_of_pointer(pin) : cy_key_of_pointer(node), pair);
}

// Whether a pulse there only changes the node's state.
static bool goes_no_further(const cy_pin *input, cy_step_shape step) {
    if (step == CY_STEP_LOOP)
        return cy_equal(input->name, "Break");
    return step == CY_STEP_GATE && (cy_equal(input->name, "Reset") || cy_equal(input->name, "Open") ||
                                    cy_equal(input->name, "Close") || cy_equal(input->name, "Toggle"));
}

static void add_points(cy_flow *flow, const cy_node *node) {
    cy_step_shape step = cy_flow_step(flow, node);
    add_point(flow, node, NULL, step);
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_pin_is_flow(pin, CY_OUTPUT) || (cy_pin_is_flow(pin, CY_INPUT) && goes_no_further(pin, step)))
            add_point(flow, node, pin, step);
}

// Edges

static void add_edge(cy_flow *flow, cy_point *from, cy_way way, cy_point *to) {
    cy_flow_edge *edge = CY_NEW(flow->lint->arena, cy_flow_edge);
    if (edge) {
        *edge = (cy_flow_edge){to, from->edges[way]};
        from->edges[way] = edge;
    }
}

static void lead(cy_flow *flow, cy_point *earlier, cy_point *later) {
    add_edge(flow, earlier, CY_WAY_NEXT, later);
    add_edge(flow, later, CY_WAY_PREVIOUS, earlier);
}

// `before` starts the thread of `to`, whose end leads to `after`, if anywhere.
static void start_thread(cy_flow *flow, cy_point *from, cy_point *before, cy_point *to, cy_point *after) {
    add_edge(flow, from, CY_WAY_WIRED, to);
    lead(flow, before, to);
    if (after)
        lead(flow, to->end, after);
}

static void follow_wire(cy_flow *flow, cy_point *output) {
    const cy_pin *input = cy_lint_far_end(flow->lint, output->pin);
    cy_point *to = input ? find_point(flow, input) : NULL;
    if (input && !to)
        to = find_point(flow, input->node);
    if (to)
        start_thread(flow, output, output, to, output->end);
    else
        lead(flow, output, output->end);
}

// The output that the node's literal condition rules out, or NULL.
static const cy_pin *never_fired(const cy_node *node) {
    const cy_pin *condition = cy_node_input(node, "Condition");
    if (cy_node_is(node, "WhileLoop") && is_always(condition, true))
        return cy_node_output(node, "Completed");
    if (cy_node_is(node, "Branch") && condition && !condition->links.count)
        return cy_node_output(node, is_always(condition, true) ? "else" : "then");
    return NULL;
}

// Where the end of this output's thread leads.
static cy_point *after_output(cy_point *node, bool is_body) {
    if (node->step == CY_STEP_OPAQUE || is_body)
        return node;
    return node->step == CY_STEP_LATENT || node->step == CY_STEP_SEQUENCE ? NULL : node->end;
}

static void connect(cy_flow *flow, cy_point *node) {
    const cy_pin *unfired = never_fired(node->node);
    const cy_pin *body = node->step == CY_STEP_LOOP ? cy_flow_body(node->node) : NULL;
    cy_point *before = node;
    CY_EACH (const cy_pin, pin, node->node->pins) {
        cy_point *point = pin == unfired ? NULL : find_point(flow, pin);
        if (point && pin->direction == CY_INPUT) {
            lead(flow, point, point->end);
        } else if (point) {
            start_thread(flow, node, before, point, after_output(node, pin == body));
            follow_wire(flow, point);
            if (node->step == CY_STEP_SEQUENCE)
                before = point->end;
        }
    }
    if (node->step == CY_STEP_START)
        lead(flow, &flow->root, node);
    else if (node->step == CY_STEP_SEQUENCE || node->step == CY_STEP_GATE || node->step == CY_STEP_LATENT ||
             node->step == CY_STEP_OPAQUE || (node->step == CY_STEP_PLAIN && !node->edges[CY_WAY_WIRED]))
        lead(flow, before, node->end);
}

static cy_flow *build(cy_lint *lint) {
    cy_flow *flow = CY_NEW(lint->arena, cy_flow);
    if (!flow)
        return NULL;
    *flow = (cy_flow){.lint = lint, .point_count = 1};
    flow->read_by = CY_NEW_ARRAY(lint->arena, uint32_t, lint->nodes.count + 1);
    CY_EACH (const cy_node, node, lint->nodes)
        if (!cy_lint_is_pure(lint, node))
            add_points(flow, node);
    CY_EACH (const cy_node, node, lint->nodes) {
        cy_point *point = find_point(flow, node);
        if (point)
            connect(flow, point);
    }
    return !lint->arena->heap.failed && cy_flow_find_dominators(flow) ? flow : NULL;
}

cy_flow *cy_flow_of(cy_lint *lint) {
    if (!lint->flow)
        lint->flow = build(lint);
    return lint->flow;
}

cy_flow *cy_flow_if_whole(cy_lint *lint) {
    return cy_lint_was_cut(lint->run, lint->graph->blueprint, NULL) ? NULL : cy_flow_of(lint);
}
