// Assignments, casts, containers and strings.
#include "compiler/bytecode/emitter.h"

// Starts an instruction whose first operands are the locations of these.
static void put_located(cy_emitter *e, cy_opcode opcode, cy_operand a, cy_operand b) {
    cy_put_opcode(e, opcode);
    cy_put_location(e, cy_source_of(e, a));
    cy_put_location(e, cy_source_of(e, b));
}

static void emit_swap(cy_emitter *e, cy_operand to, cy_operand from) {
    cy_put_opcode(e, CY_OP_SWAP);
    cy_put_location(e, cy_source_of(e, to));
    cy_put_value(e, cy_source_of(e, from));
    cy_put_word(e, (cy_word)to.type->size);
}

static void emit_assignment(cy_emitter *e, cy_operand to, cy_operand from) {
    if (to.type->is_plain) {
        cy_emit_move(e, cy_source_of(e, to), cy_source_of(e, from));
    } else if (from.is_last_use) {
        emit_swap(e, to, from);
    } else if (cy_type_is_string(to.type)) {
        put_located(e, CY_OP_ASSIGN_STRING, to, from);
    } else {
        put_located(e, CY_OP_ASSIGN, to, from);
        cy_put_pointer(e, to.type);
    }
}

static cy_intrinsic converting_intrinsic(cy_kind to, cy_kind from) {
    if (to == CY_KIND_DOUBLE && from == CY_KIND_INT)
        return CY_INTRINSIC_INT_TO_REAL;
    if (to == CY_KIND_DOUBLE && from == CY_KIND_FLOAT)
        return CY_INTRINSIC_FLOAT_TO_REAL;
    return to == CY_KIND_FLOAT && from == CY_KIND_DOUBLE ? CY_INTRINSIC_REAL_TO_FLOAT : CY_INTRINSIC_NONE;
}

static void emit_conversion(cy_emitter *e, cy_located to, cy_located from) {
    cy_intrinsic intrinsic = converting_intrinsic(to.type->kind, from.type->kind);
    if (intrinsic) {
        cy_emit_unary(e, intrinsic, to, from);
        return;
    }
    cy_put_opcode(e, CY_OP_CONVERT);
    cy_put_location(e, to);
    cy_put_pointer(e, to.type);
    cy_put_location(e, from);
    cy_put_pointer(e, from.type);
}

// 0 unless the array's elements have opcodes of their own.
static cy_opcode element_opcode(cy_opcode first, const cy_type *array) {
    return array->item->is_plain ? cy_sized_opcode(first, array->item->size) : 0;
}

static void put_array(cy_emitter *e, cy_located array) {
    (cy_source_is_register(array) ? cy_put_value : cy_put_location)(e, array);
}

static void emit_array_get(cy_emitter *e, const cy_operand *operands) {
    cy_located to = cy_source_of(e, operands[0]), array = cy_source_of(e, operands[1]), result = to;
    cy_located index = cy_emit_load(e, cy_source_of(e, operands[2]));
    cy_opcode sized =
        element_opcode(cy_source_is_register(array) ? CY_OP_ARRAY_GET_1 : CY_OP_ARRAY_GET_AT_1, array.type);
    if (sized) {
        result = cy_result_register(e, to);
        cy_put_opcode(e, sized);
        cy_put_value(e, result);
        put_array(e, array);
    } else {
        put_located(e, CY_OP_ARRAY_GET, operands[0], operands[1]);
    }
    cy_put_value(e, index);
    cy_put_pointer(e, array.type->item);
    cy_emit_move(e, to, result);
}

// Starts an instruction that points the first operand into the second.
static void put_binding(cy_emitter *e, cy_opcode opcode, const cy_operand *operands) {
    cy_put_opcode(e, opcode);
    cy_put_word(e, cy_source_of(e, operands[0]).location.base);
    cy_put_location(e, cy_source_of(e, operands[1]));
}

static void emit_array_address(cy_emitter *e, const cy_operand *operands) {
    cy_located index = cy_emit_load(e, cy_source_of(e, operands[2]));
    put_binding(e, CY_OP_ARRAY_ADDRESS, operands);
    cy_put_value(e, index);
    cy_put_value(e, cy_source_of(e, operands[3]));
    cy_put_pointer(e, operands[1].type->item);
}

static cy_word taken_items(const cy_statement *statement) {
    uint32_t taken = 0;
    for (uint32_t i = 1; i < statement->operand_count; i++)
        taken |= statement->operands[i].is_last_use ? cy_bit_for(i - 1) : 0;
    return (cy_word)taken;
}

