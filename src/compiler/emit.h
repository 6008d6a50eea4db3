// The back end that turns statements into bytecode.
#ifndef CY_COMPILER_EMIT_H
#define CY_COMPILER_EMIT_H

#include "compiler/statements.h"

// Makes a routine for each unit, in module->code, and fills in its entries. Without `optimise` it fuses
// nothing. Adds a listing if `listing` is not NULL. False after reporting an error.
bool cy_emit_bytecode(cy_module *module, bool optimise, cy_text *listing, cy_diagnostics *diagnostics);

#endif
