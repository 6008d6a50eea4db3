// Keys, literals and declarations.
#include "formats/json/reader.h"

#include "base/number.h"

#include <string.h>

void cy_json_error(cy_json_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_vreport(reader->diagnostics, CY_ERROR, "bad-json", reader->place, format, arguments);
    va_end(arguments);
}

static bool is_among(const char *word, const char *words) {
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (strlen(word) == length && strncmp(word, words, length) == 0)
            return true;
    }
    return false;
}

bool cy_json_is_record(cy_json_reader *reader, json_t *value, const char *what, const char *keys) {
    if (!json_is_object(value)) {
        cy_json_error(reader, "%s must be an object", what);
        return false;
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (!is_among(json_object_iter_key(at), keys))
            cy_json_error(reader, "%s has no key \"%s\"; its keys are: %s", what, json_object_iter_key(at),
                          keys);
    return true;
}

json_t *cy_json_get(cy_json_reader *reader, const json_t *object, const char *key, json_type type) {
    json_t *value = json_object_get(object, key);
    if (!value || json_typeof(value) == type)
        return value;
    cy_json_error(reader, "\"%s\" must be %s", key,
                  type == JSON_OBJECT  ? "an object"
                  : type == JSON_ARRAY ? "an array"
                                       : "a string");
    return NULL;
}

const char *cy_json_string(cy_json_reader *reader, const json_t *object, const char *key) {
    return json_string_value(cy_json_get(reader, object, key, JSON_STRING));
}

bool cy_json_flag(cy_json_reader *reader, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_boolean(value))
        cy_json_error(reader, "\"%s\" must be true or false", key);
    return json_is_true(value);
}

const char *cy_json_required(cy_json_reader *reader, const json_t *object, const char *what,
                             const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    if (string && *string)
        return string;
    cy_json_error(reader, "%s needs \"%s\", a string that is not empty", what, key);
    return NULL;
}

const char *cy_json_literal(cy_json_reader *reader, const json_t *value, const char *key) {
    if (!value || json_is_string(value))
        return json_string_value(value);
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    if (json_is_integer(value))
        return cy_arena_format(&reader->scratch, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    cy_text text = {.heap = &reader->scratch.heap};
    if (json_is_real(value))
        cy_text_add_exact(&text, json_real_value(value), false);
    else
        cy_json_error(reader, "\"%s\" must be a number, a boolean, or a string such as \"(X=1,Y=2,Z=3)\"",
                      key);
    return text.chars;
}

static const struct {
    const char *name;
    uint32_t flag;
} FLAGS[] = {{"reference", CY_FIELD_REFERENCE},
             {"readOnly", CY_FIELD_READ_ONLY},
             {"editable", CY_FIELD_EDITABLE},
             {"exposeOnSpawn", CY_FIELD_EXPOSED_ON_SPAWN},
             {"private", CY_FIELD_PRIVATE}};

static uint32_t read_flags(cy_json_reader *reader, const json_t *declaration) {
    const json_t *names = cy_json_get(reader, declaration, "flags", JSON_ARRAY);
    uint32_t flags = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        size_t at = 0;
        while (at < CY_COUNT(FLAGS) && !cy_equal(name, FLAGS[at].name))
            at++;
        if (at < CY_COUNT(FLAGS))
            flags |= FLAGS[at].flag;
        else
            cy_json_error(reader, "a flag must be one of: reference readOnly editable exposeOnSpawn private");
    }
    return flags;
}

static void read_declaration(cy_json_reader *reader, json_t *value, cy_declarations *list) {
    if (!cy_json_is_record(reader, value, "a declaration", "name id type default flags"))
        return;
    const char *type = cy_json_required(reader, value, "a declaration", "type");
    cy_declaration declaration = {
        .name = cy_json_required(reader, value, "a declaration", "name"),
        .id = cy_json_string(reader, value, "id"),
        .type = type ? cy_type_ref_parse(&reader->scratch, type, strlen(type)) : NULL,
        .literal = cy_json_literal(reader, json_object_get(value, "default"), "default"),
        .flags = read_flags(reader, value),
    };
    if (type && !declaration.type)
        cy_json_error(reader, "\"%s\" is not a type, such as int or Array<Vector>", type);
    if (declaration.name && declaration.type)
        cy_edit_add_declaration(reader->blueprint, list, &declaration);
}

void cy_json_read_declarations(cy_json_reader *reader, const json_t *object, const char *key,
                               cy_declarations *list) {
    const json_t *declarations = cy_json_get(reader, object, key, JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(declarations); i++)
        read_declaration(reader, json_array_get(declarations, i), list);
}
