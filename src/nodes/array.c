// Making and indexing arrays.
#include "nodes/families.h"
#include "nodes/pins.h"

static bool describe_make(cy_plan *plan, const cy_node *node) {
    (void)node;
    cy_plan_output(plan, "Array", "Array<?>");
    cy_plan_series(plan);
    return true;
}

static void lower_make(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *output = cy_first_data_pin(node, CY_OUTPUT);
    const cy_type *type = cy_lower_type(lowerer, output);
    if (!cy_require_array(lowerer, output, type))
        return;
    cy_pins items = cy_pins_by_name(lowerer, node, cy_item_series.holds);
    cy_term **operands = CY_NEW_ARRAY(cy_lower_arena(lowerer), cy_term *, items.count + 1);
    if (!operands)
        return;
    operands[0] = cy_lower_output(lowerer, output, type);
    CY_EACH (cy_pin, item, items)
        operands[item_index + 1] = cy_lower_input(lowerer, item, type->item, NULL);
    cy_lower_statement(lowerer, CY_STATEMENT_CREATE_ARRAY, operands, items.count + 1);
}

static const cy_node_class make_node = {
    .name = "MakeArray",
    .unreal_class = "K2Node_MakeArray",
    .description = "Builds an array from its inputs.",
    .describe = describe_make,
    .series = &cy_item_series,
    .lowering = &(const cy_lowering){.lower = lower_make},
};

CY_FIXED_PINS(get, CY_IN("Array", "Array<?>", NULL), CY_IN("Dimension 1", "int", "0"), CY_OUT("Output", "?"))

static void lower_get(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *source = cy_node_input(node, "Array"), *output = cy_node_output(node, "Output");
    if (!source) {
        cy_lower_error(lowerer, NULL, "missing-pin", "the node has no input \"Array\"");
        return;
    }
    cy_term *array = cy_input_array(lowerer, source);
    cy_term *index = cy_read_input(lowerer, node, "Dimension 1", CY_KIND_INT);
    if (!array)
        return;
    cy_term *element = cy_lower_element(lowerer, array, index);
    if (cy_node_flag(node, "bReturnByRefDesired", true))
        cy_lower_alias(lowerer, output, element);
    else
        cy_lower_assign(lowerer, cy_lower_output(lowerer, output, cy_term_type(element)), element);
}

const cy_node_class cy_array_get_node = {
    .name = "ArrayGet",
    .unreal_class = "K2Node_GetArrayItem",
    .description = "An array's element, in place, so that writes reach the array. With the setting "
                   "`bReturnByRefDesired` false, a copy.",
    .describe = describe_get,
    .lowering = &(const cy_lowering){.check = check_get, .lower = lower_get},
};

const cy_node_class *const cy_array_nodes[] = {&make_node, &cy_array_get_node, NULL};
