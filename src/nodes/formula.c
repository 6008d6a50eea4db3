#include "nodes/formula.h"

#include "base/limits.h"
#include "base/number.h"
#include "nodes/promotion.h"

#include <math.h>
#include <string.h>

enum { MOST_ARGUMENTS = 11 };

typedef struct parser {
    cy_math_expression *formula;
    const char *text, *at, *end;
    uint32_t depth;
} parser;

// Two characters before one, so that `<=` is not read as `<`.
static const struct binary {
    const char *symbol;
    int binding;
    cy_operator operation; // Of the Operator node, or else the whole name of a function
} BINARIES[] = {
    {"||", 1, {"BooleanOR"}}, {"&&", 3, {"BooleanAND"}},   {"==", 4, {"EqualEqual"}}, {"!=", 4, {"NotEqual"}},
    {"<=", 5, {"LessEqual"}}, {">=", 5, {"GreaterEqual"}}, {"^", 2, {"BooleanXOR"}},  {"<", 5, {"Less"}},
    {">", 5, {"Greater"}},    {"+", 6, {"Add"}},           {"-", 6, {"Subtract"}},    {"*", 7, {"Multiply"}},
    {"/", 7, {"Divide"}},     {"%", 7, {"Percent"}},
};

// Short names, each with the functions that it may mean. Any pure maths function can be called by its own.
static const char *const SHORT_NAMES[][5] = {
    {"abs", "Abs_Int", "Abs"},
    {"arccos", "Acos"},
    {"arcsin", "Asin"},
    {"arctan", "Atan"},
    {"arctan2", "Atan2"},
    {"ceil", "FCeil"},
    {"clamp", "Clamp", "FClamp"},
    {"cross", "Cross_VectorVector"},
    {"dot", "Dot_VectorVector"},
    {"floor", "FFloor"},
    {"frac", "Fraction"},
    {"length", "VSize"},
    {"lerp", "Lerp", "VLerp", "TLerp"},
    {"log", "Loge", "Log"},
    {"max", "Max", "FMax"},
    {"min", "Min", "FMin"},
    {"normalize", "Normal"},
    {"pow", "MultiplyMultiply_FloatFloat"},
    {"power", "MultiplyMultiply_FloatFloat"},
    {"rand", "RandomFloat"},
    {"random", "RandomFloat"},
    {"rot", "MakeRotator"},
    {"rotator", "MakeRotator"},
    {"sign", "SignOfInteger", "SignOfFloat"},
    {"transform", "MakeTransform"},
    {"trunc", "FTrunc"},
    {"vec", "MakeVector"},
    {"vector", "MakeVector"},
};

// Each parsing function gives the type of what it has read, or NULL after a problem.
static const cy_type *fail(parser *from, const char *where, const char *problem) {
    size_t column = 1 + cy_count_code_points(from->text, (size_t)(where - from->text));
    if (problem)
        from->formula->problem =
            cy_arena_format(from->formula->arena, "%s, at character %zu", problem, column);
    return NULL;
}

static const cy_type *add_step(parser *from, cy_math_step step) {
    cy_math_expression *formula = from->formula;
    return CY_PUSH(&formula->arena->heap, formula->steps, step) && !formula->arena->heap.failed ? step.type
                                                                                                : NULL;
}

static const cy_type *add_call(parser *from, const cy_function *function, uint32_t count) {
    return add_step(from, (cy_math_step){.function = function,
                                         .argument_count = count,
                                         .type = function->parameters[function->input_count].type});
}

static const char *next_token(parser *from) {
    return from->at += strspn(from->at, " \t\r\n");
}

static bool take(parser *from, const char *symbol) {
    bool is_next = cy_starts_with(next_token(from), symbol);
    from->at += is_next ? strlen(symbol) : 0;
    return is_next;
}

// Numbers widen, but never narrow.
static bool fits(const cy_type *parameter, const cy_type *argument) {
    return cy_type_accepts(parameter, argument) ||
           (cy_type_is_number(parameter) && cy_type_is_number(argument) &&
            cy_promote(parameter, argument) == parameter);
}

static const cy_function *function_taking(parser *from, const char *name, const cy_type *const *types,
                                          uint32_t count) {
    const cy_function *function =
        cy_registry_find_function(from->formula->registry, "KismetMathLibrary", name);
    if (!function || (function->flags & (CY_FUNCTION_PURE | CY_FUNCTION_GENERIC)) != CY_FUNCTION_PURE ||
        function->input_count < count || function->parameter_count == function->input_count)
        return NULL;
    for (uint32_t i = 0; i < function->input_count; i++)
        if (i < count ? !fits(function->parameters[i].type, types[i]) : !function->parameters[i].literal)
            return NULL;
    return function;
}

static const cy_function *function_called(parser *from, const char *name, const cy_type *const *types,
                                          uint32_t count) {
    for (size_t row = 0; row < CY_COUNT(SHORT_NAMES); row++) {
        for (size_t i = 1; SHORT_NAMES[row][i] && cy_equal_folded(name, SHORT_NAMES[row][0]); i++) {
            const cy_function *function = function_taking(from, SHORT_NAMES[row][i], types, count);
            if (function)
                return function;
        }
    }
    return function_taking(from, name, types, count);
}

