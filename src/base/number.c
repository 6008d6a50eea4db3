// The C library does the conversions. Only its decimal point depends on the locale, so it is never given one
// to read, and the one that it writes is replaced.
#include "base/number.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// No double needs more significant digits than this to be rounded correctly.
enum { MOST_DIGITS = 770, MOST_DECIMALS = 340, LONGEST_FIXED = 330 + MOST_DECIMALS };

static size_t sign_length(const char *chars, size_t length) {
    return length && (chars[0] == '-' || chars[0] == '+');
}

size_t cy_read_integer(const char *chars, size_t length, int64_t *value) {
    size_t start = sign_length(chars, length), at = start;
    uint64_t magnitude = 0, largest = (uint64_t)INT64_MAX + (start && chars[0] == '-');
    for (; at < length && cy_is_digit(chars[at]); at++) {
        unsigned digit = (unsigned)(chars[at] - '0');
        magnitude = magnitude > (largest - digit) / 10 ? largest : magnitude * 10 + digit;
    }
    *value = (int64_t)(start && chars[0] == '-' ? 0 - magnitude : magnitude);
    return at > start ? at : 0;
}

static size_t read_unsigned_real(const char *chars, size_t length, double *value) {
    char digits[MOST_DIGITS + 32] = "0";
    size_t at = 0, kept = 1;
    int64_t exponent = 0;
    bool has_digits = false, has_point = false;
    for (; at < length && (cy_is_digit(chars[at]) || (chars[at] == '.' && !has_point)); at++) {
        if (chars[at] == '.') {
            has_point = true;
            continue;
        }
        has_digits = true;
        exponent -= has_point;
        if (kept == MOST_DIGITS) {
            exponent++;
            if (chars[at] != '0')
                digits[kept - 1] = '1'; // Enough to break a tie
        } else if (kept > 1 || chars[at] != '0') {
            digits[kept++] = chars[at];
        }
    }
    if (!has_digits)
        return 0;
    int64_t written = 0;
    size_t taken = at < length && cy_fold(chars[at]) == 'e'
                       ? cy_read_integer(chars + at + 1, length - at - 1, &written)
                       : 0;
    snprintf(digits + kept, sizeof digits - kept, "e%.0f",
             (double)exponent + fmax(-1e12, fmin((double)written, 1e12)));
    *value = strtod(digits, NULL);
    return taken ? at + 1 + taken : at;
}

size_t cy_read_real(const char *chars, size_t length, double *value) {
    size_t sign = sign_length(chars, length), rest = length - sign;
    *value = 0;
    size_t taken = read_unsigned_real(chars + sign, rest, value);
    if (!taken && rest >= 3 && cy_chars_equal_folded(chars + sign, "inf", 3))
        taken = 3, *value = INFINITY;
    if (!taken && rest >= 3 && cy_chars_equal_folded(chars + sign, "nan", 3))
        taken = 3, *value = NAN;
    if (taken && chars[0] == '-')
        *value = -*value;
    return taken ? sign + taken : 0;
}

static void use_full_stop(char *number) {
    char *point = number + strspn(number, "-0123456789");
    if (!*point || *point == 'e')
        return;
    const char *decimals = point + strcspn(point, "0123456789");
    *point = '.';
    memmove(point + 1, decimals, strlen(decimals) + 1);
}

// C libraries disagree on how to spell these.
static bool add_if_not_finite(cy_text *text, double value) {
    if (!isfinite(value))
        cy_text_add(text, isnan(value) ? "nan" : value < 0 ? "-inf" : "inf");
    return !isfinite(value);
}

void cy_text_add_fixed(cy_text *text, double value, int decimals) {
    if (add_if_not_finite(text, value))
        return;
    char number[LONGEST_FIXED];
    snprintf(number, sizeof number, "%.*f", decimals < MOST_DECIMALS ? decimals : MOST_DECIMALS, value);
    use_full_stop(number);
    cy_text_add(text, number);
}

void cy_text_add_real(cy_text *text, double value) {
    size_t start = text->length;
    cy_text_add_fixed(text, fabs(value) <= 5e-7 ? 0 : value, 6);
    size_t end = text->length;
    while (end > start + 2 && text->chars[end - 1] == '0' && text->chars[end - 2] != '.')
        end--;
    cy_text_truncate(text, end);
}

void cy_text_add_exact(cy_text *text, double value, bool single) {
    if (add_if_not_finite(text, value))
        return;
    // %g drops trailing zeros, so starting at the digits that always survive finds the shortest.
    char number[48];
    for (int digits = single ? 6 : 15; digits <= 17; digits++) {
        snprintf(number, sizeof number, "%.*g", digits, value);
        use_full_stop(number);
        double again;
        cy_read_real(number, strlen(number), &again);
        if (single ? (float)again == (float)value : again == value)
            break;
    }
    cy_text_add(text, number);
    if (!strpbrk(number, ".e"))
        cy_text_add(text, ".0");
}
