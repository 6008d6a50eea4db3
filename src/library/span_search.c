#include "library/span_search.h"

#include "types/string_compare.h"

// Up to this length, trying each place is quickest, and still linear.
enum { SHORT_PART = 16 };

static size_t search_directly(cy_span span, cy_span part, bool ignore_case) {
    size_t last = part.length - 1;
    for (size_t at = 0; at + last < span.length; at++) {
        int differences = (span.chars[at] ^ part.chars[0]) | (span.chars[at + last] ^ part.chars[last]);
        if (!(differences & ~CY_CASE_BIT) && cy_span_has_at(span, at, part, ignore_case))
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
