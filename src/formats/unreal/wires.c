// Wires. A link names a node and a PinId, and in joined pastes several pins may answer to both.
#include "base/limits.h"
#include "formats/unreal/reader.h"

typedef struct wiring {
    cy_unreal_reader *reader;
    cy_heap *heap;
    cy_table pins[2]; // For each direction and address, the pin nearest to the node in hand
    cy_table claims;  // The addresses that each repeated pin links to
} wiring;

static cy_key address_of(cy_span node, cy_span guid) {
    return cy_key_join(cy_span_key(node), cy_span_key(guid));
}

// `link` is "NodeName PinId", and the name may hold spaces.
static cy_span linked_node(cy_span link) {
    while (link.length && link.chars[link.length - 1] != ' ')
        link.length--;
    return link;
}

static cy_key linked_address(cy_span link) {
    cy_span node = linked_node(link);
    if (node.length == 0)
        return 0;
    return address_of(cy_unreal_unquoted(cy_span_trim(node)),
                      (cy_span){link.chars + node.length, link.length - node.length});
}

static const cy_unreal_node *node_of(const cy_unreal_pin *pin) {
    return pin->pin->node->scratch;
}

// A name that comes again starts a new paste.
static bool number_pastes(wiring *w, const cy_graph *graph) {
    cy_table latest = {0};
    uint32_t paste = 0;
    CY_EACH (const cy_node, node, graph->nodes) {
        cy_key key = cy_key_of(node->name);
        const cy_unreal_node *namesake = cy_table_get(&latest, key);
        paste += namesake && namesake->paste == paste;
        ((cy_unreal_node *)node->scratch)->paste = paste;
        if (!cy_table_put(w->heap, &latest, key, node->scratch))
            return false;
    }
    return true;
}

static cy_key claim_key(const cy_unreal_pin *pin, cy_key address) {
    return cy_key_join(cy_key_of_pointer(pin), address);
}

static bool note_claims(wiring *w, const cy_unreal_pin *pin) {
    cy_span links = cy_unreal_items(pin->links);
    for (cy_unreal_item link; cy_unreal_next_item(&links, &link);)
        if (!cy_table_put(w->heap, &w->claims, claim_key(pin, linked_address(link.value)), pin))
            return false;
    return true;
}

// Last node first, which leaves the earliest pin of each address in the table.
static bool index_pins(wiring *w, const cy_graph *graph) {
    for (uint32_t i = graph->nodes.count; i-- > 0;) {
        const cy_node *node = graph->nodes.items[i];
        CY_EACH (const cy_pin, pin, node->pins) {
            cy_unreal_pin *read = pin->scratch;
            read->address = address_of(cy_span_of(node->name), read->guid);
            read->next = cy_table_get(&w->pins[pin->direction], read->address);
            if (!cy_table_put(w->heap, &w->pins[pin->direction], read->address, read))
                return false;
            if (!read->next)
                continue;
            read->next->previous = read;
            if (!note_claims(w, read) || (!read->next->next && !note_claims(w, read->next)))
                return false;
        }
    }
    return true;
}

// Best is the pin that links back, then the one in the same paste, then the closer.
static int64_t fitness(const wiring *w, const cy_unreal_pin *from, const cy_unreal_pin *to) {
    int64_t links_back = cy_table_get(&w->claims, claim_key(to, from->address)) != NULL;
    int64_t same_paste = node_of(from)->paste == node_of(to)->paste;
    int64_t distance = (int64_t)node_of(to)->index - node_of(from)->index;
    return (links_back * 2 + same_paste) * CY_MAX_NODES - (distance < 0 ? -distance : distance);
}

// Whether another copy of `from` is in the paste of `to`, or in one nearer to it.
static bool belongs_to_twin(const cy_unreal_pin *from, const cy_unreal_pin *to) {
    uint32_t here = node_of(from)->paste, there = node_of(to)->paste;
    if (there < here)
        return from->previous && node_of(from->previous)->paste >= there;
    return there > here && from->next && node_of(from->next)->paste <= there;
}

// Nodes ask in the order of the text, so each address's entry only ever moves on.
static cy_unreal_pin *find_other_end(wiring *w, const cy_unreal_pin *from, cy_key address) {
    cy_table *pins = &w->pins[from->pin->direction == CY_INPUT ? CY_OUTPUT : CY_INPUT];
    cy_unreal_pin *to = cy_table_get(pins, address);
    if (!to)
        return NULL;
    while (to->next && node_of(to->next)->index <= node_of(from)->index) {
        to = to->next;
        cy_table_put(w->heap, pins, address, to);
    }
    if (to->next && fitness(w, from, to->next) > fitness(w, from, to))
        to = to->next;
    return belongs_to_twin(from, to) ? NULL : to;
}

static bool read_link(wiring *w, const cy_unreal_pin *from, cy_span link) {
    const cy_unreal_input *input = &w->reader->input;
    const cy_pin *pin = from->pin;
    cy_span node = cy_span_trim(linked_node(link));
    if (node.length == 0)
        return cy_unreal_fail(input, "syntax", from->line,
                              "expected a node's name and a PinId in LinkedTo, but found %s",
                              cy_span_copy(input->arena, link));
    cy_key address = linked_address(link);
    const cy_unreal_pin *to = find_other_end(w, from, address);
    if (to)
        return cy_edit_link(from->pin, to->pin);
    if (cy_table_get(&w->pins[pin->direction], address))
        return cy_unreal_fail(
            input, "syntax", from->line, "pin %s is wired to a pin of %.*s, but both are %s", pin->name,
            (int)node.length, node.chars, pin->direction == CY_INPUT ? "inputs" : "outputs");
    cy_place place = {
        .file = input->source->file, .node = pin->node->name, .pin = pin->name, .line = from->line};
    cy_report(input->diagnostics, CY_WARNING, "dropped-wire", place,
              "the wire to %.*s is dropped, because its other end is not in the text", (int)node.length,
              node.chars);
    return true;
}

static bool read_links(wiring *w, const cy_node *node, cy_direction direction) {
    CY_EACH (const cy_pin, pin, node->pins) {
        const cy_unreal_pin *from = pin->scratch;
        cy_span links = cy_unreal_items(from->links);
        for (cy_unreal_item link; pin->direction == direction && cy_unreal_next_item(&links, &link);)
            if (!read_link(w, from, link.value))
                return false;
    }
    return true;
}

bool cy_unreal_read_wires(cy_unreal_reader *reader, const cy_graph *graph) {
    wiring w = {.reader = reader, .heap = &reader->arena->heap};
    bool ok = number_pastes(&w, graph) && index_pins(&w, graph);
    // Inputs first: a call runs on its several targets in the order that its self pin lists them.
    CY_EACH (const cy_node, node, graph->nodes)
        ok = ok && read_links(&w, node, CY_INPUT);
    CY_EACH (const cy_node, node, graph->nodes)
        ok = ok && read_links(&w, node, CY_OUTPUT);
    return ok;
}
