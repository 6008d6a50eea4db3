// Ease: one node for the four easing functions of the library.
#include "nodes/families.h"
#include "nodes/pins.h"

CY_FIXED_PINS(ease, CY_IN("Function", "Enum<EEasingFunc>", "Linear"), CY_IN("Alpha", "double", NULL),
              CY_IN("A", "?", NULL), CY_IN("B", "?", NULL), CY_OUT("Result", "?"),
              CY_IN("ShortestPath", "bool", "true"), CY_IN("BlendExp", "double", "2.0"),
              CY_IN("Steps", "int", "2"))

enum { MOST_PARAMETERS = 8 };

static const char *function_for(const cy_type *type) {
    static const char *const functions[][2] = {
        {"Vector", "VEase"}, {"Rotator", "REase"}, {"Transform", "TEase"}};
    for (size_t i = 0; i < CY_COUNT(functions); i++)
        if (type->kind == CY_KIND_STRUCT && cy_equal(type->name, functions[i][0]))
            return functions[i][1];
    return type->kind == CY_KIND_DOUBLE || type->kind == CY_KIND_FLOAT ? "Ease" : NULL;
}

static const char *pin_for(const char *parameter) {
    return cy_equal(parameter, "EasingFunc")      ? "Function"
           : cy_equal(parameter, "bShortestPath") ? "ShortestPath"
                                                  : parameter;
}

static void lower_ease(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *result = cy_node_output(node, "Result");
    const cy_type *type = cy_lower_type(lowerer, result);
    const char *name = type ? function_for(type) : NULL;
    if (type && !name)
        cy_lower_error(lowerer, result, "type-mismatch",
                       "Ease takes a float, Vector, Rotator or Transform, not %s", type->name);
    const cy_function *function =
        name ? cy_registry_find_function(cy_lower_scope(lowerer)->registry, "KismetMathLibrary", name) : NULL;
    if (!function || function->parameter_count > MOST_PARAMETERS)
        return;
    cy_term *arguments[MOST_PARAMETERS];
    for (uint32_t i = 0; i < function->input_count; i++) {
        const cy_field *parameter = &function->parameters[i];
        arguments[i] = cy_lower_input(lowerer, cy_node_input(node, pin_for(parameter->name)), parameter->type,
                                      parameter->literal);
    }
    arguments[function->input_count] = cy_lower_output(lowerer, result, type);
    cy_lower_call(lowerer, &(cy_call_site){.function = function, .arguments = arguments});
}

static const cy_node_class ease_node = {
    .name = "Ease",
    .unreal_class = "K2Node_EaseFunction",
    .description = "Blends a float, Vector, Rotator or Transform from `A` to `B` along an easing curve.",
    .describe = describe_ease,
    .lowering = &(const cy_lowering){.check = check_ease, .lower = lower_ease},
};

const cy_node_class *const cy_ease_nodes[] = {&ease_node, NULL};
