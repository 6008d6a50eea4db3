// The optimiser's passes over one unit, and the facts that they share.
//
// A pass removes a statement by making it a Nop, so that indices hold until cy_pass_compact. Out of memory,
// it gives up, and no later pass runs.
#ifndef CY_COMPILER_OPTIMISE_PASSES_H
#define CY_COMPILER_OPTIMISE_PASSES_H

#include "compiler/call_facts.h"

typedef struct cy_pass {
    cy_module *module;
    cy_unit *unit;
    cy_arena scratch; // Emptied after each pass
} cy_pass;

// Turns the pushes and pops of the flow stack into gotos, wherever the target is known.
void cy_pass_resolve_flow(cy_pass *pass);
// Decides constant branches, shortens chains of gotos, and removes what cannot be reached.
void cy_pass_simplify_jumps(cy_pass *pass);
// Removes Nops.
void cy_pass_compact(cy_pass *pass);
// Turns calls such as MakeVector and BreakVector into assignments of members.
void cy_pass_open_structs(cy_pass *pass);
// Gives the members of a struct in the frame slots of their own, and reads an element's members in place.
void cy_pass_split_structs(cy_pass *pass);
// Reads the original in place of its copy, and writes results straight to where they are copied.
void cy_pass_remove_copies(cy_pass *pass);
// Turns a branch on AND or OR into two branches.
void cy_pass_split_conditions(cy_pass *pass);
// Turns a branch over a goto into one branch on the negation, so that a loop's exits all have one shape.
void cy_pass_invert_branches(cy_pass *pass);
// Propagates copies and constants, folds, reuses and hoists formulas, and jumps past decided branches.
void cy_pass_follow_values(cy_pass *pass);
// Removes statements whose only effect is a value that nothing reads.
void cy_pass_remove_dead(cy_pass *pass);
// Turns Format Text with a simple constant pattern into a chain of Concat.
void cy_pass_open_patterns(cy_pass *pass);
// Turns `S = S + ...` into a Concat whose result is its first input.
void cy_pass_append_in_place(cy_pass *pass);

// The last passes. A later change could make their marks false.

// Gives the links of a chain of Concat one slot.
void cy_pass_join_chains(cy_pass *pass);
// Turns the ArrayGet of an element that owns memory into ArrayGetByRef, where it is only read at once.
void cy_pass_read_elements_in_place(cy_pass *pass);
// Sets is_last_use.
void cy_pass_mark_last_uses(cy_pass *pass);
// Sets is_only_read and spares_originals.
void cy_pass_mark_read_inputs(cy_pass *pass);
// Merges slots whose lives do not overlap.
void cy_pass_share_slots(cy_pass *pass);

typedef struct cy_slot_use {
    uint32_t reads, writes;
    bool is_addressed; // A reference may point into it
} cy_slot_use;

// By slot index. NULL when out of memory.
cy_slot_use *cy_pass_count_uses(cy_pass *pass);
// By statement: whether it can be reached other than from the one before. NULL when out of memory.
bool *cy_pass_find_joins(cy_pass *pass);

// Whether only this unit's statements can see the slot, and only by naming it.
bool cy_slot_is_unshared(const cy_slot *slot, const cy_slot_use *uses);
// Whether neither a reference nor a callee can reach it.
bool cy_slot_is_out_of_reach(const cy_slot *slot, const cy_slot_use *uses);

// Whether it, or what it calls, may have any of that cy_access to the place.
bool cy_statement_may_touch(const cy_statement *statement, unsigned access, cy_operand place,
                            const cy_slot_use *uses);
// Whether it has read all of its inputs by the time that it writes.
bool cy_statement_reads_first(const cy_statement *statement);

// A formula is a conversion or a call whose outputs follow from its inputs. Its only effect can be a fault.
bool cy_statement_is_formula(const cy_statement *statement);
bool cy_formula_may_fault(const cy_statement *formula);
// Whether it is a comparison or a negation, which back ends fuse with a branch.
bool cy_formula_is_test(const cy_statement *formula);

#endif
