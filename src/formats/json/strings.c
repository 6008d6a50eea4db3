#include "formats/json/strings.h"

#include <errno.h>
#include <string.h>

json_t *cy_json_chars(const char *chars, size_t length) {
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    for (size_t at = 0; at < length; at++) {
        size_t valid = cy_utf8_valid_length(chars + at, length - at);
        cy_text_add_chars(&text, chars + at, valid);
        at += valid;
        if (at < length)
            cy_text_add(&text, "\xEF\xBF\xBD");
    }
    json_t *json = heap.failed ? NULL : json_stringn(cy_text_string(&text), text.length);
    cy_text_free(&text);
    return json;
}

json_t *cy_json_string(const char *string) {
    return string ? cy_json_chars(string, strlen(string)) : json_null();
}

json_t *cy_appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *cy_with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *cy_json_load(cy_heap *heap, const char *chars, size_t length, size_t flags, json_error_t *error) {
    errno = 0;
    json_t *json = json_loadb(chars, length, flags, error);
    heap->failed |= !json && errno == ENOMEM;
    return json;
}

typedef struct dump {
    cy_text *text;
    size_t length; // That the text should have
} dump;

// Jansson goes on after a key has been refused, so it is the length that tells.
static int add_piece(const char *chars, size_t size, void *user) {
    dump *out = user;
    cy_text_add_chars(out->text, chars, size);
    out->length += size;
    return out->text->length == out->length ? 0 : -1;
}

bool cy_json_dump(cy_text *text, const json_t *value, size_t flags) {
    size_t start = text->length;
    dump out = {text, start};
    bool is_whole = json_dump_callback(value, add_piece, &out, flags) == 0 && text->length == out.length;
    if (!is_whole)
        cy_text_truncate(text, start);
    return is_whole;
}
