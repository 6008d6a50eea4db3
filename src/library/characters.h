// What the functions on strings and texts share. Every span here is well-formed UTF-8.
#ifndef CY_LIBRARY_CHARACTERS_H
#define CY_LIBRARY_CHARACTERS_H

#include "types/array.h"
#include "types/span.h"
#include "types/string.h"

// Sets the string `*to` to what `adding` adds to `text`. For a row's body, which has `heap`.
#define CY_SET_TO_TEXT(to, adding)                                   \
    do {                                                             \
        cy_text text = {.heap = heap};                               \
        adding;                                                      \
        cy_string_set(heap, to, cy_text_string(&text), text.length); \
        cy_text_free(&text);                                         \
    } while (0)

static inline cy_span cy_string_span(const cy_string *string) {
    return (cy_span){cy_string_chars(string), cy_string_length(string)};
}

static inline cy_span cy_string_item(const cy_array *strings, int32_t index) {
    return cy_string_span(((cy_string *const *)strings->items)[index]);
}

static inline void cy_string_set_span(cy_heap *heap, cy_string **to, cy_span span) {
    cy_string_set(heap, to, span.chars, span.length);
}

static inline void cy_text_add_span(cy_text *text, cy_span span) {
    cy_text_add_chars(text, span.chars, span.length);
}

int32_t cy_code_point_at(const char *chars);
// The name's text, or `None`.
void cy_name_spell(cy_heap *heap, cy_string **to, cy_string *name);
// Of ASCII letters.
void cy_string_change_case(cy_heap *heap, cy_string **to, const cy_string *from, bool upper);

// Both drop Unicode's white space.
cy_span cy_span_trim_start(cy_span span);
cy_span cy_span_trim_end(cy_span span);

#endif
