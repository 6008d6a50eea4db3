// Between the host's tagged values and typed places in the world. The world need not be from cy_open.
#ifndef CY_EMBED_VALUES_H
#define CY_EMBED_VALUES_H

#include "embed/embed.h"

// Why a value does not fit, such as "expected int, but got a string". It needs no initialising.
typedef struct cy_misfit {
    char why[CY_MESSAGE_SIZE / 2];
} cy_misfit;

// A string or view points into the place. With a world, which may be NULL, a destroyed object reads as None.
static inline cy_value cy_place_read(const cy_world *world, const cy_type *type, const void *place) {
    switch (type->kind) {
    case CY_KIND_BOOL: return cy_from_bool(*(const bool *)place);
    case CY_KIND_BYTE: return cy_from_int(*(const uint8_t *)place);
    case CY_KIND_INT:
    case CY_KIND_ENUM: return cy_from_int(*(const int32_t *)place);
    case CY_KIND_INT64: return cy_from_int(*(const int64_t *)place);
    case CY_KIND_FLOAT: return cy_from_real(*(const float *)place);
    case CY_KIND_DOUBLE: return cy_from_real(*(const double *)place);
    case CY_KIND_NAME:
    case CY_KIND_STRING:
    case CY_KIND_TEXT: return cy_from_string(cy_string_chars(*(cy_string *const *)place));
    case CY_KIND_OBJECT: {
        cy_object object = *(const cy_object *)place;
        return cy_from_object(!world || cy_objects_find(&world->objects, object) ? object : 0);
    }
    case CY_KIND_CLASS: {
        const cy_class *cls = *(const cy_class *const *)place;
        return cy_from_string(cls ? cls->name : "");
    }
    default: return (cy_value){CY_VIEW, {.data = place}, (uintptr_t)type};
    }
}

// Of a value whose tag is CY_VIEW.
static inline const cy_type *cy_view_type(cy_value view) {
    return (const cy_type *)view.detail;
}

// The commonest cases of cy_place_write. False leaves the place as it was, and the rest to that function.
static inline bool cy_place_write_quickly(const cy_type *type, void *place, const cy_value *value) {
    if (type->kind == CY_KIND_INT && value->tag == CY_INT && value->as.integer >= INT32_MIN &&
        value->as.integer <= INT32_MAX)
        *(int32_t *)place = (int32_t)value->as.integer;
    else if (type->kind == CY_KIND_DOUBLE && value->tag == CY_REAL)
        *(double *)place = value->as.real;
    else if (type->kind == CY_KIND_BOOL && value->tag == CY_BOOL)
        *(bool *)place = value->as.boolean;
    else
        return false;
    return true;
}

// Replaces the valid value in `place`, which `value` may point into. CY_NOTHING gives the type's zero value.
// On failure the place is unchanged and nothing is logged: CY_INVALID, with `misfit`, or CY_OUT_OF_MEMORY.
cy_status cy_place_write(cy_world *world, const cy_type *type, void *place, cy_value value,
                         cy_misfit *misfit);

#endif
