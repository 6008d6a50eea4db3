// Bytecode as text.
#ifndef CY_COMPILER_BYTECODE_LISTING_H
#define CY_COMPILER_BYTECODE_LISTING_H

#include "runtime/bytecode.h"

// One line for each instruction: `Node Opcode operands @offset`.
void cy_routine_write(cy_text *text, const cy_routine *routine);
// A user's name or literal, in quotes if it would break the line.
void cy_list_on_one_line(cy_text *text, const char *name);

#endif