void cy_emit_value_statement(cy_emitter *e, const cy_statement *statement) {
    const cy_operand *operands = statement->operands;
    switch (statement->kind) {
    case CY_STATEMENT_ASSIGNMENT: emit_assignment(e, operands[0], operands[1]); break;
    case CY_STATEMENT_CONVERT:
        emit_conversion(e, cy_source_of(e, operands[0]), cy_source_of(e, operands[1]));
        break;
    case CY_STATEMENT_DYNAMIC_CAST:
    case CY_STATEMENT_META_CAST:
        put_located(e, statement->kind == CY_STATEMENT_META_CAST ? CY_OP_META_CAST : CY_OP_DYNAMIC_CAST,
                    operands[0], operands[1]);
        cy_put_pointer(e, operands[0].type->cls);
        break;
    case CY_STATEMENT_OBJECT_TO_BOOL:
        put_located(e, operands[1].type->kind == CY_KIND_CLASS ? CY_OP_IS_CLASS : CY_OP_IS_OBJECT,
                    operands[0], operands[1]);
        break;
    case CY_STATEMENT_CREATE_ARRAY:
        cy_put_opcode(e, CY_OP_CREATE_ARRAY);
        cy_put_location(e, cy_source_of(e, operands[0]));
        cy_put_pointer(e, operands[0].type);
        cy_put_word(e, taken_items(statement));
        cy_put_locations(e, operands + 1, statement->operand_count - 1);
        break;
    case CY_STATEMENT_ARRAY_GET: emit_array_get(e, operands); break;
    case CY_STATEMENT_ARRAY_GET_BY_REF: emit_array_address(e, operands); break;
    case CY_STATEMENT_FIELD_BY_REF:
        put_binding(e, CY_OP_FIELD_ADDRESS, operands);
        cy_put_value(e, cy_source_of(e, operands[2]));
        cy_put_pointer(e, statement->owner);
        cy_put_pointer(e, statement->variable);
        break;
    default: break;
    }
}

static void emit_last_index(cy_emitter *e, cy_located to, cy_operand array) {
    static const int32_t one = 1;
    cy_emit_binary(e, CY_INTRINSIC_SUBTRACT_INT, to, cy_source_of_length(e, array),
                   (cy_located){{CY_IN_CONSTANTS}, to.type, &one});
}

static void emit_array_has(cy_emitter *e, const cy_operand *operands) {
    cy_located index = cy_emit_load(e, cy_source_of(e, operands[1]));
    put_located(e, CY_OP_ARRAY_HAS, operands[2], operands[0]);
    cy_put_value(e, index);
}

// Three locations, then the type of the set or map.
static void emit_keyed(cy_emitter *e, cy_opcode opcode, cy_operand a, cy_operand b, cy_operand c,
                       const cy_type *type) {
    put_located(e, opcode, a, b);
    cy_put_location(e, cy_source_of(e, c));
    cy_put_pointer(e, type);
}

static void emit_ternary(cy_emitter *e, cy_opcode opcode, const cy_operand *operands) {
    cy_located to = cy_source_of(e, operands[3]), result = cy_result_register(e, to);
    cy_put_opcode(e, opcode);
    cy_put_value(e, result);
    for (int i = 0; i < 3; i++)
        cy_put_location(e, cy_source_of(e, operands[i]));
    cy_emit_move(e, to, result);
}

static void emit_array_set(cy_emitter *e, const cy_operand *operands) {
    cy_located array = cy_source_of(e, operands[0]);
    cy_opcode sized =
        element_opcode(cy_source_is_register(array) ? CY_OP_ARRAY_SET_1 : CY_OP_ARRAY_SET_AT_1, array.type);
    if (!sized)
        return;
    cy_located index = cy_emit_load(e, cy_source_of(e, operands[1]));
    cy_located item = cy_emit_load_variable(e, cy_source_of(e, operands[2]));
    cy_put_opcode(e, (cy_opcode)(sized + (item.constant != NULL)));
    put_array(e, array);
    cy_put_value(e, index);
    cy_put_value(e, item);
}

static void emit_array_add(cy_emitter *e, const cy_operand *operands) {
    cy_opcode sized = element_opcode(CY_OP_ARRAY_ADD_1, operands[0].type);
    if (!sized)
        return;
    cy_located item = cy_emit_load(e, cy_source_of(e, operands[1]));
    put_located(e, sized, operands[2], operands[0]);
    cy_put_value(e, item);
}

