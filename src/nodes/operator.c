// Operators that take added pins, which fold to the left: (A - B) - C.
#include "nodes/call.h"
#include "nodes/families.h"
#include "nodes/promotion.h"

#include <string.h>

enum { FIXED_OPERANDS = 2, LETTERS = 26 };

// C to Z, then AA, AB and so on.
static const char *operand_name(cy_plan *plan, uint32_t index) {
    char letters[8];
    size_t start = sizeof letters;
    for (uint64_t rest = (uint64_t)index + FIXED_OPERANDS + 1; rest; rest = (rest - 1) / LETTERS)
        letters[--start] = (char)('A' + (rest - 1) % LETTERS);
    return cy_arena_chars(cy_plan_arena(plan), letters + start, sizeof letters - start);
}

static bool is_binary(const cy_function *function) {
    return function && function->input_count >= 2 && function->parameter_count == function->input_count + 1 &&
           !(function->flags & (CY_FUNCTION_GENERIC | CY_FUNCTION_METHOD | CY_FUNCTION_LATENT));
}

static const cy_function *named_function(const cy_scope *scope, const cy_node *node) {
    const cy_function *function = node->target.name ? cy_scope_find_function(scope, &node->target) : NULL;
    return is_binary(function) ? function : NULL;
}

static cy_term *apply(cy_lowerer *lowerer, const cy_node *node, const cy_function *function, cy_term *a,
                      cy_term *b) {
    cy_term **arguments = cy_new_arguments(lowerer, function);
    cy_term *result = cy_lower_temporary(lowerer, function->parameters[function->input_count].type);
    if (!arguments)
        return result;
    arguments[0] = a;
    arguments[1] = b;
    for (uint32_t i = 2; i < function->input_count; i++) {
        const cy_field *extra = &function->parameters[i];
        const cy_pin *pin = cy_node_input(node, extra->name);
        if (cy_has_wire(pin) || (pin && pin->literal && *pin->literal))
            arguments[i] = cy_lower_input(lowerer, pin, extra->type, extra->literal);
    }
    arguments[function->input_count] = result;
    cy_lower_call(lowerer, &(cy_call_site){.function = function, .arguments = arguments});
    return result;
}

// With NULL for the first or second where the node lacks it. Empty when out of memory.
static cy_pins operands_of(cy_lowerer *lowerer, const cy_node *node, const char *first, const char *second) {
    cy_pins present = cy_pins_by_name(lowerer, node, cy_pin_is_operand), all = {0};
    cy_pin *a = cy_node_input(node, first), *b = cy_node_input(node, second);
    if (!CY_RESERVE(&cy_lower_arena(lowerer)->heap, all, (size_t)present.count + FIXED_OPERANDS))
        return all;
    all.items[all.count++] = a;
    all.items[all.count++] = b;
    CY_EACH (cy_pin, pin, present)
        if (pin != a && pin != b)
            all.items[all.count++] = pin;
    return all;
}

// CommutativeOperator

static bool describe_commutative(cy_plan *plan, const cy_node *node) {
    const cy_function *function = named_function(cy_plan_scope(plan), node);
    if (!function)
        return false;
    cy_plan_fields(plan, CY_INPUT, function->parameters, FIXED_OPERANDS);
    cy_plan_field(plan, CY_OUTPUT, &function->parameters[function->input_count]);
    cy_plan_series(plan);
    return true;
}

static cy_pin_spec describe_commutative_operand(cy_plan *plan, const cy_node *node, uint32_t index) {
    const cy_function *function = named_function(cy_plan_scope(plan), node);
    const cy_type *type = function ? function->parameters[1].type : cy_type_of_kind(CY_KIND_WILDCARD);
    return cy_series_pin(CY_INPUT, operand_name(plan, index), &type->ref);
}

