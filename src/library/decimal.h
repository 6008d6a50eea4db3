// Numbers for people to read, as Unreal's English culture writes them: 1,234.5.
#ifndef CY_LIBRARY_DECIMAL_H
#define CY_LIBRARY_DECIMAL_H

#include "base/text.h"

// The value is 0.<digits> times ten to the `point`. Rounding these digits, and not a double, makes 2.675 a
// half, as whoever typed it expects.
typedef struct cy_decimal {
    const char *word; // For what is not finite; else NULL
    bool is_negative;
    int count, point;
    uint8_t digits[24]; // Neither the first nor the last is 0
} cy_decimal;

cy_decimal cy_decimal_of_integer(int64_t value);
// The fewest digits that tell it from every other double or, if `single`, float.
cy_decimal cy_decimal_of_real(cy_heap *heap, double value, bool single);

typedef struct cy_number_format {
    int32_t rounding; // An ERoundingMode
    bool always_sign, grouping;
    int32_t fewest_whole_digits, most_whole_digits, fewest_decimals, most_decimals;
    const char *symbol; // Goes between the sign and the digits. May be NULL.
} cy_number_format;

enum { CY_MOST_DIGITS = 324 }; // On either side of the point

// Grouped, with up to three decimals, and halves going to the even digit.
cy_number_format cy_usual_number_format(void);
void cy_text_add_decimal(cy_text *text, cy_decimal number, cy_number_format format);

#endif
