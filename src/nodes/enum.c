// Comparing, naming, counting and visiting enumerators.
#include "nodes/enum.h"

#include "nodes/families.h"
#include "nodes/suggestions.h"
#include "types/array.h"

static const cy_type *only_enum(const cy_type *type) {
    return type && type->kind == CY_KIND_ENUM ? type : NULL;
}

const cy_type *cy_enum_of(const cy_scope *scope, const cy_node *node) {
    if (node->target.name)
        return only_enum(cy_registry_find_type(scope->registry, node->target.name));
    CY_EACH (const cy_pin, pin, node->pins)
        if (pin->type->item.kind == CY_KIND_ENUM)
            return only_enum(cy_scope_resolve(scope, pin->type));
    return NULL;
}

const cy_type *cy_require_enum(cy_lowerer *lowerer, const cy_node *node) {
    const cy_type *type = cy_enum_of(cy_lower_scope(lowerer), node);
    if (!type)
        cy_report_unknown_type(lowerer, node, CY_KIND_ENUM);
    return type;
}

void cy_check_enum_node(cy_lowerer *lowerer, cy_node *node) {
    if (cy_lacks_pins(node))
        cy_require_enum(lowerer, node);
}

static bool plan_enum(cy_plan *plan, const cy_node *node, cy_direction direction, const char *name) {
    const cy_type *type = cy_enum_of(cy_plan_scope(plan), node);
    if (type)
        cy_plan_add(plan, (cy_pin_spec){.direction = direction, .name = name, .type = &type->ref});
    return type != NULL;
}

static cy_term *read_enum(cy_lowerer *lowerer, const cy_node *node, const char *name) {
    const cy_pin *pin = cy_node_input(node, name);
    cy_term *term = cy_lower_input(lowerer, pin, pin ? NULL : cy_require_enum(lowerer, node), NULL);
    const cy_type *type = cy_term_type(term);
    if (type && type->kind != CY_KIND_ENUM && type->kind != CY_KIND_BYTE)
        cy_lower_error(lowerer, pin, "type-mismatch", "this pin must be an enum, not %s", type->name);
    return term;
}

// Equal and not equal

CY_FIXED_PINS(comparison, CY_IN("A", "?", NULL), CY_IN("B", "?", NULL), CY_OUT("ReturnValue", "bool"))

static void compare(cy_lowerer *lowerer, const cy_node *node, const char *function) {
    cy_term *a = read_enum(lowerer, node, "A");
    cy_give_result(lowerer, node, cy_lower_apply(lowerer, function, a, read_enum(lowerer, node, "B")));
}

static void lower_equal(cy_lowerer *lowerer, cy_node *node) {
    compare(lowerer, node, "EqualEqual_IntInt");
}

static void lower_unequal(cy_lowerer *lowerer, cy_node *node) {
    compare(lowerer, node, "NotEqual_IntInt");
}

static const cy_node_class equal_node = {
    .name = "EnumEqual",
    .unreal_class = "K2Node_EnumEquality",
    .description = "Whether two values of an enum are the same.",
    .describe = describe_comparison,
    .lowering = &(const cy_lowering){.check = check_comparison, .lower = lower_equal},
};

static const cy_node_class unequal_node = {
    .name = "EnumNotEqual",
    .unreal_class = "K2Node_EnumInequality",
    .description = "Whether two values of an enum differ.",
    .describe = describe_comparison,
    .lowering = &(const cy_lowering){.check = check_comparison, .lower = lower_unequal},
};

// Name and label

CY_FIXED_PINS(to_name, CY_IN("Enumerator", "?", NULL), CY_OUT("ReturnValue", "name"))
CY_FIXED_PINS(to_string, CY_IN("Enumerator", "?", NULL), CY_OUT("ReturnValue", "string"))

static void lower_to_name(cy_lowerer *lowerer, cy_node *node) {
    cy_give_result(lowerer, node,
                   cy_lower_apply(lowerer, "NameOfEnumerator", read_enum(lowerer, node, "Enumerator"), NULL));
}

static void lower_to_string(cy_lowerer *lowerer, cy_node *node) {
    cy_give_result(
        lowerer, node,
        cy_lower_apply(lowerer, "LabelOfEnumerator", read_enum(lowerer, node, "Enumerator"), NULL));
}

static const cy_node_class to_name_node = {
    .name = "EnumToName",
    .unreal_class = "K2Node_GetEnumeratorName",
    .description = "An enumerator's full name, such as `EColour::Red`.",
    .describe = describe_to_name,
    .lowering = &(const cy_lowering){.check = check_to_name, .lower = lower_to_name},
};

static const cy_node_class to_string_node = {
    .name = "EnumToString",
    .unreal_class = "K2Node_GetEnumeratorNameAsString",
    .description = "An enumerator's label.",
    .describe = describe_to_string,
    .lowering = &(const cy_lowering){.check = check_to_string, .lower = lower_to_string},
};

// Literal

static bool describe_literal(cy_plan *plan, const cy_node *node) {
    return plan_enum(plan, node, CY_INPUT, "Enum") && plan_enum(plan, node, CY_OUTPUT, "ReturnValue");
}

static void lower_literal(cy_lowerer *lowerer, cy_node *node) {
    cy_give_result(lowerer, node, read_enum(lowerer, node, "Enum"));
}

static const cy_node_class literal_node = {
    .name = "EnumLiteral",
    .unreal_class = "K2Node_EnumLiteral",
    .description = "One enumerator of the enum that is its target.",
    .targets_type = true,
    .describe = describe_literal,
    .lowering = &(const cy_lowering){.check = cy_check_enum_node, .lower = lower_literal},
};

