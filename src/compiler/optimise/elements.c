// Reads an element that owns memory where it is, in place of copying all of it:
//     t = ArrayGet(a, i); n = Length(t.Marks)   becomes   r = ArrayGetByRef(a, i, t); n = Length(r.Marks)
#include "compiler/optimise/passes.h"

// A bound keeps the pass linear.
enum { FARTHEST_READER = 32, MOST_OPERANDS = 32 };
enum { ITEM, ARRAY, INDEX, SPARE };

static bool is_private_copy(const cy_statement *get, const cy_slot_use *uses) {
    cy_operand item = get->operands[ITEM];
    return !item.type->is_plain && !cy_type_is_string(item.type) &&
           item.type->size == item.slot->type->size && cy_type_same_layout(item.type, item.slot->type) &&
           cy_slot_is_unshared(item.slot, uses) && uses[item.slot->index].writes == 1 &&
           !cy_is_constant(get->operands[ARRAY]);
}

// A reference to an element may not be live while an array is resized or a graph runs.
static bool may_change_elements(const cy_statement *statement, cy_operand array, const cy_slot_use *uses) {
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        cy_operand operand = statement->operands[i];
        if ((cy_statement_access(statement, i) & CY_WRITES) && operand.slot->is_reference)
            return true;
    }
    // The array may itself lie in an element of another.
    for (uint32_t i = 0; array.slot->is_reference && i < statement->operand_count; i++)
        if ((cy_statement_access(statement, i) & CY_WRITES) &&
            !cy_slot_is_unshared(statement->operands[i].slot, uses) && !statement->operands[i].type->is_plain)
            return true;
    return cy_statement_calls_out(statement) || cy_statement_may_touch(statement, CY_WRITES, array, uses);
}

// The statement of the copy's last read, or 0 unless every read could be of the element itself.
static uint32_t find_last_reader(const cy_unit *unit, uint32_t at, const bool *joins,
                                 const cy_slot_use *uses) {
    const cy_operand *get = unit->statements.items[at].operands;
    uint32_t unseen = uses[get[ITEM].slot->index].reads;
    for (uint32_t i = at + 1; i <= at + FARTHEST_READER && !joins[i]; i++) {
        const cy_statement *reader = &unit->statements.items[i];
        if (reader->operand_count > MOST_OPERANDS || may_change_elements(reader, get[ARRAY], uses))
            return 0;
        for (uint32_t k = 0; k < reader->operand_count; k++)
            unseen -= reader->operands[k].slot == get[ITEM].slot;
        if (!unseen)
            return i;
        if (!cy_statement_goes_on(reader))
            return 0;
    }
    return 0;
}

static void read_by_reference(cy_pass *pass, uint32_t at, uint32_t last_reader) {
    cy_statement *statements = pass->unit->statements.items;
    cy_operand *old = statements[at].operands, *operands = CY_NEW_ARRAY(&pass->module->arena, cy_operand, 4);
    cy_slot *copy = old[ITEM].slot;
    cy_slot *reference = cy_unit_add_slot(
        pass->module, pass->unit,
        (cy_slot){.storage = CY_STORAGE_TEMPORARY, .is_reference = true, .type = copy->type});
    if (!operands || !reference)
        return;
    operands[ITEM] = cy_operand_of(reference);
    operands[ARRAY] = old[ARRAY];
    operands[INDEX] = old[INDEX];
    operands[SPARE] = old[ITEM];
    statements[at].kind = CY_STATEMENT_ARRAY_GET_BY_REF;
    statements[at].operand_count = 4;
    statements[at].operands = operands;
    for (uint32_t i = at + 1; i <= last_reader; i++)
        for (uint32_t k = 0; k < statements[i].operand_count; k++)
            if (statements[i].operands[k].slot == copy)
                statements[i].operands[k].slot = reference;
}

// All are chosen before any is rewritten. An element of a chosen element is still copied, since the inner
// reference would outlast the checks made for the outer.
void cy_pass_read_elements_in_place(cy_pass *pass) {
    const cy_unit *unit = pass->unit;
    const cy_slot_use *uses = cy_pass_count_uses(pass);
    const bool *joins = cy_pass_find_joins(pass);
    uint32_t *last_readers = CY_NEW_ARRAY(&pass->scratch, uint32_t, unit->statements.count);
    bool *is_chosen = CY_NEW_ARRAY(&pass->scratch, bool, unit->slots.count);
    if (!uses || !joins || !last_readers || !is_chosen)
        return;
    for (uint32_t at = 0; at < unit->statements.count; at++) {
        const cy_statement *get = &unit->statements.items[at];
        if (get->kind != CY_STATEMENT_ARRAY_GET || !is_private_copy(get, uses) ||
            is_chosen[get->operands[ARRAY].slot->index])
            continue;
        last_readers[at] = find_last_reader(unit, at, joins, uses);
        is_chosen[get->operands[ITEM].slot->index] = last_readers[at] != 0;
    }
    for (uint32_t at = 0; at < unit->statements.count; at++)
        if (last_readers[at])
            read_by_reference(pass, at, last_readers[at]);
}
