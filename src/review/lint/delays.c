// Latent nodes that are expected to hold up a loop or a Sequence.
#include "base/number.h"
#include "review/lint/flow.h"

#include <string.h>

static bool is_latent(const cy_point *point) {
    return cy_point_is_node(point) && point->step == CY_STEP_LATENT;
}

// Whether what follows the node may run after whatever was pending has gone on.
static bool lets_go(const cy_point *point) {
    return cy_point_is_node(point) && (point->step == CY_STEP_LATENT || point->step == CY_STEP_OPAQUE);
}

// Loops

// An inner loop's body is searched for that loop.
static bool stays_in_pass(const cy_point *from, const cy_point *to, const void *context) {
    (void)context;
    if (cy_point_is_node(from) && from->step == CY_STEP_LOOP)
        return to->pin != cy_flow_body(from->node);
    return !lets_go(from);
}

static void check_loops(cy_lint *lint) {
    cy_flow *flow = cy_flow_of(lint);
    cy_points pass = {0};
    CY_EACH (const cy_node, loop, lint->nodes) {
        const cy_point *head = flow ? cy_flow_point(flow, loop) : NULL;
        cy_point *body = head && head->step == CY_STEP_LOOP ? cy_flow_point(flow, cy_flow_body(loop)) : NULL;
        if (!body || !cy_flow_search(flow, body, CY_WAY_WIRED, stays_in_pass, NULL, &pass))
            continue;
        CY_EACH (const cy_point, point, pass)
            if (is_latent(point))
                cy_lint_report(lint, point->node, NULL,
                               "%s does not pause the %s around it, which runs all of its passes at once",
                               cy_lint_title(lint, point->node), cy_lint_title(lint, loop));
    }
}

const cy_lint_rule cy_delay_in_loop_rule = {
    .code = "delay-in-loop",
    .summary = "A Delay or another latent node is inside a loop's body.",
    .explanation = "A latent node ends its thread, so the loop goes straight on to its next pass. A Delay "
                   "ignores pulses while it is pending, so what follows it runs once, after the whole loop.",
    .fix = "use Wait, which pauses the loop, or move the node after Completed",
    .check = check_loops,
};

// Sequences

typedef struct sequence_check {
    cy_flow *flow;
    cy_points at_once, delayed;
    cy_pins reads;
    cy_table written; // The storage that the delayed nodes set, and nothing else does meanwhile
} sequence_check;

static bool happens_at_once(const cy_point *from, const cy_point *to, const void *context) {
    (void)context;
    if (to->step == CY_STEP_OPAQUE ||
        (!from->end && from->step == CY_STEP_LOOP && cy_point_is_node(to) && to->node == from->node))
        return false;
    return lets_go(from) ? to == from->end : !cy_point_is_node(from) || from->step != CY_STEP_WAIT;
}

static const cy_node *first_node(const cy_points *points, const cy_node *other_than) {
    CY_EACH (const cy_point, point, *points)
        if (cy_point_is_node(point) && point->node != other_than)
            return point->node;
    return NULL;
}

static double seconds_of(const cy_pin *duration) {
    const char *literal = duration->literal ? duration->literal : duration->default_literal;
    double seconds = 0;
    if (literal)
        cy_read_real(literal, strlen(literal), &seconds);
    return seconds;
}

static bool last_as_long(const cy_flow *flow, const cy_node *a, const cy_node *b) {
    const cy_pin *first = cy_node_input(a, "Duration"), *second = cy_node_input(b, "Duration");
    if (!first || !second)
        return false;
    const cy_pin *x = cy_lint_far_end(flow->lint, first), *y = cy_lint_far_end(flow->lint, second);
    if (x && y)
        return x == y || (cy_flow_storage(flow, x) && cy_flow_storage(flow, x) == cy_flow_storage(flow, y));
    return !first->links.count && !second->links.count && seconds_of(first) == seconds_of(second);
}

static bool is_plain_delay(const cy_node *node) {
    return node->cls->role == CY_ROLE_CALL && cy_equal_folded(node->target.name, "Delay");
}

static const cy_node *twin_of(const sequence_check *c, const cy_node *delay) {
    CY_EACH (const cy_point, point, c->at_once)
        if (is_latent(point) && point->node != delay && is_plain_delay(delay) &&
            is_plain_delay(point->node) && last_as_long(c->flow, delay, point->node))
            return point->node;
    return NULL;
}

static cy_key storage_set_at(const cy_flow *flow, const cy_point *point) {
    bool is_set = cy_point_is_node(point) && point->node->cls->role == CY_ROLE_SET;
    return is_set ? cy_flow_storage(flow, cy_node_output(point->node, "Output_Get")) : 0;
}

