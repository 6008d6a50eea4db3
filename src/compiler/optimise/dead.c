#include "compiler/optimise/liveness.h"

// A fault is an effect too.
static bool only_computes(const cy_statement *statement) {
    switch (statement->kind) {
    case CY_STATEMENT_ASSIGNMENT:
    case CY_STATEMENT_CONVERT:
    case CY_STATEMENT_DYNAMIC_CAST:
    case CY_STATEMENT_META_CAST:
    case CY_STATEMENT_OBJECT_TO_BOOL:
    case CY_STATEMENT_CREATE_ARRAY: return true;
    case CY_STATEMENT_CALL_FUNCTION:
        return statement->dispatch == CY_DISPATCH_DIRECT &&
               (statement->function->flags & (CY_FUNCTION_DETERMINISTIC | CY_FUNCTION_MAY_FAULT)) ==
                   CY_FUNCTION_DETERMINISTIC;
    default: return false;
    }
}

// The count of reads sees what liveness does not: that the only readers, in later blocks, have just gone.
static bool is_dead(const cy_statement *statement, const cy_liveness *liveness, const cy_slot_use *uses) {
    if (!only_computes(statement))
        return false;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand result = statement->operands[i];
        if ((cy_statement_access(statement, i) & CY_WRITES) && cy_is_live(liveness, result) &&
            (!cy_slot_is_unshared(result.slot, uses) || uses[result.slot->index].reads))
            return false;
    }
    return true;
}

static void remove_with_reads(cy_statement *statement, cy_slot_use *uses) {
    for (uint32_t i = 0; i < statement->operand_count; i++)
        uses[statement->operands[i].slot->index].reads -= (cy_statement_access(statement, i) & CY_READS) != 0;
    cy_statement_remove(statement);
}

// Backwards, so that what only fed a dead statement goes in the same sweep.
void cy_pass_remove_dead(cy_pass *pass) {
    cy_slot_use *uses = cy_pass_count_uses(pass);
    cy_liveness liveness;
    if (!uses || !cy_pass_find_liveness(pass, &liveness))
        return;
    for (uint32_t block = liveness.blocks.count; block-- > 0;) {
        cy_liveness_start(&liveness, block);
        for (uint32_t at = liveness.blocks.items[block].end; at-- > liveness.blocks.items[block].first;) {
            cy_statement *statement = &pass->unit->statements.items[at];
            if (is_dead(statement, &liveness, uses))
                remove_with_reads(statement, uses);
            else
                cy_liveness_step_back(&liveness, statement);
        }
    }
}
