#include "runtime/observers.h"

#include "types/offers.h"

#include <string.h>

typedef struct observer {
    cy_binding binding;
    cy_object object;
    cy_callback *callback;
    void *user;
    struct observer *previous, *next; // A ring of the object's
    cy_key key;                       // Of the dispatcher
    char name[];                      // Which leads to it after a rename that changes the key
} observer;

static void release(cy_heap *heap, observer *ended) {
    cy_free(heap, ended, sizeof *ended + strlen(ended->name) + 1);
}

cy_binding cy_observer_add(cy_world *world, cy_object object, const cy_field *dispatcher,
                           cy_callback *callback, void *user) {
    cy_heap *heap = &world->heap;
    cy_observers *all = &world->observers;
    size_t name_size = strlen(dispatcher->name) + 1;
    observer *first = cy_table_get(&all->by_object, object),
             *added = cy_alloc(heap, sizeof *added + name_size);
    if (!added)
        return 0;
    *added = (observer){++all->issued, object, callback, user, added, added, dispatcher->key};
    memcpy(added->name, dispatcher->name, name_size);
    if (!cy_table_put(heap, &all->by_binding, added->binding, added) ||
        (!first && !cy_table_put(heap, &all->by_object, object, added))) {
        cy_table_remove(&all->by_binding, added->binding);
        release(heap, added);
        return 0;
    }
    if (first) {
        added->previous = first->previous;
        added->next = first;
        first->previous->next = added;
        first->previous = added;
    }
    return added->binding;
}

bool cy_observer_remove(cy_world *world, cy_binding binding) {
    cy_observers *all = &world->observers;
    observer *ended = cy_table_get(&all->by_binding, binding);
    if (!ended)
        return false;
    ended->previous->next = ended->next;
    ended->next->previous = ended->previous;
    if (ended->next == ended)
        cy_table_remove(&all->by_object, ended->object);
    else if (cy_table_get(&all->by_object, ended->object) == ended)
        cy_table_put(&world->heap, &all->by_object, ended->object, ended->next);
    cy_table_remove(&all->by_binding, binding);
    release(&world->heap, ended);
    return true;
}

void cy_observers_cancel(cy_world *world, cy_object object) {
    for (const observer *first; (first = cy_table_get(&world->observers.by_object, object));)
        cy_observer_remove(world, first->binding);
}

void cy_observers_free(cy_world *world) {
    cy_observers *all = &world->observers;
    for (uint32_t i = 0; i < all->by_binding.capacity; i++)
        if (all->by_binding.entries[i].value)
            release(&world->heap, all->by_binding.entries[i].value);
    cy_table_free(&world->heap, &all->by_binding);
    cy_table_free(&world->heap, &all->by_object);
    *all = (cy_observers){.issued = all->issued};
}

static bool observes(const observer *one, const cy_class *cls, const cy_field *dispatcher) {
    return one->key == dispatcher->key || (!cy_class_variable_of(cls, one->key) &&
                                           cy_class_find_variable(cls, NULL, one->name) == dispatcher);
}

void cy_observers_snapshot(cy_world *world, const cy_instance *self, const cy_field *dispatcher) {
    const observer *first = cy_table_get(&world->observers.by_object, self->handle);
    for (const observer *at = first; at; at = at->next == first ? NULL : at->next)
        if (observes(at, self->cls, dispatcher))
            (void)CY_PUSH(&world->heap, world->snapshots, (cy_delegate){0, at->binding});
}

void cy_observer_call(cy_call *call, cy_binding binding) {
    const observer *found = cy_table_get(&call->world->observers.by_binding, binding);
    if (!found)
        return;
    // Whatever a callback is given has an offer.
    static const cy_offer plain = {0};
    cy_function signature = *call->function;
    signature.user = (void *)&plain;
    cy_call own = *call;
    own.function = &signature;
    found->callback(&own, found->user);
}
