// Evaluates as it parses. With no scope it only parses, as it does on the side that && or || skips.
#include "project/debug/condition.h"

#include "base/limits.h"
#include "base/number.h"
#include "types/string.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 127 };

typedef enum sort { OTHER, TRUTH, NUMBER, STRING, OBJECT } sort;

typedef struct value {
    sort is;
    bool is_whole, is_single; // Of a number: which of the next two counts, and whether it was a float
    int64_t whole;            // Of a truth and an object too
    double real;
    const char *chars; // Of a string
    size_t length;
    cy_found found; // Unless it was worked out
} value;

typedef struct parser {
    const char *text, *at, *end;
    const cy_condition_scope *scope;
    char *problem;
    uint32_t depth;
} parser;

// Two characters before one, so that `<=` is not read as `<`.
static const struct binary {
    const char *symbol;
    int binding;
} BINARIES[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4}, {"<", 4},
                {">", 4},  {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6},  {"%", 6}};

// Keeps the first problem, and ends the parse.
static value fail(parser *from, const char *where, const char *problem, const char *subject) {
    if (!*from->problem)
        (void)snprintf(from->problem, CY_CONDITION_PROBLEM_SIZE, "%s%s, at character %zu", problem, subject,
                       1 + cy_count_code_points(from->text, (size_t)(where - from->text)));
    from->at = from->end;
    from->scope = NULL;
    return (value){0};
}

static const char *next_token(parser *from) {
    return from->at += strspn(from->at, " \t\r\n");
}

static bool take(parser *from, const char *symbol) {
    bool is_next = cy_starts_with(next_token(from), symbol);
    from->at += is_next ? strlen(symbol) : 0;
    return is_next;
}

// Values

static value truth(bool is_true) {
    return (value){TRUTH, .whole = is_true};
}

static value whole(int64_t number) {
    return (value){NUMBER, true, .whole = number, .real = (double)number};
}

static value real(double number) {
    return (value){NUMBER, .real = number};
}

static value enumerator(cy_found found) {
    value result = whole(*(const int32_t *)found.value);
    result.found = found;
    return result;
}

static value load(const parser *from, cy_found found) {
    const void *at = found.value;
    switch (found.type->kind) {
    case CY_KIND_BOOL: return truth(*(const bool *)at);
    case CY_KIND_BYTE: return whole(*(const uint8_t *)at);
    case CY_KIND_INT: return whole(*(const int32_t *)at);
    case CY_KIND_INT64: return whole(*(const int64_t *)at);
    case CY_KIND_FLOAT: return (value){NUMBER, .is_single = true, .real = *(const float *)at};
    case CY_KIND_DOUBLE: return real(*(const double *)at);
    case CY_KIND_ENUM: return enumerator(found);
    case CY_KIND_NAME:
    case CY_KIND_STRING:
    case CY_KIND_TEXT:
        return (value){STRING, .chars = cy_string_chars(*(cy_string *const *)at),
                       .length = cy_string_length(*(cy_string *const *)at), .found = found};
    case CY_KIND_OBJECT: {
        cy_object object = *(const cy_object *)at;
        return (value){OBJECT, .whole = cy_objects_find(from->scope->objects, object) ? (int64_t)object : 0};
    }
    default: return (value){OTHER, .found = found};
    }
}

static value member_of(parser *from, const char *where, value outer, const char *name) {
    const cy_field *field = NULL;
    const void *at = NULL;
    if (outer.is == OBJECT) {
        cy_instance *object = cy_objects_find(from->scope->objects, (cy_object)outer.whole);
        if (!object)
            return fail(from, where, "None has no ", name);
        field = cy_class_find_variable(object->cls, NULL, name);
        at = field ? cy_instance_variable(object, field) : NULL;
    } else if (outer.found.value && outer.found.type->kind == CY_KIND_STRUCT) {
        field = cy_type_find_member(outer.found.type, NULL, name);
        at = field ? (const char *)outer.found.value + field->offset : NULL;
    }
    return field ? load(from, (cy_found){field->type, at})
                 : fail(from, where, "there is no member called ", name);
}

// Operators

