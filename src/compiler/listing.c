// The statements as they were lowered, one a line: the node, the statement, its operands, and its own label.
#include "compiler/bytecode/listing.h"
#include "compiler/front.h"
#include "types/literal.h"

#include <string.h>

static const char *const statement_names[] = {
#define CY_ROW(kind, name) name,
    CY_STATEMENTS(CY_ROW)
#undef CY_ROW
};

static void add_constant(cy_lowerer *lowerer, cy_text *text, cy_operand operand) {
    cy_text spelling = {.heap = lowerer->heap};
    cy_value_write(&spelling, operand.type, cy_constant_value(operand), &(cy_write_options){0});
    if (cy_type_is_string(operand.type))
        cy_text_add_quoted(text, cy_text_string(&spelling), spelling.length);
    else
        cy_list_on_one_line(text, cy_text_string(&spelling));
    cy_text_free(&spelling);
}

static void add_members(cy_text *text, cy_operand operand) {
    const cy_type *type = operand.slot->type;
    uint32_t offset = operand.offset;
    while (type->member_count && type != operand.type) {
        const cy_field *member = type->members;
        for (uint32_t i = 1; i < type->member_count; i++)
            if ((uint32_t)type->members[i].offset <= offset &&
                (type->members[i].offset > member->offset || (uint32_t)member->offset > offset))
                member = &type->members[i];
        cy_text_add_char(text, '.');
        cy_list_on_one_line(text, member->name);
        offset -= (uint32_t)member->offset;
        type = member->type;
    }
}

static void add_operand(cy_lowerer *lowerer, cy_text *text, cy_operand operand) {
    cy_draft_slot *draft = cy_draft_of(operand);
    if (draft->slot.storage == CY_STORAGE_CONSTANT) {
        add_constant(lowerer, text, operand);
        return;
    }
    if (draft->slot.name) {
        cy_list_on_one_line(text, draft->slot.name);
    } else {
        draft->number = draft->number ? draft->number : ++lowerer->listed_temporaries;
        cy_text_format(text, "t%u", (unsigned)draft->number);
    }
    add_members(text, operand);
}

static void add_operands(cy_lowerer *lowerer, cy_text *text, const cy_statement *statement) {
    bool is_call = statement->kind == CY_STATEMENT_CALL_FUNCTION;
    for (uint32_t i = 0; i < statement->operand_count; i++) {
        if (is_call && i == statement->function->parameter_count)
            cy_text_add(text, " on ");
        else if (is_call && i == statement->function->input_count)
            cy_text_add(text, " -> ");
        else
            cy_text_add(text, i ? ", " : " ");
        add_operand(lowerer, text, statement->operands[i]);
    }
}

static void add_statement(cy_lowerer *lowerer, cy_text *text, const cy_statement *statement) {
    cy_list_on_one_line(text, statement->site->place.node);
    cy_text_format(text, "  %s", statement_names[statement->kind]);
    if (statement->kind == CY_STATEMENT_DEBUG_SITE) {
        cy_text_add_char(text, ' ');
        cy_text_add_quoted(text, statement->comment, strlen(statement->comment));
    } else if (statement->kind == CY_STATEMENT_CALL_FUNCTION ||
               statement->kind == CY_STATEMENT_FIELD_BY_REF) {
        cy_text_add_char(text, ' ');
        cy_list_on_one_line(text, statement->kind == CY_STATEMENT_CALL_FUNCTION ? statement->function->name
                                                                                : statement->variable->name);
    }
    add_operands(lowerer, text, statement);
}

void cy_list_statements(cy_lowerer *lowerer, cy_text *listing) {
    const cy_statement *statements = lowerer->draft.items;
    uint32_t count = lowerer->draft.count;
    uint32_t *labels = CY_NEW_ARRAY(&lowerer->arena, uint32_t, count);
    if (!labels)
        return;
    for (uint32_t i = 0; i < count; i++)
        if (statements[i].target != CY_NO_TARGET)
            labels[statements[i].target] = 1;
    for (uint32_t i = 0; i < count; i++)
        if (labels[i])
            labels[i] = ++lowerer->listed_labels;
    for (uint32_t i = 0; i < count; i++) {
        add_statement(lowerer, listing, &statements[i]);
        if (statements[i].target != CY_NO_TARGET)
            cy_text_format(listing, "%sL%u", statements[i].operand_count ? ", " : " ",
                           (unsigned)labels[statements[i].target]);
        if (labels[i])
            cy_text_format(listing, "  @L%u", (unsigned)labels[i]);
        cy_text_add_char(listing, '\n');
    }
}
