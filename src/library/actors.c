// An Actor's own functions. There is no physics, so a move never sweeps and always succeeds.
#include "library/declare.h"

#ifndef LISTING
#include "runtime/actor.h"
#include "types/geometry.h"

enum { GETTER = QUERY | CY_FUNCTION_METHOD, SETTER = ACTION | CY_FUNCTION_METHOD };

static cy_object target(const cy_call *call) {
    return call->self ? call->self->handle : 0;
}

static cy_transform where(const cy_call *call) {
    return cy_actor_placement(call->world, target(call))->transform;
}

static bool move(const cy_call *call, cy_vector location, cy_quat rotation, cy_vector scale) {
    cy_actor_set_transform(call->world, target(call), &(cy_transform){rotation, location, scale});
    return true;
}

static bool move_to(const cy_call *call, cy_vector location, cy_quat rotation) {
    return move(call, location, rotation, where(call).scale);
}

static void move_by(const cy_call *call, cy_vector offset) {
    move_to(call, cy_vector_add(where(call).translation, offset), where(call).rotation);
}

static void turn(const cy_call *call, cy_quat outer, cy_quat inner) {
    move_to(call, where(call).translation, cy_quat_normal(cy_quat_multiply(outer, inner), CY_TINY));
}

static cy_vector in_world(const cy_call *call, cy_vector direction) {
    return cy_quat_rotate(where(call).rotation, direction);
}

// Along those axes that are 1 in `axes`.
static float distance_to(const cy_call *call, cy_object other, cy_vector axes) {
    if (!cy_objects_find(&call->world->objects, other))
        return 0;
    cy_vector there = cy_actor_placement(call->world, other)->transform.translation;
    return (float)cy_vector_length(
        cy_vector_multiply(cy_vector_subtract(there, where(call).translation), axes));
}
#endif

FUNCTION(CY_FUNCTION_METHOD, K2_DestroyActor, (), (),
         "Fires EndPlay and Destroyed. From then on every reference to the Actor is None.",
         { cy_actor_destroy(call->world, target(call)); })

FUNCTION(CY_FUNCTION_METHOD | CY_FUNCTION_PURE, ActorHasTag, (name Tag), (bool ReturnValue),
         "Whether Tags holds the name.", { *ReturnValue = call->self && cy_actor_has_tag(call->self, Tag); })

FUNCTION(GETTER, GetOwner, (), (ObjectOf(Actor) ReturnValue), "The Actor that owns this one, or None.",
         { *ReturnValue = cy_actor_placement(call->world, target(call))->owner; })
FUNCTION(SETTER, SetOwner, (ObjectOf(Actor) NewOwner), (), "Changes the owner.", {
    cy_placement *placement = cy_actor_place(call->world, target(call));
    if (placement)
        placement->owner = NewOwner;
})

FUNCTION(GETTER, GetTransform, (), (Transform ReturnValue), "Its location, rotation and scale.",
         { *ReturnValue = where(call); })
FUNCTION(GETTER, K2_GetActorLocation, (), (Vector ReturnValue), "Its location." FORMERLY(GetActorLocation),
         { *ReturnValue = where(call).translation; })
FUNCTION(GETTER, K2_GetActorRotation, (), (Rotator ReturnValue), "Its rotation." FORMERLY(GetActorRotation),
         { *ReturnValue = cy_rotator_from_quat(where(call).rotation); })
FUNCTION(GETTER, GetActorScale3D, (), (Vector ReturnValue), "Its scale.",
         { *ReturnValue = where(call).scale; })
FUNCTION(GETTER, GetActorForwardVector, (), (Vector ReturnValue), "Its X axis, of length 1.", {
    *ReturnValue = in_world(call, (cy_vector){1, 0, 0});
})
FUNCTION(GETTER, GetActorRightVector, (), (Vector ReturnValue), "Its Y axis, of length 1.", {
    *ReturnValue = in_world(call, (cy_vector){0, 1, 0});
})
FUNCTION(GETTER, GetActorUpVector, (), (Vector ReturnValue), "Its Z axis, of length 1.", {
    *ReturnValue = in_world(call, (cy_vector){0, 0, 1});
})