static void emit_array_set_taken(cy_emitter *e, const cy_operand *operands) {
    cy_located index = cy_emit_load(e, cy_source_of(e, operands[1]));
    cy_put_opcode(e, CY_OP_ARRAY_SET_TAKEN);
    cy_put_location(e, cy_source_of(e, operands[0]));
    cy_put_value(e, index);
    cy_put_value(e, cy_source_of(e, operands[2]));
    cy_put_pointer(e, operands[0].type->item);
}

static void emit_array_add_taken(cy_emitter *e, const cy_operand *operands) {
    put_located(e, CY_OP_ARRAY_ADD_TAKEN, operands[2], operands[0]);
    cy_put_value(e, cy_source_of(e, operands[1]));
    cy_put_pointer(e, operands[0].type->item);
}

static void emit_string_length(cy_emitter *e, cy_located to, cy_located string) {
    cy_located result = cy_result_register(e, to);
    cy_put_opcode(e, CY_OP_STRING_LENGTH);
    cy_put_value(e, result);
    cy_put_location(e, string);
    cy_emit_move(e, to, result);
}

static void emit_int_to_string(cy_emitter *e, cy_located to, cy_located value) {
    value = cy_emit_load(e, value);
    cy_put_opcode(e, CY_OP_INT_TO_STRING);
    cy_put_location(e, to);
    cy_put_value(e, value);
}

bool cy_emit_shortcut(cy_emitter *e, const cy_statement *statement) {
    const cy_operand *operands = statement->operands;
    switch (cy_statement_intrinsic(statement)) {
    case CY_INTRINSIC_ARRAY_SET:
        (operands[2].is_last_use ? emit_array_set_taken : emit_array_set)(e, operands);
        return false;
    case CY_INTRINSIC_ARRAY_ADD:
        (operands[1].is_last_use ? emit_array_add_taken : emit_array_add)(e, operands);
        return false;
    case CY_INTRINSIC_ARRAY_LENGTH:
        cy_emit_move(e, cy_source_of(e, operands[1]), cy_source_of_length(e, operands[0]));
        return true;
    case CY_INTRINSIC_ARRAY_LAST: emit_last_index(e, cy_source_of(e, operands[1]), operands[0]); return true;
    case CY_INTRINSIC_ARRAY_HAS: emit_array_has(e, operands); return true;
#define TERNARY_CASE(name, ...) \
    case CY_INTRINSIC_##name: emit_ternary(e, CY_OP_##name, operands); return true;
        CY_TERNARY_INTRINSICS(TERNARY_CASE)
    case CY_INTRINSIC_MAP_FIND:
        put_located(e, CY_OP_MAP_FIND, operands[2], operands[3]);
        cy_put_location(e, cy_source_of(e, operands[0]));
        cy_put_location(e, cy_source_of(e, operands[1]));
        cy_put_pointer(e, operands[0].type);
        return true;
    case CY_INTRINSIC_MAP_ADD:
        emit_keyed(e, CY_OP_MAP_ADD, operands[0], operands[1], operands[2], operands[0].type);
        return true;
    case CY_INTRINSIC_SET_ADD: // A set ignores the value
        emit_keyed(e, CY_OP_MAP_ADD, operands[0], operands[1], operands[1], operands[0].type);
        return true;
    case CY_INTRINSIC_KEY_CONTAINED:
        emit_keyed(e, CY_OP_KEY_CONTAINED, operands[2], operands[0], operands[1], operands[0].type);
        return true;
    case CY_INTRINSIC_KEY_REMOVE:
        emit_keyed(e, CY_OP_KEY_REMOVE, operands[2], operands[0], operands[1], operands[0].type);
        return true;
    case CY_INTRINSIC_STRING_LENGTH:
        emit_string_length(e, cy_source_of(e, operands[1]), cy_source_of(e, operands[0]));
        return true;
    case CY_INTRINSIC_STRING_CONCAT:
        if (operands[0].is_last_use)
            emit_swap(e, operands[2], operands[0]);
        put_located(e, CY_OP_STRING_CONCAT, operands[2], operands[operands[0].is_last_use ? 2 : 0]);
        cy_put_location(e, cy_source_of(e, operands[1]));
        return true;
    case CY_INTRINSIC_INT_TO_STRING:
        emit_int_to_string(e, cy_source_of(e, operands[1]), cy_source_of(e, operands[0]));
        return true;
    default: return false;
    }
}
