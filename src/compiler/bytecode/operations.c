#include "compiler/bytecode/operations.h"

// clang-format off
#define UNARY(name, ...)    [CY_INTRINSIC_##name] = {CY_UNARY_OPERATION, CY_OP_##name},
#define BINARY(name, ...)   [CY_INTRINSIC_##name] = {CY_BINARY_OPERATION, CY_OP_##name},
#define DIVIDING(name, ...) [CY_INTRINSIC_##name] = {CY_DIVIDING_OPERATION, CY_OP_##name},
#define COMPARING(name, ...) \
    [CY_INTRINSIC_##name] = {CY_COMPARING_OPERATION, CY_OP_##name, CY_OP_JUMP_IF_##name, CY_OP_JUMP_UNLESS_##name},

static const cy_operation operations[CY_INTRINSIC_COUNT] = {
    CY_UNARY_INTRINSICS(UNARY)
    CY_BINARY_INTRINSICS(BINARY)
    CY_DIVIDING_INTRINSICS(DIVIDING)
    CY_COMPARING_INTRINSICS(COMPARING)
};
// clang-format on

const cy_operation *cy_operation_of(cy_intrinsic intrinsic) {
    return &operations[intrinsic];
}
