// What a cy_handle stands for. It is worked out again after each reload, so using one looks nothing up.
#ifndef CY_EMBED_HANDLES_H
#define CY_EMBED_HANDLES_H

#include "embed/embed.h"

typedef struct cy_handle_entry {
    const cy_class *cls;
    // A dispatcher has both, and a stale handle neither. The function is that of `cls`, and not an override.
    const cy_field *variable;
    const cy_function *function;
    bool is_data;   // A variable that is no dispatcher
    bool is_scalar; // A function whose parameters are all scalars, taken by value
    bool was_data;  // What it was found as, and so what it can come back as
    cy_key key;     // This and the name are the last that it had
    char *name;
} cy_handle_entry;

// NULL for 0, and for a number that cy_find has not given. It may move when cy_find is next called.
static inline const cy_handle_entry *cy_handle_at(const cy_world *world, cy_handle handle) {
    const cy_embedding *embedding = world->embedding;
    return handle - 1 < embedding->handles.count ? &embedding->handles.items[handle - 1] : NULL;
}

// The same, but it reports a handle that is unknown, stale, or not of the object's class, and gives NULL. The
// status is then CY_INVALID. `self` may be NULL.
const cy_handle_entry *cy_handle_check(cy_world *world, const char *caller, const cy_instance *self,
                                       cy_handle handle);

// A class that has been declared. NULL after reporting that there is none.
const cy_class *cy_embed_class(cy_world *world, const char *caller, const char *class_name);

// After classes have been redefined. It never fails.
void cy_handles_refresh(cy_world *world);
void cy_handles_free(cy_world *world);

// What cy_place_read gives whole, so that nothing points into the place.
static inline bool cy_type_is_scalar(const cy_type *type) {
    return type->kind <= CY_KIND_DOUBLE || type->kind == CY_KIND_ENUM || type->kind == CY_KIND_OBJECT;
}

#endif
