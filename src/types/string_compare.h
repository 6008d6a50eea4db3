// Equality of strings for loops that search, where most pairs differ and a call would be most of the cost.
#ifndef CY_TYPES_STRING_COMPARE_H
#define CY_TYPES_STRING_COMPARE_H

#include "types/string.h"

// A letter's two cases differ in this bit alone.
enum { CY_CASE_BIT = 'a' ^ 'A' };

// False leaves it open. Names tend to share a prefix, as Enemy_1 and Enemy_2 do, so it tries the last byte.
// That and the length make one test, since either alone would be hard to predict.
static inline bool cy_strings_plainly_differ(const cy_string *a, const cy_string *b) {
    uint32_t a_length = cy_string_length(a), b_length = cy_string_length(b);
    if (CY_UNLIKELY(!a_length || !b_length))
        return a_length != b_length;
    uint32_t last_bytes = (uint32_t)(a->chars[a_length - 1] ^ b->chars[b_length - 1]);
    return ((a_length ^ b_length) | (last_bytes & ~(uint32_t)CY_CASE_BIT)) != 0;
}

static inline bool cy_strings_match(const cy_string *a, const cy_string *b, bool ignore_case) {
    if (a == b)
        return true;
    if (cy_strings_plainly_differ(a, b))
        return false;
    return ignore_case ? cy_string_equal_folded(a, b) : cy_string_equal(a, b);
}

#endif
