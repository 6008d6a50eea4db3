// Assignments, conversions, casts and the elements of arrays.
#include "compiler/c/generator.h"

enum { MOST_ITEMS_AT_ONCE = 32 };

static const char *type_link(cy_c_generator *g, const cy_type *type) {
    return cy_c_link(g, CY_LINK_TYPE, type);
}

void cy_c_apply(cy_c_generator *g, const char *service, cy_operand operand, const char *rest) {
    cy_c_line(g, "{");
    const char *address = cy_c_address(g, operand, CY_WRITES);
    cy_c_line(g, "CY_AOT_DO(%s, run->world, %s, %s%s);", service, type_link(g, operand.type), address, rest);
    cy_c_end_copies(g);
    cy_c_line(g, "}");
}

void cy_c_destroy(cy_c_generator *g, cy_operand operand) {
    if (cy_type_is_string(operand.type))
        cy_c_line(g, "cy_aot_string_release(run->world, %s);", cy_c_value(g, operand));
    else if (!operand.type->is_plain)
        cy_c_apply(g, "destroy", operand, "");
}

void cy_c_assign_from(cy_c_generator *g, cy_operand to, const char *from) {
    if (to.type->is_plain) {
        cy_c_line(g, "%s = %s;", cy_c_value(g, to), from);
    } else if (cy_type_is_string(to.type)) {
        cy_c_line(g, "cy_aot_string_assign(run->world, &%s, %s);", cy_c_value(g, to), from);
    } else {
        cy_c_apply(g, "assign", to, cy_c_format(g, ", &%s", from));
        cy_c_check(g);
    }
}

static bool can_move(const cy_c_generator *g, cy_operand to, cy_operand from) {
    const cy_c_variable *variable = g->by_slot[from.slot->index];
    return from.is_last_use && !from.type->is_plain && variable && !variable->is_borrowed &&
           !from.slot->is_reference && !to.slot->is_reference && g->by_slot[to.slot->index] != variable;
}

static void write_assignment(cy_c_generator *g, cy_operand to, cy_operand from) {
    const char *value = cy_c_value(g, from), *place = cy_c_value(g, to);
    if (cy_equal(value, place))
        return;
    if (can_move(g, to, from)) {
        cy_c_destroy(g, to);
        cy_c_line(g, "%s = %s;", place, value);
        cy_c_line(g, "memset(&%s, 0, %u);", value, (unsigned)from.type->size);
    } else if (to.type->is_plain || cy_type_is_string(to.type)) {
        cy_c_assign_from(g, to, value);
    } else {
        cy_c_line(g, "{");
        const char *target = cy_c_address(g, to, CY_WRITES), *source = cy_c_address(g, from, CY_READS);
        cy_c_line(g, "CY_AOT_DO(assign, run->world, %s, %s, %s);", type_link(g, to.type), target, source);
        cy_c_end_copies(g);
        cy_c_check(g);
        cy_c_line(g, "}");
    }
}

static bool is_numeric(const cy_type *type) {
    return cy_type_is_number(type) || type->kind == CY_KIND_ENUM;
}

// The cast or function that converts as cy_value_convert does, or NULL.
static const char *converter(const cy_type *to, const cy_type *from) {
    if (!is_numeric(to) || !is_numeric(from))
        return NULL;
    bool is_real = from->kind == CY_KIND_FLOAT || from->kind == CY_KIND_DOUBLE;
    switch (to->kind) {
    case CY_KIND_FLOAT: return "(float)";
    case CY_KIND_DOUBLE: return "(double)";
    case CY_KIND_BYTE: return is_real ? NULL : "(uint8_t)";
    case CY_KIND_INT64: return is_real ? "cy_real_to_int64" : "(int64_t)";
    default: return is_real ? "cy_real_to_int" : "(int32_t)(uint32_t)";
    }
}

static void write_conversion(cy_c_generator *g, cy_operand to, cy_operand from) {
    const char *convert = converter(to.type, from.type);
    if (convert) {
        const char *value = cy_c_value(g, from);
        cy_c_line(g, "%s = %s(%s);", cy_c_value(g, to), convert, value);
        return;
    }
    cy_c_line(g, "{");
    const char *target = cy_c_address(g, to, CY_WRITES), *source = cy_c_address(g, from, CY_READS);
    const char *to_type = type_link(g, to.type);
    cy_c_line(g, "CY_AOT_DO(convert, run->world, %s, %s, %s, %s);", to_type, target, type_link(g, from.type),
              source);
    cy_c_end_copies(g);
    cy_c_check(g);
    cy_c_line(g, "}");
}

static void write_cast(cy_c_generator *g, const char *cast, cy_operand to, cy_operand from) {
    const char *value = cy_c_value(g, from), *place = cy_c_value(g, to);
    cy_c_line(g, "%s = %s(run->world, %s, %s);", place, cast, value,
              cy_c_link(g, CY_LINK_CLASS, to.type->cls));
}

static void write_validity(cy_c_generator *g, cy_operand to, cy_operand from) {
    const char *value = cy_c_value(g, from);
    if (from.type->kind == CY_KIND_CLASS)
        cy_c_line(g, "%s = %s != NULL;", cy_c_value(g, to), value);
    else
        cy_c_line(g, "%s = cy_aot_find(run->world, %s) != NULL;", cy_c_value(g, to), value);
}

