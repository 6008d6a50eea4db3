// Redefining types and classes under live values, as one transaction.
//
// While a change is open, cy_registry_add_struct and cy_registry_add_enum may be given a name that is taken
// (or one whose def lists a taken former name), and cy_registry_define_class a class that has a shape. The
// new definition is built beside the old, and lookups find it. One that equals the old gives the old one
// back, so what has not changed keeps its pointer. What came from C is refused, and so is a struct or enum
// that the change has defined already. Define inner structs before outer ones, and parents before children.
//
// Going back to a former name undoes a rename, unless the renamed type is defined first.
//
// A member, variable or enumerator that has gone, or whose values cannot be converted to its new type, is
// parked: it stays in the new layout, hidden and trailing, and its values return if it does.
#ifndef CY_TYPES_CHANGE_H
#define CY_TYPES_CHANGE_H

#include "types/registry.h"

typedef struct cy_change cy_change;

typedef struct cy_change_options {
    bool force; // Even an equal definition is built again
    bool purge; // Nothing is parked, and what was is dropped
} cy_change_options;

// One at a time: NULL while another is open.
cy_change *cy_change_begin(cy_registry *registry, cy_change_options options);
// Each ends the change, and never fails. Committing frees the old definitions, with the containers and
// generic instances that were made of them, so no value or code may still use one. An old type stays for as
// long as a present definition holds it. Rolling back frees the new ones, and leaves the classes that it
// named as inferred, empty ones.
void cy_change_commit(cy_change *change);
void cy_change_roll_back(cy_change *change);

// What has taken the place of a type from before the change: itself if nothing has. NULL when out of memory.
const cy_type *cy_change_successor(cy_change *change, const cy_type *old);
// The shape that the class had when the change began, or NULL if it still has it.
const cy_shape *cy_change_old_shape(const cy_change *change, const cy_class *cls);

// A parked member, variable or enumerator. A variable is listed once, for the topmost class that has it.
typedef struct cy_parked {
    const char *owner; // The struct, class or enum
    const char *name;
    const cy_type *type; // NULL for an enumerator
    uint32_t next_owner, next;
} cy_parked;

// Visits all that the present definitions have parked. It needs no open change.
// for (cy_parked at = {0}; cy_registry_next_parked(registry, &at);) { ... }
bool cy_registry_next_parked(const cy_registry *registry, cy_parked *cursor);

#endif
