// What the stages of writing share. They carry on after an error, so that one run names every obstacle.
//
// Strings are made in the arena, and are empty when it runs out.
#ifndef CY_FORMATS_UNREAL_WRITER_H
#define CY_FORMATS_UNREAL_WRITER_H

#include "formats/unreal/syntax.h"
#include "formats/unreal/vocabulary.h"
#include "graph/node_class.h"

typedef struct cy_unreal_writer {
    const cy_scope *scope;
    const cy_blueprint *blueprint;
    cy_diagnostics *diagnostics;
    cy_arena *arena;
    cy_text text;
    bool is_excerpt;
    bool has_k2_node, has_other_node; // At the top level, comments apart
    cy_place place;                   // Of what is being written
    int depth;                        // Of indentation
    const char *own_name;             // The Blueprint's, made fit for a path
    const cy_graph *function;         // The listed graph in hand
    cy_table locals;                  // Its own, by name
    uint32_t renamed;                 // How many numbers have been tried on repeated node names
    cy_table node_names;              // By node. Only these are written, and only the wires among them.
    cy_table used_variables, mentioned_classes, shown_classes; // By name. The last are on own self pins.
} cy_unreal_writer;

// A node's properties or a tuple's items, on their way out.
typedef CY_LIST(cy_property) cy_unreal_fields;

// write_values.c
void cy_unreal_refuse(cy_unreal_writer *writer, const char *format, ...) CY_PRINTF(2, 3);
const char *cy_unreal_format(cy_unreal_writer *writer, const char *format, ...) CY_PRINTF(2, 3);
const char *cy_unreal_quote(cy_unreal_writer *writer, const char *string);
void cy_unreal_line(cy_unreal_writer *writer, const char *format, ...) CY_PRINTF(2, 3);
// `kept` if it is a GUID, and otherwise one that follows from `key`.
const char *cy_unreal_guid(cy_unreal_writer *writer, const char *kept, cy_key key);
void cy_unreal_note(cy_unreal_writer *writer, cy_table *names, const char *name);
bool cy_unreal_is_noted(const cy_table *names, const char *name);

// Quotes a value that would not read back as one.
void cy_unreal_add_kept(cy_unreal_writer *writer, cy_unreal_fields *fields, const cy_properties *kept);
const char *cy_unreal_get(const cy_unreal_fields *fields, const char *key);
// `add` appends, `put` replaces any of that key, and `offer` gives way to it. A NULL value is left out.
void cy_unreal_add(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *key, const char *value);
void cy_unreal_put(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *key, const char *value);
void cy_unreal_offer(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *key, const char *value);
void cy_unreal_add_element(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *array,
                           uint32_t index, const char *value);
const char *cy_unreal_tuple(cy_unreal_writer *writer, const cy_unreal_fields *fields);
void cy_unreal_write_fields(cy_unreal_writer *writer, const cy_unreal_fields *fields);

// write_types.c. A class's or library's path, and quoted references to it and to any type.
const char *cy_unreal_class_path(cy_unreal_writer *writer, const char *name);
const char *cy_unreal_class_reference(cy_unreal_writer *writer, const char *name);
const char *cy_unreal_type_reference(cy_unreal_writer *writer, const cy_terminal *terminal);
// The fields of a PinType, each with `prefix` before its key. `flags` are cy_pin_flags.
void cy_unreal_add_type(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *prefix,
                        const cy_type_ref *type, uint32_t flags);
const char *cy_unreal_type_tuple(cy_unreal_writer *writer, const cy_type_ref *type, uint32_t flags);
// In the spelling that Unreal wants on a pin, or else for a variable. Not yet quoted.
const char *cy_unreal_spell(cy_unreal_writer *writer, const cy_type_ref *type, const char *literal,
                            bool is_on_pin);
// Name_index_GUID for a member of a user struct, and otherwise `name`.
const char *cy_unreal_member_name(cy_unreal_writer *writer, const cy_type *type, const char *name);

// write_declarations.c
const char *cy_unreal_variable_guid(cy_unreal_writer *writer, const cy_declaration *variable);
void cy_unreal_add_variables(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *array,
                             const cy_declarations *list);
// The lines for what the nodes, which are already written, have not said.
void cy_unreal_write_declarations(cy_unreal_writer *writer);
// Only those for the variables and dispatchers that they use.
void cy_unreal_write_used_declarations(cy_unreal_writer *writer);

// write_targets.c. `class_name` has no module.
void cy_unreal_add_target(cy_unreal_writer *writer, cy_unreal_fields *fields, const cy_node *node,
                          const char *class_name);
// The function that the node calls, if that is known.
const cy_function *cy_unreal_callee(const cy_unreal_writer *writer, const cy_node *node);
// The ancestor or interface that first declares a function, or NULL.
const char *cy_unreal_inherited_from(const cy_unreal_writer *writer, const char *function);

// write_settings.c. What Unreal needs in order to rebuild the pins that the node has.
void cy_unreal_add_settings(cy_unreal_writer *writer, cy_unreal_fields *fields, const cy_node *node,
                            const char *class_name);

// write_pins.c
const char *cy_unreal_pin_name(cy_unreal_writer *writer, const cy_pin *pin);
void cy_unreal_write_pins(cy_unreal_writer *writer, const cy_node *node);
void cy_unreal_write_user_pins(cy_unreal_writer *writer, const cy_declarations *list, cy_direction direction);

static inline cy_key cy_unreal_node_key(const cy_node *node) {
    return cy_key_join(cy_key_of(node->graph->id), cy_key_of(node->id));
}

#endif
