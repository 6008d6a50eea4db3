// Whether a definition that has been built again is the one that was there.
#include "types/definitions.h"

static bool names_equal(const char *const *a, const char *const *b) {
    if (!a || !b)
        return a == b;
    for (; *a && cy_equal(*a, *b); a++)
        b++;
    return !*a && !*b;
}

static bool fields_equal(const cy_field *a, const cy_field *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (a[i].key != b[i].key || a[i].type != b[i].type || a[i].offset != b[i].offset ||
            a[i].flags != b[i].flags || !cy_equal(a[i].name, b[i].name) ||
            !cy_equal(a[i].literal, b[i].literal) || !names_equal(a[i].former_names, b[i].former_names))
            return false;
    return true;
}

static bool enumerators_equal(const cy_enumerator *a, const cy_enumerator *b, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (a[i].value != b[i].value || !cy_equal(a[i].id, b[i].id) || !cy_equal(a[i].name, b[i].name) ||
            !cy_equal(a[i].label, b[i].label) || !names_equal(a[i].former_names, b[i].former_names))
            return false;
    return true;
}

bool cy_types_equal(const cy_type *a, const cy_type *b) {
    if (a->kind != b->kind || a->origin != b->origin || a->size != b->size || a->alignment != b->alignment ||
        a->member_count != b->member_count || a->enumerator_count != b->enumerator_count ||
        a->parked_count != b->parked_count || !cy_equal(a->name, b->name) ||
        !cy_equal(a->ref.item.path, b->ref.item.path) || !cy_equal(a->maker, b->maker) ||
        !cy_equal(a->breaker, b->breaker) || !names_equal(a->former_names, b->former_names))
        return false;
    return a->kind == CY_KIND_STRUCT
               ? fields_equal(a->members, b->members, cy_type_stored_count(a))
               : enumerators_equal(a->enumerators, b->enumerators, a->enumerator_count + a->parked_count);
}

static bool functions_equal(const cy_function *a, const cy_function *b) {
    return a->key == b->key && cy_equal(a->name, b->name) && a->flags == b->flags && a->native == b->native &&
           a->user == b->user && a->def == b->def && a->intrinsic == b->intrinsic &&
           a->input_count == b->input_count && a->parameter_count == b->parameter_count &&
           fields_equal(a->parameters, b->parameters, a->parameter_count);
}

// Functions also answer to the keys of their interfaces', which change when an interface does.
static bool function_keys_equal(const cy_table *a, const cy_table *b) {
    for (uint32_t i = 0; i < a->capacity; i++) {
        const cy_function *function = a->entries[i].value;
        if (!function || cy_index_part_of(a->entries[i].key) != CY_BY_FUNCTION_KEY)
            continue;
        const cy_function *other = cy_table_get(b, a->entries[i].key);
        if (!other || other->slot != function->slot)
            return false;
    }
    return a->count == b->count;
}

bool cy_shapes_equal(const cy_shape *a, const cy_shape *b) {
    if (a->kind != b->kind || a->origin != b->origin || a->parent != b->parent || a->base != b->base ||
        a->interface_count != b->interface_count || a->function_count != b->function_count ||
        a->variable_count != b->variable_count || a->parked_count != b->parked_count)
        return false;
    for (uint32_t i = 0; i < a->interface_count; i++)
        if (a->interfaces[i] != b->interfaces[i])
            return false;
    for (uint32_t i = 0; i < a->function_count; i++)
        if (!functions_equal(a->functions[i], b->functions[i]))
            return false;
    return fields_equal(a->variables, b->variables, cy_shape_stored_count(a)) &&
           function_keys_equal(&a->index, &b->index);
}
