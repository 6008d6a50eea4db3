// Finding one span in another.
#ifndef CY_LIBRARY_SPAN_SEARCH_H
#define CY_LIBRARY_SPAN_SEARCH_H

#include "types/span.h"

#include <stdint.h>

#define CY_NOT_FOUND SIZE_MAX

// The span must be long enough to hold `part` at that byte.
static inline bool cy_span_has_at(cy_span span, size_t at, cy_span part, bool ignore_case) {
    return ignore_case ? cy_chars_equal_folded(span.chars + at, part.chars, part.length)
                       : memcmp(span.chars + at, part.chars, part.length) == 0;
}

// The byte at which `part` first, or last, starts; or CY_NOT_FOUND. Linear in the bytes passed over.
size_t cy_span_search(cy_span span, cy_span part, bool ignore_case, bool from_end);

#endif
