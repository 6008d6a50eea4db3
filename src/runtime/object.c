#include "runtime/object.h"

#include "runtime/actor.h"
#include "runtime/timelines.h"

size_t cy_object_size(const cy_class *cls) {
    return (size_t)cy_class_state_size(cls) + sizeof(cy_instance) + cls->shape.variables_size;
}

// The memory is zeroed, so after a failure all of it can still be destroyed.
static bool init_values(cy_heap *heap, cy_instance *instance) {
    const cy_shape *shape = &instance->cls->shape;
    for (uint32_t i = 0; i < cy_shape_stored_count(shape); i++) {
        const cy_field *variable = &shape->variables[i];
        if (!cy_value_init_copy(heap, variable->type, cy_instance_variable(instance, variable),
                                (const char *)shape->defaults + variable->offset))
            return false;
    }
    for (const cy_class *cls = instance->cls; cls; cls = cls->shape.parent) {
        if (!cls->code)
            continue;
        CY_EACH (cy_field, field, cls->code->state)
            if (field->type->initial && !cy_value_init(heap, field->type, (char *)instance + field->offset))
                return false;
    }
    return true;
}

void cy_instance_visit_values(cy_instance *instance,
                              void (*visit)(void *user, const cy_type *type, void *value), void *user) {
    const cy_shape *shape = &instance->cls->shape;
    for (uint32_t i = 0; i < cy_shape_stored_count(shape); i++)
        visit(user, shape->variables[i].type, cy_instance_variable(instance, &shape->variables[i]));
    for (const cy_class *cls = instance->cls; cls; cls = cls->shape.parent) {
        if (!cls->code)
            continue;
        CY_EACH (cy_field, field, cls->code->state)
            visit(user, field->type, (char *)instance + field->offset);
    }
}

static void destroy_value(void *heap, const cy_type *type, void *value) {
    cy_value_destroy(heap, type, value);
}

cy_instance *cy_instance_alloc(cy_heap *heap, const cy_class *cls) {
    char *memory = cy_alloc_zeroed(heap, cy_object_size(cls));
    if (!memory)
        return NULL;
    cy_instance *instance = (cy_instance *)(memory + cy_class_state_size(cls));
    instance->cls = cls;
    return instance;
}

void cy_instance_free(cy_heap *heap, cy_instance *instance) {
    cy_instance_visit_values(instance, destroy_value, heap);
    cy_free(heap, (char *)instance - cy_class_state_size(instance->cls), cy_object_size(instance->cls));
}

static void free_instance(cy_world *world, cy_instance *instance) {
    cy_heap *heap = &world->heap;
    if (instance->flags & CY_INSTANCE_PLACED) {
        cy_free(heap, cy_table_get(&world->objects.placements, instance->handle), sizeof(cy_placement));
        cy_table_remove(&world->objects.placements, instance->handle);
    }
    cy_instance_free(heap, instance);
}

bool cy_class_is_actor(const cy_class *cls) {
    const cy_class *root = cls->shape.depth ? cls->shape.ancestors[1] : cls;
    return root->shape.origin == CY_ORIGIN_NATIVE && cy_equal(root->name, "Actor");
}

// Follows give_handle, and cannot fail once there is room.
static void enlist(cy_objects *objects, const cy_instance *instance) {
    if (instance->flags & CY_INSTANCE_ACTOR)
        objects->actors.items[objects->actors.count++] = instance->handle;
    else
        objects->collectable++;
}

static void delist(cy_objects *objects, const cy_instance *instance) {
    cy_table_remove(&objects->holds, instance->handle);
    if (!(instance->flags & CY_INSTANCE_ACTOR)) {
        objects->collectable--;
    } else if (++objects->destroyed_actors > objects->actors.count / 2) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < objects->actors.count; i++)
            if (cy_objects_find(objects, objects->actors.items[i]))
                objects->actors.items[kept++] = objects->actors.items[i];
        objects->actors.count = kept;
        objects->destroyed_actors = 0;
    }
}

static bool give_serial(cy_heap *heap, cy_objects *objects, cy_instance *instance) {
    cy_key key = cy_key_of_pointer(instance->cls);
    uintptr_t earlier = (uintptr_t)cy_table_get(&objects->created, key);
    instance->serial = (uint32_t)earlier;
    return cy_table_put(heap, &objects->created, key,
                        (void *)(earlier == UINTPTR_MAX ? earlier : earlier + 1));
}

