#include "cli/json_values.h"

#include "cli/json.h"
#include "project/spelling.h"
#include "types/literal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static int add_chars(const char *chars, size_t length, void *writer) {
    cy_json_output *w = writer;
    if (w->text)
        cy_text_add_chars(w->text, chars, length);
    else
        fwrite(chars, 1, length, stdout);
    w->has_failed |= w->text ? w->text->heap->failed : ferror(stdout) != 0;
    return w->has_failed ? -1 : 0;
}

static void add(cy_json_output *w, const char *punctuation) {
    add_chars(punctuation, strlen(punctuation), w);
}

// Releases it.
static void add_scalar(cy_json_output *w, json_t *json) {
    if (!json || json_dump_callback(json, add_chars, w, JSON_ENCODE_ANY | cy_cli_json_flags(json)) != 0)
        w->has_failed = true;
    json_decref(json);
}

void cy_json_write_string(cy_json_output *w, const char *chars, size_t length) {
    json_t *valid = json_stringn(chars, length);
    add_scalar(w, valid ? valid : cy_json_chars(chars, length));
}

static void add_spelling(cy_json_output *w, const cy_type *type, const void *value) {
    const cy_string *string = cy_type_is_string(type) ? *(cy_string *const *)value : NULL;
    if (cy_string_length(string)) {
        cy_json_write_string(w, cy_string_chars(string), cy_string_length(string));
        return;
    }
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    if (type->kind == CY_KIND_FLOAT || type->kind == CY_KIND_DOUBLE)
        cy_value_write(&text, type, value, &(cy_write_options){.exact = true});
    else
        cy_value_spell(&text, w->world, type, value);
    w->has_failed |= heap.failed;
    cy_json_write_string(w, cy_text_string(&text), text.length);
    cy_text_free(&text);
}

static json_t *real_of(double value) {
    return isfinite(value) ? json_real(value)
                           : json_string(isnan(value) ? "NaN"
                                         : value > 0  ? "Infinity"
                                                      : "-Infinity");
}

static json_t *widened(float single) {
    cy_heap heap = {0};
    double value = cy_widen_digits(&heap, single);
    return heap.failed ? NULL : real_of(value);
}

static void add_value(cy_json_output *w, const cy_type *type, const void *value);

static void add_member(cy_json_output *w, bool is_first, const cy_field *field, size_t name_length,
                       const void *value) {
    add(w, is_first ? "" : ", ");
    cy_json_write_string(w, field->name, name_length);
    add(w, ": ");
    add_value(w, field->type, value);
}

void cy_json_write_field(cy_json_output *w, bool is_first, const cy_field *field, const void *value) {
    add_member(w, is_first, field, strlen(field->name), value);
}

static void add_struct(cy_json_output *w, const cy_type *type, const char *value) {
    uint32_t shown = 0;
    add(w, "{");
    for (const cy_field *member = type->members; member != type->members + type->member_count; member++)
        if (!(member->flags & CY_FIELD_HIDDEN))
            add_member(w, !shown++, member, cy_member_label_length(member->name), value + member->offset);
    add(w, "}");
}

static void add_array(cy_json_output *w, const cy_type *item, const cy_array *array) {
    add(w, "[");
    for (int32_t i = 0; i < array->count && !w->has_failed; i++) {
        add(w, i ? ", " : "");
        add_value(w, item, cy_array_at(array, item, i));
    }
    add(w, "]");
}

// A set is a list, and so is a map whose keys cannot be told apart as strings: one of pairs.
static void add_entries(cy_json_output *w, const cy_type *type, const cy_map *map) {
    cy_kind kind = type->item->kind;
    bool is_object = type->value && kind != CY_KIND_STRUCT && kind != CY_KIND_OBJECT &&
                     kind != CY_KIND_CLASS && kind != CY_KIND_DELEGATE;
    bool has_pairs = type->value && !is_object;
    const char *separator = "";
    add(w, is_object ? "{" : "[");
    for (cy_map_cursor at = {0}; !w->has_failed && cy_map_next(type, map, &at); separator = ", ") {
        add(w, separator);
        add(w, has_pairs ? "[" : "");
        (is_object ? add_spelling : add_value)(w, type->item, at.key);
        if (type->value) {
            add(w, is_object ? ": " : ", ");
            add_value(w, type->value, at.value);
        }
        add(w, has_pairs ? "]" : "");
    }
    add(w, is_object ? "}" : "]");
}

static json_t *null_if_none(const cy_world *world, cy_object object) {
    return cy_objects_find(&world->objects, object) ? NULL : json_null();
}

// NULL for a value that is written as it is spelled.
static json_t *scalar_of(const cy_world *world, const cy_type *type, const void *value) {
    switch (type->kind) {
    case CY_KIND_BOOL: return json_boolean(*(const bool *)value);
    case CY_KIND_BYTE: return json_integer(*(const uint8_t *)value);
    case CY_KIND_INT: return json_integer(*(const int32_t *)value);
    case CY_KIND_INT64: return json_integer(*(const int64_t *)value);
    case CY_KIND_FLOAT: return widened(*(const float *)value);
    case CY_KIND_DOUBLE: return real_of(*(const double *)value);
    case CY_KIND_ENUM:
        return cy_enumerator_spelling(type, value) ? NULL : json_integer(*(const int32_t *)value);
    case CY_KIND_OBJECT: return null_if_none(world, *(const cy_object *)value);
    case CY_KIND_DELEGATE: return null_if_none(world, ((const cy_delegate *)value)->object);
    case CY_KIND_CLASS: {
        const cy_class *cls = *(const cy_class *const *)value;
        return cy_json_string(cls ? cls->name : NULL);
    }
    default: return NULL;
    }
}

static void add_value(cy_json_output *w, const cy_type *type, const void *value) {
    cy_kind kind = type->kind;
    json_t *scalar = scalar_of(w->world, type, value);
    bool is_scalar = scalar || kind <= CY_KIND_DOUBLE || kind == CY_KIND_CLASS ||
                     (kind == CY_KIND_ENUM && !cy_enumerator_spelling(type, value));
    if (is_scalar) // And so a NULL one is a failure
        add_scalar(w, scalar);
    else if (type->kind == CY_KIND_STRUCT)
        add_struct(w, type, value);
    else if (type->kind == CY_KIND_ARRAY)
        add_array(w, type->item, value);
    else if (type->kind == CY_KIND_SET || type->kind == CY_KIND_MAP)
        add_entries(w, type, *(cy_map *const *)value);
    else
        add_spelling(w, type, value);
}
