// The words of .bp.json that the reader and the writer must agree on.
#ifndef CY_FORMATS_JSON_SPELLING_H
#define CY_FORMATS_JSON_SPELLING_H

#include "graph/node_class.h"

enum { CY_JSON_VERSION = 1 };

// A list of these ends with a NULL word.
typedef struct cy_json_word {
    const char *word;
    uint32_t value;
} cy_json_word;

extern const cy_json_word cy_json_field_flags[], cy_json_pin_flags[], cy_json_file_kinds[];

// These give back a name that has no other form.
const char *cy_json_long_event_name(const char *name);
const char *cy_json_short_event_name(const char *name);

bool cy_json_needs_target(const cy_node_class *cls);
// The class that a pasted node of this kind has unless the file says otherwise, or NULL.
const char *cy_json_usual_class(cy_arena *arena, const cy_node_class *cls);
// The pin that a wire to the node alone means, among pins that the file lists.
bool cy_json_suits_bare_wire(const cy_pin *pin, cy_direction direction, bool is_exec);

// The keys of a type's references in Unreal: for its item, then for a map's value.
extern const char *const cy_json_path_keys[2], *const cy_json_category_keys[2];
// By cy_direction.
extern const char *const cy_json_side_keys[2], *const cy_json_direction_keys[2];
#define CY_JSON_DIRECTION_MARKS "<>"

// Adds the names of the function's inputs and outputs, and of any graph's locals.
void cy_json_index_locals(cy_heap *heap, cy_table *locals, const cy_graph *graph);
bool cy_json_names_local(const cy_table *locals, const char *name);

#endif
