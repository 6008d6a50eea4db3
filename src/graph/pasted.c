#include "graph/pasted.h"

#include "graph/edit.h"
#include "graph/node_class.h"
#include "graph/rebuild.h"

bool cy_pin_can_take_name(const cy_pin *pin, const char *name) {
    size_t length = cy_member_label_length(name);
    return length == cy_member_label_length(pin->name) && cy_chars_equal_folded(name, pin->name, length);
}

static bool is_real(cy_kind kind) {
    return kind == CY_KIND_FLOAT || kind == CY_KIND_DOUBLE;
}

// Unreal 4 has only floats, and any version may type a target by a subclass.
bool cy_pin_can_take_type(const cy_pin *pin, const cy_type_ref *type) {
    if (cy_type_ref_equal(pin->type, type))
        return true;
    if (pin->pattern || pin->type->container != CY_SINGLE || type->container != CY_SINGLE)
        return false;
    cy_kind own = pin->type->item.kind, other = type->item.kind;
    return (is_real(own) && is_real(other)) ||
           (own == CY_KIND_OBJECT && other == CY_KIND_OBJECT && cy_equal(pin->name, "self"));
}

bool cy_pin_suits_series(const cy_pin *pin) {
    const cy_pin_series *series = pin->node->cls->series;
    return series && cy_pin_is_top_level(pin) && series->holds(pin);
}

cy_pasted_pin *cy_edit_add_pasted_pin(cy_node *node, const cy_pasted_pin *like) {
    cy_blueprint *blueprint = node->graph->blueprint;
    cy_pasted_pin *added = CY_NEW(&blueprint->arena, cy_pasted_pin);
    if (!added)
        return NULL;
    *added = (cy_pasted_pin){.id = cy_blueprint_string(blueprint, like->id),
                             .direction = like->direction,
                             .presence = like->presence,
                             .name = cy_blueprint_string(blueprint, like->name),
                             .type = cy_blueprint_type(blueprint, like->type),
                             .literal = cy_blueprint_string(blueprint, like->literal),
                             .default_literal = cy_blueprint_string(blueprint, like->default_literal),
                             .has_flags = like->has_flags,
                             .flags = like->flags};
    bool ok = cy_edit_add_properties(blueprint, &added->properties, &like->properties) &&
              !blueprint->arena.heap.failed && CY_EDIT_APPEND(blueprint, node->pasted, added);
    return ok ? added : NULL;
}

static void restore_pin(cy_pin *pin, const cy_pasted_pin *pasted) {
    cy_blueprint *blueprint = pin->node->graph->blueprint;
    // A member's old name still has its GUID, which stays when the pin follows the new name.
    if (pasted->name &&
        (cy_pin_can_take_name(pin, pasted->name) || pasted->name[cy_member_label_length(pasted->name)]))
        cy_edit_set_string(blueprint, &pin->name, pasted->name);
    if (pasted->type && cy_pin_can_take_type(pin, pasted->type))
        cy_edit_set_pin_type(pin, pasted->type);
    if (pasted->has_flags)
        CY_EDIT_SET(blueprint, uint32_t, pin->flags,
                    pasted->flags | (pin->flags & ~(uint32_t)CY_PASTED_FLAGS));
    if (!pin->default_literal)
        cy_edit_set_string(blueprint, &pin->default_literal, pasted->default_literal);
    if (!pin->literal)
        cy_edit_set_string(blueprint, &pin->literal, pasted->literal);
    // Unreal's inputs always spell their value out.
    if (!pin->literal && pin->direction == CY_INPUT && !cy_pin_is_exec(pin))
        cy_edit_set_string(blueprint, &pin->literal, pin->default_literal ? pin->default_literal : "");
    cy_edit_add_properties(blueprint, &pin->properties, &pasted->properties);
}

typedef struct restorer {
    cy_node *node;
    cy_arena scratch;
    cy_table waiting; // The described pins that have no place yet
    cy_table series;  // Those of them that the series could have
    cy_pins in_series, order;
} restorer;

// Unreal's order says where a series' pins go, but never which goes first: that is the graph's logic.
static void place(restorer *work, cy_pin *pin, uint32_t *next_in_series) {
    if (cy_table_get(&work->series, cy_key_of_pointer(pin)))
        pin = work->in_series.items[(*next_in_series)++];
    (void)CY_PUSH(&work->scratch.heap, work->order, pin);
}

// The pin that takes its place, if any.
static cy_pin *restore(restorer *work, const cy_pasted_pin *pasted) {
    cy_key key = cy_pin_key(work->node, pasted->direction, pasted->id);
    cy_pin *pin = cy_table_get(&work->waiting, key);
    if (pasted->presence == CY_ONLY_DESCRIBED) {
        if (pin && !pin->parent && !pin->parts.count && !cy_pin_is_in_use(pin) && !cy_pin_suits_series(pin))
            cy_table_remove(&work->waiting, key);
        return NULL;
    }
    if (pin)
        cy_table_remove(&work->waiting, key);
    else if (pasted->presence == CY_ONLY_PASTED && pasted->type)
        pin = cy_edit_add_pin(work->node, pasted->direction, pasted->id,
                              pasted->name ? pasted->name : pasted->id, pasted->type);
    if (pin)
        restore_pin(pin, pasted);
    return pin;
}

bool cy_node_restore_pasted(cy_node *node) {
    if (!node->pasted.count)
        return true;
    cy_blueprint *blueprint = node->graph->blueprint;
    restorer work = {node};
    cy_arena_init(&work.scratch, blueprint->arena.parent);
    cy_heap *heap = &work.scratch.heap;
    CY_EACH (cy_pin, pin, node->pins) {
        cy_table_put(heap, &work.waiting, cy_pin_key(node, pin->direction, pin->id), pin);
        if (cy_pin_suits_series(pin) && CY_PUSH(heap, work.in_series, pin))
            cy_table_put(heap, &work.series, cy_key_of_pointer(pin), pin);
    }
    uint32_t next_in_series = 0;
    CY_EACH (const cy_pasted_pin, pasted, node->pasted) {
        cy_pin *pin = restore(&work, pasted);
        if (pin)
            place(&work, pin, &next_in_series);
    }
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_table_get(&work.waiting, cy_pin_key(node, pin->direction, pin->id)) == pin)
            place(&work, pin, &next_in_series);
    if (!heap->failed && cy_edit_replace_all(blueprint, &node->pins, work.order.items, work.order.count))
        cy_edit_replace_all(blueprint, &node->pasted, NULL, 0);
    return cy_edit_free_scratch(blueprint, &work.scratch);
}
