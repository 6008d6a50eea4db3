// A split pin is a hidden Make or Break node. Its parts become that node's pins, so messages still name them.
#include "compiler/front.h"
#include "graph/edit.h"
#include "types/suggestions.h"

#include <string.h>

// The struct's own pin comes first, and has the id and name of the pin that was split.
static cy_pin *whole_of(const cy_node *node) {
    return node->pins.items[0];
}

static const char *after_prefix(const char *string, const char *prefix) {
    size_t length = strlen(prefix);
    return cy_starts_with(string, prefix) && string[length] ? string + length + 1 : string;
}

static const cy_field *member_of_part(const cy_type *type, const cy_pin *part) {
    const cy_pin *whole = whole_of(part->node);
    return cy_type_find_member(type, after_prefix(part->id, whole->id),
                               after_prefix(part->name, whole->name));
}

// A member of the struct, or else a parameter of the function that stands in for its Make or Break.
static const cy_field *field_of(cy_lowerer *lowerer, const cy_pin *part, const cy_type *type,
                                const cy_function *function) {
    const char *name = after_prefix(part->name, whole_of(part->node)->name);
    const cy_field *field = function
                                ? cy_function_find_parameter(function, name, part->direction == CY_OUTPUT)
                                : member_of_part(type, part);
    if (!field && (part->links.count || part->literal))
        cy_lower_error(lowerer, part, "unknown-member", "%s has no member %s%s", type->name, name,
                       cy_nearest_part(type, name, lowerer->diagnostics).hint);
    return field;
}

static void call_stand_in(cy_lowerer *lowerer, cy_node *node, const cy_type *type, const char *name) {
    const cy_function *function = cy_registry_find_function(lowerer->scope.registry, NULL, name);
    if (!function) {
        cy_lower_error(lowerer, whole_of(node), "unknown-function", "splitting a %s needs the function %s",
                       type->name, name);
        return;
    }
    cy_term **arguments = CY_NEW_ARRAY(&lowerer->arena, cy_term *, function->parameter_count);
    if (!arguments)
        return;
    CY_EACH (cy_pin, pin, node->pins) {
        const cy_field *parameter =
            pin_index ? field_of(lowerer, pin, type, function)
                      : &function->parameters[pin->direction == CY_INPUT ? 0 : function->input_count];
        if (parameter)
            arguments[parameter - function->parameters] =
                pin->direction == CY_INPUT ? cy_lower_input(lowerer, pin, parameter->type, parameter->literal)
                                           : cy_lower_output(lowerer, pin, parameter->type);
    }
    cy_lower_call(lowerer, &(cy_call_site){.function = function, .arguments = arguments});
}

static void lower_make(cy_lowerer *lowerer, cy_node *node) {
    const cy_type *type = cy_lower_type(lowerer, whole_of(node));
    if (!type)
        return;
    if (type->maker) {
        call_stand_in(lowerer, node, type, type->maker);
        return;
    }
    cy_term *made = cy_lower_output(lowerer, whole_of(node), type);
    const cy_field **members = CY_NEW_ARRAY(&lowerer->arena, const cy_field *, node->pins.count);
    if (!members)
        return;
    uint32_t found = 0;
    for (uint32_t i = 1; i < node->pins.count; i++) {
        members[i] = field_of(lowerer, node->pins.items[i], type, NULL);
        found += members[i] != NULL;
    }
    if (found != type->member_count)
        cy_lower_assign(lowerer, made, cy_lower_literal(lowerer, type, NULL));
    for (uint32_t i = 1; i < node->pins.count; i++)
        if (members[i])
            cy_lower_assign(lowerer, cy_lower_member(lowerer, made, members[i]),
                            cy_lower_member_input(lowerer, node->pins.items[i], type, members[i]));
}

static void lower_break(cy_lowerer *lowerer, cy_node *node) {
    const cy_type *type = cy_lower_type(lowerer, whole_of(node));
    if (!type)
        return;
    if (type->breaker) {
        call_stand_in(lowerer, node, type, type->breaker);
        return;
    }
    cy_term *whole = cy_lower_input(lowerer, whole_of(node), type, NULL);
    for (uint32_t i = 1; i < node->pins.count; i++) {
        const cy_pin *part = node->pins.items[i];
        const cy_field *member = part->links.count ? field_of(lowerer, part, type, NULL) : NULL;
        if (member)
            cy_lower_alias(lowerer, part, cy_lower_member(lowerer, whole, member));
    }
}

static const cy_lowering make_lowering = {.lower = lower_make}, break_lowering = {.lower = lower_break};
static const cy_node_class make_class = {
    .name = "SplitInput", .role = CY_ROLE_MAKE, .lowering = &make_lowering};
static const cy_node_class break_class = {
    .name = "SplitOutput", .role = CY_ROLE_BREAK, .lowering = &break_lowering};

// A part that is itself split is dealt with when the new node is expanded.
static void detach_parts(cy_expander *expander, cy_pin *pin) {
    bool is_input = pin->direction == CY_INPUT;
    cy_node *node = cy_expand_add_bare_node(expander, is_input ? &make_class : &break_class,
                                            cy_key_join(pin->direction, cy_key_of(pin->id)));
    cy_pin *whole =
        node ? cy_edit_add_pin(node, is_input ? CY_OUTPUT : CY_INPUT, pin->id, pin->name, pin->type) : NULL;
    if (!whole || !cy_edit_link(whole, pin))
        return;
    CY_EACH (cy_pin, part, pin->parts) {
        part->node = node;
        part->parent = NULL;
        if (!CY_EDIT_APPEND(node->graph->blueprint, node->pins, part))
            return;
    }
    pin->parts.count = 0;
    pin->flags &= ~(uint32_t)CY_PIN_HIDDEN;
}

void cy_expand_split_pins(cy_expander *expander, cy_node *node) {
    uint32_t kept = 0;
    CY_EACH (cy_pin, pin, node->pins)
        if (!pin->parent)
            node->pins.items[kept++] = pin;
    node->pins.count = kept;
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->parts.count)
            detach_parts(expander, pin);
}

const cy_field *cy_member_of_output(const cy_type *type, const cy_pin *output) {
    return output->node->cls == &break_class ? member_of_part(type, output)
                                             : cy_type_find_member(type, output->id, output->name);
}
