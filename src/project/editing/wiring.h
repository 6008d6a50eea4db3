// Wires as an editor makes them: with conversions, and with what particular nodes allow.
// The commands here and in this folder's other headers are as those of graph/commands.h.
#ifndef CY_PROJECT_EDITING_WIRING_H
#define CY_PROJECT_EDITING_WIRING_H

#include "graph/scope.h"

// The pins are in either order. Adds to `message` what connecting them would do, or why it cannot be done.
bool cy_check_wire(const cy_scope *scope, const cy_pin *a, const cy_pin *b, cy_text *message);
// `*conversion` is the node that was put between them, with no position, or NULL.
bool cy_command_wire(const cy_scope *scope, cy_pin *a, cy_pin *b, cy_node **conversion);
// Wires a new node's most fitting pin, if it has one, to `pin`. `*chosen` is that pin, or NULL.
bool cy_command_autowire(const cy_scope *scope, cy_node *node, cy_pin *pin, cy_pin **chosen,
                         cy_node **conversion);
// As cy_command_set_literal, but a wildcard whose node goes by what is typed, as Format Text and operators
// do, takes it as it is.
bool cy_command_type_literal(const cy_scope *scope, cy_pin *pin, const char *literal);
// Puts a reroute on the wire.
cy_node *cy_command_reroute(const cy_scope *scope, cy_pin *output, cy_pin *input);

// The first that shows, of execution or of data. May be NULL.
cy_pin *cy_first_visible_pin(const cy_node *node, cy_direction direction, bool is_exec);

#endif
