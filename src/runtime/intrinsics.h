// Library functions that back ends run without a call. One row gives each its meaning, and the opcodes and
// the library's native function both derive from it.
#ifndef CY_RUNTIME_INTRINSICS_H
#define CY_RUNTIME_INTRINSICS_H

#include "types/arithmetic.h"
#include "types/core_structs.h"

#include <math.h>
#include <stdbool.h>

// clang-format off

// X(name, result type, type of a, expression)
#define CY_UNARY_INTRINSICS(X)                                \
    X(NOT,           bool,    bool,    !a)                    \
    X(ABS_INT,       int32_t, int32_t, a < 0 ? CY_WRAP32(0, -, a) : a) \
    X(ABS_REAL,      double,  double,  fabs(a))               \
    X(SQRT_REAL,     double,  double,  sqrt(a))               \
    X(INT_TO_REAL,   double,  int32_t, (double)a)             \
    X(TRUNCATE_REAL, int32_t, double,  cy_real_to_int(a))     \
    X(FLOOR_REAL,    int32_t, double,  cy_real_to_int(floor(a))) \
    X(FLOAT_TO_REAL, double,  float,   (double)a)             \
    X(REAL_TO_FLOAT, float,   double,  (float)a)              \
    X(SQUARE_REAL,   double,  double,  a * a)                 \
    X(BOOL_TO_INT,   int32_t, bool,    (int32_t)a)            \
    X(BYTE_TO_INT,   int32_t, uint8_t, (int32_t)a)            \
    X(INT_TO_BYTE,   uint8_t, int32_t, (uint8_t)a)            \
    X(INT_TO_INT64,  int64_t, int32_t, (int64_t)a)            \
    X(INT64_TO_INT,  int32_t, int64_t, (int32_t)(uint32_t)a)  \
    X(VECTOR_SQUARE, double,  cy_vector, a.x * a.x + a.y * a.y + a.z * a.z) \
    X(VECTOR_LENGTH, double,  cy_vector, sqrt(a.x * a.x + a.y * a.y + a.z * a.z))

// X(name, result type, type of a, type of b, expression)
#define CY_BINARY_INTRINSICS(X)                                              \
    X(AND,             bool,    bool,    bool,    a && b)                    \
    X(OR,              bool,    bool,    bool,    a || b)                    \
    X(ADD_INT,         int32_t, int32_t, int32_t, CY_WRAP32(a, +, b))        \
    X(SUBTRACT_INT,    int32_t, int32_t, int32_t, CY_WRAP32(a, -, b))        \
    X(MULTIPLY_INT,    int32_t, int32_t, int32_t, CY_WRAP32(a, *, b))        \
    X(MIN_INT,         int32_t, int32_t, int32_t, a < b ? a : b)             \
    X(MAX_INT,         int32_t, int32_t, int32_t, a > b ? a : b)             \
    X(AND_INT,         int32_t, int32_t, int32_t, a & b)                     \
    X(OR_INT,          int32_t, int32_t, int32_t, a | b)                     \
    X(XOR_INT,         int32_t, int32_t, int32_t, a ^ b)                     \
    X(ADD_INT64,       int64_t, int64_t, int64_t, CY_WRAP64(a, +, b))        \
    X(SUBTRACT_INT64,  int64_t, int64_t, int64_t, CY_WRAP64(a, -, b))        \
    X(MULTIPLY_INT64,  int64_t, int64_t, int64_t, CY_WRAP64(a, *, b))        \
    X(EQUAL_INT64,         bool, int64_t, int64_t, a == b)                   \
    X(UNEQUAL_INT64,       bool, int64_t, int64_t, a != b)                   \
    X(LESS_INT64,          bool, int64_t, int64_t, a < b)                    \
    X(LESS_EQUAL_INT64,    bool, int64_t, int64_t, a <= b)                   \
    X(GREATER_INT64,       bool, int64_t, int64_t, a > b)                    \
    X(GREATER_EQUAL_INT64, bool, int64_t, int64_t, a >= b)                   \
    X(ADD_REAL,        double,  double,  double,  a + b)                     \
    X(SUBTRACT_REAL,   double,  double,  double,  a - b)                     \
    X(MULTIPLY_REAL,   double,  double,  double,  a * b)                     \
    X(MIN_REAL,        double,  double,  double,  a < b ? a : b)             \
    X(MAX_REAL,        double,  double,  double,  a > b ? a : b)             \
    X(ADD_VECTOR,      cy_vector, cy_vector, cy_vector, ((cy_vector){a.x + b.x, a.y + b.y, a.z + b.z})) \
    X(SUBTRACT_VECTOR, cy_vector, cy_vector, cy_vector, ((cy_vector){a.x - b.x, a.y - b.y, a.z - b.z})) \
    X(MULTIPLY_VECTOR, cy_vector, cy_vector, cy_vector, ((cy_vector){a.x * b.x, a.y * b.y, a.z * b.z})) \
    X(SCALE_VECTOR,    cy_vector, cy_vector, double,    ((cy_vector){a.x * b, a.y * b, a.z * b}))       \
    X(DOT_VECTOR,      double,    cy_vector, cy_vector, a.x * b.x + a.y * b.y + a.z * b.z)

