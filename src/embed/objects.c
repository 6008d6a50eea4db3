// The life of the host's objects, and their variables.
#include "embed/handles.h"
#include "embed/values.h"
#include "runtime/actor.h"
#include "runtime/collect.h"

static cy_object create(cy_world *world, const char *caller, const char *class_name) {
    const cy_class *cls =
        cy_embed_may_change(world, caller) ? cy_embed_class(world, caller, class_name) : NULL;
    if (!cls)
        return 0;
    if (cls->shape.kind != CY_CLASS_OBJECT) {
        cy_embed_fail(world, CY_INVALID, "bad-class", "%s: %s is %s, which has no objects", caller, cls->name,
                      cls->shape.kind == CY_CLASS_LIBRARY ? "a library" : "an interface");
        return 0;
    }
    const cy_instance *instance = cy_object_create(world, cls);
    if (instance && (instance->flags & CY_INSTANCE_ACTOR || cy_object_hold(world, instance->handle)))
        return instance->handle;
    if (instance)
        cy_object_take_back(world, instance->handle);
    cy_embed_out_of_memory(world);
    return 0;
}

// The construction script may destroy the object.
static cy_status begin_play(cy_world *world, cy_object object) {
    cy_status status = cy_actor_construct(world, cy_objects_find(&world->objects, object));
    cy_instance *instance = cy_objects_find(&world->objects, object);
    if (status == CY_OK && instance)
        status = cy_object_begin_play(world, instance);
    world->heap.failed &= world->is_running;
    return status;
}

cy_object cy_create(cy_world *world, const char *class_name) {
    return create(world, "cy_create", class_name);
}

cy_object cy_spawn(cy_world *world, const char *class_name) {
    cy_object object = create(world, "cy_spawn", class_name);
    if (!object)
        return 0;
    cy_status status = begin_play(world, object);
    if (status != CY_OK)
        cy_object_destroy(world, object); // The host has no handle to do so with
    return cy_embed_finish(world, status) == CY_OK ? object : 0;
}

cy_status cy_begin_play(cy_world *world, cy_object object) {
    if (!cy_embed_may_change(world, "cy_begin_play") || !cy_embed_object(world, "cy_begin_play", object))
        return CY_INVALID;
    return cy_embed_finish(world, begin_play(world, object));
}

cy_status cy_destroy(cy_world *world, cy_object object) {
    if (!cy_embed_may_change(world, "cy_destroy") || !cy_embed_object(world, "cy_destroy", object))
        return CY_INVALID;
    return cy_embed_finish(world, cy_actor_destroy(world, object));
}

bool cy_is_a(cy_world *world, cy_object object, const char *class_name) {
    const cy_instance *instance = world && class_name ? cy_objects_find(&world->objects, object) : NULL;
    const cy_class *cls = instance ? cy_registry_find_class(world->registry, class_name) : NULL;
    return cls && cy_class_is_a(instance->cls, cls);
}

cy_status cy_set_user(cy_world *world, cy_object object, void *user) {
    if (!cy_embed_object(world, "cy_set_user", object))
        return CY_INVALID;
    if (!user)
        cy_table_remove(&world->objects.users, object);
    else if (!cy_table_put(&world->heap, &world->objects.users, object, user))
        return cy_embed_out_of_memory(world);
    return CY_OK;
}

void *cy_user(cy_world *world, cy_object object) {
    return world && cy_objects_find(&world->objects, object) ? cy_table_get(&world->objects.users, object)
                                                             : NULL;
}

// Variables

CY_COLD static void explain_no_variable(cy_world *world, const char *caller, cy_object object,
                                        cy_handle variable) {
    const cy_instance *self = cy_embed_object(world, caller, object);
    const cy_handle_entry *entry = self ? cy_handle_check(world, caller, self, variable) : NULL;
    if (entry)
        cy_embed_fail(world, CY_INVALID, "wrong-handle", "%s: %s.%s is not a variable of the object", caller,
                      entry->cls->name, entry->name);
}

// NULL after reporting why not.
static inline const cy_field *find_variable(cy_world *world, const char *caller, cy_object object,
                                            cy_handle variable, cy_instance **self) {
    if (!world)
        return NULL;
    const cy_handle_entry *entry = cy_handle_at(world, variable);
    *self = cy_objects_find(&world->objects, object);
    if (CY_LIKELY(*self && entry && entry->is_data && cy_class_extends((*self)->cls, entry->cls)))
        return entry->variable;
    explain_no_variable(world, caller, object, variable);
    return NULL;
}

cy_value cy_get(cy_world *world, cy_object object, cy_handle variable) {
    cy_instance *self;
    const cy_field *field = find_variable(world, "cy_get", object, variable, &self);
    return field ? cy_place_read(world, field->type, cy_instance_variable(self, field))
                 : (cy_value){CY_NOTHING};
}

static cy_status set_slowly(cy_world *world, cy_instance *self, const cy_field *field, cy_value value) {
    if (!cy_embed_may_change(world, "cy_set"))
        return CY_INVALID;
    if (value.tag == CY_NOTHING) // As a view, even a scalar is copied as it stands
        value = (cy_value){
            CY_VIEW, {.data = (char *)self->cls->shape.defaults + field->offset}, (uintptr_t)field->type};
    cy_misfit misfit;
    cy_status status = cy_place_write(world, field->type, cy_instance_variable(self, field), value, &misfit);
    if (status == CY_INVALID)
        return cy_embed_fail(world, status, "type-mismatch", "cy_set: %s.%s: %s", self->cls->name,
                             field->name, misfit.why);
    return status == CY_OK ? CY_OK : cy_embed_out_of_memory(world);
}

cy_status cy_set(cy_world *world, cy_object object, cy_handle variable, cy_value value) {
    cy_instance *self;
    const cy_field *field = find_variable(world, "cy_set", object, variable, &self);
    if (!field)
        return CY_INVALID;
    if (!world->embedding->is_read_only &&
        cy_place_write_quickly(field->type, cy_instance_variable(self, field), &value))
        return CY_OK;
    return set_slowly(world, self, field, value);
}
