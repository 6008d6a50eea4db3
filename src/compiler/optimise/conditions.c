// A branch on AND or OR becomes two branches. Blueprints work out both sides, so the first branch skips only
// what nothing could miss: formulas that cannot fault, and that only the second needs.
#include "compiler/optimise/blocks.h"

#include "runtime/intrinsics.h"

// How many statements a branch is moved over.
enum { FARTHEST_MOVE = 16 };

typedef struct splitter {
    cy_statement *statements;
    const cy_slot_use *uses;
    const bool *joins;
    bool *jumps_if_true; // By statement: a GotoIfNot that stands, for now, for its opposite
    uint32_t *needed_by; // By slot: the last split whose second branch it feeds
    uint32_t split;
} splitter;

static bool is_read_at_most_once(const splitter *s, const cy_slot *slot) {
    return cy_slot_is_unshared(slot, s->uses) && s->uses[slot->index].writes == 1 &&
           s->uses[slot->index].reads <= 1;
}

static bool writes(const splitter *s, uint32_t at, cy_operand place) {
    return cy_statement_may_touch(&s->statements[at], CY_WRITES, place, s->uses);
}

static bool try_to_skip(splitter *s, const cy_statement *statement) {
    if (!cy_statement_is_formula(statement) || cy_formula_may_fault(statement))
        return false;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        const cy_slot *slot = statement->operands[i].slot;
        bool is_missed = s->uses[slot->index].reads && s->needed_by[slot->index] != s->split;
        if (cy_statement_access(statement, i) == CY_WRITES && (is_missed || !is_read_at_most_once(s, slot)))
            return false;
    }
    for (uint32_t i = 0; i < statement->operand_count; i++)
        s->needed_by[statement->operands[i].slot->index] = s->split;
    return true;
}

// Whether the statement before the branch is an AND or an OR that is there for it alone.
static bool can_split(const splitter *s, uint32_t at) {
    const cy_statement *branch = &s->statements[at], *logic = branch - 1;
    if (branch->kind != CY_STATEMENT_GOTO_IF_NOT || s->joins[at])
        return false;
    cy_intrinsic intrinsic = cy_statement_intrinsic(logic);
    return (intrinsic == CY_INTRINSIC_AND || intrinsic == CY_INTRINSIC_OR) &&
           writes(s, at - 1, branch->operands[0]) && is_read_at_most_once(s, branch->operands[0].slot);
}

static void split(splitter *s, uint32_t at) {
    cy_statement *late = &s->statements[at], early = *late;
    cy_operand *inputs = late[-1].operands;
    bool decides = late[-1].function->intrinsic == CY_INTRINSIC_OR; // The value that settles it
    uint32_t place = at - 1;
    bool swap = place > 0 && writes(s, place - 1, inputs[0]);
    early.operands = &inputs[swap];
    early.target = decides == s->jumps_if_true[at] ? late->target : at + 1;
    late->operands = &inputs[!swap];
    s->needed_by[late->operands->slot->index] = ++s->split;
    for (; place > 0 && at - place <= FARTHEST_MOVE && !s->joins[place]; place--) {
        if (!try_to_skip(s, &s->statements[place - 1]))
            break;
        s->statements[place] = s->statements[place - 1];
    }
    s->statements[place] = early;
    s->jumps_if_true[place] = decides;
}

void cy_pass_split_conditions(cy_pass *pass) {
    cy_unit *unit = pass->unit;
    splitter s = {unit->statements.items, cy_pass_count_uses(pass), cy_pass_find_joins(pass),
                  CY_NEW_ARRAY(&pass->scratch, bool, unit->statements.count),
                  CY_NEW_ARRAY(&pass->scratch, uint32_t, unit->slots.count)};
    if (!s.uses || !s.joins || !s.jumps_if_true || !s.needed_by)
        return;
    cy_insertions gotos = {0};
    // Backward, so that the inner links of a chain are met after the outer ones have been split.
    for (uint32_t at = unit->statements.count; at-- > 0;) {
        while (at > 0 && can_split(&s, at))
            split(&s, at);
        cy_statement *branch = &s.statements[at];
        if (s.jumps_if_true[at]) {
            cy_pass_insert(pass, &gotos, at, CY_AFTER,
                           (cy_statement){CY_STATEMENT_GOTO, .target = branch->target, .site = branch->site});
            branch->target = at + 1;
        }
    }
    cy_pass_apply_insertions(pass, &gotos);
}

// Whether all that the statement does is to skip a forward goto. A negation before it is best left alone.
static bool skips_goto(const cy_statement *statements, const bool *joins, uint32_t at) {
    const cy_statement *branch = &statements[at];
    if (branch->kind != CY_STATEMENT_GOTO_IF_NOT || branch->target != at + 2 || joins[at + 1])
        return false;
    bool is_negated = at > 0 && cy_statement_intrinsic(branch - 1) == CY_INTRINSIC_NOT;
    return !is_negated && branch[1].kind == CY_STATEMENT_GOTO && branch[1].target > at + 1;
}

void cy_pass_invert_branches(cy_pass *pass) {
    cy_statement *statements = pass->unit->statements.items;
    const bool *joins = cy_pass_find_joins(pass);
    for (uint32_t at = 0; joins && at < pass->unit->statements.count; at++) {
        if (!skips_goto(statements, joins, at))
            continue;
        // Not before it is needed, as the first look-up makes the registry index the library.
        const cy_function *negation =
            cy_registry_find_function(pass->module->registry, "KismetMathLibrary", "Not_PreBool");
        if (!negation) {
            pass->scratch.heap.failed |= cy_registry_heap(pass->module->registry)->failed;
            return;
        }
        cy_statement branch = statements[at];
        cy_operand *operands = CY_NEW_ARRAY(&pass->module->arena, cy_operand, 2);
        cy_slot *opposite = cy_unit_add_slot(pass->module, pass->unit,
                                             (cy_slot){CY_STORAGE_TEMPORARY, .type = branch.operands->type});
        if (!operands || !opposite)
            return;
        operands[0] = branch.operands[0];
        operands[1] = branch.operands[0] = cy_operand_of(opposite);
        branch.target = statements[at + 1].target;
        statements[at] =
            (cy_statement){CY_STATEMENT_CALL_FUNCTION, .target = CY_NO_TARGET, .operand_count = 2,
                           .operands = operands,       .site = branch.site,    .function = negation};
        statements[++at] = branch;
    }
}
