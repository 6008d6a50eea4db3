// For each expression in runtime/intrinsics.h: the native intrinsic_<ROW>, and the flag FAULTS_IN_<ROW>.
#ifndef CY_LIBRARY_INTRINSIC_NATIVES_H
#define CY_LIBRARY_INTRINSIC_NATIVES_H

#include "runtime/call.h"
#include "runtime/faults.h"
#include "runtime/intrinsics.h"

// Gives `is_zero` back, after a fault if it is true.
static inline bool cy_call_divides_by_zero(const cy_call *call, bool is_zero, const char *message) {
    if (is_zero)
        cy_fault_zero_divisor(call->world, call->site, message);
    return is_zero;
}

#define CY_UNARY(row, result, a_type, expression)       \
    enum { FAULTS_IN_##row = 0 };                       \
    static inline void intrinsic_##row(cy_call *call) { \
        a_type a = CY_ARGUMENT(call, 0, a_type);        \
        CY_ARGUMENT(call, 1, result) = expression;      \
    }
#define CY_OF_TWO(row, faults, result, a_type, b_type, expression) \
    enum { FAULTS_IN_##row = faults };                             \
    static inline void intrinsic_##row(cy_call *call) {            \
        a_type a = CY_ARGUMENT(call, 0, a_type);                   \
        b_type b = CY_ARGUMENT(call, 1, b_type);                   \
        CY_ARGUMENT(call, 2, result) = expression;                 \
    }
#define CY_BINARY(row, result, a_type, b_type, expression) \
    CY_OF_TWO(row, 0, result, a_type, b_type, expression)
#define CY_COMPARING(row, type, comparison) CY_OF_TWO(row, 0, bool, type, type, a comparison b)
#define CY_DIVIDING(row, type, expression, message)         \
    CY_OF_TWO(row, CY_FUNCTION_MAY_FAULT, type, type, type, \
              cy_call_divides_by_zero(call, b == 0, message) ? 0 : (expression))
#define CY_TERNARY(row, type, c_type, expression)                            \
    enum { FAULTS_IN_##row = 0 };                                            \
    static inline void intrinsic_##row(cy_call *call) {                      \
        type a = CY_ARGUMENT(call, 0, type), b = CY_ARGUMENT(call, 1, type); \
        c_type c = CY_ARGUMENT(call, 2, c_type);                             \
        CY_ARGUMENT(call, 3, type) = expression;                             \
    }

CY_TERNARY_INTRINSICS(CY_TERNARY)
CY_UNARY_INTRINSICS(CY_UNARY)
CY_BINARY_INTRINSICS(CY_BINARY)
CY_COMPARING_INTRINSICS(CY_COMPARING)
CY_DIVIDING_INTRINSICS(CY_DIVIDING)

#undef CY_TERNARY
#undef CY_UNARY
#undef CY_OF_TWO
#undef CY_BINARY
#undef CY_COMPARING
#undef CY_DIVIDING

#endif
