// WhileLoops whose condition nothing in their body changes.
#include "graph/index.h"
#include "review/lint/flow.h"

// What a condition depends on. Variables go by name alone, so those of different objects count as one.
typedef struct condition {
    cy_flow *flow;
    cy_table inputs; // Variables, and nodes whose outputs it reads
    bool is_shared;  // Other graphs can change one of them
    bool has_alias;  // One is a reference, which may stand for any variable outside the function
    cy_pins reads, written;
} condition;

// Of the variable or parameter that the output shows, or NULL.
static const char *variable_name(const cy_pin *output) {
    if (cy_flow_is_variable(output->node))
        return output->node->target.name;
    return output->node->cls->role == CY_ROLE_ENTRY ? cy_pin_whole(output)->name : NULL;
}

static cy_key key_of(const cy_pin *output) {
    const char *name = variable_name(output);
    return name ? cy_key_of_name(name) : cy_key_of_pointer(output->node);
}

static bool is_member(const cy_pin *output) {
    return cy_flow_is_variable(output->node) && !output->node->target.is_local;
}

static bool is_alias(const cy_lint *lint, const cy_pin *output) {
    const char *name = is_member(output) ? NULL : variable_name(output);
    const cy_declaration *input =
        name ? cy_index_find_declaration(lint->graph->blueprint, &lint->graph->inputs, NULL, name) : NULL;
    return input && (input->flags & CY_FIELD_REFERENCE);
}

// Whether it may run a graph, or let time pass so that one runs.
static bool runs_others(const cy_lint *lint, const cy_node *node) {
    static const char *const kinds[] = {"Macro", "External",   "CallDispatcher",  "Timeline",
                                        "Wait",  "SpawnActor", "ConstructObject", "MathExpression"};
    for (size_t i = 0; i < CY_COUNT(kinds); i++)
        if (cy_node_is(node, kinds[i]))
            return true;
    const cy_function *function = cy_flow_callee(lint, node);
    return node->cls->role == CY_ROLE_CALL && !(function && function->flags & CY_FUNCTION_CONTAINED);
}

// Whether the output can change with no write to a variable or run of its node that shows in this graph. A
// ForEach's element and the output of Set Members show other storage.
static bool changes_unseen(const cy_flow *flow, const cy_node *node) {
    const cy_lint *lint = flow->lint;
    if (!cy_lint_is_pure(lint, node))
        return node->cls->role == CY_ROLE_INSTANCE || cy_node_is(node, "SetMembers") ||
               cy_node_input(node, "Array") ||
               (node->cls->role == CY_ROLE_ENTRY && lint->graph->kind == CY_MACRO_GRAPH);
    const cy_function *function = cy_flow_callee(lint, node);
    return runs_others(lint, node) || (function && !(function->flags & CY_FUNCTION_DETERMINISTIC));
}

// False if it may change by itself.
static bool read_condition(condition *c, const cy_node *loop) {
    const cy_lint *lint = c->flow->lint;
    c->inputs = (cy_table){0};
    c->is_shared = c->has_alias = false;
    if (!cy_flow_reads(c->flow, loop, NULL, false, &c->reads))
        return false;
    CY_EACH (const cy_pin, output, c->reads) {
        if (changes_unseen(c->flow, output->node))
            return false;
        bool is_kept = lint->graph->kind != CY_FUNCTION_GRAPH && !cy_lint_is_pure(lint, output->node);
        c->has_alias |= is_alias(lint, output);
        c->is_shared |=
            c->has_alias || is_kept || is_member(output) || output->type->item.kind == CY_KIND_OBJECT;
        cy_table_put(&lint->arena->heap, &c->inputs, key_of(output), output);
    }
    return true;
}

static bool write_matters(const condition *c, const cy_pin *output) {
    return cy_table_get(&c->inputs, key_of(output)) || (c->has_alias && is_member(output)) ||
           (c->is_shared && is_alias(c->flow->lint, output));
}

static bool may_write(const cy_function *function, const cy_pin *input) {
    const cy_field *parameter = function ? cy_function_find_parameter(function, input->name, false) : NULL;
    if (parameter)
        return cy_flow_is_written(parameter);
    return input->flags & CY_PIN_REFERENCE || input->node->cls->role == CY_ROLE_INSTANCE;
}

static bool may_change(condition *c, const cy_node *node) {
    const cy_lint *lint = c->flow->lint;
    if (!cy_flow_spend(c->flow, node->pins.count) || (c->is_shared && runs_others(lint, node)))
        return true;
    const cy_function *function = cy_flow_callee(lint, node);
    CY_EACH (const cy_pin, pin, node->pins) {
        if (!cy_lint_is_data_input(pin) || !may_write(function, pin))
            continue;
        if (!cy_flow_reads(c->flow, node, pin, false, &c->written))
            return true;
        CY_EACH (const cy_pin, output, c->written)
            if (write_matters(c, output) || cy_node_is(output->node, "SetMembers"))
                return true;
    }
    return false;
}

static bool may_end_loop(condition *c, const cy_point *point) {
    const cy_node *node = point->node;
    if (node->cls->role == CY_ROLE_RESULT || cy_table_get(&c->inputs, cy_key_of_pointer(node)))
        return true;
    if (!cy_point_is_node(point))
        return false;
    const cy_pin *set = node->cls->role == CY_ROLE_SET ? cy_node_output(node, "Output_Get") : NULL;
    if (node->cls->role == CY_ROLE_SET && (!set || write_matters(c, set)))
        return true;
    // A loop that waits and never ends is a way to repeat something.
    if (point->step == CY_STEP_WAIT || point->step == CY_STEP_OPAQUE || may_change(c, node) ||
        !cy_flow_reads(c->flow, node, NULL, false, &c->reads))
        return true;
    CY_EACH (const cy_pin, output, c->reads)
        if (cy_lint_is_pure(c->flow->lint, output->node) && may_change(c, output->node))
            return true;
    return false;
}

static bool stays_in_body(const cy_point *from, const cy_point *to, const void *loop) {
    (void)from;
    return to->node != loop;
}

static bool is_stuck(condition *c, const cy_node *loop, cy_points *pass) {
    cy_point *body = cy_flow_point(c->flow, cy_flow_body(loop));
    if (!body || !read_condition(c, loop) ||
        !cy_flow_search(c->flow, body, CY_WAY_WIRED, stays_in_body, loop, pass))
        return false;
    CY_EACH (const cy_point, point, *pass)
        if (may_end_loop(c, point))
            return false;
    return true;
}

static void check_conditions(cy_lint *lint) {
    condition c = {.flow = cy_flow_if_whole(lint)};
    cy_points pass = {0};
    CY_EACH (const cy_node, node, lint->nodes)
        if (c.flow && cy_node_is(node, "WhileLoop") && is_stuck(&c, node, &pass))
            cy_lint_report(
                lint, node, cy_node_input(node, "Condition"),
                "nothing in the loop's body changes this condition, so the loop never starts or never ends");
}

const cy_lint_rule cy_unchanging_condition_rule = {
    .code = "unchanging-condition",
    .summary = "Nothing in a WhileLoop's body changes its condition.",
    .explanation =
        "Nothing else runs while the loop does, and a node that has execution pins is not run again by "
        "reading its output. If the condition is true once, the loop goes on until it is stopped as a runaway.",
    .fix = "change what the condition reads inside the body, or leave by a Return",
    .check = check_conditions,
};
