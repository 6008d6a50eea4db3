// A migration as the flat list of steps that migration.c works out and migration_apply.c runs.
// Not for other layers.
#ifndef CY_TYPES_MIGRATION_STEPS_H
#define CY_TYPES_MIGRATION_STEPS_H

#include "types/migration.h"

typedef enum cy_migration_step_kind {
    CY_STEP_BYTES,     // Copies `size` bytes
    CY_STEP_COPY,      // Copies a value that owns memory
    CY_STEP_WIDEN,     // A number
    CY_STEP_SPELL,     // To a string
    CY_STEP_ENUM,      // By `values`
    CY_STEP_ARRAY,     // From an array, a set or one value, each by `first`
    CY_STEP_MAP,       // A map or set: keys by `first`, and a map's values by `second`
    CY_STEP_IF_PARKED, // Runs `first` if the old value's `flag` is set, and else `second`
} cy_migration_step_kind;

typedef struct cy_migration_step {
    cy_migration_step_kind kind;
    int32_t to, from; // Offsets
    int32_t flag;     // An offset from `from`
    uint32_t size;
    const char *constant; // If not NULL, it is read in place of the old value
    const cy_type *to_type, *from_type;
    const cy_migration *first, *second;
    const int32_t *values; // The new one for each old enumerator
} cy_migration_step;

struct cy_migration {
    cy_heap *heap;
    CY_LIST(cy_migration_step) steps;
};

#endif
