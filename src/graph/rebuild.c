#include "graph/rebuild.h"

#include "graph/edit.h"
#include "graph/literals.h"
#include "graph/matching.h"
#include "graph/pasted.h"

// These go on after an edit fails, which is safe, and the document's heap tells of it at the end.
typedef struct rebuilder {
    cy_matching *matching;
    cy_blueprint *blueprint;
    cy_heap *scratch;
    cy_pins order; // What the node's list will be
} rebuilder;

static void note_rejoining(rebuilder *work, const cy_pin *pin) {
    if (pin->flags & CY_PIN_ORPHANED && !cy_pin_is_only_mentioned(pin))
        CY_EDIT_SET(work->blueprint, bool, pin->node->is_stale_in_file, true);
}

static void merge(rebuilder *work, cy_pin *from, cy_pin *to) {
    note_rejoining(work, from);
    const char *literal = to->literal ? to->literal : from->literal;
    cy_edit_move_wires(from, to);
    cy_edit_set_string(work->blueprint, &to->literal, literal);
}

static void conform(rebuilder *work, cy_pin *pin, const cy_pin_slot *slot) {
    cy_blueprint *blueprint = work->blueprint;
    const cy_pin_spec *spec = &slot->spec;
    cy_edit_set_string(blueprint, &pin->id, spec->id);
    cy_edit_set_string(blueprint, &pin->name, spec->name);
    cy_edit_set_string(blueprint, &pin->default_literal, spec->literal);
    cy_edit_set_type(blueprint, &pin->pattern, slot->pattern);
    // An equal type may say more, such as Unreal's path to it.
    if (!cy_type_ref_equal(pin->type, spec->type))
        cy_edit_set_pin_type(pin, spec->type);
    CY_EDIT_SET(blueprint, uint32_t, pin->flags, spec->flags | (slot->is_split ? CY_PIN_HIDDEN : 0));
    CY_EDIT_SET(blueprint, cy_pin *, pin->parent, slot->parent ? slot->parent->pin : NULL);
}

// `inherited` is the slot's share of the literal of a pin that has just been split.
static void fill(rebuilder *work, cy_pin_slot *slot, const char *inherited) {
    const cy_pin_spec *spec = &slot->spec;
    if (!slot->pin)
        slot->pin = cy_edit_add_pin(work->matching->node, spec->direction, spec->id, spec->name, spec->type);
    cy_pin *pin = slot->pin;
    if (!pin || !CY_PUSH(work->scratch, work->order, pin))
        return;
    note_rejoining(work, pin);
    CY_EACH (cy_pin, same, slot->merged)
        merge(work, same, pin);
    if (!pin->literal)
        cy_edit_set_string(work->blueprint, &pin->literal, inherited);
    conform(work, pin, slot);

    cy_pins parts = {0};
    if (slot->is_split) {
        bool hands_down = pin->literal && !pin->parts.count && slot->members.count;
        const char **literals = hands_down ? cy_parts_spread(&slot->members, pin->literal) : NULL;
        if (literals)
            cy_edit_set_string(work->blueprint, &pin->literal, NULL);
        CY_EACH (cy_pin_slot, part, slot->parts) {
            fill(work, part, literals ? literals[part_index] : NULL);
            if (part->pin)
                (void)CY_PUSH(work->scratch, parts, part->pin);
        }
    }
    cy_edit_replace_all(work->blueprint, &pin->parts, parts.items, parts.count);
}

bool cy_pin_is_in_use(const cy_pin *pin) {
    bool has_value = pin->literal && !pin->parts.count && !cy_equal(pin->literal, pin->default_literal);
    return pin->links.count || has_value;
}

// Unreal gives some nodes hidden pins of its own, which we have no use for but must write back.
static bool is_unreal_bookkeeping(const cy_pin *pin) {
    return pin->node->unreal_class && pin->flags & CY_PIN_HIDDEN && !pin->parent && !pin->parts.count &&
           !pin->links.count;
}

