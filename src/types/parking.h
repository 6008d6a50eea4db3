// Making room in a new definition for what has gone from the old. Not for other layers.
#ifndef CY_TYPES_PARKING_H
#define CY_TYPES_PARKING_H

#include "types/definitions.h"

typedef struct cy_parking {
    cy_registry *registry;
    cy_arena *arena; // The new definition's
    cy_field_owner owner;
    const cy_type *old_owner; // The struct that is being replaced. NULL for a class.
    cy_field *fields;         // With room for all the old ones after the first `count`
    uint32_t count;
    uint32_t *size; // Of the layout so far
    cy_text *problem;
} cy_parking;

// Appends the old fields whose values no new one takes.
bool cy_park_fields(cy_parking *parking, const cy_field *old, uint32_t old_count);
// `enumerators` is the type's own array, with room for all the old ones. False when out of memory.
bool cy_park_enumerators(cy_type *type, cy_enumerator *enumerators, const cy_type *old);

#endif
