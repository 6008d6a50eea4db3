// Macros and collapsed graphs take the place of their instances.
//
// Each instance gets a graph of its own, which joins the body and is checked as its author drew it. Then each
// pin of the instance and its fellow on a tunnel become the two sides of one small node, a junction.
#include "compiler/front.h"
#include "graph/edit.h"
#include "graph/rebuild.h"

#include <string.h>

// Opening an instance

static cy_key pin_key(const cy_pin *pin, cy_direction direction, bool by_name) {
    return cy_key_join(direction * 4U + cy_pin_is_exec(pin) * 2U + by_name,
                       by_name ? cy_key_of_name(pin->name) : cy_key_of(pin->id));
}

static cy_direction opposite(const cy_pin *pin) {
    return pin->direction == CY_INPUT ? CY_OUTPUT : CY_INPUT;
}

static bool is_whole(const cy_pin *pin) {
    return !pin->parent && !(pin->flags & (CY_PIN_ORPHANED | CY_PIN_PLACEHOLDER));
}

static void index_pins(cy_lowerer *lowerer, cy_table *index, const cy_node *instance) {
    cy_table_free(lowerer->heap, index);
    CY_EACH (cy_pin, pin, instance->pins)
        for (int by_name = 0; by_name < 2 && is_whole(pin); by_name++)
            cy_table_put(lowerer->heap, index, pin_key(pin, pin->direction, by_name), pin);
}

// The instance's pin for this one of a tunnel.
static cy_pin *fellow_of(const cy_table *index, const cy_node *instance, const cy_pin *pin) {
    for (int by_name = 1; by_name >= 0; by_name--) {
        cy_pin *fellow = cy_table_get(index, pin_key(pin, opposite(pin), by_name));
        if (fellow && fellow->node == instance)
            return fellow;
    }
    return NULL;
}

static bool takes_wildcards(const cy_graph *graph) {
    CY_EACH (const cy_node, node, graph->nodes)
        if (cy_node_is_tunnel(node))
            CY_EACH (const cy_pin, pin, node->pins)
                if (pin->pattern || cy_type_ref_has_wildcard(pin->type))
                    return true;
    return false;
}

// Types that the graph worked out alone were guesses. Those that came with Unreal's pins are the author's.
static void resolve_for_instance(cy_lowerer *lowerer, const cy_node *instance, cy_graph *graph) {
    cy_table index = {0};
    index_pins(lowerer, &index, instance);
    CY_EACH (cy_node, node, graph->nodes)
        CY_EACH (cy_pin, pin, node->pins) {
            if (pin->pattern && !node->unreal_class && !pin->parts.count)
                pin->type = pin->pattern;
            bool is_open = cy_node_is_tunnel(node) && is_whole(pin) && cy_type_ref_has_wildcard(pin->type);
            const cy_pin *fellow = is_open ? fellow_of(&index, instance, pin) : NULL;
            if (fellow)
                pin->type = fellow->type;
        }
    cy_table_free(lowerer->heap, &index);
    cy_graph_resolve_wildcards(&lowerer->scope, graph);
}

static cy_graph *copy_macro(cy_blueprint *to, const cy_graph *macro) {
    cy_graph *graph = cy_edit_add_graph(to, CY_COLLAPSED_GRAPH, macro->id, macro->name);
    if (!graph)
        return NULL;
    graph->inputs = macro->inputs;
    graph->outputs = macro->outputs;
    return cy_edit_copy_nodes(graph, macro) ? graph : NULL;
}

static void check_macro_node(cy_lowerer *lowerer, cy_node *node) {
    lowerer->node = node;
    if (node->cls->role == CY_ROLE_EVENT)
        cy_lower_error(lowerer, NULL, "misplaced-node", "an event cannot be in a macro");
    else if (node->target.is_local)
        cy_lower_error(lowerer, NULL, "misplaced-node",
                       "a macro has no locals: wire %s from its Entry, or use a TemporaryVariable",
                       node->target.name);
    else
        return;
    lowerer->is_over_limit = true; // Whatever came next would only repeat it
}

