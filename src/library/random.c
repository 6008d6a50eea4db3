// Random numbers. A stream gives Unreal's sequence; with no stream they come from the world's seed.
#include "library/declare.h"

#include "library/random.h"
#include "types/geometry.h"

#ifndef LISTING
// From 0, and below 1. `stream` may be NULL, here and below.
static double fraction(const cy_call *call, cy_random_stream *stream) {
    if (!stream)
        return (double)(cy_world_random(call->world) >> 11) / 0x1p53;
    uint32_t seed = (uint32_t)stream->seed * 196314165U + 907633515U;
    stream->seed = (int32_t)seed;
    return (seed >> 9) / 0x1p23;
}

static double real_between(const cy_call *call, cy_random_stream *stream, double min, double max) {
    // A stream's sums are 32-bit.
    if (stream)
        return (float)min + (float)(max - min) * (float)fraction(call, stream);
    return cy_lerp(min, max, fraction(call, NULL));
}

// Both ends included. An empty range gives `min` and draws nothing.
static int64_t int64_between(const cy_call *call, int64_t min, int64_t max) {
    if (max < min)
        return min;
    uint64_t count = (uint64_t)max - (uint64_t)min + 1, drawn = cy_world_random(call->world);
    return CY_WRAP64(min, +, count ? drawn % count : drawn);
}

int32_t cy_random_int(const cy_call *call, cy_random_stream *stream, int64_t min, int64_t max) {
    if (!stream || max < min)
        return (int32_t)int64_between(call, min, max);
    int64_t drawn = min + (int64_t)((float)fraction(call, stream) * (float)(max - min + 1));
    return (int32_t)(drawn < max ? drawn : max);
}

static cy_vector in_box(const cy_call *call, cy_random_stream *stream, cy_vector centre, cy_vector half) {
    centre.x += half.x * real_between(call, stream, -1, 1);
    centre.y += half.y * real_between(call, stream, -1, 1);
    centre.z += half.z * real_between(call, stream, -1, 1);
    return centre;
}

// The corners of the cube are drawn again, so that every direction is as likely.
static cy_vector direction(const cy_call *call, cy_random_stream *stream) {
    for (;;) {
        cy_vector v = in_box(call, stream, cy_vector_splat(0), cy_vector_splat(1));
        double squared = cy_vector_dot(v, v);
        if (squared <= 1 && squared >= CY_SMALL)
            return cy_vector_normal(v, 0);
    }
}

static cy_vector in_cone(const cy_call *call, cy_random_stream *stream, cy_vector axis, double radians) {
    if (radians <= 0)
        return cy_vector_normal(axis, CY_TINY);
    double around = 2 * CY_PI * fraction(call, stream);
    double along = cy_lerp(1, cos(fmin(radians, CY_PI)), fraction(call, stream)),
           out = sqrt(1 - along * along);
    return cy_rotator_rotate(cy_rotator_facing(axis),
                             (cy_vector){along, out * cos(around), out * sin(around)});
}

static cy_rotator rotation(const cy_call *call, cy_random_stream *stream, bool rolls) {
    double yaw = real_between(call, stream, 0, 360), pitch = real_between(call, stream, 0, 360);
    return (cy_rotator){pitch, yaw, rolls ? real_between(call, stream, 0, 360) : 0};
}
#endif

PURE(RandomStream, MakeRandomStream, (int InitialSeed), "A stream at the start of the seed's sequence.",
     (cy_random_stream){InitialSeed, InitialSeed})
FUNCTION(FORMULA, BreakRandomStream, (RandomStream InRandomStream), (int InitialSeed),
         "The seed that the stream started from.", { *InitialSeed = InRandomStream.initial_seed; })
FUNCTION(ACTION, ResetRandomStream, (Ref(RandomStream) Stream), (), "Takes the stream back to its start.",
         { Stream->seed = Stream->initial_seed; })
FUNCTION(ACTION, SetRandomStreamSeed, (Ref(RandomStream) Stream, int NewSeed), (),
         "Starts the stream from this seed.", { Stream->seed = Stream->initial_seed = NewSeed; })
FUNCTION(ACTION, SeedRandomStream, (Ref(RandomStream) Stream), (), "Starts the stream from a random seed.",
         { Stream->seed = Stream->initial_seed = cy_random_int(call, NULL, 0, INT32_MAX); })

FUNCTION(QUERY, RandomBool, (), (bool ReturnValue), "True or false, equally likely.",
         { *ReturnValue = cy_random_int(call, NULL, 0, 1) == 1; })
FUNCTION(QUERY, RandomBoolFromStream, (Ref(RandomStream) Stream), (bool ReturnValue),
         "As RandomBool, and advances the stream.",
         { *ReturnValue = cy_random_int(call, Stream, 0, 1) == 1; })
FUNCTION(QUERY, RandomBoolWithWeight, (float Weight DEFAULT(0.5)), (bool ReturnValue),
         "True with this probability.", { *ReturnValue = Weight > 0 && Weight >= fraction(call, NULL); })
FUNCTION(QUERY, RandomBoolWithWeightFromStream, (Ref(RandomStream) Stream, float Weight DEFAULT(0.5)),
         (bool ReturnValue), "As RandomBoolWithWeight, and advances the stream.",
         { *ReturnValue = Weight > 0 && Weight >= fraction(call, Stream); })
FUNCTION(QUERY, RandomInteger, (int Max), (int ReturnValue), "From 0 to Max - 1.",
         { *ReturnValue = cy_random_int(call, NULL, 0, (int64_t)Max - 1); })
