// Finds where execution starts, and keeps the impure nodes that it reaches and the pure ones that they need.
#include "compiler/front.h"

static cy_function *function_of(cy_lowerer *lowerer, const cy_node *node) {
    const cy_body *body = lowerer->body;
    bool is_event = node->cls->role == CY_ROLE_EVENT;
    if (is_event != !body->graph) {
        cy_lower_error(lowerer, NULL, "misplaced-node", "%s",
                       is_event ? "an event cannot be in a function"
                                : "a function's entry cannot be in an event graph");
        return NULL;
    }
    const char *name = is_event ? node->target.name : body->graph->name;
    const cy_function *function =
        is_event ? cy_class_find_function(lowerer->scope.self, NULL, name) : body->function;
    if (function && function->cls == lowerer->scope.self)
        return (cy_function *)function; // The class being compiled is ours to change
    cy_lower_error(lowerer, NULL, "unknown-function", "%s does not declare %s", lowerer->scope.self->name,
                   name ? name : "an event with no name");
    return NULL;
}

static bool add_start(cy_lowerer *lowerer, cy_node *node) {
    lowerer->node = node;
    cy_function *function = function_of(lowerer, node);
    if (!function)
        return false;
    cy_start *other = cy_table_get(&lowerer->starts, cy_key_of_pointer(function));
    if (other && !node->cls->lowering->shares_event) {
        cy_lower_error(lowerer, NULL, "duplicate-entry", "%s already starts at %s", function->name,
                       other->node->name);
        return true;
    }
    cy_start *start = CY_NEW(&lowerer->arena, cy_start);
    if (!start)
        return false;
    *start = (cy_start){.node = node, .function = function, .last = start};
    cy_facts(node)->start = start;
    if (other) {
        other->last = other->last->next = start;
        return true;
    }
    return cy_table_put(&lowerer->arena.heap, &lowerer->starts, cy_key_of_pointer(function), start) &&
           CY_PUSH(&lowerer->arena.heap, lowerer->body->starts, start);
}

static bool keep(cy_lowerer *lowerer, cy_node *node) {
    cy_node_facts *facts = cy_facts(node);
    if (facts->is_live)
        return false;
    facts->is_live = CY_PUSH(&lowerer->arena.heap, lowerer->body->live, node);
    return facts->is_live;
}

// Depth first and in pin order, so that a listing reads as the graph runs.
static void keep_executed(cy_lowerer *lowerer, cy_node *root, cy_nodes *pending) {
    cy_heap *heap = &lowerer->arena.heap;
    (void)CY_PUSH(heap, *pending, root);
    while (pending->count) {
        cy_node *node = pending->items[--pending->count];
        for (uint32_t i = keep(lowerer, node) ? node->pins.count : 0; i-- > 0;) {
            const cy_pin *pin = node->pins.items[i];
            if (pin->direction == CY_OUTPUT && cy_pin_is_exec(pin))
                CY_EACH (cy_pin, next, pin->links)
                    (void)CY_PUSH(heap, *pending, next->node);
        }
    }
}

// A pure node that stands for an impure one's output, as a loop's element does, is pruned with it.
static bool can_be_evaluated(const cy_node *node) {
    const cy_node_facts *facts = cy_facts(node);
    const cy_node_facts *origin =
        facts->origin && !facts->origin->is_removed ? cy_facts(facts->origin) : NULL;
    return facts->is_pure && (!origin || origin->is_pure || origin->is_live);
}

static void keep_evaluated(cy_lowerer *lowerer) {
    CY_EACH (cy_node, node, lowerer->body->live)
        CY_EACH (cy_pin, pin, node->pins)
            if (cy_pin_is_data_input(pin))
                CY_EACH (cy_pin, source, pin->links)
                    if (can_be_evaluated(source->node))
                        keep(lowerer, source->node);
}

// A data input keeps its wire from a pruned node, since an unwired one would mean its literal, or self.
static bool serves_pruned(const cy_pin *pin, const cy_pin *other) {
    return !cy_facts(other->node)->is_live && !cy_pin_is_data_input(pin);
}

void cy_prune(cy_lowerer *lowerer) {
    cy_body *body = lowerer->body;
    cy_nodes pending = {0};
    CY_EACH (cy_graph, graph, body->graphs) {
        CY_EACH (cy_node, node, graph->nodes)
            cy_facts(node)->is_pure = cy_node_is_pure(node) && !cy_node_is_entry(node);
        CY_EACH (cy_node, node, graph->nodes)
            if (cy_node_is_entry(node) ? add_start(lowerer, node)
                                       : cy_node_counts_as_reached(node) && !cy_facts(node)->is_pure)
                keep_executed(lowerer, node, &pending);
    }
    keep_evaluated(lowerer);
    CY_EACH (cy_node, node, body->live)
        CY_EACH (cy_pin, pin, node->pins)
            cy_pin_drop_links(pin, serves_pruned);
    CY_LIST_FREE(&lowerer->arena.heap, pending);
}
