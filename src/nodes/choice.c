// Choosing a path or a value: Branch and Select.
#include "nodes/families.h"
#include "nodes/pins.h"
#include "runtime/faults.h"

#include <string.h>

// Branch

CY_FIXED_PINS(branch, CY_EXEC_IN("execute"), CY_IN("Condition", "bool", "true"), CY_EXEC_OUT("then"),
              CY_EXEC_OUT("else"))

static void lower_branch(cy_lowerer *lowerer, cy_node *node) {
    cy_term *condition =
        cy_lower_input(lowerer, cy_node_input(node, "Condition"), cy_type_of_kind(CY_KIND_BOOL), "true");
    cy_fire_either(lowerer, node, condition, "then", "else");
}

static const cy_node_class branch_node = {
    .name = "Branch",
    .unreal_class = "K2Node_IfThenElse",
    .description = "Fires `then` if the condition is true, and `else` if not.",
    .describe = describe_branch,
    .lowering = &(const cy_lowering){.check = check_branch, .lower = lower_branch},
};

// Select

enum { FIXED_OPTIONS = 2 };

// The enum whose enumerators name the options, if there is one.
static const cy_type *enum_of(const cy_scope *scope, const cy_node *node) {
    const cy_pin *index = cy_node_input(node, "Index");
    const cy_type *type = NULL;
    if (node->target.name)
        type = cy_registry_find_type(scope->registry, node->target.name);
    else if (index && !cy_node_input(node, "Option 0"))
        type = cy_scope_resolve(scope, index->type);
    return type && type->kind == CY_KIND_ENUM ? type : NULL;
}

static bool is_option(const cy_pin *pin) {
    return cy_pin_is_data(pin, CY_INPUT) && !cy_equal_folded(pin->name, "Index");
}

// A bool picks between two. Any more that the node has must stay, so that they can be removed.
static bool has_all_options(const cy_scope *scope, const cy_node *node) {
    const cy_pin *index = cy_node_input(node, "Index");
    const cy_type *type = index && index->type ? cy_scope_resolve(scope, index->type) : NULL;
    if (!type || type->kind != CY_KIND_BOOL)
        return false;
    CY_EACH (const cy_pin, pin, node->pins)
        if (is_option(pin) && !pin->parent && !cy_equal(pin->name, "Option 0") &&
            !cy_equal(pin->name, "Option 1"))
            return false;
    return true;
}

static bool describe_select(cy_plan *plan, const cy_node *node) {
    const cy_type *options = enum_of(cy_plan_scope(plan), node);
    if (options) {
        cy_plan_enumerators(plan, CY_INPUT, options, CY_KIND_WILDCARD);
        cy_plan_add(plan, (cy_pin_spec){.direction = CY_INPUT, .name = "Index", .type = &options->ref});
    } else {
        cy_plan_input(plan, "Option 0", "?", NULL);
        cy_plan_input(plan, "Option 1", "?", NULL);
        if (!has_all_options(cy_plan_scope(plan), node))
            cy_plan_series(plan);
        cy_plan_input(plan, "Index", "?Index", NULL);
    }
    cy_plan_output(plan, "ReturnValue", "?");
    return true;
}

static cy_pin_spec describe_option(cy_plan *plan, const cy_node *node, uint32_t index) {
    (void)node;
    const char *name = cy_arena_format(cy_plan_arena(plan), "Option %u", (unsigned)index + FIXED_OPTIONS);
    return cy_series_pin(CY_INPUT, name, cy_type_ref_of_kind(CY_KIND_WILDCARD));
}

// The index that picks the option.
static bool value_of_option(const cy_pin *option, const cy_type *index_type, int32_t *value) {
    static const char prefix[] = "Option ";
    const cy_enumerator *enumerator =
        index_type->kind == CY_KIND_ENUM ? cy_type_find_enumerator(index_type, option->name) : NULL;
    if (enumerator)
        *value = enumerator->value;
    return enumerator ||
           (cy_starts_with(option->name, prefix) && cy_text_is_int(option->name + strlen(prefix), value));
}

