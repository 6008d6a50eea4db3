// Objects, and the generational handles that refer to them.
//
// An object's memory is [graph state][cy_instance][variables], so one base address reaches all of it.
// A destroyed object reads as None at once, but its memory stays until no call is running.
#ifndef CY_RUNTIME_OBJECT_H
#define CY_RUNTIME_OBJECT_H

#include "types/class.h"
#include "types/value.h"

enum cy_instance_flags {
    CY_INSTANCE_PLAYING = 1 << 0, // It has begun play
    CY_INSTANCE_ACTOR = 1 << 1,
    CY_INSTANCE_CONSTRUCTED = 1 << 2, // Its construction script has started
    CY_INSTANCE_ENDING = 1 << 3,      // It is being destroyed
    CY_INSTANCE_PLACED = 1 << 4,      // It has a cy_placement
    CY_INSTANCE_REACHED = 1 << 5,     // By the collection that is under way
    CY_INSTANCE_TICKING = 1 << 6,     // It is in the world's `ticking`
    CY_INSTANCE_WATCHED = 1 << 7,     // The world's `when_freed` is told of it
};

typedef struct cy_instance {
    const cy_class *cls;
    cy_object handle;
    uint32_t serial; // Counts the objects of its class, and ends its name
    uint32_t flags;
} cy_instance;

// A slot that reaches this generation is never used again, so no handle is ever given out twice.
#define CY_RETIRED_GENERATION UINT32_MAX

typedef struct cy_object_slot {
    cy_instance *instance;
    uint32_t generation; // Moves on when the object is destroyed. No handle has generation 0.
    uint32_t next_free;
} cy_object_slot;

typedef struct cy_objects {
    CY_LIST(cy_object_slot) slots;
    // Chains through `next_free`. A link is a slot's index plus one, and 0 ends the chain.
    uint32_t first_free, first_destroyed;
    cy_table created; // How many objects each class has had

    CY_LIST(cy_object) actors; // In spawn order. Up to half may have been destroyed.
    uint32_t destroyed_actors;
    cy_table placements, holds, users; // By handle. Users are the host's own pointers.
    uint32_t collectable;              // How many objects are not Actors
    size_t collect_at;                 // The memory in use at which they are next collected
} cy_objects;

// NULL for None and for a stale handle.
static inline cy_instance *cy_objects_find(const cy_objects *objects, cy_object object) {
    uint32_t slot = (uint32_t)object;
    return slot < objects->slots.count && objects->slots.items[slot].generation == object >> 32
               ? objects->slots.items[slot].instance
               : NULL;
}

static inline void *cy_instance_variable(cy_instance *instance, const cy_field *variable) {
    return (char *)(instance + 1) + variable->offset;
}

// Visits each variable, parked ones too, and each piece of graph state.
void cy_instance_visit_values(cy_instance *instance,
                              void (*visit)(void *user, const cy_type *type, void *value), void *user);

// The memory alone, zeroed but for its class, and known to no world. NULL when out of memory.
cy_instance *cy_instance_alloc(cy_heap *heap, const cy_class *cls);
// Destroys its values too.
void cy_instance_free(cy_heap *heap, cy_instance *instance);
size_t cy_object_size(const cy_class *cls);

bool cy_class_is_actor(const cy_class *cls);

// With its class's defaults, and nothing run yet. NULL when out of memory. Unless it is an Actor, a tick may
// collect it: see collect.h.
cy_instance *cy_object_create(cy_world *world, const cy_class *cls);
// Cancels whatever it was waiting for. None is ignored.
void cy_object_destroy(cy_world *world, cy_object object);
// Destroys the newest object of its class, whose name then goes to the next.
void cy_object_take_back(cy_world *world, cy_object object);
// `BP_Door_C_0`, or None. Fits cy_write_options.name_object.
void cy_object_write_name(void *world, cy_text *text, cy_object object);
// As Unreal names a class at run time: `Actor`, or `BP_Door_C` for a Blueprint.
void cy_class_write_name(cy_text *text, const cy_class *cls);

// For the world alone, while no call is running.
void cy_objects_free_destroyed(cy_world *world);
void cy_objects_free(cy_world *world);

#endif
