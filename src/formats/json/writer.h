// What the parts of the .bp.json writer share. They build a tree, which is then printed.
#ifndef CY_FORMATS_JSON_WRITER_H
#define CY_FORMATS_JSON_WRITER_H

#include "formats/json/print.h"
#include "formats/json/spelling.h"
#include "graph/pasted.h"

#include <jansson.h>

typedef struct cy_json_writer {
    const cy_scope *scope;
    cy_diagnostics *diagnostics;
    cy_arena arena;  // Shows whether anything failed
    cy_table listed; // The nodes whose pins are written out
    cy_table twins;  // For each other node and pin, what the last draft made of it
    cy_table extras; // The pins of those twins that have no original

    bool is_draft;   // Positions and pasted pins are left out
    cy_table tall;   // The objects and arrays that have a line for each item
    cy_table locals; // Of the function being written
    json_t *layout, *unreal_graphs;
} cy_json_writer;

// write_values.c. These take `value`. A NULL one means that memory ran out, or that a string is not UTF-8.
void cy_json_put(cy_json_writer *writer, json_t *object, const char *key, json_t *value);
void cy_json_append(cy_json_writer *writer, json_t *array, json_t *value);
// Unless it is an empty object or array.
void cy_json_put_filled(cy_json_writer *writer, json_t *object, const char *key, json_t *value);
// Unless it is NULL, or is the same as `usual`.
void cy_json_put_string(cy_json_writer *writer, json_t *object, const char *key, const char *string,
                        const char *usual);
json_t *cy_json_tall(cy_json_writer *writer, json_t *container);
// A number or boolean where that reads back as the same literal. `type` may be NULL.
json_t *cy_json_of_literal(cy_json_writer *writer, const char *literal, const cy_type_ref *type);
json_t *cy_json_of_flags(cy_json_writer *writer, uint32_t flags, const cy_json_word *words);
json_t *cy_json_of_type(cy_json_writer *writer, const cy_type_ref *type);
void cy_json_put_names(cy_json_writer *writer, json_t *object, const char *key, const cy_names *names);
// Its name, id and former names.
void cy_json_put_identity(cy_json_writer *writer, json_t *object, const cy_declaration *declaration);
// Under `key` in `object`, and what only Unreal needs of them under the same key in `unreal`.
void cy_json_put_declarations(cy_json_writer *writer, json_t *object, json_t *unreal, const char *key,
                              const cy_declarations *list, bool is_tall);

// write_unreal.c
bool cy_json_is_setting(const cy_node *node, const cy_property *property);
void cy_json_put_property(cy_json_writer *writer, json_t *object, const cy_property *property);
void cy_json_put_properties(cy_json_writer *writer, json_t *object, const cy_properties *properties);
void cy_json_put_paths(cy_json_writer *writer, json_t *object, const cy_type_ref *type);
void cy_json_put_pasted_node(cy_json_writer *writer, json_t *object, const cy_node *node);

// write_nodes.c. What only Unreal needs of the node goes in `unreal`. `path` is that of its graph.
json_t *cy_json_of_node(cy_json_writer *writer, const cy_node *node, json_t *unreal, const char *path);

// write_pins.c
void cy_json_put_pins(cy_json_writer *writer, json_t *object, const cy_node *node);
// Whether the node's own line has the pin's literal.
bool cy_json_shows_value(const cy_json_writer *writer, const cy_pin *pin);
// A file named it, and its node has no such pin.
bool cy_json_is_mention(const cy_pin *pin);

// write.c. `path` names the graph in the layout and unreal sections.
void cy_json_put_graph_body(cy_json_writer *writer, json_t *object, const cy_graph *graph, const char *path);
void cy_json_write_file(cy_json_writer *writer, cy_text *text);

static inline bool cy_json_lists_pins(const cy_json_writer *writer, const cy_node *node) {
    return cy_table_get(&writer->listed, cy_key_of_pointer(node));
}

static inline const void *cy_json_twin_of(const cy_json_writer *writer, const void *node_or_pin) {
    return cy_table_get(&writer->twins, cy_key_of_pointer(node_or_pin));
}

// No literal and the empty one both spell the zero value.
static inline bool cy_json_same_literal(const char *a, const char *b) {
    return cy_equal(a ? a : "", b ? b : "");
}

#endif