FUNCTION(GETTER, GetDistanceTo, (ObjectOf(Actor) OtherActor), (float ReturnValue),
         "The distance between the two, or 0 to None.", {
             *ReturnValue = distance_to(call, OtherActor, (cy_vector){1, 1, 1});
         })
FUNCTION(GETTER, GetHorizontalDistanceTo, (ObjectOf(Actor) OtherActor), (float ReturnValue),
         "The distance in X and Y, or 0 to None.", {
             *ReturnValue = distance_to(call, OtherActor, (cy_vector){1, 1, 0});
         })
FUNCTION(GETTER, GetVerticalDistanceTo, (ObjectOf(Actor) OtherActor), (float ReturnValue),
         "The distance in Z, or 0 to None.", {
             *ReturnValue = distance_to(call, OtherActor, (cy_vector){0, 0, 1});
         })

FUNCTION(SETTER, K2_SetActorTransform, (Transform NewTransform, bool bSweep, bool bTeleport),
         (bool ReturnValue), "Sets its location, rotation and scale." FORMERLY(SetActorTransform),
         { *ReturnValue = move(call, NewTransform.translation, NewTransform.rotation, NewTransform.scale); })
FUNCTION(SETTER, K2_SetActorLocation, (Vector NewLocation, bool bSweep, bool bTeleport), (bool ReturnValue),
         "Sets its location." FORMERLY(SetActorLocation),
         { *ReturnValue = move_to(call, NewLocation, where(call).rotation); })
FUNCTION(SETTER, K2_SetActorRotation, (Rotator NewRotation, bool bTeleportPhysics), (bool ReturnValue),
         "Sets its rotation." FORMERLY(SetActorRotation),
         { *ReturnValue = move_to(call, where(call).translation, cy_quat_from_rotator(NewRotation)); })
FUNCTION(SETTER, K2_SetActorLocationAndRotation,
         (Vector NewLocation, Rotator NewRotation, bool bSweep, bool bTeleport), (bool ReturnValue),
         "Sets its location and rotation." FORMERLY(SetActorLocationAndRotation),
         { *ReturnValue = move_to(call, NewLocation, cy_quat_from_rotator(NewRotation)); })
FUNCTION(SETTER, K2_TeleportTo, (Vector DestLocation, Rotator DestRotation), (bool ReturnValue),
         "Sets its location and rotation.",
         { *ReturnValue = move_to(call, DestLocation, cy_quat_from_rotator(DestRotation)); })
FUNCTION(SETTER, SetActorScale3D, (Vector NewScale3D), (), "Sets its scale.",
         { move(call, where(call).translation, where(call).rotation, NewScale3D); })

FUNCTION(SETTER, K2_AddActorWorldOffset, (Vector DeltaLocation, bool bSweep, bool bTeleport), (),
         "Moves it along the world's axes." FORMERLY(AddActorWorldOffset), { move_by(call, DeltaLocation); })
FUNCTION(SETTER, K2_AddActorLocalOffset, (Vector DeltaLocation, bool bSweep, bool bTeleport), (),
         "Moves it along its own axes." FORMERLY(AddActorLocalOffset),
         { move_by(call, in_world(call, DeltaLocation)); })
FUNCTION(SETTER, K2_AddActorWorldRotation, (Rotator DeltaRotation, bool bSweep, bool bTeleport), (),
         "Turns it about the world's axes." FORMERLY(AddActorWorldRotation),
         { turn(call, cy_quat_from_rotator(DeltaRotation), where(call).rotation); })
FUNCTION(SETTER, K2_AddActorLocalRotation, (Rotator DeltaRotation, bool bSweep, bool bTeleport), (),
         "Turns it about its own axes." FORMERLY(AddActorLocalRotation),
         { turn(call, where(call).rotation, cy_quat_from_rotator(DeltaRotation)); })

#define TOPIC_FILE "library/actors.c"
#define TOPIC cy_actor_functions, "Actor", "Actors"
#include "library/table.h"
