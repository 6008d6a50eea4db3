// What each node is to the listing, and where its wires really lead.
#include "graph/callee.h"
#include "graph/macros.h"
#include "nodes/external.h"
#include "nodes/timeline.h"
#include "review/show/listing.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *kind;
    cy_show_form form;
    const char *first, *second; // Of a condition or loop: its outputs
    bool has_controls;
} KINDS[] = {
    {"Branch", CY_FORM_CONDITION, "then", "else"},
    {"Get", CY_FORM_CONDITION, "then", "else"},
    {"Cast", CY_FORM_CONDITION, "then", "CastFailed"},
    {"ClassCast", CY_FORM_CONDITION, "then", "CastFailed"},
    {"IsValid", CY_FORM_CONDITION, "Is Valid", "Is Not Valid"},
    {"DoOnce", CY_FORM_CONDITION, "Completed", NULL, true},
    {"DoN", CY_FORM_CONDITION, "Exit", NULL, true},
    {"Gate", CY_FORM_CONDITION, "Exit", NULL, true},
    {"MultiGate", CY_FORM_OUTPUTS, NULL, NULL, true},
    {"ForLoop", CY_FORM_LOOP, "LoopBody", "Completed"},
    {"ForLoopWithBreak", CY_FORM_LOOP, "LoopBody", "Completed", true},
    {"ForEachLoop", CY_FORM_LOOP, "LoopBody", "Completed"},
    {"ForEachLoopWithBreak", CY_FORM_LOOP, "LoopBody", "Completed", true},
    {"ReverseForEachLoop", CY_FORM_LOOP, "LoopBody", "Completed"},
    {"WhileLoop", CY_FORM_LOOP, "LoopBody", "Completed"},
    {"ForEachEnum", CY_FORM_LOOP, "LoopBody", "then"},
    {"Sequence", CY_FORM_SEQUENCE},
    {"SwitchInt", CY_FORM_SWITCH},
    {"SwitchString", CY_FORM_SWITCH},
    {"SwitchName", CY_FORM_SWITCH},
    {"SwitchEnum", CY_FORM_SWITCH},
    {"Timeline", CY_FORM_START},
};

// CY_COUNT(KINDS) if it has no row.
static size_t row_of(const cy_node *node) {
    size_t row = 0;
    while (row < CY_COUNT(KINDS) && !cy_node_is(node, KINDS[row].kind))
        row++;
    return row;
}

bool cy_show_is_control(const cy_pin *input) {
    static const char *const NAMES[] = {"Reset", "Open", "Close", "Toggle", "Break"};
    const cy_node *node = input->node;
    if (cy_node_is(node, "Timeline") ||
        (node->cls->role == CY_ROLE_RESULT && cy_graph_is_inlined(node->graph)))
        return true;
    for (size_t i = 0; i < CY_COUNT(NAMES); i++)
        if (cy_equal_folded(input->name, NAMES[i]))
            return row_of(node) < CY_COUNT(KINDS) && KINDS[row_of(node)].has_controls;
    return false;
}

bool cy_show_is_value(const cy_pin *pin, cy_direction direction) {
    if (pin->direction != direction || pin->parent || cy_pin_is_exec(pin) ||
        (direction == CY_INPUT && cy_equal(pin->name, "self")))
        return false;
    bool is_plumbing = pin->flags & CY_PIN_HIDDEN || cy_equal(pin->type->item.name, "LatentActionInfo");
    return !is_plumbing || pin->parts.count || cy_pin_is_wired(pin);
}

const cy_function *cy_show_function(const cy_listing *listing, const cy_node *node) {
    bool is_call = node->cls->role == CY_ROLE_CALL || cy_node_is(node, "CommutativeOperator");
    return is_call && node->target.name ? cy_scope_find_callee(listing->scope, node) : NULL;
}

bool cy_show_is_latent(const cy_listing *listing, const cy_node *node) {
    const cy_function *function = cy_show_function(listing, node);
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_equal(pin->type->item.name, "LatentActionInfo"))
            return true;
    return function && function->flags & CY_FUNCTION_LATENT;
}

// The next pin along a wire that has come to an absent node. No value passes a disabled one.
static const cy_pin *cross(const cy_pin *near) {
    const cy_node *node = near->node;
    if (node->is_disabled && near->direction == CY_OUTPUT)
        return NULL;
    CY_EACH (const cy_pin, far, node->pins)
        if (far->direction != near->direction && (!node->is_disabled || cy_pin_is_exec(far)))
            return far->links.count ? far->links.items[0] : NULL;
    return NULL;
}

const cy_pin *cy_show_far_end(cy_listing *listing, const cy_pin *pin, uint32_t link) {
    if (!pin || link >= pin->links.count)
        return NULL;
    const cy_pin *first = pin->links.items[link], *end = first;
    cy_direction side = first->direction;
    size_t crossed = 0;
    for (cy_shown *it; end && (it = cy_shown_of(listing, end->node))->form == CY_FORM_ABSENT; crossed++) {
        if (it->is_crossed[side]) { // Before, or on this walk, which has then gone round in a circle
            end = it->beyond[side];
            break;
        }
        it->is_crossed[side] = true;
        end = cross(end);
    }
    for (const cy_pin *at = first; at && crossed--; at = cross(at))
        cy_shown_of(listing, at->node)->beyond[side] = end;
    return end;
}