// An orphan stands alone. If it was part of a split pin, its id leads back there.
static void keep_if_needed(rebuilder *work, cy_pin *pin) {
    bool is_left_alone = work->matching->keeps_pins && pin->flags & CY_PIN_ORPHANED;
    if (!is_left_alone && !is_unreal_bookkeeping(pin)) {
        if (!cy_pin_is_in_use(pin))
            return;
        uint32_t kept = pin->flags & (CY_PIN_REFERENCE | CY_PIN_CONST);
        CY_EDIT_SET(work->blueprint, uint32_t, pin->flags, kept | CY_PIN_ORPHANED);
        CY_EDIT_SET(work->blueprint, cy_pin *, pin->parent, NULL);
        cy_edit_replace_all(work->blueprint, &pin->parts, NULL, 0);
    }
    (void)CY_PUSH(work->scratch, work->order, pin);
}

void cy_matching_apply(cy_matching *matching) {
    cy_node *node = matching->node;
    rebuilder work = {matching, node->graph->blueprint, &matching->plan.arena.heap};
    cy_matching_place_loose_pins(matching);
    if (work.scratch->failed)
        return;
    uint32_t old_count = node->pins.count;
    CY_EACH (cy_pin_slot, slot, matching->slots)
        fill(&work, slot, NULL);
    for (uint32_t i = 0; i < old_count; i++)
        if (!cy_matching_is_claimed(matching, node->pins.items[i]))
            keep_if_needed(&work, node->pins.items[i]);
    if (!matching->keeps_order && !work.scratch->failed && !work.blueprint->arena.heap.failed)
        cy_edit_replace_all(work.blueprint, &node->pins, work.order.items, work.order.count);
}

bool cy_node_rebuild(const cy_scope *scope, cy_node *node) {
    cy_matching matching;
    if (cy_matching_begin(&matching, scope, node)) {
        cy_matching_continue(&matching);
        cy_matching_apply(&matching);
    }
    return cy_matching_end(&matching);
}

// Where a declaration may change, a pin's old default is all that shows whether its value is its own.
static void bind_slots(cy_blueprint *blueprint, const cy_slots *slots, bool keeps_defaults) {
    CY_EACH (cy_pin_slot, slot, *slots) {
        if (!slot->pin)
            continue;
        cy_edit_set_string(blueprint, &slot->pin->id, slot->spec.id);
        cy_edit_set_type(blueprint, &slot->pin->pattern, slot->pattern);
        if (slot->spec.literal && !keeps_defaults)
            cy_edit_set_string(blueprint, &slot->pin->default_literal, slot->spec.literal);
        bind_slots(blueprint, &slot->parts, keeps_defaults || cy_type_is_declared(slot->members.type));
    }
}

bool cy_node_bind(const cy_scope *scope, cy_node *node) {
    cy_matching matching;
    if (cy_matching_begin(&matching, scope, node)) {
        cy_matching_continue(&matching);
        bind_slots(node->graph->blueprint, &matching.slots,
                   cy_node_declared_target(scope, node).name != NULL);
    }
    return cy_matching_end(&matching);
}

bool cy_node_list_series(const cy_scope *scope, const cy_node *node, cy_heap *heap, cy_pins *pins) {
    cy_matching matching;
    bool ok = true, is_described = cy_matching_begin(&matching, scope, (cy_node *)node);
    for (uint32_t i = 0; is_described && i < matching.series.count; i++)
        if (matching.series.items[i].pin)
            ok &= CY_PUSH(heap, *pins, matching.series.items[i].pin);
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->flags & CY_PIN_LISTED)
            ok &= CY_PUSH(heap, *pins, pin);
    return cy_matching_end(&matching) && ok;
}

static bool came_with_pins(const cy_node *node) {
    bool has_own = false;
    CY_EACH (cy_pin, pin, node->pins) {
        if (pin->flags & CY_PIN_PLACEHOLDER)
            return false;
        has_own |= !(pin->flags & CY_PIN_ORPHANED);
    }
    return has_own;
}

static bool settle_graph(const cy_scope *scope, cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes) {
        if (node->inner)
            node->inner->outer = graph;
        if (node->inner && !settle_graph(scope, node->inner))
            return false;
        if (!(came_with_pins(node) ? cy_node_bind : cy_node_rebuild)(scope, node))
            return false;
    }
    bool ok = cy_graph_resolve_wildcards(scope, graph);
    CY_EACH (cy_node, node, graph->nodes)
        ok = ok && (!came_with_pins(node) || cy_node_restore_pasted(node));
    return ok;
}

bool cy_blueprint_settle(const cy_scope *scope, cy_blueprint *blueprint) {
    CY_EACH (cy_graph, graph, blueprint->graphs)
        if (!settle_graph(scope, graph))
            return false;
    return true;
}
