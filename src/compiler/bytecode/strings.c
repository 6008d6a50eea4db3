// Comparisons of strings: which statements are, and how they read a string without a copy of their own.
#include "compiler/bytecode/emitter.h"

#include <string.h>

// How many moves may lie between the copy and the comparison.
enum { MAX_DISTANCE = 8 };

bool cy_compares_strings(cy_intrinsic intrinsic) {
    return intrinsic == CY_INTRINSIC_SAME_STRING || intrinsic == CY_INTRINSIC_OTHER_STRING ||
           intrinsic == CY_INTRINSIC_SAME_NAME || intrinsic == CY_INTRINSIC_OTHER_NAME;
}

// It changes neither a string nor where a reference points.
static bool is_plain_move(const cy_statement *statement) {
    return statement->kind == CY_STATEMENT_ASSIGNMENT && statement->operands[0].type->is_plain;
}

static bool compare_in_place(const cy_usage *usage, cy_statement *statements, uint32_t at) {
    cy_operand copy = statements[at].operands[0], original = statements[at].operands[1];
    if (!cy_type_is_string(copy.slot->type) || copy.slot->is_reference || original.is_last_use ||
        !original.slot->is_reference || !cy_usage_is_confined(usage, copy.slot))
        return false;
    const cy_slot_usage *use = &usage->slots[copy.slot->index];
    cy_statement *reader = &statements[use->last];
    if (use->mentions != 2 || use->last - at > MAX_DISTANCE ||
        !cy_compares_strings(cy_statement_intrinsic(reader)))
        return false;
    for (uint32_t between = at + 1; between < use->last; between++)
        if (!is_plain_move(&statements[between]))
            return false;
    reader->operands[reader->operands[1].slot == copy.slot] = original;
    cy_statement_remove(&statements[at]);
    return true;
}

bool cy_compare_strings_in_place(cy_unit *unit, const cy_usage *usage) {
    bool changed = false;
    for (uint32_t at = 0; at < unit->statements.count; at++)
        if (unit->statements.items[at].kind == CY_STATEMENT_ASSIGNMENT)
            changed |= compare_in_place(usage, unit->statements.items, at);
    return changed;
}

// Whether the move's result is only needed once the branch at `end` has not been taken.
static bool can_wait(const cy_usage *usage, const cy_statement *move, const cy_statement *comparison,
                     uint32_t end) {
    if (!is_plain_move(move))
        return false;
    const cy_slot *to = move->operands[0].slot;
    for (uint32_t i = 0; i < comparison->operand_count; i++)
        if (comparison->operands[i].slot == to)
            return false;
    return !to->is_reference && cy_usage_is_confined(usage, to) && usage->slots[to->index].last > end;
}

static bool delay_moves(const cy_usage *usage, cy_statement *statements, uint32_t test) {
    const cy_statement comparison = statements[test];
    uint32_t branch = test + 1;
    if (statements[branch].kind != CY_STATEMENT_GOTO_IF_NOT ||
        !cy_usage_feeds(usage, test, comparison.operands[2], statements[branch].operands[0]))
        return false;
    for (uint32_t at = test; at > 0 && test - at < MAX_DISTANCE && !usage->is_label[at];) {
        cy_statement move = statements[--at];
        if (move.kind == CY_STATEMENT_NOP)
            continue;
        if (!can_wait(usage, &move, &comparison, test + 1))
            break;
        memmove(&statements[at], &statements[at + 1], (branch - at) * sizeof move);
        statements[branch--] = move;
    }
    return branch <= test;
}

bool cy_compare_strings_first(cy_unit *unit, const cy_usage *usage) {
    bool changed = false;
    for (uint32_t at = 0; at < unit->statements.count; at++)
        if (cy_compares_strings(cy_statement_intrinsic(&unit->statements.items[at])))
            changed |= delay_moves(usage, unit->statements.items, at);
    return changed;
}
