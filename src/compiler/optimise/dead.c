#include "compiler/optimise/passes.h"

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

static bool is_dead(const cy_statement *statement, const cy_slot_use *uses) {
    if (!only_computes(statement))
        return false;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        const cy_slot *slot = statement->operands[i].slot;
        if ((cy_statement_access(statement, i) & CY_WRITES) &&
            (!cy_slot_is_unshared(slot, uses) || uses[slot->index].reads))
            return false;
    }
    return true;
}

// Backwards, so that what only fed a dead statement goes in the same sweep.
void cy_pass_remove_dead(cy_pass *pass) {
    cy_slot_use *uses = cy_pass_count_uses(pass);
    for (uint32_t at = pass->unit->statements.count; uses && at-- > 0;) {
        cy_statement *statement = &pass->unit->statements.items[at];
        if (!is_dead(statement, uses))
            continue;
        for (uint32_t i = 0; i < statement->operand_count; i++)
            uses[statement->operands[i].slot->index].reads -=
                (cy_statement_access(statement, i) & CY_READS) != 0;
        cy_statement_remove(statement);
    }
}
