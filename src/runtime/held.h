// Values that the host keeps. A reload migrates them, and the collector sees the objects in them.
#ifndef CY_RUNTIME_HELD_H
#define CY_RUNTIME_HELD_H

#include "runtime/world.h"

// A reload may replace both `type` and `value`, so keep neither across one.
typedef struct cy_held {
    const cy_type *type;
    void *value;
    struct cy_held *previous, *next;
} cy_held;

// A copy of `value`, or the zero value for NULL. NULL when out of memory. The world frees any that are left.
cy_held *cy_held_create(cy_world *world, const cy_type *type, const void *value);
void cy_held_destroy(cy_world *world, cy_held *held);

// The zeroed memory of a held value, and the end of it and of the value. For a reload, which replaces them.
void *cy_held_storage(cy_heap *heap, const cy_type *type);
void cy_held_storage_free(cy_heap *heap, const cy_type *type, void *value);

#endif
