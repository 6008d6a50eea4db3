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

// As vsnprintf, for where nothing may be allocated. What does not fit is cut between two characters.
void cy_vformat_into(char *buffer, size_t size, const char *format, va_list arguments) CY_PRINTF(3, 0);

// Of ASCII, whatever the locale.
static inline bool cy_is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}
static inline bool cy_is_lower(char c) {
    return c >= 'a' && c <= 'z';
}
static inline char cy_fold(char c) {
    return (char)(cy_is_upper(c) ? c + ('a' - 'A') : c);
}
static inline char cy_capital(char c) {
    return (char)(cy_is_lower(c) ? c - ('a' - 'A') : c);
}
static inline bool cy_is_digit(char c) {
    return c >= '0' && c <= '9';
}
static inline bool cy_is_letter(char c) {
    return cy_is_lower(cy_fold(c));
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

static inline bool cy_starts_code_point(char c) {
    return ((unsigned char)c & 0xC0) != 0x80;
}
static inline size_t cy_count_code_points(const char *chars, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += cy_starts_code_point(chars[i]);
    return count;
}
// In bytes, as its first byte has it.
static inline unsigned cy_character_size(const char *chars) {
    unsigned char lead = (unsigned char)*chars;
    return lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

#endif