FUNCTION(QUERY, RandomIntegerFromStream, (Ref(RandomStream) Stream, int Max), (int ReturnValue),
         "As RandomInteger, and advances the stream.",
         { *ReturnValue = cy_random_int(call, Stream, 0, (int64_t)Max - 1); })
FUNCTION(QUERY, RandomIntegerInRange, (int Min, int Max), (int ReturnValue),
         "From Min to Max, both included.", { *ReturnValue = cy_random_int(call, NULL, Min, Max); })
FUNCTION(QUERY, RandomIntegerInRangeFromStream, (Ref(RandomStream) Stream, int Min, int Max),
         (int ReturnValue), "As RandomIntegerInRange, and advances the stream.",
         { *ReturnValue = cy_random_int(call, Stream, Min, Max); })
FUNCTION(QUERY, RandomInteger64, (int64 Max), (int64 ReturnValue), "From 0 to Max - 1.",
         { *ReturnValue = Max > 0 ? int64_between(call, 0, Max - 1) : 0; })
FUNCTION(QUERY, RandomInteger64InRange, (int64 Min, int64 Max), (int64 ReturnValue),
         "From Min to Max, both included.", { *ReturnValue = int64_between(call, Min, Max); })
FUNCTION(QUERY, RandomFloat, (), (double ReturnValue), "From 0, and below 1.",
         { *ReturnValue = fraction(call, NULL); })
FUNCTION(QUERY, RandomFloatFromStream, (Ref(RandomStream) Stream), (double ReturnValue),
         "As RandomFloat, and advances the stream.", { *ReturnValue = fraction(call, Stream); })
FUNCTION(QUERY, RandomFloatInRange, (double Min, double Max), (double ReturnValue), "Between Min and Max.",
         { *ReturnValue = real_between(call, NULL, Min, Max); })
FUNCTION(QUERY, RandomFloatInRangeFromStream, (Ref(RandomStream) Stream, double Min, double Max),
         (double ReturnValue), "As RandomFloatInRange, and advances the stream.",
         { *ReturnValue = real_between(call, Stream, Min, Max); })
FUNCTION(QUERY, RandomUnitVector, (), (Vector ReturnValue), "A direction, of length 1.",
         { *ReturnValue = direction(call, NULL); })
FUNCTION(QUERY, RandomUnitVectorFromStream, (Ref(RandomStream) Stream), (Vector ReturnValue),
         "As RandomUnitVector, and advances the stream.", { *ReturnValue = direction(call, Stream); })
FUNCTION(QUERY, RandomUnitVectorInConeInRadians, (Vector ConeDir, float ConeHalfAngleInRadians),
         (Vector ReturnValue), "A direction within this angle of ConeDir.",
         { *ReturnValue = in_cone(call, NULL, ConeDir, ConeHalfAngleInRadians); })
FUNCTION(QUERY, RandomUnitVectorInConeInRadiansFromStream,
         (Ref(RandomStream) Stream, Vector ConeDir, float ConeHalfAngleInRadians), (Vector ReturnValue),
         "As RandomUnitVectorInConeInRadians, and advances the stream.",
         { *ReturnValue = in_cone(call, Stream, ConeDir, ConeHalfAngleInRadians); })
FUNCTION(QUERY, RandomUnitVectorInConeInDegrees, (Vector ConeDir, float ConeHalfAngleInDegrees),
         (Vector ReturnValue), "A direction within this angle of ConeDir.",
         { *ReturnValue = in_cone(call, NULL, ConeDir, ConeHalfAngleInDegrees * CY_DEGREE); })
FUNCTION(QUERY, RandomUnitVectorInConeInDegreesFromStream,
         (Ref(RandomStream) Stream, Vector ConeDir, float ConeHalfAngleInDegrees), (Vector ReturnValue),
         "As RandomUnitVectorInConeInDegrees, and advances the stream.",
         { *ReturnValue = in_cone(call, Stream, ConeDir, ConeHalfAngleInDegrees * CY_DEGREE); })
FUNCTION(QUERY, RandomUnitVectorInCone, (Vector ConeDir, float ConeHalfAngle), (Vector ReturnValue),
         "As RandomUnitVectorInConeInRadians.",
         { *ReturnValue = in_cone(call, NULL, ConeDir, ConeHalfAngle); })
FUNCTION(QUERY, RandomPointInBoundingBox, (Vector Center, Vector HalfSize), (Vector ReturnValue),
         "A point in the box.", { *ReturnValue = in_box(call, NULL, Center, HalfSize); })
FUNCTION(QUERY, RandomPointInBoundingBoxFromStream,
         (Ref(RandomStream) Stream, Vector Center, Vector HalfSize), (Vector ReturnValue),
         "As RandomPointInBoundingBox, and advances the stream.",
         { *ReturnValue = in_box(call, Stream, Center, HalfSize); })
FUNCTION(QUERY, RandomRotator, (bool bRoll DEFAULT(false)), (Rotator ReturnValue),
         "A rotator with angles from 0 to 360. It rolls only if asked.",
         { *ReturnValue = rotation(call, NULL, bRoll); })
FUNCTION(QUERY, RandomRotatorFromStream, (Ref(RandomStream) Stream, bool bRoll DEFAULT(false)),
         (Rotator ReturnValue), "As RandomRotator, and advances the stream.",
         { *ReturnValue = rotation(call, Stream, bRoll); })

#define TOPIC_FILE "library/random.c"
#define TOPIC cy_random_functions, "KismetMathLibrary", "Random numbers"
#include "library/table.h"
