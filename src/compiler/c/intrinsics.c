// Library functions that need no call, or none in the usual case.
#include "compiler/bytecode/operations.h"
#include "compiler/c/generator.h"

typedef struct formula {
    const char *function; // In the prelude
    const char *zero_divisor;
} formula;

// clang-format off
#define TOTAL(name, ...) [CY_INTRINSIC_##name] = {"cy_aot_" #name},
#define DIVIDING(name, type, expression, message) [CY_INTRINSIC_##name] = {"cy_aot_" #name, #message},

static const formula formulas[CY_INTRINSIC_COUNT] = {
    CY_UNARY_INTRINSICS(TOTAL)
    CY_BINARY_INTRINSICS(TOTAL)
    CY_TERNARY_INTRINSICS(TOTAL)
    CY_DIVIDING_INTRINSICS(DIVIDING)
    CY_COMPARING_INTRINSICS(TOTAL)
};
// clang-format on

static bool may_be_zero(cy_operand number) {
    if (!cy_is_constant(number))
        return true;
    const void *value = cy_constant_value(number);
    if (number.type->kind == CY_KIND_DOUBLE)
        return *(const double *)value == 0;
    return number.type->kind == CY_KIND_INT64 ? !*(const int64_t *)value : !*(const int32_t *)value;
}

static void write_formula(cy_c_generator *g, const cy_statement *statement, const formula *row) {
    const cy_operand *operands = statement->operands;
    uint32_t input_count = statement->function->input_count;
    const char *to = cy_c_value(g, operands[input_count]), *a = cy_c_value(g, operands[0]);
    const char *b = input_count > 1 ? cy_c_value(g, operands[1]) : "";
    const char *c = input_count > 2 ? cy_c_value(g, operands[2]) : "";
    bool may_fault = row->zero_divisor && may_be_zero(operands[1]);
    if (may_fault)
        cy_c_line(g, "if (CY_AOT_LIKELY(%s != 0)) {", b);
    cy_c_line(g, "%s = %s(%s%s%s%s%s);", to, row->function, a, *b ? ", " : "", b, *c ? ", " : "", c);
    if (!may_fault)
        return;
    cy_c_line(g, "} else {");
    cy_c_line(g, "%s = 0;", to);
    cy_c_line(g, "cy_aot_zero_divisor(run, %u, %s);", (unsigned)cy_c_site_index(g), row->zero_divisor);
    cy_c_check(g);
    cy_c_line(g, "}");
}

static void otherwise_call(cy_c_generator *g, const cy_statement *statement) {
    cy_c_line(g, "} else {");
    cy_c_call_rarely(g, statement);
    cy_c_line(g, "}");
}

static bool copies_inline(const cy_type *type) {
    return type->is_plain || cy_type_is_string(type);
}

static bool write_array_set(cy_c_generator *g, const cy_statement *statement) {
    const cy_operand *operands = statement->operands;
    if (!copies_inline(operands[2].type))
        return false;
    const char *element = cy_c_element(g, operands[0], cy_c_value(g, operands[1]));
    cy_c_if_has_index(g, operands[0], operands[1]);
    if (operands[2].type->is_plain)
        cy_c_line(g, "%s = %s;", element, cy_c_value(g, operands[2]));
    else
        cy_c_line(g, "cy_aot_string_assign(run->world, &%s, %s);", element, cy_c_value(g, operands[2]));
    otherwise_call(g, statement);
    return true;
}

static bool write_array_add(cy_c_generator *g, const cy_statement *statement) {
    const cy_operand *operands = statement->operands;
    if (!copies_inline(operands[1].type))
        return false;
    const char *array = cy_c_value(g, operands[0]), *item = cy_c_value(g, operands[1]);
    cy_c_line(g, "if (CY_AOT_LIKELY(%s.count < %s.capacity)) {", array, array);
    cy_c_line(g, "int32_t last = %s.count;", array);
    cy_c_line(g, "%s = %s;", cy_c_element(g, operands[0], "last"),
              operands[1].type->is_plain ? item : cy_c_format(g, "cy_aot_string_share(%s)", item));
    cy_c_line(g, "%s.count = last + 1;", array);
    cy_c_line(g, "%s = last;", cy_c_value(g, operands[2]));
    otherwise_call(g, statement);
    return true;
}

static void write_map_find(cy_c_generator *g, const cy_operand *operands) {
    const cy_type *type = operands[0].type;
    cy_c_line(g, "{");
    if (type->item->kind == CY_KIND_INT) {
        const char *map = cy_c_value(g, operands[0]);
        cy_c_line(g, "void *found = cy_aot_map_find_int(%s, %s);", map, cy_c_value(g, operands[1]));
    } else {
        const char *map = cy_c_address(g, operands[0], CY_READS),
                   *key = cy_c_address(g, operands[1], CY_READS);
        cy_c_line(g, "void *found = CY_AOT_DO(map_find, run->world, %s, %s, %s);",
                  cy_c_link(g, CY_LINK_TYPE, type), map, key);
        cy_c_end_copies(g);
    }
    cy_c_line(g, "if (found) {");
    cy_c_assign_from(g, operands[2], cy_c_at(g, type->value, "found"));
    cy_c_line(g, "} else {");
    if (type->value->is_plain && cy_c_is_scalar(type->value) && !type->value->initial) {
        cy_c_line(g, "%s = 0;", cy_c_value(g, operands[2]));
    } else {
        cy_c_apply(g, "reset", operands[2], "");
        cy_c_check(g);
    }
    cy_c_line(g, "}");
    cy_c_line(g, "%s = found != NULL;", cy_c_value(g, operands[3]));
    cy_c_line(g, "}");
}

