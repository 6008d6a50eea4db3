#include "compiler/optimise/passes.h"

#include "runtime/intrinsics.h"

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

bool cy_slot_is_out_of_reach(const cy_slot *slot, const cy_slot_use *uses) {
    return slot->storage != CY_STORAGE_OBJECT && !slot->is_reference && !uses[slot->index].is_addressed;
}

bool cy_slot_is_unshared(const cy_slot *slot, const cy_slot_use *uses) {
    return cy_slot_is_private(slot) && cy_slot_is_out_of_reach(slot, uses);
}

static bool may_overlap(cy_operand a, cy_operand b, const cy_slot_use *uses) {
    if (a.slot == b.slot)
        return a.offset < b.offset + b.type->size && b.offset < a.offset + a.type->size;
    return (a.slot->is_reference || b.slot->is_reference) && !cy_slot_is_out_of_reach(a.slot, uses) &&
           !cy_slot_is_out_of_reach(b.slot, uses);
}

static bool has_expression(const cy_function *function) {
    switch (function->intrinsic) {
#define CY_ROW(name, ...) case CY_INTRINSIC_##name:
        CY_UNARY_INTRINSICS(CY_ROW)
        CY_BINARY_INTRINSICS(CY_ROW)
        CY_DIVIDING_INTRINSICS(CY_ROW)
        CY_COMPARING_INTRINSICS(CY_ROW)
#undef CY_ROW
        return true;
    default: return false;
    }
}

bool cy_statement_reads_first(const cy_statement *statement) {
    if (statement->kind == CY_STATEMENT_CALL_FUNCTION)
        return has_expression(statement->function);
    return statement->kind == CY_STATEMENT_ASSIGNMENT && statement->operands[0].type->is_plain;
}

static bool may_be_seen_by_callee(const cy_statement *statement, cy_operand place) {
    return cy_statement_calls_out(statement) &&
           (place.slot->storage == CY_STORAGE_OBJECT || place.slot->is_reference);
}

bool cy_statement_may_touch(const cy_statement *statement, unsigned access, cy_operand place,
                            const cy_slot_use *uses) {
    for (uint32_t i = 0; i < statement->operand_count; i++)
        if ((cy_statement_access(statement, i) & access) && may_overlap(statement->operands[i], place, uses))
            return true;
    return may_be_seen_by_callee(statement, place);
}

bool cy_statement_is_formula(const cy_statement *statement) {
    if (statement->kind != CY_STATEMENT_CALL_FUNCTION)
        return statement->kind == CY_STATEMENT_CONVERT;
    const cy_function *function = statement->function;
    if (statement->dispatch != CY_DISPATCH_DIRECT || !function->native ||
        (function->flags & (CY_FUNCTION_DETERMINISTIC | CY_FUNCTION_METHOD)) != CY_FUNCTION_DETERMINISTIC)
        return false;
    for (uint32_t i = 0; i < function->input_count; i++)
        if (cy_statement_access(statement, i) != CY_READS)
            return false;
    return true;
}

bool cy_formula_may_fault(const cy_statement *formula) {
    if (formula->kind != CY_STATEMENT_CALL_FUNCTION || !(formula->function->flags & CY_FUNCTION_MAY_FAULT))
        return false;
    switch (formula->function->intrinsic) {
#define CY_ROW(name, type, ...)                         \
    case CY_INTRINSIC_##name:                           \
        return !cy_is_constant(formula->operands[1]) || \
               *(const type *)cy_constant_value(formula->operands[1]) == 0;
        CY_DIVIDING_INTRINSICS(CY_ROW) // NOLINT(bugprone-branch-clone): rows share types
#undef CY_ROW
    default: return true;
    }
}

bool cy_formula_is_test(const cy_statement *formula) {
    switch (cy_statement_intrinsic(formula)) {
#define CY_ROW(name, ...) case CY_INTRINSIC_##name:
        CY_COMPARING_INTRINSICS(CY_ROW)
#undef CY_ROW
    case CY_INTRINSIC_NOT: return true;
    default: return false;
    }
}
