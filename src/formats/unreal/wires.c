// Wires. A link names a node and a PinId, and in joined pastes several pins may answer to both.
#include "formats/unreal/reader.h"

// One item of a pin's LinkedTo.
typedef struct link {
    const cy_unreal_pin *from, *to; // `to` is NULL until it is found
    cy_span node;
    cy_key address;
} link;

typedef struct wiring {
    const cy_file_input *input;
    cy_heap *heap;
    CY_LIST(link *) links; // In the order of the text
    cy_table latest;       // The last link so far from one address to another
    cy_table pins;         // For each address, the pin nearest to the link in hand
} wiring;

static cy_key address_of(cy_span node, cy_span guid) {
    return cy_key_join(cy_span_key(node), cy_span_key(guid));
}

static const cy_unreal_node *node_of(const cy_unreal_pin *pin) {
    return pin->pin->node->scratch;
}

// Last node first, which leaves the earliest pin of each address in the table.
static bool index_pins(wiring *w, const cy_graph *graph) {
    for (uint32_t i = graph->nodes.count; i-- > 0;) {
        const cy_node *node = graph->nodes.items[i];
        CY_EACH (const cy_pin, pin, node->pins) {
            cy_unreal_pin *read = pin->scratch;
            read->address = address_of(cy_span_of(node->name), read->guid);
            read->next = cy_table_get(&w->pins, read->address);
            if (!cy_table_put(w->heap, &w->pins, read->address, read))
                return false;
        }
    }
    return true;
}

// A name that comes again shows that a new paste has begun, there or a little earlier.
static bool number_pastes(wiring *w, const cy_graph *graph) {
    cy_table by_name = {0};
    uint32_t paste = 0;
    CY_EACH (const cy_node, node, graph->nodes) {
        cy_key key = cy_key_of(node->name);
        const cy_unreal_node *namesake = cy_table_get(&by_name, key);
        paste += namesake && namesake->paste == paste;
        ((cy_unreal_node *)node->scratch)->paste = paste;
        if (!cy_table_put(w->heap, &by_name, key, node->scratch))
            return false;
    }
    return true;
}

static link *answer_to(const wiring *w, const link *question) {
    return cy_table_get(&w->latest, cy_key_join(question->address, question->from->address));
}

// Each paste lists a wire at both ends, so a link pairs with the latest unpaired one that points back. That
// holds wherever the pastes begin and end. `text` is "NodeName PinId", and the name may hold spaces.
static bool add_link(wiring *w, const cy_unreal_pin *from, cy_span text) {
    size_t split = text.length;
    while (split && text.chars[split - 1] != ' ')
        split--;
    if (split == 0)
        return cy_file_fail(w->input, "syntax", from->line,
                            "expected a node's name and a PinId in LinkedTo, but found %s",
                            cy_span_copy(w->input->arena, text));
    link *added = CY_NEW(w->input->arena, link);
    if (!added)
        return false;
    added->from = from;
    added->node = cy_unreal_unquoted(cy_span_trim((cy_span){text.chars, split}));
    added->address = address_of(added->node, (cy_span){text.chars + split, text.length - split});
    link *answer = answer_to(w, added);
    if (answer && !answer->to) {
        answer->to = from;
        added->to = answer->from;
    }
    return CY_PUSH(w->heap, w->links, added) &&
           cy_table_put(w->heap, &w->latest, cy_key_join(from->address, added->address), added);
}

static bool collect_links(wiring *w, const cy_graph *graph) {
    CY_EACH (const cy_node, node, graph->nodes)
        CY_EACH (const cy_pin, pin, node->pins) {
            const cy_unreal_pin *from = pin->scratch;
            cy_span items = cy_unreal_items(from->links);
            for (cy_unreal_item item; cy_unreal_next_item(&items, &item);)
                if (!add_link(w, from, item.value))
                    return false;
        }
    return true;
}

static bool is_nearer(const cy_unreal_node *from, const cy_unreal_node *later,
                      const cy_unreal_node *earlier) {
    if (earlier->index > from->index || earlier->paste == from->paste)
        return false;
    return later->paste == from->paste || later->index - from->index < from->index - earlier->index;
}

// For a link that only one end lists. They ask in the order of the text, so each entry only ever moves on.
static const cy_unreal_pin *nearest_pin(wiring *w, const link *lone) {
    const cy_unreal_node *from = node_of(lone->from);
    const cy_unreal_pin *pin = cy_table_get(&w->pins, lone->address);
    while (pin && pin->next && node_of(pin->next)->index <= from->index) {
        pin = pin->next;
        cy_table_put(w->heap, &w->pins, lone->address, pin);
    }
    return pin && pin->next && is_nearer(from, node_of(pin->next), node_of(pin)) ? pin->next : pin;
}

static bool resolve_link(wiring *w, link *item) {
    const cy_pin *pin = item->from->pin;
    // If it has an answer but no partner, the other end belongs to another paste's copy of this pin.
    if (!item->to && !answer_to(w, item))
        item->to = nearest_pin(w, item);
    if (item->to)
        return item->to->pin->direction != pin->direction ||
               cy_file_fail(w->input, "syntax", item->from->line, "pin %s is wired to %s.%s, but both are %s",
                            pin->name, item->to->pin->node->name, item->to->pin->name,
                            pin->direction == CY_INPUT ? "inputs" : "outputs");
    cy_place place = {
        .file = w->input->source->file, .node = pin->node->name, .pin = pin->name, .line = item->from->line};
    cy_report(w->input->diagnostics, CY_WARNING, "dropped-wire", place,
              "the wire to %s is dropped, because its other end is not in the text",
              cy_span_copy(w->input->arena, item->node));
    return true;
}

static bool join_links(const wiring *w, cy_direction direction) {
    CY_EACH (const link, item, w->links)
        if (item->to && item->from->pin->direction == direction &&
            !cy_edit_link(item->from->pin, item->to->pin))
            return false;
    return true;
}

bool cy_unreal_read_wires(cy_unreal_reader *reader, const cy_graph *graph) {
    wiring w = {.input = &reader->input, .heap = &reader->arena->heap};
    if (!number_pastes(&w, graph) || !index_pins(&w, graph) || !collect_links(&w, graph))
        return false;
    CY_EACH (link, item, w.links)
        if (!resolve_link(&w, item))
            return false;
    // Inputs first: a call runs on its several targets in the order that its self pin lists them.
    return join_links(&w, CY_INPUT) && join_links(&w, CY_OUTPUT);
}
