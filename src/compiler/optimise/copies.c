// Copies through a temporary, within straight runs of statements:
//     t = x; y = Add(t, 1)   becomes   t = x; y = Add(x, 1)
//     t = Add(a, b); x = t   becomes   x = Add(a, b)
#include "compiler/optimise/passes.h"

// A copy's readers are near it, and a bound keeps the pass linear.
enum { FARTHEST_READER = 32, MOST_OPERANDS = 32 };

static bool is_whole(cy_operand operand) {
    return operand.offset == 0 && operand.type->size == operand.slot->type->size &&
           cy_type_same_layout(operand.type, operand.slot->type);
}

static bool is_written_once(cy_operand operand, const cy_slot_use *uses) {
    return cy_slot_is_unshared(operand.slot, uses) && is_whole(operand) &&
           uses[operand.slot->index].writes == 1;
}

static void read_original(cy_statement *reader, cy_operand copy, cy_operand original, cy_slot_use *uses) {
    for (uint32_t i = 0; i < reader->operand_count; i++) {
        cy_operand *operand = &reader->operands[i];
        if (operand->slot == copy.slot && cy_statement_access(reader, i) == CY_READS) {
            operand->slot = original.slot;
            operand->offset += original.offset;
            uses[copy.slot->index].reads--;
            uses[original.slot->index].reads++;
        }
    }
}

// A value that was just stored in the object, as an event's parameters are, is nearer in the frame.
static bool is_stored_from_frame(cy_operand copy, cy_operand original) {
    return copy.slot->storage == CY_STORAGE_OBJECT && original.slot->storage != CY_STORAGE_OBJECT &&
           is_whole(copy) && copy.type->is_plain;
}

static void propagate(cy_unit *unit, uint32_t at, const bool *joins, cy_slot_use *uses) {
    cy_statement *statements = unit->statements.items;
    cy_operand copy = statements[at].operands[0], original = statements[at].operands[1];
    bool is_private = is_written_once(copy, uses);
    if (!(is_private || is_stored_from_frame(copy, original)) || original.slot->is_reference ||
        original.slot == copy.slot)
        return;
    for (uint32_t i = at + 1;
         i <= at + FARTHEST_READER && !joins[i] && statements[i].operand_count <= MOST_OPERANDS; i++) {
        bool changes = cy_statement_may_touch(&statements[i], CY_WRITES, original, uses) ||
                       cy_statement_may_touch(&statements[i], CY_WRITES, copy, uses);
        if (!changes || cy_statement_reads_first(&statements[i]))
            read_original(&statements[i], copy, original, uses);
        if (changes || !cy_statement_goes_on(&statements[i]))
            break;
    }
    if (is_private && uses[copy.slot->index].reads == 0) {
        uses[original.slot->index].reads--;
        cy_statement_remove(&statements[at]);
    }
}

static void coalesce(cy_statement *producer, cy_statement *copy, const cy_slot_use *uses) {
    cy_operand destination = copy->operands[0], result = copy->operands[1];
    if (!is_written_once(result, uses) || uses[result.slot->index].reads != 1)
        return;
    if (cy_statement_may_touch(producer,
                               cy_statement_reads_first(producer) ? CY_WRITES : CY_READS | CY_WRITES,
                               destination, uses))
        return;
    for (uint32_t i = 0; i < producer->operand_count; i++) {
        cy_operand *operand = &producer->operands[i];
        if (operand->slot == result.slot && is_whole(*operand) &&
            cy_statement_access(producer, i) == CY_WRITES) {
            // The operand keeps its type, which is what a cast tests for.
            operand->slot = destination.slot;
            operand->offset = destination.offset;
            cy_statement_remove(copy);
            return;
        }
    }
}

void cy_pass_remove_copies(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    cy_statement *statements = unit->statements.items;
    cy_slot_use *uses = cy_pass_count_uses(pass);
    const bool *joins = cy_pass_find_joins(pass);
    if (!uses || !joins)
        return;
    cy_statement *previous = NULL;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        previous = joins[i] ? NULL : previous;
        if (statements[i].kind == CY_STATEMENT_ASSIGNMENT && previous &&
            previous->operand_count <= MOST_OPERANDS)
            coalesce(previous, &statements[i], uses);
        if (statements[i].kind == CY_STATEMENT_ASSIGNMENT)
            propagate(unit, i, joins, uses);
        previous = statements[i].kind == CY_STATEMENT_NOP ? previous : &statements[i];
    }
}
