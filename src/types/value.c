#include "types/value.h"

#include <string.h>

// The common sizes need no call.
static inline void copy_bytes(void *to, const void *from, uint32_t size) {
    if (size == 4)
        memmove(to, from, 4);
    else if (size == 8)
        memmove(to, from, 8);
    else
        memmove(to, from, size);
}

bool cy_value_init(cy_heap *heap, const cy_type *type, void *value) {
    if (type->initial)
        return cy_value_init_copy(heap, type, value, type->initial);
    memset(value, 0, type->size);
    return true;
}

static bool assign_array(cy_heap *heap, const cy_type *item, cy_array *to, const cy_array *from) {
    if (!cy_array_reserve(heap, item, to, from->count))
        return false;
    cy_array_resize(heap, item, to, 0);
    if (item->is_plain && from->count) {
        memcpy(to->items, from->items, (size_t)from->count * item->size);
        to->count = from->count;
    }
    for (int32_t i = to->count; i < from->count; i++)
        if (!cy_array_add(heap, item, to, cy_array_at(from, item, i)))
            return false;
    return true;
}

static bool init_copy_struct(cy_heap *heap, const cy_type *type, char *value, const char *from) {
    memcpy(value, from, type->size);
    bool ok = true;
    for (const cy_field *member = type->members; member < type->members + cy_type_stored_count(type);
         member++) {
        if (!ok)
            memset(value + member->offset, 0, member->type->size);
        else if (!member->type->is_plain)
            ok = cy_value_init_copy(heap, member->type, value + member->offset, from + member->offset);
    }
    return ok;
}

static bool init_copy_compound(cy_heap *heap, const cy_type *type, void *value, const void *from) {
    bool ok;
    if (type->kind == CY_KIND_STRUCT) {
        ok = init_copy_struct(heap, type, value, from);
    } else if (type->kind == CY_KIND_ARRAY) {
        *(cy_array *)value = (cy_array){0};
        ok = assign_array(heap, type->item, value, from);
    } else {
        ok = cy_map_init_copy(heap, type, value, *(cy_map *const *)from);
    }
    if (!ok)
        cy_value_destroy(heap, type, value);
    return ok;
}

bool cy_value_init_copy(cy_heap *heap, const cy_type *type, void *value, const void *from) {
    if (type->is_plain) {
        copy_bytes(value, from, type->size);
    } else if (cy_type_is_string(type)) {
        *(cy_string **)value = NULL;
        cy_string_assign(heap, value, *(cy_string *const *)from);
    } else {
        return init_copy_compound(heap, type, value, from);
    }
    return true;
}

void cy_value_destroy(cy_heap *heap, const cy_type *type, void *value) {
    if (type->is_plain)
        return;
    if (cy_type_is_string(type)) {
        cy_string_assign(heap, value, NULL);
    } else if (type->kind == CY_KIND_STRUCT) {
        for (const cy_field *member = type->members; member < type->members + cy_type_stored_count(type);
             member++)
            if (!member->type->is_plain)
                cy_value_destroy(heap, member->type, (char *)value + member->offset);
        memset(value, 0, type->size);
    } else if (type->kind == CY_KIND_ARRAY) {
        cy_array_free(heap, type->item, value);
    } else {
        cy_map_clear(heap, type, value);
    }
}

bool cy_value_reset(cy_heap *heap, const cy_type *type, void *value) {
    cy_value_destroy(heap, type, value);
    return cy_value_init(heap, type, value);
}

// Member by member, so that arrays keep their buffers.
static bool assign_struct(cy_heap *heap, const cy_type *type, char *to, const char *from) {
    for (const cy_field *member = type->members; member < type->members + cy_type_stored_count(type);
         member++) {
        if (!cy_value_assign(heap, member->type, to + member->offset, from + member->offset))
            return false;
        if (member->flags & CY_FIELD_PARKED)
            to[cy_parked_flag_offset(member)] = from[cy_parked_flag_offset(member)];
    }
    return true;
}

bool cy_value_assign(cy_heap *heap, const cy_type *type, void *to, const void *from) {
    if (type->is_plain) {
        copy_bytes(to, from, type->size);
    } else if (cy_type_is_string(type)) {
        cy_string_assign(heap, to, *(cy_string *const *)from);
    } else if (to == from) {
        return true;
    } else if (type->kind == CY_KIND_STRUCT) {
        return assign_struct(heap, type, to, from);
    } else if (type->kind == CY_KIND_ARRAY) {
        return assign_array(heap, type->item, to, from);
    } else {
        cy_map *copy;
        if (!cy_map_init_copy(heap, type, &copy, *(cy_map *const *)from))
            return false;
        cy_map_clear(heap, type, to);
        *(cy_map **)to = copy;
    }
    return true;
}
