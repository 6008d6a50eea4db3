// Splitting a struct pin and recombining it. Neither needs the node's class, so any node's pins can be split.
#include "graph/command.h"
#include "graph/commands.h"
#include "graph/edit.h"
#include "graph/parts.h"

static bool find_parts(cy_command *command, const cy_pin *pin, cy_parts *parts) {
    cy_pin_spec whole = cy_pin_spec_of(pin);
    return cy_parts_of(parts, command->scope, &command->scratch, &whole) ||
           cy_edit_refuse(command->blueprint, "the pin %s is not of a struct with known members", pin->name);
}

// The parts are at the end of the node's list, and belong after their parent.
static void move_parts_up(cy_command *command, cy_pin *pin) {
    cy_pins *pins = &pin->node->pins, order = {0};
    if (!CY_RESERVE(&command->scratch.heap, order, pins->count))
        return;
    CY_EACH (cy_pin, each, *pins) {
        if (each->parent != pin)
            order.items[order.count++] = each;
        for (uint32_t i = 0; each == pin && i < pin->parts.count; i++)
            order.items[order.count++] = pin->parts.items[i];
    }
    cy_edit_replace_all(command->blueprint, pins, order.items, order.count);
}

static void split(cy_command *command, cy_pin *pin, const cy_parts *parts) {
    const char **literals = pin->literal ? cy_parts_spread(parts, pin->literal) : NULL;
    if (pin->literal && !literals) {
        cy_edit_refuse(command->blueprint, "the value of the pin %s is not a %s", pin->name,
                       parts->type->name);
        return;
    }
    for (uint32_t i = 0; i < parts->count; i++) {
        const cy_pin_spec *spec = &parts->items[i].spec;
        cy_pin *part = cy_edit_add_pin(pin->node, spec->direction, spec->id, spec->name, spec->type);
        if (!part || !cy_edit_adopt_part(pin, part))
            return;
        cy_edit_set_string(command->blueprint, &part->default_literal, spec->literal);
        cy_edit_set_string(command->blueprint, &part->literal, literals ? literals[i] : NULL);
    }
    cy_edit_set_string(command->blueprint, &pin->literal, NULL);
    CY_EDIT_SET(command->blueprint, uint32_t, pin->flags, pin->flags | CY_PIN_HIDDEN);
    move_parts_up(command, pin);
}

bool cy_command_split_pin(const cy_scope *scope, cy_pin *pin) {
    cy_command command;
    cy_parts parts;
    if (!cy_command_begin_at_pin(&command, scope, pin))
        return cy_command_end(&command);
    if (pin->parts.count)
        cy_edit_refuse(command.blueprint, "the pin %s is already split", pin->name);
    else if (pin->links.count)
        cy_edit_refuse(command.blueprint, "the pin %s cannot be split while it is wired", pin->name);
    else if (pin->flags & (CY_PIN_HIDDEN | CY_PIN_ORPHANED))
        cy_edit_refuse(command.blueprint, "the pin %s is hidden or orphaned", pin->name);
    else if (find_parts(&command, pin, &parts))
        split(&command, pin, &parts);
    return cy_command_end(&command);
}

// The literal that the pin has, or that its parts add up to.
static const char *gather(cy_command *command, const cy_pin *pin) {
    cy_parts parts;
    if (!pin->parts.count)
        return pin->literal;
    if (pin->direction == CY_OUTPUT || !find_parts(command, pin, &parts))
        return NULL;
    const char **literals = CY_NEW_ARRAY(&command->scratch, const char *, parts.count);
    cy_table by_label = {0};
    for (uint32_t i = 0; literals && i < parts.count; i++) {
        cy_table_put(&command->scratch.heap, &by_label, cy_key_of(parts.items[i].field->name), &literals[i]);
        cy_table_put(&command->scratch.heap, &by_label, cy_key_of(parts.items[i].field->id), &literals[i]);
    }
    CY_EACH (cy_pin, part, pin->parts) {
        const char **literal = cy_table_get(&by_label, cy_key_of(cy_part_member_id(part)));
        literal = literal ? literal : cy_table_get(&by_label, cy_key_of(cy_part_member_name(part)));
        if (literal)
            *literal = gather(command, part);
    }
    return literals ? cy_parts_gather(&parts, literals) : NULL;
}

static bool has_wired_part(const cy_pin *pin) {
    CY_EACH (cy_pin, part, pin->parts)
        if (cy_pin_is_wired(part))
            return true;
    return false;
}

static void recombine(cy_command *command, cy_pin *pin) {
    cy_edit_set_string(command->blueprint, &pin->literal, gather(command, pin));
    while (pin->parts.count)
        if (!cy_edit_remove_pin(pin->parts.items[pin->parts.count - 1]))
            return;
    CY_EDIT_SET(command->blueprint, uint32_t, pin->flags, pin->flags & ~(uint32_t)CY_PIN_HIDDEN);
}

bool cy_command_recombine_pin(const cy_scope *scope, cy_pin *pin) {
    cy_command command;
    if (!cy_command_begin_at_pin(&command, scope, pin))
        return cy_command_end(&command);
    cy_pin *whole = pin->parts.count ? pin : pin->parent;
    if (!whole)
        cy_edit_refuse(command.blueprint, "the pin %s is not split", pin->name);
    else if (has_wired_part(whole))
        cy_edit_refuse(command.blueprint, "the pin %s cannot be recombined while a part is wired",
                       whole->name);
    else
        recombine(&command, whole);
    return cy_command_end(&command);
}
