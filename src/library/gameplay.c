// Making objects and finding them.
#include "library/declare.h"

#ifndef LISTING
#include "runtime/actor.h"
#include "runtime/faults.h"
#include "runtime/indexes.h"

// It runs graphs or reads variables, so the optimiser may assume nothing.
enum { UNCONTAINED = 0 };

static cy_object create(cy_call *call, const cy_class *cls, bool is_actor) {
    cy_world *world = call->world;
    if (cls && is_actor && cls->shape.origin == CY_ORIGIN_INFERRED && !cy_class_is_actor(cls))
        cls = cy_registry_find_class(world->registry, "Actor");
    if (!cls || cls->shape.kind != CY_CLASS_OBJECT || cy_class_is_actor(cls) != is_actor) {
        cy_fault(world, call->site, "bad-class", "%s cannot be %s", cls ? cls->name : "the class None",
                 is_actor ? "spawned as an Actor" : "constructed as a plain object");
        return 0;
    }
    const cy_instance *instance = cy_object_create(world, cls);
    return instance ? instance->handle : 0;
}

static cy_instance *find_actor(const cy_world *world, cy_object object) {
    cy_instance *instance = cy_objects_find(&world->objects, object);
    return instance && instance->flags & CY_INSTANCE_ACTOR ? instance : NULL;
}

// `tag` may be NULL, for any.
static void list_actors(cy_call *call, const cy_class *cls, cy_string *const *tag, cy_array *found) {
    const cy_type *item = cy_call_type(call, call->function->input_count)->item;
    found->count = 0;
    const cy_roster *roster = cy_roster_of(call->world, cls);
    for (uint32_t i = 0; roster && i < roster->actors.count; i++) {
        const cy_object *actor = &roster->actors.items[i];
        if ((!tag || cy_actor_has_tag(find_actor(call->world, *actor), *tag)) &&
            !cy_array_add(&call->world->heap, item, found, actor))
            return;
    }
}
#endif

FUNCTION(ACTION | FAULTS, BeginDeferredActorSpawnFromClass,
         (Class(Actor) ActorClass, Transform SpawnTransform, ObjectOf(Actor) Owner),
         (ObjectOf(Actor) ReturnValue), "The first half of SpawnActor: makes the Actor, and runs nothing.", {
             *ReturnValue = create(call, ActorClass, true);
             cy_actor_set_transform(call->world, *ReturnValue, &SpawnTransform);
             cy_placement *placement = Owner ? cy_actor_place(call->world, *ReturnValue) : NULL;
             if (placement)
                 placement->owner = Owner;
         })
FUNCTION(UNCONTAINED, FinishSpawningActor, (ObjectOf(Actor) Actor, Transform SpawnTransform),
         (ObjectOf(Actor) ReturnValue),
         "The second half of SpawnActor: places the Actor, then runs its construction script and BeginPlay.",
         {
             cy_world *world = call->world;
             cy_instance *actor = find_actor(world, Actor);
             *ReturnValue = Actor;
             if (!actor || actor->flags & CY_INSTANCE_CONSTRUCTED)
                 return;
             cy_actor_set_transform(world, Actor, &SpawnTransform);
             if (cy_actor_construct(world, actor) == CY_OK && find_actor(world, Actor))
                 cy_object_begin_play(world, actor);
         })
FUNCTION(ACTION | FAULTS, SpawnObject, (Class(Object) ObjectClass, Object Outer), (Object ReturnValue),
         "Makes an object that is no Actor, as ConstructObject does. Outer has no effect.",
         { *ReturnValue = create(call, ObjectClass, false); })

FUNCTION(ACTION, GetAllActorsOfClass, (Class(Actor) ActorClass), (Array(Actor) OutActors),
         "The Actors of the class and its children, in spawn order.",
         { list_actors(call, ActorClass, NULL, OutActors); })
FUNCTION(UNCONTAINED, GetAllActorsOfClassWithTag, (Class(Actor) ActorClass, name Tag),
         (Array(Actor) OutActors), "Those of them that have the tag.",
         { list_actors(call, ActorClass, &Tag, OutActors); })
FUNCTION(ACTION, GetActorOfClass, (Class(Actor) ActorClass), (ObjectOf(Actor) ReturnValue),
         "The earliest spawned Actor of the class or its children, or None.",
         { *ReturnValue = cy_first_actor_of(call->world, ActorClass); })
FUNCTION(UNCONTAINED, GetAllActorsWithTag, (name Tag), (Array(Actor) OutActors),
         "The Actors that have the tag, in spawn order.",
         { list_actors(call, cy_call_type(call, 1)->item->cls, &Tag, OutActors); })
FUNCTION(ACTION, GetAllActorsWithInterface, (Class(Object) Interface), (Array(Actor) OutActors),
         "The Actors that implement the interface, in spawn order.",
         { list_actors(call, Interface, NULL, OutActors); })

FUNCTION(QUERY, GetObjectClass, (Object Object), (Class(Object) ReturnValue), "The object's class, or None.",
         {
             const cy_instance *instance = cy_objects_find(&call->world->objects, Object);
             *ReturnValue = instance ? instance->cls : NULL;
         })

#define TOPIC_FILE "library/gameplay.c"
#define TOPIC cy_gameplay_functions, "GameplayStatics", "Spawning and finding"
#include "library/table.h"