static void open_instance(cy_lowerer *lowerer, cy_node *node) {
    const cy_inlining *outer = cy_facts(node)->within;
    const cy_graph *macro = cy_front_find_macro(lowerer, outer ? outer->document : lowerer->original, node);
    if (macro)
        node->inner = copy_macro(node->graph->blueprint, macro);
    cy_inlining *within = node->inner && macro ? CY_NEW(&lowerer->arena, cy_inlining) : NULL;
    if (within)
        *within = (cy_inlining){macro->blueprint, outer ? outer->instance : node};
    if (!node->inner || !CY_PUSH(&lowerer->arena.heap, lowerer->body->graphs, node->inner))
        return;
    node->inner->outer = node->graph;
    if (takes_wildcards(node->inner))
        resolve_for_instance(lowerer, node, node->inner);
    if (!cy_front_must_stop(lowerer))
        cy_adopt_nodes_at(lowerer, node->inner, cy_facts(node)->key, within ? within : outer);
    CY_EACH (cy_node, inner, node->inner->nodes)
        if ((within || outer) && !cy_front_must_stop(lowerer))
            check_macro_node(lowerer, inner);
}

void cy_open_instances(cy_lowerer *lowerer, cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes)
        if (node->cls->role == CY_ROLE_INSTANCE && !cy_front_must_stop(lowerer))
            open_instance(lowerer, node);
}

// Wildcards need an instance, and a library's macro the variables and functions of the class that uses it.
void cy_check_unused_macros(cy_lowerer *lowerer, const cy_blueprint *copy) {
    CY_EACH (cy_graph, graph, copy->graphs) {
        const cy_graph *original = lowerer->original->graphs.items[graph_index];
        if (graph->kind != CY_MACRO_GRAPH || takes_wildcards(graph) || cy_front_must_stop(lowerer) ||
            cy_table_get(&lowerer->macro_sizes, cy_key_of_pointer(original)))
            continue;
        cy_adopt_nodes(lowerer, graph);
        if (!cy_front_must_stop(lowerer))
            cy_check_structure(lowerer, graph);
        if (!cy_front_must_stop(lowerer) && copy->kind == CY_BLUEPRINT_CLASS)
            cy_check_authored(lowerer, graph);
    }
}

// Junctions

// A wired input is the very place that it reads, so a macro can write it. An unwired one is a constant, or a
// fresh copy of one where the macro might write it.
static void lower_junction(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *input = node->pins.items[0], *output = node->pins.items[1];
    cy_term *value = cy_lower_input(lowerer, input, NULL, NULL);
    if (!input->links.count && ((input->flags & CY_PIN_REFERENCE) || input->type->container != CY_SINGLE))
        cy_lower_assign(lowerer, cy_lower_output(lowerer, output, NULL), value);
    else
        cy_lower_alias(lowerer, output, value);
}

static const cy_lowering junction_lowering = {.lower = lower_junction};
static const cy_node_class junction_class = {.name = "Tunnel", .lowering = &junction_lowering};
static const cy_node_class plain_wire_class = {.name = "Tunnel", .role = CY_ROLE_REROUTE};

static bool is_plain_wire(const cy_pin *input, const cy_pin *output) {
    return cy_pin_is_exec(input) || (input->links.count == 1 && !input->scratch && !output->parts.count &&
                                     cy_type_ref_equal(input->type, output->type) &&
                                     cy_type_ref_equal(input->type, input->links.items[0]->type));
}

static void move_parts(const cy_pin *pin) {
    CY_EACH (cy_pin, part, pin->parts) {
        part->node = pin->node;
        CY_EDIT_APPEND(pin->node->graph->blueprint, pin->node->pins, part);
        move_parts(part);
    }
}

