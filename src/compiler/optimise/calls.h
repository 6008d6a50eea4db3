// The passes that look beyond one unit. They run before the others.
#ifndef CY_COMPILER_OPTIMISE_CALLS_H
#define CY_COMPILER_OPTIMISE_CALLS_H

#include "compiler/statements.h"

// Makes a call on self direct, unless a descendant overrides the function: see types/overrides.h.
void cy_devirtualise(cy_module *module, const cy_table *overrides);

#endif
