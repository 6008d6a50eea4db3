// Works a formula out before the outermost loop that changes none of its inputs.
#include "compiler/optimise/walk.h"

#include <string.h>

// It will run even if the loop would never have reached it, so it must be harmless and quick.
static bool can_run_early(const cy_formula *formula) {
    const cy_statement *statement = formula->statement;
    if (formula->output_count != 1 || !formula->outputs->type->is_plain || cy_formula_may_fault(statement) ||
        cy_formula_is_test(statement))
        return false;
    bool is_intrinsic = cy_statement_intrinsic(statement) != CY_INTRINSIC_NONE;
    for (uint32_t i = 0; i < formula->input_count; i++) {
        const cy_slot *slot = formula->inputs[i].slot;
        bool may_be_unbound = slot->is_reference && slot->storage != CY_STORAGE_PARAMETER;
        if (may_be_unbound || !(is_intrinsic || formula->inputs[i].type->is_plain))
            return false;
    }
    return true;
}

static uint32_t inputs_changed(const cy_walk *walk, const cy_formula *formula) {
    uint32_t last = 0;
    for (uint32_t i = 0; i < formula->input_count; i++) {
        uint32_t changed = cy_walk_changed(walk, formula->inputs[i].slot);
        last = changed > last ? changed : last;
    }
    return last;
}

bool cy_hoist_formula(cy_walk *walk, const cy_formula *formula, cy_operand *results) {
    if (!walk->loops.count || !can_run_early(formula))
        return false;
    uint32_t changed = inputs_changed(walk, formula), depth = walk->loops.count;
    while (depth > 0 && walk->loops.items[depth - 1].entered > changed)
        depth--;
    if (depth == walk->loops.count)
        return false;

    // The result goes to a new slot, since the old one may be read before the formula is reached.
    cy_statement early = *formula->statement;
    cy_slot *slot = cy_walk_add_slot(walk, (cy_slot){CY_STORAGE_TEMPORARY, .type = formula->outputs->type});
    cy_operand *operands = CY_NEW_ARRAY(&walk->pass->module->arena, cy_operand, early.operand_count);
    if (!slot || !operands)
        return false;
    memcpy(operands, early.operands, early.operand_count * sizeof *operands);
    operands[formula->outputs - early.operands] = results[0] = cy_operand_of(slot);
    early.operands = operands;
    walk->slots.items[slot->index].written = changed; // So that its readers can follow it out, and no further
    uint32_t start = walk->blocks.items[walk->loops.items[depth].first].first;
    return cy_pass_insert(walk->pass, &walk->insertions, start, CY_BEFORE_LOOP, early);
}
