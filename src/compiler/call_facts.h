// What the front end, the optimiser and both back ends ask of a call.
#ifndef CY_COMPILER_CALL_FACTS_H
#define CY_COMPILER_CALL_FACTS_H

#include "compiler/statements.h"
#include "runtime/intrinsics.h"

static inline bool cy_dispatch_has_target(cy_dispatch dispatch) {
    return dispatch == CY_DISPATCH_TARGET || dispatch == CY_DISPATCH_MESSAGE;
}

// Whether such a call runs no graph and nothing of the host's.
static inline bool cy_call_is_contained(const cy_function *function, cy_dispatch dispatch) {
    return dispatch == CY_DISPATCH_DIRECT &&
           (function->flags & (CY_FUNCTION_CONTAINED | CY_FUNCTION_DETERMINISTIC));
}

// Whether it may run a graph or the host, and so read or write any object.
static inline bool cy_statement_calls_out(const cy_statement *statement) {
    return statement->kind == CY_STATEMENT_CALL_FUNCTION &&
           !cy_call_is_contained(statement->function, statement->dispatch);
}

static inline bool cy_callee_may_be_compiled(const cy_statement *call) {
    return call->dispatch != CY_DISPATCH_DIRECT || !call->function->native;
}

// CY_INTRINSIC_NONE for any statement but a direct call of an intrinsic.
static inline cy_intrinsic cy_statement_intrinsic(const cy_statement *statement) {
    return statement->kind == CY_STATEMENT_CALL_FUNCTION && statement->dispatch == CY_DISPATCH_DIRECT
               ? (cy_intrinsic)statement->function->intrinsic
               : CY_INTRINSIC_NONE;
}

#endif
