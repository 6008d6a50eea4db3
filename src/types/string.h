// The value of a string, name or text: shared, counted, well-formed UTF-8. NULL is the empty string.
//
// Writers take the address of a variable. They reuse its buffer when it is the only owner, and may be given
// characters from that same buffer. Out of memory, they return false and leave a valid string there.
#ifndef CY_TYPES_STRING_H
#define CY_TYPES_STRING_H

#include "base/heap.h"

typedef struct cy_string {
    uint32_t owners;
    uint32_t length;      // In bytes; may be 0
    uint32_t capacity;    // In bytes, not counting the terminator
    uint32_t code_points; // Equals `length` for ASCII
    // What a reader last worked out, kept until the next write. If `mark` is 0, `memo` is the hash, or 0 for
    // unknown. Otherwise it is the byte at which code point `mark` starts.
    uint32_t mark, memo;
    char chars[]; // Terminated
} cy_string;

static inline const char *cy_string_chars(const cy_string *string) {
    return string ? string->chars : "";
}

static inline uint32_t cy_string_length(const cy_string *string) {
    return string ? string->length : 0;
}

static inline uint32_t cy_string_code_points(const cy_string *string) {
    return string ? string->code_points : 0;
}

static inline void cy_string_release(cy_heap *heap, cy_string *string) {
    if (string && --string->owners == 0)
        cy_free(heap, string, sizeof *string + string->capacity + 1);
}

// Never allocates.
static inline void cy_string_assign(cy_heap *heap, cy_string **to, cy_string *from) {
    if (from)
        from->owners++;
    cy_string_release(heap, *to);
    *to = from;
}

bool cy_string_set(cy_heap *heap, cy_string **to, const char *chars, size_t length);
bool cy_string_set_integer(cy_heap *heap, cy_string **to, int64_t value);
bool cy_string_append(cy_heap *heap, cy_string **to, const char *chars, size_t length);
// `*to` may be `a` or `b`.
bool cy_string_concat(cy_heap *heap, cy_string **to, const cy_string *a, const cy_string *b);
// As cy_string_set, but "None" in any case gives the empty name.
bool cy_name_set(cy_heap *heap, cy_string **to, const char *chars, size_t length);

bool cy_string_equal(const cy_string *a, const cy_string *b);
bool cy_string_equal_folded(const cy_string *a, const cy_string *b);
// The byte at which code point `position` starts, clamped to the string. It walks a short way: from an end,
// from the position last asked for, or from a milestone that is kept after the terminator.
uint32_t cy_string_offset(const cy_string *string, int64_t position);

#endif
