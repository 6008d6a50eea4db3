// The pure nodes that one statement runs, and which of them need a name.
//
// A node runs once in a statement, so one that is used twice is bound by `let`. So is one at the end of a
// long chain, which bounds the recursion that writes expressions.
#include "base/limits.h"
#include "review/show/listing.h"

enum { MAX_DEPTH = 16, MAX_PLACE_DEPTH = 6 };

bool cy_show_is_element(const cy_pin *output) {
    const char *name = cy_pin_whole(output)->name;
    return output->node->cls->unreal_macro &&
           (cy_equal(name, "Array Element") || cy_equal(name, "ArrayElement"));
}

static bool reads_in_place(const cy_node *node) {
    cy_role role = node->cls->role;
    return cy_role_is_variable(role) || role == CY_ROLE_BREAK || cy_node_is(node, "Self") ||
           cy_node_is(node, "TemporaryVariable");
}

// Of an impure node, only one input has a part in what its evaluated output gives.
static bool is_operand(const cy_shown *it, const cy_pin *pin) {
    return it->form == CY_FORM_PURE ||
           cy_equal(pin->name, it->node->cls->role == CY_ROLE_SET ? "self" : "Array");
}

static const cy_pin *first_source(cy_listing *listing, const cy_shown *it) {
    CY_EACH (const cy_pin, pin, it->data_inputs)
        if (is_operand(it, pin))
            return cy_show_far_end(listing, pin, 0);
    return NULL;
}

bool cy_show_names_element(cy_listing *listing, const cy_node *loop) {
    const cy_shown *it = cy_shown_of(listing, loop);
    for (int depth = 0; depth < MAX_PLACE_DEPTH; depth++) {
        const cy_pin *source = first_source(listing, it);
        if (!source)
            return true;
        it = cy_shown_of(listing, source->node);
        if (!reads_in_place(it->node) && !cy_show_is_element(source))
            return it->form != CY_FORM_PURE;
    }
    return false;
}

bool cy_show_is_evaluated(cy_listing *listing, const cy_pin *output) {
    const cy_node *node = output->node;
    return cy_shown_of(listing, node)->form == CY_FORM_PURE || node->cls->role == CY_ROLE_SET ||
           (cy_show_is_element(output) && !cy_show_names_element(listing, node));
}

static cy_shown *evaluated_source(cy_listing *listing, const cy_pin *input, uint32_t link) {
    const cy_pin *source = cy_show_far_end(listing, input, link);
    return source && cy_show_is_evaluated(listing, source) ? cy_shown_of(listing, source->node) : NULL;
}

// Whether it may matter when it runs, as for a random number.
static bool may_have_effect(const cy_listing *listing, const cy_node *node) {
    const cy_function *function = cy_show_function(listing, node);
    if (function)
        return !(function->flags & CY_FUNCTION_DETERMINISTIC);
    return node->cls->role == CY_ROLE_CALL || node->cls->role == CY_ROLE_INSTANCE ||
           cy_node_is(node, "External") || cy_node_is(node, "MathExpression");
}

// Its operands are finished, but for one that closes a cycle.
static void finish(cy_listing *listing, cy_shown *it) {
    it->is_place = reads_in_place(it->node);
    it->has_effect = may_have_effect(listing, it->node);
    CY_EACH (const cy_pin, pin, it->data_inputs)
        for (uint32_t i = 0; is_operand(it, pin) && i < pin->links.count; i++) {
            const cy_shown *operand = evaluated_source(listing, pin, i);
            if (!operand || operand->is_bound)
                continue;
            it->depth = operand->depth < it->depth ? it->depth : operand->depth + 1;
            it->is_place &= operand->is_place && pin->links.count == 1;
            it->has_effect |= operand->has_effect;
        }
    it->is_place &= it->depth < MAX_PLACE_DEPTH;
    it->is_bound |= it->depth >= MAX_DEPTH;
    it->is_on_path = false;
    cy_show_push(listing, &listing->schedule, it);
}

// Pushed last first, so that the first is on top.
static void push_sources(cy_listing *listing, const cy_pin *input) {
    for (uint32_t i = input->parts.count; i-- > 0;)
        push_sources(listing, input->parts.items[i]);
    for (uint32_t i = input->links.count; i-- > 0;) {
        cy_shown *source = evaluated_source(listing, input, i);
        if (source)
            cy_show_push(listing, &listing->path, source);
    }
    listing->work += input->links.count;
}

// The stack holds a node for each use that is still to be counted, and NULL above a node that is open.
static void walk(cy_listing *listing) {
    cy_shown_list *stack = &listing->path;
    while (stack->count && !listing->arena->heap.failed) {
        cy_shown *it = stack->items[--stack->count];
        if (!it) {
            finish(listing, stack->items[--stack->count]);
        } else if (it->statement == listing->statement) {
            it->is_bound |= it->is_on_path || !it->is_place;
        } else {
            it->statement = listing->statement;
            it->is_on_path = true;
            it->is_bound = false;
            it->depth = 0;
            stack->count++;
            cy_show_push(listing, stack, NULL);
            for (uint32_t i = it->data_inputs.count; i-- > 0;)
                if (is_operand(it, it->data_inputs.items[i]) && !it->data_inputs.items[i]->parent)
                    push_sources(listing, it->data_inputs.items[i]);
        }
    }
    stack->count = 0;
}

bool cy_show_schedule(cy_listing *listing, const cy_node *node, const cy_pin *only) {
    listing->statement++;
    listing->schedule.count = 0;
    if (listing->work > CY_MAX_STATEMENTS)
        return false;
    const cy_pins *inputs = &cy_shown_of(listing, node)->data_inputs;
    for (uint32_t i = inputs->count; i-- > 0;) {
        const cy_pin *pin = inputs->items[i];
        if (only ? pin == only : !pin->parent)
            push_sources(listing, pin);
    }
    walk(listing);
    // A binding runs ahead of its statement, so an effect that comes before its own must be bound too.
    bool has_binding = false, is_overtaken = false;
    for (uint32_t i = listing->schedule.count; i-- > 0;) {
        cy_shown *it = listing->schedule.items[i];
        it->is_bound |= is_overtaken && may_have_effect(listing, it->node);
        is_overtaken |= it->is_bound && it->has_effect;
        has_binding |= it->is_bound;
    }
    return has_binding;
}