static const cy_type *add_binary(parser *from, const char *where, const struct binary *binary,
                                 const cy_type *a, const cy_type *b) {
    if (cy_type_is_number(a) && cy_type_is_number(b))
        a = b = cy_promote(a, b);
    const cy_function *function = function_taking(from, binary->operation.name, (const cy_type *[]){a, b}, 2);
    if (!function)
        function = cy_operator_function(from->formula->registry, &binary->operation, a, b);
    if (function)
        return add_call(from, function, 2);
    return fail(
        from, where,
        cy_arena_format(from->formula->arena, "%s cannot take %s and %s", binary->symbol, a->name, b->name));
}

static const cy_type *parse_binary(parser *from, int least_binding);

static const cy_type *parse_call(parser *from, const char *where, const char *name) {
    const cy_type *types[MOST_ARGUMENTS];
    uint32_t count = 0;
    for (; !take(from, ")"); count++) {
        if (count && !take(from, ","))
            return fail(from, from->at, "expected , or )");
        if (count == MOST_ARGUMENTS)
            return fail(from, from->at, "too many arguments");
        types[count] = parse_binary(from, 0);
        if (!types[count])
            return NULL;
    }
    const cy_function *function = function_called(from, name, types, count);
    if (function)
        return add_call(from, function, count);
    return fail(
        from, where,
        cy_arena_format(from->formula->arena, "no maths function called %s takes these arguments", name));
}

static const cy_type *parse_name(parser *from) {
    const char *where = from->at;
    while (cy_is_word_character(*from->at))
        from->at++;
    const char *name = cy_arena_chars(from->formula->arena, where, (size_t)(from->at - where));
    if (!name || !*name)
        return fail(from, where, name ? "expected a number, a name or (" : NULL);
    if (take(from, "("))
        return parse_call(from, where, name);
    if (cy_equal_folded(name, "true") || cy_equal_folded(name, "false"))
        return add_step(from, (cy_math_step){.literal = name, .type = cy_type_of_kind(CY_KIND_BOOL)});
    const cy_type *type = from->formula->type_of(from->formula->user, name);
    if (type)
        return add_step(from, (cy_math_step){.name = name, .type = type});
    return fail(from, where,
                cy_arena_format(from->formula->arena, "there is no input or variable called %s", name));
}

static const cy_type *parse_number(parser *from) {
    double value;
    size_t length = cy_read_real(from->at, (size_t)(from->end - from->at), &value);
    if (!length)
        return fail(from, from->at, "expected a number");
    if (isinf(value))
        return fail(from, from->at, "this number is too large");
    bool is_int = strspn(from->at, "0123456789") == length && value <= INT32_MAX;
    const char *literal = cy_arena_chars(from->formula->arena, from->at, length);
    from->at += length;
    return add_step(from, (cy_math_step){.literal = literal,
                                         .type = cy_type_of_kind(is_int ? CY_KIND_INT : CY_KIND_DOUBLE)});
}

static const cy_type *parse_operand(parser *from);

static const cy_type *parse_prefixed(parser *from, const char *where) {
    static const struct binary negation = {"-", 0, {"Multiply"}};
    const cy_type *type = parse_operand(from), *whole = cy_type_of_kind(CY_KIND_INT);
    if (!type || *where == '+')
        return type;
    if (*where == '-')
        return add_step(from, (cy_math_step){.literal = "-1", .type = whole})
                   ? add_binary(from, where, &negation, type, whole)
                   : NULL;
    const cy_function *function = function_taking(from, "Not_PreBool", &type, 1);
    return function ? add_call(from, function, 1) : fail(from, where, "! takes a bool");
}

static const cy_type *parse_operand(parser *from) {
    const char *where = next_token(from);
    const cy_type *type;
    if (from->depth++ > CY_MAX_NESTING) {
        type = fail(from, where,
                    cy_arena_format(from->formula->arena, "nesting is past the limit of %d", CY_MAX_NESTING));
    } else if (take(from, "-") || take(from, "+") || take(from, "!")) {
        type = parse_prefixed(from, where);
    } else if (take(from, "(")) {
        type = parse_binary(from, 0);
        type = !type || take(from, ")") ? type : fail(from, from->at, "expected )");
    } else {
        type = cy_is_digit(*where) || *where == '.' ? parse_number(from) : parse_name(from);
    }
    from->depth--;
    return type;
}

static const struct binary *next_binary(parser *from) {
    for (size_t i = 0; i < CY_COUNT(BINARIES); i++)
        if (cy_starts_with(next_token(from), BINARIES[i].symbol))
            return &BINARIES[i];
    return NULL;
}

static const cy_type *parse_binary(parser *from, int least_binding) {
    const cy_type *left = parse_operand(from);
    for (const struct binary *binary;
         left && (binary = next_binary(from)) && binary->binding >= least_binding;) {
        const char *where = from->at;
        from->at += strlen(binary->symbol);
        const cy_type *right = parse_binary(from, binary->binding + 1);
        left = right ? add_binary(from, where, binary, left, right) : NULL;
    }
    return left;
}

bool cy_math_expression_parse(cy_math_expression *formula, const char *text) {
    parser from = {formula, text, text, text + strlen(text)};
    return parse_binary(&from, 0) && (!*next_token(&from) || fail(&from, from.at, "expected an operator"));
}
