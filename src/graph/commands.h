// The changes that users make. Each is one command that can be undone, and follows the editor's rules.
// One that is refused gives NULL or false and changes nothing, and cy_edit_problem says why.
#ifndef CY_GRAPH_COMMANDS_H
#define CY_GRAPH_COMMANDS_H

#include "graph/history.h"
#include "graph/node_class.h"

// With its pins. A NULL id gives a fresh one.
cy_node *cy_command_add_node(const cy_scope *scope, cy_graph *graph, const cy_node_class *cls, const char *id,
                             cy_reference target);
bool cy_command_remove_node(const cy_scope *scope, cy_node *node);
bool cy_command_remove_nodes(const cy_scope *scope, cy_graph *graph, cy_node *const *nodes, uint32_t count);
bool cy_command_move_node(cy_node *node, int32_t x, int32_t y);
bool cy_command_set_comment(cy_node *node, const char *comment);
bool cy_command_rebuild_node(const cy_scope *scope, cy_node *node);

// If not, adds the reason to `why`.
bool cy_pins_can_connect(const cy_scope *scope, const cy_pin *a, const cy_pin *b, cy_text *why);
// Its two halves: all but the types, and the types.
bool cy_pins_can_meet(const cy_pin *a, const cy_pin *b, cy_text *why);
bool cy_pin_types_fit(const cy_scope *scope, const cy_pin *output, const cy_pin *input);
// An execution output and a data input have one wire, so a new one replaces the old. Wildcards take the type
// of their first wire, and give it up with their last.
bool cy_command_connect(const cy_scope *scope, cy_pin *a, cy_pin *b);
// The same for a caller that has checked the wire by rules of its own.
bool cy_command_join(const cy_scope *scope, cy_pin *a, cy_pin *b, bool keeps_wires);
bool cy_command_break_pin(const cy_scope *scope, cy_pin *pin);
bool cy_command_disconnect(const cy_scope *scope, cy_pin *a, cy_pin *b);
// It must spell a value of the pin's type. NULL goes back to the default.
bool cy_command_set_literal(const cy_scope *scope, cy_pin *pin, const char *literal);

// A struct pin with no wires, into one pin for each member; and back, from the pin or any of its parts.
bool cy_command_split_pin(const cy_scope *scope, cy_pin *pin);
bool cy_command_recombine_pin(const cy_scope *scope, cy_pin *pin);

// A node's series, such as a Sequence's outputs. The rest are renumbered without gaps, and keep their wires.
cy_pin *cy_command_add_pin(const cy_scope *scope, cy_node *node);
cy_pin *cy_command_insert_pin_before(const cy_scope *scope, cy_pin *pin);
cy_pin *cy_command_insert_pin_after(const cy_scope *scope, cy_pin *pin);
// Where the names are the user's, as a Switch's cases are.
bool cy_command_rename_pin(const cy_scope *scope, cy_pin *pin, const char *name);
// Or an orphan.
bool cy_command_remove_pin(const cy_scope *scope, cy_pin *pin);

// One list of declarations: a Blueprint's variables, members or enumerators, a custom event's parameters, or
// the inputs, outputs or locals of `graph`.
typedef struct cy_section {
    cy_blueprint *blueprint;
    cy_declarations *list;
    const cy_graph *graph; // NULL for the first two
} cy_section;

// The name must be free, the type declared, and the literal a value of it. The id of `like` is ignored.
cy_declaration *cy_command_add_declaration(const cy_scope *scope, cy_section section,
                                           const cy_declaration *like);
// Gives it the name, type, literal and flags of `like`. It keeps its id, and so its values and its nodes.
bool cy_command_change_declaration(const cy_scope *scope, cy_section section, cy_declaration *declaration,
                                   const cy_declaration *like);
bool cy_command_move_declaration(cy_section section, const cy_declaration *declaration, uint32_t index);
// Nodes that use it stay, and no longer compile.
bool cy_command_remove_declaration(cy_section section, const cy_declaration *declaration);

// With no nodes.
cy_graph *cy_command_add_graph(cy_blueprint *blueprint, cy_graph_kind kind, const char *name, bool is_pure);
// It keeps its id, and so its callers.
bool cy_command_rename_graph(cy_graph *graph, const char *name);
bool cy_command_remove_graph(cy_graph *graph);

// What a new node of `graph` would mean by this name. `owner` may be NULL, or "self" to pass over locals.
cy_reference cy_command_target(const cy_scope *scope, const cy_graph *graph, const cy_node_class *cls,
                               const char *owner, const char *name);
// Rebuilds the Blueprint's nodes that are about its variable, function, event or macro with this id, in a
// scope that knows what that now is (project/draft.h). With `graph`, the id is one of its locals or
// parameters, and its entry, its returns and the calls of it are rebuilt too. Other Blueprints follow at the
// next reload.
bool cy_command_follow(const cy_scope *scope, cy_blueprint *blueprint, const cy_graph *graph, const char *id,
                       const char *name);

#endif
