// Which old field gives each new one its value. Parking and migration must agree on that. Not for other
// layers.
#ifndef CY_TYPES_FIELD_MATCH_H
#define CY_TYPES_FIELD_MATCH_H

#include "types/type.h"

typedef struct cy_old_field {
    const cy_field *field;
    const cy_field *heir;      // The new, visible field that it has become, whatever the type. Or NULL.
    const cy_field *taker;     // The one that takes its value in preference to any other. Or NULL.
    struct cy_old_field *next; // With the same key in the new layout: one for each type that it has had
} cy_old_field;

typedef struct cy_field_match {
    cy_old_field *olds; // In their own order
    cy_table groups;    // The first old field for each new key
} cy_field_match;

// False when out of memory.
bool cy_match_fields(cy_arena *arena, cy_field_match *match, const cy_field *to, uint32_t to_count,
                     const cy_field *from, uint32_t from_count);
// The fields that can give `to` its value, best first. Start with a NULL `after`; gives NULL past the last.
cy_old_field *cy_next_source(const cy_field_match *match, const cy_field *to, const cy_old_field *after);

// The same type, or one whose structs and enums are other layouts of the same ones.
bool cy_type_is_version_of(const cy_type *to, const cy_type *from);
// What an enumerator of `from` has become in `to`, parked or not. NULL if it has gone.
const cy_enumerator *cy_enumerator_heir(const cy_type *to, const cy_type *from, const cy_enumerator *old);

#endif
