// Bytecode as text.
#ifndef CY_COMPILER_BYTECODE_LISTING_H
#define CY_COMPILER_BYTECODE_LISTING_H

#include "runtime/bytecode.h"

// One line for each instruction: `Node Opcode operands @offset`.
void cy_routine_write(cy_text *text, const cy_routine *routine);

#endif
