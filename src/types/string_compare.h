// Equality of strings for loops that search, where most pairs differ and a call would be most of the cost.
#ifndef CY_TYPES_STRING_COMPARE_H
#define CY_TYPES_STRING_COMPARE_H

#include "types/string.h"

// A letter's two cases differ in this bit alone.
enum { CY_CASE_BIT = 'a' ^ 'A' };

// Names of one length tend to share a prefix, as Enemy_1 and Enemy_2 do, so the last byte is tried first.
static inline bool cy_strings_match(const cy_string *a, const cy_string *b, bool ignore_case) {
    if (a == b)
        return true;
    uint32_t length = cy_string_length(a);
    if (length != cy_string_length(b) ||
        (length && ((a->chars[length - 1] ^ b->chars[length - 1]) & ~CY_CASE_BIT)))
        return false;
    return ignore_case ? cy_string_equal_folded(a, b) : cy_string_equal(a, b);
}

#endif
