// The parts that a struct pin splits into, and the passage of literals between it and them.
#ifndef CY_GRAPH_PARTS_H
#define CY_GRAPH_PARTS_H

#include "graph/node_class.h"

typedef struct cy_part {
    cy_pin_spec spec;
    const cy_field *field;  // The member, or the parameter of the struct's maker or breaker
    const cy_field *member; // Where the struct keeps its value, if anywhere
} cy_part;

// Everything here lives in `arena`, which shows whether memory ran out.
typedef struct cy_parts {
    const cy_scope *scope;
    cy_arena *arena;
    const cy_type *type;
    const char *whole_default;
    cy_part *items;
    uint32_t count;
} cy_parts;

// The pin as it stands.
cy_pin_spec cy_pin_spec_of(const cy_pin *pin);
// Gives `part` its id and name from those of the whole and the member. False when out of memory.
bool cy_part_name(cy_arena *arena, cy_pin_spec *part, const cy_pin_spec *whole, const char *member_id,
                  const char *member_name);
// What a part's id and name say of its member.
const char *cy_part_member_id(const cy_pin *part);
const char *cy_part_member_name(const cy_pin *part);

// False unless the pin is of a declared struct that has something to show.
bool cy_parts_of(cy_parts *parts, const cy_scope *scope, cy_arena *arena, const cy_pin_spec *whole);
// A literal for each part, NULL where its default will do. NULL if `literal` spells no value of the struct.
const char **cy_parts_spread(const cy_parts *parts, const char *literal);
// The reverse. NULL if the whole's default will do. A literal that spells nothing counts as the default.
const char *cy_parts_gather(const cy_parts *parts, const char *const *literals);

#endif
