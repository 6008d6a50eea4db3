#include "compiler/statements.h"

cy_slot *cy_unit_add_slot(cy_module *module, cy_unit *unit, cy_slot like) {
    cy_slot *slot = CY_NEW(&module->arena, cy_slot);
    if (!slot)
        return NULL;
    *slot = like;
    slot->index = unit->slots.count;
    return CY_PUSH(&module->arena.heap, unit->slots, slot) ? slot : NULL;
}

static unsigned argument_access(const cy_function *function, uint32_t operand) {
    if (operand >= function->parameter_count)
        return CY_READS;
    if (operand >= function->input_count)
        return CY_WRITES;
    uint32_t flags = function->parameters[operand].flags;
    return (flags & CY_FIELD_REFERENCE) ? CY_READS | CY_WRITES : CY_READS;
}

unsigned cy_statement_access(const cy_statement *statement, uint32_t operand) {
    switch (statement->kind) {
    case CY_STATEMENT_CALL_FUNCTION: return argument_access(statement->function, operand);
    case CY_STATEMENT_DEBUG_SITE:
    case CY_STATEMENT_GOTO_IF_NOT: return CY_READS;
    case CY_STATEMENT_ARRAY_GET_BY_REF:
    case CY_STATEMENT_FIELD_BY_REF:
        if (operand == 0)
            return CY_BINDS;
        if (operand == statement->operand_count - 1)
            return CY_WRITES | CY_ADDRESSES;
        return statement->operands[operand].type->kind == CY_KIND_ARRAY ? CY_READS | CY_ADDRESSES : CY_READS;
    default: return operand == 0 ? CY_WRITES : CY_READS;
    }
}