// A target that is given nothing means self, as it would outside a macro.
static void unwire_targets(const cy_pin *input, cy_pin *output) {
    if (cy_pin_is_wired(input) || (input->literal && *input->literal))
        return;
    for (uint32_t i = output->links.count; i-- > 0;)
        if (cy_equal(output->links.items[i]->name, "self"))
            cy_edit_unlink(output, output->links.items[i]);
}

// Either pin may be NULL, where a pasted instance is out of step with its macro.
static void add_junction(cy_lowerer *lowerer, const cy_node *instance, cy_pin *input, cy_pin *output) {
    const cy_pin *like = input ? input : output;
    cy_key label = cy_key_join(like->direction, cy_key_of(like->id));
    cy_node *node = cy_add_node_like(lowerer, instance, &junction_class, label);
    if (!node)
        return;
    cy_pin *pins[] = {input, output};
    for (unsigned side = 0; side < CY_COUNT(pins); side++) {
        if (!pins[side])
            pins[side] = cy_edit_add_pin(node, side ? CY_OUTPUT : CY_INPUT, like->id, like->name, like->type);
        else if (CY_EDIT_APPEND(node->graph->blueprint, node->pins, pins[side]))
            pins[side]->node = node;
    }
    if (cy_front_must_stop(lowerer))
        return;
    // The inside may have found the type of a wildcard that the outside left open.
    for (unsigned side = 0; side < CY_COUNT(pins); side++) {
        if (cy_type_ref_has_wildcard(pins[side]->type))
            pins[side]->type = pins[!side]->type;
        move_parts(pins[side]);
    }
    unwire_targets(pins[0], pins[1]);
    if (is_plain_wire(pins[0], pins[1]))
        node->cls = &plain_wire_class;
}

static void join(cy_lowerer *lowerer, const cy_node *instance, cy_pin *pin, cy_pin *fellow) {
    if (pin->direction == CY_INPUT)
        add_junction(lowerer, instance, pin, fellow);
    else
        add_junction(lowerer, instance, fellow, pin);
}

static void splice(cy_lowerer *lowerer, cy_node *instance) {
    cy_table index = {0};
    index_pins(lowerer, &index, instance);
    const cy_node *tunnels[2] = {NULL, NULL}; // The entry and the result
    uint32_t kept = 0;
    CY_EACH (cy_node, node, instance->inner->nodes) {
        if (!cy_node_is_tunnel(node)) {
            instance->inner->nodes.items[kept++] = node;
            continue;
        }
        const cy_node **first = &tunnels[node->cls->role == CY_ROLE_RESULT];
        lowerer->node = node;
        if (*first)
            cy_lower_error(lowerer, NULL, "duplicate-entry", "%s has one %s node, and that is %s",
                           node->graph->name, node->cls->name, (*first)->name);
        *first = node;
        CY_EACH (cy_pin, pin, node->pins)
            if (!pin->parent)
                join(lowerer, instance, pin, fellow_of(&index, instance, pin));
    }
    instance->inner->nodes.count = kept;
    cy_table_free(lowerer->heap, &index);
    CY_EACH (cy_pin, pin, instance->pins) {
        if (pin->node != instance || pin->parent)
            continue;
        if (tunnels[pin->direction == CY_OUTPUT] && cy_pin_is_wired(pin))
            cy_lower_error(lowerer, pin, "orphaned-pin", "this wired pin is orphaned: %s has no such pin",
                           instance->inner->name);
        join(lowerer, instance, pin, NULL);
    }
}

void cy_splice_instances(cy_lowerer *lowerer, cy_graph *graph) {
    uint32_t kept = 0;
    CY_EACH (cy_node, node, graph->nodes) {
        if (node->cls->role != CY_ROLE_INSTANCE || !node->inner)
            graph->nodes.items[kept++] = node;
        else if (!cy_front_must_stop(lowerer))
            splice(lowerer, node);
    }
    graph->nodes.count = kept;
}
