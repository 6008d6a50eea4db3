// The parts of cy_lower_external that a node which the host supplies needs too.
#ifndef CY_COMPILER_EXTERNALS_H
#define CY_COMPILER_EXTERNALS_H

#include "compiler/lowering.h"

// The input that is told which execution input fired.
#define CY_ENTERED_INPUT "ExecIn"

// Starts the node, if it schedules itself. Gives the name of the input that fired, if it has several.
cy_term *cy_enter_external(cy_lowerer *lowerer);
// Where the node keeps the function that was made for it, since a pure one is lowered for each consumer.
const cy_function **cy_external_function(cy_lowerer *lowerer);

#endif