static void check_commutative(cy_lowerer *lowerer, cy_node *node) {
    if (cy_lacks_pins(node) && node->target.name &&
        cy_scope_find_function(cy_lower_scope(lowerer), &node->target))
        cy_lower_error(lowerer, NULL, "unknown-operator", "%s does not make one value from two",
                       node->target.name);
    cy_check_call_node(lowerer, node);
}

static void lower_commutative(cy_lowerer *lowerer, cy_node *node) {
    const cy_function *function = named_function(cy_lower_scope(lowerer), node);
    if (!function || !cy_node_is_pure(node)) {
        cy_lower_call_node(lowerer, node);
        return;
    }
    cy_pins operands = operands_of(lowerer, node, function->parameters[0].name, function->parameters[1].name);
    cy_term *result = NULL;
    CY_EACH (cy_pin, pin, operands) {
        const cy_field *parameter = &function->parameters[pin_index > 0];
        cy_term *operand = cy_lower_input(lowerer, pin, parameter->type,
                                          pin_index < FIXED_OPERANDS ? parameter->literal : NULL);
        result = result ? apply(lowerer, node, function, result, operand) : operand;
    }
    if (result)
        cy_give_result(lowerer, node, result);
}

static const cy_node_class commutative_node = {
    .name = "CommutativeOperator",
    .unreal_class = "K2Node_CommutativeAssociativeBinaryOperator",
    .description =
        "Applies a function of two inputs, such as `BooleanAND` or `Concat_StrStr`, to any number.",
    .role = CY_ROLE_CALL,
    .describe = describe_commutative,
    .series = &(const cy_pin_series){.holds = cy_pin_is_operand, .describe = describe_commutative_operand},
    .lowering = &(const cy_lowering){.check = check_commutative, .lower = lower_commutative},
};

// Operator

static bool describe_operator(cy_plan *plan, const cy_node *node) {
    cy_operator operation = cy_operator_of(node);
    cy_plan_input(plan, "A", "?", NULL);
    cy_plan_input(plan, "B", "?", NULL);
    cy_plan_output(plan, "ReturnValue", cy_operator_compares(&operation) ? "bool" : "?");
    if (cy_equal_folded(operation.name, "EqualEqual") || cy_equal_folded(operation.name, "NotEqual"))
        cy_plan_row(plan, (cy_pin_row)CY_IN("ErrorTolerance", "double", .flags = CY_PIN_HIDDEN));
    cy_plan_series(plan);
    return true;
}

static cy_pin_spec describe_operand(cy_plan *plan, const cy_node *node, uint32_t index) {
    (void)node;
    return cy_series_pin(CY_INPUT, operand_name(plan, index), cy_type_ref_of_kind(CY_KIND_WILDCARD));
}

typedef struct fold {
    cy_lowerer *lowerer;
    const cy_node *node;
    cy_registry *registry;
    cy_operator operation;
    const cy_function *named;
    const cy_type *number; // The widest number among the pins, which numbers are worked out in
} fold;

static bool is_numeric(const cy_type *type) {
    return cy_type_is_number(type) || type->kind == CY_KIND_ENUM;
}

static bool takes(const cy_function *function, const cy_type *a, const cy_type *b) {
    return function && cy_type_accepts(function->parameters[0].type, a) &&
           cy_type_accepts(function->parameters[1].type, b);
}

// The function that the node names comes first, since it may be a variant such as EqualEqual_StriStri.
static const cy_function *function_for(const fold *self, const cy_type *a, const cy_type *b) {
    if (is_numeric(a) && is_numeric(b))
        a = b = cy_promote(self->number, cy_promote(a, b));
    else if (takes(self->named, a, b))
        return self->named;
    const cy_function *function = cy_operator_function(self->registry, &self->operation, a, b);
    return is_binary(function) ? function : takes(self->named, a, b) ? self->named : NULL;
}

