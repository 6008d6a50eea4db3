// Numbers, and structs of them, as text.
#include "library/declare.h"

#ifndef LISTING
#include "library/characters.h"
#include "library/decimal.h"

static void set_number(cy_heap *heap, cy_string **to, cy_decimal number, cy_number_format format) {
    CY_SET_TO_TEXT(to, cy_text_add_decimal(&text, number, format));
}

typedef struct currency {
    const char *code, *symbol;
    int decimals;
} currency;

static currency currency_of(const cy_string *code) {
    static const currency known[] = {{"", "$", 2},    {"USD", "$", 2}, {"EUR", "€", 2}, {"GBP", "£", 2},
                                     {"INR", "₹", 2}, {"JPY", "¥", 0}, {"KRW", "₩", 0}};
    for (size_t i = 0; i < CY_COUNT(known); i++)
        if (cy_equal_folded(known[i].code, cy_string_chars(code)))
            return known[i];
    return (currency){.symbol = cy_string_chars(code), .decimals = 2};
}

static void set_money(cy_heap *heap, cy_string **to, cy_decimal amount, cy_number_format format,
                      const cy_string *code) {
    format.symbol = currency_of(code).symbol;
    set_number(heap, to, amount, format);
}

// Copies `pattern`, with the next of `values` in place of each '#'.
static void set_components(cy_heap *heap, cy_string **to, const char *pattern, const double *values) {
    cy_number_format format = cy_usual_number_format();
    format.fewest_decimals = 3;
    CY_SET_TO_TEXT(
        to, for (; *pattern; pattern++) {
            if (*pattern == '#')
                cy_text_add_decimal(&text, cy_decimal_of_real(heap, *values++, false), format);
            else
                cy_text_add_char(&text, *pattern);
        });
}

static void set_transform(cy_heap *heap, cy_string **to, cy_transform transform) {
    cy_vector t = transform.translation, s = transform.scale;
    cy_rotator r = cy_rotator_from_quat(transform.rotation);
    set_components(heap, to, "Translation: X=# Y=# Z=# Rotation: P=# Y=# R=# Scale: X=# Y=# Z=#",
                   (double[]){t.x, t.y, t.z, r.pitch, r.yaw, r.roll, s.x, s.y, s.z});
}

// The inputs that choose a format, and the format that they choose.
#define WHOLE_OPTIONS                                                                                       \
    bool bAlwaysSign DEFAULT(false), bool bUseGrouping DEFAULT(true), int MinimumIntegralDigits DEFAULT(1), \
        int MaximumIntegralDigits DEFAULT(324)
#define REAL_OPTIONS                                                     \
    Enum(ERoundingMode) RoundingMode DEFAULT(HalfToEven), WHOLE_OPTIONS, \
        int MinimumFractionalDigits DEFAULT(0), int MaximumFractionalDigits DEFAULT(3)
#define WHOLE_FORMAT \
    ((cy_number_format){0, bAlwaysSign, bUseGrouping, MinimumIntegralDigits, MaximumIntegralDigits})
#define REAL_FORMAT                                                                     \
    ((cy_number_format){RoundingMode, bAlwaysSign, bUseGrouping, MinimumIntegralDigits, \
                        MaximumIntegralDigits, MinimumFractionalDigits, MaximumFractionalDigits})
#endif

FUNCTION(FORMULA, Conv_ByteToText, (byte Value), (text ReturnValue), "The number in decimal.",
         { cy_string_set_integer(heap, ReturnValue, Value); })
FUNCTION(FORMULA, Conv_IntToText, (int Value, WHOLE_OPTIONS), (text ReturnValue), "Such as `1,234`.",
         { set_number(heap, ReturnValue, cy_decimal_of_integer(Value), WHOLE_FORMAT); })
FUNCTION(FORMULA, Conv_Int64ToText, (int64 Value, WHOLE_OPTIONS), (text ReturnValue), "Such as `1,234`.",
         { set_number(heap, ReturnValue, cy_decimal_of_integer(Value), WHOLE_FORMAT); })
FUNCTION(FORMULA, Conv_DoubleToText, (double Value, REAL_OPTIONS), (text ReturnValue),
         "Such as `1,234.5`." FORMERLY(Conv_FloatToText),
         { set_number(heap, ReturnValue, cy_decimal_of_real(heap, Value, false), REAL_FORMAT); })
FUNCTION(FORMULA, AsPercent_Float, (float Value, REAL_OPTIONS), (text ReturnValue),
         "A fraction as a percentage: 0.25 gives `25%`.", {
             cy_decimal number = cy_decimal_of_real(heap, Value, true);
             number.point += 2;
             set_number(heap, ReturnValue, number, REAL_FORMAT);
             cy_string_append(heap, ReturnValue, "%", 1);
         })

FUNCTION(FORMULA, AsCurrencyBase, (int BaseValue, string CurrencyCode), (text ReturnValue),
         "An amount in the currency's smallest unit: 650 and `EUR` give `€6.50`.", {
             cy_number_format format = cy_usual_number_format();
             format.fewest_decimals = currency_of(CurrencyCode).decimals;
             cy_decimal amount = cy_decimal_of_integer(BaseValue);
             amount.point -= format.fewest_decimals;
             set_money(heap, ReturnValue, amount, format, CurrencyCode);
         })
FUNCTION(FORMULA, AsCurrency_Integer, (int Value, REAL_OPTIONS, string CurrencyCode), (text ReturnValue),
         "The number after the currency's symbol.",
         { set_money(heap, ReturnValue, cy_decimal_of_integer(Value), REAL_FORMAT, CurrencyCode); })
FUNCTION(FORMULA, AsCurrency_Float, (float Value, REAL_OPTIONS, string CurrencyCode), (text ReturnValue),
         "The number after the currency's symbol.",
         { set_money(heap, ReturnValue, cy_decimal_of_real(heap, Value, true), REAL_FORMAT, CurrencyCode); })

FUNCTION(FORMULA, Conv_VectorToText, (Vector InVec), (text ReturnValue),
         "Such as `X=1,000.000 Y=2.000 Z=3.000`.", {
             set_components(heap, ReturnValue, "X=# Y=# Z=#", (double[]){InVec.x, InVec.y, InVec.z});
         })
FUNCTION(FORMULA, Conv_Vector2dToText, (Vector2D InVec), (text ReturnValue), "Such as `X=1,000.000 Y=2.000`.",
         {
             set_components(heap, ReturnValue, "X=# Y=#", (double[]){InVec.x, InVec.y});
         })
FUNCTION(FORMULA, Conv_RotatorToText, (Rotator InRot), (text ReturnValue),
         "Such as `P=0.000 Y=90.000 R=0.000`.", {
             set_components(heap, ReturnValue, "P=# Y=# R=#", (double[]){InRot.pitch, InRot.yaw, InRot.roll});
         })
FUNCTION(FORMULA, Conv_TransformToText, (Transform InTrans), (text ReturnValue),
         "`Translation: <vector> Rotation: <rotator> Scale: <vector>`.",
         { set_transform(heap, ReturnValue, InTrans); })
FUNCTION(FORMULA, Conv_ColorToText, (LinearColor InColor), (text ReturnValue),
         "Such as `(R=1.000,G=0.000,B=0.000,A=1.000)`.", {
             set_components(heap, ReturnValue, "(R=#,G=#,B=#,A=#)",
                            (double[]){InColor.r, InColor.g, InColor.b, InColor.a});
         })

#define TOPIC_FILE "library/text_numbers.c"
#define TOPIC cy_text_number_functions, "KismetTextLibrary", "Numbers as text"
#include "library/table.h"
