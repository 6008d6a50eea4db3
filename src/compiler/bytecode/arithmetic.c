// Intrinsics that have an expression, alone or two at a time.
#include "compiler/bytecode/emitter.h"

typedef struct chain {
    cy_opcode opcode;
    cy_intrinsic first, second;
    bool reversed;
} chain;

#define CHAIN(name, first, second, reversed, ...) \
    {CY_OP_##name, CY_INTRINSIC_##first, CY_INTRINSIC_##second, reversed},
static const chain chains[] = {CY_CHAINED_INTRINSICS(CHAIN)};

static bool commutes(cy_intrinsic intrinsic) {
    return intrinsic == CY_INTRINSIC_ADD_INT || intrinsic == CY_INTRINSIC_ADD_REAL ||
           intrinsic == CY_INTRINSIC_ADD_VECTOR || intrinsic == CY_INTRINSIC_MULTIPLY_INT ||
           intrinsic == CY_INTRINSIC_MULTIPLY_REAL;
}

static void put_instruction(cy_emitter *e, unsigned opcode, cy_located to, const cy_located *inputs,
                            int count) {
    cy_located result = cy_result_register(e, to);
    cy_put_opcode(e, (cy_opcode)opcode);
    cy_put_value(e, result);
    for (int i = 0; i < count; i++)
        cy_put_value(e, inputs[i]);
    cy_emit_move(e, to, result);
}

void cy_emit_unary(cy_emitter *e, cy_intrinsic intrinsic, cy_located to, cy_located from) {
    from = cy_emit_load(e, from);
    put_instruction(e, cy_operation_of(intrinsic)->opcode, to, &from, 1);
}

// The reciprocal and shift are those of Granlund and Montgomery's signed division.
static bool emit_division_by_constant(cy_emitter *e, cy_intrinsic intrinsic, cy_located to, cy_located a,
                                      cy_located b) {
    bool is_remainder = intrinsic == CY_INTRINSIC_REMAINDER_INT;
    if (!b.constant || !(is_remainder || intrinsic == CY_INTRINSIC_DIVIDE_INT))
        return false;
    int32_t divisor = *(const int32_t *)b.constant, shift = 32;
    if (divisor < 2)
        return false;
    while ((int64_t)1 << (shift - 31) < divisor)
        shift++;
    uint32_t reciprocal = (uint32_t)(((uint64_t)1 << shift) / (uint32_t)divisor + 1);
    cy_located inputs[] = {a, b, b, b};
    inputs[1].constant = &reciprocal;
    inputs[2].constant = &shift;
    put_instruction(e, is_remainder ? CY_OP_REMAINDER_BY : CY_OP_QUOTIENT_BY, to, inputs, 3 + is_remainder);
    return true;
}

static cy_opcode located_opcode(cy_intrinsic intrinsic) {
    switch (intrinsic) {
#define LOCATED_CASE(name, type) \
    case CY_INTRINSIC_##name: return CY_OP_##name##_PR;
        CY_LOCATED_INTRINSICS(LOCATED_CASE)
    default: return 0;
    }
}

// In self, or behind a reference.
static bool is_distant(cy_located source) {
    return !source.constant && !cy_source_is_register(source);
}

static bool emit_located(cy_emitter *e, cy_intrinsic intrinsic, cy_located to, cy_located a, cy_located b) {
    cy_opcode first = located_opcode(intrinsic);
    bool swap = commutes(intrinsic) && is_distant(b) && (!is_distant(a) || cy_sources_coincide(to, b));
    cy_located distant = swap ? b : a;
    if (!first || !is_distant(distant))
        return false;
    cy_located other = cy_emit_load_variable(e, swap ? a : b);
    bool updates = cy_sources_coincide(to, distant);
    cy_located result = updates ? to : cy_result_register(e, to);
    cy_put_opcode(e, (cy_opcode)(first + (updates ? 2 : 0) + (other.constant ? 1 : 0)));
    if (!updates)
        cy_put_value(e, result);
    cy_put_location(e, distant);
    cy_put_value(e, other);
    cy_emit_move(e, to, result);
    return true;
}

void cy_emit_binary(cy_emitter *e, cy_intrinsic intrinsic, cy_located to, cy_located a, cy_located b) {
    if (e->optimise && emit_located(e, intrinsic, to, a, b))
        return;
    cy_located inputs[2];
    inputs[1] = cy_emit_load_variable(e, b);
    inputs[0] = (inputs[1].constant ? cy_emit_load : cy_emit_load_variable)(e, a);
    unsigned form = inputs[1].constant ? 1 : inputs[0].constant ? 2 : 0;
    if (!emit_division_by_constant(e, intrinsic, to, inputs[0], inputs[1]))
        put_instruction(e, cy_operation_of(intrinsic)->opcode + form, to, inputs, 2);
}

// `other` is the second statement's input that the first does not give.
static void emit_chain(cy_emitter *e, const chain *row, const cy_statement *first, cy_operand other) {
    bool swap = cy_is_constant(first->operands[0]) && commutes(row->first);
    cy_located inputs[3];
    inputs[0] = cy_emit_load(e, cy_source_of(e, first->operands[swap]));
    inputs[1] = cy_emit_load_variable(e, cy_source_of(e, first->operands[!swap]));
    inputs[2] = cy_emit_load_variable(e, cy_source_of(e, other));
    unsigned form = (inputs[1].constant ? 1 : 0) + (inputs[2].constant ? 2 : 0);
    put_instruction(e, row->opcode + form, cy_source_of(e, first[1].operands[2]), inputs, 3);
}

static bool try_chain(cy_emitter *e, uint32_t index) {
    const cy_statement *first = &e->statements[index], *second = first + 1;
    for (const chain *row = chains; row < chains + CY_COUNT(chains); row++) {
        if (row->first != cy_statement_intrinsic(first) || row->second != cy_statement_intrinsic(second))
            continue;
        for (int side = 0; side < 2; side++) {
            if ((side == row->reversed || commutes(row->second)) &&
                cy_usage_feeds(&e->usage, index, first->operands[2], second->operands[side])) {
                emit_chain(e, row, first, second->operands[!side]);
                return true;
            }
        }
    }
    return false;
}

uint32_t cy_emit_operation(cy_emitter *e, uint32_t index) {
    const cy_statement *statement = &e->statements[index];
    cy_intrinsic intrinsic = cy_statement_intrinsic(statement);
    if (e->optimise && try_chain(e, index))
        return 2;
    if (cy_statement_operation(statement) == CY_UNARY_OPERATION)
        cy_emit_unary(e, intrinsic, cy_source_of(e, statement->operands[1]),
                      cy_source_of(e, statement->operands[0]));
    else
        cy_emit_binary(e, intrinsic, cy_source_of(e, statement->operands[2]),
                       cy_source_of(e, statement->operands[0]), cy_source_of(e, statement->operands[1]));
    return 1;
}
