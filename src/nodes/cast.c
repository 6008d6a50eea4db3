// Asking what an object is: Cast, ClassCast and IsValid.
#include "nodes/families.h"
#include "nodes/pins.h"
#include "nodes/suggestions.h"

static const cy_class *class_of(const cy_scope *scope, const cy_node *node) {
    return node->target.name ? cy_scope_find_class(scope, node->target.name) : NULL;
}

static bool casts_class(const cy_node *node) {
    return cy_equal(node->cls->name, "ClassCast");
}

static const cy_type *reference_to(const cy_class *cls, const cy_node *node) {
    return casts_class(node) ? &cls->class_type : &cls->object_type;
}

static cy_term *read_object(cy_lowerer *lowerer, const cy_node *node, const char *name) {
    const cy_class *object = cy_scope_find_class(cy_lower_scope(lowerer), "Object");
    return cy_lower_input(lowerer, cy_node_input(node, name), reference_to(object, node), NULL);
}

// Unreal spaces the words of the class's name: BP_GameMode gives "AsBP Game Mode".
static const char *result_name(cy_arena *arena, const char *class_name) {
    cy_text text = {.heap = &arena->heap};
    cy_text_add(&text, "As");
    for (const char *c = class_name; *c; c++) {
        if (c > class_name && cy_is_upper(*c) && cy_is_lower(c[-1]))
            cy_text_add_char(&text, ' ');
        cy_text_add_char(&text, (char)(*c == '_' ? ' ' : *c));
    }
    return cy_text_string(&text);
}

static bool describe_cast(cy_plan *plan, const cy_node *node) {
    const cy_class *cls = class_of(cy_plan_scope(plan), node);
    if (!cls)
        return false;
    bool is_pure = cy_node_flag(node, "bIsPureCast", false);
    if (!is_pure) {
        cy_plan_execution(plan);
        cy_plan_output(plan, "CastFailed", "exec");
    }
    if (casts_class(node))
        cy_plan_input(plan, "Class", "Class<Object>", NULL);
    else
        cy_plan_input(plan, "Object", "Object<Object>", NULL);
    cy_plan_add(plan, (cy_pin_spec){.direction = CY_OUTPUT,
                                    .id = cy_arena_format(cy_plan_arena(plan), "As%s", cls->name),
                                    .name = result_name(cy_plan_arena(plan), cls->name),
                                    .type = &reference_to(cls, node)->ref});
    cy_plan_row(plan, (cy_pin_row){CY_OUTPUT, "bSuccess", "bool", .flags = is_pure ? 0 : CY_PIN_HIDDEN});
    return true;
}

// Its name depends on the class's display name and the editor's language.
static const cy_pin *result_pin(const cy_node *node) {
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_pin_is_data(pin, CY_OUTPUT) && !cy_equal_folded(pin->name, "bSuccess"))
            return pin;
    return NULL;
}

// Gives whether it succeeded.
static cy_term *cast_to(cy_lowerer *lowerer, const cy_node *node, const cy_class *cls) {
    const cy_type *type = reference_to(cls, node);
    cy_term *result = cy_lower_output(lowerer, result_pin(node), type);
    bool is_exact = cy_term_type(result) == type;
    cy_term *operands[] = {is_exact ? result : cy_lower_temporary(lowerer, type),
                           read_object(lowerer, node, cy_node_input(node, "Class") ? "Class" : "Object")};
    cy_lower_statement(lowerer, casts_class(node) ? CY_STATEMENT_META_CAST : CY_STATEMENT_DYNAMIC_CAST,
                       operands, CY_COUNT(operands));
    if (!is_exact)
        cy_lower_assign(lowerer, result, operands[0]);
    return cy_test_reference(lowerer, operands[0]);
}

static const cy_class *require_class(cy_lowerer *lowerer, const cy_node *node) {
    const cy_class *cls = class_of(cy_lower_scope(lowerer), node);
    if (!cls)
        cy_report_unknown_type(lowerer, node, CY_KIND_OBJECT);
    return cls;
}

static void check_cast(cy_lowerer *lowerer, cy_node *node) {
    if (cy_lacks_pins(node))
        require_class(lowerer, node);
}

static void lower_cast(cy_lowerer *lowerer, cy_node *node) {
    const cy_class *cls = require_class(lowerer, node);
    cy_term *succeeded = cls ? cast_to(lowerer, node, cls) : cy_lower_bool(lowerer, false);
    const cy_pin *success = cy_node_output(node, "bSuccess");
    if (cy_has_wire(success))
        cy_lower_assign(lowerer, cy_lower_output(lowerer, success, NULL), succeeded);
    if (!cy_node_is_pure(node))
        cy_fire_either(lowerer, node, succeeded, "then", "CastFailed");
}

static const cy_node_class cast_node = {
    .name = "Cast",
    .unreal_class = "K2Node_DynamicCast",
    .description = "Gives the object as the target class, or None if it is not one. With the setting "
                   "`bIsPureCast` it has no execution pins.",
    .describe = describe_cast,
    .lowering = &(const cy_lowering){.check = check_cast, .lower = lower_cast},
};

static const cy_node_class class_cast_node = {
    .name = "ClassCast",
    .unreal_class = "K2Node_ClassDynamicCast",
    .description = "A Cast for class references: gives the class if it is the target or inherits from it.",
    .describe = describe_cast,
    .lowering = &(const cy_lowering){.check = check_cast, .lower = lower_cast},
};

CY_FIXED_PINS(is_valid, CY_EXEC_IN("exec"), CY_IN("InputObject", "Object<Object>", NULL),
              CY_EXEC_OUT("Is Valid"), CY_EXEC_OUT("Is Not Valid"))

static void lower_is_valid(cy_lowerer *lowerer, cy_node *node) {
    cy_term *is_valid = cy_test_reference(lowerer, read_object(lowerer, node, "InputObject"));
    cy_fire_either(lowerer, node, is_valid, "Is Valid", "Is Not Valid");
}

static const cy_node_class is_valid_node = {
    .name = "IsValid",
    CY_STANDARD_MACRO("IsValid"),
    .description = "Branches on whether the object is neither None nor destroyed.",
    .describe = describe_is_valid,
    .lowering = &(const cy_lowering){.check = check_is_valid, .lower = lower_is_valid},
};

const cy_node_class *const cy_cast_nodes[] = {&cast_node, &class_cast_node, &is_valid_node, NULL};
