// Builds strings in place:
//     t = Concat(S, a); u = Concat(t, b); S = u   becomes   t = a; u = Concat(t, b); S = Concat(S, u)
//     t = Concat(a, b); u = Concat(t, c)          becomes   u = Concat(a, b); u = Concat(u, c)
// S changes in one step, so it is whole wherever memory runs out.
#include "compiler/optimise/blocks.h"

#include "runtime/intrinsics.h"

// Bounds keep the pass linear.
enum { LONGEST_CHAIN = 256, MOST_OPERANDS = 32 };
enum { HEAD, TAIL, RESULT };

static bool is_concat(const cy_statement *statement) {
    return statement->kind == CY_STATEMENT_CALL_FUNCTION && statement->dispatch == CY_DISPATCH_DIRECT &&
           statement->function->intrinsic == CY_INTRINSIC_STRING_CONCAT;
}

static bool is_link(cy_operand operand, const cy_slot_use *uses) {
    cy_slot_use use = uses[operand.slot->index];
    return cy_slot_is_unshared(operand.slot, uses) && cy_type_is_string(operand.slot->type) &&
           use.reads == 1 && use.writes == 1;
}

static bool is_same_place(cy_operand a, cy_operand b) {
    return a.slot == b.slot && a.offset == b.offset;
}

// Of the chain that starts from the variable and leads to `link`, which the statement at `at` reads.
static cy_statement *find_first_link(cy_statement *statements, uint32_t at, cy_operand variable,
                                     cy_operand link, const bool *joins, const cy_slot_use *uses) {
    for (uint32_t i = at; i > 0 && !joins[i] && at - i < LONGEST_CHAIN && is_link(link, uses); i--) {
        cy_statement *earlier = &statements[i - 1];
        if (earlier->operand_count > MOST_OPERANDS ||
            cy_statement_may_touch(earlier, CY_WRITES | CY_BINDS, variable, uses))
            return NULL;
        if (!is_concat(earlier) || earlier->operands[RESULT].slot != link.slot)
            continue;
        link = earlier->operands[HEAD];
        if (is_same_place(link, variable))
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
        if (is_concat(&statements[at]) && !is_link(operands[RESULT], uses))
            firsts[at] = find_first_link(statements, at, operands[RESULT], operands[HEAD], joins, uses);
        else if (statements[at].kind == CY_STATEMENT_ASSIGNMENT && !is_link(operands[0], uses))
            firsts[at] = find_first_link(statements, at, operands[0], operands[1], joins, uses);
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
