// Values to and from strings, as Unreal prints them.
#include "library/declare.h"

#ifndef LISTING
#include "base/number.h"

#include <string.h>

static void set_chars(cy_heap *heap, cy_string **to, const char *chars) {
    cy_string_set(heap, to, chars, strlen(chars));
}

// Sets the string `*to` to what the call adds to `text`.
#define SET_TO_TEXT(to, adding)                                      \
    do {                                                             \
        cy_text text = {.heap = heap};                               \
        adding;                                                      \
        cy_string_set(heap, to, cy_text_string(&text), text.length); \
        cy_text_free(&text);                                         \
    } while (0)

// Copies `pattern`, with the next of `values` in place of each '#'.
static void add_components(cy_text *text, const char *pattern, int decimals, const double *values) {
    for (; *pattern; pattern++) {
        if (*pattern == '#')
            cy_text_add_fixed(text, *values++, decimals);
        else
            cy_text_add_char(text, *pattern);
    }
}

static void add_vector(cy_text *text, cy_vector v) {
    add_components(text, "X=# Y=# Z=#", 3, (double[]){v.x, v.y, v.z});
}

static void add_vector2(cy_text *text, cy_vector2 v) {
    add_components(text, "X=# Y=#", 3, (double[]){v.x, v.y});
}

static void add_rotator(cy_text *text, cy_rotator r) {
    add_components(text, "P=# Y=# R=#", 6, (double[]){r.pitch, r.yaw, r.roll});
}

static void add_color(cy_text *text, cy_linear_color c) {
    add_components(text, "(R=#,G=#,B=#,A=#)", 6, (double[]){c.r, c.g, c.b, c.a});
}

static void add_transform(cy_text *text, cy_transform transform) {
    cy_text_add(text, "Translation: ");
    add_vector(text, transform.translation);
    cy_text_add(text, " Rotation: ");
    add_rotator(text, cy_rotator_from_quat(transform.rotation));
    cy_text_add(text, " Scale: ");
    add_vector(text, transform.scale);
}

static const char *skip_spaces(const cy_string *string) {
    return cy_string_chars(string) + strspn(cy_string_chars(string), " \t\n\v\f\r");
}

static int64_t leading_integer(const cy_string *string) {
    const char *chars = skip_spaces(string);
    int64_t value;
    return cy_read_integer(chars, strlen(chars), &value) ? value : 0;
}

static double leading_real(const cy_string *string) {
    const char *chars = skip_spaces(string);
    // Words such as "info" and "Nancy" start with no number, though they start as inf and nan do.
    char first = cy_fold(chars[*chars == '-' || *chars == '+']);
    double value;
    return first != 'i' && first != 'n' && cy_read_real(chars, strlen(chars), &value) ? value : 0;
}
#endif

FUNCTION(FORMULA, Conv_BoolToString, (bool InBool), (string ReturnValue), "`true` or `false`.",
         { set_chars(heap, ReturnValue, InBool ? "true" : "false"); })
FUNCTION(FORMULA, Conv_ByteToString, (byte InByte), (string ReturnValue), "The number in decimal.",
         { cy_string_set_integer(heap, ReturnValue, InByte); })
FUNCTION(FORMULA, Conv_IntToString, (int InInt), (string ReturnValue),
         "The number in decimal." RECOGNISED(INT_TO_STRING),
         { cy_string_set_integer(heap, ReturnValue, InInt); })
FUNCTION(FORMULA, Conv_Int64ToString, (int64 InInt), (string ReturnValue), "The number in decimal.",
         { cy_string_set_integer(heap, ReturnValue, InInt); })
FUNCTION(FORMULA, Conv_DoubleToString, (double InDouble), (string ReturnValue),
         "The number with one to six decimals, such as `1.0` or `0.333333`.",
         { SET_TO_TEXT(ReturnValue, cy_text_add_real(&text, InDouble)); })
FUNCTION(FORMULA, Conv_FloatToString, (float InFloat), (string ReturnValue),
         "As Conv_DoubleToString, for a 32-bit float.",
         { SET_TO_TEXT(ReturnValue, cy_text_add_real(&text, InFloat)); })
FUNCTION(FORMULA, Conv_NameToString, (name InName), (string ReturnValue), "The name's text, or `None`.", {
    if (cy_string_length(InName))
        cy_string_assign(heap, ReturnValue, InName);
    else
        set_chars(heap, ReturnValue, "None");
})
FUNCTION(QUERY, Conv_ObjectToString, (Object InObj), (string ReturnValue), "The object's name, or `None`.",
         { SET_TO_TEXT(ReturnValue, cy_object_write_name(call->world, &text, InObj)); })

FUNCTION(FORMULA, Conv_VectorToString, (Vector InVec), (string ReturnValue),
         "Such as `X=1.000 Y=2.000 Z=3.000`.", { SET_TO_TEXT(ReturnValue, add_vector(&text, InVec)); })
FUNCTION(FORMULA, Conv_Vector2dToString, (Vector2D InVec), (string ReturnValue), "Such as `X=1.000 Y=2.000`.",
         { SET_TO_TEXT(ReturnValue, add_vector2(&text, InVec)); })
FUNCTION(FORMULA, Conv_RotatorToString, (Rotator InRot), (string ReturnValue),
         "Such as `P=0.000000 Y=90.000000 R=0.000000`.",
         { SET_TO_TEXT(ReturnValue, add_rotator(&text, InRot)); })
FUNCTION(FORMULA, Conv_TransformToString, (Transform InTrans), (string ReturnValue),
         "`Translation: <vector> Rotation: <rotator> Scale: <vector>`.",
         { SET_TO_TEXT(ReturnValue, add_transform(&text, InTrans)); })
FUNCTION(FORMULA, Conv_ColorToString, (LinearColor InColor), (string ReturnValue),
         "Such as `(R=1.000000,G=0.000000,B=0.000000,A=1.000000)`.",
         { SET_TO_TEXT(ReturnValue, add_color(&text, InColor)); })

FUNCTION(FORMULA, Conv_StringToName, (string InString), (name ReturnValue), "The name with that text.",
         { cy_name_set(heap, ReturnValue, cy_string_chars(InString), cy_string_length(InString)); })
PURE(int, Conv_StringToInt, (string InString), "The whole number that it starts with, or 0.",
     cy_real_to_int((double)leading_integer(InString)))
PURE(int64, Conv_StringToInt64, (string InString), "The whole number that it starts with, or 0.",
     leading_integer(InString))
PURE(double, Conv_StringToDouble, (string InString),
     "The number that it starts with, or 0." FORMERLY(Conv_StringToFloat), leading_real(InString))

#define TOPIC_FILE "library/string_conversions.c"
#define TOPIC cy_string_conversion_functions, "KismetStringLibrary", "To and from strings"
#include "library/table.h"
