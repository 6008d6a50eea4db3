// What an Actor has beyond an object: a construction script, an ending, a place, an owner and tags.
#ifndef CY_RUNTIME_ACTOR_H
#define CY_RUNTIME_ACTOR_H

#include "runtime/world.h"
#include "types/core_structs.h"

// Kept apart from the object, and only once it is changed, so that most Actors do not pay for it.
typedef struct cy_placement {
    cy_transform transform;
    cy_object owner;
} cy_placement;

// The identity, with no owner, for an object that has never been placed.
const cy_placement *cy_actor_placement(const cy_world *world, cy_object actor);
// The same, to be changed. NULL for a destroyed Actor, and when out of memory.
cy_placement *cy_actor_place(cy_world *world, cy_object actor);
void cy_actor_set_transform(cy_world *world, cy_object actor, const cy_transform *transform);

// Ignores case. No Actor has the tag None.
bool cy_actor_has_tag(cy_instance *actor, const cy_string *tag);

// Runs the construction script, unless it has run before. Other objects have none.
cy_status cy_actor_construct(cy_world *world, cy_instance *actor);
// Fires EndPlay if it has begun play, then Destroyed, and destroys it even if one of those is stopped.
cy_status cy_actor_destroy(cy_world *world, cy_object actor);

#endif
