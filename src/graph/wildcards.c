// Types flow along wires. They go forward for as long as they can. Then one node that is still open takes its
// type from what it feeds, and they go forward again.
#include "graph/edit.h"
#include "graph/rebuild.h"
#include "graph/wildcard_rule.h"

// Hooks that never agree must still stop. A node gets this many turns, and one more for each of its pins.
enum { SPARE_TURNS = 16 };

typedef struct node_state {
    cy_node *node;
    uint32_t feeders; // Wires from open nodes that are not yet in the queue
    uint32_t turns;
    bool is_queued, is_deferred;
} node_state;

typedef struct pin_record {
    const cy_pin *pin;
    const cy_type_ref *type;
} pin_record;

// A wildcard of one node.
typedef struct variable {
    cy_node *node;
    cy_key name;
} variable;

typedef struct resolver {
    cy_blueprint *blueprint;
    cy_arena arena;
    cy_wildcard_rule rule;
    cy_table states;
    CY_LIST(node_state *) queue, deferred;
    CY_LIST(pin_record) before; // The pins of the node whose turn it is
    cy_table seen;              // Variables
    CY_LIST(variable) joined;
} resolver;

static void start(resolver *work, const cy_scope *scope, cy_blueprint *blueprint) {
    *work = (resolver){.blueprint = blueprint, .rule = {scope, &work->arena}};
    cy_arena_init(&work->arena, blueprint->arena.parent);
}

static bool is_wired_picker(const cy_pin *pin) {
    return pin->flags & CY_PIN_PICKS_CLASS && pin->links.count;
}

static bool is_open_pin(const cy_pin *pin) {
    return is_wired_picker(pin) || (cy_pin_pattern(pin) && cy_type_ref_has_wildcard(pin->type));
}

static bool has_hook(const cy_node *node) {
    return node->cls && node->cls->resolve;
}

static bool is_open(const cy_node *node) {
    CY_EACH (cy_pin, pin, node->pins)
        if (is_open_pin(pin))
            return node->cls;
    return has_hook(node);
}

static node_state *find_state(const resolver *work, const cy_node *node) {
    return cy_table_get(&work->states, cy_key_of_pointer(node));
}

static node_state *state_of(resolver *work, cy_node *node) {
    node_state *state = find_state(work, node);
    if (state)
        return state;
    state = CY_NEW(&work->arena, node_state);
    if (!state || !cy_table_put(&work->arena.heap, &work->states, cy_key_of_pointer(node), state))
        return NULL;
    state->node = node;
    return state;
}

static void enqueue(resolver *work, cy_node *node) {
    node_state *state = node->cls ? state_of(work, node) : NULL;
    if (state && !state->is_queued)
        state->is_queued = CY_PUSH(&work->arena.heap, work->queue, state);
}

// One node's turn

static void tell_neighbours(resolver *work, const cy_pin *pin) {
    CY_EACH (cy_pin, far, pin->links)
        if (is_open_pin(far) || (has_hook(far->node) && !cy_type_ref_equal(far->type, pin->type)))
            enqueue(work, far->node);
}

static bool has_changed(const resolver *work, const cy_pin *pin, uint32_t index) {
    return index >= work->before.count || work->before.items[index].pin != pin ||
           work->before.items[index].type != pin->type;
}

static void spread_changes(resolver *work, cy_node *node) {
    bool is_changed = false, has_strays = false;
    CY_EACH (cy_pin, pin, node->pins) {
        has_strays |= (pin->flags & (CY_PIN_ORPHANED | CY_PIN_PLACEHOLDER)) != 0;
        if (has_changed(work, pin, pin_index)) {
            is_changed = true;
            tell_neighbours(work, pin);
        }
    }
    if (!is_changed || !has_strays)
        return;
    cy_node_rebuild(work->rule.scope, node);
    CY_EACH (cy_pin, pin, node->pins)
        tell_neighbours(work, pin);
    enqueue(work, node);
}

static void take_turn(resolver *work, node_state *state, bool looks_ahead) {
    cy_node *node = state->node;
    if (!is_open(node) || state->turns++ > SPARE_TURNS + node->pins.count)
        return;
    work->before.count = 0;
    bool picks_class = false;
    CY_EACH (cy_pin, pin, node->pins) {
        (void)CY_PUSH(&work->arena.heap, work->before, (pin_record){pin, pin->type});
        picks_class |= is_wired_picker(pin);
    }
    if (picks_class)
        cy_node_rebuild(work->rule.scope, node);
    else if (has_hook(node))
        node->cls->resolve(work->rule.scope, node);
    else
        cy_wildcard_rule_apply(&work->rule, node, looks_ahead);
    spread_changes(work, node);
    if (!has_hook(node) && !looks_ahead && !state->is_deferred && is_open(node))
        state->is_deferred = CY_PUSH(&work->arena.heap, work->deferred, state);
}

static bool run(resolver *work) {
    for (uint32_t next = 0; !work->arena.heap.failed && !work->blueprint->arena.heap.failed;) {
        if (next < work->queue.count) {
            node_state *state = work->queue.items[next++];
            state->is_queued = false;
            take_turn(work, state, false);
        } else if (work->deferred.count) {
            node_state *state = work->deferred.items[--work->deferred.count];
            state->is_deferred = false;
            take_turn(work, state, true);
        } else {
            break;
        }
    }
    return cy_edit_free_scratch(work->blueprint, &work->arena);
}

// A whole graph