// A list of all the items' addresses might not fit on the C stack.
static void create_long_array(cy_c_generator *g, const cy_statement *statement) {
    cy_operand array = statement->operands[0];
    cy_c_line(g, "cy_aot_array made = {0};");
    for (uint32_t i = 1; i < statement->operand_count; i++) {
        cy_c_line(g, "{");
        const char *item = cy_c_address(g, statement->operands[i], CY_READS);
        cy_c_line(g, "CY_AOT_DO(array_add, run->world, %s, &made, %s);", type_link(g, array.type), item);
        cy_c_end_copies(g);
        cy_c_line(g, "}");
    }
    cy_c_destroy(g, array);
    cy_c_line(g, "%s = made;", cy_c_value(g, array));
}

static void create_short_array(cy_c_generator *g, const cy_statement *statement) {
    const char *array = cy_c_address(g, statement->operands[0], CY_WRITES);
    cy_text items = {.heap = &g->scratch.heap};
    for (uint32_t i = 1; i < statement->operand_count; i++)
        cy_text_format(&items, "%s%s", i > 1 ? ", " : "", cy_c_address(g, statement->operands[i], CY_READS));
    if (items.length)
        cy_c_line(g, "void *items[] = {%s};", cy_text_string(&items));
    cy_c_line(g, "CY_AOT_DO(create_array, run->world, %s, %s, %s, %u);",
              type_link(g, statement->operands[0].type), array, items.length ? "items" : "NULL",
              (unsigned)statement->operand_count - 1);
    cy_c_end_copies(g);
}

static void write_array(cy_c_generator *g, const cy_statement *statement) {
    cy_c_line(g, "{");
    (statement->operand_count > MOST_ITEMS_AT_ONCE ? create_long_array : create_short_array)(g, statement);
    cy_c_check(g);
    cy_c_line(g, "}");
}

const char *cy_c_element(cy_c_generator *g, cy_operand array, const char *index) {
    const char *value = cy_c_value(g, array);
    return cy_c_format(g, "CY_AOT_ITEM(%s, %s, %s)", cy_c_type(g, array.type->item), value, index);
}

void cy_c_if_has_index(cy_c_generator *g, cy_operand array, cy_operand index) {
    const char *value = cy_c_value(g, array);
    cy_c_line(g, "if (CY_AOT_HAS_INDEX(%s, %s)) {", value, cy_c_value(g, index));
}

// Ends the block that is open, after a fault.
static void end_fault(cy_c_generator *g) {
    cy_c_end_copies(g);
    cy_c_check(g);
    cy_c_line(g, "}");
}

// ArrayGet, or ArrayGetByRef.
static void write_element(cy_c_generator *g, const cy_statement *statement) {
    const cy_operand *operands = statement->operands;
    bool binds = statement->kind == CY_STATEMENT_ARRAY_GET_BY_REF;
    const char *array = cy_c_value(g, operands[1]), *index = cy_c_value(g, operands[2]);
    cy_c_if_has_index(g, operands[1], operands[2]);
    if (binds)
        cy_c_line(g, "%s = &%s;", cy_c_binding(g, operands[0].slot), cy_c_element(g, operands[1], index));
    else
        cy_c_assign_from(g, operands[0], cy_c_element(g, operands[1], index));
    cy_c_line(g, "} else {");
    const char *item = cy_c_address(g, operands[binds ? 3 : 0], CY_WRITES);
    unsigned type = cy_c_link_index(g, (cy_link){CY_LINK_TYPE, operands[1].type->item});
    cy_c_line(g, "cy_aot_bad_index(run, %u, %s, %s.count, %u, %s);", (unsigned)cy_c_site_index(g), index,
              array, type, item);
    if (binds)
        cy_c_line(g, "%s = %s;", cy_c_binding(g, operands[0].slot), item);
    end_fault(g);
}

static void write_field(cy_c_generator *g, const cy_statement *statement) {
    const cy_operand *operands = statement->operands;
    const char *binding = cy_c_binding(g, operands[0].slot), *object = cy_c_value(g, operands[1]);
    cy_c_line(g, "%s = cy_aot_field(run->world, %s, %s, %d);", binding, object,
              cy_c_link(g, CY_LINK_CLASS, statement->owner), (int)statement->variable->offset);
    cy_c_line(g, "if (CY_AOT_UNLIKELY(!%s)) {", binding);
    const char *spare = cy_c_address(g, operands[2], CY_WRITES);
    uint32_t variable =
        cy_c_link_index(g, (cy_link){CY_LINK_VARIABLE, statement->variable, .owner = statement->owner});
    cy_c_line(g, "CY_AOT_DO(no_field, run->world, %s, run->links[%u], %s);",
              cy_c_link(g, CY_LINK_SITE, g->site), (unsigned)variable, spare);
    cy_c_line(g, "%s = %s;", binding, spare);
    end_fault(g);
}

void cy_c_value_statement(cy_c_generator *g, const cy_statement *statement) {
    const cy_operand *operands = statement->operands;
    switch (statement->kind) {
    case CY_STATEMENT_ASSIGNMENT: write_assignment(g, operands[0], operands[1]); break;
    case CY_STATEMENT_CONVERT: write_conversion(g, operands[0], operands[1]); break;
    case CY_STATEMENT_DYNAMIC_CAST: write_cast(g, "cy_aot_cast", operands[0], operands[1]); break;
    case CY_STATEMENT_META_CAST: write_cast(g, "cy_aot_cast_class", operands[0], operands[1]); break;
    case CY_STATEMENT_OBJECT_TO_BOOL: write_validity(g, operands[0], operands[1]); break;
    case CY_STATEMENT_CREATE_ARRAY: write_array(g, statement); break;
    case CY_STATEMENT_ARRAY_GET:
    case CY_STATEMENT_ARRAY_GET_BY_REF: write_element(g, statement); break;
    case CY_STATEMENT_FIELD_BY_REF: write_field(g, statement); break;
    default: break;
    }
}
