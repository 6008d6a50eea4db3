// A graph as it runs: its nodes, the true ends of its wires, and what execution reaches.
#include "base/limits.h"
#include "review/lint/lint.h"

typedef struct node_facts {
    uint32_t index;
    bool is_pure, is_reached;
} node_facts;

typedef struct wire_end {
    cy_pins links;  // Of a pin that is seen
    cy_pin *fellow; // On the other side of a collapsed graph's border
    cy_pin *beyond; // Of a pin that is passed through, once it has been followed
    bool is_followed;
} wire_end;

static node_facts *facts_of(const cy_lint *lint, const cy_node *node) {
    return cy_table_get(&lint->facts, cy_key_of_pointer(node));
}

static wire_end *end_of(cy_lint *lint, const cy_pin *pin) {
    wire_end *end = cy_table_get(&lint->ends, cy_key_of_pointer(pin));
    if (end)
        return end;
    end = CY_NEW(lint->arena, wire_end);
    return end && cy_table_put(&lint->arena->heap, &lint->ends, cy_key_of_pointer(pin), end) ? end : NULL;
}

// Listing

static bool is_entry_or_result(const cy_node *node) {
    return node->cls->role == CY_ROLE_ENTRY || node->cls->role == CY_ROLE_RESULT;
}

static cy_key border_key(const cy_pin *pin, bool is_inside, bool by_name) {
    return cy_key_join(((pin->direction == CY_INPUT) != is_inside) * 2U + by_name,
                       by_name ? cy_key_of_name(pin->name) : cy_key_of(pin->id));
}

static void join_border(cy_lint *lint, const cy_node *instance) {
    cy_table outside = {0};
    CY_EACH (cy_pin, pin, instance->pins)
        for (int by_name = 0; by_name < 2; by_name++)
            cy_table_put(&lint->arena->heap, &outside, border_key(pin, false, by_name), pin);
    CY_EACH (const cy_node, node, instance->inner->nodes)
        for (uint32_t i = 0; is_entry_or_result(node) && i < node->pins.count; i++) {
            cy_pin *pin = node->pins.items[i], *fellow = cy_table_get(&outside, border_key(pin, true, true));
            fellow = fellow ? fellow : cy_table_get(&outside, border_key(pin, true, false));
            wire_end *inner = fellow ? end_of(lint, pin) : NULL, *outer = inner ? end_of(lint, fellow) : NULL;
            if (outer)
                inner->fellow = fellow, outer->fellow = pin;
        }
}

static void list_node(cy_lint *lint, const cy_node *node) {
    node_facts *facts = CY_NEW(lint->arena, node_facts);
    if (!facts || !CY_PUSH(&lint->arena->heap, lint->nodes, node))
        return;
    *facts = (node_facts){lint->nodes.count - 1, cy_node_is_pure(node) && !is_entry_or_result(node)};
    cy_table_put(&lint->arena->heap, &lint->facts, cy_key_of_pointer(node), facts);
}

static void list_nodes(cy_lint *lint, const cy_graph *graph, uint32_t depth) {
    CY_EACH (const cy_node, node, graph->nodes) {
        cy_role role = node->cls->role;
        if (node->is_disabled || role == CY_ROLE_COMMENT || role == CY_ROLE_REROUTE ||
            (depth && is_entry_or_result(node)))
            continue;
        if (role == CY_ROLE_INSTANCE && node->inner && depth < CY_MAX_NESTING) {
            join_border(lint, node);
            list_nodes(lint, node->inner, depth + 1);
        } else {
            list_node(lint, node);
        }
    }
}

// Following

// Where a wire that has come to this pin carries on.
static const cy_pin *other_side(cy_lint *lint, const cy_pin *near) {
    const cy_node *node = near->node;
    if (node->is_disabled || node->cls->role == CY_ROLE_REROUTE) {
        CY_EACH (const cy_pin, far, node->pins)
            if (far->direction != near->direction &&
                (!node->is_disabled || (cy_pin_is_exec(near) && cy_pin_is_exec(far))))
                return far;
        return NULL;
    }
    // A part that is split on this side alone comes from the whole.
    for (; near; near = near->parent) {
        const wire_end *end = end_of(lint, near);
        if (end && end->fellow)
            return end->fellow;
    }
    return NULL;
}

