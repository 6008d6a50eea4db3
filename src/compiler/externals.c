// A function that nobody has supplied, with the signature that its node's pins show.
#include "compiler/front.h"
#include "runtime/call.h"

static bool is_parameter(const cy_pin *pin) {
    return !cy_pin_is_exec(pin) && !(pin->direction == CY_INPUT && cy_equal(pin->name, "self")) &&
           !((pin->flags & CY_PIN_HIDDEN) && !pin->links.count);
}

static uint32_t flags_of(const cy_pin *pin) {
    if (pin->direction == CY_OUTPUT)
        return CY_FIELD_OUTPUT;
    return (pin->flags & CY_PIN_REFERENCE) && !(pin->flags & CY_PIN_CONST) ? CY_FIELD_REFERENCE : 0;
}

static bool add_parameters(cy_lowerer *lowerer, cy_function *function, cy_direction direction) {
    bool are_known = true;
    CY_EACH (cy_pin, pin, lowerer->node->pins) {
        if (pin->direction != direction || !is_parameter(pin))
            continue;
        cy_field parameter = {.id = cy_front_keep(lowerer, pin->id),
                              .name = cy_front_keep(lowerer, pin->name),
                              .type = cy_lower_type(lowerer, pin),
                              .key = cy_key_of(pin->id),
                              .flags = flags_of(pin)};
        function->parameters[function->parameter_count++] = parameter;
        are_known = are_known && parameter.type;
    }
    return are_known;
}

const cy_function *cy_lower_external(cy_lowerer *lowerer, const char *owner, const char *name) {
    cy_node_facts *facts = cy_facts(lowerer->node);
    if (facts->external)
        return facts->external;
    cy_class_code *code = lowerer->module.code;
    cy_function *function = CY_NEW(&code->arena, cy_function);
    cy_field *parameters = CY_NEW_ARRAY(&code->arena, cy_field, lowerer->node->pins.count + 1);
    if (!function || !parameters)
        return NULL;
    name = cy_front_keep(lowerer, name ? name : lowerer->node->name);
    *function = (cy_function){.native = cy_call_unbound,
                              .id = name,
                              .name = name,
                              .owner = cy_front_keep(lowerer, owner),
                              .key = name ? cy_key_of(name) : 0,
                              .flags = CY_FUNCTION_EXTERNAL | (facts->is_pure ? CY_FUNCTION_PURE : 0),
                              .parameters = parameters};
    bool has_inputs = add_parameters(lowerer, function, CY_INPUT);
    function->input_count = function->parameter_count;
    if (!add_parameters(lowerer, function, CY_OUTPUT) || !has_inputs || cy_front_must_stop(lowerer))
        return NULL;
    cy_function_lay_out(function);
    if (CY_PUSH(&code->arena.heap, code->externals, function))
        facts->external = function;
    return facts->external;
}
