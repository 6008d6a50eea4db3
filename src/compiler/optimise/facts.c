#include "compiler/optimise/passes.h"

cy_slot_use *cy_pass_count_uses(cy_pass *pass) {
    const cy_unit *unit = pass->unit;
    cy_slot_use *uses = CY_NEW_ARRAY(&pass->scratch, cy_slot_use, unit->slots.count);
    for (uint32_t i = 0; uses && i < unit->statements.count; i++) {
        const cy_statement *statement = &unit->statements.items[i];
        for (uint32_t operand = 0; operand < statement->operand_count; operand++) {
            cy_slot_use *use = &uses[statement->operands[operand].slot->index];
            unsigned access = cy_statement_access(statement, operand);
            use->reads += (access & CY_READS) != 0;
            use->writes += (access & CY_WRITES) != 0;
            use->is_addressed |= (access & CY_ADDRESSES) != 0;
        }
    }
    return uses;
}

bool *cy_pass_find_joins(cy_pass *pass) {
    const cy_unit *unit = pass->unit;
    bool *joins = CY_NEW_ARRAY(&pass->scratch, bool, unit->statements.count);
    for (uint32_t i = 0; joins && i < unit->statements.count; i++)
        if (unit->statements.items[i].target != CY_NO_TARGET)
            joins[unit->statements.items[i].target] = true;
    for (uint32_t i = 0; joins && i < unit->entries.count; i++)
        joins[unit->entries.items[i].statement] = true;
    return joins;
}

static bool is_out_of_reach(const cy_slot *slot, const cy_slot_use *uses) {
    return slot->storage != CY_STORAGE_OBJECT && !slot->is_reference && !uses[slot->index].is_addressed;
}

bool cy_slot_is_unshared(const cy_slot *slot, const cy_slot_use *uses) {
    return (slot->storage == CY_STORAGE_TEMPORARY || slot->storage == CY_STORAGE_LOCAL) &&
           is_out_of_reach(slot, uses);
}

bool cy_operands_may_overlap(cy_operand a, cy_operand b, const cy_slot_use *uses) {
    if (a.slot == b.slot)
        return a.offset < b.offset + b.type->size && b.offset < a.offset + a.type->size;
    return (a.slot->is_reference || b.slot->is_reference) && !is_out_of_reach(a.slot, uses) &&
           !is_out_of_reach(b.slot, uses);
}

bool cy_statement_calls_out(const cy_statement *statement) {
    return statement->kind == CY_STATEMENT_CALL_FUNCTION &&
           (statement->dispatch != CY_DISPATCH_DIRECT ||
            !(statement->function->flags & (CY_FUNCTION_CONTAINED | CY_FUNCTION_DETERMINISTIC)));
}
