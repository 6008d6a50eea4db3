// Strings, GUIDs, tuples and lines.
#include "formats/unreal/writer.h"

#include <inttypes.h>

void cy_unreal_refuse(cy_unreal_writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_vreport(writer->diagnostics, CY_ERROR, "not-exportable", writer->place, format, arguments);
    va_end(arguments);
}

const char *cy_unreal_format(cy_unreal_writer *writer, const char *format, ...) {
    cy_text text = {.heap = &writer->arena->heap};
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(&text, format, arguments);
    va_end(arguments);
    return cy_text_string(&text);
}

const char *cy_unreal_quote(cy_unreal_writer *writer, const char *string) {
    cy_text text = {.heap = &writer->arena->heap};
    cy_text_add_quoted(&text, string, strlen(string));
    return cy_text_string(&text);
}

void cy_unreal_line(cy_unreal_writer *writer, const char *format, ...) {
    for (int i = 0; i < writer->depth; i++)
        cy_text_add(&writer->text, "   ");
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(&writer->text, format, arguments);
    va_end(arguments);
    cy_text_add_char(&writer->text, '\n');
}

const char *cy_unreal_guid(cy_unreal_writer *writer, const char *kept, cy_key key) {
    if (kept && cy_unreal_is_guid(kept))
        return kept;
    cy_key first = cy_key_mix(key);
    return cy_unreal_format(writer, "%016" PRIX64 "%016" PRIX64, first, cy_key_join(key, first));
}

void cy_unreal_note(cy_unreal_writer *writer, cy_table *names, const char *name) {
    cy_table_put(&writer->arena->heap, names, cy_key_of_name(name), name);
}

bool cy_unreal_is_noted(const cy_table *names, const char *name) {
    return cy_table_get(names, cy_key_of_name(name)) != NULL;
}

static bool is_statement(const char *key) {
    return cy_unreal_is_custom(cy_span_of(key)) || cy_equal(key, CY_UNREAL_OBJECT);
}

void cy_unreal_add_kept(cy_unreal_writer *writer, cy_unreal_fields *fields, const cy_properties *kept) {
    CY_EACH (const cy_property, property, *kept) {
        const char *key = property->key, *value = property->value;
        cy_span span = cy_span_of(value);
        bool is_sound = !strpbrk(value, "\r\n") && !cy_span_fault(span);
        if (is_statement(key)) {
            if (!is_sound && !cy_equal(key, CY_UNREAL_OBJECT))
                cy_unreal_refuse(writer, "%s must be one line, with its quotes and brackets closed", key);
        } else if (!key[0] || strpbrk(key, " \t\r\n=,\"") || cy_span_fault(cy_span_of(key))) {
            cy_unreal_refuse(writer, "Unreal's text cannot have a property called \"%s\"", key);
        } else if (!is_sound || cy_span_find(span, ',') < span.length) {
            value = cy_unreal_quote(writer, value);
        }
        cy_unreal_add(writer, fields, key, value);
    }
}

static cy_property *find_field(const cy_unreal_fields *fields, const char *key) {
    for (uint32_t i = 0; i < fields->count; i++)
        if (cy_equal(fields->items[i].key, key))
            return &fields->items[i];
    return NULL;
}

const char *cy_unreal_get(const cy_unreal_fields *fields, const char *key) {
    const cy_property *field = find_field(fields, key);
    return field ? field->value : NULL;
}

void cy_unreal_add(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *key, const char *value) {
    cy_property field = {key, value};
    if (value)
        CY_PUSH(&writer->arena->heap, *fields, field);
}

void cy_unreal_put(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *key, const char *value) {
    cy_property *field = find_field(fields, key);
    if (field)
        field->value = value;
    else
        cy_unreal_add(writer, fields, key, value);
}

void cy_unreal_offer(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *key, const char *value) {
    if (!cy_unreal_get(fields, key))
        cy_unreal_add(writer, fields, key, value);
}

void cy_unreal_add_element(cy_unreal_writer *writer, cy_unreal_fields *fields, const char *array,
                           uint32_t index, const char *value) {
    cy_unreal_add(writer, fields, cy_unreal_format(writer, "%s(%u)", array, (unsigned)index), value);
}

const char *cy_unreal_tuple(cy_unreal_writer *writer, const cy_unreal_fields *fields) {
    cy_text text = {.heap = &writer->arena->heap};
    cy_text_add_char(&text, '(');
    for (uint32_t i = 0; i < fields->count; i++) {
        const cy_property *field = &fields->items[i];
        if (field->value && !is_statement(field->key))
            cy_text_format(&text, "%s%s=%s", text.length > 1 ? "," : "", field->key, field->value);
    }
    cy_text_add_char(&text, ')');
    return cy_text_string(&text);
}

void cy_unreal_write_fields(cy_unreal_writer *writer, const cy_unreal_fields *fields) {
    for (uint32_t i = 0; i < fields->count; i++) {
        const char *key = fields->items[i].key, *value = fields->items[i].value;
        if (value && !cy_equal(key, CY_UNREAL_OBJECT)) {
            cy_unreal_line(writer, "%s%c%s", key, is_statement(key) ? ' ' : '=', value);
            continue;
        }
        while (value && *value) {
            size_t length = strcspn(value, "\n");
            cy_unreal_line(writer, "%.*s", (int)length, value);
            value += length + (value[length] != 0);
        }
    }
}