static bool has_kind(value a, cy_kind kind) {
    return a.found.value && a.found.type->kind == kind;
}

// Whole numbers wrap, as they do in graphs.
static value calculate(parser *from, const char *where, char sign, value a, value b) {
    bool is_whole = a.is_whole && b.is_whole;
    uint64_t x = (uint64_t)a.whole, y = (uint64_t)b.whole;
    if ((sign == '/' || sign == '%') && b.real == 0)
        return fail(from, where, "division by zero", "");
    switch (sign) {
    case '+': return is_whole ? whole((int64_t)(x + y)) : real(a.real + b.real);
    case '-': return is_whole ? whole((int64_t)(x - y)) : real(a.real - b.real);
    case '*': return is_whole ? whole((int64_t)(x * y)) : real(a.real * b.real);
    case '/':
        return is_whole ? whole(b.whole == -1 ? (int64_t)(0 - x) : a.whole / b.whole) : real(a.real / b.real);
    default: return is_whole ? whole(b.whole == -1 ? 0 : a.whole % b.whole) : real(fmod(a.real, b.real));
    }
}

// A float meets a literal such as 0.1 as a float.
static bool is_less(value a, value b) {
    if (a.is_whole && b.is_whole)
        return a.whole < b.whole;
    return a.is_single || b.is_single ? (float)a.real < (float)b.real : a.real < b.real;
}

static bool numbers_equal(value a, value b) {
    return !is_less(a, b) && !is_less(b, a) && !isnan(a.real) && !isnan(b.real);
}

static value names_enumerator(parser *from, const char *where, value number, value string) {
    char name[LONGEST_NAME + 1];
    size_t length =
        cy_utf8_valid_length(string.chars, string.length < LONGEST_NAME ? string.length : LONGEST_NAME);
    (void)snprintf(name, sizeof name, "%.*s", (int)length, string.chars);
    const cy_enumerator *named = cy_type_find_enumerator(number.found.type, name);
    return named ? truth(named->value == number.whole) : fail(from, where, "the enum has no ", name);
}

static value equals(parser *from, const char *where, value a, value b) {
    if (has_kind(a, CY_KIND_ENUM) && b.is == STRING)
        return names_enumerator(from, where, a, b);
    if (has_kind(b, CY_KIND_ENUM) && a.is == STRING)
        return names_enumerator(from, where, b, a);
    if (a.is != b.is || a.is == OTHER)
        return fail(from, where, "these values cannot be compared", "");
    if (a.is != STRING)
        return truth(a.is == NUMBER ? numbers_equal(a, b) : a.whole == b.whole);
    bool ignores_case = has_kind(a, CY_KIND_NAME) || has_kind(b, CY_KIND_NAME);
    return truth(a.length == b.length && (ignores_case ? cy_chars_equal_folded(a.chars, b.chars, a.length)
                                                       : memcmp(a.chars, b.chars, a.length) == 0));
}

static value apply(parser *from, const char *where, const char *symbol, value a, value b) {
    if (*symbol == '=' || *symbol == '!')
        return truth((equals(from, where, a, b).whole != 0) == (*symbol == '='));
    if (a.is != NUMBER || b.is != NUMBER)
        return fail(from, where, "expected numbers on both sides of ", symbol);
    if (*symbol != '<' && *symbol != '>')
        return calculate(from, where, *symbol, a, b);
    return truth((*symbol == '<' ? is_less(a, b) : is_less(b, a)) || (symbol[1] && numbers_equal(a, b)));
}

static bool is_true(parser *from, const char *where, value a) {
    if (from->scope && a.is != TRUTH)
        fail(from, where, "expected true or false", "");
    return a.whole != 0;
}

// Parsing

// A name may have spaces, as `Array Index` does: no two operands ever meet.
static void parse_name(parser *from, char *name) {
    const char *where = next_token(from), *end = where;
    while (cy_is_word_character(*next_token(from)))
        end = ++from->at;
    if (end == where || end - where > LONGEST_NAME) {
        fail(from, where, end == where ? "expected a number, a name, a string or (" : "the name is too long",
             "");
        end = where;
    }
    memcpy(name, where, (size_t)(end - where));
    name[end - where] = 0;
}

