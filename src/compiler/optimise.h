// The optimiser, which rewrites statements for every back end. Nothing observable changes.
#ifndef CY_COMPILER_OPTIMISE_H
#define CY_COMPILER_OPTIMISE_H

#include "compiler/statements.h"

// False when out of memory.
bool cy_optimise(cy_module *module);

#endif
