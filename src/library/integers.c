// Bytes, ints and int64s. All of their arithmetic wraps.
#include "library/declare.h"

PURE(byte, Add_ByteByte, (byte A, byte B DEFAULT(1)), "A + B.", (uint8_t)(A + B))
PURE(byte, Subtract_ByteByte, (byte A, byte B DEFAULT(1)), "A - B.", (uint8_t)(A - B))
PURE(byte, Multiply_ByteByte, (byte A, byte B), "A * B.", (uint8_t)((int)A *B))
FUNCTION(FORMULA | FAULTS, Divide_ByteByte, (byte A, byte B DEFAULT(1)), (byte ReturnValue),
         "A / B, rounded down.",
         { *ReturnValue = cy_call_divides_by_zero(call, B == 0, "divide by zero") ? 0 : A / B; })
FUNCTION(FORMULA | FAULTS, Percent_ByteByte, (byte A, byte B DEFAULT(1)), (byte ReturnValue),
         "The remainder of A / B.",
         { *ReturnValue = cy_call_divides_by_zero(call, B == 0, "modulo by zero") ? 0 : A % B; })
PURE(byte, BMin, (byte A, byte B), "The smaller of the two.", A < B ? A : B)
PURE(byte, BMax, (byte A, byte B), "The larger of the two.", A > B ? A : B)
INTRINSIC(EQUAL_BYTE, bool, EqualEqual_ByteByte, (byte A, byte B), "Whether A equals B.")
INTRINSIC(UNEQUAL_BYTE, bool, NotEqual_ByteByte, (byte A, byte B), "Whether A differs from B.")
PURE(bool, Less_ByteByte, (byte A, byte B), "Whether A < B.", A < B)
PURE(bool, LessEqual_ByteByte, (byte A, byte B), "Whether A <= B.", A <= B)
PURE(bool, Greater_ByteByte, (byte A, byte B), "Whether A > B.", A > B)
PURE(bool, GreaterEqual_ByteByte, (byte A, byte B), "Whether A >= B.", A >= B)

INTRINSIC(ADD_INT, int, Add_IntInt, (int A, int B DEFAULT(1)), "A + B.")
INTRINSIC(SUBTRACT_INT, int, Subtract_IntInt, (int A, int B DEFAULT(1)), "A - B.")
INTRINSIC(MULTIPLY_INT, int, Multiply_IntInt, (int A, int B), "A * B.")
INTRINSIC(DIVIDE_INT, int, Divide_IntInt, (int A, int B DEFAULT(1)), "A / B, rounded toward zero.")
INTRINSIC(REMAINDER_INT, int, Percent_IntInt, (int A, int B DEFAULT(1)),
          "The remainder of A / B, with the sign of A.")
INTRINSIC(ABS_INT, int, Abs_Int, (int A), "A without its sign.")
INTRINSIC(MIN_INT, int, Min, (int A, int B), "The smaller of the two.")
INTRINSIC(MAX_INT, int, Max, (int A, int B), "The larger of the two.")
INTRINSIC(AND_INT, int, And_IntInt, (int A, int B), "The bits that are set in both.")
INTRINSIC(OR_INT, int, Or_IntInt, (int A, int B), "The bits that are set in either.")
INTRINSIC(XOR_INT, int, Xor_IntInt, (int A, int B), "The bits that are set in exactly one.")
PURE(int, Not_Int, (int A), "A with every bit flipped.", ~A)
INTRINSIC(CLAMP_INT, int, Clamp, (int Value, int Min, int Max), "Value, kept between Min and Max.")
INTRINSIC(EQUAL_INT, bool, EqualEqual_IntInt, (int A, int B), "Whether A equals B.")
INTRINSIC(UNEQUAL_INT, bool, NotEqual_IntInt, (int A, int B), "Whether A differs from B.")
INTRINSIC(LESS_INT, bool, Less_IntInt, (int A, int B), "Whether A < B.")
INTRINSIC(LESS_EQUAL_INT, bool, LessEqual_IntInt, (int A, int B), "Whether A <= B.")
INTRINSIC(GREATER_INT, bool, Greater_IntInt, (int A, int B), "Whether A > B.")
INTRINSIC(GREATER_EQUAL_INT, bool, GreaterEqual_IntInt, (int A, int B), "Whether A >= B.")

INTRINSIC(ADD_INT64, int64, Add_Int64Int64, (int64 A, int64 B DEFAULT(1)), "A + B.")
INTRINSIC(SUBTRACT_INT64, int64, Subtract_Int64Int64, (int64 A, int64 B DEFAULT(1)), "A - B.")
INTRINSIC(MULTIPLY_INT64, int64, Multiply_Int64Int64, (int64 A, int64 B), "A * B.")
INTRINSIC(DIVIDE_INT64, int64, Divide_Int64Int64, (int64 A, int64 B DEFAULT(1)),
          "A / B, rounded toward zero.")
INTRINSIC(REMAINDER_INT64, int64, Percent_Int64Int64, (int64 A, int64 B DEFAULT(1)),
          "The remainder of A / B, with the sign of A.")
PURE(int64, Abs_Int64, (int64 A), "A without its sign.", A < 0 ? CY_WRAP64(0, -, A) : A)
PURE(int64, MinInt64, (int64 A, int64 B), "The smaller of the two.", A < B ? A : B)
PURE(int64, MaxInt64, (int64 A, int64 B), "The larger of the two.", A > B ? A : B)
PURE(int64, And_Int64Int64, (int64 A, int64 B), "The bits that are set in both.", (int64_t)A &B)
PURE(int64, Or_Int64Int64, (int64 A, int64 B), "The bits that are set in either.", A | B)
PURE(int64, Xor_Int64Int64, (int64 A, int64 B), "The bits that are set in exactly one.", A ^ B)
PURE(int64, Not_Int64, (int64 A), "A with every bit flipped.", ~A)
INTRINSIC(EQUAL_INT64, bool, EqualEqual_Int64Int64, (int64 A, int64 B), "Whether A equals B.")
INTRINSIC(UNEQUAL_INT64, bool, NotEqual_Int64Int64, (int64 A, int64 B), "Whether A differs from B.")
INTRINSIC(LESS_INT64, bool, Less_Int64Int64, (int64 A, int64 B), "Whether A < B.")
INTRINSIC(LESS_EQUAL_INT64, bool, LessEqual_Int64Int64, (int64 A, int64 B), "Whether A <= B.")
INTRINSIC(GREATER_INT64, bool, Greater_Int64Int64, (int64 A, int64 B), "Whether A > B.")
INTRINSIC(GREATER_EQUAL_INT64, bool, GreaterEqual_Int64Int64, (int64 A, int64 B), "Whether A >= B.")

PURE(int, SignOfInteger, (int A), "-1, 0 or 1, as A is negative, zero or positive.", (A > 0) - (A < 0))
PURE(int64, SignOfInteger64, (int64 A), "-1, 0 or 1, as A is negative, zero or positive.", (A > 0) - (A < 0))
PURE(int64, ClampInt64, (int64 Value, int64 Min, int64 Max), "Value, kept between Min and Max.",
     Value < Min ? Min : (Value < Max ? Value : Max))

#define TOPIC_FILE "library/integers.c"
#define TOPIC cy_integer_functions, "KismetMathLibrary", "Integers"
#include "library/table.h"
