#include "compiler/probing.h"
#include "graph/edit.h"

cy_probe *cy_add_probe(cy_lowerer *lowerer, cy_probe_kind kind) {
    const cy_drawn_node *node = cy_facts(lowerer->node)->drawn;
    cy_probe *probe = node ? CY_NEW(&lowerer->module.code->arena, cy_probe) : NULL;
    cy_statement *statement = probe ? cy_draft_add(lowerer, CY_STATEMENT_DEBUG_SITE, NULL, 0) : NULL;
    if (!statement)
        return NULL;
    *probe = (cy_probe){.kind = kind, .node = node, .site = {node->place}, .key = node->key};
    statement->probe = probe;
    return probe;
}

// An entry's stop is on its way out, where its outputs have their values.
static void probe_output(cy_lowerer *lowerer, const cy_pin *output, bool is_entry) {
    const cy_drawn_pin *drawn = cy_drawn_pin_of(lowerer, output);
    if (is_entry)
        cy_add_probe(lowerer, CY_PROBE_NODE);
    cy_probe *probe = drawn ? cy_add_probe(lowerer, CY_PROBE_OUTPUT) : NULL;
    if (probe) {
        probe->site.output = drawn->id;
        probe->key = drawn->key;
    }
}

// Probe nodes

static void lower_output_probe(cy_lowerer *lowerer, cy_node *node) {
    probe_output(lowerer, cy_facts(node)->probed, false);
    cy_lower_fire(lowerer, "then");
}

static void lower_entry_probe(cy_lowerer *lowerer, cy_node *node) {
    probe_output(lowerer, cy_facts(node)->probed, true);
    cy_lower_fire(lowerer, "then");
}

// Whether the node behind an input's probe evaluates its inputs first, and so has a better place to stop.
static bool stops_later(const cy_node *probe) {
    const cy_pin *exit = probe->pins.items[1];
    const cy_node *next = exit->links.count ? exit->links.items[0]->node : NULL;
    return next && !cy_facts(next)->probed && cy_facts(next)->drawn == cy_facts(probe)->drawn &&
           next->cls->lowering && !next->cls->lowering->schedules_itself;
}

static void lower_input_probe(cy_lowerer *lowerer, cy_node *node) {
    cy_add_probe(lowerer, stops_later(node) ? CY_PROBE_APPROACH : CY_PROBE_NODE);
    cy_lower_fire(lowerer, "then");
}

static const cy_lowering output_lowering = {.lower = lower_output_probe},
                         entry_lowering = {.lower = lower_entry_probe},
                         input_lowering = {.lower = lower_input_probe};
static const cy_node_class output_probe = {.name = "Probe", .lowering = &output_lowering},
                           entry_probe = {.name = "Probe", .lowering = &entry_lowering},
                           input_probe = {.name = "Probe", .lowering = &input_lowering};

// Gives each output its wire's place among those that meet at one input, which saves searching them all.
static cy_table find_places(cy_lowerer *lowerer, const cy_graph *graph) {
    cy_table places = {0};
    CY_EACH (const cy_node, node, graph->nodes)
        CY_EACH (const cy_pin, pin, node->pins) {
            bool is_meeting = pin->direction == CY_INPUT && cy_pin_is_exec(pin) && pin->links.count > 1;
            uint32_t *numbers = is_meeting ? CY_NEW_ARRAY(&lowerer->arena, uint32_t, pin->links.count) : NULL;
            for (uint32_t i = 0; numbers && i < pin->links.count; i++) {
                numbers[i] = i;
                cy_table_put(&lowerer->arena.heap, &places, cy_key_of_pointer(pin->links.items[i]),
                             &numbers[i]);
            }
        }
    return places;
}

static void move_output_wire(const cy_table *places, cy_pin *from, cy_pin *to) {
    const uint32_t *place = cy_table_get(places, cy_key_of_pointer(from));
    cy_pin *far = from->links.items[0];
    if (!place || *place >= far->links.count || far->links.items[*place] != from) {
        cy_edit_move_wires(from, to);
        return;
    }
    far->links.items[*place] = to;
    to->links = from->links;
    from->links = (cy_pins){0};
}

static void insert_probe(cy_lowerer *lowerer, const cy_table *places, cy_pin *pin) {
    bool is_input = pin->direction == CY_INPUT;
    const cy_node_class *cls = is_input                      ? &input_probe
                               : cy_node_is_entry(pin->node) ? &entry_probe
                                                             : &output_probe;
    cy_key label = cy_debug_pin_key(cy_key_of("probe"), pin->id, !is_input);
    cy_node *node = cy_add_node_like(lowerer, pin->node, cls, label);
    cy_pin *in = node ? cy_edit_add_pin(node, CY_INPUT, "execute", "execute", pin->type) : NULL;
    cy_pin *out = in ? cy_edit_add_pin(node, CY_OUTPUT, "then", "then", pin->type) : NULL;
    if (!out)
        return;
    cy_facts(node)->probed = pin;
    if (is_input)
        cy_edit_move_wires(pin, in);
    else
        move_output_wire(places, pin, out);
    cy_edit_link(is_input ? out : pin, is_input ? pin : in);
}

// An output with several wires is left for the check that reports it.
void cy_insert_probes(cy_lowerer *lowerer, cy_graph *graph) {
    if (!lowerer->drawn)
        return;
    cy_table places = find_places(lowerer, graph);
    for (uint32_t i = 0, count = graph->nodes.count; i < count; i++)
        CY_EACH (cy_pin, pin, graph->nodes.items[i]->pins)
            if (cy_pin_is_exec(pin) && !cy_front_must_stop(lowerer) &&
                (pin->direction == CY_INPUT ? pin->links.count > 0 : pin->links.count == 1))
                insert_probe(lowerer, &places, pin);
}

void cy_probe_node(cy_lowerer *lowerer) {
    if (!lowerer->drawn)
        return;
    CY_EACH (const cy_pin, pin, lowerer->node->pins) {
        const cy_node *before = pin->links.count ? pin->links.items[0]->node : NULL;
        if (pin->direction == CY_INPUT && before && before->cls == &input_probe && stops_later(before)) {
            cy_add_probe(lowerer, CY_PROBE_NODE);
            return;
        }
    }
}

// Unwired outputs get no probe node, since a handler may treat a wired one differently.

cy_label cy_probe_loose_end(cy_lowerer *lowerer, const cy_pin *output) {
    if (!output || !cy_pin_is_exec(output) || !cy_drawn_pin_of(lowerer, output))
        return 0;
    cy_loose_end end = {output, cy_lower_new_label(lowerer)};
    return CY_PUSH(&lowerer->arena.heap, lowerer->loose_ends, end) ? end.label : 0;
}

void cy_close_loose_ends(cy_lowerer *lowerer) {
    for (uint32_t i = 0; i < lowerer->loose_ends.count; i++) {
        cy_lower_place(lowerer, lowerer->loose_ends.items[i].label);
        probe_output(lowerer, lowerer->loose_ends.items[i].output, cy_node_is_entry(lowerer->node));
        cy_lower_end_thread(lowerer);
    }
    lowerer->loose_ends.count = 0;
}
