#include "formats/json/strings.h"

#include "base/text.h"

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
    json_t *json = json_stringn(cy_text_string(&text), text.length);
    cy_text_free(&text);
    return json;
}

json_t *cy_json_string(const char *string) {
    return string ? cy_json_chars(string, strlen(string)) : json_null();
}
