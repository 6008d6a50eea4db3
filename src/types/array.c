#include "types/array.h"

#include "types/string_compare.h"
#include "types/value.h"

#include <string.h>

bool cy_array_reserve(cy_heap *heap, const cy_type *item, cy_array *array, int64_t capacity) {
    if (capacity <= array->capacity)
        return true;
    int64_t grown = (int64_t)array->capacity + array->capacity / 2 + (array->capacity ? 4 : 0);
    if (capacity < grown)
        capacity = grown < INT32_MAX ? grown : INT32_MAX;
    bool fits = capacity <= INT32_MAX && (uint64_t)capacity * item->size <= PTRDIFF_MAX;
    void *items = cy_realloc(heap, array->items, (size_t)array->capacity * item->size,
                             fits ? (size_t)capacity * item->size : SIZE_MAX);
    if (!items)
        return false;
    array->items = items;
    array->capacity = (int32_t)capacity;
    return true;
}

static void shrink(cy_heap *heap, const cy_type *item, cy_array *array, int32_t count) {
    if (!item->is_plain)
        for (int32_t i = count; i < array->count; i++)
            cy_value_destroy(heap, item, cy_array_at(array, item, i));
    array->count = count;
}

bool cy_array_resize(cy_heap *heap, const cy_type *item, cy_array *array, int64_t count) {
    int32_t old_count = array->count;
    if (count <= old_count) {
        shrink(heap, item, array, count > 0 ? (int32_t)count : 0);
        return true;
    }
    if (!cy_array_reserve(heap, item, array, count))
        return false;
    if (!item->initial) {
        memset(cy_array_at(array, item, old_count), 0, (size_t)(count - old_count) * item->size);
        array->count = (int32_t)count;
    }
    for (; array->count < count; array->count++) {
        if (!cy_value_init(heap, item, cy_array_at(array, item, array->count))) {
            shrink(heap, item, array, old_count);
            return false;
        }
    }
    return true;
}

bool cy_array_add(cy_heap *heap, const cy_type *item, cy_array *array, const void *value) {
    if (CY_UNLIKELY(array->count == array->capacity))
        return cy_array_insert(heap, item, array, array->count, value);
    bool ok = cy_value_init_copy(heap, item, cy_array_at(array, item, array->count), value);
    array->count += ok;
    return ok;
}

bool cy_array_insert(cy_heap *heap, const cy_type *item, cy_array *array, int32_t index, const void *value) {
    size_t size = item->size, start = (size_t)index * size, end = (size_t)array->count * size;
    uintptr_t offset = (uintptr_t)value - (uintptr_t)array->items;
    if (!cy_array_reserve(heap, item, array, (int64_t)array->count + 1))
        return false;
    char *items = array->items;
    memmove(items + start + size, items + start, end - start);
    if (offset < end) // The value is an element, and has just moved
        value = items + offset + (offset >= start ? size : 0);
    if (!cy_value_init_copy(heap, item, items + start, value)) {
        memmove(items + start, items + start + size, end - start);
        return false;
    }
    array->count++;
    return true;
}

void cy_array_remove(cy_heap *heap, const cy_type *item, cy_array *array, int32_t index) {
    char *removed = cy_array_at(array, item, index);
    cy_value_destroy(heap, item, removed);
    array->count--;
    memmove(removed, removed + item->size, (size_t)(array->count - index) * item->size);
}

void cy_array_free(cy_heap *heap, const cy_type *item, cy_array *array) {
    shrink(heap, item, array, 0);
    cy_free(heap, array->items, (size_t)array->capacity * item->size);
    *array = (cy_array){0};
}

int32_t cy_array_find(const cy_type *item, const cy_array *array, const void *value) {
    if (item->kind == CY_KIND_INT) {
        for (int32_t i = 0; i < array->count; i++)
            if (((const int32_t *)array->items)[i] == *(const int32_t *)value)
                return i;
        return -1;
    }
    if (cy_type_is_string(item)) {
        for (int32_t i = 0; i < array->count; i++)
            if (cy_strings_match(((cy_string *const *)array->items)[i], *(cy_string *const *)value,
                                 item->kind != CY_KIND_TEXT))
                return i;
        return -1;
    }
    for (int32_t i = 0; i < array->count; i++)
        if (cy_value_equal(item, cy_array_at(array, item, i), value))
            return i;
    return -1;
}
