// Pure nodes run just before each node that consumes them, dependencies first and once each.
#include "base/limits.h"
#include "compiler/probing.h"
#include "compiler/terms.h"

#include <string.h>

// A node with very many pins, or with long text, costs as much to copy as several statements.
enum { USUAL_PINS = 32, BYTES_PER_STATEMENT = 128 };

// Steps to the pure node behind the input, unless this walk has met it. A wire that closes a cycle is cut.
static void descend(cy_lowerer *lowerer, cy_pin *input) {
    if (!input || !cy_pin_is_data_input(input) || !input->links.count || input->scratch)
        return;
    const cy_pin *source = input->links.items[0];
    cy_node_facts *facts = cy_facts(source->node);
    if (facts->is_on_path) {
        cy_lower_error(lowerer, input, "cycle", "data cycle: this pin reads %s.%s, which depends on it",
                       source->node->name, source->name);
        input->scratch = cy_term_void();
    } else if (facts->is_pure && facts->is_live && facts->walk != lowerer->walk) {
        facts->walk = lowerer->walk;
        facts->is_on_path = CY_PUSH(&lowerer->arena.heap, lowerer->path, (cy_schedule_step){source->node, 0});
    }
}

// Fills lowerer->schedule.
static void schedule(cy_lowerer *lowerer, cy_pin *const *inputs, uint32_t count) {
    lowerer->walk++;
    lowerer->schedule.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        descend(lowerer, inputs[i]);
        while (lowerer->path.count) {
            cy_schedule_step *step = &lowerer->path.items[lowerer->path.count - 1];
            if (step->next_pin < step->node->pins.count) {
                descend(lowerer, step->node->pins.items[step->next_pin++]);
                continue;
            }
            cy_facts(step->node)->is_on_path = false;
            (void)CY_PUSH(&lowerer->arena.heap, lowerer->schedule, step->node);
            lowerer->path.count--;
        }
    }
}

static size_t cost_of_text(const char *text) {
    return text ? strlen(text) / BYTES_PER_STATEMENT : 0;
}

// Reading one of its own variables gives no statement.
size_t cy_expected_statements(const cy_node *node) {
    const cy_lowering *lowering = node->cls->lowering;
    bool is_free = node->cls->role == CY_ROLE_GET;
    size_t extra = node->pins.count > USUAL_PINS ? node->pins.count - USUAL_PINS : 0;
    CY_EACH (cy_pin, pin, node->pins) {
        is_free = is_free && !(pin->direction == CY_INPUT && pin->links.count);
        extra += pin->links.count ? 0 : cost_of_text(pin->literal ? pin->literal : pin->default_literal);
    }
    return extra + (lowering && lowering->count_statements ? lowering->count_statements(node) : !is_free);
}

static void exceed(cy_lowerer *lowerer, const cy_node *node) {
    cy_front_exceed(lowerer, node, CY_MAX_STATEMENTS,
                    "statements, once pure nodes are copied to their consumers");
}

void cy_check_schedule(cy_lowerer *lowerer) {
    CY_EACH (cy_node, node, lowerer->body->live) {
        if (cy_facts(node)->is_pure)
            continue;
        schedule(lowerer, node->pins.items, node->pins.count);
        lowerer->expected_statements += cy_expected_statements(node);
        CY_EACH (cy_node, pure, lowerer->schedule) {
            cy_node_facts *facts = cy_facts(pure);
            if (!facts->copies++)
                facts->cost = (uint32_t)cy_expected_statements(pure);
            lowerer->expected_statements += facts->cost;
        }
        if (lowerer->expected_statements > CY_MAX_STATEMENTS) {
            exceed(lowerer, node);
            return;
        }
    }
}

// A node may give more statements than were expected. Its first copy tells of the rest.
static void lower_and_count(cy_lowerer *lowerer, cy_node *node) {
    size_t before = lowerer->statement_count;
    cy_arena arena;
    cy_arena_init(&arena, lowerer->heap);
    lowerer->copy_arena = &arena;
    cy_lower_node(lowerer, node);
    lowerer->copy_arena = NULL;
    lowerer->arena.heap.failed |= arena.heap.failed;
    cy_arena_free(&arena);
    lowerer->copied_statements += (uint64_t)cy_facts(node)->copies * (lowerer->statement_count - before);
    cy_facts(node)->copies = 0;
    if (lowerer->copied_statements > CY_MAX_STATEMENTS)
        exceed(lowerer, node);
}

// After an error the outputs are void, so that it is not reported again by each node that reads them.
static void lower_pure(cy_lowerer *lowerer, cy_node *node) {
    size_t errors = lowerer->diagnostics->errors;
    bool follows_error = cy_facts(node)->has_open_wildcard;
    CY_EACH (cy_pin, pin, node->pins) {
        if (pin->direction == CY_OUTPUT)
            pin->scratch = NULL;
        else if (pin->scratch || (pin->links.count && pin->links.items[0]->scratch == cy_term_void()))
            follows_error = true;
    }
    lower_and_count(lowerer, node);
    follows_error = follows_error || lowerer->diagnostics->errors != errors;
    CY_EACH (cy_pin, pin, node->pins) {
        if (pin->direction == CY_INPUT || pin->scratch || !pin->links.count)
            continue;
        if (!follows_error)
            cy_lower_error(lowerer, pin, "unknown-pin", "this pin is wired, but the node gives it no value");
        pin->scratch = cy_term_void();
    }
}

void cy_lower_evaluate(cy_lowerer *lowerer, cy_pin *const *inputs, uint32_t count) {
    cy_node *consumer = lowerer->node;
    schedule(lowerer, inputs, count);
    CY_EACH (cy_node, node, lowerer->schedule)
        if (!cy_front_must_stop(lowerer))
            lower_pure(lowerer, node);
    lowerer->node = consumer;
    cy_probe_values(lowerer, inputs, count);
}