static bool give_handle(cy_heap *heap, cy_objects *objects, cy_instance *instance) {
    if (!objects->first_free) {
        if (!CY_PUSH(heap, objects->slots, (cy_object_slot){.generation = 1}))
            return false;
        objects->first_free = objects->slots.count;
    }
    uint32_t index = objects->first_free - 1;
    cy_object_slot *slot = &objects->slots.items[index];
    objects->first_free = slot->next_free;
    slot->instance = instance;
    instance->handle = (cy_object)slot->generation << 32 | index;
    return true;
}

static cy_instance *with_timelines(cy_world *world, cy_instance *instance) {
    if (cy_timelines_attach(world, instance))
        return instance;
    cy_object_destroy(world, instance->handle);
    return NULL;
}

cy_instance *cy_object_create(cy_world *world, const cy_class *cls) {
    cy_heap *heap = &world->heap;
    cy_instance *instance = cy_instance_alloc(heap, cls);
    if (!instance)
        return NULL;
    instance->flags = cy_class_is_actor(cls) ? CY_INSTANCE_ACTOR : 0;
    cy_objects *objects = &world->objects;
    if (init_values(heap, instance) && CY_RESERVE(heap, objects->actors, (size_t)objects->actors.count + 1) &&
        give_serial(heap, objects, instance) && give_handle(heap, objects, instance)) {
        enlist(objects, instance);
        return with_timelines(world, instance);
    }
    free_instance(world, instance);
    return NULL;
}

void cy_object_destroy(cy_world *world, cy_object object) {
    cy_objects *objects = &world->objects;
    if (!cy_objects_find(objects, object))
        return;
    cy_world_cancel(world, cy_objects_find(objects, object));
    cy_object_slot *slot = &objects->slots.items[(uint32_t)object];
    slot->generation++;
    delist(objects, slot->instance);
    slot->next_free = objects->first_destroyed;
    objects->first_destroyed = (uint32_t)object + 1;
    if (!world->is_running)
        cy_objects_free_destroyed(world);
}

void cy_object_take_back(cy_world *world, cy_object object) {
    const cy_instance *instance = cy_objects_find(&world->objects, object);
    cy_key key = cy_key_of_pointer(instance->cls);
    if (instance->serial)
        cy_table_put(&world->heap, &world->objects.created, key, (void *)(uintptr_t)instance->serial);
    else
        cy_table_remove(&world->objects.created, key);
    cy_object_destroy(world, object);
}

void cy_objects_free_destroyed(cy_world *world) {
    cy_objects *objects = &world->objects;
    while (objects->first_destroyed) {
        uint32_t link = objects->first_destroyed;
        cy_object_slot *slot = &objects->slots.items[link - 1];
        objects->first_destroyed = slot->next_free;
        if (slot->instance->flags & CY_INSTANCE_WATCHED && world->when_freed)
            world->when_freed(world, slot->instance->handle);
        cy_table_remove(&objects->users, slot->instance->handle);
        free_instance(world, slot->instance);
        slot->instance = NULL;
        if (slot->generation != CY_RETIRED_GENERATION) {
            slot->next_free = objects->first_free;
            objects->first_free = link;
        }
    }
}

void cy_objects_free(cy_world *world) {
    cy_objects *objects = &world->objects;
    for (uint32_t i = 0; i < objects->slots.count; i++)
        if (objects->slots.items[i].instance)
            free_instance(world, objects->slots.items[i].instance);
    CY_LIST_FREE(&world->heap, objects->slots);
    CY_LIST_FREE(&world->heap, objects->actors);
    cy_table_free(&world->heap, &objects->created);
    cy_table_free(&world->heap, &objects->placements);
    cy_table_free(&world->heap, &objects->holds);
    cy_table_free(&world->heap, &objects->users);
}

void cy_object_write_name(void *world, cy_text *text, cy_object object) {
    const cy_instance *instance = cy_objects_find(&((cy_world *)world)->objects, object);
    if (!instance) {
        cy_text_add(text, "None");
        return;
    }
    cy_class_write_name(text, instance->cls);
    cy_text_format(text, "_%lu", (unsigned long)instance->serial);
}

void cy_class_write_name(cy_text *text, const cy_class *cls) {
    cy_text_add(text, cls->name);
    if (cls->shape.origin == CY_ORIGIN_DOCUMENT && !cy_ends_with(cls->name, "_C"))
        cy_text_add(text, "_C");
}
