// A change made in place, to a copy that nothing reads afterwards.
#include "base/limits.h"
#include "graph/index.h"
#include "graph/scope.h"
#include "review/lint/flow.h"
#include "review/lint/pulses.h"
#include "review/lint/run.h"

typedef struct search {
    cy_lint *lint;
    const cy_pin **written; // By node
    cy_table readers;       // Counts, by storage_key
} search;

// A user's function may take a reference only to save a copy, so it does not count.
static const cy_pin *written_pin(const cy_lint *lint, const cy_node *node) {
    if (node->cls->role == CY_ROLE_PLAIN && !cy_node_is(node, "External")) {
        CY_EACH (const cy_pin, pin, node->pins)
            if (cy_lint_is_data_input(pin) && pin->flags & CY_PIN_REFERENCE &&
                (cy_equal(pin->name, "StructRef") || cy_node_is(node, "SetByRef")))
                return pin;
        return NULL;
    }
    const cy_function *function = cy_flow_callee(lint, node);
    if (!function || !function->def || !function->input_count || function->flags & CY_FUNCTION_PURE)
        return NULL;
    const cy_field *first = &function->parameters[0];
    bool is_written = cy_flow_is_written(first);
    return is_written && first->type->ref.container != CY_SINGLE ? cy_node_input(node, first->name) : NULL;
}

// The function's input that this output gives, if it is passed by value.
static const cy_declaration *value_parameter(const cy_lint *lint, const cy_pin *output) {
    const cy_node *node = output->node;
    const cy_declaration *found = NULL;
    if (lint->graph->kind == CY_FUNCTION_GRAPH && node->cls->role == CY_ROLE_ENTRY)
        found = cy_index_find_declaration(lint->graph->blueprint, &lint->graph->inputs, NULL,
                                          cy_pin_whole(output)->name);
    else if (node->target.is_local && node->target.name)
        found =
            cy_index_find_declaration(lint->graph->blueprint, &lint->graph->inputs, NULL, node->target.name);
    return found && !(found->flags & CY_FIELD_REFERENCE) ? found : NULL;
}

static cy_key storage_key(const cy_lint *lint, const cy_pin *output) {
    const void *parameter = value_parameter(lint, output);
    return cy_key_of_pointer(parameter ? parameter : cy_pin_whole(output));
}

static void count_readers(search *s, const cy_pin *input) {
    cy_lint *lint = s->lint;
    cy_pins links = cy_lint_links(lint, input);
    CY_EACH (const cy_pin, source, links) {
        cy_key key = storage_key(lint, source);
        uint32_t *count = cy_table_get(&s->readers, key);
        if (!count && (count = CY_NEW(lint->arena, uint32_t)))
            cy_table_put(&lint->arena->heap, &s->readers, key, count);
        if (count)
            ++*count;
    }
}

static uint32_t readers_of(const search *s, const cy_pin *output) {
    const uint32_t *count = output ? cy_table_get(&s->readers, storage_key(s->lint, output)) : NULL;
    return count ? *count : 0;
}

// The input whose storage the node's outputs lie in, or NULL.
static const cy_pin *passed_on(const cy_node *node) {
    bool passes = node->cls->role == CY_ROLE_BREAK ||
                  (cy_node_is(node, "ArrayGet") && cy_node_flag(node, "bReturnByRefDesired", true));
    CY_EACH (const cy_pin, pin, node->pins)
        if (passes && cy_lint_is_data_input(pin))
            return pin;
    return cy_node_is(node, "SetMembers") ? cy_node_input(node, "StructRef") : NULL;
}

static bool is_copy(const cy_lint *lint, const cy_pin *output) {
    const cy_node *node = output->node;
    switch (node->cls->role) {
    case CY_ROLE_GET:
    case CY_ROLE_SET:
    case CY_ROLE_ENTRY: return value_parameter(lint, output) != NULL;
    case CY_ROLE_INSTANCE: return false;
    default:
        return cy_node_is(node, "ArrayGet") ||
               !(cy_pin_whole(output)->flags & CY_PIN_REFERENCE || cy_node_is(node, "TemporaryVariable") ||
                 cy_node_is(node, "Select"));
    }
}

// Whether each reader gets a copy of its own.
static bool is_fresh(const cy_lint *lint, const cy_node *node) {
    return node->cls->role != CY_ROLE_GET && (cy_lint_is_pure(lint, node) || cy_pulse_repeats_at(node));
}

// The output that made the copy, unless the input is a variable's storage or the copy is read elsewhere.
static const cy_pin *unread_copy(const search *s, const cy_pin *input) {
    bool is_read = false;
    for (uint32_t steps = 0; steps < CY_MAX_NESTING; steps++) {
        const cy_pin *output = cy_lint_far_end(s->lint, input);
        if (!output)
            return NULL;
        const cy_node *node = output->node;
        bool counts_as_reader = s->written[cy_lint_index(s->lint, input->node)] != input;
        is_read |= readers_of(s, output) > counts_as_reader;
        input = passed_on(node);
        if (!input)
            return is_copy(s->lint, output) && (!is_read || is_fresh(s->lint, node)) ? output : NULL;
        if (is_read && !cy_lint_is_pure(s->lint, node))
            return NULL;
    }
    return NULL;
}

// A change that is handed on is judged where it arrives.
static bool hands_on(const cy_node *node) {
    const cy_pin *output = cy_node_output(node, "StructOut");
    return output && cy_pin_is_wired(output);
}

static void check(cy_lint *lint) {
    search s = {lint, CY_NEW_ARRAY(lint->arena, const cy_pin *, lint->nodes.count + 1)};
    if (!s.written)
        return;
    CY_EACH (const cy_node, node, lint->nodes) {
        s.written[node_index] = written_pin(lint, node);
        CY_EACH (const cy_pin, pin, node->pins)
            if (cy_lint_is_data_input(pin) && pin != s.written[node_index])
                count_readers(&s, pin);
    }
    // What is missing from a fragment may read the copy.
    if (cy_lint_was_cut(lint->run, lint->graph->blueprint, NULL))
        return;
    CY_EACH (const cy_node, node, lint->nodes) {
        const cy_pin *input = s.written[node_index];
        const cy_pin *copy =
            input && cy_lint_is_reached(lint, node) && !hands_on(node) ? unread_copy(&s, input) : NULL;
        if (copy)
            cy_lint_report(lint, node, input, "this changes a copy, from %s.%s, and the change is lost",
                           copy->node->name, copy->name);
    }
}

const cy_lint_rule cy_lost_change_rule = {
    .code = "lost-change",
    .summary = "Set Members, or a change to a container, is made on a temporary copy.",
    .explanation = "Structs and containers are values. A function's result, a loop's Array Element, Get (a "
                   "copy), a map's Find and an input that is passed by value are all copies, so changing one "
                   "leaves the original as it was.",
    .fix = "wire in a variable or a reference, or store the changed copy back",
    .check = check,
};
