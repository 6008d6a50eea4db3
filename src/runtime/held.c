#include "runtime/held.h"

void *cy_held_storage(cy_heap *heap, const cy_type *type) {
    return cy_alloc_zeroed(heap, type->size);
}

void cy_held_storage_free(cy_heap *heap, const cy_type *type, void *value) {
    if (!value)
        return;
    cy_value_destroy(heap, type, value);
    cy_free(heap, value, type->size);
}

cy_held *cy_held_create(cy_world *world, const cy_type *type, const void *value) {
    cy_heap *heap = &world->heap;
    cy_held *held = cy_alloc(heap, sizeof *held);
    if (!held)
        return NULL;
    *held = (cy_held){type, cy_held_storage(heap, type), .next = world->held};
    if (held->next)
        held->next->previous = held;
    world->held = held;
    if (held->value &&
        (value ? cy_value_init_copy(heap, type, held->value, value) : cy_value_init(heap, type, held->value)))
        return held;
    cy_held_destroy(world, held);
    return NULL;
}

void cy_held_destroy(cy_world *world, cy_held *held) {
    if (!held)
        return;
    *(held->previous ? &held->previous->next : &world->held) = held->next;
    if (held->next)
        held->next->previous = held->previous;
    cy_held_storage_free(&world->heap, held->type, held->value);
    cy_free(&world->heap, held, sizeof *held);
}
