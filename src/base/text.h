// Building and comparing UTF-8 text. Nothing here depends on the locale.
#ifndef CY_BASE_TEXT_H
#define CY_BASE_TEXT_H

#include "base/compiler.h"
#include "base/heap.h"

#include <stdarg.h>

// Start one as `cy_text text = {.heap = heap}`. Out of memory, an append is dropped and the heap says so.
typedef struct cy_text {
    cy_heap *heap;
    char *chars;
    size_t length, capacity;
} cy_text;

void cy_text_add(cy_text *text, const char *string);
void cy_text_add_chars(cy_text *text, const char *chars, size_t length);
void cy_text_add_char(cy_text *text, char c);
// Not for reals, which printf writes by the locale: see number.h.
void cy_text_format(cy_text *text, const char *format, ...) CY_PRINTF(2, 3);
void cy_text_vformat(cy_text *text, const char *format, va_list arguments) CY_PRINTF(2, 0);
// In double quotes, with Unreal's backslash escapes.
void cy_text_add_quoted(cy_text *text, const char *chars, size_t length);
// Terminated, and never NULL.
const char *cy_text_string(const cy_text *text);
void cy_text_truncate(cy_text *text, size_t length);
void cy_text_free(cy_text *text);

static inline char cy_fold(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

// Of ASCII, whatever the locale.
static inline bool cy_is_digit(char c) {
    return c >= '0' && c <= '9';
}
static inline bool cy_is_letter(char c) {
    return cy_fold(c) >= 'a' && cy_fold(c) <= 'z';
}
// Of a name, which may also hold anything beyond ASCII.
static inline bool cy_is_word_character(char c) {
    return cy_is_letter(c) || cy_is_digit(c) || c == '_' || (c & 0x80);
}

// NULL equals only NULL.
bool cy_equal(const char *a, const char *b);
// The same, ignoring the case of ASCII letters.
bool cy_equal_folded(const char *a, const char *b);
bool cy_chars_equal_folded(const char *a, const char *b, size_t length);
bool cy_starts_with(const char *string, const char *prefix);
bool cy_ends_with(const char *string, const char *suffix);

// The length of the longest prefix that is well-formed UTF-8.
size_t cy_utf8_valid_length(const char *chars, size_t length);

#endif
