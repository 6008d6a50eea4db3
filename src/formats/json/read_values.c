// Keys, literals and declarations.
#include "formats/json/reader.h"

#include "base/limits.h"
#include "base/number.h"
#include "base/suggestion.h"
#include "types/span.h"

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

static cy_suggestion nearest_key(const cy_json_reader *reader, const char *key, const char *keys) {
    cy_suggestion near = cy_suggestion_for(key, reader->diagnostics);
    for (cy_span rest = cy_span_of(keys); rest.length;) {
        cy_span word = cy_span_take(&rest, ' ');
        cy_suggest_chars(&near, word.chars, word.length);
    }
    return near;
}

bool cy_json_is_record(cy_json_reader *reader, json_t *value, const char *what, const char *keys) {
    if (!json_is_object(value)) {
        cy_json_error(reader, "%s must be an object", what);
        return false;
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (!is_among(json_object_iter_key(at), keys))
            cy_json_error(reader, "%s has no key \"%s\"; its keys are: %s%s", what, json_object_iter_key(at),
                          keys, nearest_key(reader, json_object_iter_key(at), keys).hint);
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

const char *cy_json_read_string(cy_json_reader *reader, const json_t *object, const char *key) {
    return json_string_value(cy_json_get(reader, object, key, JSON_STRING));
}

const char *cy_json_limit_name(cy_json_reader *reader, const char *name) {
    if (!name || strlen(name) <= CY_JSON_LONGEST_NAME)
        return name;
    cy_report(reader->diagnostics, CY_ERROR, "limit", reader->place,
              "the name that starts \"%.*s\" is past the limit of %d bytes",
              (int)cy_utf8_valid_length(name, 40), name, CY_JSON_LONGEST_NAME);
    return NULL;
}

const char *cy_json_read_name(cy_json_reader *reader, const json_t *object, const char *key) {
    return cy_json_limit_name(reader, cy_json_read_string(reader, object, key));
}

bool cy_json_flag(cy_json_reader *reader, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (value && !json_is_boolean(value))
        cy_json_error(reader, "\"%s\" must be true or false", key);
    return json_is_true(value);
}

const char *cy_json_required_text(cy_json_reader *reader, const json_t *object, const char *what,
                                  const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    if (string && *string)
        return string;
    cy_json_error(reader, "%s needs \"%s\", a string that is not empty", what, key);
    return NULL;
}

const char *cy_json_required(cy_json_reader *reader, const json_t *object, const char *what,
                             const char *key) {
    return cy_json_limit_name(reader, cy_json_required_text(reader, object, what, key));
}

bool cy_json_add_literal(cy_text *text, const json_t *value, int depth) {
    switch (json_typeof(value)) {
    case JSON_STRING:
        cy_text_add_quoted(text, json_string_value(value), json_string_length(value));
        return true;
    case JSON_INTEGER: cy_text_format(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value)); return true;
    case JSON_REAL: cy_text_add_exact(text, json_real_value(value), false); return true;
    case JSON_TRUE: cy_text_add(text, "true"); return true;
    case JSON_FALSE: cy_text_add(text, "false"); return true;
    case JSON_NULL: cy_text_add(text, depth ? "None" : ""); return true;
    case JSON_OBJECT:
    case JSON_ARRAY: break;
    }
    bool ok = depth < CY_MAX_NESTING;
    cy_text_add_char(text, '(');
    void *at = json_object_iter((json_t *)value);
    size_t count = json_array_size(value) + json_object_size(value);
    for (size_t i = 0; ok && i < count; i++, at = json_object_iter_next((json_t *)value, at)) {
        cy_text_add(text, i ? "," : "");
        if (at) {
            cy_text_add_word(text, json_object_iter_key(at), "(),=|\"'\\");
            cy_text_add_char(text, '=');
        }
        ok = cy_json_add_literal(text, at ? json_object_iter_value(at) : json_array_get(value, i), depth + 1);
    }
    cy_text_add_char(text, ')');
    return ok;
}

const char *cy_json_literal(cy_json_reader *reader, const json_t *value, const char *key) {
    if (!value || json_is_string(value))
        return json_string_value(value);
    cy_text text = {.heap = &reader->scratch.heap};
    if (!cy_json_add_literal(&text, value, 0))
        cy_json_error(reader, "\"%s\" is nested deeper than the limit of %d", key, CY_MAX_NESTING);
    return cy_text_string(&text);
}

static void refuse_flag(cy_json_reader *reader, const char *flag, const cy_json_word *words) {
    cy_text known = {.heap = &reader->scratch.heap};
    for (; words->word; words++)
        cy_text_format(&known, " %s", words->word);
    cy_json_error(reader, "a flag must be one of:%s%s", cy_text_string(&known),
                  nearest_key(reader, flag, cy_text_string(&known)).hint);
}

uint32_t cy_json_flags(cy_json_reader *reader, const json_t *object, const cy_json_word *words) {
    const json_t *names = cy_json_get(reader, object, "flags", JSON_ARRAY);
    uint32_t flags = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const cy_json_word *flag = words;
        while (flag->word && !cy_equal(flag->word, json_string_value(json_array_get(names, i))))
            flag++;
        if (!flag->word)
            refuse_flag(reader, json_string_value(json_array_get(names, i)), words);
        flags |= flag->value;
    }
    return flags;
}

