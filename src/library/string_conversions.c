// Values to and from strings, as Unreal prints them.
#include "library/declare.h"

#ifndef LISTING
#include "base/number.h"
#include "library/characters.h"
#include "library/span_search.h"
#include "types/arithmetic.h"

#include <math.h>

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

static void add_int_vector(cy_text *text, cy_int_vector v) {
    add_components(text, "X=# Y=# Z=#", 0, (double[]){v.x, v.y, v.z});
}

static void add_clock_time(cy_text *text, float seconds) {
    // A float such as 1.3 lies just below its hundredth, and a float's product rounds back up to it.
    int64_t hundredths = cy_real_to_int64(fabsf(seconds) * 100);
    cy_text_format(text, "%s%02lld:%02d.%02d", seconds < 0 ? "-" : "", (long long)(hundredths / 6000),
                   (int)(hundredths / 100 % 60), (int)(hundredths % 100));
}

// For each letter of `labels`, the number after it and `=`. False if one is missing, which keeps its value.
static bool read_components(const cy_string *string, const char *labels, double *values) {
    cy_span whole = cy_string_span(string);
    bool has_all = true;
    for (; *labels; labels++, values++) {
        size_t at = cy_span_search(whole, (cy_span){(char[]){*labels, '='}, 2}, true, false);
        cy_span rest = cy_span_trim_start(cy_span_from(whole, at == CY_NOT_FOUND ? whole.length : at + 2));
        double value;
        if (cy_read_real(rest.chars, rest.length, &value))
            *values = value;
        else
            has_all = false;
    }
    return has_all;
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

// A row that gives AppendTo, Prefix, whatever `adding` adds to `text`, and Suffix.
#define BUILD_STRING(kind, function, parameter, about, adding)                           \
    FUNCTION(kind, function, (string AppendTo, string Prefix, parameter, string Suffix), \
             (string ReturnValue), about, {                                              \
                 CY_SET_TO_TEXT(ReturnValue, {                                           \
                     cy_text_add_span(&text, cy_string_span(AppendTo));                  \
                     cy_text_add_span(&text, cy_string_span(Prefix));                    \
                     adding;                                                             \
                     cy_text_add_span(&text, cy_string_span(Suffix));                    \
                 });                                                                     \
             })
#define JOINS(what) "Joins AppendTo, Prefix, the " what " and Suffix."
#endif

FUNCTION(FORMULA, Conv_BoolToString, (bool InBool), (string ReturnValue), "`true` or `false`.",
         { cy_string_set_span(heap, ReturnValue, cy_span_of(InBool ? "true" : "false")); })
FUNCTION(FORMULA, Conv_ByteToString, (byte InByte), (string ReturnValue), "The number in decimal.",
         { cy_string_set_integer(heap, ReturnValue, InByte); })
FUNCTION(FORMULA, Conv_IntToString, (int InInt), (string ReturnValue),
         "The number in decimal." RECOGNISED(INT_TO_STRING),
         { cy_string_set_integer(heap, ReturnValue, InInt); })
FUNCTION(FORMULA, Conv_Int64ToString, (int64 InInt), (string ReturnValue), "The number in decimal.",
         { cy_string_set_integer(heap, ReturnValue, InInt); })
FUNCTION(FORMULA, Conv_DoubleToString, (double InDouble), (string ReturnValue),
         "The number with one to six decimals, such as `1.0` or `0.333333`.",
         { CY_SET_TO_TEXT(ReturnValue, cy_text_add_real(&text, InDouble)); })
FUNCTION(FORMULA, Conv_FloatToString, (float InFloat), (string ReturnValue),
         "As Conv_DoubleToString, for a 32-bit float.",
         { CY_SET_TO_TEXT(ReturnValue, cy_text_add_real(&text, InFloat)); })
FUNCTION(FORMULA, Conv_NameToString, (name InName), (string ReturnValue), "The name's text, or `None`.",
         { cy_name_spell(heap, ReturnValue, InName); })
FUNCTION(QUERY, Conv_ObjectToString, (Object InObj), (string ReturnValue), "The object's name, or `None`.",
         { CY_SET_TO_TEXT(ReturnValue, cy_object_write_name(call->world, &text, InObj)); })

FUNCTION(FORMULA, Conv_VectorToString, (Vector InVec), (string ReturnValue),
         "Such as `X=1.000 Y=2.000 Z=3.000`.", { CY_SET_TO_TEXT(ReturnValue, add_vector(&text, InVec)); })
FUNCTION(FORMULA, Conv_Vector2dToString, (Vector2D InVec), (string ReturnValue), "Such as `X=1.000 Y=2.000`.",
         { CY_SET_TO_TEXT(ReturnValue, add_vector2(&text, InVec)); })
FUNCTION(FORMULA, Conv_RotatorToString, (Rotator InRot), (string ReturnValue),
         "Such as `P=0.000000 Y=90.000000 R=0.000000`.",
         { CY_SET_TO_TEXT(ReturnValue, add_rotator(&text, InRot)); })
FUNCTION(FORMULA, Conv_TransformToString, (Transform InTrans), (string ReturnValue),
         "`Translation: <vector> Rotation: <rotator> Scale: <vector>`.",
         { CY_SET_TO_TEXT(ReturnValue, add_transform(&text, InTrans)); })
FUNCTION(FORMULA, Conv_ColorToString, (LinearColor InColor), (string ReturnValue),
         "Such as `(R=1.000000,G=0.000000,B=0.000000,A=1.000000)`.",
         { CY_SET_TO_TEXT(ReturnValue, add_color(&text, InColor)); })
FUNCTION(FORMULA, Conv_IntVectorToString, (IntVector InIntVec), (string ReturnValue),
         "Such as `X=1 Y=2 Z=3`.", { CY_SET_TO_TEXT(ReturnValue, add_int_vector(&text, InIntVec)); })
FUNCTION(FORMULA, Conv_IntPointToString, (IntPoint InIntPoint), (string ReturnValue), "Such as `X=1 Y=2`.", {
    CY_SET_TO_TEXT(ReturnValue, cy_text_format(&text, "X=%ld Y=%ld", (long)InIntPoint.x, (long)InIntPoint.y));
})
FUNCTION(FORMULA, TimeSecondsToString, (float InSeconds), (string ReturnValue),
         "Minutes, seconds and hundredths, such as `01:05.25`.",
         { CY_SET_TO_TEXT(ReturnValue, add_clock_time(&text, InSeconds)); })

BUILD_STRING(FORMULA, BuildString_Bool, bool InBool, JOINS("boolean"),
             cy_text_add(&text, InBool ? "true" : "false"))
BUILD_STRING(FORMULA, BuildString_Int, int InInt, JOINS("number"), cy_text_format(&text, "%ld", (long)InInt))
BUILD_STRING(FORMULA, BuildString_Double, double InDouble, JOINS("number"), cy_text_add_real(&text, InDouble))
BUILD_STRING(FORMULA, BuildString_Float, float InFloat, JOINS("number"), cy_text_add_real(&text, InFloat))
BUILD_STRING(FORMULA, BuildString_Name, name InName, JOINS("name"),
             cy_text_add(&text, cy_string_length(InName) ? InName->chars : "None"))
BUILD_STRING(QUERY, BuildString_Object, Object InObj, JOINS("object's name"),
             cy_object_write_name(call->world, &text, InObj))
BUILD_STRING(FORMULA, BuildString_Vector, Vector InVector, JOINS("vector"), add_vector(&text, InVector))
BUILD_STRING(FORMULA, BuildString_Vector2d, Vector2D InVector2d, JOINS("vector"),
             add_vector2(&text, InVector2d))
BUILD_STRING(FORMULA, BuildString_IntVector, IntVector InIntVector, JOINS("vector"),
             add_int_vector(&text, InIntVector))
BUILD_STRING(FORMULA, BuildString_Rotator, Rotator InRot, JOINS("rotator"), add_rotator(&text, InRot))
BUILD_STRING(FORMULA, BuildString_Color, LinearColor InColor, JOINS("colour"), add_color(&text, InColor))

FUNCTION(FORMULA, Conv_StringToName, (string InString), (name ReturnValue), "The name with that text.",
         { cy_name_set(heap, ReturnValue, cy_string_chars(InString), cy_string_length(InString)); })
PURE(int, Conv_StringToInt, (string InString), "The whole number that it starts with, or 0.",
     cy_real_to_int((double)leading_integer(InString)))
PURE(int64, Conv_StringToInt64, (string InString), "The whole number that it starts with, or 0.",
     leading_integer(InString))
PURE(double, Conv_StringToDouble, (string InString),
     "The number that it starts with, or 0." FORMERLY(Conv_StringToFloat), leading_real(InString))
FUNCTION(FORMULA, Conv_StringToVector, (string InString), (Vector OutConvertedVector, bool OutIsValid),
         "Reads `X=1 Y=2 Z=3`, and tells whether all three were there.", {
             double v[3] = {0};
             *OutIsValid = read_components(InString, "XYZ", v);
             *OutConvertedVector = (cy_vector){v[0], v[1], v[2]};
         })
FUNCTION(FORMULA, Conv_StringToVector2D, (string InString), (Vector2D OutConvertedVector2D, bool OutIsValid),
         "Reads `X=1 Y=2`, and tells whether both were there.", {
             double v[2] = {0};
             *OutIsValid = read_components(InString, "XY", v);
             *OutConvertedVector2D = (cy_vector2){v[0], v[1]};
         })
FUNCTION(FORMULA, Conv_StringToRotator, (string InString), (Rotator OutConvertedRotator, bool OutIsValid),
         "Reads `P=1 Y=2 R=3`, and tells whether all three were there.", {
             double v[3] = {0};
             *OutIsValid = read_components(InString, "PYR", v);
             *OutConvertedRotator = (cy_rotator){v[0], v[1], v[2]};
         })
FUNCTION(FORMULA, Conv_StringToColor, (string InString), (LinearColor OutConvertedColor, bool OutIsValid),
         "Reads `(R=1,G=0,B=0,A=1)`, and tells whether R, G and B were there. A is 1 by default.", {
             double v[4] = {[3] = 1};
             *OutIsValid = read_components(InString, "RGB", v);
             read_components(InString, "A", &v[3]);
             *OutConvertedColor = (cy_linear_color){(float)v[0], (float)v[1], (float)v[2], (float)v[3]};
         })

#define TOPIC_FILE "library/string_conversions.c"
#define TOPIC cy_string_conversion_functions, "KismetStringLibrary", "To and from strings"
#include "library/table.h"
