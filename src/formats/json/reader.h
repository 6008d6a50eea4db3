// What the parts of the .bp.json reader share. An error is reported and reading goes on, so one pass finds
// all.
#ifndef CY_FORMATS_JSON_READER_H
#define CY_FORMATS_JSON_READER_H

#include "graph/edit.h"

#include <jansson.h>

enum { CY_JSON_VERSION = 1 };

typedef struct cy_json_reader {
    cy_blueprint *blueprint;
    cy_diagnostics *diagnostics;
    cy_arena scratch;
    cy_place place;  // Of what is being read
    cy_table locals; // Of the function that is being read, by name
    unsigned depth;  // Of collapsed graphs
} cy_json_reader;

void cy_json_error(cy_json_reader *reader, const char *format, ...) CY_PRINTF(2, 3);

// Whether `value` is an object. Each key that is not among the space-separated `keys` is an error.
bool cy_json_is_record(cy_json_reader *reader, json_t *value, const char *what, const char *keys);

// These give NULL or false for a key that is missing, and, after an error, for one of another type.
json_t *cy_json_get(cy_json_reader *reader, const json_t *object, const char *key, json_type type);
const char *cy_json_string(cy_json_reader *reader, const json_t *object, const char *key);
bool cy_json_flag(cy_json_reader *reader, const json_t *object, const char *key);
// The same, but a missing or empty one is an error.
const char *cy_json_required(cy_json_reader *reader, const json_t *object, const char *what, const char *key);

// A string, number or boolean in Unreal's spelling. NULL gives NULL.
const char *cy_json_literal(cy_json_reader *reader, const json_t *value, const char *key);

void cy_json_read_declarations(cy_json_reader *reader, const json_t *object, const char *key,
                               cy_declarations *list);
void cy_json_read_graph_body(cy_json_reader *reader, const json_t *value, cy_graph *graph);
void cy_json_read_nodes(cy_json_reader *reader, const json_t *nodes, cy_graph *graph);

#endif
