// Programs that `cyano build` has written, as the rest of the library sees them.
#ifndef CY_EMBED_PROGRAM_H
#define CY_EMBED_PROGRAM_H

#include "embed/program_tables.h"
#include "runtime/world.h"

// Hashes of all that compiled code may assume. They are the same on any machine with pointers of one size,
// and do not look inside the types of members and variables.
uint64_t cy_layout_of_type(const cy_type *type);
uint64_t cy_layout_of_class(const cy_class *cls);

// Whether a program has defined this struct, enum or class, which then can never change.
bool cy_is_built(const cy_world *world, const void *type_or_class);

#endif
