// Indexes that spare a walk along a long list. Each is made when it is first needed, so none is saved, and
// any may be forgotten.
#ifndef CY_RUNTIME_INDEXES_H
#define CY_RUNTIME_INDEXES_H

#include "runtime/world.h"

// Where each of one dispatcher's bindings is.
typedef struct cy_binding_index cy_binding_index;

// The bindings must not be empty. NULL when out of memory.
cy_binding_index *cy_binding_index_of(cy_world *world, const cy_array *bindings);
// -1 if it is not bound.
int32_t cy_binding_index_find(const cy_binding_index *index, const cy_array *bindings, cy_delegate delegate);
// Follows a change to the one binding at that place, which may have just been added at the end.
void cy_binding_index_note(cy_heap *heap, cy_binding_index *index, const cy_array *bindings, int32_t place);
void cy_binding_indexes_forget(cy_world *world, cy_instance *owner);

// The Actors of one class and its children, in spawn order. Some may have been destroyed.
typedef struct cy_roster {
    CY_LIST(cy_object) actors;
    uint32_t first;      // All before this one have been destroyed
    uint32_t seen;       // How far it has followed the world's own list
    cy_object last_seen; // Which moves when that list closes its gaps
} cy_roster;

// With only the live ones. NULL for a NULL class, and when out of memory.
const cy_roster *cy_roster_of(cy_world *world, const cy_class *cls);
// The earliest that is alive, or None.
cy_object cy_first_actor_of(cy_world *world, const cy_class *cls);

// For when objects move, or classes or bindings change.
void cy_indexes_forget(cy_world *world);

#endif
