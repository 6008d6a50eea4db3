// What the parts of the .bp.json reader share. An error is reported and reading goes on, so one pass finds
// all.
#ifndef CY_FORMATS_JSON_READER_H
#define CY_FORMATS_JSON_READER_H

#include "formats/formats.h"
#include "formats/json/spelling.h"
#include "graph/edit.h"
#include "types/span.h"

#include <jansson.h>

typedef struct cy_json_reader {
    cy_blueprint *blueprint;
    cy_diagnostics *diagnostics;
    cy_arena scratch;
    cy_place place;                 // Of what is being read
    cy_table locals;                // Of the function that is being read, by name
    unsigned depth;                 // Of collapsed graphs
    size_t node_count;              // Of every graph so far
    cy_table nodes, pins;           // Of every graph so far
    cy_table lines;                 // Of the nodes' objects
    json_t *layout, *unreal_graphs; // Those sections, by the graph's path
} cy_json_reader;

void cy_json_error(cy_json_reader *reader, const char *format, ...) CY_PRINTF(2, 3);

// Whether `value` is an object. Each key that is not among the space-separated `keys` is an error.
bool cy_json_is_record(cy_json_reader *reader, json_t *value, const char *what, const char *keys);

// These give NULL or false for a key that is missing, and, after an error, for one of another type.
json_t *cy_json_get(cy_json_reader *reader, const json_t *object, const char *key, json_type type);
const char *cy_json_read_string(cy_json_reader *reader, const json_t *object, const char *key);
bool cy_json_flag(cy_json_reader *reader, const json_t *object, const char *key);
// The same, but a missing or empty one is an error.
const char *cy_json_required_text(cy_json_reader *reader, const json_t *object, const char *what,
                                  const char *key);

// Every node that uses a name works through it again, and every message repeats it. This leaves room for any
// id or type that is made of the names in Unreal text.
enum { CY_JSON_LONGEST_NAME = 4096 };

// These give NULL, after an error, for a name that is longer.
const char *cy_json_limit_name(cy_json_reader *reader, const char *name);
const char *cy_json_read_name(cy_json_reader *reader, const json_t *object, const char *key);
const char *cy_json_required(cy_json_reader *reader, const json_t *object, const char *what, const char *key);

void cy_json_read_names(cy_json_reader *reader, const json_t *root, const char *key, cy_names *list);

// In Unreal's spelling. NULL gives NULL.
const char *cy_json_literal(cy_json_reader *reader, const json_t *value, const char *key);
// Adds the value in Unreal's spelling, as at that depth of a literal. False if it is nested too deeply.
bool cy_json_add_literal(cy_text *text, const json_t *value, int depth);
uint32_t cy_json_flags(cy_json_reader *reader, const json_t *object, const cy_json_word *words);
// The object's "type", with the Unreal references that `unreal` has for it. NULL after an error.
const cy_type_ref *cy_json_type(cy_json_reader *reader, const json_t *object, const json_t *unreal,
                                const char *what);
// `unreal`, here and below, is the matching part of that section, or NULL.
void cy_json_read_declarations(cy_json_reader *reader, const json_t *object, const json_t *unreal,
                               const char *key, cy_declarations *list);

// parse.c. NULL after an error.
json_t *cy_json_parse(cy_json_reader *reader, const cy_source *source);
// The line on which the outermost object starts, past any title or fence; or else 0. As an offset.
size_t cy_json_start(cy_span text);
// The offset just past the object that starts there, or 0 if there is none.
size_t cy_json_end(cy_span text, size_t start);

// mistakes.c. Reports why Jansson refused the text.
void cy_json_explain(cy_json_reader *reader, cy_span text, const json_error_t *error);

// read.c
// `what` is such as "a Blueprint".
bool cy_json_check_version(cy_json_reader *reader, const json_t *root, const char *what, const char *key,
                           int latest);
// `path` names the graph in the layout and unreal sections.
void cy_json_read_graph_body(cy_json_reader *reader, const json_t *value, cy_graph *graph, const char *path);

// room.c. Whether the text, once parsed, would fit in what the heap has left.
bool cy_json_has_room(const cy_heap *heap, const char *chars, size_t length);

// node_lines.c. `root` was parsed from the text.
void cy_json_find_lines(cy_json_reader *reader, json_t *root, const char *chars, size_t length);
// 0 if it is not known.
uint32_t cy_json_line_of(const cy_json_reader *reader, const json_t *node);

// read_nodes.c
void cy_json_read_nodes(cy_json_reader *reader, const json_t *nodes, cy_graph *graph, const char *path);
cy_node *cy_json_find_node(const cy_json_reader *reader, const cy_graph *graph, const char *id,
                           size_t length);

// read_pins.c. Wires must wait until every node of the graph has had its pins read.
void cy_json_read_pins(cy_json_reader *reader, const json_t *value, cy_node *node);
void cy_json_read_wires_and_values(cy_json_reader *reader, json_t *value, cy_node *node);

// read_unreal.c
void cy_json_read_raw(cy_json_reader *reader, const json_t *unreal, cy_properties *properties);
void cy_json_read_pasted_node(cy_json_reader *reader, json_t *unreal, cy_node *node);

#endif
