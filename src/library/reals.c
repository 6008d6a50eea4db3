// Real numbers. A Blueprint's Float is a double.
#include "library/declare.h"

#ifndef LISTING
static double divide_whole(const cy_call *call, double dividend, double divisor, double *rest) {
    *rest = 0;
    if (cy_call_divides_by_zero(call, divisor == 0, "modulo by zero"))
        return 0;
    *rest = fmod(dividend, divisor);
    return round((dividend - *rest) / divisor);
}
#endif

INTRINSIC(ADD_REAL, double, Add_DoubleDouble, (double A, double B DEFAULT(1.0)),
          "A + B." FORMERLY(Add_FloatFloat))
INTRINSIC(SUBTRACT_REAL, double, Subtract_DoubleDouble, (double A, double B DEFAULT(1.0)),
          "A - B." FORMERLY(Subtract_FloatFloat))
INTRINSIC(MULTIPLY_REAL, double, Multiply_DoubleDouble, (double A, double B),
          "A * B." FORMERLY(Multiply_FloatFloat))
INTRINSIC(DIVIDE_REAL, double, Divide_DoubleDouble, (double A, double B DEFAULT(1.0)),
          "A / B." FORMERLY(Divide_FloatFloat))
FUNCTION(FORMULA | FAULTS, Percent_FloatFloat, (double A, double B DEFAULT(1.0)), (double ReturnValue),
         "The remainder of A / B, with the sign of A.",
         { *ReturnValue = cy_call_divides_by_zero(call, B == 0, "modulo by zero") ? 0 : fmod(A, B); })
PURE(double, Multiply_IntFloat, (int A, double B), "A * B.", (double)A *B)
INTRINSIC(EQUAL_REAL, bool, EqualEqual_DoubleDouble, (double A, double B),
          "Whether A equals B." FORMERLY(EqualEqual_FloatFloat))
INTRINSIC(UNEQUAL_REAL, bool, NotEqual_DoubleDouble, (double A, double B),
          "Whether A differs from B." FORMERLY(NotEqual_FloatFloat))
INTRINSIC(LESS_REAL, bool, Less_DoubleDouble, (double A, double B),
          "Whether A < B." FORMERLY(Less_FloatFloat))
INTRINSIC(LESS_EQUAL_REAL, bool, LessEqual_DoubleDouble, (double A, double B),
          "Whether A <= B." FORMERLY(LessEqual_FloatFloat))
INTRINSIC(GREATER_REAL, bool, Greater_DoubleDouble, (double A, double B),
          "Whether A > B." FORMERLY(Greater_FloatFloat))
INTRINSIC(GREATER_EQUAL_REAL, bool, GreaterEqual_DoubleDouble, (double A, double B),
          "Whether A >= B." FORMERLY(GreaterEqual_FloatFloat))
PURE(bool, NearlyEqual_FloatFloat, (double A, double B, double ErrorTolerance DEFAULT(0.000001)),
     "Whether A and B differ by no more than the tolerance.", fabs(A - B) <= ErrorTolerance)

INTRINSIC(ABS_REAL, double, Abs, (double A), "A without its sign.")
INTRINSIC(SQRT_REAL, double, Sqrt, (double A), "The square root of A.")
INTRINSIC(MIN_REAL, double, FMin, (double A, double B), "The smaller of the two.")
INTRINSIC(MAX_REAL, double, FMax, (double A, double B), "The larger of the two.")
INTRINSIC(CLAMP_REAL, double, FClamp, (double Value, double Min DEFAULT(0.0), double Max DEFAULT(1.0)),
          "Value, kept between Min and Max.")

INTRINSIC(TRUNCATE_REAL, int, FTrunc, (double A), "A, rounded toward zero.")
INTRINSIC(FLOOR_REAL, int, FFloor, (double A), "A, rounded down.")
PURE(int, FCeil, (double A), "A, rounded up.", cy_real_to_int(ceil(A)))
PURE(int, Round, (double A), "The nearest int. A half goes up, so -2.5 gives -2.",
     cy_real_to_int(floor(A + 0.5)))
PURE(int64, FTrunc64, (double A), "A, rounded toward zero.", cy_real_to_int64(A))

PURE(int64, FFloor64, (double A), "A, rounded down.", cy_real_to_int64(floor(A)))
PURE(int64, FCeil64, (double A), "A, rounded up.", cy_real_to_int64(ceil(A)))
PURE(int64, Round64, (double A), "The nearest int64. A half goes up.", cy_real_to_int64(floor(A + 0.5)))
PURE(double, Fraction, (double A), "The part of A after the point, with the sign of A.", A - trunc(A))
PURE(double, SignOfFloat, (double A), "-1, 0 or 1, as A is negative, zero or positive.", (A > 0) - (A < 0))

PURE(double, SafeDivide, (double A, double B), "A / B, or 0 with no warning if B is 0.", B == 0 ? 0 : A / B)
FUNCTION(FORMULA | FAULTS, FMod, (double Dividend, double Divisor), (double Remainder, int ReturnValue),
         "How many whole times Divisor goes into Dividend, and what is left over.",
         { *ReturnValue = cy_real_to_int(divide_whole(call, Dividend, Divisor, Remainder)); })
FUNCTION(FORMULA | FAULTS, FMod64, (double Dividend, double Divisor), (double Remainder, int64 ReturnValue),
         "As FMod, with an int64 result.",
         { *ReturnValue = cy_real_to_int64(divide_whole(call, Dividend, Divisor, Remainder)); })

INTRINSIC(SQUARE_REAL, double, Square, (double A), "A times itself.")
PURE(double, MultiplyMultiply_FloatFloat, (double Base, double Exp), "Base to the power Exp.", pow(Base, Exp))
PURE(double, Exp, (double A), "e to the power A.", exp(A))
PURE(double, Loge, (double A), "The natural logarithm of A.", log(A))
CHECKED(double, Log, (double A, double Base DEFAULT(1.0)),
        "The power of Base that gives A. Base 1 divides by zero.",
        cy_call_divides_by_zero(call, Base == 1, "divide by zero") ? 0 : log(A) / log(Base))
PURE(double, Hypotenuse, (double Width, double Height), "The long side of a right triangle.",
     hypot(Width, Height))

#define TOPIC_FILE "library/reals.c"
#define TOPIC cy_real_functions, "KismetMathLibrary", "Floats"
#include "library/table.h"
