#include "base/number.h"
#include "types/literal.h"
#include "types/span.h"

#include <inttypes.h>

static const char PUNCTUATION[] = ",()\"=|\r\n";

typedef struct writer {
    cy_text *text;
    cy_write_options options;
} writer;

static void write_value(const writer *w, const cy_type *type, const void *value, bool nested);

static void write_word(const writer *w, const char *word, bool nested) {
    if (nested)
        cy_text_add_word(w->text, word, PUNCTUATION);
    else
        cy_text_add(w->text, word);
}

static void write_real(const writer *w, double value, bool single) {
    if (w->options.exact)
        cy_text_add_exact(w->text, value, single);
    else
        cy_text_add_real(w->text, value);
}

static void write_string(const writer *w, cy_kind kind, const cy_string *string, bool nested) {
    if (kind == CY_KIND_NAME && !cy_string_length(string))
        cy_text_add(w->text, "None");
    else if (nested)
        cy_text_add_quoted(w->text, cy_string_chars(string), cy_string_length(string));
    else
        cy_text_add_chars(w->text, cy_string_chars(string), cy_string_length(string));
}

static void write_enum(const writer *w, const cy_type *type, int32_t value, bool nested) {
    const cy_enumerator *enumerator = cy_type_enumerator_of(type, value);
    if (enumerator)
        write_word(w, w->options.exact ? enumerator->name : enumerator->label, nested);
    else
        cy_text_format(w->text, "%" PRId32, value);
}

static void write_object(const writer *w, cy_object object) {
    if (object && w->options.name_object)
        w->options.name_object(w->options.user, w->text, object);
    else
        cy_text_add(w->text, "None");
}

// Without Unreal's ending, if that still tells which member it is.
static void write_member_name(const writer *w, const cy_type *type, const cy_field *member) {
    size_t length = cy_member_label_length(member->name);
    cy_text label = {.heap = w->text->heap};
    if (member->name[length])
        cy_text_add_chars(&label, member->name, length);
    bool is_enough = label.length && cy_type_find_member(type, NULL, label.chars) == member;
    write_word(w, is_enough ? label.chars : member->name, true);
    cy_text_free(&label);
}

static void write_members(const writer *w, const cy_type *type, const char *value) {
    for (uint32_t i = 0; i < type->member_count; i++) {
        cy_text_add(w->text, i ? "," : "");
        write_member_name(w, type, &type->members[i]);
        cy_text_add_char(w->text, '=');
        write_value(w, type->members[i].type, value + type->members[i].offset, true);
    }
}

// Items may share one long string, so there can be far more to write than memory holds.
static void write_items(const writer *w, const cy_type *item, const cy_array *array) {
    for (int32_t i = 0; i < array->count && !w->text->heap->failed; i++) {
        cy_text_add(w->text, i ? "," : "");
        write_value(w, item, cy_array_at(array, item, i), true);
    }
}

static void write_entries(const writer *w, const cy_type *type, const cy_map *map) {
    const char *separator = "";
    for (cy_map_cursor at = {0}; !w->text->heap->failed && cy_map_next(type, map, &at); separator = ",") {
        cy_text_add(w->text, separator);
        cy_text_add(w->text, type->value ? "(" : "");
        write_value(w, type->item, at.key, true);
        if (type->value) {
            cy_text_add_char(w->text, ',');
            write_value(w, type->value, at.value, true);
            cy_text_add_char(w->text, ')');
        }
    }
}

static void write_tuple(const writer *w, const cy_type *type, const void *value) {
    cy_text_add_char(w->text, '(');
    if (type->kind == CY_KIND_STRUCT)
        write_members(w, type, value);
    else if (type->kind == CY_KIND_ARRAY)
        write_items(w, type->item, value);
    else
        write_entries(w, type, *(cy_map *const *)value);
    cy_text_add_char(w->text, ')');
}

static void write_value(const writer *w, const cy_type *type, const void *value, bool nested) {
    switch (type->kind) {
    case CY_KIND_BOOL: cy_text_add(w->text, *(const bool *)value ? "true" : "false"); break;
    case CY_KIND_BYTE: cy_text_format(w->text, "%d", *(const uint8_t *)value); break;
    case CY_KIND_INT: cy_text_format(w->text, "%" PRId32, *(const int32_t *)value); break;
    case CY_KIND_INT64: cy_text_format(w->text, "%" PRId64, *(const int64_t *)value); break;
    case CY_KIND_FLOAT: write_real(w, *(const float *)value, true); break;
    case CY_KIND_DOUBLE: write_real(w, *(const double *)value, false); break;
    case CY_KIND_NAME:
    case CY_KIND_STRING:
    case CY_KIND_TEXT: write_string(w, type->kind, *(cy_string *const *)value, nested); break;
    case CY_KIND_ENUM: write_enum(w, type, *(const int32_t *)value, nested); break;
    case CY_KIND_OBJECT: write_object(w, *(const cy_object *)value); break;
    case CY_KIND_DELEGATE: write_object(w, ((const cy_delegate *)value)->object); break;
    case CY_KIND_CLASS: {
        const cy_class *cls = *(const cy_class *const *)value;
        write_word(w, cls ? cls->name : "None", nested);
        break;
    }
    case CY_KIND_STRUCT:
    case CY_KIND_ARRAY:
    case CY_KIND_SET:
    case CY_KIND_MAP: write_tuple(w, type, value); break;
    default: break;
    }
}

void cy_value_write(cy_text *text, const cy_type *type, const void *value, const cy_write_options *options) {
    writer w = {text, options ? *options : (cy_write_options){0}};
    write_value(&w, type, value, false);
}
