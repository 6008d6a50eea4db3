#include "nodes/stand_in.h"

#include "nodes/pins.h"

// The target and Unreal's own plumbing are passed only to a function that asks for them.
static bool is_in_signature(const cy_pin *pin) {
    if (cy_pin_is_exec(pin) || pin->parent || (pin->flags & CY_PIN_ORPHANED) || cy_equal(pin->name, "self") ||
        cy_equal(pin->type->item.name, "LatentActionInfo"))
        return false;
    return !(pin->flags & CY_PIN_HIDDEN) || pin->parts.count;
}

static bool pin_fits(const cy_scope *scope, const cy_pin *pin, const cy_field *parameter) {
    const cy_type *shown = cy_scope_resolve(scope, pin->type);
    if (!shown || cy_type_ref_has_wildcard(pin->type))
        return true;
    return cy_type_accepts(parameter->type, shown) || cy_type_accepts(shown, parameter->type);
}

static bool node_fits(const cy_scope *scope, const cy_node *node, const cy_function *function) {
    uint32_t needed = 0, exits = 0;
    for (uint32_t i = 0; i < function->input_count; i++)
        needed += !function->parameters[i].literal;
    CY_EACH (const cy_pin, pin, node->pins) {
        exits += cy_pin_is_flow(pin, CY_OUTPUT);
        if (cy_pin_is_exec(pin) || pin->parent || (pin->flags & CY_PIN_ORPHANED))
            continue;
        const cy_field *parameter =
            cy_function_find_parameter(function, pin->name, pin->direction == CY_OUTPUT);
        if (parameter ? !pin_fits(scope, pin, parameter) : is_in_signature(pin))
            return false;
        needed -= parameter && needed && pin->direction == CY_INPUT && !parameter->literal;
    }
    return !needed && exits <= 1;
}

static void write_side(cy_text *text, const cy_node *node, cy_direction direction, const char *before) {
    CY_EACH (const cy_pin, pin, node->pins) {
        bool is_branch = cy_pin_is_flow(pin, CY_OUTPUT) && !cy_equal(pin->name, "then");
        if (pin->direction != direction || !(is_in_signature(pin) || is_branch))
            continue;
        cy_text_add(text, before);
        cy_type_ref_write(text, pin->type);
        cy_text_format(text, " %s", pin->name);
        before = ", ";
    }
}

void cy_check_stand_in(cy_lowerer *lowerer, const cy_node *node, const cy_function *function) {
    if (!cy_function_stands_in(function, node) || node_fits(cy_lower_scope(lowerer), node, function))
        return;
    cy_text wanted = {.heap = &cy_lower_arena(lowerer)->heap}, given = wanted;
    cy_text_format(&wanted, "%s(", node->target.name);
    write_side(&wanted, node, CY_INPUT, "");
    cy_text_add_char(&wanted, ')');
    write_side(&wanted, node, CY_OUTPUT, " -> ");
    cy_function_write_signature(&given, function);
    cy_lower_error(lowerer, NULL, "signature-mismatch", "the node calls %s, but %s has %s",
                   cy_text_string(&wanted), function->owner, cy_text_string(&given));
}
