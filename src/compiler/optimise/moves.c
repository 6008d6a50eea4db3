// Finds the copies that need not be made: of a value at its last use, and of an input that is only read.
#include "compiler/optimise/liveness.h"

#include "runtime/intrinsics.h"

// Each candidate is compared with the statement's other operands.
enum { MOST_OPERANDS = 64 };

// Whether a Concat's result can take its first input, and then have the second added. A variable cannot: it
// would be left with half of the result if memory ran out.
static bool may_hold_head(const cy_statement *concat) {
    const cy_slot *tail = concat->operands[1].slot, *result = concat->operands[2].slot;
    return result->storage != CY_STORAGE_OBJECT && !result->is_reference && tail != result &&
           !tail->is_reference;
}

// Whether the statement makes a copy of that operand to keep.
static bool keeps(const cy_statement *statement, uint32_t operand) {
    if (cy_statement_access(statement, operand) != CY_READS)
        return false;
    if (statement->kind != CY_STATEMENT_CALL_FUNCTION)
        return statement->kind == CY_STATEMENT_ASSIGNMENT || statement->kind == CY_STATEMENT_CREATE_ARRAY;
    if (cy_callee_may_be_compiled(statement))
        return true;
    switch (statement->function->intrinsic) {
    case CY_INTRINSIC_ARRAY_ADD:
    case CY_INTRINSIC_ARRAY_SET: return true;
    case CY_INTRINSIC_STRING_CONCAT: return operand == 0 && may_hold_head(statement);
    default: return false;
    }
}

// The walk is just after the statement.
static bool is_last_use(const cy_liveness *liveness, const cy_statement *statement, uint32_t index) {
    cy_operand value = statement->operands[index];
    if (value.type->is_plain || !liveness->slots[value.slot->index].is_tracked || !keeps(statement, index))
        return false;
    bool is_replaced = false;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand other = statement->operands[i];
        if (i == index || !cy_reaches_slot(liveness, other, value.slot))
            continue;
        bool is_same_slot = other.slot == value.slot;
        if (is_same_slot && (other.offset >= value.offset + value.type->size ||
                             value.offset >= other.offset + other.type->size))
            continue;
        // Only a call's outputs are written after its inputs are done with.
        if (!is_same_slot || statement->kind != CY_STATEMENT_CALL_FUNCTION ||
            !cy_callee_may_be_compiled(statement) || cy_statement_access(statement, i) != CY_WRITES)
            return false;
        is_replaced |= other.offset == value.offset && other.type->size == value.type->size;
    }
    return is_replaced || !cy_is_live(liveness, value);
}

void cy_pass_mark_last_uses(cy_pass *pass) {
    cy_liveness liveness;
    if (!cy_pass_find_liveness(pass, &liveness))
        return;
    for (uint32_t block = 0; block < liveness.blocks.count; block++) {
        cy_liveness_start(&liveness, block);
        for (uint32_t at = liveness.blocks.items[block].end; at-- > liveness.blocks.items[block].first;) {
            cy_statement *statement = &pass->unit->statements.items[at];
            for (uint32_t i = 0; i < statement->operand_count; i++)
                statement->operands[i].is_last_use =
                    statement->operand_count <= MOST_OPERANDS && is_last_use(&liveness, statement, i);
            cy_liveness_step_back(&liveness, statement);
        }
    }
}

// What a unit may do to the memory that values own.
typedef struct changes {
    bool through_references, outside_frame;
} changes;

static void note_changes(const cy_statement *statement, changes *found) {
    found->outside_frame |= cy_statement_calls_out(statement);
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand operand = statement->operands[i];
        if (!operand.is_last_use && !(cy_statement_access(statement, i) & CY_WRITES))
            continue;
        operand.slot->is_only_read = false;
        found->through_references |= operand.slot->is_reference;
        found->outside_frame |= operand.slot->is_reference ||
                                (operand.slot->storage == CY_STORAGE_OBJECT && !operand.type->is_plain);
    }
}

void cy_pass_mark_read_inputs(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    const cy_slot_use *uses = cy_pass_count_uses(pass);
    if (!uses || unit->entries.count != 1)
        return;
    CY_EACH (cy_slot, slot, unit->slots)
        slot->is_only_read = slot->storage == CY_STORAGE_PARAMETER && !slot->is_output && !slot->is_reference;
    changes found = {0};
    for (uint32_t i = 0; i < unit->statements.count; i++)
        note_changes(&unit->statements.items[i], &found);
    CY_EACH (cy_slot, slot, unit->slots)
        slot->is_only_read &= !(found.through_references && uses[slot_index].is_addressed);
    unit->spares_originals = !found.outside_frame;
}
