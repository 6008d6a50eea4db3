// A node that remembers earlier pulses, in a function, where it forgets them.
#include "review/lint/pulses.h"
#include "review/lint/run.h"

typedef struct arrivals {
    uint32_t first, last;
    bool is_pulsed_twice; // At any input but Reset
    bool repeats;         // So that what follows it does too
} arrivals;

typedef struct search {
    arrivals *at;
    cy_lint_nodes repeating;
} search;

static void pulse_again(cy_lint *lint, search *s, const cy_pin *input) {
    arrivals *at = &s->at[cy_lint_index(lint, input->node)];
    at->is_pulsed_twice |= !cy_equal(input->name, "Reset");
    if (!at->repeats && cy_pulse_goes_on(input))
        at->repeats = CY_PUSH(&lint->arena->heap, s->repeating, input->node);
}

// Any output of a macro that holds a loop may be its body.
static bool is_loop_body(cy_lint *lint, const cy_pulse_step *step) {
    if (step->node->cls->role == CY_ROLE_INSTANCE)
        return !(cy_lint_traits(lint, step->node) & CY_TRAIT_AUTHORED) ||
               cy_lint_traits(lint, step->node) & CY_TRAIT_LOOPS;
    return cy_pulse_repeats_at(step->node) &&
           !cy_equal(step->node->pins.items[step->next_pin - 1]->name, "Completed") &&
           !cy_equal(step->node->pins.items[step->next_pin - 1]->name, "then");
}

static void arrive(cy_pulses *pulses, const cy_pin *input) {
    search *s = pulses->user;
    arrivals *at = &s->at[cy_lint_index(pulses->lint, input->node)];
    if (cy_equal(input->name, "Reset"))
        return;
    if (cy_pulses_relate(pulses, at->first) != CY_PULSES_APART ||
        cy_pulses_relate(pulses, at->last) != CY_PULSES_APART ||
        is_loop_body(pulses->lint, &pulses->path.items[pulses->path.count - 1]))
        pulse_again(pulses->lint, s, input);
    at->first = at->first ? at->first : pulses->time;
    at->last = pulses->time;
}

cy_lint_nodes cy_lint_idle_state(cy_lint *lint) {
    cy_lint_nodes idle = {0};
    search s = {CY_NEW_ARRAY(lint->arena, arrivals, lint->nodes.count + 1)};
    if (!s.at)
        return idle;
    cy_pulses_walk(&(cy_pulses){lint, arrive, &s});
    CY_EACH (const cy_node, node, s.repeating)
        CY_EACH (const cy_pin, pin, node->pins)
            if (cy_lint_is_exec_output(pin) && cy_lint_far_end(lint, pin))
                pulse_again(lint, &s, cy_lint_far_end(lint, pin));
    CY_EACH (const cy_node, node, lint->nodes)
        if (s.at[node_index].first && !s.at[node_index].is_pulsed_twice &&
            cy_lint_traits(lint, node) & CY_TRAIT_REMEMBERS)
            (void)CY_PUSH(&lint->arena->heap, idle, node);
    return idle;
}

static void check(cy_lint *lint) {
    if (lint->graph->kind != CY_FUNCTION_GRAPH)
        return;
    cy_lint_nodes idle = cy_lint_idle_state(lint);
    CY_EACH (const cy_node, node, idle)
        cy_lint_report(lint, node, NULL, "%s starts afresh on every call of %s, so it remembers nothing",
                       cy_lint_title(lint, node), lint->graph->name);
}

const cy_lint_rule cy_state_resets_rule = {
    .code = "state-resets",
    .summary = "A Do Once, Gate or Flip Flop is inside a function, where it resets on every call.",
    .explanation = "These nodes, Do N, MultiGate and the macros that hold them keep their state in local "
                   "variables. In a function, each call is their first: Do Once always passes, and Flip Flop "
                   "always takes A.",
    .fix = "move it to a custom event, or keep the state in a member variable",
    .check = check,
};
