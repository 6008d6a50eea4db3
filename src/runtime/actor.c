#include "runtime/actor.h"

#include <string.h>

static const cy_placement UNPLACED = {.transform = {.rotation.w = 1, .scale = {1, 1, 1}}};

const cy_placement *cy_actor_placement(const cy_world *world, cy_object actor) {
    const cy_placement *placement = cy_table_get(&world->objects.placements, actor);
    return placement ? placement : &UNPLACED;
}

cy_placement *cy_actor_place(cy_world *world, cy_object actor) {
    cy_instance *instance = cy_objects_find(&world->objects, actor);
    if (!instance || instance->flags & CY_INSTANCE_PLACED)
        return instance ? cy_table_get(&world->objects.placements, actor) : NULL;
    cy_placement *placement = cy_alloc(&world->heap, sizeof *placement);
    if (!placement)
        return NULL;
    if (!cy_table_put(&world->heap, &world->objects.placements, actor, placement)) {
        cy_free(&world->heap, placement, sizeof *placement);
        return NULL;
    }
    instance->flags |= CY_INSTANCE_PLACED;
    *placement = UNPLACED;
    return placement;
}

void cy_actor_set_transform(cy_world *world, cy_object actor, const cy_transform *transform) {
    const cy_transform *now = &cy_actor_placement(world, actor)->transform;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only the very same bits need no storing
    cy_placement *placement = memcmp(now, transform, sizeof *now) != 0 ? cy_actor_place(world, actor) : NULL;
    if (placement)
        placement->transform = *transform;
}

bool cy_actor_has_tag(cy_instance *actor, const cy_string *tag) {
    // Tags is Actor's only variable, and so the first of every Actor.
    const cy_field *tags = &actor->cls->shape.variables[0];
    return cy_string_length(tag) &&
           cy_array_find(tags->type->item, cy_instance_variable(actor, tags), (const void *)&tag) >= 0;
}

// Actor declares these events, so their signatures are known.
static cy_status fire(cy_world *world, cy_instance *actor, const char *name, void *argument) {
    const cy_function *event =
        actor->flags & CY_INSTANCE_ACTOR ? cy_class_find_function(actor->cls, NULL, name) : NULL;
    return event && (cy_entry_has_code(&event->entry) || event->native)
               ? cy_invoke(world, actor, event, &argument)
               : CY_OK;
}

cy_status cy_actor_construct(cy_world *world, cy_instance *actor) {
    if (actor->flags & CY_INSTANCE_CONSTRUCTED)
        return CY_OK;
    actor->flags |= CY_INSTANCE_CONSTRUCTED;
    return fire(world, actor, "UserConstructionScript", NULL);
}

cy_status cy_actor_destroy(cy_world *world, cy_object actor) {
    cy_instance *instance = cy_objects_find(&world->objects, actor);
    if (!instance || instance->flags & CY_INSTANCE_ENDING)
        return CY_OK;
    instance->flags |= CY_INSTANCE_ENDING;
    int32_t reason = 0; // EEndPlayReason::Destroyed
    cy_status status =
        instance->flags & CY_INSTANCE_PLAYING ? fire(world, instance, "ReceiveEndPlay", &reason) : CY_OK;
    instance = cy_objects_find(&world->objects, actor);
    if (instance && status == CY_OK)
        status = fire(world, instance, "ReceiveDestroyed", NULL);
    cy_object_destroy(world, actor);
    return status;
}
