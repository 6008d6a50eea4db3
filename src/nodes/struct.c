// Making and breaking structs.
#include "nodes/call.h"
#include "nodes/families.h"
#include "nodes/suggestions.h"

// `whole` is the pin that carries the struct, and says which it is where the target does not.
static const cy_type *require_struct(cy_lowerer *lowerer, const cy_node *node, const cy_pin *whole) {
    const cy_scope *scope = cy_lower_scope(lowerer);
    const cy_type *type = cy_target_struct(scope, node);
    if (!type && whole)
        type = cy_scope_resolve(scope, whole->type);
    if (type && type->kind == CY_KIND_STRUCT)
        return type;
    cy_report_unknown_type(lowerer, node, CY_KIND_STRUCT);
    return NULL;
}

static void check_struct(cy_lowerer *lowerer, cy_node *node) {
    if (cy_lacks_pins(node))
        require_struct(lowerer, node, NULL);
}

// A struct's maker or breaker, if it has one.
static const cy_function *stand_in(const cy_scope *scope, const char *name) {
    return name ? cy_registry_find_function(scope->registry, NULL, name) : NULL;
}

static void plan_whole(cy_plan *plan, cy_direction direction, const cy_type *type) {
    cy_plan_add(plan,
                (cy_pin_spec){.direction = direction, .id = "value", .name = type->name, .type = &type->ref});
}

// Make

static bool describe_make(cy_plan *plan, const cy_node *node) {
    const cy_type *type = cy_target_struct(cy_plan_scope(plan), node);
    if (!type)
        return false;
    const cy_function *maker = stand_in(cy_plan_scope(plan), type->maker);
    plan_whole(plan, CY_OUTPUT, type);
    if (maker)
        cy_plan_fields(plan, CY_INPUT, maker->parameters, maker->input_count);
    else
        cy_plan_fields(plan, CY_INPUT, type->members, type->member_count);
    return true;
}

static void call_maker(cy_lowerer *lowerer, const cy_node *node, const cy_function *maker, cy_term *result) {
    cy_term **arguments = cy_new_arguments(lowerer, maker);
    if (!arguments || !cy_read_arguments(lowerer, node, maker, arguments))
        return;
    arguments[maker->input_count] = result;
    cy_lower_call(lowerer, &(cy_call_site){.function = maker, .arguments = arguments});
}

static void assign_members(cy_lowerer *lowerer, const cy_node *node, const cy_type *type, cy_term *result) {
    cy_pin **pins = cy_match_pins(lowerer, node, CY_INPUT, type->members, type->member_count, type->name);
    if (!pins)
        return;
    // Members with no pin keep the struct's defaults, and parked ones start empty.
    bool has_every_pin = type->member_count > 0 && !type->parked_count;
    uint32_t listed = 0;
    for (uint32_t i = 0; i < type->member_count; i++) {
        has_every_pin &= pins[i] != NULL;
        listed += type->members[i].type->size;
    }
    // So do the bytes of a host's struct that it has not listed.
    if (!has_every_pin || (type->origin == CY_ORIGIN_NATIVE && listed < type->size))
        cy_lower_assign(lowerer, result, cy_lower_literal(lowerer, type, NULL));
    for (uint32_t i = 0; i < type->member_count; i++) {
        const cy_field *member = &type->members[i];
        if (pins[i])
            cy_lower_assign(lowerer, cy_lower_member(lowerer, result, member),
                            cy_lower_member_input(lowerer, pins[i], type, member));
    }
}

static void lower_make(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *whole = cy_first_data_pin(node, CY_OUTPUT);
    const cy_type *type = require_struct(lowerer, node, whole);
    if (!type)
        return;
    const cy_function *maker = stand_in(cy_lower_scope(lowerer), type->maker);
    cy_term *result = cy_lower_temporary(lowerer, type);
    if (maker)
        call_maker(lowerer, node, maker, result);
    else
        assign_members(lowerer, node, type, result);
    cy_lower_alias(lowerer, whole, result);
}

static const cy_node_class make_node = {
    .name = "MakeStruct",
    .unreal_class = "K2Node_MakeStruct",
    .description = "Builds a struct from its members.",
    .role = CY_ROLE_MAKE,
    .targets_type = true,
    .describe = describe_make,
    .lowering = &(const cy_lowering){.check = check_struct, .lower = lower_make},
};

// Break

static bool describe_break(cy_plan *plan, const cy_node *node) {
    const cy_type *type = cy_target_struct(cy_plan_scope(plan), node);
    if (!type)
        return false;
    const cy_function *breaker = stand_in(cy_plan_scope(plan), type->breaker);
    plan_whole(plan, CY_INPUT, type);
    if (breaker)
        cy_plan_fields(plan, CY_OUTPUT, &breaker->parameters[1], breaker->parameter_count - 1);
    else
        cy_plan_fields(plan, CY_OUTPUT, type->members, type->member_count);
    return true;
}

static void call_breaker(cy_lowerer *lowerer, const cy_node *node, const cy_function *breaker,
                         cy_term *value) {
    cy_term **arguments = cy_new_arguments(lowerer, breaker);
    if (!arguments || !cy_place_results(lowerer, node, breaker, arguments))
        return;
    arguments[0] = value;
    cy_lower_call(lowerer, &(cy_call_site){.function = breaker, .arguments = arguments});
}

static void alias_members(cy_lowerer *lowerer, const cy_node *node, const cy_type *type, cy_term *value) {
    cy_pin **pins = cy_match_pins(lowerer, node, CY_OUTPUT, type->members, type->member_count, type->name);
    for (uint32_t i = 0; pins && i < type->member_count; i++)
        if (cy_has_wire(pins[i]))
            cy_lower_alias(lowerer, pins[i], cy_lower_member(lowerer, value, &type->members[i]));
}

static void lower_break(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *whole = cy_first_data_pin(node, CY_INPUT);
    const cy_type *type = require_struct(lowerer, node, whole);
    if (!type)
        return;
    const cy_function *breaker = stand_in(cy_lower_scope(lowerer), type->breaker);
    cy_term *value = cy_lower_input(lowerer, whole, type, NULL);
    if (breaker)
        call_breaker(lowerer, node, breaker, value);
    else
        alias_members(lowerer, node, type, value);
}

static const cy_node_class break_node = {
    .name = "BreakStruct",
    .unreal_class = "K2Node_BreakStruct",
    .description = "Gives each member of a struct, read in place.",
    .role = CY_ROLE_BREAK,
    .targets_type = true,
    .describe = describe_break,
    .lowering = &(const cy_lowering){.check = check_struct, .lower = lower_break},
};

const cy_node_class *const cy_struct_nodes[] = {&make_node, &break_node, NULL};
