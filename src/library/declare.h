// How the library declares a function: once, as a row with its signature, description and body.
//
//     PURE(double, Lerp, (double A, double B, double Alpha DEFAULT(0.5)), "Blends.", A + (B - A) * Alpha)
//     INTRINSIC(ADD_INT, int, Add_IntInt, (int A, int B), "A + B.")
//     FUNCTION(ACTION, Array_Add, (Ref(Array(Any)) TargetArray, Any NewItem), (int ReturnValue), "Appends.",
//     {
//         *ReturnValue = TargetArray->count;
//         cy_array_add(heap, cy_call_type(call, 1), TargetArray, NewItem);
//     })
//
// PURE is a FORMULA with one result that owns no memory, and CHECKED is one that FAULTS too.
// INTRINSIC takes its body and flags from runtime/intrinsics.h.
// A body has `call`, `heap`, and each parameter under its own name. Outputs and Ref
// inputs are pointers, and arrays and wildcards are const pointers; parameters.h lists the types.
// A struct's DEFAULT goes in quotes, spelled as on a pin: DEFAULT("1,1,1").
// A description may be followed by FORMERLY(OldName OtherOldName) and RECOGNISED(ARRAY_ADD).
//
// A topic's file is read twice, first for the bodies and then for the table. So whatever is not a row goes
// inside `#ifndef LISTING`, and the file ends as table.h shows.
#ifndef CY_LIBRARY_DECLARE_H
#define CY_LIBRARY_DECLARE_H

#include "library/intrinsic_natives.h"
#include "library/parameters.h"
#include "library/topics.h"

// The kinds of FUNCTION. The optimiser trusts these, so a row claims no more than is true.
enum {
    // Has execution pins. It may write its references, print or wait, but it runs no graph.
    ACTION = CY_FUNCTION_CONTAINED,
    // Has none, but depends on more than its inputs: the random numbers, or which objects are alive.
    QUERY = CY_FUNCTION_PURE | CY_FUNCTION_CONTAINED,
    // Its outputs follow from its inputs.
    FORMULA = QUERY | CY_FUNCTION_DETERMINISTIC,
    // Added to any of those
    FAULTS = CY_FUNCTION_MAY_FAULT,
    LATENT = CY_FUNCTION_LATENT,
    TIMED = CY_FUNCTION_TIMED,
};

#define FUNCTION(kind, function, inputs, outputs, about, ...) \
    static void native_##function(cy_call *call) {            \
        cy_heap *const heap = &call->world->heap;             \
        void *const *argument = call->arguments;              \
        BIND_INPUTS inputs BIND_OUTPUTS outputs;              \
        (void)heap;                                           \
        (void)argument;                                       \
        __VA_ARGS__                                           \
    }
#define PURE(result, function, inputs, about, ...) \
    FUNCTION(FORMULA, function, inputs, (result ReturnValue), about, *ReturnValue = (__VA_ARGS__);)
#define CHECKED(result, function, inputs, about, ...) PURE(result, function, inputs, about, __VA_ARGS__)
#define INTRINSIC(row, result, function, inputs, about)
#define DEFAULT(...)

#endif
