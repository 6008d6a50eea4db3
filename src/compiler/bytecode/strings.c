// Comparisons of strings: which statements are, and how they read a string without a copy of their own.
#include "compiler/bytecode/emitter.h"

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
    statements[at] =
        (cy_statement){.kind = CY_STATEMENT_NOP, .target = CY_NO_TARGET, .site = statements[at].site};
    return true;
}

bool cy_compare_strings_in_place(cy_unit *unit, const cy_usage *usage) {
    bool changed = false;
    for (uint32_t at = 0; at < unit->statements.count; at++)
        if (unit->statements.items[at].kind == CY_STATEMENT_ASSIGNMENT)
            changed |= compare_in_place(usage, unit->statements.items, at);
    return changed;
}
