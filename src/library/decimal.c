#include "library/decimal.h"

#include "base/number.h"
#include "library/enums.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void drop_trailing_zeros(cy_decimal *number) {
    while (number->count && number->digits[number->count - 1] == 0)
        number->count--;
}

// From printf's spelling, with at most 20 significant digits.
static cy_decimal read_decimal(const char *at) {
    cy_decimal number = {.is_negative = *at == '-'};
    bool is_fraction = false;
    for (at += number.is_negative; *at && *at != 'e'; at++) {
        if (*at == '.') {
            is_fraction = true;
        } else if (number.count || *at != '0') {
            number.digits[number.count++] = (uint8_t)(*at - '0');
            number.point += !is_fraction;
        } else {
            number.point -= is_fraction;
        }
    }
    int64_t exponent;
    if (*at && cy_read_integer(at + 1, strlen(at + 1), &exponent))
        number.point += (int)exponent;
    drop_trailing_zeros(&number);
    return number;
}

cy_decimal cy_decimal_of_integer(int64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", (long long)value);
    return read_decimal(digits);
}

cy_decimal cy_decimal_of_real(cy_heap *heap, double value, bool single) {
    if (!isfinite(value))
        return (cy_decimal){.word = isnan(value) ? "NaN" : value < 0 ? "-inf" : "inf"};
    cy_text text = {.heap = heap};
    cy_text_add_exact(&text, value, single);
    cy_decimal number = read_decimal(cy_text_string(&text));
    cy_text_free(&text);
    return number;
}

static int digit_at(const cy_decimal *number, int index) {
    return index >= 0 && index < number->count ? number->digits[index] : 0;
}

// Some digit after the first `kept` is not 0.
static bool rounds_away_from_zero(const cy_decimal *number, int kept, int32_t mode) {
    int next = digit_at(number, kept);
    bool is_half = next == 5 && kept + 1 == number->count;
    switch (mode) {
    case CY_ROUND_HALF_FROM_ZERO: return next >= 5;
    case CY_ROUND_HALF_TO_ZERO: return next >= 5 && !is_half;
    case CY_ROUND_FROM_ZERO: return true;
    case CY_ROUND_TO_ZERO: return false;
    case CY_ROUND_TO_NEGATIVE_INFINITY: return number->is_negative;
    case CY_ROUND_TO_POSITIVE_INFINITY: return !number->is_negative;
    default: return is_half ? digit_at(number, kept - 1) % 2 == 1 : next >= 5;
    }
}

static void round_to(cy_decimal *number, int decimals, int32_t mode) {
    int kept = number->point + decimals;
    if (!number->count || kept >= number->count)
        return;
    if (!rounds_away_from_zero(number, kept, mode)) {
        number->count = kept > 0 ? kept : 0;
        drop_trailing_zeros(number);
        return;
    }
    while (digit_at(number, kept - 1) == 9)
        kept--;
    if (kept > 0) {
        number->digits[kept - 1]++;
        number->count = kept;
    } else {
        number->digits[0] = 1;
        number->count = 1;
        number->point += 1 - kept;
    }
}

// Where the bounds cross, the upper one holds.
static int within(int32_t value, int32_t least, int32_t most) {
    value = value > least ? value : least;
    return value < most ? value : most;
}

cy_number_format cy_usual_number_format(void) {
    return (cy_number_format){
        .grouping = true, .fewest_whole_digits = 1, .most_whole_digits = CY_MOST_DIGITS, .most_decimals = 3};
}

void cy_text_add_decimal(cy_text *text, cy_decimal number, cy_number_format format) {
    if (number.word) {
        cy_text_add(text, number.word);
        return;
    }
    int fewest_whole = within(format.fewest_whole_digits, 0, CY_MOST_DIGITS);
    int fewest_decimals = within(format.fewest_decimals, 0, CY_MOST_DIGITS);
    round_to(&number, within(format.most_decimals, fewest_decimals, CY_MOST_DIGITS), format.rounding);
    if (!number.count)
        number = (cy_decimal){0};
    int whole =
        within(number.point, fewest_whole, within(format.most_whole_digits, fewest_whole, CY_MOST_DIGITS));
    int decimals = within(number.count - number.point, fewest_decimals, CY_MOST_DIGITS);

    cy_text_add(text, number.is_negative ? "-" : format.always_sign ? "+" : "");
    cy_text_add(text, format.symbol ? format.symbol : "");
    if (!whole && !decimals)
        cy_text_add_char(text, '0');
    for (int place = whole; place > -decimals; place--) {
        if (place == 0)
            cy_text_add_char(text, '.');
        else if (format.grouping && place > 0 && place < whole && place % 3 == 0)
            cy_text_add_char(text, ',');
        cy_text_add_char(text, (char)('0' + digit_at(&number, number.point - place)));
    }
}