static bool write_map_add(cy_c_generator *g, const cy_statement *statement) {
    const cy_operand *operands = statement->operands;
    const cy_type *type = operands[0].type;
    if (type->item->kind != CY_KIND_INT || !type->value->is_plain)
        return false;
    const char *map = cy_c_value(g, operands[0]), *value = cy_c_value(g, operands[2]);
    cy_c_line(g, "{");
    cy_c_line(g, "void *place = cy_aot_map_place_int(%s, %s);", map, cy_c_value(g, operands[1]));
    cy_c_line(g, "if (CY_AOT_LIKELY(place)) {");
    cy_c_line(g, "%s = %s;", cy_c_at(g, type->value, "place"), value);
    otherwise_call(g, statement);
    cy_c_line(g, "}");
    return true;
}

// A service that takes the address of the call's one output, and then the values of its inputs.
static void write_string_service(cy_c_generator *g, const char *service, const cy_statement *statement) {
    uint32_t input_count = statement->function->input_count;
    cy_text inputs = {.heap = &g->scratch.heap};
    for (uint32_t i = 0; i < input_count; i++)
        cy_text_format(&inputs, ", %s", cy_c_value(g, statement->operands[i]));
    cy_c_line(g, "{");
    const char *to = cy_c_address(g, statement->operands[input_count], CY_WRITES);
    cy_c_line(g, "CY_AOT_DO(%s, run->world, %s%s);", service, to, cy_text_string(&inputs));
    cy_c_end_copies(g);
    cy_c_check(g);
    cy_c_line(g, "}");
}

static void write_length(cy_c_generator *g, const cy_operand *operands) {
    const char *value = cy_c_value(g, operands[0]), *to = cy_c_value(g, operands[1]);
    if (cy_type_is_string(operands[0].type))
        cy_c_line(g, "%s = cy_aot_string_length(%s);", to, value);
    else
        cy_c_line(g, "%s = %s.count;", to, value);
}

// Most pairs that a search meets plainly differ, and its match is often the very same string.
static void write_string_test(cy_c_generator *g, const cy_statement *statement, bool wants_same) {
    const cy_operand *operands = statement->operands;
    const char *a = cy_c_value(g, operands[0]), *b = cy_c_value(g, operands[1]),
               *to = cy_c_value(g, operands[2]);
    cy_c_line(g, "if (cy_aot_strings_differ(%s, %s)) {", a, b);
    cy_c_line(g, "%s = %d;", to, !wants_same);
    cy_c_line(g, "} else if (cy_aot_string_is(%s, %s)) {", a, b);
    cy_c_line(g, "%s = %d;", to, wants_same);
    otherwise_call(g, statement);
}

static bool write_key_test(cy_c_generator *g, const cy_operand *operands) {
    if (operands[0].type->item->kind != CY_KIND_INT)
        return false;
    const char *map = cy_c_value(g, operands[0]), *key = cy_c_value(g, operands[1]);
    cy_c_line(g, "%s = cy_aot_map_find_int(%s, %s) != NULL;", cy_c_value(g, operands[2]), map, key);
    return true;
}

static void write_array_bound(cy_c_generator *g, const cy_statement *statement) {
    const cy_operand *operands = statement->operands;
    const char *array = cy_c_value(g, operands[0]), *second = cy_c_value(g, operands[1]);
    if (statement->function->input_count == 1)
        cy_c_line(g, "%s = %s.count - 1;", second, array);
    else
        cy_c_line(g, "%s = CY_AOT_HAS_INDEX(%s, %s);", cy_c_value(g, operands[2]), array, second);
}

bool cy_c_intrinsic(cy_c_generator *g, const cy_statement *statement) {
    cy_intrinsic intrinsic = cy_statement_intrinsic(statement);
    switch (intrinsic) {
    case CY_INTRINSIC_ARRAY_SET: return write_array_set(g, statement);
    case CY_INTRINSIC_ARRAY_ADD: return write_array_add(g, statement);
    case CY_INTRINSIC_MAP_ADD: return write_map_add(g, statement);
    case CY_INTRINSIC_MAP_FIND: write_map_find(g, statement->operands); return true;
    case CY_INTRINSIC_ARRAY_LENGTH:
    case CY_INTRINSIC_STRING_LENGTH: write_length(g, statement->operands); return true;
    case CY_INTRINSIC_STRING_CONCAT: write_string_service(g, "concat", statement); return true;
    case CY_INTRINSIC_INT_TO_STRING: write_string_service(g, "int_to_string", statement); return true;
    case CY_INTRINSIC_SAME_STRING:
    case CY_INTRINSIC_SAME_NAME: write_string_test(g, statement, true); return true;
    case CY_INTRINSIC_OTHER_STRING:
    case CY_INTRINSIC_OTHER_NAME: write_string_test(g, statement, false); return true;
    case CY_INTRINSIC_KEY_CONTAINED: return write_key_test(g, statement->operands);
    case CY_INTRINSIC_ARRAY_LAST:
    case CY_INTRINSIC_ARRAY_HAS: write_array_bound(g, statement); return true;
    default:
        if (formulas[intrinsic].function)
            write_formula(g, statement, &formulas[intrinsic]);
        return formulas[intrinsic].function != NULL;
    }
}
