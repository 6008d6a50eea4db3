#include "runtime/indexes.h"

#include "runtime/delegates.h"

// Zeroed if it is new. NULL when out of memory.
static void *find_or_add(cy_heap *heap, cy_table *table, const void *subject, size_t size) {
    void *found = cy_table_get(table, cy_key_of_pointer(subject));
    if (found)
        return found;
    found = cy_alloc_zeroed(heap, size);
    if (!found || cy_table_put(heap, table, cy_key_of_pointer(subject), found))
        return found;
    cy_free(heap, found, size);
    return NULL;
}

// Bindings

// The count and the last binding show whether something else has emptied or replaced the array meanwhile.
struct cy_binding_index {
    cy_table places; // From 1. One whose binding has gone stays until the index is next made.
    int32_t count;
    cy_key last;
};

static cy_key key_at(const cy_array *bindings, int32_t place) {
    return cy_delegate_key(((const cy_delegate *)bindings->items)[place]);
}

static bool put_place(cy_heap *heap, cy_binding_index *index, const cy_array *bindings, int32_t place) {
    return cy_table_put(heap, &index->places, key_at(bindings, place), (void *)((uintptr_t)place + 1));
}

void cy_binding_index_note(cy_heap *heap, cy_binding_index *index, const cy_array *bindings, int32_t place) {
    index->count = put_place(heap, index, bindings, place) ? bindings->count : 0;
    index->last = key_at(bindings, bindings->count - 1);
}

cy_binding_index *cy_binding_index_of(cy_world *world, const cy_array *bindings) {
    cy_binding_index *index = find_or_add(&world->heap, &world->binding_indexes, bindings, sizeof *index);
    if (!index || (index->count == bindings->count && index->last == key_at(bindings, index->count - 1)))
        return index;
    cy_table_free(&world->heap, &index->places);
    for (int32_t place = 0; place < bindings->count; place++) {
        cy_binding_index_note(&world->heap, index, bindings, place);
        if (!index->count)
            return NULL;
    }
    return index;
}

int32_t cy_binding_index_find(const cy_binding_index *index, const cy_array *bindings, cy_delegate delegate) {
    cy_key key = cy_delegate_key(delegate);
    int32_t place = (int32_t)(uintptr_t)cy_table_get(&index->places, key) - 1;
    return place >= 0 && key_at(bindings, place) == key ? place : -1;
}

static void free_binding_index(cy_heap *heap, cy_binding_index *index) {
    if (!index)
        return;
    cy_table_free(heap, &index->places);
    cy_free(heap, index, sizeof *index);
}

void cy_binding_indexes_forget(cy_world *world, cy_instance *owner) {
    const cy_shape *shape = &owner->cls->shape;
    for (uint32_t i = 0; world->binding_indexes.count && i < shape->variable_count; i++) {
        if (!cy_type_holds_bindings(shape->variables[i].type))
            continue;
        cy_key key = cy_key_of_pointer(cy_instance_variable(owner, &shape->variables[i]));
        free_binding_index(&world->heap, cy_table_get(&world->binding_indexes, key));
        cy_table_remove(&world->binding_indexes, key);
    }
}

// Rosters

// With those that have been spawned since it was last asked for.
static cy_roster *catch_up(cy_world *world, const cy_class *cls) {
    const cy_objects *objects = &world->objects;
    cy_roster *roster = cls ? find_or_add(&world->heap, &world->rosters, cls, sizeof *roster) : NULL;
    if (!roster)
        return NULL;
    if (roster->seen > objects->actors.count ||
        (roster->seen && objects->actors.items[roster->seen - 1] != roster->last_seen))
        roster->actors.count = roster->first = roster->seen = 0;
    for (; roster->seen < objects->actors.count; roster->seen++) {
        cy_object next = objects->actors.items[roster->seen];
        const cy_instance *actor = cy_objects_find(objects, next);
        if (actor && cy_class_is_a(actor->cls, cls) && !CY_PUSH(&world->heap, roster->actors, next))
            return NULL;
        roster->last_seen = next;
    }
    return roster;
}

const cy_roster *cy_roster_of(cy_world *world, const cy_class *cls) {
    cy_roster *roster = catch_up(world, cls);
    if (!roster)
        return NULL;
    uint32_t kept = 0;
    for (uint32_t i = roster->first; i < roster->actors.count; i++)
        if (cy_objects_find(&world->objects, roster->actors.items[i]))
            roster->actors.items[kept++] = roster->actors.items[i];
    roster->actors.count = kept;
    roster->first = 0;
    return roster;
}

cy_object cy_first_actor_of(cy_world *world, const cy_class *cls) {
    cy_roster *roster = catch_up(world, cls);
    for (; roster && roster->first < roster->actors.count; roster->first++)
        if (cy_objects_find(&world->objects, roster->actors.items[roster->first]))
            return roster->actors.items[roster->first];
    return 0;
}

void cy_indexes_forget(cy_world *world) {
    cy_heap *heap = &world->heap;
    for (uint32_t i = 0; i < world->binding_indexes.capacity; i++)
        free_binding_index(heap, world->binding_indexes.entries[i].value);
    for (uint32_t i = 0; i < world->rosters.capacity; i++) {
        cy_roster *roster = world->rosters.entries[i].value;
        if (roster) {
            CY_LIST_FREE(heap, roster->actors);
            cy_free(heap, roster, sizeof *roster);
        }
    }
    cy_table_free(heap, &world->binding_indexes);
    cy_table_free(heap, &world->rosters);
}
