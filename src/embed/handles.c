#include "embed/handles.h"
#include "types/suggestions.h"

#include <string.h>

static char *copy_name(cy_heap *heap, const char *name) {
    size_t size = strlen(name) + 1;
    char *copy = cy_alloc(heap, size);
    return copy ? memcpy(copy, name, size) : NULL;
}

static void free_name(cy_heap *heap, char *name) {
    if (name)
        cy_free(heap, name, strlen(name) + 1);
}

static bool takes_scalars(const cy_function *function) {
    for (uint32_t i = 0; i < function->parameter_count; i++)
        if (!cy_type_is_scalar(function->parameters[i].type) ||
            function->parameters[i].flags & CY_FIELD_REFERENCE)
            return false;
    return true;
}

static const cy_field *only_data(const cy_field *variable) {
    return variable && !(variable->flags & (CY_FIELD_DISPATCHER | CY_FIELD_PARKED)) ? variable : NULL;
}

static void point_at(cy_handle_entry *entry, const cy_field *data, const cy_function *function) {
    const cy_field *bindings = function ? cy_class_variable_of(entry->cls, function->key) : NULL;
    entry->variable = bindings && bindings->flags & CY_FIELD_DISPATCHER ? bindings : data;
    entry->function = function;
    entry->is_data = data != NULL;
    entry->is_scalar = function && takes_scalars(function);
    if (data || function)
        entry->key = data ? data->key : function->key;
}

static const char *present_name(const cy_handle_entry *entry) {
    return entry->function ? entry->function->name : entry->variable ? entry->variable->name : entry->name;
}

// By id, and then by name or former name, as values migrate.
static void follow(cy_handle_entry *entry) {
    const cy_class *cls = entry->cls;
    if (entry->was_data) {
        const cy_field *variable = only_data(cy_class_variable_of(cls, entry->key));
        point_at(entry, variable ? variable : only_data(cy_class_find_variable(cls, NULL, entry->name)),
                 NULL);
        return;
    }
    const cy_function *function = cy_class_function_of(cls, entry->key);
    if (!function)
        function = cy_class_find_function(cls, NULL, entry->name);
    const cy_field *renamed = function ? NULL : cy_class_find_variable(cls, NULL, entry->name);
    if (renamed && renamed->flags & CY_FIELD_DISPATCHER)
        function = cy_class_function_of(cls, renamed->key);
    point_at(entry, NULL, function);
}

void cy_handles_refresh(cy_world *world) {
    cy_embedding *embedding = world->embedding;
    for (uint32_t i = 0; i < embedding->handles.count; i++) {
        cy_handle_entry *entry = &embedding->handles.items[i];
        follow(entry);
        // Out of memory it keeps the old name, and its key still finds it.
        char *name =
            cy_equal(present_name(entry), entry->name) ? NULL : copy_name(&world->heap, present_name(entry));
        if (name) {
            free_name(&world->heap, entry->name);
            entry->name = name;
        }
    }
}

void cy_handles_free(cy_world *world) {
    cy_embedding *embedding = world->embedding;
    for (uint32_t i = 0; i < embedding->handles.count; i++)
        free_name(&world->heap, embedding->handles.items[i].name);
    CY_LIST_FREE(&world->heap, embedding->handles);
    cy_table_free(&world->heap, &embedding->handles_by_name);
}

const cy_class *cy_embed_class(cy_world *world, const char *caller, const char *class_name) {
    if (!cy_embed_is_given(world, caller, "class_name", class_name))
        return NULL;
    const cy_class *cls = cy_registry_find_class(world->registry, class_name);
    if (cls && cls->shape.origin != CY_ORIGIN_INFERRED)
        return cls;
    cy_embed_fail(world, CY_INVALID, "unknown-class", "%s: no class called %s has been added or loaded%s",
                  caller, class_name,
                  cy_nearest_type(world->registry, CY_KIND_OBJECT, class_name, NULL).hint);
    return NULL;
}

// Asking again gives the same handle, so that a host which does so every frame uses no more memory.
static cy_handle enter(cy_world *world, cy_handle_entry entry) {
    cy_embedding *embedding = world->embedding;
    cy_heap *heap = &world->heap;
    cy_key key = cy_key_join(cy_key_of_pointer(entry.cls), cy_key_of(present_name(&entry)));
    cy_handle handle = (cy_handle)(uintptr_t)cy_table_get(&embedding->handles_by_name, key);
    const cy_handle_entry *known = cy_handle_at(world, handle);
    if (known && known->cls == entry.cls && known->variable == entry.variable &&
        known->function == entry.function)
        return handle;
    handle = embedding->handles.count + 1;
    entry.name = copy_name(heap, present_name(&entry));
    if (entry.name && CY_RESERVE(heap, embedding->handles, handle) &&
        cy_table_put(heap, &embedding->handles_by_name, key, (void *)(uintptr_t)handle)) {
        embedding->handles.items[embedding->handles.count++] = entry;
        return handle;
    }
    free_name(heap, entry.name);
    cy_embed_out_of_memory(world);
    return 0;
}

cy_handle cy_find(cy_world *world, const char *class_name, const char *name) {
    const cy_class *cls = cy_embed_class(world, "cy_find", class_name);
    if (!cls || !cy_embed_is_given(world, "cy_find", "name", name))
        return 0;
    const cy_field *data = only_data(cy_class_find_variable(cls, NULL, name));
    const cy_function *function = cy_class_find_function(cls, NULL, name);
    if (function && data && !cy_equal_folded(data->name, name))
        data = NULL; // It is only a former name of the variable
    if (!data && !function) {
        cy_suggestion near = cy_suggestion_for(name, NULL);
        cy_suggest_fields(&near, cls->shape.variables, cls->shape.variable_count);
        cy_suggest_methods(&near, cls);
        cy_embed_fail(world, CY_INVALID, "unknown-name",
                      "cy_find: %s has no variable, function, event or dispatcher called %s%s", cls->name,
                      name, near.hint);
        return 0;
    }
    cy_handle_entry entry = {cls, .was_data = data != NULL};
    point_at(&entry, data, data ? NULL : function);
    return enter(world, entry);
}

const cy_handle_entry *cy_handle_check(cy_world *world, const char *caller, const cy_instance *self,
                                       cy_handle handle) {
    const cy_handle_entry *entry = cy_handle_at(world, handle);
    if (!entry)
        cy_embed_fail(world, CY_INVALID, "stale-handle", "%s: the handle %lu is not one that cy_find gave",
                      caller, (unsigned long)handle);
    else if (!entry->variable && !entry->function)
        cy_embed_fail(world, CY_INVALID, "stale-handle", "%s: %s no longer has %s", caller, entry->cls->name,
                      entry->name);
    else if (self && entry->cls->shape.kind != CY_CLASS_LIBRARY && !cy_class_is_a(self->cls, entry->cls))
        cy_embed_fail(world, CY_INVALID, "wrong-class", "%s: the handle is for %s.%s, but the object is a %s",
                      caller, entry->cls->name, entry->name, self->cls->name);
    else
        return entry;
    return NULL;
}
