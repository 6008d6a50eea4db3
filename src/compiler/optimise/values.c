// Follows values down a unit. A formula whose results are already known, or can be had before its loop,
// becomes copies of them, and the readers of a copy read the original. Later passes remove what that leaves.
#include "compiler/optimise/walk.h"

// Keeps the search for overlaps linear.
enum { MOST_OPERANDS = 32 };

static bool may_read_instead(const cy_walk *walk, const cy_statement *statement, cy_operand copy,
                             cy_operand original) {
    if (cy_statement_reads_first(statement))
        return true;
    return statement->operand_count <= MOST_OPERANDS &&
           !cy_statement_may_touch(statement, CY_WRITES, original, walk->uses.items) &&
           !cy_statement_may_touch(statement, CY_WRITES, copy, walk->uses.items);
}

static void read_originals(const cy_walk *walk, cy_statement *statement) {
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        if (cy_statement_access(statement, i) != CY_READS)
            continue;
        cy_operand copy = statement->operands[i], original = cy_walk_original(walk, copy);
        if (original.slot != copy.slot && may_read_instead(walk, statement, copy, original))
            statement->operands[i] = original;
    }
}

// To read the original of a copy that stays would keep that from being moved, if it owns memory.
static bool is_worth_following(const cy_walk *walk, cy_operand copy, cy_operand original) {
    return copy.type->is_plain || cy_is_constant(original) ||
           (cy_slot_is_unshared(copy.slot, walk->uses.items) &&
            walk->uses.items[copy.slot->index].writes <= 1);
}

static void follow_assignment(cy_walk *walk, cy_statement *statement) {
    cy_operand to = statement->operands[0], from = statement->operands[1];
    if (to.slot == from.slot && to.offset == from.offset) {
        cy_statement_remove(statement);
        return;
    }
    cy_walk_step(walk, statement);
    if (is_worth_following(walk, to, from))
        cy_walk_note_copy(walk, to, from);
}

static void replace_with_copies(cy_walk *walk, uint32_t at, cy_formula formula, const cy_operand *results) {
    cy_pass *pass = walk->pass;
    cy_operand *pair = CY_NEW_ARRAY(&pass->module->arena, cy_operand, 2 * (size_t)formula.output_count);
    for (uint32_t i = 0; pair && i < formula.output_count; i++, pair += 2) {
        pair[0] = formula.outputs[i];
        pair[1] = results[i];
        cy_statement copy = cy_assignment(pair, formula.statement->site);
        read_originals(walk, &copy);
        follow_assignment(walk, &copy);
        if (i == 0)
            pass->unit->statements.items[at] = copy;
        else
            cy_pass_insert(pass, &walk->insertions, at, CY_AFTER, copy);
    }
}

static bool as_formula(const cy_statement *statement, cy_formula *formula) {
    if (!cy_statement_is_formula(statement))
        return false;
    const cy_operand *operands = statement->operands;
    if (statement->kind == CY_STATEMENT_CONVERT) {
        *formula = (cy_formula){statement, operands + 1, operands, 1, 1};
        return true;
    }
    uint32_t inputs = statement->function->input_count, outputs = statement->operand_count - inputs;
    *formula = (cy_formula){statement, operands, operands + inputs, inputs, outputs};
    return outputs > 0 && outputs <= CY_MOST_RESULTS && statement->operand_count <= MOST_OPERANDS;
}

static void follow(cy_walk *walk, uint32_t at) {
    cy_statement *statement = &walk->pass->unit->statements.items[at];
    cy_formula formula;
    cy_operand results[CY_MOST_RESULTS];
    read_originals(walk, statement);
    if (statement->kind == CY_STATEMENT_ASSIGNMENT) {
        follow_assignment(walk, statement);
    } else if (!as_formula(statement, &formula)) {
        cy_walk_step(walk, statement);
    } else if (cy_fold_formula(walk, &formula, results) || cy_reuse_formula(walk, &formula, results) ||
               cy_hoist_formula(walk, &formula, results)) {
        replace_with_copies(walk, at, formula, results);
    } else {
        cy_walk_step(walk, statement);
        cy_remember_formula(walk, &formula);
    }
}

void cy_pass_follow_values(cy_pass *pass) {
    cy_walk walk;
    if (!cy_walk_start(&walk, pass))
        return;
    for (uint32_t block = 0; block + 1 < walk.blocks.count; block++) {
        cy_walk_enter(&walk, block);
        cy_learn_from_branch(&walk);
        for (uint32_t at = walk.blocks.items[block].first; at < walk.blocks.items[block].end; at++)
            follow(&walk, at);
        cy_thread_branch(&walk);
    }
    cy_pass_apply_insertions(pass, &walk.insertions);
}