// A number as a struct that has it in every member, or else as it is.
static cy_term *spread(const fold *self, cy_term *term, const cy_type *like) {
    if (!is_numeric(cy_term_type(term)) || like->kind != CY_KIND_STRUCT)
        return term;
    const char *name = cy_arena_format(cy_lower_arena(self->lowerer), "Conv_DoubleTo%s", like->name);
    return name && cy_registry_find_function(self->registry, NULL, name)
               ? cy_lower_apply(self->lowerer, name, term, NULL)
               : term;
}

// NULL if the library has no such operation.
static cy_term *combine(const fold *self, cy_term *a, cy_term *b) {
    const cy_type *left = cy_term_type(a), *right = cy_term_type(b);
    if (!left || !right)
        return left ? b : a;
    const cy_function *function = function_for(self, left, right);
    if (function)
        return apply(self->lowerer, self->node, function, a, b);
    bool commutes =
        cy_equal_folded(self->operation.name, "Add") || cy_equal_folded(self->operation.name, "Multiply");
    function = commutes && is_numeric(left) ? function_for(self, right, left) : NULL;
    if (function)
        return apply(self->lowerer, self->node, function, b, a);
    cy_term *first = spread(self, a, right), *second = spread(self, b, left);
    if (cy_term_type(first) && cy_term_type(second))
        function = function_for(self, cy_term_type(first), cy_term_type(second));
    return function ? apply(self->lowerer, self->node, function, first, second) : NULL;
}

// Pasted text may name an engine function, for a struct that only the engine can work on.
static void lower_unknown(const fold *self, cy_node *node, const cy_pin *pin, const cy_type *a,
                          const cy_type *b) {
    if (node->unreal_class && node->target.name && !self->named && strchr(node->target.name, '_'))
        cy_lower_call_node(self->lowerer, node);
    else
        cy_lower_error(self->lowerer, pin, "unknown-operator", "there is no operation \"%s\" on %s and %s",
                       self->operation.name, a->name, b->name);
}

static void lower_operator(cy_lowerer *lowerer, cy_node *node) {
    const cy_scope *scope = cy_lower_scope(lowerer);
    fold self = {lowerer, node, scope->registry, cy_operator_of(node), named_function(scope, node), NULL};
    cy_pins operands = operands_of(lowerer, node, "A", "B");
    const cy_type *any = NULL;
    CY_EACH (cy_pin, pin, node->pins) {
        const cy_type *type =
            cy_pin_is_operand(pin) || cy_pin_is_data(pin, CY_OUTPUT) ? cy_lower_type(lowerer, pin) : NULL;
        if (type && is_numeric(type))
            self.number = cy_promote(self.number, type);
        if (!any && pin->direction == CY_INPUT)
            any = type;
    }
    cy_term *result = NULL;
    CY_EACH (cy_pin, pin, operands) {
        if (!pin && !any) {
            cy_lower_error(lowerer, NULL, "missing-pin", "an operator must have the inputs A and B");
            break;
        }
        cy_term *operand = cy_lower_input(lowerer, pin, pin ? NULL : any, NULL);
        cy_term *combined = result ? combine(&self, result, operand) : operand;
        if (!combined) {
            lower_unknown(&self, node, pin, cy_term_type(result), cy_term_type(operand));
            return;
        }
        result = combined;
    }
    if (result)
        cy_give_result(lowerer, node, result);
}

static const cy_node_class operator_node = {
    .name = "Operator",
    .unreal_class = "K2Node_PromotableOperator",
    .description = "Arithmetic or a comparison, such as `Add` or `Less`, on whatever types are wired to it. "
                   "Mixed numbers are worked out in the widest of them.",
    .describe = describe_operator,
    .series = &(const cy_pin_series){.holds = cy_pin_is_operand, .describe = describe_operand},
    .resolve = cy_resolve_operator,
    .lowering = &(const cy_lowering){.lower = lower_operator},
};

const cy_node_class *const cy_operator_nodes[] = {&operator_node, &commutative_node, NULL};
