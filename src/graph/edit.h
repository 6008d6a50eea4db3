// Plain changes to a document. They keep its structure sound and ask nothing about types or node classes,
// so a reader can build whatever a file says. commands.h has the changes that users make.
//
// Each copies the strings and types that it is given, and gives NULL or false when out of memory.
#ifndef CY_GRAPH_EDIT_H
#define CY_GRAPH_EDIT_H

#include "graph/history.h"

// Wherever an id is NULL, the oldest name is taken. A collapsed graph is not listed: its node holds it.
cy_graph *cy_edit_add_graph(cy_blueprint *blueprint, cy_graph_kind kind, const char *id, const char *name);
cy_declaration *cy_edit_add_declaration(cy_blueprint *blueprint, cy_declarations *list,
                                        const cy_declaration *like);
bool cy_edit_add_names(cy_blueprint *blueprint, cy_names *to, const cy_names *from);

// With no pins. The caller sees that the id is unique.
cy_node *cy_edit_add_node(cy_graph *graph, const cy_node_class *cls, const char *id, const char *name);
// With its wires.
bool cy_edit_remove_node(cy_node *node);
bool cy_edit_set_target(cy_node *node, cy_reference target);

// At the end of the node's pins.
cy_pin *cy_edit_add_pin(cy_node *node, cy_direction direction, const char *id, const char *name,
                        const cy_type_ref *type);
// Makes `part` the last part of `parent`.
bool cy_edit_adopt_part(cy_pin *parent, cy_pin *part);
// With its wires and parts.
bool cy_edit_remove_pin(cy_pin *pin);
bool cy_edit_set_pin_type(cy_pin *pin, const cy_type_ref *type);

bool cy_pins_are_linked(const cy_pin *a, const cy_pin *b);
// In either order. Linking twice changes nothing, and costs the shorter of the two lists.
bool cy_edit_link(cy_pin *a, cy_pin *b);
bool cy_edit_unlink(cy_pin *a, cy_pin *b);
bool cy_edit_unlink_all(cy_pin *pin);
// Both give `to` the wires and the literal of `from`, or its declared default if it has no literal.
bool cy_edit_copy_wires(const cy_pin *from, cy_pin *to);
bool cy_edit_move_wires(cy_pin *from, cy_pin *to);

// For a name, literal or comment.
bool cy_edit_set_string(cy_blueprint *blueprint, const char **field, const char *value);
bool cy_edit_set_type(cy_blueprint *blueprint, const cy_type_ref **field, const cy_type_ref *type);
// Replaces the first with that key. A NULL value removes it.
bool cy_edit_set_property(cy_blueprint *blueprint, cy_properties *properties, const char *key,
                          const char *value);
// Without looking for the key.
bool cy_edit_add_property(cy_blueprint *blueprint, cy_properties *properties, const char *key,
                          const char *value);
bool cy_edit_add_properties(cy_blueprint *blueprint, cy_properties *to, const cy_properties *from);

// Adds a copy of each node of `from`, with the wires among them, to the end of `to`, in the same order.
// `to` may be in another document. Ids are kept.
bool cy_edit_copy_nodes(cy_graph *to, const cy_graph *from);
// Shares nothing with the original, and has no history.
cy_blueprint *cy_blueprint_clone(cy_heap *heap, const cy_blueprint *blueprint);

// Frees an arena that a change worked in. False if that or the document has run out of memory, and then the
// document's heap says so.
bool cy_edit_free_scratch(cy_blueprint *blueprint, cy_arena *scratch);

#endif
