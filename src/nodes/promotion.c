#include "nodes/promotion.h"

#include "base/number.h"
#include "graph/edit.h"

#include <stdio.h>
#include <string.h>

cy_operator cy_operator_of(const cy_node *node) {
    const char *name =
        node->target.name ? node->target.name : cy_properties_get(&node->properties, "OperationName");
    cy_operator operation = {{0}};
    if (name) {
        name += *name == '"';
        size_t length = strcspn(name, "_\"");
        memcpy(operation.name, name, length < sizeof operation.name ? length : sizeof operation.name - 1);
    }
    return operation;
}

bool cy_operator_compares(const cy_operator *operation) {
    static const char *const names[] = {"EqualEqual", "NotEqual", "Less",
                                        "LessEqual",  "Greater",  "GreaterEqual"};
    for (size_t i = 0; i < CY_COUNT(names); i++)
        if (cy_equal_folded(operation->name, names[i]))
            return true;
    return false;
}

bool cy_pin_is_operand(const cy_pin *pin) {
    return cy_pin_is_data(pin, CY_INPUT) && !cy_equal_folded(pin->name, "self") &&
           !cy_equal_folded(pin->name, "ErrorTolerance");
}

// Choosing the function

// 0 for what is not a number.
static int width_of(const cy_type *type) {
    switch (type->kind) {
    case CY_KIND_BYTE: return 1;
    case CY_KIND_ENUM: return 2;
    case CY_KIND_INT: return 3;
    case CY_KIND_INT64: return 4;
    case CY_KIND_FLOAT: return 5;
    case CY_KIND_DOUBLE: return 6;
    default: return 0;
    }
}

const cy_type *cy_promote(const cy_type *a, const cy_type *b) {
    if (!a || !b)
        return a ? a : b;
    return width_of(a) && (!width_of(b) || width_of(b) > width_of(a)) ? b : a;
}

// As in Add_IntInt. Reals have two spellings, and beside a struct any number does for any other.
static const char *spelling_of(const cy_type *type, const cy_type *other, size_t attempt) {
    static const char *const reals[] = {"Double", "Float", NULL}, *const scalars[] = {"Float", "Double",
                                                                                      "Int"};
    static const char *const names[] = {
        [CY_KIND_BOOL] = "Bool",   [CY_KIND_BYTE] = "Byte", [CY_KIND_INT] = "Int",
        [CY_KIND_INT64] = "Int64", [CY_KIND_NAME] = "Name", [CY_KIND_STRING] = "Str",
        [CY_KIND_TEXT] = "Text",   [CY_KIND_ENUM] = "Int",  [CY_KIND_OBJECT] = "Object",
        [CY_KIND_CLASS] = "Class"};
    if (width_of(type) && other->kind == CY_KIND_STRUCT)
        return scalars[attempt];
    if (type->kind == CY_KIND_FLOAT || type->kind == CY_KIND_DOUBLE)
        return reals[attempt];
    if (type->kind == CY_KIND_STRUCT)
        return type->name;
    return (size_t)type->kind < CY_COUNT(names) ? names[type->kind] : NULL;
}

const cy_function *cy_operator_function(cy_registry *registry, const cy_operator *operation, const cy_type *a,
                                        const cy_type *b) {
    for (size_t attempt = 0; attempt < 3; attempt++) {
        const char *first = spelling_of(a, b, attempt), *second = spelling_of(b, a, attempt);
        char name[128];
        if (!first || !second ||
            snprintf(name, sizeof name, "%s_%s%s", operation->name, first, second) >= (int)sizeof name)
            return NULL;
        const cy_function *function = cy_registry_find_function(registry, NULL, name);
        if (function)
            return function;
    }
    return NULL;
}

// Resolving wildcards

static bool is_open(const cy_pin *pin) {
    return cy_type_ref_has_wildcard(pin->type);
}

static const cy_type *known_type(const cy_scope *scope, const cy_pin *pin) {
    return is_open(pin) ? NULL : cy_scope_resolve(scope, pin->type);
}