// X(name, type of the result, a and b, type of c, expression)
#define CY_TERNARY_INTRINSICS(X)                                   \
    X(CLAMP_INT,   int32_t, int32_t, a < b ? b : (a < c ? a : c))  \
    X(CLAMP_REAL,  double,  double,  a < b ? b : (a < c ? a : c))  \
    X(LERP_REAL,   double,  double,  a + (b - a) * c)              \
    X(SELECT_INT,  int32_t, bool,    c ? a : b)                    \
    X(SELECT_REAL, double,  bool,    c ? a : b)

// When b is zero these fault with the message and give 0.
// X(name, type, expression, message)
#define CY_DIVIDING_INTRINSICS(X)                                      \
    X(DIVIDE_INT,      int32_t, cy_divide_int(a, b),      "divide by zero") \
    X(REMAINDER_INT,   int32_t, cy_remainder_int(a, b),   "modulo by zero") \
    X(DIVIDE_INT64,    int64_t, cy_divide_int64(a, b),    "divide by zero") \
    X(REMAINDER_INT64, int64_t, cy_remainder_int64(a, b), "modulo by zero") \
    X(DIVIDE_REAL,     double,  a / b,                    "divide by zero")

// X(name, type, operator)
#define CY_COMPARING_INTRINSICS(X)    \
    X(EQUAL_BYTE,         uint8_t, ==) \
    X(UNEQUAL_BYTE,       uint8_t, !=) \
    X(EQUAL_INT,          int32_t, ==) \
    X(UNEQUAL_INT,        int32_t, !=) \
    X(LESS_INT,           int32_t, <)  \
    X(LESS_EQUAL_INT,     int32_t, <=) \
    X(GREATER_INT,        int32_t, >)  \
    X(GREATER_EQUAL_INT,  int32_t, >=) \
    X(EQUAL_REAL,         double,  ==) \
    X(UNEQUAL_REAL,       double,  !=) \
    X(LESS_REAL,          double,  <)  \
    X(LESS_EQUAL_REAL,    double,  <=) \
    X(GREATER_REAL,       double,  >)  \
    X(GREATER_EQUAL_REAL, double,  >=)

// These keep their native function in the library. The mark lets the compiler recognise them and take a
// shorter way where it has one. The comments give the parameters.
#define CY_RECOGNISED_INTRINSICS(X) \
    X(MAKE_STRUCT)   /* the members, by name -> the struct */ \
    X(BREAK_STRUCT)  /* the struct -> the members, by name */ \
    X(ARRAY_LENGTH)  /* array -> int */ \
    X(ARRAY_LAST)    /* array -> its last index */ \
    X(ARRAY_HAS)     /* array, index -> bool */ \
    X(ARRAY_ADD)     /* array &, item -> int */ \
    X(ARRAY_SET)     /* array &, index, item, size to fit */ \
    X(MAP_FIND)      /* map, key -> value, bool */ \
    X(MAP_ADD)       /* map &, key, value */ \
    X(SET_ADD)       /* set &, key */ \
    X(KEY_CONTAINED) /* set or map, key -> bool */ \
    X(KEY_REMOVE)    /* set or map &, key -> bool */ \
    X(SAME_STRING)   /* string, string -> bool; these two mind case */ \
    X(OTHER_STRING)  \
    X(SAME_NAME)     /* The same, of names or strings, ignoring case */ \
    X(OTHER_NAME)    \
    X(STRING_LENGTH) /* string -> int */ \
    X(STRING_CONCAT) /* string, string -> string */ \
    X(INT_TO_STRING) /* int -> string */

// clang-format on

typedef enum cy_intrinsic {
    CY_INTRINSIC_NONE,
#define CY_ROW(name, ...) CY_INTRINSIC_##name,
    CY_UNARY_INTRINSICS(CY_ROW) CY_BINARY_INTRINSICS(CY_ROW) CY_DIVIDING_INTRINSICS(CY_ROW)
        CY_COMPARING_INTRINSICS(CY_ROW) CY_TERNARY_INTRINSICS(CY_ROW)
#undef CY_ROW
#define CY_ROW(name) CY_INTRINSIC_##name,
            CY_RECOGNISED_INTRINSICS(CY_ROW)
#undef CY_ROW
                CY_INTRINSIC_COUNT
} cy_intrinsic;

#endif