// A reference that ends in another name is left from before the type was changed.
static void add_references(cy_json_reader *reader, const json_t *unreal, cy_terminal *terminal, int index) {
    const char *path = cy_json_read_name(reader, unreal, cy_json_path_keys[index]);
    const char *category = cy_json_read_name(reader, unreal, cy_json_category_keys[index]);
    if (path && terminal->name && terminal->kind != CY_KIND_WILDCARD && !strstr(path, terminal->name) &&
        !cy_equal(terminal->name, reader->blueprint->name))
        return;
    terminal->path = path;
    terminal->category = category;
}

const cy_type_ref *cy_json_type(cy_json_reader *reader, const json_t *object, const json_t *unreal,
                                const char *what) {
    const char *spelling = cy_json_required(reader, object, what, "type");
    const cy_type_ref *parsed =
        spelling ? cy_type_ref_parse(&reader->scratch, spelling, strlen(spelling)) : NULL;
    if (spelling && !parsed && !reader->scratch.heap.failed)
        cy_json_error(reader, "\"%s\" is not a type, such as int or Array<Vector>", spelling);
    if (!parsed)
        return NULL;
    cy_type_ref type = *parsed;
    add_references(reader, unreal, &type.item, 0);
    add_references(reader, unreal, &type.value, 1);
    return cy_blueprint_type(reader->blueprint, &type);
}

void cy_json_read_names(cy_json_reader *reader, const json_t *root, const char *key, cy_names *list) {
    const json_t *names = cy_json_get(reader, root, key, JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name || !*name)
            cy_json_error(reader, "item %zu of \"%s\" must be a name", i + 1, key);
        else if ((name = cy_blueprint_string(reader->blueprint, cy_json_limit_name(reader, name))))
            CY_EDIT_APPEND(reader->blueprint, *list, name);
    }
}

static void read_declaration(cy_json_reader *reader, json_t *value, const json_t *leftovers,
                             cy_declarations *list) {
    if (!cy_json_is_record(reader, value, "a declaration", "name id formerNames type default flags"))
        return;
    const char *name = cy_json_required(reader, value, "a declaration", "name");
    cy_declaration declaration = {.id = cy_json_read_name(reader, value, "id"), .name = name};
    cy_json_read_names(reader, value, "formerNames", &declaration.former_names);
    const char *id = declaration.id ? declaration.id : cy_declaration_oldest_name(&declaration);
    const json_t *unreal = id ? cy_json_get(reader, leftovers, id, JSON_OBJECT) : NULL;
    declaration.type = cy_json_type(reader, value, unreal, "a declaration");
    declaration.literal = cy_json_literal(reader, json_object_get(value, "default"), "default");
    declaration.flags = cy_json_flags(reader, value, cy_json_field_flags);
    cy_declaration *added =
        name && declaration.type ? cy_edit_add_declaration(reader->blueprint, list, &declaration) : NULL;
    if (added)
        cy_json_read_raw(reader, unreal, &added->properties);
}

void cy_json_read_declarations(cy_json_reader *reader, const json_t *object, const json_t *unreal,
                               const char *key, cy_declarations *list) {
    const json_t *declarations = cy_json_get(reader, object, key, JSON_ARRAY);
    const json_t *leftovers = cy_json_get(reader, unreal, key, JSON_OBJECT);
    for (size_t i = 0; i < json_array_size(declarations); i++)
        read_declaration(reader, json_array_get(declarations, i), leftovers, list);
}
