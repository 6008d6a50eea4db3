// Arithmetic that C leaves undefined, defined once for the library and every back end.
#ifndef CY_TYPES_ARITHMETIC_H
#define CY_TYPES_ARITHMETIC_H

#include <stdint.h>

// Integers wrap: CY_WRAP32(a, +, b).
#define CY_WRAP32(a, op, b) ((int32_t)((uint32_t)(a)op(uint32_t)(b)))
#define CY_WRAP64(a, op, b) ((int64_t)((uint64_t)(a)op(uint64_t)(b)))

// The divisor is not 0. The minimum divided by -1 is the minimum.
static inline int32_t cy_divide_int(int32_t a, int32_t b) {
    return b == -1 ? CY_WRAP32(0, -, a) : a / b;
}

static inline int32_t cy_remainder_int(int32_t a, int32_t b) {
    return b == -1 ? 0 : a % b;
}

static inline int64_t cy_divide_int64(int64_t a, int64_t b) {
    return b == -1 ? CY_WRAP64(0, -, a) : a / b;
}

static inline int64_t cy_remainder_int64(int64_t a, int64_t b) {
    return b == -1 ? 0 : a % b;
}

// Toward zero, saturating. NaN gives 0.
static inline int32_t cy_real_to_int(double value) {
    if (value > -2147483649.0 && value < 2147483648.0)
        return (int32_t)value;
    return value > 0 ? INT32_MAX : value < 0 ? INT32_MIN : 0;
}

static inline int64_t cy_real_to_int64(double value) {
    if (value >= -9223372036854775808.0 && value < 9223372036854775808.0)
        return (int64_t)value;
    return value > 0 ? INT64_MAX : value < 0 ? INT64_MIN : 0;
}

#endif
