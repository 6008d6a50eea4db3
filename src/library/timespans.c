// Lengths of time.
#include "library/declare.h"

#include "types/calendar.h"

#ifndef LISTING
static int64_t nearest(double ticks) {
    return cy_real_to_int64(floor(ticks + 0.5));
}

static int64_t make(int64_t days, int64_t hours, int64_t minutes, int64_t seconds, int64_t ticks) {
    return CY_WRAP64(CY_WRAP64(((days * 24 + hours) * 60 + minutes) * 60 + seconds, *, CY_SECOND), +, ticks);
}

// Gives the ticks that are left over.
static int32_t split(int64_t ticks, int32_t *days, int32_t *hours, int32_t *minutes, int32_t *seconds) {
    *days = (int32_t)(ticks / CY_DAY);
    *hours = (int32_t)(ticks / CY_HOUR % 24);
    *minutes = (int32_t)(ticks / CY_MINUTE % 60);
    *seconds = (int32_t)(ticks / CY_SECOND % 60);
    return (int32_t)(ticks % CY_SECOND);
}

typedef struct frame_rate { // FrameRate
    int32_t numerator, denominator;
} frame_rate;
#endif

PURE(Timespan, MakeTimespan, (int Days, int Hours, int Minutes, int Seconds, int Milliseconds),
     "The sum of the parts.", make(Days, Hours, Minutes, Seconds, (Milliseconds)*CY_MILLISECOND))
PURE(Timespan, MakeTimespan2, (int Days, int Hours, int Minutes, int Seconds, int FractionNano),
     "The sum of the parts, the last in nanoseconds.",
     make(Days, Hours, Minutes, Seconds, FractionNano / 100))
FUNCTION(FORMULA, BreakTimespan, (Timespan InTimespan),
         (int Days, int Hours, int Minutes, int Seconds, int Milliseconds),
         "The parts, each with the timespan's sign.",
         { *Milliseconds = split(InTimespan, Days, Hours, Minutes, Seconds) / (int32_t)CY_MILLISECOND; })
FUNCTION(FORMULA, BreakTimespan2, (Timespan InTimespan),
         (int Days, int Hours, int Minutes, int Seconds, int FractionNano),
         "As BreakTimespan, with the last part in nanoseconds.",
         { *FractionNano = split(InTimespan, Days, Hours, Minutes, Seconds) * 100; })
FUNCTION(FORMULA, TimespanFromString, (string TimespanString), (Timespan Result, bool ReturnValue),
         "Reads a timespan such as 1.02:03:04.5, whose days and fraction may be left off.", {
             *ReturnValue =
                 cy_timespan_parse(cy_string_chars(TimespanString), cy_string_length(TimespanString), Result);
         })
PURE(Timespan, TimespanZeroValue, (), "No time.", 0)
PURE(Timespan, TimespanMinValue, (), "The most negative timespan.", INT64_MIN)
PURE(Timespan, TimespanMaxValue, (), "The longest timespan.", INT64_MAX)

PURE(Timespan, FromDays, (double Days), "This many days.", nearest((Days)*CY_DAY))
PURE(int, GetDays, (Timespan A), "The whole days.", (int32_t)(A / CY_DAY))
PURE(double, GetTotalDays, (Timespan A), "The whole length, in days.", (double)A / CY_DAY)
PURE(Timespan, FromHours, (double Hours), "This many hours.", nearest((Hours)*CY_HOUR))
PURE(int, GetHours, (Timespan A), "The whole hours beyond the larger parts.", (int32_t)(A / CY_HOUR % 24))
PURE(double, GetTotalHours, (Timespan A), "The whole length, in hours.", (double)A / CY_HOUR)
PURE(Timespan, FromMinutes, (double Minutes), "This many minutes.", nearest((Minutes)*CY_MINUTE))
PURE(int, GetMinutes, (Timespan A), "The whole minutes beyond the larger parts.",
     (int32_t)(A / CY_MINUTE % 60))
PURE(double, GetTotalMinutes, (Timespan A), "The whole length, in minutes.", (double)A / CY_MINUTE)
PURE(Timespan, FromSeconds, (double Seconds), "This many seconds.", nearest((Seconds)*CY_SECOND))
PURE(int, GetSeconds, (Timespan A), "The whole seconds beyond the larger parts.",
     (int32_t)(A / CY_SECOND % 60))
PURE(double, GetTotalSeconds, (Timespan A), "The whole length, in seconds.", (double)A / CY_SECOND)
PURE(Timespan, FromMilliseconds, (double Milliseconds), "This many milliseconds.",
     nearest((Milliseconds)*CY_MILLISECOND))
PURE(int, GetMilliseconds, (Timespan A), "The whole milliseconds beyond the larger parts.",
     (int32_t)(A / CY_MILLISECOND % 1000))
PURE(double, GetTotalMilliseconds, (Timespan A), "The whole length, in milliseconds.",
     (double)A / CY_MILLISECOND)

PURE(Timespan, GetDuration, (Timespan A), "A without its sign.", A < 0 ? CY_WRAP64(0, -, A) : A)
PURE(Timespan, Add_TimespanTimespan, (Timespan A, Timespan B), "A + B.", CY_WRAP64(A, +, B))
PURE(Timespan, Subtract_TimespanTimespan, (Timespan A, Timespan B), "A - B.", CY_WRAP64(A, -, B))
PURE(Timespan, Multiply_TimespanFloat, (Timespan A, double Scalar), "A * Scalar.", nearest((double)A *Scalar))
CHECKED(Timespan, Divide_TimespanFloat, (Timespan A, double Scalar), "A / Scalar.",
        cy_call_divides_by_zero(call, Scalar == 0, "divide by zero") ? 0 : nearest((double)A / Scalar))
PURE(double, TimespanRatio, (Timespan A, Timespan B), "A / B, or 0 if B is no time.",
     B ? (double)A / (double)B : 0)
PURE(bool, EqualEqual_TimespanTimespan, (Timespan A, Timespan B), "Whether A equals B.", A == B)
PURE(bool, NotEqual_TimespanTimespan, (Timespan A, Timespan B), "Whether A differs from B.", A != B)
PURE(bool, Less_TimespanTimespan, (Timespan A, Timespan B), "Whether A < B.", A < B)
PURE(bool, LessEqual_TimespanTimespan, (Timespan A, Timespan B), "Whether A <= B.", A <= B)
PURE(bool, Greater_TimespanTimespan, (Timespan A, Timespan B), "Whether A > B.", A > B)
PURE(bool, GreaterEqual_TimespanTimespan, (Timespan A, Timespan B), "Whether A >= B.", A >= B)

PURE(Struct(FrameRate, frame_rate), MakeFrameRate, (int Numerator, int Denominator DEFAULT(1)),
     "This many frames in this many seconds, each at least 1.",
     (frame_rate){Numerator < 1 ? 1 : Numerator, Denominator < 1 ? 1 : Denominator})
FUNCTION(FORMULA, BreakFrameRate, (Struct(FrameRate, frame_rate) InFrameRate),
         (int Numerator, int Denominator), "The frames, and the seconds that they take.", {
             *Numerator = InFrameRate.numerator;
             *Denominator = InFrameRate.denominator;
         })

#define TOPIC_FILE "library/timespans.c"
#define TOPIC cy_timespan_functions, "KismetMathLibrary", "Timespans"
#include "library/table.h"
