// Conditional jumps, and what is fused with them: negations, comparisons and the steps of loops.
#include "compiler/bytecode/emitter.h"

// How many statements a test is repeated with.
enum { MAX_TEST_LENGTH = 12 };

static cy_operand result_of(const cy_statement *operation) {
    return operation->operands[operation->function->input_count];
}

typedef struct branch {
    bool sense; // The condition's value for which it jumps
    uint32_t target;
} branch;

// The comparison that gives the same answer with its inputs exchanged.
static cy_intrinsic mirrored(cy_intrinsic comparison) {
    static const cy_intrinsic pairs[][2] = {
        {CY_INTRINSIC_LESS_INT, CY_INTRINSIC_GREATER_INT},
        {CY_INTRINSIC_LESS_EQUAL_INT, CY_INTRINSIC_GREATER_EQUAL_INT},
        {CY_INTRINSIC_LESS_REAL, CY_INTRINSIC_GREATER_REAL},
        {CY_INTRINSIC_LESS_EQUAL_REAL, CY_INTRINSIC_GREATER_EQUAL_REAL},
    };
    for (size_t i = 0; i < CY_COUNT(pairs); i++)
        if (pairs[i][0] == comparison || pairs[i][1] == comparison)
            return pairs[i][pairs[i][0] == comparison];
    return comparison;
}

static cy_opcode step_opcode(cy_intrinsic comparison) {
    switch (comparison) {
#define STEP_CASE(name, compared) \
    case CY_INTRINSIC_##compared: return CY_OP_##name;
        CY_LOOP_STEPS(STEP_CASE)
    default: return 0;
    }
}

// If the last instruction adds to the counter, turns it into the start of a loop step.
static bool fuse_step(cy_emitter *e, cy_intrinsic comparison, cy_located counter, cy_located bound) {
    cy_opcode step = step_opcode(comparison);
    if (!step || !cy_source_is_register(counter) || e->previous == CY_NO_INSTRUCTION ||
        e->words.count != e->previous + 4)
        return false;
    cy_word *add = &e->words.items[e->previous];
    if ((add[0] != CY_OP_ADD_INT && add[0] != CY_OP_ADD_INT_RK) || add[1] != counter.location.offset ||
        add[2] != add[1])
        return false;
    add[0] = (cy_word)step + (add[0] == CY_OP_ADD_INT_RK ? 1 : 0) +
             (bound.constant                      ? 2
              : bound.location.base == CY_IN_SELF ? 4
                                                  : 0);
    add[2] = add[3];
    e->words.count--;
    return true;
}

static void emit_comparison_jump(cy_emitter *e, cy_intrinsic comparison, cy_located left, cy_located right,
                                 branch jump) {
    bool swap = left.constant;
    comparison = swap ? mirrored(comparison) : comparison;
    cy_located a = swap ? right : left, b = swap ? left : right;
    if (b.location.base != CY_IN_SELF)
        b = cy_emit_load_variable(e, b);
    if (!jump.sense || !fuse_step(e, comparison, a, b)) {
        b = cy_emit_load_variable(e, b);
        if (!b.constant || a.location.base != CY_IN_SELF)
            a = cy_emit_load(e, a);
        const cy_operation *operation = cy_operation_of(comparison);
        unsigned form = !cy_source_is_register(a) ? 2 : b.constant ? 1 : 0;
        cy_put_opcode(e, (cy_opcode)((jump.sense ? operation->jump_if : operation->jump_unless) + form));
        cy_put_value(e, a);
    }
    cy_put_value(e, b);
    cy_put_jump(e, jump.target);
}

// If the last instruction found the element that `member` is in, lets it pass over those that do not match.
static void fuse_search(cy_emitter *e, cy_located member, cy_located wanted) {
    if (e->previous == CY_NO_INSTRUCTION || e->arena->heap.failed || !cy_source_is_register(wanted))
        return;
    cy_word *address = &e->words.items[e->previous];
    if (address[0] == CY_OP_ARRAY_ADDRESS && address[1] == member.location.base)
        address[0] = CY_OP_ARRAY_SEARCH;
}