static value parse_path(parser *from) {
    char name[LONGEST_NAME + 1];
    const char *where = from->at;
    parse_name(from, name);
    if (cy_equal_folded(name, "true") || cy_equal_folded(name, "false"))
        return truth(cy_equal_folded(name, "true"));
    value result = {OBJECT};
    if (from->scope && !cy_equal_folded(name, "None")) {
        cy_found found = from->scope->look_up(from->scope->user, name);
        result = found.value ? load(from, found)
                             : fail(from, where, "no local, variable or pin with a value is called ", name);
    }
    while (take(from, ".")) {
        where = next_token(from);
        parse_name(from, name);
        if (from->scope)
            result = member_of(from, where, result, name);
    }
    return result;
}

static value parse_number(parser *from) {
    const char *where = from->at;
    double number;
    int64_t integer;
    size_t room = (size_t)(from->end - where), length = cy_read_real(where, room, &number);
    if (!length)
        return fail(from, where, "expected a number", "");
    from->at += length;
    return cy_read_integer(where, room, &integer) == length ? whole(integer) : real(number);
}

static value parse_string(parser *from) {
    const char *where = from->at, *close = strchr(where + 1, *where);
    if (!close)
        return fail(from, where, "the string has no end", "");
    from->at = close + 1;
    return (value){STRING, .chars = where + 1, .length = (size_t)(close - where - 1)};
}

static value parse_binary(parser *from, int least_binding);

static value parse_operand(parser *from) {
    const char *where = next_token(from);
    value result;
    if (++from->depth > CY_MAX_NESTING) {
        result = fail(from, where, "the nesting is too deep", "");
    } else if (take(from, "!")) {
        result = truth(!is_true(from, where + 1, parse_operand(from)));
    } else if (take(from, "-")) {
        result = parse_operand(from);
        result = from->scope ? apply(from, where, "-", whole(0), result) : result;
    } else if (take(from, "(")) {
        result = parse_binary(from, 0);
        result = take(from, ")") ? result : fail(from, from->at, "expected )", "");
    } else if (*where == '"' || *where == '\'') {
        result = parse_string(from);
    } else {
        result = cy_is_digit(*where) || *where == '.' ? parse_number(from) : parse_path(from);
    }
    from->depth--;
    return result;
}

static const struct binary *next_binary(parser *from) {
    for (size_t i = 0; i < CY_COUNT(BINARIES); i++)
        if (cy_starts_with(next_token(from), BINARIES[i].symbol))
            return &BINARIES[i];
    return NULL;
}

static value parse_logical(parser *from, const struct binary *binary, bool left) {
    const cy_condition_scope *scope = from->scope;
    bool is_decided = left == (*binary->symbol == '|');
    const char *where = next_token(from);
    from->scope = is_decided ? NULL : scope;
    bool right = is_true(from, where, parse_binary(from, binary->binding + 1));
    from->scope = *from->problem ? NULL : scope;
    return truth(is_decided ? left : right);
}

static value parse_binary(parser *from, int least_binding) {
    const char *start = next_token(from);
    value left = parse_operand(from);
    for (const struct binary *binary; (binary = next_binary(from)) && binary->binding >= least_binding;) {
        const char *where = from->at;
        from->at += strlen(binary->symbol);
        if (*where == '&' || *where == '|') {
            left = parse_logical(from, binary, is_true(from, start, left));
            continue;
        }
        value right = parse_binary(from, binary->binding + 1);
        left = from->scope ? apply(from, where, binary->symbol, left, right) : right;
    }
    return left;
}

bool cy_condition_holds(const char *text, const cy_condition_scope *scope, char *problem) {
    parser from = {text, text, text + strlen(text), scope, problem};
    *problem = 0;
    bool holds = is_true(&from, text, parse_binary(&from, 0));
    if (*next_token(&from))
        fail(&from, from.at, "expected an operator", "");
    return holds && !*problem;
}

bool cy_condition_check(const char *text, char *problem) {
    cy_condition_holds(text, NULL, problem);
    return !*problem;
}
