// Branches on a bool that has just been set or tested, such as the flag that ends a loop.
#include "compiler/optimise/walk.h"

static cy_statement *last_of(const cy_walk *walk, uint32_t block) {
    return &walk->pass->unit->statements.items[walk->blocks.items[block].end - 1];
}

void cy_learn_from_branch(cy_walk *walk) {
    static const bool truths[] = {false, true};
    const cy_block *block = &walk->blocks.items[walk->now.block];
    if (block->is_entry || block->predecessor_count != 1 || block->predecessors[0] >= walk->now.block)
        return;
    const cy_statement *branch = last_of(walk, block->predecessors[0]);
    if (branch->kind != CY_STATEMENT_GOTO_IF_NOT || cy_is_constant(branch->operands[0]))
        return;
    bool holds = block->predecessors[0] + 1 == walk->now.block;
    if (!walk->truths[holds])
        walk->truths[holds] =
            cy_walk_add_slot(walk, (cy_slot){CY_STORAGE_CONSTANT, .type = cy_type_of_kind(CY_KIND_BOOL),
                                             .value = &truths[holds]});
    if (walk->truths[holds])
        cy_walk_note_copy(walk, branch->operands[0], cy_operand_of(walk->truths[holds]));
}

// Where going from one statement to another is sure to lead, if that is a branch. Otherwise CY_NO_TARGET.
// A loop is still entered at its start and from before it, since what was hoisted lies there.
static uint32_t destination(const cy_walk *walk, uint32_t from, uint32_t to) {
    const cy_statement *branch = &walk->pass->unit->statements.items[to];
    if (branch->kind != CY_STATEMENT_GOTO_IF_NOT || (to > from && cy_walk_starts_loop(walk, to)))
        return CY_NO_TARGET;
    cy_operand condition = cy_walk_original(walk, branch->operands[0]);
    if (!cy_is_constant(condition))
        return CY_NO_TARGET;
    uint32_t next = *(const bool *)cy_constant_value(condition) ? to + 1 : branch->target;
    return next <= from && cy_walk_starts_loop(walk, next) ? CY_NO_TARGET : next;
}

void cy_thread_branch(cy_walk *walk) {
    uint32_t at = walk->blocks.items[walk->now.block].end - 1;
    cy_statement *last = last_of(walk, walk->now.block);
    if (last->kind == CY_STATEMENT_GOTO) {
        uint32_t target = destination(walk, at, last->target);
        last->target = target == CY_NO_TARGET ? last->target : target;
    } else if (cy_statement_goes_on(last) && last->kind != CY_STATEMENT_GOTO_IF_NOT) {
        cy_statement jump = {CY_STATEMENT_GOTO, .target = destination(walk, at, at + 1), .site = last->site};
        if (jump.target != CY_NO_TARGET)
            cy_pass_insert(walk->pass, &walk->insertions, at, CY_AFTER, jump);
    }
}
