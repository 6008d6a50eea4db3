#include "embed/embed.h"
#include "runtime/faults.h"

cy_status cy_embed_fail(cy_world *world, cy_status status, const char *code, const char *format, ...) {
    char message[CY_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    cy_vformat_into(message, sizeof message, format, arguments);
    va_end(arguments);
    cy_log(world, CY_ERROR, NULL, code, message);
    return status;
}

cy_status cy_embed_out_of_memory(cy_world *world) {
    if (!world->is_running) {
        world->status = CY_OK; // Or an earlier call's failure would silence this one
        world->heap.failed = false;
    }
    cy_stop_out_of_memory(world, NULL);
    return CY_OUT_OF_MEMORY;
}

bool cy_embed_may_change(cy_world *world, const char *caller) {
    if (!world || !world->embedding || !world->embedding->is_read_only)
        return world != NULL;
    cy_embed_fail(world, CY_INVALID, "in-listener", "%s: a reload's listener may not change the world",
                  caller);
    return false;
}

bool cy_embed_is_idle(cy_world *world, const char *caller) {
    if (!cy_embed_may_change(world, caller))
        return false;
    if (world->is_running)
        cy_embed_fail(world, CY_INVALID, "in-call",
                      "%s: not allowed while one of the world's calls is running", caller);
    return !world->is_running;
}

bool cy_embed_is_given(cy_world *world, const char *caller, const char *name, const void *argument) {
    if (world && !argument)
        cy_embed_fail(world, CY_INVALID, "null-argument", "%s: `%s` is NULL", caller, name);
    return world && argument;
}

cy_instance *cy_embed_object(cy_world *world, const char *caller, cy_object object) {
    cy_instance *instance = world ? cy_objects_find(&world->objects, object) : NULL;
    if (world && !instance)
        cy_embed_fail(world, CY_INVALID, "stale-object", "%s: the object %s", caller,
                      object ? "has been destroyed, or is not this world's" : "is None");
    return instance;
}

cy_status cy_embed_finish(cy_world *world, cy_status status) {
    if (world->when_idle && !world->is_running) {
        cy_embed_drop_outputs(world);
        cy_world_idle(world);
    }
    return status;
}

void cy_embed_drop_outputs(cy_world *world) {
    cy_embedding *embedding = world->embedding;
    while (embedding && embedding->outputs.count)
        cy_held_destroy(world, embedding->outputs.items[--embedding->outputs.count]);
}
