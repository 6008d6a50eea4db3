// Colours. A LinearColor is four floats, and a Color four bytes, usually in sRGB.
#include "library/declare.h"

#include "types/geometry.h"

#ifndef LISTING
#define CHANNELWISE(x, op, y) ((cy_linear_color){(x).r op(y).r, (x).g op(y).g, (x).b op(y).b, (x).a op(y).a})

static cy_linear_color scale(cy_linear_color c, float factor) {
    return (cy_linear_color){c.r * factor, c.g * factor, c.b * factor, c.a * factor};
}

static cy_linear_color grey(float level, float alpha) {
    return (cy_linear_color){level, level, level, alpha};
}

static cy_linear_color lerp(cy_linear_color from, cy_linear_color to, float alpha) {
    cy_linear_color step = scale(CHANNELWISE(to, -, from), alpha);
    return CHANNELWISE(from, +, step);
}

static bool is_near(cy_linear_color x, cy_linear_color y, double tolerance) {
    cy_linear_color d = CHANNELWISE(x, -, y);
    return fabsf(d.r) <= tolerance && fabsf(d.g) <= tolerance && fabsf(d.b) <= tolerance &&
           fabsf(d.a) <= tolerance;
}

static float distance(cy_linear_color x, cy_linear_color y) {
    cy_linear_color d = CHANNELWISE(x, -, y);
    return sqrtf(d.r * d.r + d.g * d.g + d.b * d.b + d.a * d.a);
}

static float luminance(cy_linear_color c) {
    return 0.3F * c.r + 0.59F * c.g + 0.11F * c.b;
}

static uint8_t encode(double channel, bool is_srgb) {
    double value = channel > 0 ? fmin(channel, 1) : 0;
    if (is_srgb)
        value = value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
    return (uint8_t)lround(value * 255);
}

static cy_color to_bytes(cy_linear_color c, bool is_srgb) {
    return (cy_color){encode(c.b, is_srgb), encode(c.g, is_srgb), encode(c.r, is_srgb), encode(c.a, false)};
}

