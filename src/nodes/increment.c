// The standard macros that change a number in place.
#include "nodes/families.h"
#include "nodes/pins.h"

// Unreal names their execution pins with one space and with two.
#define PINS(number)                                                                        \
    CY_IN(" ", "exec", .id = "execute"), CY_IN("Value", number, .flags = CY_PIN_REFERENCE), \
        {.direction = CY_OUTPUT, .name = "  ", .type = "exec", .id = "then"}, CY_OUT("Result", number)

CY_FIXED_PINS(whole, PINS("int"))
CY_FIXED_PINS(real, PINS("double"))

static void change(cy_lowerer *lowerer, const cy_node *node, const char *function, cy_kind kind,
                   const char *operand) {
    cy_term *value = cy_input_to_write(lowerer, cy_node_input(node, "Value"), "Value");
    if (value) {
        cy_term *changed = cy_lower_apply(lowerer, function, value,
                                          cy_lower_literal(lowerer, cy_type_of_kind(kind), operand));
        if (cy_term_is_writable(value))
            cy_lower_assign(lowerer, value, changed);
        const cy_pin *result = cy_node_output(node, "Result");
        if (cy_has_wire(result))
            cy_lower_assign(lowerer, cy_lower_output(lowerer, result, NULL), changed);
    }
    cy_lower_fire(lowerer, "  ");
}

#define CHANGING_NODE(node_name, pins, function, kind, operand, text)                           \
    static void lower_##node_name(cy_lowerer *lowerer, cy_node *node) {                         \
        change(lowerer, node, function, kind, operand);                                         \
    }                                                                                           \
    static const cy_node_class node_name = {                                                    \
        .name = #node_name,                                                                     \
        CY_STANDARD_MACRO(#node_name),                                                          \
        .description = text " the variable that is wired to `Value`, and gives the new value.", \
        .describe = describe_##pins,                                                            \
        .lowering = &(const cy_lowering){.check = check_##pins, .lower = lower_##node_name},    \
    }

CHANGING_NODE(IncrementInt, whole, "Add_IntInt", CY_KIND_INT, "1", "Adds 1 to");
CHANGING_NODE(DecrementInt, whole, "Subtract_IntInt", CY_KIND_INT, "1", "Subtracts 1 from");
CHANGING_NODE(NegateInt, whole, "Multiply_IntInt", CY_KIND_INT, "-1", "Changes the sign of");
CHANGING_NODE(IncrementFloat, real, "Add_DoubleDouble", CY_KIND_DOUBLE, "1", "Adds 1 to");
CHANGING_NODE(DecrementFloat, real, "Subtract_DoubleDouble", CY_KIND_DOUBLE, "1", "Subtracts 1 from");
CHANGING_NODE(NegateFloat, real, "Multiply_DoubleDouble", CY_KIND_DOUBLE, "-1", "Changes the sign of");

const cy_node_class *const cy_increment_nodes[] = {
    &IncrementInt, &DecrementInt, &NegateInt, &IncrementFloat, &DecrementFloat, &NegateFloat, NULL};
