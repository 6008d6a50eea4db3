// Where a unit's jumps land and how it uses each slot: what frame layout and fusion both need to know.
#ifndef CY_COMPILER_BYTECODE_USAGE_H
#define CY_COMPILER_BYTECODE_USAGE_H

#include "compiler/statements.h"

// A block runs from one label to the next. It may be left early, but is entered only at its start.
typedef struct cy_slot_usage {
    uint32_t mentions, writes;
    uint32_t first, last; // Statements
    uint32_t block;       // Of the last mention
    uint32_t written;     // How many of its leading bytes that block has written
    bool spans_blocks;
    bool is_addressed;
    bool reads_start; // Its starting value may be read, in the unit or as an output
} cy_slot_usage;

typedef struct cy_usage {
    const cy_unit *unit;
    bool *is_label;       // For each statement: a jump, push or entry leads to it
    cy_slot_usage *slots; // By index
    bool pushes;
} cy_usage;

// False when out of memory.
bool cy_usage_analyse(cy_usage *usage, cy_arena *arena, const cy_unit *unit);

// It matters only from its first mention to its last, which lie in one block.
bool cy_usage_is_confined(const cy_usage *usage, const cy_slot *slot);
// A whole, plain, confined slot that is written once and read at most once.
bool cy_usage_is_fleeting(const cy_usage *usage, cy_operand operand);
// Whether `from`, of that statement, is fleeting and is what a later one uses as `to`.
bool cy_usage_feeds(const cy_usage *usage, uint32_t statement, cy_operand from, cy_operand to);

#endif
