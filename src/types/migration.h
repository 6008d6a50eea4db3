// Carrying values from one layout to another. A migration is worked out once, and applied to any number.
//
// Members and enumerators go by id, then name, then former names; graph state by its key alone. A new member
// takes its default. A retyped one is converted where no value can lose information; otherwise it takes its
// default, and the old value is parked.
#ifndef CY_TYPES_MIGRATION_H
#define CY_TYPES_MIGRATION_H

#include "base/table.h"
#include "types/type.h"

typedef struct cy_migration cy_migration;

// Keeps the migrations that it has worked out. Start one as `{.arena = arena, .heap = heap}`.
typedef struct cy_migrator {
    cy_arena *arena;
    cy_heap *heap; // Of the values
    cy_table known;
} cy_migrator;

// A type of another registry is an earlier layout if it has the name, or a former name, of `to`.
// Whether every value of `from` has one of `to` that holds as much: a later layout of the same struct or
// enum, int to double, a number to a string, a value to an array of one.
bool cy_type_migrates(const cy_type *to, const cy_type *from);

// Both give NULL when out of memory. The types must migrate.
const cy_migration *cy_migration_of(cy_migrator *migrator, const cy_type *to, const cy_type *from);
// For a block of fields, such as an object's variables, parked ones included. Offsets may be negative. A
// field that gets no old value is copied from `defaults`, or is its type's zero value if that is NULL.
const cy_migration *cy_migration_of_fields(cy_migrator *migrator, const cy_field *to, uint32_t to_count,
                                           const void *defaults, const cy_field *from, uint32_t from_count);

// Fills zeroed memory, and leaves the old value as it is. Fails for lack of memory, or because two keys of a
// map or items of a set would become one; the cause is then in `problem`, and `to` still has to be destroyed.
bool cy_migration_apply(const cy_migration *migration, void *to, const void *from, cy_text *problem);

#endif