// Whether an open output will get its type from its own node, and not from what it feeds.
static bool will_resolve(const cy_pin *output) {
    if (output->node->cls->resolve)
        return true;
    CY_EACH (cy_pin, pin, output->node->pins)
        if (pin->direction == CY_INPUT && cy_has_wire(pin) && pin->pattern &&
            (!output->pattern || cy_equal(pin->pattern->item.name, output->pattern->item.name)))
            return true;
    return false;
}

// NULL unless it is a number.
static const cy_type *type_of_literal(const char *literal) {
    size_t length = literal ? strlen(literal) : 0;
    int64_t whole = 0;
    double real = 0;
    if (length && cy_read_integer(literal, length, &whole) == length)
        return cy_type_of_kind(whole < INT32_MIN || whole > INT32_MAX ? CY_KIND_INT64 : CY_KIND_INT);
    return length && cy_read_real(literal, length, &real) == length ? cy_type_of_kind(CY_KIND_DOUBLE) : NULL;
}

// The type of an operand that no wire decides, beside others of type `common`.
static const cy_type *type_beside(const cy_pin *pin, const cy_type *common) {
    const cy_type *own = cy_has_wire(pin) ? NULL : type_of_literal(pin->literal);
    if (!own || !common)
        return own ? own : common;
    if (common->kind == CY_KIND_STRUCT)
        return cy_type_of_kind(CY_KIND_DOUBLE);
    return own->kind == CY_KIND_INT ? common : cy_promote(common, own);
}

// Gives wired operands the types of their wires. False while one of them has yet to get its own.
static bool follow_wires(const cy_scope *scope, cy_node *node, const cy_type **common) {
    bool is_ready = true;
    CY_EACH (cy_pin, pin, node->pins) {
        if (!cy_pin_is_operand(pin))
            continue;
        const cy_pin *source = is_open(pin) && cy_has_wire(pin) ? pin->links.items[0] : NULL;
        if (source && !is_open(source))
            cy_edit_set_pin_type(pin, source->type);
        else if (source && will_resolve(source))
            is_ready = false;
        *common = cy_promote(*common, known_type(scope, pin));
    }
    return is_ready;
}

// The narrowest type that the result is wired to, or NULL.
static const cy_type *type_wanted(const cy_scope *scope, const cy_pin *result) {
    const cy_type *narrowest = NULL;
    CY_EACH (cy_pin, consumer, result->links) {
        const cy_type *type = known_type(scope, consumer);
        if (type && (!narrowest || width_of(type) < width_of(narrowest)))
            narrowest = type;
    }
    return narrowest;
}

static const cy_type *type_named(const cy_scope *scope, const cy_node *node) {
    const cy_function *named = node->target.name ? cy_scope_find_function(scope, &node->target) : NULL;
    return named && named->input_count && !(named->flags & CY_FUNCTION_GENERIC) ? named->parameters[0].type
                                                                                : NULL;
}

void cy_resolve_operator(const cy_scope *scope, cy_node *node) {
    const cy_type *common = NULL;
    if (!follow_wires(scope, node, &common))
        return;
    cy_pin *result = cy_first_data_pin(node, CY_OUTPUT);
    const cy_type *wanted = result && is_open(result) ? type_wanted(scope, result) : NULL;
    bool has_literal = false;
    CY_EACH (cy_pin, pin, node->pins)
        has_literal |= cy_pin_is_operand(pin) && pin->literal;
    if (!common && has_literal)
        common = type_named(scope, node);
    if (!common)
        common = wanted;
    CY_EACH (cy_pin, pin, node->pins)
        if (cy_pin_is_operand(pin) && is_open(pin))
            common = cy_promote(common, type_beside(pin, common));
    if (!common)
        return;
    // As in Unreal's editor, a result that feeds only wider numbers is worked out in the wider type.
    if (wanted && width_of(wanted) && width_of(common))
        common = cy_promote(common, wanted);
    CY_EACH (cy_pin, pin, node->pins)
        if (is_open(pin) && (cy_pin_is_operand(pin) || pin == result))
            cy_edit_set_pin_type(pin, pin == result ? &common->ref : &type_beside(pin, common)->ref);
}
