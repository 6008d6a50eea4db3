// Which kind of instruction a call statement becomes.
#ifndef CY_COMPILER_BYTECODE_OPERATIONS_H
#define CY_COMPILER_BYTECODE_OPERATIONS_H

#include "compiler/call_facts.h"
#include "runtime/opcodes.h"

typedef enum cy_operation_kind {
    CY_NOT_AN_OPERATION,
    CY_UNARY_OPERATION,
    CY_BINARY_OPERATION,
    CY_DIVIDING_OPERATION,
    CY_COMPARING_OPERATION,
} cy_operation_kind;

// An intrinsic that has an expression.
typedef struct cy_operation {
    cy_operation_kind kind;
    cy_opcode opcode;               // Its first form
    cy_opcode jump_if, jump_unless; // Likewise, of a comparison
} cy_operation;

const cy_operation *cy_operation_of(cy_intrinsic intrinsic);

static inline cy_operation_kind cy_statement_operation(const cy_statement *statement) {
    return cy_operation_of(cy_statement_intrinsic(statement))->kind;
}

// Whether it may use the frame's outgoing parameters.
static inline bool cy_statement_calls(const cy_statement *statement) {
    return statement->kind == CY_STATEMENT_CALL_FUNCTION && !cy_statement_operation(statement);
}

// Whether its callee may be compiled, and so takes its parameters in a frame.
static inline bool cy_statement_passes_frame(const cy_statement *statement) {
    return cy_statement_calls(statement) && cy_callee_may_be_compiled(statement);
}

#endif
