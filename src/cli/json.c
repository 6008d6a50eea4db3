#include "cli/json.h"

#include "base/number.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "project/spelling.h"
#include "types/literal.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *spelling_of(cy_world *world, const cy_type *type, const void *value) {
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    if (type->kind == CY_KIND_FLOAT || type->kind == CY_KIND_DOUBLE)
        cy_value_write(&text, type, value, &(cy_write_options){.exact = true});
    else
        cy_value_spell(&text, world, type, value);
    json_t *json = cy_json_chars(cy_text_string(&text), text.length);
    cy_text_free(&text);
    return json;
}

static json_t *real_of(double value) {
    return isfinite(value) ? json_real(value)
                           : json_string(isnan(value) ? "NaN"
                                         : value > 0  ? "Infinity"
                                                      : "-Infinity");
}

// The double that has the float's digits: 0.1 and not 0.10000000149.
static double widen(float single) {
    cy_heap heap = {0};
    cy_text digits = {.heap = &heap};
    double value = single;
    cy_text_add_exact(&digits, value, true);
    if (digits.length)
        cy_read_real(digits.chars, digits.length, &value);
    cy_text_free(&digits);
    return value;
}

static json_t *struct_of(cy_world *world, const cy_type *type, const char *value) {
    json_t *json = json_object();
    for (const cy_field *member = type->members; member != type->members + type->member_count; member++)
        if (!(member->flags & CY_FIELD_HIDDEN))
            json_object_setn_new(json, member->name, cy_member_label_length(member->name),
                                 cy_cli_json_value(world, member->type, value + member->offset));
    return json;
}

static json_t *array_of(cy_world *world, const cy_type *item, const cy_array *array) {
    json_t *json = json_array();
    for (int32_t i = 0; i < array->count; i++)
        json_array_append_new(json, cy_cli_json_value(world, item, cy_array_at(array, item, i)));
    return json;
}

static json_t *set_of(cy_world *world, const cy_type *type, const cy_map *set) {
    json_t *json = json_array();
    for (cy_map_cursor at = {0}; cy_map_next(type, set, &at);)
        json_array_append_new(json, cy_cli_json_value(world, type->item, at.key));
    return json;
}

static json_t *pairs_of(cy_world *world, const cy_type *type, const cy_map *map) {
    json_t *json = json_array();
    for (cy_map_cursor at = {0}; cy_map_next(type, map, &at);)
        json_array_append_new(json, json_pack("[oo]", cy_cli_json_value(world, type->item, at.key),
                                              cy_cli_json_value(world, type->value, at.value)));
    return json;
}

static json_t *map_of(cy_world *world, const cy_type *type, const cy_map *map) {
    cy_kind kind = type->item->kind;
    if (kind == CY_KIND_STRUCT || kind == CY_KIND_OBJECT || kind == CY_KIND_CLASS || kind == CY_KIND_DELEGATE)
        return pairs_of(world, type, map);
    json_t *json = json_object();
    for (cy_map_cursor at = {0}; cy_map_next(type, map, &at);) {
        json_t *key = spelling_of(world, type->item, at.key);
        json_object_setn_new(json, json_string_value(key), json_string_length(key),
                             cy_cli_json_value(world, type->value, at.value));
        json_decref(key);
    }
    return json;
}

static bool is_none(const cy_world *world, cy_object object) {
    return !cy_objects_find(&world->objects, object);
}

json_t *cy_cli_json_value(cy_world *world, const cy_type *type, const void *value) {
    switch (type->kind) {
    case CY_KIND_BOOL: return json_boolean(*(const bool *)value);
    case CY_KIND_BYTE: return json_integer(*(const uint8_t *)value);
    case CY_KIND_INT: return json_integer(*(const int32_t *)value);
    case CY_KIND_INT64: return json_integer(*(const int64_t *)value);
    case CY_KIND_FLOAT: return real_of(widen(*(const float *)value));
    case CY_KIND_DOUBLE: return real_of(*(const double *)value);
    case CY_KIND_ENUM:
        return cy_enumerator_spelling(type, value) ? spelling_of(world, type, value)
                                                   : json_integer(*(const int32_t *)value);
    case CY_KIND_STRUCT: return struct_of(world, type, value);
    case CY_KIND_ARRAY: return array_of(world, type->item, value);
    case CY_KIND_SET: return set_of(world, type, *(cy_map *const *)value);
    case CY_KIND_MAP: return map_of(world, type, *(cy_map *const *)value);
    case CY_KIND_OBJECT:
        return is_none(world, *(const cy_object *)value) ? json_null() : spelling_of(world, type, value);
    case CY_KIND_DELEGATE:
        return is_none(world, ((const cy_delegate *)value)->object) ? json_null()
                                                                    : spelling_of(world, type, value);
    case CY_KIND_CLASS: {
        const cy_class *cls = *(const cy_class *const *)value;
        return cy_json_string(cls ? cls->name : NULL);
    }
    default: return spelling_of(world, type, value);
    }
}

// Jansson writes all reals with one precision, and by default 0.1 is 0.10000000000000001.
static bool fits_short_reals(json_t *json) {
    if (json_is_real(json)) {
        char digits[32];
        snprintf(digits, sizeof digits, "%.*g", DBL_DIG, json_real_value(json));
        return strtod(digits, NULL) == json_real_value(json);
    }
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!fits_short_reals(json_array_get(json, i)))
            return false;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        if (!fits_short_reals(json_object_iter_value(at)))
            return false;
    return true;
}

bool cy_cli_json_print(json_t *json) {
    char *text = json_dumps(json, fits_short_reals(json) ? JSON_REAL_PRECISION(DBL_DIG) : 0);
    json_decref(json);
    if (!text)
        return cy_cli_complain("out of memory while writing JSON");
    cy_progress_make_room();
    puts(text);
    free(text);
    return true;
}
