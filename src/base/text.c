#include "base/text.h"

#include <stdio.h>
#include <string.h>

// Room for `more` bytes and the terminator.
static bool reserve(cy_text *text, size_t more) {
    if (more < text->capacity - text->length)
        return true;
    size_t capacity = text->capacity + text->capacity / 2 + more + 32;
    char *chars = cy_realloc(text->heap, text->chars, text->capacity, capacity < more ? SIZE_MAX : capacity);
    if (!chars)
        return false;
    text->chars = chars;
    text->capacity = capacity;
    return true;
}

void cy_text_add_chars(cy_text *text, const char *chars, size_t length) {
    if (!length || !reserve(text, length))
        return;
    memcpy(text->chars + text->length, chars, length);
    text->length += length;
    text->chars[text->length] = '\0';
}

void cy_text_add(cy_text *text, const char *string) {
    cy_text_add_chars(text, string, strlen(string));
}

void cy_text_add_char(cy_text *text, char c) {
    cy_text_add_chars(text, &c, 1);
}

void cy_text_vformat(cy_text *text, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (length > 0 && reserve(text, (size_t)length))
        text->length += (size_t)vsnprintf(text->chars + text->length, (size_t)length + 1, format, arguments);
}

void cy_text_format(cy_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_text_vformat(text, format, arguments);
    va_end(arguments);
}

void cy_text_add_quoted(cy_text *text, const char *chars, size_t length) {
    cy_text_add_char(text, '"');
    for (size_t i = 0; i < length; i++) {
        switch (chars[i]) {
        case '"': cy_text_add(text, "\\\""); break;
        case '\\': cy_text_add(text, "\\\\"); break;
        case '\n': cy_text_add(text, "\\n"); break;
        case '\r': cy_text_add(text, "\\r"); break;
        case '\t': cy_text_add(text, "\\t"); break;
        default: cy_text_add_char(text, chars[i]);
        }
    }
    cy_text_add_char(text, '"');
}

const char *cy_text_string(const cy_text *text) {
    return text->chars ? text->chars : "";
}

void cy_text_truncate(cy_text *text, size_t length) {
    if (length < text->length) {
        text->length = length;
        text->chars[length] = '\0';
    }
}

void cy_text_free(cy_text *text) {
    cy_free(text->heap, text->chars, text->capacity);
    *text = (cy_text){.heap = text->heap};
}

void cy_vformat_into(char *buffer, size_t size, const char *format, va_list arguments) {
    vsnprintf(buffer, size, format, arguments);
    buffer[cy_utf8_valid_length(buffer, strlen(buffer))] = '\0';
}

bool cy_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

bool cy_equal_folded(const char *a, const char *b) {
    if (!a || !b)
        return a == b;
    while (*a && cy_fold(*a) == cy_fold(*b))
        a++, b++;
    return *a == *b;
}

bool cy_chars_equal_folded(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (cy_fold(a[i]) != cy_fold(b[i]))
            return false;
    return true;
}

bool cy_starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool cy_ends_with(const char *string, const char *suffix) {
    size_t length = strlen(string), wanted = strlen(suffix);
    return length >= wanted && strcmp(string + length - wanted, suffix) == 0;
}

// The size of the sequence that starts with a byte above ASCII, or 0 if it is malformed.
static size_t sequence_size(const uint8_t *bytes, size_t available) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t size = bytes[0] >= 0xf8   ? 0
                  : bytes[0] >= 0xf0 ? 4
                  : bytes[0] >= 0xe0 ? 3
                  : bytes[0] >= 0xc0 ? 2
                                     : 0;
    if (!size || size > available)
        return 0;
    uint32_t code_point = bytes[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if (cy_starts_code_point((char)bytes[i]))
            return 0;
        code_point = code_point << 6 | (bytes[i] & 0x3fU);
    }
    bool is_surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    return code_point < smallest[size] || code_point > 0x10ffff || is_surrogate ? 0 : size;
}

size_t cy_utf8_valid_length(const char *chars, size_t length) {
    const uint8_t *bytes = (const uint8_t *)chars;
    size_t at = 0;
    while (at < length) {
        size_t size = bytes[at] < 0x80 ? 1 : sequence_size(bytes + at, length - at);
        if (!size)
            break;
        at += size;
    }
    return at;
}
