#include "runtime/suspension.h"

#include "runtime/enter.h"

// Where the entries of the running call start.
static uint32_t first_pending(const cy_world *world) {
    uint32_t first = world->pending.count;
    while (first > 0 && world->pending.items[first - 1].depth >= world->depth)
        first--;
    return first;
}

void cy_call_note_pending(cy_call *call) {
    cy_world *world = call->world;
    if (call->resume)
        (void)CY_PUSH(&world->heap, world->pending, (cy_pending_flow){call->resume->key, world->depth});
}

void cy_call_drop_pending(cy_call *call) {
    call->world->pending.count -= call->world->pending.count > 0;
}

void cy_call_suspend(cy_call *call, double seconds) {
    cy_world *world = call->world;
    uint32_t first = first_pending(world), count = world->pending.count - first;
    world->pending.count = first;
    cy_waiter waiter;
    if (!cy_call_waiter(call, &waiter) || !CY_RESERVE(&world->heap, waiter.pending, count))
        return;
    for (; waiter.pending.count < count; waiter.pending.count++)
        waiter.pending.items[waiter.pending.count] = world->pending.items[first + waiter.pending.count].key;
    cy_waits_start(&world->heap, &world->waits, waiter, cy_world_time_after(world, seconds), true);
}

void cy_continue_waiter(cy_world *world, const cy_waiter *waiter) {
    cy_instance *self = cy_objects_find(&world->objects, waiter->object);
    const cy_resume_point *point = cy_class_find_resume_point(waiter->cls, waiter->resume_key);
    if (!self || !point)
        return;
    for (uint32_t i = 0; i < waiter->pending.count; i++)
        if (!CY_PUSH(&world->heap, world->pending,
                     (cy_pending_flow){waiter->pending.items[i], world->depth + 1}))
            return;
    cy_enter_resume_point(world, self, point);
    // Another Wait takes what is left, which ends this.
    while (world->pending.count && world->status == CY_OK) {
        point = cy_class_find_resume_point(waiter->cls, world->pending.items[--world->pending.count].key);
        if (point)
            cy_enter_resume_point(world, self, point);
    }
}
