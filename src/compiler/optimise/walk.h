// One walk down a unit's statements, which knows at each what is still true of earlier ones.
//
// Every write is stamped with a clock, and a loop's writes are all stamped as it is entered. Only loops jump
// backward, so what was learnt in a block on every path to here holds while its slots have no later stamp.
#ifndef CY_COMPILER_OPTIMISE_WALK_H
#define CY_COMPILER_OPTIMISE_WALK_H

#include "compiler/optimise/blocks.h"

typedef struct cy_moment {
    uint32_t clock, block;
} cy_moment;

typedef struct cy_slot_history {
    uint32_t written;
    cy_operand copy, original; // The last part of the slot that was known to equal something else
    cy_moment copied;
} cy_slot_history;

// Blocks that can only be entered at the first.
typedef struct cy_loop {
    uint32_t first, last; // Blocks
    uint32_t entered;     // The clock
} cy_loop;

typedef struct cy_walk {
    cy_pass *pass;
    cy_blocks blocks;
    cy_insertions insertions;
    cy_moment now;
    CY_LIST(cy_slot_use) uses; // Only is_addressed is kept up to date
    CY_LIST(cy_slot_history) slots;
    CY_LIST(cy_loop) loops; // Around this block, the outermost first
    // The clock at the last of each
    uint32_t called_out, wrote_through_reference, wrote_within_reach;
    uint32_t *dominators, dominator_count; // Blocks on every path to here, in order
    bool *dominates;                       // By block: whether it is among them
    size_t budget;                         // For looking ahead through loops
    cy_table results;                      // reuse.c
    cy_slot *truths[2];                    // The constants false and true, once they are needed
} cy_walk;

// These give false, or NULL, when out of memory.
bool cy_walk_start(cy_walk *walk, cy_pass *pass);
cy_slot *cy_walk_add_slot(cy_walk *walk, cy_slot like);

// Blocks are entered in order.
void cy_walk_enter(cy_walk *walk, uint32_t block);
// Moves the clock on, and stamps what the statement may write.
void cy_walk_step(cy_walk *walk, const cy_statement *statement);
// The clock when the slot may last have changed.
uint32_t cy_walk_changed(const cy_walk *walk, const cy_slot *slot);
// Whether a backward jump leads to the statement's block.
bool cy_walk_starts_loop(const cy_walk *walk, uint32_t statement);

// Notes that the two are equal now.
void cy_walk_note_copy(cy_walk *walk, cy_operand copy, cy_operand original);
// The constant or the frame's slot that the operand is known to equal, or else itself.
cy_operand cy_walk_original(const cy_walk *walk, cy_operand operand);

// What values.c does at each statement

enum { CY_MOST_RESULTS = 16 };

// A statement for which cy_statement_is_formula holds.
typedef struct cy_formula {
    const cy_statement *statement;
    const cy_operand *inputs, *outputs;
    uint32_t input_count, output_count;
} cy_formula;

// Each of these three may find where the outputs can be copied from, in place of working them out.
bool cy_fold_formula(cy_walk *walk, const cy_formula *formula, cy_operand *results);
bool cy_reuse_formula(cy_walk *walk, const cy_formula *formula, cy_operand *results);
bool cy_hoist_formula(cy_walk *walk, const cy_formula *formula, cy_operand *results);
// After the formula's step, for cy_reuse_formula.
void cy_remember_formula(cy_walk *walk, const cy_formula *formula);

// At the start of a block: notes the outcome of the branch that leads to it.
void cy_learn_from_branch(cy_walk *walk);
// At its end: goes straight past a branch whose outcome is known from here.
void cy_thread_branch(cy_walk *walk);

#endif
