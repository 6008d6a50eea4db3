// What can stand in for a call: all of a small function, or the cheap early exit of a recursive one.
#ifndef CY_COMPILER_OPTIMISE_EXCERPTS_H
#define CY_COMPILER_OPTIMISE_EXCERPTS_H

#include "compiler/optimise/passes.h"

enum { CY_EXCERPT_SLOTS = 64 }; // A set of them is a uint64_t

// A target counts from the first statement. `count` is the return, and `count + 1` the call itself.
typedef struct cy_excerpt {
    cy_statement *statements; // Their operands name the function's own slots
    uint32_t count;
    bool may_call;
    bool is_quiet; // Changes nothing that the caller can see, until it returns

    const cy_slot *slots[CY_EXCERPT_SLOTS]; // The parameters first, in their order
    uint32_t slot_count;
    uint8_t *numbers;    // By slot index: its place in `slots`, plus 1
    uint64_t changed;    // Those that it may write
    uint64_t read_unset; // Those that may be read, by the caller too, before they are written
} cy_excerpt;

// Of the pass's unit, which has one entry and no Nops. NULL if there is none. They are in the scratch arena.
const cy_excerpt *cy_excerpt_whole(cy_pass *pass);
const cy_excerpt *cy_excerpt_early_exit(cy_pass *pass);

static inline uint32_t cy_excerpt_number(const cy_excerpt *excerpt, const cy_slot *slot) {
    return excerpt->numbers[slot->index] - 1U;
}

#endif
