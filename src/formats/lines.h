// Lines of decoded text, and the words in them.
#ifndef CY_FORMATS_LINES_H
#define CY_FORMATS_LINES_H

#include "types/span.h"

// Takes the next line off `rest`, and gives it without its LF or CRLF.
cy_span cy_take_line(cy_span *rest);
// Counted from 1.
uint32_t cy_line_at(cy_span text, size_t offset);
// Anywhere, in quotes or not.
bool cy_span_holds(cy_span text, const char *word);

// Moves past `prefix`, if the span starts with it.
static inline bool cy_span_skip(cy_span *span, const char *prefix) {
    size_t length = strlen(prefix);
    if (!span->chars || span->length < length || memcmp(span->chars, prefix, length) != 0)
        return false;
    *span = cy_span_from(*span, length);
    return true;
}

#endif
