// A world's values as JSON. They are written piece by piece, since a tree would take many times their memory.
#ifndef CY_CLI_JSON_VALUES_H
#define CY_CLI_JSON_VALUES_H

#include "runtime/world.h"

typedef struct cy_json_output {
    cy_world *world;
    cy_text *text; // NULL for standard output
    bool has_failed;
} cy_json_output;

void cy_json_write_string(cy_json_output *w, const char *chars, size_t length);
// `"name": value`, after a comma unless it is the first.
void cy_json_write_field(cy_json_output *w, bool is_first, const cy_field *field, const void *value);

#endif
