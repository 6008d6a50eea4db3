// The life of an untagged value.
//
// Zeroed bytes are a valid value of every type and own nothing, though a struct's zero value may be another.
// Values hold no pointer into themselves, so memcpy moves one. Whatever fails leaves valid values behind.
#ifndef CY_TYPES_VALUE_H
#define CY_TYPES_VALUE_H

#include "cyanotype/cyanotype.h"
#include "types/array.h"
#include "types/map.h"
#include "types/string.h"

// A cy_object has its slot in the low half and its generation in the high half.

typedef struct cy_delegate {
    cy_object object;
    cy_key function;
} cy_delegate;

// These two take raw memory. On failure they leave it zeroed.
bool cy_value_init(cy_heap *heap, const cy_type *type, void *value);
bool cy_value_init_copy(cy_heap *heap, const cy_type *type, void *value, const void *from);

// Frees what the value owns. Unless it is plain, it is left zeroed.
void cy_value_destroy(cy_heap *heap, const cy_type *type, void *value);
// Back to the type's zero value.
bool cy_value_reset(cy_heap *heap, const cy_type *type, void *value);
// `to` may be `from`.
bool cy_value_assign(cy_heap *heap, const cy_type *type, void *to, const void *from);

// As containers compare: strings and names ignore case, reals are exact, structs go member by member.
bool cy_value_equal(const cy_type *type, const void *a, const void *b);
uint32_t cy_value_hash(const cy_type *type, const void *value);

// True between any two numbers or enums, between types of the same layout, and between like containers of
// types that convert.
bool cy_value_converts(const cy_type *to, const cy_type *from);
// Integers wrap; a real saturates as an integer, and NaN gives 0.
bool cy_value_convert(cy_heap *heap, const cy_type *to_type, void *to, const cy_type *from_type,
                      const void *from);

#endif