// Adds `change` to the count of each open node that this one feeds, and queues those that wait for no more.
static void count_feeds(resolver *work, const cy_node *node, int change) {
    CY_EACH (cy_pin, pin, node->pins) {
        if (pin->direction == CY_INPUT || cy_pin_is_exec(pin))
            continue;
        CY_EACH (cy_pin, far, pin->links) {
            node_state *fed = find_state(work, far->node);
            if (fed && (fed->feeders += (uint32_t)change) == 0)
                enqueue(work, far->node);
        }
    }
}

// Each node comes after those that feed it, and so it usually needs one turn. Cycles come last.
static void enqueue_in_order(resolver *work, const cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes)
        if (is_open(node))
            state_of(work, node);
    CY_EACH (cy_node, node, graph->nodes)
        if (find_state(work, node))
            count_feeds(work, node, 1);
    CY_EACH (cy_node, node, graph->nodes) {
        const node_state *state = find_state(work, node);
        if (state && !state->feeders)
            enqueue(work, node);
    }
    CY_EACH (node_state, state, work->queue)
        count_feeds(work, state->node, -1);
    CY_EACH (cy_node, node, graph->nodes)
        if (find_state(work, node))
            enqueue(work, node);
}

bool cy_graph_resolve_wildcards(const cy_scope *scope, cy_graph *graph) {
    resolver work;
    start(&work, scope, graph->blueprint);
    enqueue_in_order(&work, graph);
    return run(&work);
}

// Giving types up

// Adds the wildcard that the pin has in that terminal. False if it has none there.
static bool join(resolver *work, const cy_pin *pin, unsigned index) {
    const cy_type_ref *pattern = cy_pin_pattern(pin);
    const cy_terminal *terminal =
        pattern ? cy_terminal_at(pattern, index < cy_terminal_count(pattern) ? index : 0) : NULL;
    if (!terminal || terminal->kind != CY_KIND_WILDCARD)
        return false;
    variable found = {pin->node, cy_wildcard_key(terminal)};
    cy_key key = cy_key_join(cy_key_of_pointer(found.node), found.name);
    if (!cy_table_get(&work->seen, key) && cy_table_put(&work->arena.heap, &work->seen, key, pin))
        (void)CY_PUSH(&work->arena.heap, work->joined, found);
    return true;
}

static bool stands_at(const cy_pin *pin, unsigned index, cy_key name) {
    const cy_type_ref *pattern = cy_pin_pattern(pin);
    return pattern && index < cy_terminal_count(pattern) &&
           cy_terminal_at(pattern, index)->kind == CY_KIND_WILDCARD &&
           cy_wildcard_key(cy_terminal_at(pattern, index)) == name;
}

// Joins the wildcards that wires lead to. True if a wire leads to a fixed type, or a split pin needs this
// one.
static bool join_neighbours(resolver *work, variable each) {
    bool is_held = false;
    CY_EACH (cy_pin, pin, each.node->pins) {
        for (unsigned i = 0; i < 2; i++) {
            if (!stands_at(pin, i, each.name))
                continue;
            is_held |= pin->parts.count > 0;
            CY_EACH (cy_pin, far, pin->links) {
                is_held |= !join(work, far, i);
                if (cy_pin_pattern(pin)->container == CY_SINGLE)
                    join(work, far, 1);
            }
        }
    }
    return is_held;
}

static void reopen(resolver *work, variable each) {
    CY_EACH (cy_pin, pin, each.node->pins) {
        for (unsigned i = 0; pin->pattern && i < 2; i++) {
            if (!stands_at(pin, i, each.name))
                continue;
            cy_type_ref type = pin->type->container == pin->pattern->container ? *pin->type : *pin->pattern;
            *(i ? &type.value : &type.item) = *cy_terminal_at(pin->pattern, i);
            cy_edit_set_pin_type(pin, &type);
        }
    }
    enqueue(work, each.node);
}

// Wildcards that are wired only to each other have nothing left to say what they are.
static void release(resolver *work, const cy_pin *pin, unsigned index) {
    work->joined.count = 0;
    join(work, pin, index);
    bool is_held = false;
    for (uint32_t i = 0; i < work->joined.count; i++)
        is_held |= join_neighbours(work, work->joined.items[i]);
    for (uint32_t i = 0; !is_held && i < work->joined.count; i++)
        reopen(work, work->joined.items[i]);
}

bool cy_nodes_resolve_wildcards(const cy_scope *scope, cy_node *const *nodes, uint32_t count,
                                const cy_pins *unwired) {
    if (!count)
        return true;
    resolver work;
    start(&work, scope, nodes[0]->graph->blueprint);
    CY_EACH (cy_pin, pin, *unwired) {
        release(&work, pin, 0);
        release(&work, pin, 1);
    }
    for (uint32_t i = 0; i < count; i++)
        enqueue(&work, nodes[i]);
    return run(&work);
}

bool cy_graph_renew_wildcards(const cy_scope *scope, cy_graph *graph, const cy_pins *retyped) {
    resolver work;
    start(&work, scope, graph->blueprint);
    CY_EACH (const cy_pin, pin, *retyped) {
        CY_EACH (const cy_pin, far, pin->links) {
            join(&work, far, 0);
            join(&work, far, 1);
        }
    }
    for (uint32_t i = 0; i < work.joined.count; i++)
        join_neighbours(&work, work.joined.items[i]);
    for (uint32_t i = 0; i < work.joined.count; i++)
        reopen(&work, work.joined.items[i]);
    return cy_edit_free_scratch(work.blueprint, &work.arena) && cy_graph_resolve_wildcards(scope, graph);
}
