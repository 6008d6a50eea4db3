// Conversions that need no node.
#include "types/arithmetic.h"
#include "types/value.h"

static bool is_numeric(const cy_type *type) {
    return cy_type_is_number(type) || type->kind == CY_KIND_ENUM;
}

bool cy_value_converts(const cy_type *to, const cy_type *from) {
    if (cy_type_same_layout(to, from) || (is_numeric(to) && is_numeric(from)))
        return true;
    return to->kind == from->kind && to->item && cy_value_converts(to->item, from->item) &&
           (!to->value || cy_value_converts(to->value, from->value));
}

static void store_integer(cy_kind kind, void *to, int64_t value) {
    switch (kind) {
    case CY_KIND_BYTE: *(uint8_t *)to = (uint8_t)value; break;
    case CY_KIND_INT64: *(int64_t *)to = value; break;
    case CY_KIND_FLOAT: *(float *)to = (float)value; break;
    case CY_KIND_DOUBLE: *(double *)to = (double)value; break;
    default: *(uint32_t *)to = (uint32_t)value;
    }
}

static void store_real(cy_kind kind, void *to, double value) {
    switch (kind) {
    case CY_KIND_BYTE:
        *(uint8_t *)to = value >= UINT8_MAX ? UINT8_MAX : value > 0 ? (uint8_t)value : 0;
        break;
    case CY_KIND_INT64: *(int64_t *)to = cy_real_to_int64(value); break;
    case CY_KIND_FLOAT: *(float *)to = (float)value; break;
    case CY_KIND_DOUBLE: *(double *)to = value; break;
    default: *(int32_t *)to = cy_real_to_int(value);
    }
}

static void convert_number(cy_kind to_kind, void *to, cy_kind from_kind, const void *from) {
    switch (from_kind) {
    case CY_KIND_BYTE: store_integer(to_kind, to, *(const uint8_t *)from); break;
    case CY_KIND_INT64: store_integer(to_kind, to, *(const int64_t *)from); break;
    case CY_KIND_FLOAT: store_real(to_kind, to, *(const float *)from); break;
    case CY_KIND_DOUBLE: store_real(to_kind, to, *(const double *)from); break;
    default: store_integer(to_kind, to, *(const int32_t *)from);
    }
}

// An element is either a number, which is converted into `scratch`, or already right as it is.
static const void *convert_element(const cy_type *to_type, int64_t *scratch, const cy_type *from_type,
                                   const void *from) {
    if (!to_type || !is_numeric(to_type))
        return from;
    convert_number(to_type->kind, scratch, from_type->kind, from);
    return scratch;
}

static bool convert_array(cy_heap *heap, const cy_type *to_item, cy_array *to, const cy_type *from_item,
                          const cy_array *from) {
    if (!cy_array_resize(heap, to_item, to, from->count))
        return false;
    for (int32_t i = 0; i < from->count; i++)
        convert_number(to_item->kind, cy_array_at(to, to_item, i), from_item->kind,
                       cy_array_at(from, from_item, i));
    return true;
}

static bool convert_map(cy_heap *heap, const cy_type *to_type, cy_map **to, const cy_type *from_type,
                        const cy_map *from) {
    cy_map_clear(heap, to_type, to);
    int64_t key, value;
    for (cy_map_cursor at = {0}; cy_map_next(from_type, from, &at);)
        if (!cy_map_put(heap, to_type, to, convert_element(to_type->item, &key, from_type->item, at.key),
                        convert_element(to_type->value, &value, from_type->value, at.value)))
            return false;
    return true;
}

bool cy_value_convert(cy_heap *heap, const cy_type *to_type, void *to, const cy_type *from_type,
                      const void *from) {
    if (is_numeric(to_type) && is_numeric(from_type)) {
        convert_number(to_type->kind, to, from_type->kind, from);
        return true;
    }
    if (cy_type_same_layout(to_type, from_type))
        return cy_value_assign(heap, to_type, to, from);
    if (!cy_value_converts(to_type, from_type))
        return false;
    if (to_type->kind == CY_KIND_ARRAY)
        return convert_array(heap, to_type->item, to, from_type->item, from);
    return convert_map(heap, to_type, to, from_type, *(cy_map *const *)from);
}
