#include "compiler/optimise/passes.h"

static void decide_if_constant(cy_statement *branch) {
    if (branch->kind != CY_STATEMENT_GOTO_IF_NOT || !cy_is_constant(branch->operands[0]))
        return;
    if (*(const bool *)cy_constant_value(branch->operands[0])) {
        cy_statement_remove(branch);
    } else {
        branch->kind = CY_STATEMENT_GOTO;
        branch->operand_count = 0;
    }
}

static uint32_t successor_if_idle(const cy_statement *statements, uint32_t at) {
    return statements[at].kind == CY_STATEMENT_NOP    ? at + 1
           : statements[at].kind == CY_STATEMENT_GOTO ? statements[at].target
                                                      : CY_NO_TARGET;
}

// The first statement from `start` that does something; in a ring of gotos, one of them. `ends` remembers
// each answer as its index + 1, and holds CY_NO_TARGET along the path being walked.
static uint32_t end_of_chain(const cy_statement *statements, uint32_t *ends, uint32_t start) {
    uint32_t end = start;
    while (!ends[end] && successor_if_idle(statements, end) != CY_NO_TARGET) {
        ends[end] = CY_NO_TARGET;
        end = successor_if_idle(statements, end);
    }
    if (ends[end] && ends[end] != CY_NO_TARGET)
        end = ends[end] - 1;
    for (uint32_t at = start; ends[at] == CY_NO_TARGET; at = successor_if_idle(statements, at))
        ends[at] = end + 1;
    return end;
}

static void thread_jumps(cy_unit *unit, uint32_t *ends) {
    cy_statement *statements = unit->statements.items;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        cy_statement *jump = &statements[i];
        if (jump->target == CY_NO_TARGET)
            continue;
        // A branch or push stays forward, which leaves each loop with gotos to close it.
        uint32_t end = end_of_chain(statements, ends, jump->target);
        if (jump->kind == CY_STATEMENT_GOTO || end > i)
            jump->target = end;
        if (jump->kind == CY_STATEMENT_GOTO && statements[end].kind == CY_STATEMENT_RETURN) {
            jump->kind = CY_STATEMENT_RETURN;
            jump->target = CY_NO_TARGET;
        }
    }
}

static void remove_unreachable(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    bool *reached = CY_NEW_ARRAY(&pass->scratch, bool, unit->statements.count);
    uint32_t *pending =
        CY_NEW_ARRAY(&pass->scratch, uint32_t, (size_t)unit->statements.count + unit->entries.count);
    if (!reached || !pending)
        return;
    uint32_t count = 0;
    for (uint32_t i = 0; i < unit->entries.count; i++)
        pending[count++] = unit->entries.items[i].statement;
    while (count) {
        for (uint32_t at = pending[--count]; !reached[at]; at++) {
            const cy_statement *statement = &unit->statements.items[at];
            reached[at] = true;
            if (statement->target != CY_NO_TARGET)
                pending[count++] = statement->target;
            if (!cy_statement_goes_on(statement))
                break;
        }
    }
    for (uint32_t i = 0; i < unit->statements.count; i++)
        if (!reached[i])
            cy_statement_remove(&unit->statements.items[i]);
}

static void remove_jumps_to_next(cy_unit *unit) {
    uint32_t next = 0;
    for (uint32_t i = unit->statements.count; i-- > 0;) {
        cy_statement *statement = &unit->statements.items[i];
        bool is_jump = statement->kind == CY_STATEMENT_GOTO || statement->kind == CY_STATEMENT_GOTO_IF_NOT;
        if (is_jump && statement->target > i && statement->target <= next)
            cy_statement_remove(statement);
        if (statement->kind != CY_STATEMENT_NOP)
            next = i;
    }
}

void cy_pass_simplify_jumps(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    uint32_t *ends = CY_NEW_ARRAY(&pass->scratch, uint32_t, unit->statements.count);
    if (!ends)
        return;
    for (uint32_t i = 0; i < unit->statements.count; i++)
        decide_if_constant(&unit->statements.items[i]);
    thread_jumps(unit, ends);
    remove_unreachable(pass);
    remove_jumps_to_next(unit);
}

void cy_pass_compact(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    cy_statement *statements = unit->statements.items;
    uint32_t *moved_to = CY_NEW_ARRAY(&pass->scratch, uint32_t, unit->statements.count);
    if (!moved_to)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < unit->statements.count; i++) {
        moved_to[i] = kept;
        if (statements[i].kind != CY_STATEMENT_NOP)
            statements[kept++] = statements[i];
    }
    unit->statements.count = kept;
    for (uint32_t i = 0; i < kept; i++)
        if (statements[i].target != CY_NO_TARGET)
            statements[i].target = moved_to[statements[i].target];
    for (uint32_t i = 0; i < unit->entries.count; i++)
        unit->entries.items[i].statement = moved_to[unit->entries.items[i].statement];
}
