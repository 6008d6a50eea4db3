// Builds strings in place:
//     t = Concat(S, a); u = Concat(t, b); S = u   becomes   t = a; u = Concat(t, b); S = Concat(S, u)
//     t = Concat(a, b); u = Concat(t, c)          becomes   u = Concat(a, b); u = Concat(u, c)
// S changes in one step, so it is whole wherever memory runs out.
#include "compiler/optimise/blocks.h"

// Bounds keep the pass linear.
enum { LONGEST_CHAIN = 256, MOST_OPERANDS = 32, MOST_HOPS = 4 };
enum { HEAD, TAIL, RESULT };

static bool is_concat(const cy_statement *statement) {
    return cy_statement_intrinsic(statement) == CY_INTRINSIC_STRING_CONCAT;
}

static bool is_link(cy_operand operand, const cy_slot_use *uses) {
    cy_slot_use use = uses[operand.slot->index];
    return cy_slot_is_unshared(operand.slot, uses) && cy_type_is_string(operand.slot->type) &&
           use.reads == 1 && use.writes == 1;
}

static bool is_same_place(cy_operand a, cy_operand b) {
    return a.slot == b.slot && a.offset == b.offset;
}

static bool is_reference(const cy_statement *statement) {
    return statement->kind == CY_STATEMENT_FIELD_BY_REF || statement->kind == CY_STATEMENT_ARRAY_GET_BY_REF;
}

// Whether all that it does is to give temporaries their only values, or to fault.
static bool changes_nothing(const cy_statement *statement, const cy_slot_use *uses) {
    if (is_reference(statement))
        return true;
    if (statement->operand_count > MOST_OPERANDS || cy_statement_calls_out(statement))
        return false;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        const cy_slot *slot = statement->operands[i].slot;
        if (cy_statement_access(statement, i) & CY_WRITES &&
            (slot->storage != CY_STORAGE_TEMPORARY || !cy_slot_is_unshared(slot, uses) ||
             uses[slot->index].writes > 1))
            return false;
    }
    return true;
}

// The statements before the one at `at`, which stores a string.
typedef struct lead_up {
    cy_statement *statements;
    uint32_t at;
    const bool *joins;
    const cy_slot_use *uses;
} lead_up;

static bool reaches(const lead_up *run, uint32_t i) {
    return i > 0 && !run->joins[i] && run->at - i < LONGEST_CHAIN;
}

// NULL unless nothing has changed since.
static const cy_statement *find_binding(const lead_up *run, const cy_slot *reference) {
    for (uint32_t i = run->at; reference->is_reference && reaches(run, i); i--) {
        const cy_statement *earlier = &run->statements[i - 1];
        if (!changes_nothing(earlier, run->uses))
            break;
        if (is_reference(earlier) && earlier->operands[0].slot == reference)
            return earlier;
    }
    return NULL;
}

// A Get and a Set each make their own reference to another object's variable, or to an element.
static bool lead_to_same_place(const lead_up *run, cy_operand a, cy_operand b, int hops) {
    if (a.slot == b.slot || a.offset != b.offset || hops > MOST_HOPS)
        return is_same_place(a, b);
    const cy_statement *first = find_binding(run, a.slot), *second = find_binding(run, b.slot);
    if (!first || !second || first->kind != second->kind)
        return false;
    bool is_same_part = first->kind == CY_STATEMENT_FIELD_BY_REF
                            ? first->variable == second->variable && first->owner == second->owner
                            : lead_to_same_place(run, first->operands[2], second->operands[2], hops + 1);
    return is_same_part && lead_to_same_place(run, first->operands[1], second->operands[1], hops + 1);
}

// Of the chain that starts from the variable and leads to `link`, which the store reads.
static cy_statement *find_first_link(const lead_up *run, cy_operand variable, cy_operand link) {
    bool is_touched = false;
    for (uint32_t i = run->at; reaches(run, i) && is_link(link, run->uses); i--) {
        cy_statement *earlier = &run->statements[i - 1];
        if (earlier->operand_count > MOST_OPERANDS)
            return NULL;
        is_touched |= cy_statement_may_touch(earlier, CY_WRITES | CY_BINDS, variable, run->uses);
        if (!is_concat(earlier) || earlier->operands[RESULT].slot != link.slot)
            continue;
        link = earlier->operands[HEAD];
        if (link.slot == variable.slot ? is_same_place(link, variable) && !is_touched
                                       : lead_to_same_place(run, link, variable, 0))
            return earlier;
    }
    return NULL;
}

