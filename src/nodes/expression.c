// Math Expression: a formula in the setting `Expression`.
#include "nodes/call.h"
#include "nodes/families.h"
#include "nodes/formula.h"

#include <string.h>

typedef struct expression {
    cy_math_expression formula;
    const cy_scope *scope;
    const cy_node *node;
    const cy_graph *graph; // Whose locals it can read, or NULL
    cy_plan *plan;         // While the node is being described
    cy_table inputs;       // By name
} expression;

static const cy_declaration *local_called(const expression *in, const char *name) {
    return in->graph ? cy_graph_find_local(in->graph, &(cy_reference){.name = name, .is_local = true}) : NULL;
}

static const cy_field *member_called(const expression *in, const char *name) {
    return cy_scope_find_variable(in->scope, &(cy_reference){.name = name});
}

// A name is one of the node's inputs, or else a variable. While describing, any other becomes a new input.
static const cy_type *type_of(void *user, const char *name) {
    expression *in = user;
    const cy_pin *input = cy_table_get(&in->inputs, cy_key_of_name(name));
    const cy_declaration *local = input ? NULL : local_called(in, name);
    const cy_field *member = input || local ? NULL : member_called(in, name);
    if (local || member)
        return local ? cy_scope_resolve(in->scope, local->type) : member->type;
    const cy_type *type =
        input && !cy_type_ref_has_wildcard(input->type) ? cy_scope_resolve(in->scope, input->type) : NULL;
    if (!in->plan)
        return type;
    type = type ? type : cy_type_of_kind(CY_KIND_DOUBLE);
    cy_key planned = cy_key_join(cy_key_of_name(name), 0);
    if (!cy_table_get(&in->inputs, planned) &&
        cy_table_put(&in->formula.arena->heap, &in->inputs, planned, name))
        cy_plan_add(in->plan, (cy_pin_spec){.direction = CY_INPUT, .name = name, .type = &type->ref});
    return type;
}

static bool parse(expression *in, cy_arena *arena, const cy_type *(*types)(void *, const char *)) {
    in->formula = (cy_math_expression){arena, in->scope->registry, types, in};
    CY_EACH (const cy_pin, pin, in->node->pins)
        if (cy_pin_is_data(pin, CY_INPUT))
            cy_table_put(&arena->heap, &in->inputs, cy_key_of_name(pin->name), pin);
    const char *text = cy_node_setting(arena, in->node, "Expression");
    return cy_math_expression_parse(&in->formula, text ? text : "");
}

static bool describe_expression(cy_plan *plan, const cy_node *node) {
    expression in = {.scope = cy_plan_scope(plan), .node = node, .graph = node->graph, .plan = plan};
    if (!parse(&in, cy_plan_arena(plan), type_of))
        return false;
    const cy_type *type = in.formula.steps.items[in.formula.steps.count - 1].type;
    cy_plan_add(plan, (cy_pin_spec){.direction = CY_OUTPUT, .name = "Return Value", .type = &type->ref});
    return true;
}

static void report_problem(cy_lowerer *lowerer, const expression *in) {
    if (in->formula.problem)
        cy_lower_error(lowerer, NULL, "bad-expression", "%s", in->formula.problem);
}

static const cy_type *any_name_is_a_number(void *user, const char *name) {
    const cy_type *type = type_of(user, name);
    return type ? type : cy_type_of_kind(CY_KIND_DOUBLE);
}

// A formula that does not parse leaves its node without pins, so it is never lowered.
static void check_expression(cy_lowerer *lowerer, cy_node *node) {
    if (!cy_lacks_pins(node))
        return;
    expression in = {.scope = cy_lower_scope(lowerer), .node = node, .graph = cy_lower_graph(lowerer)};
    parse(&in, cy_lower_arena(lowerer), any_name_is_a_number);
    report_problem(lowerer, &in);
}

static cy_term *read_name(cy_lowerer *lowerer, const expression *in, const cy_math_step *step) {
    const cy_pin *input = cy_table_get(&in->inputs, cy_key_of_name(step->name));
    if (input)
        return cy_lower_input(lowerer, input, step->type, NULL);
    const cy_declaration *local = local_called(in, step->name);
    if (local)
        return cy_lower_local(lowerer, local);
    return cy_lower_variable(lowerer, NULL, in->scope->self, member_called(in, step->name));
}

static cy_term *call(cy_lowerer *lowerer, const cy_math_step *step, cy_term *const *given) {
    cy_term *result = cy_lower_temporary(lowerer, step->type),
            **arguments = cy_new_arguments(lowerer, step->function);
    if (!arguments)
        return result;
    memcpy((void *)arguments, (const void *)given, step->argument_count * sizeof *arguments);
    arguments[step->function->input_count] = result;
    cy_lower_call(lowerer, &(cy_call_site){.function = step->function, .arguments = arguments});
    return result;
}

static void lower_expression(cy_lowerer *lowerer, cy_node *node) {
    cy_arena *arena = cy_lower_arena(lowerer);
    expression in = {.scope = cy_lower_scope(lowerer), .node = node, .graph = cy_lower_graph(lowerer)};
    cy_term **values =
        parse(&in, arena, type_of) ? CY_NEW_ARRAY(arena, cy_term *, in.formula.steps.count) : NULL;
    report_problem(lowerer, &in);
    if (!values)
        return;
    for (uint32_t i = 0, count = 0; i < in.formula.steps.count; i++, count++) {
        const cy_math_step *step = &in.formula.steps.items[i];
        count -= step->argument_count;
        values[count] = step->function ? call(lowerer, step, &values[count])
                        : step->name   ? read_name(lowerer, &in, step)
                                       : cy_lower_literal(lowerer, step->type, step->literal);
    }
    cy_lower_assign(lowerer,
                    cy_lower_output(lowerer, cy_first_data_pin(node, CY_OUTPUT), cy_term_type(values[0])),
                    values[0]);
}

// One for each operator. Each copy is parsed anew, so brackets and spaces cost a little too.
static size_t count_statements(const cy_node *node) {
    enum { BYTES_PER_STATEMENT = 32 };
    const char *text = cy_properties_get(&node->properties, "Expression");
    size_t operators = 0, length = 0;
    for (; text && text[length]; length++)
        operators += strchr("+-*/%<>^", text[length]) != NULL;
    return 1 + (operators > length / BYTES_PER_STATEMENT ? operators : length / BYTES_PER_STATEMENT);
}

static const cy_node_class expression_node = {
    .name = "MathExpression",
    .unreal_class = "K2Node_MathExpression",
    .description =
        "Works out the formula in the setting `Expression`, with C's operators and any pure maths function. A name that is not a variable becomes an input.",
    .describe = describe_expression,
    .lowering = &(const cy_lowering){.check = check_expression,
                                     .lower = lower_expression,
                                     .count_statements = count_statements},
};

const cy_node_class *const cy_expression_nodes[] = {&expression_node, NULL};
