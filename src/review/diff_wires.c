// Wires, with reroutes passed over. Each is followed from the end that can have only one, which holds it: an
// execution output, or a data input.
#include "review/diff_work.h"
#include "review/words.h"

static const cy_pin *side_of(const cy_node *reroute, cy_direction direction) {
    const cy_pin *first = reroute->pins.items[0];
    return first->direction == direction ? first : reroute->pins.items[1];
}

// One with several ways on is an error, or a list of targets, and is compared like any other node.
bool cy_diff_is_bend(const cy_node *node) {
    if (node->cls->role != CY_ROLE_REROUTE || node->is_disabled || node->pins.count != 2 ||
        node->pins.items[0]->direction == node->pins.items[1]->direction)
        return false;
    return side_of(node, cy_pin_is_exec(node->pins.items[0]) ? CY_OUTPUT : CY_INPUT)->links.count <= 1;
}

static const cy_pin *beyond(const cy_pin *arrival) {
    const cy_pin *exit = side_of(arrival->node, arrival->direction == CY_INPUT ? CY_OUTPUT : CY_INPUT);
    return exit->links.count ? exit->links.items[0] : NULL;
}

// NULL if it leads nowhere, or round in a circle. Each reroute is walked through once.
static const cy_pin *real_end(cy_diff_work *work, const cy_pin *start) {
    static const cy_pin nowhere = {0};
    cy_heap *heap = &work->arena->heap;
    const cy_pin *end = start;
    uint32_t steps = 0;
    for (; end && end != &nowhere && cy_diff_is_bend(end->node); steps++) {
        const cy_pin *known = cy_table_get(&work->wire_ends, cy_key_of_pointer(end));
        if (known) {
            end = known;
            break;
        }
        if (!cy_table_put(heap, &work->wire_ends, cy_key_of_pointer(end), &nowhere))
            return NULL;
        end = beyond(end);
    }
    for (const cy_pin *at = start; steps--; at = beyond(at))
        cy_table_put(heap, &work->wire_ends, cy_key_of_pointer(at), end ? end : &nowhere);
    return end == &nowhere ? NULL : end;
}

bool cy_diff_is_fed(cy_diff_work *work, const cy_pin *pin) {
    CY_EACH (const cy_pin, far, pin->links)
        if (real_end(work, far))
            return true;
    return false;
}

static bool holds(const cy_pin *pin, const cy_pin *far) {
    return pin->direction != far->direction &&
           (pin->direction == CY_OUTPUT ? cy_pin_is_exec(pin) : !cy_pin_is_exec(far));
}

// The ends of its wires, in order.
static cy_pins ends_of(cy_diff_work *work, const cy_pin *pin) {
    cy_pins ends = {0};
    CY_EACH (const cy_pin, far, pin->links) {
        const cy_pin *end = holds(pin, far) ? real_end(work, far) : NULL;
        if (end)
            (void)CY_PUSH(&work->arena->heap, ends, (cy_pin *)end);
    }
    return ends;
}

static void note_wire(cy_diff_work *work, int side, const cy_pin *holder, const cy_pin *end) {
    bool is_output = holder->direction == CY_OUTPUT;
    const cy_pin *output = is_output ? holder : end;
    cy_difference what = {
        .subject = "wire", .name = cy_diff_title(work, side, output->node), .is_meaning = true};
    *(side == CY_AFTER ? &what.after : &what.before) =
        (cy_difference_site){output->node->graph, output->node, output, is_output ? end : holder};
    cy_diff_note_only(work, what, side, NULL);
}

static const char *spell_ends(const cy_diff_work *work, const cy_pins *ends) {
    cy_text list = {.heap = &work->arena->heap};
    CY_EACH (const cy_pin, end, *ends)
        cy_list_word(&list, end->node->name);
    return cy_text_string(&list);
}

// A call runs on each of its targets in turn.
static void compare_order(cy_diff_work *work, const cy_pin *pin, const cy_pins *kept, const cy_pins *others) {
    const cy_pin *old = cy_diff_partner(work, pin);
    if (kept->count < 2 || kept->count != others->count ||
        !cy_diff_is_reordered(work, CY_DIFF_ITEMS(*others), CY_DIFF_ITEMS(*kept)))
        return;
    cy_difference what = {.subject = "pin",
                          .name = cy_diff_title(work, CY_AFTER, pin->node),
                          .is_meaning = true,
                          .before = {old->node->graph, old->node, old},
                          .after = {pin->node->graph, pin->node, pin}};
    cy_diff_note(work, what, "order", spell_ends(work, others), spell_ends(work, kept));
}

static void note_lone_wires(cy_diff_work *work, int side, const cy_pin *pin) {
    cy_heap *heap = &work->arena->heap;
    const cy_pin *partner = cy_diff_partner(work, pin);
    cy_pins ends = ends_of(work, pin), kept = {0};
    cy_pins others = partner && ends.count ? ends_of(work, partner) : kept;
    cy_table known = {0};
    CY_EACH (const cy_pin, other, others)
        cy_table_put(heap, &known, cy_key_of_pointer(other), other);
    CY_EACH (cy_pin, end, ends) {
        if (cy_table_get(&known, cy_key_of_pointer(cy_diff_partner(work, end))))
            (void)CY_PUSH(heap, kept, end);
        else
            note_wire(work, side, pin, end);
    }
    if (side == CY_AFTER && partner)
        compare_order(work, pin, &kept, &others);
}

void cy_diff_wires(cy_diff_work *work, const cy_graph *before, const cy_graph *after) {
    for (int side = CY_BEFORE; side <= CY_AFTER; side++)
        CY_EACH (const cy_node, node, (side == CY_AFTER ? after : before)->nodes)
            if (!cy_diff_is_bend(node))
                CY_EACH (const cy_pin, pin, node->pins)
                    note_lone_wires(work, side, pin);
}
