// The punctuation that literals, type spellings and signatures share: spaces, quotes and round brackets.
#ifndef CY_TYPES_SPAN_H
#define CY_TYPES_SPAN_H

#include "base/text.h"

#include <string.h>

// Part of a longer text, so not terminated.
typedef struct cy_span {
    const char *chars;
    size_t length;
} cy_span;

static inline cy_span cy_span_before(cy_span span, size_t end) {
    return (cy_span){span.chars, end};
}

// Empty if `start` is past the end.
static inline cy_span cy_span_from(cy_span span, size_t start) {
    start = start < span.length ? start : span.length;
    return (cy_span){span.chars + start, span.length - start};
}

// NULL gives the empty span.
static inline cy_span cy_span_of(const char *string) {
    return string ? (cy_span){string, strlen(string)} : (cy_span){"", 0};
}

// Inline, so that a constant word costs one comparison of lengths.
static inline bool cy_span_is(cy_span span, const char *word) {
    return span.length == strlen(word) && (!span.length || memcmp(span.chars, word, span.length) == 0);
}

cy_span cy_span_trim(cy_span span);
bool cy_span_is_folded(cy_span span, const char *word);

// The first `wanted` outside quotes and brackets, or the span's length.
size_t cy_span_find(cy_span span, char wanted);
// Takes what comes before the next `separator` off `rest`. Both are left trimmed.
cy_span cy_span_take(cy_span *rest, char separator);
// What is wrong with its quotes and brackets, to follow "it has"; or NULL.
const char *cy_span_fault(cy_span span);
// If one pair of brackets encloses the whole span, drops them.
bool cy_span_unwrap(cy_span *span);

// The length of the quoted string that the span starts with, quotes included, or 0.
size_t cy_span_quoted_length(cy_span span);
bool cy_span_is_quoted(cy_span span);
// Adds what a quoted span stands for, and any other span as it is. False when out of memory.
bool cy_text_add_unquoted(cy_text *text, cy_span span);
// As it is, or in quotes if it is empty, has a space at either end or holds any of `punctuation`.
void cy_text_add_word(cy_text *text, const char *word, const char *punctuation);

#endif
