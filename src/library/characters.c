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

static bool lies_at(cy_span span, size_t at, cy_span part, bool ignore_case) {
    return ignore_case ? cy_chars_equal_folded(span.chars + at, part.chars, part.length)
                       : memcmp(span.chars + at, part.chars, part.length) == 0;
}

// Up to this length, trying each place is quickest, and still linear.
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

typedef struct search {
    cy_span part;
    bool ignore_case, from_end;
} search;

static inline int byte_of(const search *s, cy_span span, size_t at) {
    char c = span.chars[s->from_end ? span.length - 1 - at : at];
    return (unsigned char)(s->ignore_case ? cy_fold(c) : c);
}

typedef struct suffix {
    size_t start, period;
} suffix;

// The part's last in alphabetical order, or with a `sign` of -1 in the opposite order.
static suffix greatest_suffix(const search *s, int sign) {
    suffix best = {0, 1};
    for (size_t rival = 1, alike = 0; rival + alike < s->part.length;) {
        int lead = sign * (byte_of(s, s->part, rival + alike) - byte_of(s, s->part, best.start + alike));
        if (lead == 0 && ++alike < best.period)
            continue;
        if (lead > 0)
            best = (suffix){rival, 1};
        rival += lead > 0 ? 1 : alike + (lead < 0);
        if (lead < 0)
            best.period = rival - best.start;
        alike = 0;
    }
    return best;
}

// The first of the part's bytes from `from` up to `to` that differs from the span's, or else `to`.
static size_t match(const search *s, cy_span span, size_t shift, size_t from, size_t to) {
    while (from < to && byte_of(s, s->part, from) == byte_of(s, span, shift + from))
        from++;
    return from;
}

// Crochemore and Perrin's two-way search, which needs no table and is linear whatever the strings are.
size_t cy_span_search(cy_span span, cy_span part, bool ignore_case, bool from_end) {
    if (part.length > span.length)
        return CY_NOT_FOUND;
    if (!part.length)
        return from_end ? span.length : 0;
    if (part.length <= SHORT_PART && !from_end)
        return search_directly(span, part, ignore_case);
    const search *s = &(search){part, ignore_case, from_end};
    suffix one = greatest_suffix(s, 1), other = greatest_suffix(s, -1);
    suffix right = one.start > other.start ? one : other;
    size_t length = part.length, cut = right.start, last = span.length - length;
    bool repeats = match(s, part, right.period, 0, cut) == cut;
    size_t step = repeats ? right.period : (cut > length - cut ? cut : length - cut) + 1;
    for (size_t passed = 0, known = 0; passed <= last;) {
        size_t reached = match(s, span, passed, cut > known ? cut : known, length);
        if (reached == length && match(s, span, passed, known, cut) >= cut)
            return from_end ? last - passed : passed;
        passed += reached < length ? reached - cut + 1 : step;
        known = reached == length && repeats ? length - step : 0;
    }
    return CY_NOT_FOUND;
}
