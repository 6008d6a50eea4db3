// Commands that say where an input's value comes from, or where execution goes.
#include "graph/command.h"
#include "graph/commands.h"
#include "graph/edit.h"
#include "graph/rebuild.h"
#include "graph/wildcard_rule.h"

static bool is_open_single(const cy_pin *pin) {
    return pin->type->container == CY_SINGLE && pin->type->item.kind == CY_KIND_WILDCARD;
}

// Whether some pin of the node has this pin's wildcard inside a container.
static bool is_contained(const cy_pin *pin) {
    CY_EACH (cy_pin, other, pin->node->pins) {
        const cy_type_ref *type = other->type;
        for (unsigned i = 0; type->container != CY_SINGLE && i < cy_terminal_count(type); i++)
            if (cy_terminal_at(type, i)->kind == CY_KIND_WILDCARD &&
                cy_wildcard_key(cy_terminal_at(type, i)) == cy_wildcard_key(&pin->type->item))
                return true;
    }
    return false;
}

// Whether the node is a reroute with no branches, and so is all that is wired to it.
static bool may_carry_execution(const cy_node *start) {
    cy_heap *heap = start->graph->blueprint->arena.parent;
    cy_table seen = {0};
    CY_LIST(const cy_node *) nodes = {0};
    bool may = CY_PUSH(heap, nodes, start);
    for (uint32_t i = 0; may && i < nodes.count; i++) {
        may = nodes.items[i]->cls->role == CY_ROLE_REROUTE;
        CY_EACH (cy_pin, pin, nodes.items[i]->pins) {
            may = may && (pin->direction == CY_INPUT || pin->links.count < 2);
            CY_EACH (cy_pin, far, pin->links)
                if (may && !cy_table_get(&seen, cy_key_of_pointer(far->node)))
                    may = cy_table_put(heap, &seen, cy_key_of_pointer(far->node), far) &&
                          CY_PUSH(heap, nodes, far->node);
        }
    }
    cy_table_free(heap, &seen);
    CY_LIST_FREE(heap, nodes);
    return may;
}

static bool wildcard_takes(const cy_pin *pin, const cy_pin *other) {
    if (!is_open_single(pin))
        return false;
    if (cy_pin_is_exec(other))
        return may_carry_execution(pin->node);
    return other->type->container == CY_SINGLE || !is_contained(pin);
}

static bool accepts(const cy_scope *scope, const cy_type_ref *to, const cy_type_ref *from) {
    const cy_type *to_type = cy_scope_resolve(scope, to), *from_type = cy_scope_resolve(scope, from);
    return to_type && from_type ? cy_type_accepts(to_type, from_type) : cy_type_ref_equal(to, from);
}

bool cy_pin_types_fit(const cy_scope *scope, const cy_pin *output, const cy_pin *input) {
    if (wildcard_takes(input, output) || wildcard_takes(output, input))
        return true;
    if (cy_pin_is_exec(output) || cy_pin_is_exec(input))
        return cy_pin_is_exec(output) && cy_pin_is_exec(input);
    if (output->type->container != input->type->container)
        return false;
    // Each wildcard stands for whatever is opposite it.
    cy_type_ref to = *input->type, from = *output->type;
    cy_terminal *pairs[2][2] = {{&to.item, &from.item}, {&to.value, &from.value}};
    for (unsigned i = 0; i < cy_terminal_count(&to); i++)
        if (pairs[i][0]->kind == CY_KIND_WILDCARD || pairs[i][1]->kind == CY_KIND_WILDCARD)
            *pairs[i][0] = *pairs[i][1] = (cy_terminal){.kind = CY_KIND_INT};
    return accepts(scope, &to, &from);
}

// Why the pin can take no wire or value, or NULL.
static const char *obstacle(const cy_pin *pin) {
    if (!cy_pin_is_present(pin))
        return "has been removed";
    if (pin->flags & CY_PIN_ORPHANED)
        return "is no longer part of its node";
    if (pin->parts.count)
        return "is split into its members";
    return pin->flags & CY_PIN_HIDDEN ? "is hidden" : NULL;
}

static const char *conflict(const cy_pin *a, const cy_pin *b) {
    if (a->node->graph != b->node->graph)
        return "the pins are in different graphs";
    if (a->node == b->node)
        return "both pins are on one node";
    if (a->direction == b->direction)
        return a->direction == CY_INPUT ? "both pins are inputs" : "both pins are outputs";
    return NULL;
}