static const char *title_of(cy_listing *listing, const cy_node *node) {
    const char *name = node->target.name;
    if (cy_node_is(node, "Timeline"))
        return cy_timeline_name(node);
    if (cy_node_is(node, "External"))
        return cy_external_reference(listing->arena, listing->scope, node).name;
    if (node->cls->role == CY_ROLE_INSTANCE && node->inner)
        return node->inner->name;
    if (!name || node->cls->role == CY_ROLE_PLAIN)
        return name && (cy_node_is(node, "Message") || cy_node_is(node, "CommutativeOperator"))
                   ? name
                   : node->cls->name;
    if (cy_node_is(node, "Event") && cy_starts_with(name, "Receive") && cy_is_upper(name[7]))
        return name + strlen("Receive");
    return node->target.owner && cy_starts_with(name, "K2_") ? name + strlen("K2_") : name;
}

static cy_show_form form_of(const cy_node *node) {
    cy_role role = node->cls->role;
    if (node->is_disabled || role == CY_ROLE_COMMENT || role == CY_ROLE_REROUTE)
        return CY_FORM_ABSENT;
    if (role == CY_ROLE_EVENT || role == CY_ROLE_ENTRY || cy_node_is_external_event(node))
        return CY_FORM_START;
    if (role == CY_ROLE_RESULT)
        return CY_FORM_RETURN;
    if (cy_node_is_pure(node))
        return CY_FORM_PURE;
    return row_of(node) < CY_COUNT(KINDS) ? KINDS[row_of(node)].form : CY_FORM_PLAIN;
}

static void add_exit(cy_listing *listing, cy_shown *it, const cy_pin *output) {
    const cy_pin *input = cy_show_far_end(listing, output, 0);
    if (input && !cy_pin_is_exec(input))
        input = NULL;
    if (input || it->form != CY_FORM_SEQUENCE)
        (void)CY_PUSH(&listing->arena->heap, it->exits, (cy_show_exit){output, input});
}

// A condition or loop with a wire from any other output is written in the general form.
static bool add_named_exits(cy_listing *listing, cy_shown *it) {
    size_t row = row_of(it->node);
    const cy_pin *first = cy_node_output(it->node, KINDS[row].first);
    const cy_pin *second = KINDS[row].second ? cy_node_output(it->node, KINDS[row].second) : NULL;
    CY_EACH (const cy_pin, pin, it->node->pins)
        if (pin->direction == CY_OUTPUT && cy_pin_is_exec(pin) && pin->links.count && pin != first &&
            pin != second)
            return false;
    add_exit(listing, it, first);
    add_exit(listing, it, second);
    return true;
}

static void find_exits(cy_listing *listing, cy_shown *it) {
    if (it->form == CY_FORM_CONDITION || it->form == CY_FORM_LOOP) {
        if (add_named_exits(listing, it))
            return;
        it->form = CY_FORM_OUTPUTS;
    }
    CY_EACH (const cy_pin, pin, it->node->pins)
        if (pin->direction == CY_OUTPUT && cy_pin_is_exec(pin))
            add_exit(listing, it, pin);
    if (it->form == CY_FORM_PLAIN && it->exits.count > 1)
        it->form = CY_FORM_OUTPUTS;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp((*(cy_shown *const *)a)->node->id, (*(cy_shown *const *)b)->node->id);
}

bool cy_show_survey(cy_listing *listing) {
    cy_heap *heap = &listing->arena->heap;
    CY_EACH (const cy_node, node, listing->graph->nodes) {
        cy_shown *it = CY_NEW(listing->arena, cy_shown);
        if (!it || !CY_PUSH(heap, listing->nodes, it) ||
            !cy_table_put(heap, &listing->index, cy_key_of_pointer(node), it))
            return false;
        const char *title = title_of(listing, node);
        *it = (cy_shown){.node = node, .title = title ? title : node->cls->name, .form = form_of(node)};
        CY_EACH (cy_pin, pin, node->pins) {
            it->inputs += cy_show_is_value(pin, CY_INPUT);
            it->outputs += cy_show_is_value(pin, CY_OUTPUT);
            it->ways_in += pin->direction == CY_INPUT && cy_pin_is_exec(pin);
            it->is_read |= pin->direction == CY_OUTPUT && !cy_pin_is_exec(pin) && pin->links.count;
            if (pin->direction == CY_INPUT && !cy_pin_is_exec(pin))
                (void)CY_PUSH(heap, it->data_inputs, pin);
        }
    }
    if (listing->nodes.count)
        qsort((void *)listing->nodes.items, listing->nodes.count, sizeof *listing->nodes.items, compare_ids);
    CY_EACH (cy_shown, it, listing->nodes)
        if (it->form > CY_FORM_PURE)
            find_exits(listing, it);
    return !heap->failed;
}
