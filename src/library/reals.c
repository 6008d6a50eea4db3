// Real numbers. A Blueprint's Float is a double.
#include "library/declare.h"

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
PURE(double, FClamp, (double Value, double Min DEFAULT(0.0), double Max DEFAULT(1.0)),
     "Value, kept between Min and Max.", Value < Min ? Min : (Value < Max ? Value : Max))

INTRINSIC(TRUNCATE_REAL, int, FTrunc, (double A), "A, rounded toward zero.")
INTRINSIC(FLOOR_REAL, int, FFloor, (double A), "A, rounded down.")
PURE(int, FCeil, (double A), "A, rounded up.", cy_real_to_int(ceil(A)))
PURE(int, Round, (double A), "The nearest int. A half goes up, so -2.5 gives -2.",
     cy_real_to_int(floor(A + 0.5)))
PURE(int64, FTrunc64, (double A), "A, rounded toward zero.", cy_real_to_int64(A))

#define TOPIC_FILE "library/reals.c"
#define TOPIC cy_real_functions, "KismetMathLibrary", "Floats"
#include "library/table.h"