bool cy_pins_can_meet(const cy_pin *a, const cy_pin *b, cy_text *why) {
    const cy_pin *blocked = obstacle(a) ? a : obstacle(b) ? b : NULL;
    if (conflict(a, b))
        cy_text_add(why, conflict(a, b));
    else if (blocked)
        cy_text_format(why, "the pin %s %s", blocked->name, obstacle(blocked));
    return !conflict(a, b) && !blocked;
}

bool cy_pins_can_connect(const cy_scope *scope, const cy_pin *a, const cy_pin *b, cy_text *why) {
    const cy_pin *output = a->direction == CY_OUTPUT ? a : b, *input = output == a ? b : a;
    if (!cy_pins_can_meet(a, b, why))
        return false;
    if (cy_pin_types_fit(scope, output, input))
        return true;
    cy_type_ref_write(why, output->type);
    cy_text_add(why, " is not compatible with ");
    cy_type_ref_write(why, input->type);
    return false;
}

bool cy_command_join(const cy_scope *scope, cy_pin *a, cy_pin *b, bool keeps_wires) {
    cy_command command;
    if (cy_command_begin_at_node(&command, scope, a->node) && !cy_pins_are_linked(a, b)) {
        cy_direction single = cy_pin_is_exec(a) || cy_pin_is_exec(b) ? CY_OUTPUT : CY_INPUT;
        if (!keeps_wires)
            cy_command_unwire(&command, a->direction == single ? a : b);
        cy_edit_link(a, b);
        (void)CY_PUSH(&command.scratch.heap, command.touched, b->node);
    }
    return cy_command_end(&command);
}

bool cy_command_connect(const cy_scope *scope, cy_pin *a, cy_pin *b) {
    cy_command command;
    if (!cy_command_begin_at_node(&command, scope, a->node))
        return cy_command_end(&command);
    cy_text why = {.heap = &command.scratch.heap};
    if (cy_pins_can_connect(scope, a, b, &why))
        cy_command_join(scope, a, b, false);
    else
        cy_edit_refuse(command.blueprint, "%s", cy_text_string(&why));
    return cy_command_end(&command);
}

bool cy_command_break_pin(const cy_scope *scope, cy_pin *pin) {
    cy_command command;
    if (cy_command_begin_at_pin(&command, scope, pin)) {
        cy_command_unwire(&command, pin);
        (void)CY_PUSH(&command.scratch.heap, command.unwired, pin);
    }
    return cy_command_end(&command);
}

bool cy_command_disconnect(const cy_scope *scope, cy_pin *a, cy_pin *b) {
    cy_command command;
    if (!cy_command_begin_at_pin(&command, scope, a))
        return cy_command_end(&command);
    if (!cy_pins_are_linked(a, b))
        cy_edit_refuse(command.blueprint, "there is no wire between %s and %s", a->name, b->name);
    else if (CY_PUSH(&command.scratch.heap, command.unwired, a) &&
             CY_PUSH(&command.scratch.heap, command.unwired, b))
        cy_edit_unlink(a, b);
    return cy_command_end(&command);
}

static bool check_literal(cy_command *command, const cy_pin *pin, const char *literal) {
    if (pin->direction == CY_OUTPUT || cy_pin_is_exec(pin))
        return cy_edit_refuse(command->blueprint, "only a data input can hold a value");
    if (obstacle(pin))
        return cy_edit_refuse(command->blueprint, "the pin %s %s", pin->name, obstacle(pin));
    const cy_type *type =
        cy_type_ref_has_wildcard(pin->type) ? NULL : cy_scope_resolve(command->scope, pin->type);
    if (!type)
        return cy_edit_refuse(command->blueprint, "the type of the pin %s is not known", pin->name);
    return cy_command_check_value(command, type, literal);
}

bool cy_command_set_literal(const cy_scope *scope, cy_pin *pin, const char *literal) {
    cy_command command;
    if (cy_command_begin_at_pin(&command, scope, pin) &&
        (!literal || check_literal(&command, pin, literal))) {
        cy_edit_set_string(command.blueprint, &pin->literal, literal);
        if (pin->flags & CY_PIN_ORPHANED)
            (void)CY_PUSH(&command.scratch.heap, command.unwired, pin);
        else if (pin->node->cls && pin->node->cls->pins_follow_literals)
            cy_node_rebuild(scope, pin->node);
    }
    return cy_command_end(&command);
}
