// The assertions of Unreal's FunctionalTest, so that tests can be drawn in its editor.
#include "library/assertions.h"
#include "project/spelling.h"
#include "review/testing/externals.h"

typedef struct argument {
    const cy_type *type; // NULL if the node has no such pin
    const void *value;
} argument;

static argument input(const cy_call *call, const char *name) {
    const cy_field *field = cy_function_find_parameter(call->function, name, false);
    return field ? (argument){field->type, call->arguments[field - call->function->parameters]}
                 : (argument){0};
}

static bool is(argument given, cy_kind kind) {
    return given.type && given.type->kind == kind;
}

static const cy_string *message_of(const cy_call *call) {
    argument message = input(call, "Message");
    if (!message.type)
        message = input(call, "What");
    return is(message, CY_KIND_STRING) ? *(cy_string *const *)message.value : NULL;
}

static bool compare(cy_call *call, bool must_differ, bool *holds) {
    argument actual = input(call, "Actual"), expected = input(call, "Expected");
    argument tolerance = input(call, "Tolerance");
    if (must_differ && !expected.type)
        expected = input(call, "NotExpected");
    if (!actual.type || !expected.type || !cy_type_same_layout(actual.type, expected.type))
        return false;
    cy_comparison comparison = {actual.type, actual.value, expected.value, 0, must_differ};
    if (tolerance.type && cy_type_is_number(tolerance.type))
        cy_value_convert(&call->world->heap, cy_type_of_kind(CY_KIND_DOUBLE), &comparison.tolerance,
                         tolerance.type, tolerance.value);
    *holds = cy_assert_comparison(call, comparison, message_of(call));
    return true;
}

static void finish(cy_call *call, argument result) {
    const char *name = cy_enumerator_spelling(result.type, result.value);
    if (!cy_equal(name, "Default"))
        cy_assert(call, cy_equal(name, "Succeeded"), "the result is not Succeeded", message_of(call));
    cy_end_test(call);
}

static bool decide(cy_call *call, bool *holds) {
    const char *name = call->function->name;
    argument condition = input(call, "Condition"), object = input(call, "Object");
    argument result = input(call, "TestResult");
    bool wants_true = cy_equal(name, "AssertTrue"), must_differ = cy_starts_with(name, "AssertNotEqual_");
    if (must_differ || cy_starts_with(name, "AssertEqual_"))
        return compare(call, must_differ, holds);
    if ((wants_true || cy_equal(name, "AssertFalse")) && is(condition, CY_KIND_BOOL))
        *holds = cy_assert_boolean(call, *(const bool *)condition.value, wants_true, message_of(call));
    else if (cy_equal(name, "AssertIsValid") && is(object, CY_KIND_OBJECT))
        *holds = cy_assert_valid(call, *(const cy_object *)object.value, message_of(call));
    else if (cy_equal(name, "FinishTest") && is(result, CY_KIND_ENUM))
        finish(call, result);
    else
        return false;
    return true;
}

// A call on the test itself may show no owner but the Blueprint.
static bool is_functional_tests(const cy_call *call) {
    const char *owner = call->function->owner;
    const cy_class *cls = owner ? cy_registry_find_class(call->world->registry, owner) : NULL;
    return cy_equal(owner, "FunctionalTest") ||
           (cls && cy_class_extends(cy_suite_of(call->world)->running->cls, cls));
}

bool cy_call_functional_test(cy_call *call) {
    bool holds = false;
    if (!is_functional_tests(call) || !decide(call, &holds))
        return false;
    for (uint32_t i = call->function->input_count; i < call->function->parameter_count; i++) {
        cy_value_reset(&call->world->heap, cy_call_type(call, i), call->arguments[i]);
        if (cy_call_type(call, i)->kind == CY_KIND_BOOL)
            CY_ARGUMENT(call, i, bool) = holds;
    }
    return true;
}