static void emit_string_jump(cy_emitter *e, const cy_statement *statement, branch jump) {
    cy_intrinsic comparison = cy_statement_intrinsic(statement);
    bool if_equal =
        jump.sense == (comparison == CY_INTRINSIC_SAME_STRING || comparison == CY_INTRINSIC_SAME_NAME);
    bool swap = cy_source_is_register(cy_source_of(e, statement->operands[0]));
    cy_located a = cy_source_of(e, statement->operands[swap]),
               b = cy_source_of(e, statement->operands[!swap]);
    if (!if_equal && e->closing_test == CY_NO_TARGET && &e->statements[jump.target] > statement)
        fuse_search(e, a, b);
    cy_put_opcode(e, CY_OP_JUMP_ON_STRINGS);
    cy_put_location(e, a);
    cy_put_location(e, b);
    cy_put_flag(e, comparison == CY_INTRINSIC_SAME_NAME || comparison == CY_INTRINSIC_OTHER_NAME);
    cy_put_flag(e, if_equal);
    cy_put_jump(e, jump.target);
}

static void emit_bool_jump(cy_emitter *e, cy_operand condition, branch jump) {
    cy_located value = cy_emit_load(e, cy_source_of(e, condition));
    cy_put_opcode(e, jump.sense ? CY_OP_JUMP_IF : CY_OP_JUMP_UNLESS);
    cy_put_value(e, value);
    cy_put_jump(e, jump.target);
}

// Whether the next statement, a negation or a jump, is the only use of this one's result.
static bool feeds_next(const cy_emitter *e, uint32_t index) {
    const cy_statement *next = &e->statements[index + 1];
    return e->optimise &&
           (next->kind == CY_STATEMENT_GOTO_IF_NOT || cy_statement_intrinsic(next) == CY_INTRINSIC_NOT) &&
           cy_usage_feeds(&e->usage, index, result_of(next - 1), next->operands[0]);
}

// Whether all that the GotoIfNot does is to skip a forward goto.
static bool skips_goto(const cy_emitter *e, uint32_t index) {
    const cy_statement *test = &e->statements[index];
    return e->optimise && test->target == index + 2 && test[1].kind == CY_STATEMENT_GOTO &&
           test[1].target > index + 1 && !e->usage.is_label[index + 1];
}

// Whether it gives an array's length to the right of a comparison that is fused with a jump.
static bool measures_bound(const cy_emitter *e, uint32_t index) {
    const cy_statement *length = &e->statements[index];
    return cy_statement_intrinsic(length) == CY_INTRINSIC_ARRAY_LENGTH &&
           cy_statement_operation(length + 1) == CY_COMPARING_OPERATION && feeds_next(e, index + 1) &&
           cy_usage_feeds(&e->usage, index, length->operands[1], length[1].operands[1]);
}

uint32_t cy_emit_branch(cy_emitter *e, uint32_t index) {
    bool measures = measures_bound(e, index);
    uint32_t at = index + measures;
    const cy_statement *first = &e->statements[at];
    cy_intrinsic intrinsic = cy_statement_intrinsic(first);
    bool compares =
        (cy_statement_operation(first) == CY_COMPARING_OPERATION || cy_compares_strings(intrinsic)) &&
        feeds_next(e, at);
    at += compares;
    bool negates = cy_statement_intrinsic(&e->statements[at]) == CY_INTRINSIC_NOT && feeds_next(e, at);
    at += negates;
    if (e->statements[at].kind != CY_STATEMENT_GOTO_IF_NOT)
        return 0;

    e->site = e->statements[at].site;
    branch jump = {negates, e->statements[at].target};
    if (at == e->closing_test)
        jump = (branch){!negates, at + 1};
    else if (skips_goto(e, at))
        jump = (branch){!negates, e->statements[++at].target};
    if (!compares)
        emit_bool_jump(e, first->operands[0], jump);
    else if (cy_compares_strings(intrinsic))
        emit_string_jump(e, first, jump);
    else
        emit_comparison_jump(e, intrinsic, cy_source_of(e, first->operands[0]),
                             measures ? cy_source_of_length(e, first[-1].operands[0])
                                      : cy_source_of(e, first->operands[1]),
                             jump);
    return at + 1 - index;
}

uint32_t cy_find_loop_test(const cy_emitter *e, uint32_t index) {
    uint32_t start = e->statements[index].target, test = CY_NO_TARGET;
    for (uint32_t at = start; at < index && at < start + MAX_TEST_LENGTH; at++) {
        const cy_statement *statement = &e->statements[at];
        if (statement->kind == CY_STATEMENT_GOTO_IF_NOT && statement->target > index)
            test = at;
        else if (statement->kind != CY_STATEMENT_ASSIGNMENT && statement->kind != CY_STATEMENT_CONVERT &&
                 statement->kind != CY_STATEMENT_ARRAY_GET && !cy_statement_intrinsic(statement))
            break;
    }
    return test;
}
