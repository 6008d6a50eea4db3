// Switch on an int, a string, a name or an enum. Cases are tested in pin order.
#include "nodes/enum.h"
#include "nodes/families.h"
#include "types/suggestions.h"

static bool has_default(const cy_node *node) {
    return cy_node_flag(node, "bHasDefaultPin", true);
}

static bool describe_switch(cy_plan *plan, const cy_node *node, const char *type) {
    if (has_default(node))
        cy_plan_output(plan, "Default", "exec");
    cy_plan_input(plan, "execute", "exec", NULL);
    cy_plan_input(plan, "Selection", type, NULL);
    cy_plan_series(plan);
    return true;
}

static bool is_case(const cy_pin *pin) {
    return cy_pin_is_flow(pin, CY_OUTPUT) && !(cy_equal(pin->name, "Default") && has_default(pin->node));
}

static void fire_if_equal(cy_lowerer *lowerer, const cy_pin *output, const char *unequal, cy_term *selection,
                          cy_term *value) {
    cy_lower_goto_if_not(lowerer, cy_lower_apply(lowerer, unequal, selection, value),
                         cy_lower_exit(lowerer, output));
}

static void fire_default(cy_lowerer *lowerer, const cy_node *node) {
    const cy_pin *output = NULL;
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_pin_is_flow(pin, CY_OUTPUT) && !is_case(pin))
            output = pin;
    cy_lower_goto(lowerer, cy_lower_exit(lowerer, output));
}

// Int

static bool describe_int(cy_plan *plan, const cy_node *node) {
    return describe_switch(plan, node, "int");
}

static cy_pin_spec describe_int_case(cy_plan *plan, const cy_node *node, uint32_t index) {
    int32_t start = 0;
    cy_text_is_int(cy_properties_get(&node->properties, "StartIndex"), &start);
    return cy_series_pin(CY_OUTPUT, cy_arena_format(cy_plan_arena(plan), "%lld", (long long)start + index),
                         cy_type_ref_of_kind(CY_KIND_EXEC));
}

static void lower_int(cy_lowerer *lowerer, cy_node *node) {
    cy_term *selection = cy_read_input(lowerer, node, "Selection", CY_KIND_INT);
    CY_EACH (cy_pin, pin, node->pins) {
        int32_t value = 0;
        if (!is_case(pin))
            continue;
        if (!cy_text_is_int(pin->name, &value))
            cy_lower_error(lowerer, pin, "bad-case", "a case of this Switch must be named by an int");
        fire_if_equal(lowerer, pin, "NotEqual_IntInt", selection, cy_lower_int(lowerer, value));
    }
    fire_default(lowerer, node);
}

static const cy_node_class int_node = {
    .name = "SwitchInt",
    .unreal_class = "K2Node_SwitchInteger",
    .description = "Fires the output that is named by the value of `Selection`, or else `Default`.",
    .describe = describe_int,
    .series = &(const cy_pin_series){.holds = is_case, .describe = describe_int_case, .keeps_names = true},
    .lowering = &(const cy_lowering){.lower = lower_int},
};

// String and name

static bool describe_string(cy_plan *plan, const cy_node *node) {
    return describe_switch(plan, node, "string");
}

static bool describe_name(cy_plan *plan, const cy_node *node) {
    return describe_switch(plan, node, "name");
}

static cy_pin_spec describe_text_case(cy_plan *plan, const cy_node *node, uint32_t index) {
    (void)node;
    return cy_series_pin(CY_OUTPUT, cy_arena_format(cy_plan_arena(plan), "Case_%u", (unsigned)index),
                         cy_type_ref_of_kind(CY_KIND_EXEC));
}

static const cy_pin_series text_cases = {
    .holds = is_case, .describe = describe_text_case, .keeps_names = true};

static void lower_text(cy_lowerer *lowerer, const cy_node *node, cy_kind kind, const char *unequal) {
    cy_term *selection = cy_read_input(lowerer, node, "Selection", kind);
    CY_EACH (cy_pin, pin, node->pins)
        if (is_case(pin))
            fire_if_equal(lowerer, pin, unequal, selection,
                          cy_lower_literal(lowerer, cy_type_of_kind(kind), pin->name));
    fire_default(lowerer, node);
}

static void lower_string(cy_lowerer *lowerer, cy_node *node) {
    lower_text(lowerer, node, CY_KIND_STRING,
               cy_node_flag(node, "bIsCaseSensitive", false) ? "NotEqual_StrStr" : "NotEqual_StriStri");
}

static void lower_name(cy_lowerer *lowerer, cy_node *node) {
    lower_text(lowerer, node, CY_KIND_NAME, "NotEqual_NameName");
}

static const cy_node_class string_node = {
    .name = "SwitchString",
    .unreal_class = "K2Node_SwitchString",
    .description =
        "Fires the output that is named by `Selection`, or else `Default`. It ignores case unless the setting `bIsCaseSensitive` is true.",
    .describe = describe_string,
    .series = &text_cases,
    .lowering = &(const cy_lowering){.lower = lower_string},
};

static const cy_node_class name_node = {
    .name = "SwitchName",
    .unreal_class = "K2Node_SwitchName",
    .description = "Fires the output that is named by `Selection`, ignoring case, or else `Default`.",
    .describe = describe_name,
    .series = &text_cases,
    .lowering = &(const cy_lowering){.lower = lower_name},
};

// Enum

static bool describe_enum(cy_plan *plan, const cy_node *node) {
    const cy_type *type = cy_enum_of(cy_plan_scope(plan), node);
    if (!type)
        return false;
    cy_plan_input(plan, "execute", "exec", NULL);
    cy_plan_add(plan, (cy_pin_spec){.direction = CY_INPUT, .name = "Selection", .type = &type->ref});
    cy_plan_enumerators(plan, CY_OUTPUT, type, CY_KIND_EXEC);
    return true;
}

static void lower_enum(cy_lowerer *lowerer, cy_node *node) {
    const cy_type *type = cy_require_enum(lowerer, node);
    cy_term *selection = type ? cy_lower_input(lowerer, cy_node_input(node, "Selection"), type, NULL) : NULL;
    CY_EACH (cy_pin, pin, node->pins) {
        if (!type || !is_case(pin) || !cy_has_wire(pin))
            continue;
        const cy_enumerator *enumerator = cy_type_find_enumerator(type, pin->name);
        if (enumerator)
            fire_if_equal(lowerer, pin, "NotEqual_IntInt", selection,
                          cy_lower_int(lowerer, enumerator->value));
        else
            cy_lower_error(lowerer, pin, "bad-case", "%s has no enumerator called %s%s", type->name,
                           pin->name, cy_nearest_part(type, pin->name, cy_lower_diagnostics(lowerer)).hint);
    }
    fire_default(lowerer, node);
}

static const cy_node_class enum_node = {
    .name = "SwitchEnum",
    .unreal_class = "K2Node_SwitchEnum",
    .description = "Fires the output of the enumerator that `Selection` holds. Its target is the enum.",
    .targets_type = true,
    .describe = describe_enum,
    .lowering = &(const cy_lowering){.check = cy_check_enum_node, .lower = lower_enum},
};

const cy_node_class *const cy_switch_nodes[] = {&int_node, &string_node, &name_node, &enum_node, NULL};