// From a byte

static bool describe_from_byte(cy_plan *plan, const cy_node *node) {
    cy_plan_input(plan, "Byte", "byte", NULL);
    return plan_enum(plan, node, CY_OUTPUT, "ReturnValue");
}

static void lower_from_byte(cy_lowerer *lowerer, cy_node *node) {
    const cy_type *type = cy_require_enum(lowerer, node);
    if (type)
        cy_lower_assign(lowerer, cy_lower_output(lowerer, cy_first_data_pin(node, CY_OUTPUT), type),
                        cy_read_input(lowerer, node, "Byte", CY_KIND_BYTE));
}

static const cy_node_class from_byte_node = {
    .name = "ByteToEnum",
    .unreal_class = "K2Node_CastByteToEnum",
    .description = "The enumerator of its target that has this value. Any other value equals no enumerator.",
    .targets_type = true,
    .describe = describe_from_byte,
    .lowering = &(const cy_lowering){.check = cy_check_enum_node, .lower = lower_from_byte},
};

// Count

static bool describe_count(cy_plan *plan, const cy_node *node) {
    cy_plan_output(plan, "ReturnValue", "int");
    return cy_enum_of(cy_plan_scope(plan), node) != NULL;
}

// An inferred enum has only the enumerators that the text happens to mention.
static const cy_type *whole_enum(cy_lowerer *lowerer, const cy_node *node) {
    const cy_type *type = cy_require_enum(lowerer, node);
    if (type && type->origin == CY_ORIGIN_INFERRED)
        cy_lower_warning(lowerer, NULL, "inferred-enum",
                         "%s is not declared, so only the %u enumerators that the graphs mention are known",
                         type->name, (unsigned)type->enumerator_count);
    return type;
}

static void lower_count(cy_lowerer *lowerer, cy_node *node) {
    const cy_type *type = whole_enum(lowerer, node);
    if (type)
        cy_give_result(lowerer, node, cy_lower_int(lowerer, (int32_t)type->enumerator_count));
}

static const cy_node_class count_node = {
    .name = "EnumCount",
    .unreal_class = "K2Node_GetNumEnumEntries",
    .description = "How many enumerators its target has.",
    .targets_type = true,
    .describe = describe_count,
    .lowering = &(const cy_lowering){.check = cy_check_enum_node, .lower = lower_count},
};

// For each

static bool describe_for_each(cy_plan *plan, const cy_node *node) {
    cy_plan_input(plan, "execute", "exec", NULL);
    cy_plan_input(plan, "SkipHidden", "bool", "true");
    cy_plan_output(plan, "LoopBody", "exec");
    bool is_known = plan_enum(plan, node, CY_OUTPUT, "EnumValue");
    cy_plan_output(plan, "then", "exec");
    return is_known;
}

static cy_term *enumerators_of(cy_lowerer *lowerer, const cy_type *type) {
    const cy_type *list = cy_registry_container(cy_lower_scope(lowerer)->registry, CY_ARRAY_OF, type, NULL);
    int32_t *values = CY_NEW_ARRAY(cy_lower_arena(lowerer), int32_t, type->enumerator_count);
    if (!list || !values)
        return NULL;
    for (uint32_t i = 0; i < type->enumerator_count; i++)
        values[i] = type->enumerators[i].value;
    return cy_lower_constant(lowerer, list,
                             &(cy_array){.items = values, .count = (int32_t)type->enumerator_count});
}

static void lower_for_each(cy_lowerer *lowerer, cy_node *node) {
    const cy_type *type = whole_enum(lowerer, node);
    cy_term *values = type ? enumerators_of(lowerer, type) : NULL;
    if (!values) {
        cy_lower_end_thread(lowerer);
        return;
    }
    cy_term *counter = cy_lower_state(lowerer, "counter", cy_type_of_kind(CY_KIND_INT));
    cy_label test = cy_lower_new_label(lowerer), step = cy_lower_new_label(lowerer);
    cy_lower_assign(lowerer, counter, cy_lower_int(lowerer, 0));
    cy_lower_place(lowerer, test);
    cy_term *more = cy_lower_apply(lowerer, "Less_IntInt", counter,
                                   cy_lower_int(lowerer, (int32_t)type->enumerator_count));
    cy_lower_goto_if_not(lowerer, more, cy_lower_exit(lowerer, cy_node_output(node, "then")));
    cy_lower_assign(lowerer, cy_lower_output(lowerer, cy_node_output(node, "EnumValue"), type),
                    cy_lower_element(lowerer, values, counter));
    cy_lower_push(lowerer, step, "step");
    cy_lower_fire(lowerer, "LoopBody");
    cy_lower_place(lowerer, step);
    cy_lower_assign(lowerer, counter,
                    cy_lower_apply(lowerer, "Add_IntInt", counter, cy_lower_int(lowerer, 1)));
    cy_lower_goto(lowerer, test);
}

static const cy_node_class for_each_node = {
    .name = "ForEachEnum",
    .unreal_class = "K2Node_ForEachElementInEnum",
    .description = "Runs `LoopBody` for each enumerator of its target, in order, and then goes on.",
    .targets_type = true,
    .describe = describe_for_each,
    .lowering = &(const cy_lowering){.check = cy_check_enum_node, .lower = lower_for_each},
};

const cy_node_class *const cy_enum_nodes[] = {&equal_node,     &unequal_node,  &to_name_node,
                                              &to_string_node, &literal_node,  &from_byte_node,
                                              &count_node,     &for_each_node, NULL};