// Leaves the variable out of the chain, whose result goes to a new temporary and is then appended.
static void append_in_place(cy_pass *pass, cy_statement *first, uint32_t at, cy_operand *stored,
                            cy_insertions *insertions) {
    cy_statement append = *first;
    append.operands = CY_NEW_ARRAY(&pass->module->arena, cy_operand, 3);
    cy_slot *tail = cy_unit_add_slot(pass->module, pass->unit,
                                     (cy_slot){.storage = CY_STORAGE_TEMPORARY, .type = stored->type});
    if (!append.operands || !tail)
        return;
    append.operands[HEAD] = append.operands[RESULT] = *stored;
    append.operands[TAIL] = *stored = cy_operand_of(tail);
    cy_pass_insert(pass, insertions, at, CY_AFTER, append);
    first->operands[0] = first->operands[RESULT];
    first->kind = CY_STATEMENT_ASSIGNMENT;
    first->operand_count = 2;
}

// Chains are all found before any is rewritten, since the uses know nothing of new slots.
void cy_pass_append_in_place(cy_pass *pass) {
    cy_statement *statements = pass->unit->statements.items;
    uint32_t count = pass->unit->statements.count;
    const cy_slot_use *uses = cy_pass_count_uses(pass);
    const bool *joins = cy_pass_find_joins(pass);
    cy_statement **firsts = CY_NEW_ARRAY(&pass->scratch, cy_statement *, count);
    if (!uses || !joins || !firsts)
        return;
    for (uint32_t at = 0; at < count; at++) {
        const cy_operand *operands = statements[at].operands;
        lead_up run = {statements, at, joins, uses};
        if (is_concat(&statements[at]) && !is_link(operands[RESULT], uses))
            firsts[at] = find_first_link(&run, operands[RESULT], operands[HEAD]);
        else if (statements[at].kind == CY_STATEMENT_ASSIGNMENT && !is_link(operands[0], uses))
            firsts[at] = find_first_link(&run, operands[0], operands[1]);
    }
    cy_insertions insertions = {0};
    for (uint32_t at = 0; at < count; at++)
        if (firsts[at])
            append_in_place(pass, firsts[at], at,
                            &statements[at].operands[is_concat(&statements[at]) ? RESULT : 0], &insertions);
    cy_pass_apply_insertions(pass, &insertions);
}

// A slot is renamed only if its one write and its one read lie in one straight run, in that order. Any other
// might keep its value from one pass of a loop to the next.
typedef struct fragment {
    uint32_t written_in, read_in; // Runs
    cy_slot *buffer;
} fragment;

static void find_runs(const cy_unit *unit, const bool *joins, fragment *fragments) {
    for (uint32_t at = 0, run = 1; at < unit->statements.count; at++) {
        const cy_statement *statement = &unit->statements.items[at];
        run += joins[at];
        for (uint32_t i = 0; i < statement->operand_count; i++) {
            fragment *used = &fragments[statement->operands[i].slot->index];
            if (is_concat(statement) && i == RESULT)
                used->written_in = run;
            else if (used->written_in)
                used->read_in = run;
        }
    }
}

static bool is_fragment(cy_operand operand, const fragment *fragments, const cy_slot_use *uses) {
    const fragment *found = &fragments[operand.slot->index];
    return is_link(operand, uses) && found->written_in && found->written_in == found->read_in;
}

void cy_pass_join_chains(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    const cy_slot_use *uses = cy_pass_count_uses(pass);
    const bool *joins = cy_pass_find_joins(pass);
    fragment *fragments = CY_NEW_ARRAY(&pass->scratch, fragment, unit->slots.count);
    if (!uses || !joins || !fragments)
        return;
    find_runs(unit, joins, fragments);
    for (uint32_t at = unit->statements.count; at-- > 0;) {
        cy_operand *operands = unit->statements.items[at].operands;
        if (!is_concat(&unit->statements.items[at]) || !is_fragment(operands[RESULT], fragments, uses))
            continue;
        cy_slot *buffer = fragments[operands[RESULT].slot->index].buffer;
        if (buffer)
            operands[RESULT].slot = buffer;
        if (is_fragment(operands[HEAD], fragments, uses)) {
            fragments[operands[HEAD].slot->index].buffer = operands[RESULT].slot;
            operands[HEAD].slot = operands[RESULT].slot;
        }
    }
}
