// What the commands share. For this layer alone.
#ifndef CY_GRAPH_COMMAND_H
#define CY_GRAPH_COMMAND_H

#include "graph/node_class.h"

// An open command, and what must be put right before it closes. It must not move.
typedef struct cy_command {
    const cy_scope *scope;
    cy_blueprint *blueprint;
    cy_arena scratch;
    CY_LIST(cy_node *) touched;
    cy_pins unwired;
} cy_command;

void cy_command_begin(cy_command *command, const cy_scope *scope, cy_blueprint *blueprint);
// These two refuse the command, and give false, if the node or pin has been removed. Otherwise the node's
// wildcards are looked at again.
bool cy_command_begin_at_node(cy_command *command, const cy_scope *scope, cy_node *node);
bool cy_command_begin_at_pin(cy_command *command, const cy_scope *scope, cy_pin *pin);
// Removes its wires, and those of its parts.
void cy_command_unwire(cy_command *command, cy_pin *pin);
// Drops orphans that are no longer needed and brings wildcards up to date. Then as cy_edit_end.
bool cy_command_end(cy_command *command);

// Refuses the open command, and gives false, unless the literal spells a value of the type.
bool cy_command_check_value(cy_command *command, const cy_type *type, const char *literal);
// Likewise, if the name is empty.
bool cy_command_check_name(cy_blueprint *blueprint, const char *name);
// The id for something new: its name, unless one that has been renamed has that. NULL when out of memory.
const char *cy_command_new_id(cy_blueprint *blueprint, const char *name, bool is_taken);

// Whether the pin is still in its node, and the node in its graph.
bool cy_pin_is_present(const cy_pin *pin);

#endif
