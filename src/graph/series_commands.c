// Adding and removing the pins of a node's series. Each changes the list that a rebuild is about to number.
#include "graph/command.h"
#include "graph/commands.h"
#include "graph/edit.h"
#include "graph/matching.h"

#include <string.h>

// Gives where the pin's step starts; with no pin, the end. Otherwise refuses the command.
static bool begin_series(cy_command *command, cy_matching *matching, cy_node *node, const cy_pin *pin,
                         uint32_t *first) {
    if (!cy_matching_begin(matching, command->scope, node) || !matching->plan.has_series)
        return cy_edit_refuse(command->blueprint, "pins cannot be added to or removed from %s", node->name);
    *first = 0;
    while (*first < matching->series.count && (!pin || matching->series.items[*first].pin != pin))
        ++*first;
    if (pin && *first == matching->series.count)
        return cy_edit_refuse(command->blueprint, "the pin %s is a fixed part of its node", pin->name);
    *first -= *first % cy_series_step(node->cls->series);
    return true;
}

static void renumber(cy_matching *matching) {
    cy_matching_continue(matching);
    cy_matching_apply(matching);
}

// Gives the first of the new pins.
static cy_pin *insert_step(cy_command *command, cy_matching *matching, uint32_t at) {
    const cy_node *node = matching->node;
    uint32_t step = cy_series_step(node->cls->series), count = matching->series.count;
    if (node->cls->series->maximum && count / step >= node->cls->series->maximum) {
        cy_edit_refuse(command->blueprint, "%s has as many pins as it can", node->name);
        return NULL;
    }
    if (!CY_RESERVE(&matching->plan.arena.heap, matching->series, (size_t)count + step))
        return NULL;
    cy_series_entry *entries = matching->series.items + at;
    memmove(entries + step, entries, (count - at) * sizeof *entries);
    matching->series.count += step;
    for (uint32_t i = 0; i < step; i++)
        entries[i] = (cy_series_entry){.id = cy_blueprint_fresh_id(command->blueprint, node->id)};
    renumber(matching);
    at += matching->plan.series_at;
    return at < matching->slots.count ? matching->slots.items[at]->pin : NULL;
}

// Beside `pin`, or at the end if that is NULL.
static cy_pin *insert(const cy_scope *scope, cy_node *node, cy_pin *pin, bool is_after) {
    cy_command command;
    cy_pin *added = NULL;
    if (pin ? cy_command_begin_at_pin(&command, scope, pin)
            : cy_command_begin_at_node(&command, scope, node)) {
        cy_matching matching;
        uint32_t at = 0;
        if (begin_series(&command, &matching, node, pin, &at))
            added = insert_step(&command, &matching, at + (is_after ? cy_series_step(node->cls->series) : 0));
        cy_matching_end(&matching);
    }
    return cy_command_end(&command) ? added : NULL;
}

cy_pin *cy_command_add_pin(const cy_scope *scope, cy_node *node) {
    return insert(scope, node, NULL, false);
}

cy_pin *cy_command_insert_pin_before(const cy_scope *scope, cy_pin *pin) {
    return insert(scope, pin->node, pin, false);
}

cy_pin *cy_command_insert_pin_after(const cy_scope *scope, cy_pin *pin) {
    return insert(scope, pin->node, pin, true);
}

static void rename_pin(cy_command *command, cy_pin *pin, const char *name) {
    const cy_pin *holder = (pin->direction == CY_INPUT ? cy_node_input : cy_node_output)(pin->node, name);
    bool tells_case = cy_node_flag(pin->node, "bIsCaseSensitive", false);
    if (!pin->node->cls->series->keeps_names)
        cy_edit_refuse(command->blueprint, "the pin %s is named by its place", pin->name);
    else if (holder && holder != pin && (!tells_case || cy_equal(holder->name, name)))
        cy_edit_refuse(command->blueprint, "the node already has a pin called %s", holder->name);
    else if (cy_command_check_name(command->blueprint, name))
        cy_edit_set_string(command->blueprint, &pin->name, name);
}

bool cy_command_rename_pin(const cy_scope *scope, cy_pin *pin, const char *name) {
    cy_command command;
    if (cy_command_begin_at_pin(&command, scope, pin)) {
        cy_matching matching;
        uint32_t at = 0;
        if (begin_series(&command, &matching, pin->node, pin, &at))
            rename_pin(&command, pin, name);
        cy_matching_end(&matching);
    }
    return cy_command_end(&command);
}

static void remove_step(cy_command *command, cy_matching *matching, uint32_t at) {
    const cy_pin_series *series = matching->node->cls->series;
    uint32_t step = cy_series_step(series), count = matching->series.count;
    if (count / step <= series->minimum) {
        cy_edit_refuse(command->blueprint, "%s must keep at least %u of these pins", matching->node->name,
                       (unsigned)(series->minimum * step));
        return;
    }
    cy_series_entry *entries = matching->series.items + at;
    for (uint32_t i = 0; i < step; i++) {
        if (!entries[i].pin)
            continue;
        cy_command_unwire(command, entries[i].pin);
        if (!cy_edit_remove_pin(entries[i].pin))
            return;
        (void)CY_PUSH(&command->scratch.heap, command->unwired, entries[i].pin);
    }
    memmove(entries, entries + step, (count - at - step) * sizeof *entries);
    matching->series.count -= step;
    renumber(matching);
}

bool cy_command_remove_pin(const cy_scope *scope, cy_pin *pin) {
    cy_command command;
    if (!cy_command_begin_at_pin(&command, scope, pin))
        return cy_command_end(&command);
    if (pin->flags & CY_PIN_ORPHANED) {
        cy_command_unwire(&command, pin);
        cy_edit_remove_pin(pin);
        return cy_command_end(&command);
    }
    cy_matching matching;
    uint32_t at = 0;
    if (begin_series(&command, &matching, pin->node, pin, &at))
        remove_step(&command, &matching, at);
    cy_matching_end(&matching);
    return cy_command_end(&command);
}
