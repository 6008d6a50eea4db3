#include "nodes/targets.h"

#include "graph/edit.h"
#include "nodes/catalog.h"

void cy_plan_target(cy_plan *plan, const cy_class *owner) {
    cy_plan_add(plan, (cy_pin_spec){.direction = CY_INPUT, .name = "self", .type = &owner->object_type.ref});
}

// A result would be lost, and a latent call would not hold up the loop.
bool cy_node_can_repeat(const cy_scope *scope, const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_pin_is_data(pin, CY_OUTPUT) && cy_has_wire(pin))
            return false;
    const cy_function *function = node->target.name ? cy_scope_find_function(scope, &node->target) : NULL;
    return cy_node_input(node, "execute") && cy_node_output(node, "then") &&
           !(function && function->flags & CY_FUNCTION_LATENT);
}

static bool takes_array(const cy_pin *target) {
    CY_EACH (const cy_pin, source, target->links)
        if (source->type->container == CY_ARRAY_OF)
            return target->type->container == CY_SINGLE;
    return false;
}

static void loop_over_target(cy_expander *expander, cy_node *node, cy_pin *target) {
    cy_node *loop =
        cy_expand_add_node(expander, cy_node_class_named("ForEachLoop"), (cy_reference){0}, "targets");
    if (!loop)
        return;
    cy_pin *execute = cy_node_input(node, "execute");
    cy_edit_move_wires(execute, cy_node_input(loop, "Exec"));
    cy_edit_move_wires(cy_node_output(node, "then"), cy_node_output(loop, "Completed"));
    cy_edit_link(target->links.items[0], cy_node_input(loop, "Array"));
    cy_edit_unlink_all(target);
    cy_edit_link(cy_node_output(loop, "LoopBody"), execute);
    cy_edit_link(cy_node_output(loop, "Array Element"), target);
}

// A node like this one that runs just before it, on `source` alone.
static void insert_copy(cy_expander *expander, cy_node *node, cy_pin *source, const char *label) {
    cy_node *copy = label ? cy_expand_add_node(expander, node->cls, node->target, label) : NULL;
    while (copy && copy->pins.count && cy_edit_remove_pin(copy->pins.items[copy->pins.count - 1])) {
    }
    CY_EACH (cy_pin, pin, node->pins) {
        cy_pin *like = copy ? cy_edit_add_pin(copy, pin->direction, pin->id, pin->name, pin->type) : NULL;
        if (!like)
            return;
        like->flags = pin->flags;
        if (cy_equal(pin->name, "then"))
            continue;
        if (cy_pin_is_flow(pin, CY_INPUT))
            cy_edit_move_wires(pin, like);
        else if (cy_equal(pin->name, "self"))
            cy_edit_link(source, like);
        else
            cy_edit_copy_wires(pin, like);
    }
    if (copy)
        cy_edit_link(cy_node_output(copy, "then"), cy_node_input(node, "execute"));
}

static void expand_array_targets(cy_expander *expander, cy_node *node, cy_pin *target) {
    uint32_t last = target->links.count - 1;
    cy_pin *own = target->links.items[last];
    for (uint32_t i = 0; i < last; i++)
        insert_copy(expander, node, target->links.items[i],
                    cy_arena_format(&node->graph->blueprint->arena, "target %u", (unsigned)i));
    if (cy_edit_unlink_all(target) && cy_edit_link(own, target) && takes_array(target))
        loop_over_target(expander, node, target);
}

void cy_expand_targets(cy_expander *expander, cy_node *node) {
    cy_pin *target = cy_node_input(node, "self");
    if (target && takes_array(target) && cy_node_can_repeat(cy_expand_scope(expander), node))
        expand_array_targets(expander, node, target);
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

bool cy_require_self(cy_lowerer *lowerer, const cy_pin *pin) {
    const cy_function *function = cy_lower_function(lowerer);
    if (!function || function->flags & CY_FUNCTION_METHOD)
        return true;
    cy_lower_error(lowerer, pin, "missing-target", "%s is a library's function, so it has no self",
                   function->name);
    return false;
}

cy_term *cy_target_object(cy_lowerer *lowerer, const cy_pin *pin, const cy_class *owner) {
    if (cy_has_wire(pin))
        return cy_lower_input(lowerer, pin, owner ? &owner->object_type : NULL, NULL);
    const cy_class *self = cy_lower_scope(lowerer)->self;
    if (!cy_require_self(lowerer, pin) || !owner || cy_class_is_a(self, owner))
        return NULL;
    if (!cy_type_accepts(&owner->object_type, &self->object_type))
        cy_lower_error(lowerer, pin, "missing-target", "%s is not a kind of %s, so the target must be wired",
                       self->name, owner->name);
    return cy_lower_self(lowerer);
}
