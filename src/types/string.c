#include "types/string.h"

#include "base/text.h"

#include <string.h>

// Graphs count with ints.
enum { LONGEST = INT32_MAX - 64 };

static bool starts_code_point(char c) {
    return ((uint8_t)c & 0xC0) != 0x80;
}

static uint32_t count_code_points(const char *chars, size_t length) {
    uint32_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += starts_code_point(chars[i]);
    return count;
}

static bool has_room(const cy_string *string, size_t length) {
    return string && string->owners == 1 && length <= string->capacity;
}

// `old` is NULL, or has one owner.
static cy_string *reallocate(cy_heap *heap, cy_string *old, size_t length, size_t spare) {
    if (length > LONGEST) {
        heap->failed = true;
        return NULL;
    }
    size_t capacity = (spare < LONGEST - length ? length + spare : LONGEST) | 15;
    cy_string *string =
        cy_realloc(heap, old, old ? sizeof *old + old->capacity + 1 : 0, sizeof *old + capacity + 1);
    if (string) {
        string->owners = 1;
        string->capacity = (uint32_t)capacity;
    }
    return string;
}

static void finish(cy_string *string, size_t length, uint32_t code_points) {
    string->length = (uint32_t)length;
    string->code_points = code_points;
    string->chars[length] = '\0';
}

// Only the tail may lie in the buffer that is reused.
static inline bool replace(cy_heap *heap, cy_string **to, const cy_string *head, const char *tail,
                           size_t tail_length, uint32_t tail_code_points) {
    size_t head_length = cy_string_length(head), length = head_length + tail_length;
    cy_string *old = *to, *string = old;
    if (!has_room(old, length)) {
        if (!length) {
            cy_string_assign(heap, to, NULL);
            return true;
        }
        string = reallocate(heap, NULL, length, old && old->owners == 1 ? old->capacity / 2 : 0);
        if (!string)
            return false;
    }
    if (tail_length)
        memmove(string->chars + head_length, tail, tail_length);
    if (head_length)
        memcpy(string->chars, head->chars, head_length);
    finish(string, length, cy_string_code_points(head) + tail_code_points);
    if (string != old) {
        cy_string_release(heap, old);
        *to = string;
    }
    return true;
}

static inline bool append(cy_heap *heap, cy_string **to, const char *chars, size_t length,
                          uint32_t code_points) {
    cy_string *string = *to;
    if (!length)
        return true;
    if (!string || string->owners > 1)
        return replace(heap, to, string, chars, length, code_points);
    size_t total = string->length + length;
    if (CY_UNLIKELY(total > string->capacity)) {
        uintptr_t offset = (uintptr_t)chars - (uintptr_t)string->chars;
        string = reallocate(heap, string, total, total / 2);
        if (!string)
            return false;
        *to = string;
        if (offset < string->length)
            chars = string->chars + offset;
    }
    memcpy(string->chars + string->length, chars, length);
    finish(string, total, string->code_points + code_points);
    return true;
}

bool cy_string_set(cy_heap *heap, cy_string **to, const char *chars, size_t length) {
    return replace(heap, to, NULL, chars, length, count_code_points(chars, length));
}

bool cy_string_set_integer(cy_heap *heap, cy_string **to, int64_t value) {
    char digits[20], *end = digits + sizeof digits, *start = end;
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        *--start = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0)
        *--start = '-';
    return replace(heap, to, NULL, start, (size_t)(end - start), (uint32_t)(end - start));
}

bool cy_string_append(cy_heap *heap, cy_string **to, const char *chars, size_t length) {
    return append(heap, to, chars, length, count_code_points(chars, length));
}

bool cy_string_concat(cy_heap *heap, cy_string **to, const cy_string *a, const cy_string *b) {
    if (*to == a)
        return append(heap, to, cy_string_chars(b), cy_string_length(b), cy_string_code_points(b));
    return replace(heap, to, a, cy_string_chars(b), cy_string_length(b), cy_string_code_points(b));
}

bool cy_name_set(cy_heap *heap, cy_string **to, const char *chars, size_t length) {
    if (length && !(length == 4 && cy_chars_equal_folded(chars, "None", 4)))
        return cy_string_set(heap, to, chars, length);
    cy_string_assign(heap, to, NULL);
    return true;
}

bool cy_string_equal(const cy_string *a, const cy_string *b) {
    uint32_t length = cy_string_length(a);
    return a == b ||
           (length == cy_string_length(b) && memcmp(cy_string_chars(a), cy_string_chars(b), length) == 0);
}

bool cy_string_equal_folded(const cy_string *a, const cy_string *b) {
    uint32_t length = cy_string_length(a);
    return a == b || (length == cy_string_length(b) &&
                      cy_chars_equal_folded(cy_string_chars(a), cy_string_chars(b), length));
}

uint32_t cy_string_offset(const cy_string *string, int64_t position) {
    if (position <= 0)
        return 0;
    if (position >= cy_string_code_points(string))
        return cy_string_length(string);
    if (string->code_points == string->length)
        return (uint32_t)position;
    uint32_t offset = 0;
    while (position)
        position -= starts_code_point(string->chars[++offset]);
    return offset;
}
