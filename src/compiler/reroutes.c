// Replaces each run of reroute nodes with one wire.
//
// An execution output leads to one pin and a data input comes from one, so runs are followed from those ends.
#include "compiler/front.h"
#include "graph/edit.h"

static bool is_reroute(const cy_pin *pin) {
    return pin->node->cls->role == CY_ROLE_REROUTE;
}

static bool leads_to_reroute(const cy_pin *pin, const cy_pin *other) {
    (void)pin;
    return is_reroute(other);
}

// What is wired to the other side of the reroute that has this pin.
static cy_pin *step_through(cy_lowerer *lowerer, const cy_pin *near) {
    CY_EACH (cy_pin, far, near->node->pins)
        if (far->direction != near->direction && far->links.count) {
            cy_check_wire_count(lowerer, far);
            return far->links.items[0];
        }
    return NULL;
}

// The pin at the end of the run, or NULL. Each reroute's pin remembers its answer, with itself for none.
static cy_pin *follow(cy_lowerer *lowerer, cy_pin *start, cy_pins *run) {
    cy_pin *at = start;
    run->count = 0;
    while (at && is_reroute(at) && !at->scratch && !cy_facts(at->node)->is_on_path) {
        if (!CY_PUSH(&lowerer->arena.heap, *run, at))
            return NULL;
        cy_facts(at->node)->is_on_path = true;
        at = step_through(lowerer, at);
    }
    if (at && is_reroute(at)) {
        if (!at->scratch)
            cy_lower_error(lowerer, at, "cycle", "these reroute nodes form a cycle, which leads nowhere");
        at = at->scratch == at ? NULL : at->scratch;
    }
    CY_EACH (cy_pin, pin, *run) {
        cy_facts(pin->node)->is_on_path = false;
        pin->scratch = at ? at : pin;
    }
    return at;
}

void cy_remove_reroutes(cy_lowerer *lowerer, cy_graph *graph) {
    cy_heap *heap = &lowerer->arena.heap;
    cy_pins run = {0}, ends = {0}; // Ends come in pairs
    uint32_t kept = 0;
    CY_EACH (cy_node, node, graph->nodes) {
        if (node->cls->role == CY_ROLE_REROUTE)
            continue;
        graph->nodes.items[kept++] = node;
        CY_EACH (cy_pin, pin, node->pins) {
            if (cy_pin_is_exec(pin) == (pin->direction == CY_OUTPUT))
                CY_EACH (cy_pin, other, pin->links) {
                    cy_pin *end = is_reroute(other) ? follow(lowerer, other, &run) : NULL;
                    if (end && !(CY_PUSH(heap, ends, pin) && CY_PUSH(heap, ends, end)))
                        return;
                }
            cy_pin_drop_links(pin, leads_to_reroute);
        }
    }
    graph->nodes.count = kept;
    for (uint32_t i = 0; i < ends.count; i += 2)
        cy_edit_link(ends.items[i], ends.items[i + 1]);
    CY_LIST_FREE(heap, run);
    CY_LIST_FREE(heap, ends);
    // A wildcard reroute may have hidden that one end is execution and the other data.
    if (!cy_front_must_stop(lowerer))
        cy_check_structure(lowerer, graph);
}
