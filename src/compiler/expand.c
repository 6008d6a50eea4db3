// Readies the nodes of the working copy, and lets each class rewrite its own.
#include "compiler/front.h"
#include "graph/edit.h"
#include "graph/rebuild.h"

struct cy_expander {
    cy_lowerer *lowerer;
    cy_node *node; // Being expanded
    cy_nodes queue;
};

static bool give_facts(cy_lowerer *lowerer, cy_node *node, cy_key key, const cy_inlining *within) {
    cy_node_facts *facts = CY_NEW(&lowerer->arena, cy_node_facts);
    if (facts)
        *facts = (cy_node_facts){.key = key, .within = within};
    node->scratch = facts;
    return facts && !cy_front_must_stop(lowerer);
}

static cy_pin *first_exec_output(const cy_node *node) {
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->direction == CY_OUTPUT && cy_pin_is_exec(pin))
            return pin;
    return NULL;
}

static cy_pin *next_input(const cy_node *node) {
    const cy_pin *output = first_exec_output(node);
    return output && output->links.count ? output->links.items[0] : NULL;
}

// Execution passes straight through a disabled node, and what reads it is left unwired.
static void bypass(cy_node *node) {
    cy_pin *next = next_input(node);
    CY_EACH (cy_pin, pin, node->pins)
        if (next && next->node != node && pin->direction == CY_INPUT && cy_pin_is_exec(pin))
            CY_EACH (cy_pin, source, pin->links)
                cy_edit_link(source, next);
    CY_EACH (cy_pin, pin, node->pins)
        cy_edit_unlink_all(pin);
}

// From the far end of a run of them, so that each wire moves once. Each one's scratch leads back along it.
static void bypass_run(cy_node *first) {
    cy_node *last = first;
    first->scratch = first;
    for (const cy_pin *next;
         (next = next_input(last)) && cy_node_is_left_out(next->node) && !next->node->scratch;
         last = next->node)
        next->node->scratch = last;
    for (; last != first; last = last->scratch)
        bypass(last);
    bypass(first);
}

void cy_adopt_nodes(cy_lowerer *lowerer, cy_graph *graph) {
    // Ids are unique only in their graph, so each instance path starts with the graph.
    cy_adopt_nodes_at(lowerer, graph, cy_key_of(graph->id), NULL);
}

void cy_adopt_nodes_at(cy_lowerer *lowerer, cy_graph *graph, cy_key path, const cy_inlining *within) {
    uint32_t kept = 0;
    CY_EACH (cy_node, node, graph->nodes) {
        if (cy_node_is_left_out(node))
            bypass_run(node);
        else if (give_facts(lowerer, node, cy_key_join(path, cy_key_of(node->id)), within))
            graph->nodes.items[kept++] = node;
        else
            return;
    }
    graph->nodes.count = kept;
}

const cy_scope *cy_expand_scope(const cy_expander *expander) {
    return &expander->lowerer->scope;
}

cy_node *cy_add_node_like(cy_lowerer *lowerer, const cy_node *like, const cy_node_class *cls, cy_key label) {
    const cy_node_facts *facts = cy_facts(like);
    cy_node *node = cy_edit_add_node(like->graph, cls, like->id, like->name);
    if (!node)
        return NULL;
    node->line = like->line;
    if (!give_facts(lowerer, node, cy_key_join(facts->key, label), facts->within))
        return NULL;
    cy_facts(node)->drawn = facts->drawn;
    return node;
}

cy_node *cy_expand_add_bare_node(cy_expander *expander, const cy_node_class *cls, cy_key label) {
    const cy_node *origin = expander->node;
    cy_node *node = cy_add_node_like(expander->lowerer, origin, cls, label);
    if (!node)
        return NULL;
    cy_facts(node)->origin = cy_facts(origin)->origin ? cy_facts(origin)->origin : origin;
    return CY_PUSH(&expander->lowerer->arena.heap, expander->queue, node) ? node : NULL;
}

cy_node *cy_expand_add_node(cy_expander *expander, const cy_node_class *cls, cy_reference target,
                            const char *label) {
    cy_node *node = cy_expand_add_bare_node(expander, cls, cy_key_of(label));
    return node && cy_edit_set_target(node, target) && cy_node_rebuild(cy_expand_scope(expander), node)
               ? node
               : NULL;
}

const cy_node *cy_lower_origin(const cy_lowerer *lowerer) {
    return cy_facts(lowerer->node)->origin;
}

static bool has_wildcard(const cy_node *node) {
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_type_ref_has_wildcard(pin->type))
            return true;
    return false;
}

// The nodes that one wave adds are the next wave. Those of the first come with their wildcards resolved.
static void expand_wave(cy_expander *expander, uint32_t first, uint32_t end) {
    cy_lowerer *lowerer = expander->lowerer;
    bool is_open = false;
    for (uint32_t i = first; i < end && !cy_front_must_stop(lowerer); i++) {
        expander->node = expander->queue.items[i];
        is_open = is_open || (first > 0 && has_wildcard(expander->node));
        cy_expand_split_pins(expander, expander->node);
    }
    if (is_open && !cy_front_must_stop(lowerer))
        cy_graph_resolve_wildcards(&lowerer->scope, expander->node->graph);
    for (uint32_t i = first; i < end && !cy_front_must_stop(lowerer); i++) {
        expander->node = expander->queue.items[i];
        const cy_lowering *lowering = expander->node->cls->lowering;
        if (lowering && lowering->expand && !expander->node->is_removed)
            lowering->expand(expander, expander->node);
    }
}

void cy_expand_graph(cy_lowerer *lowerer, cy_graph *graph) {
    cy_expander expander = {.lowerer = lowerer};
    CY_EACH (cy_node, node, graph->nodes)
        if (!CY_PUSH(&lowerer->arena.heap, expander.queue, node))
            return;
    for (uint32_t first = 0; first < expander.queue.count && !cy_front_must_stop(lowerer);) {
        uint32_t end = expander.queue.count;
        expand_wave(&expander, first, end);
        first = end;
    }
    CY_LIST_FREE(&lowerer->arena.heap, expander.queue);
}
