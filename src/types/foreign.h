// Types and shapes as another program had them, such as the one that wrote a saved game. They belong to no
// registry and have no defaults. Their values can be built, destroyed, and migrated to the present types.
//
// Each function keeps the pointers that it is given. It fails when out of memory, and otherwise adds the
// cause to `problem`.
#ifndef CY_TYPES_FOREIGN_H
#define CY_TYPES_FOREIGN_H

#include "types/class.h"

// `value` is for a map alone.
const cy_type *cy_foreign_container(cy_arena *arena, cy_kind kind, const cy_type *item, const cy_type *value);
// A field needs its key, name, type and CY_FIELD_PARKED. The parked ones come last.
const cy_type *cy_foreign_struct(cy_arena *arena, const char *name, cy_field *members, uint32_t count,
                                 cy_text *problem);
// The last `parked` of the `count` are parked.
const cy_type *cy_foreign_enum(cy_arena *arena, const char *name, const cy_enumerator *enumerators,
                               uint32_t count, uint32_t parked, cy_text *problem);
// Inherited variables too, given as a struct's members are.
bool cy_foreign_variables(cy_arena *arena, cy_class *cls, cy_field *variables, uint32_t count,
                          cy_text *problem);
// A method needs its key and name.
bool cy_foreign_methods(cy_arena *arena, cy_class *cls, cy_function *methods, uint32_t count);

// For each of the `from` fields, whether a migration has nowhere to keep its value.
const bool *cy_lost_fields(cy_arena *arena, const cy_field *to, uint32_t to_count, const cy_field *from,
                           uint32_t from_count);
bool cy_enumerator_is_lost(const cy_type *to, const cy_type *from, const cy_enumerator *old);

#endif