// Each pin on the way remembers the answer. A ring leads nowhere.
static cy_pin *follow(cy_lint *lint, cy_pin *at, cy_pins *run) {
    run->count = 0;
    while (at && !facts_of(lint, at->node)) {
        wire_end *end = end_of(lint, at);
        if (!end || end->is_followed || !CY_PUSH(&lint->arena->heap, *run, at)) {
            at = end ? end->beyond : NULL;
            break;
        }
        end->is_followed = true;
        const cy_pin *far = other_side(lint, at);
        at = far && far->links.count ? far->links.items[0] : NULL;
    }
    CY_EACH (const cy_pin, pin, *run)
        end_of(lint, pin)->beyond = at;
    return at;
}

static void add_link(cy_lint *lint, const cy_pin *from, cy_pin *to) {
    wire_end *end = end_of(lint, from);
    if (end)
        (void)CY_PUSH(&lint->arena->heap, end->links, to);
}

// Wires are followed from the end that can have only one.
static void link_pins(cy_lint *lint, const cy_node *node, cy_pins *run) {
    CY_EACH (cy_pin, pin, node->pins) {
        if (!cy_lint_is_exec_output(pin) && !cy_lint_is_data_input(pin))
            continue;
        CY_EACH (cy_pin, near, pin->links) {
            cy_pin *far = follow(lint, near, run);
            if (far && far->direction != pin->direction) {
                add_link(lint, pin, far);
                add_link(lint, far, pin);
            }
        }
    }
}

// Reaching

bool cy_lint_is_start(const cy_lint *lint, const cy_node *node) {
    if (cy_lint_is_pure(lint, node))
        return false;
    bool has_input = false;
    CY_EACH (const cy_pin, pin, node->pins)
        has_input |= pin->direction == CY_INPUT && cy_pin_is_exec(pin);
    return !has_input || cy_node_is(node, "Timeline");
}

static void reach(cy_lint *lint, const cy_node *node, cy_lint_nodes *reached) {
    node_facts *facts = facts_of(lint, node);
    if (!facts->is_reached)
        facts->is_reached = CY_PUSH(&lint->arena->heap, *reached, node);
}

static void find_reached(cy_lint *lint) {
    cy_lint_nodes reached = {0};
    // A macro's outputs may be read though no pulse leaves it.
    CY_EACH (const cy_node, node, lint->nodes)
        if (cy_lint_is_start(lint, node) ||
            (node->cls->role == CY_ROLE_RESULT && lint->graph->kind == CY_MACRO_GRAPH))
            reach(lint, node, &reached);
    CY_EACH (const cy_node, node, reached)
        CY_EACH (const cy_pin, pin, node->pins) {
            cy_pins links = cy_lint_links(lint, pin);
            CY_EACH (const cy_pin, far, links)
                if (cy_lint_is_exec_output(pin) ||
                    (cy_lint_is_data_input(pin) && cy_lint_is_pure(lint, far->node)))
                    reach(lint, far->node, &reached);
        }
}

bool cy_lint_trace(cy_lint *lint) {
    cy_pins run = {0};
    list_nodes(lint, lint->graph, 0);
    CY_EACH (const cy_node, node, lint->nodes)
        link_pins(lint, node, &run);
    if (!lint->arena->heap.failed)
        find_reached(lint);
    return !lint->arena->heap.failed;
}

// Questions

cy_pins cy_lint_links(const cy_lint *lint, const cy_pin *pin) {
    const wire_end *end = pin ? cy_table_get(&lint->ends, cy_key_of_pointer(pin)) : NULL;
    return end ? end->links : (cy_pins){0};
}

const cy_pin *cy_lint_far_end(const cy_lint *lint, const cy_pin *pin) {
    cy_pins links = cy_lint_links(lint, pin);
    return links.count ? links.items[0] : NULL;
}

uint32_t cy_lint_index(const cy_lint *lint, const cy_node *node) {
    return facts_of(lint, node)->index;
}

bool cy_lint_is_pure(const cy_lint *lint, const cy_node *node) {
    return facts_of(lint, node)->is_pure;
}

bool cy_lint_is_reached(const cy_lint *lint, const cy_node *node) {
    return facts_of(lint, node)->is_reached;
}
