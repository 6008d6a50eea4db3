// Nodes that nothing reaches: one finding at the head of each dead run.
#include "review/lint/run.h"

static bool is_dead(const cy_lint *lint, const cy_node *node) {
    return !cy_lint_is_pure(lint, node) && !cy_lint_is_reached(lint, node);
}

// Marks what follows each node that is not marked yet, and gives those nodes, last first.
static cy_lint_nodes find_heads(cy_lint *lint, cy_lint_nodes candidates) {
    cy_heap *heap = &lint->arena->heap;
    bool *is_marked = CY_NEW_ARRAY(lint->arena, bool, lint->nodes.count + 1);
    cy_lint_nodes heads = {0}, pending = {0};
    for (uint32_t i = is_marked ? candidates.count : 0; i-- > 0;) {
        const cy_node *head = candidates.items[i];
        if (!is_dead(lint, head) || is_marked[cy_lint_index(lint, head)] || !CY_PUSH(heap, heads, head))
            continue;
        pending.count = 0;
        is_marked[cy_lint_index(lint, head)] = CY_PUSH(heap, pending, head);
        CY_EACH (const cy_node, node, pending)
            CY_EACH (const cy_pin, pin, node->pins) {
                const cy_pin *next = cy_lint_is_exec_output(pin) ? cy_lint_far_end(lint, pin) : NULL;
                if (next && !is_marked[cy_lint_index(lint, next->node)])
                    is_marked[cy_lint_index(lint, next->node)] = CY_PUSH(heap, pending, next->node);
            }
    }
    return heads;
}

static void report_head(cy_lint *lint, const cy_node *node) {
    bool is_wired = false;
    CY_EACH (const cy_pin, pin, node->pins) {
        if (pin->direction != CY_INPUT || !cy_pin_is_exec(pin))
            continue;
        bool was_cut = cy_lint_was_cut(lint->run, node->graph->blueprint, pin->links.count ? NULL : pin);
        CY_EACH (const cy_pin, source, pin->links)
            // A wire from anything else is an error already.
            was_cut |= !cy_lint_is_exec_output(source) && source->node->cls->role != CY_ROLE_REROUTE;
        if (was_cut)
            return;
        is_wired |= pin->links.count > 0;
    }
    cy_lint_report(lint, node, NULL, "this node will never run: %s",
                   is_wired ? "no event or entry leads to it" : "nothing is wired to its execution input");
}

static bool is_left_over(const cy_lint *lint, const cy_node *node) {
    bool has_output = false;
    CY_EACH (const cy_pin, pin, node->pins) {
        if (pin->direction == CY_OUTPUT && pin->links.count)
            return false;
        has_output |= pin->direction == CY_OUTPUT;
    }
    return has_output && cy_lint_is_pure(lint, node);
}

// A fragment, or a sheet of samples, is not meant to use all of its values.
static bool is_whole(const cy_lint *lint) {
    if (cy_lint_was_cut(lint->run, lint->graph->blueprint, NULL))
        return false;
    CY_EACH (const cy_node, node, lint->nodes)
        if (cy_lint_is_reached(lint, node) && !cy_lint_is_start(lint, node))
            return true;
    return false;
}

// Copied nodes often come without the event that led to them. Saying so once is enough.
static bool is_pasted_fragment(const cy_lint *lint) {
    CY_EACH (const cy_node, node, lint->nodes)
        if (!node->brought_pins || (node->cls->role != CY_ROLE_RESULT && cy_lint_is_start(lint, node)))
            return false;
    return true;
}

static void check(cy_lint *lint) {
    // No head of the first round follows an earlier one. The second drops those that follow a later one.
    cy_lint_nodes heads = find_heads(lint, find_heads(lint, lint->nodes));
    if (heads.count > 1 && is_pasted_fragment(lint))
        heads.count = 1;
    CY_EACH (const cy_node, head, heads)
        report_head(lint, head);
    if (is_whole(lint))
        CY_EACH (const cy_node, node, lint->nodes)
            if (is_left_over(lint, node))
                cy_lint_report(lint, node, NULL, "this node will never run: nothing uses its outputs");
}

const cy_lint_rule cy_never_runs_rule = {
    .code = "never-runs",
    .summary = "A node is unreachable.",
    .explanation =
        "Only what an event or a function's entry leads to is compiled, with the pure nodes that it "
        "uses. The rest is usually a wire that was forgotten, or what an edit left behind.",
    .fix = "wire it in, disable it or delete it",
    .check = check,
};
