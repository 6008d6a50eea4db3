// A pure node that runs more often than its one box suggests, where that matters.
#include "review/lint/flow.h"
#include "review/lint/pulses.h"
#include "review/lint/run.h"

typedef struct usage {
    const char *harm, *harm_in_loop; // Of running it again. NULL if there is none.
    bool matters;                    // It or a pure node that feeds it has some harm
    bool is_done;                    // It repeats, and so all that feeds it has been reported
    uint32_t time;                   // When it last ran
    const cy_node *consumer;         // And for what
    bool has_consumed;
} usage;

typedef struct search {
    cy_lint *lint;
    usage *of;
    cy_lint_nodes pending, repeating;
} search;

static usage *usage_of(const search *s, const cy_node *node) {
    return &s->of[cy_lint_index(s->lint, node)];
}

// Harm

static bool gives_container(const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->direction == CY_OUTPUT && pin->type->container != CY_SINGLE && pin->links.count)
            return true;
    return false;
}

static void find_harm(cy_lint *lint, const cy_node *node, usage *use) {
    uint32_t traits = cy_lint_traits(lint, node);
    if (traits & CY_TRAIT_RANDOM)
        use->harm = "gives a new random result";
    else if (traits & CY_TRAIT_LOOPS)
        use->harm = "runs its loop again";
    use->harm_in_loop = use->harm;
    if (use->harm || node->cls->role != CY_ROLE_CALL || !gives_container(node))
        return;
    use->harm_in_loop = "builds its whole result again";
    // A function of the user's with no loop is a getter.
    use->harm = traits & CY_TRAIT_AUTHORED ? NULL : use->harm_in_loop;
}

static void mark_what_matters(search *s) {
    cy_lint *lint = s->lint;
    CY_EACH (const cy_node, node, lint->nodes)
        if (cy_lint_is_pure(lint, node)) {
            usage *use = &s->of[node_index];
            find_harm(lint, node, use);
            use->matters = use->harm_in_loop && CY_PUSH(&lint->arena->heap, s->pending, node);
        }
    CY_EACH (const cy_node, node, s->pending)
        CY_EACH (const cy_pin, pin, node->pins) {
            cy_pins links = pin->direction == CY_OUTPUT ? cy_lint_links(lint, pin) : (cy_pins){0};
            CY_EACH (const cy_pin, far, links)
                if (cy_lint_is_pure(lint, far->node) && !usage_of(s, far->node)->matters)
                    usage_of(s, far->node)->matters = CY_PUSH(&lint->arena->heap, s->pending, far->node);
        }
}

// Repeats

static void add_source(search *s, cy_lint_nodes *list, const cy_pin *input) {
    cy_pins links = input && cy_lint_is_data_input(input) ? cy_lint_links(s->lint, input) : (cy_pins){0};
    CY_EACH (const cy_pin, source, links)
        if (usage_of(s, source->node)->matters && !usage_of(s, source->node)->is_done)
            (void)CY_PUSH(&s->lint->arena->heap, *list, source->node);
}

static void add_sources(search *s, cy_lint_nodes *list, const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        add_source(s, list, pin);
}

// Of `repeating` and all that feeds it: for two consumers, or with no `second` for each pass of a loop.
static void report_repeating(search *s, const cy_node *first, const cy_node *second) {
    cy_lint *lint = s->lint;
    CY_EACH (const cy_node, node, s->repeating) {
        usage *use = usage_of(s, node);
        if (use->is_done)
            continue;
        use->is_done = true;
        if (second && use->harm)
            cy_lint_report(lint, node, NULL, "%s is pure, so it %s for each node that uses it: %s, then %s",
                           cy_lint_title(lint, node), use->harm, first->name, second->name);
        else if (!second && use->harm_in_loop)
            cy_lint_report(lint, node, NULL, "%s is pure, so it %s on every pass of the loop %s",
                           cy_lint_title(lint, node), use->harm_in_loop, first->name);
        add_sources(s, &s->repeating, node);
    }
    s->repeating.count = 0;
}

static void arrive(cy_pulses *pulses, const cy_pin *input) {
    search *s = pulses->user;
    const cy_node *consumer = input->node;
    if (!cy_pulse_goes_on(input) || usage_of(s, consumer)->has_consumed)
        return;
    usage_of(s, consumer)->has_consumed = true;
    s->pending.count = 0;
    add_sources(s, &s->pending, consumer);
    CY_EACH (const cy_node, node, s->pending) {
        usage *use = usage_of(s, node);
        if (use->consumer == consumer)
            continue;
        if (!cy_flow_spend(s->lint->flow, node->pins.count))
            return;
        if (use->consumer && cy_pulses_relate(pulses, use->time) == CY_PULSES_TOGETHER &&
            CY_PUSH(&s->lint->arena->heap, s->repeating, node))
            report_repeating(s, use->consumer, consumer);
        use->consumer = consumer;
        use->time = pulses->time;
        add_sources(s, &s->pending, node);
    }
}

static void check(cy_lint *lint) {
    search s = {lint, CY_NEW_ARRAY(lint->arena, usage, lint->nodes.count + 1)};
    if (!s.of)
        return;
    mark_what_matters(&s);
    if (!s.pending.count || !cy_flow_of(lint))
        return;
    // A While Loop's condition is meant to run again.
    CY_EACH (const cy_node, node, lint->nodes)
        if (cy_pulse_repeats_at(node) && cy_lint_is_reached(lint, node)) {
            add_source(&s, &s.repeating, cy_node_input(node, "Array"));
            add_source(&s, &s.repeating, cy_node_input(node, "LastIndex"));
            report_repeating(&s, node, NULL);
        }
    cy_pulses_walk(&(cy_pulses){lint, arrive, &s});
}

const cy_lint_rule cy_pure_repeats_rule = {
    .code = "pure-repeats",
    .summary = "A random or costly pure node runs once per consumer or per loop pass.",
    .explanation =
        "A pure node keeps no result: it runs again before each node that uses it, and a loop reads "
        "its Array or Last Index on every pass. A random node then gives each a different value, "
        "and a costly one repeats its work.",
    .fix = "store its result in a variable, and use that",
    .check = check,
};
