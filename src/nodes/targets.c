#include "nodes/targets.h"

#include "graph/edit.h"

void cy_plan_target(cy_plan *plan, const cy_class *owner) {
    cy_plan_add(plan, (cy_pin_spec){.direction = CY_INPUT, .name = "self", .type = &owner->object_type.ref});
}

void cy_expand_targets(cy_expander *expander, cy_node *node) {
    (void)expander;
    cy_pin *target = cy_node_input(node, "self");
    if (!target || target->links.count < 2)
        return;
    CY_EACH (cy_pin, source, target->links) {
        const char *id = cy_arena_format(&node->graph->blueprint->arena, "self %u", (unsigned)source_index);
        cy_pin *own = id ? cy_edit_add_pin(node, CY_INPUT, id, target->name, target->type) : NULL;
        if (!own || !cy_edit_link(own, source))
            return;
    }
    cy_edit_remove_pin(target);
}

bool cy_next_target(const cy_node *node, cy_target_cursor *cursor) {
    bool is_first = cursor->next == 0;
    while (cursor->next < node->pins.count) {
        cursor->pin = node->pins.items[cursor->next++];
        if (cy_pin_is_data(cursor->pin, CY_INPUT) && cy_equal_folded(cursor->pin->name, "self"))
            return true;
    }
    *cursor = (cy_target_cursor){.next = UINT32_MAX};
    return is_first;
}

cy_term *cy_target_object(cy_lowerer *lowerer, const cy_pin *pin, const cy_class *owner) {
    if (cy_has_wire(pin))
        return cy_lower_input(lowerer, pin, owner ? &owner->object_type : NULL, NULL);
    const cy_class *self = cy_lower_scope(lowerer)->self;
    if (!owner || cy_class_is_a(self, owner))
        return NULL;
    if (!cy_type_accepts(&owner->object_type, &self->object_type))
        cy_lower_error(lowerer, pin, "missing-target", "%s is not a kind of %s, so the target must be wired",
                       self->name, owner->name);
    return cy_lower_self(lowerer);
}
