#include "types/span.h"

#include "base/limits.h"

#include <string.h>

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

cy_span cy_span_trim(cy_span span) {
    while (span.length && is_space(span.chars[0]))
        span = cy_span_from(span, 1);
    while (span.length && is_space(span.chars[span.length - 1]))
        span.length--;
    return span;
}

bool cy_span_is_folded(cy_span span, const char *word) {
    return span.length == strlen(word) && cy_chars_equal_folded(span.chars, word, span.length);
}

size_t cy_span_quoted_length(cy_span span) {
    if (!span.length || span.chars[0] != '"')
        return 0;
    for (size_t at = 1; at < span.length; at += span.chars[at] == '\\' ? 2 : 1)
        if (span.chars[at] == '"')
            return at + 1;
    return 0;
}

bool cy_span_is_quoted(cy_span span) {
    return span.length && cy_span_quoted_length(span) == span.length;
}

size_t cy_span_find(cy_span span, char wanted) {
    size_t depth = 0;
    for (size_t at = 0; at < span.length; at++) {
        char c = span.chars[at];
        if (c == wanted && !depth)
            return at;
        if (c == '"') {
            size_t quoted = cy_span_quoted_length(cy_span_from(span, at));
            if (!quoted)
                break;
            at += quoted - 1;
        }
        depth += c == '(';
        depth -= c == ')' && depth;
    }
    return span.length;
}

cy_span cy_span_take(cy_span *rest, char separator) {
    size_t end = cy_span_find(*rest, separator);
    cy_span taken = cy_span_trim(cy_span_before(*rest, end));
    *rest = cy_span_trim(cy_span_from(*rest, end + 1));
    return taken;
}

const char *cy_span_fault(cy_span span) {
    _Static_assert(CY_MAX_NESTING == 200, "the message names the limit");
    size_t depth = 0;
    for (size_t at = 0; at < span.length; at++) {
        char c = span.chars[at];
        if (c == '"') {
            size_t quoted = cy_span_quoted_length(cy_span_from(span, at));
            if (!quoted)
                return "a quote that is not closed";
            at += quoted - 1;
        } else if (c == '(' && ++depth > CY_MAX_NESTING) {
            return "brackets nested past the limit of 200";
        } else if (c == ')' && depth-- == 0) {
            return "a bracket that was not opened";
        }
    }
    return depth ? "a bracket that is not closed" : NULL;
}

bool cy_span_unwrap(cy_span *span) {
    if (span->length < 2 || span->chars[0] != '(')
        return false;
    cy_span inside = cy_span_from(*span, 1);
    if (cy_span_find(inside, ')') != inside.length - 1)
        return false;
    *span = cy_span_trim(cy_span_before(inside, inside.length - 1));
    return true;
}

// 0 if the backslash before `c` stands for itself, as in a Windows path.
static char unescape(char c) {
    switch (c) {
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case '"':
    case '\'':
    case '\\': return c;
    default: return 0;
    }
}

bool cy_text_add_unquoted(cy_text *text, cy_span span) {
    size_t expected = text->length, start = 0;
    if (cy_span_is_quoted(span)) {
        span = (cy_span){span.chars + 1, span.length - 2};
        for (size_t at = 0; at + 1 < span.length; at++) {
            if (span.chars[at] != '\\' || !unescape(span.chars[at + 1]))
                continue;
            cy_text_add_chars(text, span.chars + start, at - start);
            cy_text_add_char(text, unescape(span.chars[++at]));
            start = at + 1;
            expected--;
        }
    }
    cy_text_add_chars(text, span.chars + start, span.length - start);
    return text->length == expected + span.length;
}

void cy_text_add_word(cy_text *text, const char *word, const char *punctuation) {
    cy_span span = cy_span_of(word);
    if (span.length && cy_span_trim(span).length == span.length && !strpbrk(word, punctuation))
        cy_text_add(text, word);
    else
        cy_text_add_quoted(text, span.chars, span.length);
}
