// The passes that look beyond one unit. They run before the others.
#ifndef CY_COMPILER_OPTIMISE_CALLS_H
#define CY_COMPILER_OPTIMISE_CALLS_H

#include "compiler/statements.h"

// Makes a call on self direct, unless a descendant overrides the function: see types/overrides.h.
void cy_devirtualise(cy_module *module, const cy_table *overrides);

// Puts small functions in the place of their direct calls, and the early exit of a recursive one before its
// calls of itself. False when out of memory.
bool cy_inline_calls(cy_module *module);

#endif
