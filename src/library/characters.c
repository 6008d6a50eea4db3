#include "library/characters.h"

int32_t cy_code_point_at(const char *chars) {
    uint32_t size = cy_character_size(chars);
    int32_t code_point = (unsigned char)*chars & (size == 1 ? 0x7F : 0x7F >> size);
    for (uint32_t i = 1; i < size; i++)
        code_point = code_point << 6 | (chars[i] & 0x3F);
    return code_point;
}

void cy_name_spell(cy_heap *heap, cy_string **to, cy_string *name) {
    if (cy_string_length(name))
        cy_string_assign(heap, to, name);
    else
        cy_string_set_span(heap, to, cy_span_of("None"));
}

void cy_string_change_case(cy_heap *heap, cy_string **to, const cy_string *from, bool upper) {
    if (!cy_string_set(heap, to, cy_string_chars(from), cy_string_length(from)))
        return;
    for (uint32_t i = 0; i < cy_string_length(*to); i++) {
        char c = cy_fold((*to)->chars[i]);
        (*to)->chars[i] = (char)(upper && c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
    }
}

static bool is_white_space(const char *chars) {
    int32_t c = cy_code_point_at(chars);
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0xA0 || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200A) || c == 0x2028 || c == 0x2029 || c == 0x202F || c == 0x205F ||
           c == 0x3000;
}

cy_span cy_span_trim_start(cy_span span) {
    while (span.length && is_white_space(span.chars))
        span = cy_span_from(span, cy_character_size(span.chars));
    return span;
}

cy_span cy_span_trim_end(cy_span span) {
    for (size_t at = span.length; at-- > 0;) {
        if ((span.chars[at] & 0xC0) == 0x80)
            continue;
        if (!is_white_space(span.chars + at))
            break;
        span.length = at;
    }
    return span;
}

// Counting from either end.
static inline uint64_t byte_at(cy_span span, size_t at, bool ignore_case, bool from_end) {
    char c = span.chars[from_end ? span.length - 1 - at : at];
    return (unsigned char)(ignore_case ? cy_fold(c) : c);
}

static bool lies_at(cy_span span, size_t at, cy_span part, bool ignore_case) {
    return ignore_case ? cy_chars_equal_folded(span.chars + at, part.chars, part.length)
                       : memcmp(span.chars + at, part.chars, part.length) == 0;
}

// Up to this length, trying each place is quicker than hashing, and still linear.
enum { SHORT_PART = 16 };

static size_t search_directly(cy_span span, cy_span part, bool ignore_case) {
    const int case_bit = 'a' ^ 'A';
    size_t last = part.length - 1;
    for (size_t at = 0; at + last < span.length; at++) {
        int differences = (span.chars[at] ^ part.chars[0]) | (span.chars[at + last] ^ part.chars[last]);
        if (!(differences & ~case_bit) && lies_at(span, at, part, ignore_case))
            return at;
    }
    return CY_NOT_FOUND;
}

// After Rabin and Karp: a rolling hash needs no table, and near misses such as "aaab" in "aaaaaa" cost
// nothing extra.
size_t cy_span_search(cy_span span, cy_span part, bool ignore_case, bool from_end) {
    const uint64_t base = UINT64_C(0x9E3779B97F4A7C15);
    if (part.length > span.length)
        return CY_NOT_FOUND;
    if (part.length && part.length <= SHORT_PART && !from_end)
        return search_directly(span, part, ignore_case);
    uint64_t wanted = 0, window = 0, oldest_weight = 1;
    for (size_t i = 0; i < part.length; i++) {
        wanted = wanted * base + byte_at(part, i, ignore_case, from_end);
        window = window * base + byte_at(span, i, ignore_case, from_end);
        oldest_weight *= base;
    }
    for (size_t passed = 0, last = span.length - part.length;; passed++) {
        size_t at = from_end ? last - passed : passed;
        if (window == wanted && lies_at(span, at, part, ignore_case))
            return at;
        if (passed == last)
            return CY_NOT_FOUND;
        window = window * base + byte_at(span, passed + part.length, ignore_case, from_end) -
                 oldest_weight * byte_at(span, passed, ignore_case, from_end);
    }
}
