// Collecting the objects that nothing refers to.
//
// Actors, held objects and objects that are waiting stay, and so does whatever their variables and graph
// state refer to. A delegate keeps nothing alive. It happens between calls, so there are no frames to trace.
#ifndef CY_RUNTIME_COLLECT_H
#define CY_RUNTIME_COLLECT_H

#include "runtime/world.h"

// Keeps the object until it is destroyed. False when out of memory.
bool cy_object_hold(cy_world *world, cy_object object);

// Never allocates. Does nothing while a call is running.
void cy_world_collect(cy_world *world);
// As if one had just been made.
void cy_world_put_off_collection(cy_world *world);

// A collection costs at most in step with the memory in use, so the next waits until that has doubled.
static inline void cy_world_collect_if_due(cy_world *world) {
    if (world->objects.collectable && world->heap.used >= world->objects.collect_at)
        cy_world_collect(world);
}

#endif
