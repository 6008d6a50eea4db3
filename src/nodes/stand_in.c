#include "nodes/stand_in.h"

#include "compiler/externals.h"
#include "nodes/pins.h"

// The target and Unreal's own plumbing are passed only to a function that asks for them.
static bool is_in_signature(const cy_pin *pin) {
    if (cy_pin_is_exec(pin) || !cy_pin_is_top_level(pin) || cy_equal(pin->name, "self") ||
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

static bool data_fits(const cy_scope *scope, const cy_node *node, const cy_function *function,
                      bool (*is_needed)(const cy_pin *pin), bool (*is_required)(const cy_field *input)) {
    uint32_t needed = 0;
    for (uint32_t i = 0; i < function->input_count; i++)
        needed += is_required(&function->parameters[i]);
    CY_EACH (const cy_pin, pin, node->pins) {
        if (cy_pin_is_exec(pin) || !cy_pin_is_top_level(pin))
            continue;
        const cy_field *parameter =
            cy_function_find_parameter(function, pin->name, pin->direction == CY_OUTPUT);
        if (parameter ? !pin_fits(scope, pin, parameter) : is_needed(pin))
            return false;
        needed -= parameter && needed && pin->direction == CY_INPUT && is_required(parameter);
    }
    return !needed;
}

static void write_side(cy_text *text, const cy_node *node, cy_direction direction, const char *before) {
    const cy_pin *plain =
        direction == CY_INPUT ? cy_first_flow_pin(node, CY_INPUT) : cy_node_output(node, "then");
    CY_EACH (const cy_pin, pin, node->pins) {
        bool is_branch = cy_pin_is_flow(pin, direction) && pin != plain;
        if (pin->direction != direction || !(is_in_signature(pin) || is_branch))
            continue;
        cy_text_add(text, before);
        cy_type_ref_write(text, pin->type);
        cy_text_format(text, " %s", pin->name);
        before = ", ";
    }
}

static void report(cy_lowerer *lowerer, const cy_node *node, const char *called, const char *supplier,
                   const char *given) {
    cy_text wanted = {.heap = &cy_lower_arena(lowerer)->heap};
    cy_text_format(&wanted, "%s(", called);
    write_side(&wanted, node, CY_INPUT, "");
    cy_text_add_char(&wanted, ')');
    write_side(&wanted, node, CY_OUTPUT, " -> ");
    cy_lower_error(lowerer, NULL, "signature-mismatch", "the node calls %s, but %s has %s",
                   cy_text_string(&wanted), supplier, given);
}

// A script's

static bool has_no_default(const cy_field *input) {
    return !input->literal;
}

void cy_check_stand_in(cy_lowerer *lowerer, const cy_node *node, const cy_function *function) {
    if (!cy_function_stands_in(function, node))
        return;
    uint32_t exits = 0;
    CY_EACH (const cy_pin, pin, node->pins)
        exits += cy_pin_is_flow(pin, CY_OUTPUT);
    if (exits <= 1 && data_fits(cy_lower_scope(lowerer), node, function, is_in_signature, has_no_default))
        return;
    cy_text given = {.heap = &cy_lower_arena(lowerer)->heap};
    cy_function_write_signature(&given, function);
    report(lowerer, node, node->target.name, function->owner, cy_text_string(&given));
}

// The host's

const cy_pin *cy_offer_exit(const cy_offer *offer, const cy_node *node, uint32_t index) {
    const char *name = offer->exits.count ? offer->exits.items[index].name : "then";
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_pin_is_flow(pin, CY_OUTPUT) && cy_equal_folded(pin->name, name))
            return pin;
    return offer->exits.count ? NULL : cy_first_flow_pin(node, CY_OUTPUT);
}

static bool is_exit(const cy_offer *offer, const cy_pin *pin) {
    for (uint32_t i = 0; i < offer->exits.count; i++)
        if (cy_equal_folded(pin->name, offer->exits.items[i].name))
            return true;
    return !offer->exits.count && pin == cy_offer_exit(offer, pin->node, 0);
}

const cy_pin *cy_offer_immediate_exit(const cy_offer *offer, const cy_node *node) {
    const cy_pin *then = offer->flags & CY_FUNCTION_LATENT ? cy_node_output(node, "then") : NULL;
    return then && cy_pin_is_exec(then) && !is_exit(offer, then) ? then : NULL;
}

static bool flow_fits(const cy_node *node, const cy_function *function) {
    const cy_offer *offer = function->user;
    for (uint32_t i = 0; i < offer->exits.count; i++)
        if (!cy_offer_exit(offer, node, i))
            return false;
    const cy_pin *first = cy_first_flow_pin(node, CY_INPUT),
                 *immediate = cy_offer_immediate_exit(offer, node);
    CY_EACH (const cy_pin, pin, node->pins) {
        if (!cy_pin_is_exec(pin) || !cy_has_wire(pin) || pin == first || pin == immediate)
            continue;
        if (pin->direction == CY_INPUT ? !cy_function_find_parameter(function, CY_ENTERED_INPUT, false)
                                       : !is_exit(offer, pin))
            return false;
    }
    return first || !(offer->flags & CY_FUNCTION_LATENT);
}

static bool is_used(const cy_pin *pin) {
    return cy_has_wire(pin) && (is_in_signature(pin) || cy_equal(pin->name, "self"));
}

static bool needs_pin(const cy_field *input) {
    return !input->literal && !(input->flags & CY_FIELD_DEFAULTS_TO_SELF) && !cy_equal(input->name, "self") &&
           !cy_equal_folded(input->name, CY_ENTERED_INPUT);
}

bool cy_check_offer(cy_lowerer *lowerer, const cy_node *node, const cy_function *function) {
    if (flow_fits(node, function) && data_fits(cy_lower_scope(lowerer), node, function, is_used, needs_pin))
        return true;
    const cy_offer *offer = function->user;
    const cy_pin *target = cy_node_input(node, "self");
    bool is_method = target && (cy_has_wire(target) || !(target->flags & CY_PIN_HIDDEN));
    const char *called = cy_arena_format(cy_lower_arena(lowerer), "%s%s.%s", is_method ? "method " : "",
                                         offer->owner, offer->name);
    if (called)
        report(lowerer, node, called, "the host", offer->declaration);
    return false;
}
