// Moving a value that will not be read again, in place of copying what it owns.
#ifndef CY_TYPES_MOVE_H
#define CY_TYPES_MOVE_H

#include "types/array.h"

#include <string.h>

// For values that own memory, whose size is a multiple of a pointer's. As a move, it leaves the old buffer
// for the next value to reuse.
static inline void cy_values_swap(void *a, void *b, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(void *)) {
        char held[sizeof(void *)];
        memcpy(held, (char *)a + at, sizeof held);
        memcpy((char *)a + at, (char *)b + at, sizeof held);
        memcpy((char *)b + at, held, sizeof held);
    }
}

// Leaves the value zeroed, unless memory runs out. It must not lie in the array.
static inline bool cy_array_add_taken(cy_heap *heap, const cy_type *item, cy_array *array, void *value) {
    if (!cy_array_reserve(heap, item, array, (int64_t)array->count + 1))
        return false;
    memcpy(cy_array_at(array, item, array->count++), value, item->size);
    memset(value, 0, item->size);
    return true;
}

#endif