// A variable that the later outputs set too is a state that is meant to change back, as in a cooldown.
static void note_writes(sequence_check *c) {
    c->written = (cy_table){0};
    CY_EACH (const cy_point, point, c->delayed)
        if (storage_set_at(c->flow, point))
            cy_table_put(&c->flow->lint->arena->heap, &c->written, storage_set_at(c->flow, point), point);
    CY_EACH (const cy_point, point, c->at_once)
        if (storage_set_at(c->flow, point))
            cy_table_remove(&c->written, storage_set_at(c->flow, point));
}

// Testing a variable is how a graph finds out whether the wait is over.
static bool is_delayed(const sequence_check *c, const cy_point *delay, const cy_node *user,
                       const cy_pin *output) {
    if (cy_flow_is_variable(output->node))
        return !cy_flow_is_test(user) && cy_table_get(&c->written, cy_flow_storage(c->flow, output));
    return cy_flow_dominates(delay, cy_flow_point(c->flow, output->node)) &&
           cy_flow_found(c->flow, cy_flow_point(c->flow, output->node));
}

static const cy_node *early_user(sequence_check *c, const cy_point *delay) {
    note_writes(c);
    CY_EACH (const cy_point, point, c->at_once)
        if (cy_point_is_node(point) && !cy_flow_found(c->flow, point) &&
            cy_flow_reads(c->flow, point->node, NULL, true, &c->reads))
            CY_EACH (const cy_pin, output, c->reads)
                if (is_delayed(c, delay, point->node, output))
                    return point->node;
    return NULL;
}

static cy_key called_at(const cy_point *point) {
    bool is_call = cy_point_is_node(point) && point->node->cls->role == CY_ROLE_CALL && !lets_go(point);
    return is_call && point->node->target.name ? cy_key_of(point->node->target.name) : 0;
}

// Calls of one function, from top to bottom, read as the steps of one series.
static const cy_node *overtaker(const sequence_check *c) {
    cy_table called = {0};
    CY_EACH (const cy_point, point, c->delayed)
        if (called_at(point))
            cy_table_put(&c->flow->lint->arena->heap, &called, called_at(point), point);
    CY_EACH (const cy_point, point, c->at_once)
        if (called_at(point) && !cy_flow_found(c->flow, point) && cy_table_get(&called, called_at(point)))
            return point->node;
    return NULL;
}

// The library's latent functions only let time pass. Others do work of their own, and need no sequel.
static bool is_idle(const cy_lint *lint, const cy_point *delay) {
    const cy_function *function = cy_flow_callee(lint, delay->node);
    const cy_flow_edge *completed = delay->edges[CY_WAY_WIRED];
    return function && function->flags & CY_FUNCTION_CONTAINED && completed &&
           !completed->to->edges[CY_WAY_WIRED];
}

static void check_latent(sequence_check *c, cy_point *delay) {
    cy_lint *lint = c->flow->lint;
    if (!cy_flow_search(c->flow, delay->end, CY_WAY_NEXT, happens_at_once, NULL, &c->at_once))
        return;
    const cy_node *node = delay->node, *next = first_node(&c->at_once, node);
    if (!next || !cy_flow_search(c->flow, delay, CY_WAY_WIRED, NULL, NULL, &c->delayed))
        return;
    const cy_node *other = NULL;
    if (is_idle(lint, delay))
        cy_lint_report(lint, node, NULL, "nothing follows %s, and the Sequence goes on to %s without waiting",
                       cy_lint_title(lint, node), cy_lint_title(lint, next));
    else if ((other = early_user(c, delay)))
        cy_lint_report(
            lint, node, NULL,
            "the Sequence goes on without waiting for %s, so %s reads what has yet to be made after it",
            cy_lint_title(lint, node), cy_lint_title(lint, other));
    else if ((other = twin_of(c, node)))
        cy_lint_report(lint, node, NULL,
                       "the Sequence goes on without waiting, so this Delay and %s end together, not in turn",
                       other->name);
    else if (is_plain_delay(node) && (other = overtaker(c)))
        cy_lint_report(
            lint, node, NULL,
            "the Sequence goes on without waiting, so a later output's %s runs before the one after "
            "this Delay",
            cy_lint_title(lint, other));
}

static void check_sequences(cy_lint *lint) {
    sequence_check c = {.flow = cy_flow_if_whole(lint)};
    CY_EACH (const cy_node, node, lint->nodes) {
        cy_point *point = c.flow ? cy_flow_point(c.flow, node) : NULL;
        if (point && is_latent(point))
            check_latent(&c, point);
    }
}

const cy_lint_rule cy_delay_in_sequence_rule = {
    .code = "delay-in-sequence",
    .summary = "A Sequence's later outputs seem to expect a Delay under an earlier one to hold them up.",
    .explanation =
        "A Delay ends its thread, so the Sequence fires its next output at once. Here nothing follows "
        "the Delay, or a later output reads what follows it, calls the same function, or starts a Delay of "
        "the same length.",
    .fix = "use Wait, which pauses the Sequence, or wire the later steps after the Delay",
    .check = check_sequences,
};