static float decode(uint8_t channel) {
    double value = channel / 255.0;
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

// Hue in degrees, saturation and value take the places of red, green and blue.
static cy_linear_color to_hsv(cy_linear_color c) {
    float max = fmaxf(fmaxf(c.r, c.g), c.b), range = max - fminf(fminf(c.r, c.g), c.b), sixths = 0;
    if (range > 0 && max == c.r)
        sixths = fmodf((c.g - c.b) / range + 6, 6);
    else if (range > 0)
        sixths = max == c.g ? (c.b - c.r) / range + 2 : (c.r - c.g) / range + 4;
    return (cy_linear_color){sixths * 60, max == 0 ? 0 : range / max, max, c.a};
}

// The channel that is at its fullest at the hue `peak`.
static float channel_of(cy_linear_color hsv, double peak) {
    return (float)(hsv.b * (1 - hsv.g * cy_clamp(fabs(cy_normalize_angle(hsv.r - peak)) / 60 - 1, 0, 1)));
}

static cy_linear_color from_hsv(cy_linear_color hsv) {
    return (cy_linear_color){channel_of(hsv, 0), channel_of(hsv, 120), channel_of(hsv, 240), hsv.a};
}
#endif

PURE(LinearColor, MakeColor, (float R, float G, float B, float A DEFAULT(1.0)),
     "A colour from its channels." RECOGNISED(MAKE_STRUCT), (cy_linear_color){R, G, B, A})
FUNCTION(FORMULA, BreakColor, (LinearColor InColor), (float R, float G, float B, float A),
         "A colour's channels." RECOGNISED(BREAK_STRUCT), {
             *R = InColor.r;
             *G = InColor.g;
             *B = InColor.b;
             *A = InColor.a;
         })
FUNCTION(ACTION, LinearColor_Set, (Ref(LinearColor) InOutColor, LinearColor InColor), (),
         "Sets one colour to another.", { *InOutColor = InColor; })
FUNCTION(ACTION, LinearColor_SetRGBA,
         (Ref(LinearColor) InOutColor, float R, float G, float B, float A DEFAULT(1.0)), (),
         "Sets a colour's channels.", {
             *InOutColor = (cy_linear_color){R, G, B, A};
         })
PURE(LinearColor, LinearColor_White, (), "(1, 1, 1, 1).", (cy_linear_color){1, 1, 1, 1})
PURE(LinearColor, LinearColor_Gray, (), "(0.5, 0.5, 0.5, 1).", (cy_linear_color){0.5F, 0.5F, 0.5F, 1})
PURE(LinearColor, LinearColor_Black, (), "(0, 0, 0, 1).", (cy_linear_color){0, 0, 0, 1})
PURE(LinearColor, LinearColor_Red, (), "(1, 0, 0, 1).", (cy_linear_color){1, 0, 0, 1})
PURE(LinearColor, LinearColor_Green, (), "(0, 1, 0, 1).", (cy_linear_color){0, 1, 0, 1})
PURE(LinearColor, LinearColor_Blue, (), "(0, 0, 1, 1).", (cy_linear_color){0, 0, 1, 1})
PURE(LinearColor, LinearColor_Yellow, (), "(1, 1, 0, 1).", (cy_linear_color){1, 1, 0, 1})
PURE(LinearColor, LinearColor_Transparent, (), "(0, 0, 0, 0).", (cy_linear_color){0, 0, 0, 0})

PURE(LinearColor, Conv_DoubleToLinearColor, (double InDouble), "An opaque grey.", grey((float)InDouble, 1))
PURE(LinearColor, Conv_FloatToLinearColor, (float InFloat), "An opaque grey.", grey(InFloat, 1))
PURE(LinearColor, Conv_VectorToLinearColor, (Vector InVec), "X, Y and Z as red, green and blue, opaque.",
     (cy_linear_color){(float)InVec.x, (float)InVec.y, (float)InVec.z, 1})
PURE(Vector, Conv_LinearColorToVector, (LinearColor InLinearColor), "Red, green and blue as X, Y and Z.",
     (cy_vector){InLinearColor.r, InLinearColor.g, InLinearColor.b})
PURE(Color, Conv_LinearColorToColor, (LinearColor InLinearColor, bool InUseSRGB DEFAULT(true)),
     "The nearest colour in bytes.", to_bytes(InLinearColor, InUseSRGB))
PURE(Color, LinearColor_QuantizeRound, (LinearColor InColor), "The nearest colour in bytes, still linear.",
     to_bytes(InColor, false))
PURE(LinearColor, Conv_ColorToLinearColor, (Color InColor), "An sRGB colour, made linear.",
     (cy_linear_color){decode(InColor.r), decode(InColor.g), decode(InColor.b), (float)InColor.a / 255})

PURE(LinearColor, HSVToRGB, (float H, float S, float V, float A DEFAULT(1.0)),
     "A colour from hue in degrees, saturation and value.", from_hsv((cy_linear_color){H, S, V, A}))
FUNCTION(FORMULA, RGBToHSV, (LinearColor InColor), (float H, float S, float V, float A),
         "A colour's hue in degrees, saturation and value.", {
             cy_linear_color hsv = to_hsv(InColor);
             *H = hsv.r;
             *S = hsv.g;
             *V = hsv.b;
             *A = hsv.a;
         })
PURE(LinearColor, RGBLinearToHSV, (LinearColor RGB), "Hue, saturation and value in R, G and B.", to_hsv(RGB))
PURE(LinearColor, HSVToRGBLinear, (LinearColor HSV), "The reverse of RGBLinearToHSV.", from_hsv(HSV))
FUNCTION(FORMULA, RGBToHSV_Vector, (LinearColor RGB), (LinearColor HSV), "As RGBLinearToHSV.",
         { *HSV = to_hsv(RGB); })
FUNCTION(FORMULA, HSVToRGB_Vector, (LinearColor HSV), (LinearColor RGB), "As HSVToRGBLinear.",
         { *RGB = from_hsv(HSV); })

PURE(LinearColor, Add_LinearColorLinearColor, (LinearColor A, LinearColor B), "A + B, channel by channel.",
     CHANNELWISE(A, +, B))
PURE(LinearColor, Subtract_LinearColorLinearColor, (LinearColor A, LinearColor B),
     "A - B, channel by channel.", CHANNELWISE(A, -, B))
PURE(LinearColor, Multiply_LinearColorLinearColor, (LinearColor A, LinearColor B),
     "A * B, channel by channel.", CHANNELWISE(A, *, B))
CHECKED(LinearColor, Divide_LinearColorLinearColor, (LinearColor A, LinearColor B),
        "A / B, channel by channel. If any of B's is 0, the result is zero.",
        cy_call_divides_by_zero(call, B.r == 0 || B.g == 0 || B.b == 0 || B.a == 0, "divide by zero")
            ? grey(0, 0)
            : CHANNELWISE(A, /, B))
PURE(LinearColor, Multiply_LinearColorFloat, (LinearColor A, float B), "Each channel times B, alpha too.",
     scale(A, B))
PURE(bool, EqualEqual_LinearColorLinearColor, (LinearColor A, LinearColor B),
     "Whether no channel differs by more than 0.0001.", is_near(A, B, CY_SMALL))
PURE(bool, NotEqual_LinearColorLinearColor, (LinearColor A, LinearColor B),
     "Whether any channel differs by more than 0.0001.", !is_near(A, B, CY_SMALL))
PURE(bool, LinearColor_IsNearEqual, (LinearColor A, LinearColor B, float Tolerance DEFAULT(0.0001)),
     "Whether no channel differs by more than the tolerance.", is_near(A, B, Tolerance))

PURE(float, LinearColor_GetLuminance, (LinearColor InColor), "How bright it looks: 0.3 R + 0.59 G + 0.11 B.",
     luminance(InColor))
PURE(float, LinearColor_GetMax, (LinearColor InColor), "The largest channel, alpha included.",
     fmaxf(fmaxf(InColor.r, InColor.g), fmaxf(InColor.b, InColor.a)))
PURE(float, LinearColor_GetMin, (LinearColor InColor), "The smallest channel, alpha included.",
     fminf(fminf(InColor.r, InColor.g), fminf(InColor.b, InColor.a)))
PURE(float, LinearColor_Distance, (LinearColor C1, LinearColor C2),
     "The distance between them, over all four channels.", distance(C1, C2))
PURE(LinearColor, LinearColor_Desaturated, (LinearColor InColor, float InDesaturation),
     "The colour, blended toward a transparent grey that is as bright.",
     lerp(InColor, grey(luminance(InColor), 0), InDesaturation))
PURE(LinearColor, LinearColor_ToNewOpacity, (LinearColor InColor, float InOpacity),
     "The colour with this alpha.", (cy_linear_color){InColor.r, InColor.g, InColor.b, InOpacity})
PURE(LinearColor, LinearColorLerp, (LinearColor A, LinearColor B, float Alpha),
     "From A to B, channel by channel.", lerp(A, B, Alpha))
FUNCTION(FORMULA, LinearColorLerpUsingHSV, (LinearColor A, LinearColor B, float Alpha),
         (LinearColor ReturnValue), "From A to B, the shorter way round the hues.", {
             cy_linear_color from = to_hsv(A), to = to_hsv(B);
             to.r = from.r + (float)cy_normalize_angle(to.r - from.r);
             *ReturnValue = from_hsv(lerp(from, to, Alpha));
         })
PURE(LinearColor, CInterpTo, (LinearColor Current, LinearColor Target, float DeltaTime, float InterpSpeed),
     "One step toward Target, slowing as it nears. A speed of 0 arrives at once.",
     InterpSpeed <= 0 || distance(Current, Target) < CY_SMALL
         ? Target
         : lerp(Current, Target, (float)cy_clamp((double)DeltaTime *InterpSpeed, 0, 1)))

#define TOPIC_FILE "library/colours.c"
#define TOPIC cy_colour_functions, "KismetMathLibrary", "Colours"
#include "library/table.h"
