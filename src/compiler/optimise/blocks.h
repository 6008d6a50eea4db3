// A unit's basic blocks, and the insertion of statements. Everything lives in the pass's scratch arena.
#ifndef CY_COMPILER_OPTIMISE_BLOCKS_H
#define CY_COMPILER_OPTIMISE_BLOCKS_H

#include "compiler/optimise/passes.h"

typedef struct cy_block {
    uint32_t first, end; // Its statements, not including `end`
    uint32_t *successors, *predecessors;
    uint32_t successor_count, predecessor_count;
    bool is_entry; // A call or a resumption may start here
    bool is_exit;  // The call may return from its end
} cy_block;

// Blocks are in the order of their statements. The last is empty and stands for the flow stack: every
// EndOfThread leads to it, and it leads to every pushed target or returns. A push itself only goes on.
typedef struct cy_blocks {
    cy_block *items;
    uint32_t count;
    uint32_t *of_statement;
} cy_blocks;

// False when out of memory.
bool cy_pass_find_blocks(cy_pass *pass, cy_blocks *blocks);

// In the order in which they run.
typedef enum cy_insertion_point {
    CY_BEFORE_LOOP, // Before the statement, except for a backward jump to it
    CY_BEFORE,      // Before it, however it is reached
    CY_AFTER,       // Only when it goes on
} cy_insertion_point;

typedef struct cy_insertion {
    uint32_t at;
    cy_insertion_point position;
    cy_statement statement; // Its target, like `at`, is an index from before the insertions
} cy_insertion;

typedef CY_LIST(cy_insertion) cy_insertions;

// Only notes the statement, so that indices hold. Those noted for one position keep their order.
bool cy_pass_insert(cy_pass *pass, cy_insertions *insertions, uint32_t at, cy_insertion_point position,
                    cy_statement statement);
// Makes them all at once, and keeps targets and entries right. Changes nothing when out of memory.
bool cy_pass_apply_insertions(cy_pass *pass, const cy_insertions *insertions);

#endif
