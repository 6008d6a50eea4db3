// Angles. A function takes and gives radians unless its name says degrees.
#include "library/declare.h"

#include "types/geometry.h"

#ifndef LISTING
// An angle outside the arc goes to the nearer end.
static double clamp_angle(double angle, double min, double max) {
    double arc = fmod(max - min, 360), half = (arc < 0 ? arc + 360 : arc) / 2, middle = min + half;
    return cy_normalize_angle(middle + cy_clamp(cy_normalize_angle(angle - middle), -half, half));
}
#endif

PURE(double, GetPI, (), "Pi.", CY_PI)
PURE(double, GetTAU, (), "Two pi.", 2 * CY_PI)
PURE(double, MultiplyByPi, (double Value), "Value times pi.", (Value)*CY_PI)
PURE(double, DegreesToRadians, (double A), "The angle in radians.", (A)*CY_DEGREE)
PURE(double, RadiansToDegrees, (double A), "The angle in degrees.", A / CY_DEGREE)

PURE(double, Sin, (double A), "The sine of A radians.", sin(A))
PURE(double, Cos, (double A), "The cosine of A radians.", cos(A))
PURE(double, Tan, (double A), "The tangent of A radians.", tan(A))
PURE(double, Asin, (double A), "The inverse sine in radians. A is kept between -1 and 1.",
     asin(cy_clamp(A, -1, 1)))
PURE(double, Acos, (double A), "The inverse cosine in radians. A is kept between -1 and 1.",
     acos(cy_clamp(A, -1, 1)))
PURE(double, Atan, (double A), "The inverse tangent in radians.", atan(A))
PURE(double, Atan2, (double Y, double X), "The angle of the point (X, Y) in radians.", atan2(Y, X))

PURE(double, DegSin, (double A), "The sine of A degrees.", sin((A)*CY_DEGREE))
PURE(double, DegCos, (double A), "The cosine of A degrees.", cos((A)*CY_DEGREE))
PURE(double, DegTan, (double A), "The tangent of A degrees.", tan((A)*CY_DEGREE))
PURE(double, DegAsin, (double A), "The inverse sine in degrees. A is kept between -1 and 1.",
     asin(cy_clamp(A, -1, 1)) / CY_DEGREE)
PURE(double, DegAcos, (double A), "The inverse cosine in degrees. A is kept between -1 and 1.",
     acos(cy_clamp(A, -1, 1)) / CY_DEGREE)
PURE(double, DegAtan, (double A), "The inverse tangent in degrees.", atan(A) / CY_DEGREE)
PURE(double, DegAtan2, (double Y, double X), "The angle of the point (X, Y) in degrees.",
     atan2(Y, X) / CY_DEGREE)

PURE(double, NormalizeAxis, (double Angle), "The same angle, above -180 and up to 180 degrees.",
     cy_normalize_angle(Angle))
PURE(double, ClampAxis, (double Angle), "The same angle, from 0 and below 360 degrees.",
     fmod(fmod(Angle, 360) + 360, 360))
PURE(double, ClampAngle, (double AngleDegrees, double MinAngleDegrees, double MaxAngleDegrees),
     "The angle, kept on the arc that runs clockwise from the minimum to the maximum.",
     clamp_angle(AngleDegrees, MinAngleDegrees, MaxAngleDegrees))
PURE(float, MakePulsatingValue,
     (float InCurrentTime, float InPulsesPerSecond DEFAULT(1.0), float InPhase DEFAULT(0.0)),
     "A wave between 0 and 1 that starts at 1. The phase is a fraction of one pulse.",
     (float)(0.5 + 0.5 * cos(2 * CY_PI * (InPhase + (double)InCurrentTime * InPulsesPerSecond))))

#define TOPIC_FILE "library/trigonometry.c"
#define TOPIC cy_trigonometry_functions, "KismetMathLibrary", "Trigonometry"
#include "library/table.h"
