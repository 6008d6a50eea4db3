// What each node does with a pulse.
#include "base/limits.h"
#include "graph/callee.h"
#include "graph/macros.h"
#include "nodes/external.h"
#include "nodes/offered.h"
#include "nodes/pins.h"
#include "review/lint/flow.h"

const cy_function *cy_flow_callee(const cy_lint *lint, const cy_node *node) {
    bool is_call = node->cls->role == CY_ROLE_CALL && node->target.name;
    return is_call ? cy_scope_find_callee(lint->scope, node) : NULL;
}

const cy_pin *cy_flow_body(const cy_node *loop) {
    const cy_pin *body = cy_node_output(loop, "LoopBody");
    return body ? body : cy_node_output(loop, "Loop Body");
}

static bool is_latent(const cy_lint *lint, const cy_node *node) {
    const cy_function *function = cy_flow_callee(lint, node);
    if (function)
        return (function->flags & CY_FUNCTION_LATENT) != 0;
    if (node->cls->role != CY_ROLE_CALL)
        return false;
    const cy_offer *offer = cy_node_offer(lint->scope, node);
    return offer ? (offer->flags & CY_FUNCTION_LATENT) != 0 : cy_node_input(node, "LatentInfo") != NULL;
}

static uint32_t count_flow_pins(const cy_node *node, cy_direction direction) {
    uint32_t count = 0;
    CY_EACH (const cy_pin, pin, node->pins)
        count += cy_pin_is_flow(pin, direction);
    return count;
}

// Without a look inside any macro. A macro or engine node that has a loop's pins is taken for one.
static cy_step_shape step_by_sight(const cy_lint *lint, const cy_node *node) {
    static const struct {
        const char *kind;
        cy_step_shape step;
    } steps[] = {
        {"Sequence", CY_STEP_SEQUENCE}, {"Wait", CY_STEP_WAIT},      {"Timeline", CY_STEP_OPAQUE},
        {"DoOnce", CY_STEP_GATE},       {"DoN", CY_STEP_GATE},       {"FlipFlop", CY_STEP_GATE},
        {"Gate", CY_STEP_GATE},         {"MultiGate", CY_STEP_GATE}, {"DoOnceMultiInput", CY_STEP_GATE},
    };
    for (size_t i = 0; i < CY_COUNT(steps); i++)
        if (cy_node_is(node, steps[i].kind))
            return steps[i].step;
    cy_role role = node->cls->role;
    if (role == CY_ROLE_EVENT || role == CY_ROLE_ENTRY || cy_node_is_external_event(node))
        return CY_STEP_START;
    if (role == CY_ROLE_RESULT)
        return node->graph->kind == CY_FUNCTION_GRAPH ? CY_STEP_RETURN : CY_STEP_PLAIN;
    if (is_latent(lint, node))
        return CY_STEP_LATENT;
    bool is_unknown = role == CY_ROLE_INSTANCE || cy_node_is(node, "External");
    if ((is_unknown || node->cls->unreal_macro || cy_node_is(node, "ForEachEnum")) && cy_flow_body(node))
        return CY_STEP_LOOP;
    return is_unknown && count_flow_pins(node, CY_OUTPUT) > 1 ? CY_STEP_OPAQUE : CY_STEP_PLAIN;
}

// Macros

static const cy_graph *graph_of(const cy_lint *lint, const cy_node *instance) {
    return instance->inner ? instance->inner
                           : cy_scope_find_macro(lint->scope, instance->graph->blueprint, &instance->target);
}

static unsigned steps_in(cy_flow *flow, const cy_graph *graph, unsigned depth);

static unsigned steps_of(cy_flow *flow, const cy_node *node, unsigned depth) {
    const cy_graph *inner = node->cls->role == CY_ROLE_INSTANCE ? graph_of(flow->lint, node) : NULL;
    return inner ? steps_in(flow, inner, depth + 1) : 1U << step_by_sight(flow->lint, node);
}

// A bit for each kind of step that the graph holds, at any depth.
static unsigned steps_in(cy_flow *flow, const cy_graph *graph, unsigned depth) {
    unsigned *known = cy_table_get(&flow->macros, cy_key_of_pointer(graph));
    if (known)
        return *known;
    known = depth < CY_MAX_NESTING ? CY_NEW(flow->lint->arena, unsigned) : NULL;
    if (!known || !cy_table_put(&flow->lint->arena->heap, &flow->macros, cy_key_of_pointer(graph), known))
        return 1U << CY_STEP_OPAQUE;
    CY_EACH (const cy_node, node, graph->nodes)
        if (!node->is_disabled && node->cls->role != CY_ROLE_ENTRY)
            *known |= steps_of(flow, node, depth);
    return *known;
}

static cy_step_shape step_of_macro(cy_flow *flow, const cy_node *instance, const cy_graph *macro) {
    unsigned steps = steps_in(flow, macro, 0) & ~(1U << CY_STEP_PLAIN);
    if (count_flow_pins(instance, CY_INPUT) > 1)
        return CY_STEP_OPAQUE;
    if (steps == 1U << CY_STEP_LATENT && count_flow_pins(instance, CY_OUTPUT) == 1)
        return CY_STEP_LATENT;
    return steps ? CY_STEP_OPAQUE : CY_STEP_PLAIN;
}

cy_step_shape cy_flow_step(cy_flow *flow, const cy_node *node) {
    cy_step_shape step = step_by_sight(flow->lint, node);
    const cy_graph *macro = node->cls->role == CY_ROLE_INSTANCE ? graph_of(flow->lint, node) : NULL;
    if (!macro)
        return step;
    if (step != CY_STEP_LOOP)
        return step_of_macro(flow, node, macro);
    // A loop that waits in its own way may take a latent body into account.
    bool waits = (steps_in(flow, macro, 0) & (1U << CY_STEP_LATENT | 1U << CY_STEP_OPAQUE)) != 0;
    return waits ? CY_STEP_OPAQUE : CY_STEP_LOOP;
}
