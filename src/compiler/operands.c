// Turns a term into an operand, with the statements that reach it, at the moment when it is used.
#include "compiler/terms.h"

static cy_operand new_slot(cy_lowerer *lowerer, const cy_type *type, bool is_reference) {
    cy_slot slot = {.storage = CY_STORAGE_TEMPORARY, .is_reference = is_reference, .type = type};
    return (cy_operand){.slot = cy_term_of_slot(lowerer, slot, true)->slot, .type = type};
}

// The first operand is the result.
static cy_operand add_for(cy_lowerer *lowerer, const cy_term *term, cy_statement_kind kind,
                          const cy_operand *operands, uint32_t count) {
    cy_statement *statement = cy_draft_add(lowerer, kind, operands, count);
    if (!statement)
        return (cy_operand){0};
    statement->site = term->site;
    if (kind == CY_STATEMENT_FIELD_BY_REF) {
        statement->variable = term->variable;
        statement->owner = term->owner;
    }
    return (cy_operand){.slot = operands[0].slot, .type = term->type};
}

static cy_operand reach_element(cy_lowerer *lowerer, const cy_term *term, bool by_reference) {
    const cy_type *item = term->base->type->item;
    cy_operand operands[4] = {new_slot(lowerer, item, by_reference)};
    operands[2] = cy_term_read(lowerer, term->index);
    operands[1] = cy_term_place(lowerer, term->base);
    if (!by_reference)
        return add_for(lowerer, term, CY_STATEMENT_ARRAY_GET, operands, 3);
    operands[3] = new_slot(lowerer, item, false);
    return add_for(lowerer, term, CY_STATEMENT_ARRAY_GET_BY_REF, operands, 4);
}

static cy_operand reach_variable(cy_lowerer *lowerer, const cy_term *term) {
    cy_operand object = cy_term_read(lowerer, term->base);
    const cy_type *type = term->variable->type;
    cy_operand operands[] = {new_slot(lowerer, type, true), object, new_slot(lowerer, type, false)};
    return add_for(lowerer, term, CY_STATEMENT_FIELD_BY_REF, operands, 3);
}

static cy_operand convert(cy_lowerer *lowerer, const cy_term *term) {
    cy_operand from = cy_term_read(lowerer, term->base);
    cy_operand operands[] = {new_slot(lowerer, term->type, false), from};
    return add_for(lowerer, term, CY_STATEMENT_CONVERT, operands, 2);
}

cy_operand cy_term_place(cy_lowerer *lowerer, const cy_term *term) {
    switch (term->kind) {
    case CY_TERM_SLOT: return (cy_operand){term->slot, term->type, term->offset};
    case CY_TERM_MEMBER: {
        cy_operand whole = cy_term_place(lowerer, term->base);
        return (cy_operand){whole.slot, term->type, whole.offset + term->offset};
    }
    case CY_TERM_ELEMENT: return reach_element(lowerer, term, true);
    case CY_TERM_VARIABLE: return reach_variable(lowerer, term);
    case CY_TERM_CONVERTED: return convert(lowerer, term);
    default: return (cy_operand){0};
    }
}

cy_operand cy_term_read(cy_lowerer *lowerer, const cy_term *term) {
    return term->kind == CY_TERM_ELEMENT ? reach_element(lowerer, term, false) : cy_term_place(lowerer, term);
}

cy_term *cy_term_snapshot(cy_lowerer *lowerer, cy_term *term) {
    cy_term *copy = cy_lower_temporary(lowerer, term->type);
    cy_lower_assign(lowerer, copy, term);
    return copy;
}

cy_term *cy_term_fix(cy_lowerer *lowerer, cy_term *term) {
    if (!term->base)
        return term;
    cy_term fixed = *term;
    fixed.base = term->kind == CY_TERM_VARIABLE ? cy_term_snapshot(lowerer, term->base)
                                                : cy_term_fix(lowerer, term->base);
    if (term->index)
        fixed.index = cy_term_snapshot(lowerer, term->index);
    return cy_term_like(lowerer, fixed);
}

static bool check_writable(cy_lowerer *lowerer, const cy_term *term) {
    if (cy_term_is_void(term) || term->is_writable)
        return !cy_term_is_void(term);
    while (term->kind != CY_TERM_VARIABLE && term->base)
        term = term->base;
    const char *name = term->kind == CY_TERM_VARIABLE ? term->variable->name : term->slot->name;
    cy_lower_error(lowerer, NULL, "read-only", "%s is read-only, so it cannot be written",
                   name ? name : "a literal");
    return false;
}

void cy_lower_assign(cy_lowerer *lowerer, cy_term *to, cy_term *from) {
    if (!check_writable(lowerer, to))
        return;
    from = cy_term_convert(lowerer, NULL, from, to->type);
    while (to->kind == CY_TERM_CONVERTED) {
        to = to->base;
        from = cy_term_convert(lowerer, NULL, from, to->type);
    }
    cy_operand operands[2];
    operands[1] = cy_term_read(lowerer, from);
    operands[0] = cy_term_place(lowerer, to);
    cy_draft_add(lowerer, CY_STATEMENT_ASSIGNMENT, operands, 2);
}
