// From one kind of number to another.
#include "library/declare.h"

PURE(byte, Conv_BoolToByte, (bool InBool), "1 for true and 0 for false.", InBool)
INTRINSIC(BOOL_TO_INT, int, Conv_BoolToInt, (bool InBool), "1 for true and 0 for false.")
PURE(double, Conv_BoolToDouble, (bool InBool), "1 for true and 0 for false." FORMERLY(Conv_BoolToFloat),
     InBool)

INTRINSIC(BYTE_TO_INT, int, Conv_ByteToInt, (byte InByte), "The same number.")
PURE(int64, Conv_ByteToInt64, (byte InByte), "The same number.", InByte)
PURE(double, Conv_ByteToDouble, (byte InByte), "The same number." FORMERLY(Conv_ByteToFloat), InByte)

PURE(bool, Conv_IntToBool, (int InInt), "Whether the number is other than 0.", InInt != 0)
INTRINSIC(INT_TO_BYTE, byte, Conv_IntToByte, (int InInt), "The lowest 8 bits.")
INTRINSIC(INT_TO_INT64, int64, Conv_IntToInt64, (int InInt), "The same number.")
INTRINSIC(INT_TO_REAL, double, Conv_IntToDouble, (int InInt), "The same number." FORMERLY(Conv_IntToFloat))

PURE(byte, Conv_Int64ToByte, (int64 InInt), "The lowest 8 bits.", (uint8_t)InInt)
INTRINSIC(INT64_TO_INT, int, Conv_Int64ToInt, (int64 InInt), "The lowest 32 bits.")
PURE(double, Conv_Int64ToDouble, (int64 InInt), "The nearest double.", (double)InInt)

INTRINSIC(FLOAT_TO_REAL, double, Conv_FloatToDouble, (float InFloat), "The same number.")
INTRINSIC(REAL_TO_FLOAT, float, Conv_DoubleToFloat, (double InDouble), "The nearest 32-bit float.")
PURE(int64, Conv_DoubleToInt64, (double InDouble), "The number, rounded toward zero.",
     cy_real_to_int64(InDouble))

#define TOPIC_FILE "library/conversions.c"
#define TOPIC cy_conversion_functions, "KismetMathLibrary", "Conversions"
#include "library/table.h"