static void choose(cy_lowerer *lowerer, cy_term *result, const cy_pin *option, cy_term *condition,
                   cy_label done) {
    cy_label next = cy_lower_new_label(lowerer);
    cy_lower_goto_if_not(lowerer, condition, next);
    cy_lower_assign(lowerer, result, cy_lower_input(lowerer, option, cy_term_type(result), NULL));
    cy_lower_goto(lowerer, done);
    cy_lower_place(lowerer, next);
}

static void choose_by_number(cy_lowerer *lowerer, const cy_node *node, cy_term *result, cy_term *index,
                             cy_label done) {
    const cy_type *type = cy_term_type(index);
    const char *equal = type->kind == CY_KIND_INT64 ? "EqualEqual_Int64Int64" : "EqualEqual_IntInt";
    CY_EACH (cy_pin, option, node->pins) {
        int32_t value = 0;
        if (!is_option(option))
            continue;
        if (!value_of_option(option, type, &value))
            cy_lower_error(lowerer, option, "bad-case", "no value of %s picks this option", type->name);
        choose(lowerer, result, option, cy_lower_apply(lowerer, equal, index, cy_lower_int(lowerer, value)),
               done);
    }
    const cy_function *warn =
        cy_registry_find_function(cy_lower_scope(lowerer)->registry, NULL, "Select_NoOption");
    cy_lower_call(lowerer, &(cy_call_site){.function = warn});
    cy_lower_assign(lowerer, result, cy_lower_literal(lowerer, cy_term_type(result), NULL));
}

// An index with no wire to give it a type goes by its literal.
static cy_term *read_index(cy_lowerer *lowerer, const cy_pin *pin) {
    if (pin && (cy_has_wire(pin) || !cy_type_ref_has_wildcard(pin->type)))
        return cy_lower_input(lowerer, pin, NULL, NULL);
    int32_t value = 0;
    bool is_int = pin && cy_text_is_int(pin->literal, &value);
    return cy_lower_input(lowerer, pin, cy_type_of_kind(is_int ? CY_KIND_INT : CY_KIND_BOOL), NULL);
}

static void lower_select(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *index_pin = cy_node_input(node, "Index");
    cy_term *index = read_index(lowerer, index_pin);
    cy_term *result = cy_lower_output(lowerer, cy_first_data_pin(node, CY_OUTPUT), NULL);
    const cy_type *type = cy_term_type(index);
    if (!type || !cy_term_type(result))
        return;
    cy_label done = cy_lower_new_label(lowerer);
    if (type->kind == CY_KIND_BOOL) {
        choose(lowerer, result, cy_node_input(node, "Option 1"), index, done);
        cy_lower_assign(lowerer, result,
                        cy_lower_input(lowerer, cy_node_input(node, "Option 0"), cy_term_type(result), NULL));
    } else if (type->kind == CY_KIND_BYTE || type->kind == CY_KIND_INT || type->kind == CY_KIND_INT64 ||
               type->kind == CY_KIND_ENUM) {
        choose_by_number(lowerer, node, result, index, done);
    } else {
        cy_lower_error(lowerer, index_pin, "type-mismatch",
                       "a Select's index must be a bool, an integer or an enum, not %s", type->name);
    }
    cy_lower_place(lowerer, done);
}

static const cy_node_class select_node = {
    .name = "Select",
    .unreal_class = "K2Node_Select",
    .description =
        "Gives the option that `Index` picks; false picks `Option 0`. With an enum as its target, it "
        "has an option for each enumerator. The pure nodes behind every option run.",
    .targets_type = true,
    .describe = describe_select,
    .series = &(const cy_pin_series){.holds = is_option, .describe = describe_option},
    .lowering = &(const cy_lowering){.lower = lower_select},
};

const cy_node_class *const cy_choice_nodes[] = {&branch_node, &select_node, NULL};
