// The value of an array. Zeroed, it is empty. `item` is the type of its elements.
//
// Callers check indices. A value passed in may lie inside the array. Out of memory, a function returns false
// and leaves the array as it was.
#ifndef CY_TYPES_ARRAY_H
#define CY_TYPES_ARRAY_H

#include "types/type.h"

typedef struct cy_array {
    void *items;
    int32_t count, capacity;
} cy_array;

static inline void *cy_array_at(const cy_array *array, const cy_type *item, int32_t index) {
    return (char *)array->items + (size_t)index * item->size;
}

bool cy_array_reserve(cy_heap *heap, const cy_type *item, cy_array *array, int64_t capacity);
// New elements are zero values. Shrinking keeps the capacity and never fails.
bool cy_array_resize(cy_heap *heap, const cy_type *item, cy_array *array, int64_t count);
bool cy_array_add(cy_heap *heap, const cy_type *item, cy_array *array, const void *value);
bool cy_array_insert(cy_heap *heap, const cy_type *item, cy_array *array, int32_t index, const void *value);
void cy_array_remove(cy_heap *heap, const cy_type *item, cy_array *array, int32_t index);
// Leaves it empty.
void cy_array_free(cy_heap *heap, const cy_type *item, cy_array *array);
// The first equal element, or -1.
int32_t cy_array_find(const cy_type *item, const cy_array *array, const void *value);

#endif
