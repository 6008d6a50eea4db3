// Arrays that change while a ForEach goes through them.
#include "review/lint/flow.h"

typedef struct array_check {
    cy_flow *flow;
    cy_key *changes;  // For each node, the array that it changes, or 0
    cy_table changed; // All of those
    cy_points pass, going_on;
} array_check;

// Unreal marks even the arrays that it changes as const, so the library's signature decides.
static cy_key array_changed_by(const cy_flow *flow, const cy_node *node) {
    if (node->cls->role == CY_ROLE_SET)
        return cy_flow_storage(flow, cy_node_output(node, "Output_Get"));
    const cy_function *function = cy_flow_callee(flow->lint, node);
    if (!function || !function->def || !function->input_count || cy_equal(function->name, "Array_Set") ||
        !cy_flow_is_written(function->parameters))
        return 0;
    return cy_flow_storage(flow,
                           cy_lint_far_end(flow->lint, cy_node_input(node, function->parameters->name)));
}

// A reverse loop has passed whatever these move or add.
static bool suits_reverse_loop(const cy_node *node) {
    static const char *const names[] = {"Array_Remove", "Array_RemoveItem", "Array_Swap",  "Array_Insert",
                                        "Array_Add",    "Array_AddUnique",  "Array_Append"};
    for (size_t i = 0; i < CY_COUNT(names); i++)
        if (node->cls->role == CY_ROLE_CALL && cy_equal_folded(node->target.name, names[i]))
            return true;
    return false;
}

// Keeps off the loop and its Break, and off what an opaque node may put off until later.
static bool stays_in_unbroken_pass(const cy_point *from, const cy_point *to, const void *context) {
    (void)from;
    const cy_point *body = context;
    if (to->node == body->node)
        return to == body->end;
    return cy_flow_dominates(body, to) && !(to->step == CY_STEP_OPAQUE && to->pin);
}

static void check_loop(array_check *c, const cy_node *loop) {
    cy_lint *lint = c->flow->lint;
    cy_point *body = cy_flow_point(c->flow, cy_flow_body(loop));
    cy_key array = cy_flow_storage(c->flow, cy_lint_far_end(lint, cy_node_input(loop, "Array")));
    if (!body || !cy_table_get(&c->changed, array) ||
        !cy_flow_search(c->flow, body, CY_WAY_NEXT, stays_in_unbroken_pass, body, &c->pass) ||
        !cy_flow_search(c->flow, body->end, CY_WAY_PREVIOUS, stays_in_unbroken_pass, body, &c->going_on))
        return;
    bool is_reverse = cy_node_is(loop, "ReverseForEachLoop");
    CY_EACH (const cy_point, point, c->pass)
        if (cy_point_is_node(point) && cy_flow_found(c->flow, point) &&
            c->changes[cy_lint_index(lint, point->node)] == array &&
            !(is_reverse && suits_reverse_loop(point->node)))
            cy_lint_report(
                lint, point->node, NULL,
                "%s changes the array that the %s around it is going through, which may then skip or "
                "repeat elements",
                cy_lint_title(lint, point->node), cy_lint_title(lint, loop));
}

static void check_arrays(cy_lint *lint) {
    array_check c = {.flow = cy_flow_of(lint),
                     .changes = CY_NEW_ARRAY(lint->arena, cy_key, lint->nodes.count + 1)};
    if (!c.flow || !c.changes)
        return;
    CY_EACH (const cy_node, node, lint->nodes) {
        cy_key array = cy_flow_point(c.flow, node) ? array_changed_by(c.flow, node) : 0;
        c.changes[node_index] = array;
        if (array)
            cy_table_put(&lint->arena->heap, &c.changed, array, node);
    }
    CY_EACH (const cy_node, node, lint->nodes)
        if (cy_node_is(node, "ForEachLoop") || cy_node_is(node, "ForEachLoopWithBreak") ||
            cy_node_is(node, "ReverseForEachLoop"))
            check_loop(&c, node);
}

const cy_lint_rule cy_array_changed_in_loop_rule = {
    .code = "array-changed-in-loop",
    .summary = "An array is changed inside its own ForEach.",
    .explanation =
        "The loop keeps only an index, and reads the array again for each pass. Removing an element "
        "skips the next one, and added elements are visited too, perhaps for ever.",
    .fix = "loop over a copy, remove in a ReverseForEachLoop, or Break after the change",
    .check = check_arrays,
};
