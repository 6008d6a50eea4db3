// Numbers within ranges, and the ranges of arrays.
#include "library/declare.h"

#include "types/geometry.h"

#ifndef LISTING
#define IN_RANGE ((InclusiveMin ? Value >= Min : Value > Min) && (InclusiveMax ? Value <= Max : Value < Max))

#define FIND_EXTREME(type, array, beats, index, value) \
    const type *items = (array)->items;                \
    *(index) = (array)->count ? 0 : -1;                \
    for (int32_t i = 1; i < (array)->count; i++)       \
        if (items[i] beats items[*(index)])            \
            *(index) = i;                              \
    *(value) = (array)->count ? items[*(index)] : 0

static double fraction_of(double value, double from, double to) {
    return fabs(to - from) <= CY_TINY ? value >= to : (value - from) / (to - from);
}

static double wrap(double value, double min, double max) {
    if (max <= min)
        return max;
    if (value >= min && value <= max)
        return value;
    double past = fmod(value < min ? min - value : value - max, max - min);
    if (value < min)
        return past == 0 ? min : max - past;
    return past == 0 ? max : min + past;
}

// The gradient of the noise at a whole number, from -1 to 1.
static double slope_at(double point) {
    return (double)(cy_key_mix((uint64_t)cy_real_to_int64(point) + 1) % 2001) / 1000 - 1;
}

static double noise(double value) {
    double start = floor(value), t = value - start, fade = t * t * t * (t * (t * 6 - 15) + 10);
    return 2 * cy_lerp(slope_at(start) * t, slope_at(start + 1) * (t - 1), fade);
}
#endif

PURE(bool, InRange_IntInt,
     (int Value, int Min, int Max, bool InclusiveMin DEFAULT(true), bool InclusiveMax DEFAULT(true)),
     "Whether Value is between Min and Max.", IN_RANGE)
PURE(bool, InRange_Int64Int64,
     (int64 Value, int64 Min, int64 Max, bool InclusiveMin DEFAULT(true), bool InclusiveMax DEFAULT(true)),
     "Whether Value is between Min and Max.", IN_RANGE)
PURE(bool, InRange_FloatFloat,
     (double Value, double Min, double Max, bool InclusiveMin DEFAULT(true), bool InclusiveMax DEFAULT(true)),
     "Whether Value is between Min and Max.", IN_RANGE)

PURE(double, MapRangeUnclamped,
     (double Value, double InRangeA, double InRangeB, double OutRangeA, double OutRangeB),
     "What lies as far through the output range as Value does through the input range." FORMERLY(MapRange),
     cy_lerp(OutRangeA, OutRangeB, fraction_of(Value, InRangeA, InRangeB)))
PURE(double, MapRangeClamped,
     (double Value, double InRangeA, double InRangeB, double OutRangeA, double OutRangeB),
     "As MapRangeUnclamped, kept within the output range.",
     cy_lerp(OutRangeA, OutRangeB, cy_clamp(fraction_of(Value, InRangeA, InRangeB), 0, 1)))
PURE(double, NormalizeToRange, (double Value, double RangeMin, double RangeMax),
     "How far Value lies from the lower end, 0, to the upper, 1.",
     fraction_of(Value, fmin(RangeMin, RangeMax), fmax(RangeMin, RangeMax)))
PURE(double, InverseLerp, (double A, double B, double Value),
     "The Alpha for which Lerp gives Value, or 0 if A equals B.", A == B ? 0 : (Value - A) / (B - A))
PURE(int, Wrap, (int Value, int Min DEFAULT(0), int Max DEFAULT(100)),
     "Value, moved by steps of Max - Min until it is between them.", cy_real_to_int(wrap(Value, Min, Max)))
PURE(double, FWrap, (double Value, double Min DEFAULT(0.0), double Max DEFAULT(1.0)),
     "Value, moved by steps of Max - Min until it is between them.", wrap(Value, Min, Max))
PURE(double, GridSnap_Float, (double Location, double GridSize),
     "The nearest multiple of GridSize. A size of 0 changes nothing.", cy_snap(Location, GridSize))
PURE(float, PerlinNoise1D, (float Value), "Smooth noise between -1 and 1, which is 0 at whole numbers.",
     (float)noise(Value))

FUNCTION(FORMULA, MinOfByteArray, (Array(byte) ByteArray), (int IndexOfMinValue, byte MinValue),
         "The first of the smallest items, and its index: -1 if the array is empty.",
         { FIND_EXTREME(uint8_t, ByteArray, <, IndexOfMinValue, MinValue); })
FUNCTION(FORMULA, MaxOfByteArray, (Array(byte) ByteArray), (int IndexOfMaxValue, byte MaxValue),
         "The first of the largest items, and its index: -1 if the array is empty.",
         { FIND_EXTREME(uint8_t, ByteArray, >, IndexOfMaxValue, MaxValue); })
FUNCTION(FORMULA, MinOfIntArray, (Array(int) IntArray), (int IndexOfMinValue, int MinValue),
         "The first of the smallest items, and its index: -1 if the array is empty.",
         { FIND_EXTREME(int32_t, IntArray, <, IndexOfMinValue, MinValue); })
FUNCTION(FORMULA, MaxOfIntArray, (Array(int) IntArray), (int IndexOfMaxValue, int MaxValue),
         "The first of the largest items, and its index: -1 if the array is empty.",
         { FIND_EXTREME(int32_t, IntArray, >, IndexOfMaxValue, MaxValue); })
FUNCTION(FORMULA, MinOfFloatArray, (Array(double) FloatArray), (int IndexOfMinValue, double MinValue),
         "The first of the smallest items, and its index: -1 if the array is empty.",
         { FIND_EXTREME(double, FloatArray, <, IndexOfMinValue, MinValue); })
FUNCTION(FORMULA, MaxOfFloatArray, (Array(double) FloatArray), (int IndexOfMaxValue, double MaxValue),
         "The first of the largest items, and its index: -1 if the array is empty.",
         { FIND_EXTREME(double, FloatArray, >, IndexOfMaxValue, MaxValue); })

#define TOPIC_FILE "library/ranges.c"
#define TOPIC cy_range_functions, "KismetMathLibrary", "Ranges"
#include "library/table.h"
