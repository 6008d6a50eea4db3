#include "graph/command.h"

#include "graph/edit.h"
#include "graph/literals.h"
#include "graph/rebuild.h"

bool cy_pin_is_present(const cy_pin *pin) {
    CY_EACH (cy_pin, each, pin->node->pins)
        if (each == pin)
            return !pin->node->is_removed;
    return false;
}

void cy_command_begin(cy_command *command, const cy_scope *scope, cy_blueprint *blueprint) {
    *command = (cy_command){.scope = scope, .blueprint = blueprint};
    cy_arena_init(&command->scratch, blueprint->arena.parent);
    cy_edit_begin(blueprint);
}

bool cy_command_begin_at_node(cy_command *command, const cy_scope *scope, cy_node *node) {
    cy_command_begin(command, scope, node->graph->blueprint);
    if (node->is_removed)
        return cy_edit_refuse(command->blueprint, "the node %s has been removed", node->name);
    return CY_PUSH(&command->scratch.heap, command->touched, node);
}

bool cy_command_begin_at_pin(cy_command *command, const cy_scope *scope, cy_pin *pin) {
    return cy_command_begin_at_node(command, scope, pin->node) &&
           (cy_pin_is_present(pin) ||
            cy_edit_refuse(command->blueprint, "the pin %s has been removed", pin->name));
}

void cy_command_unwire(cy_command *command, cy_pin *pin) {
    CY_EACH (cy_pin, part, pin->parts)
        cy_command_unwire(command, part);
    CY_EACH (cy_pin, far, pin->links)
        (void)CY_PUSH(&command->scratch.heap, command->unwired, far);
    cy_edit_unlink_all(pin);
}

bool cy_command_check_value(cy_command *command, const cy_type *type, const char *literal) {
    cy_text problem = {.heap = &command->scratch.heap};
    return cy_literal_fits(command->scope->registry, type, literal, &problem) ||
           cy_edit_refuse(command->blueprint, "%s", cy_text_string(&problem));
}

bool cy_command_check_name(cy_blueprint *blueprint, const char *name) {
    return (name && *name) || cy_edit_refuse(blueprint, "a name cannot be empty");
}

const char *cy_command_new_id(cy_blueprint *blueprint, const char *name, bool is_taken) {
    return is_taken ? cy_blueprint_fresh_id(blueprint, name) : name;
}

bool cy_command_end(cy_command *command) {
    CY_EACH (cy_pin, pin, command->unwired) {
        if (pin->flags & CY_PIN_ORPHANED && !pin->parts.count && !cy_pin_is_in_use(pin))
            cy_edit_remove_pin(pin);
        if (!pin->node->is_removed)
            (void)CY_PUSH(&command->scratch.heap, command->touched, pin->node);
    }
    if (!command->blueprint->arena.heap.failed)
        cy_nodes_resolve_wildcards(command->scope, command->touched.items, command->touched.count,
                                   &command->unwired);
    cy_edit_free_scratch(command->blueprint, &command->scratch);
    return cy_edit_end(command->blueprint);
}
