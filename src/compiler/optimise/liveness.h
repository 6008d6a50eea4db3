// Which values in the frame may yet be read. Between blocks a slot is live or not as a whole, and within one
// its members are told apart. To mention a reference is to read what it may point into.
#ifndef CY_COMPILER_OPTIMISE_LIVENESS_H
#define CY_COMPILER_OPTIMISE_LIVENESS_H

#include "compiler/optimise/blocks.h"

typedef struct cy_life {
    bool is_tracked;      // Otherwise it counts as live everywhere
    bool reads_start;     // It may be read with the value that it has at an entry
    uint32_t first, last; // It is neither live nor mentioned outside these statements
    // The rest is liveness.c's own.
    const cy_slot *array, *spare; // What a reference is bound to
    uint32_t visit;               // In which `members` was set
    uint64_t members;
    struct cy_index_link *read_in, *written_in; // Blocks
} cy_life;

typedef CY_LIST(uint32_t) cy_slot_indices;

typedef struct cy_liveness {
    cy_pass *pass;
    cy_blocks blocks;
    cy_life *slots;            // By index
    cy_slot_indices *live_out; // By block
    uint32_t visit;
} cy_liveness;

// False when out of memory.
bool cy_pass_find_liveness(cy_pass *pass, cy_liveness *liveness);

// Starts a walk at the end of a block.
void cy_liveness_start(cy_liveness *liveness, uint32_t block);
// Moves the walk from after the statement to before it.
void cy_liveness_step_back(cy_liveness *liveness, const cy_statement *statement);
// Whether any of the operand may be read from where the walk is.
bool cy_is_live(const cy_liveness *liveness, cy_operand operand);
// Whether the operand is in the slot, or is a reference that may point into that tracked slot.
bool cy_reaches_slot(const cy_liveness *liveness, cy_operand operand, const cy_slot *slot);

#endif
