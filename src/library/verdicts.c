// Deciding an assertion, and saying why it failed.
#include "base/number.h"
#include "library/assertions.h"
#include "runtime/faults.h"
#include "types/literal.h"

#include <math.h>

static bool tell_runner(cy_call *call, cy_verdict verdict) {
    const cy_function *listener =
        cy_registry_find_function(call->world->registry, CY_ASSERTION_OWNER, CY_VERDICT_LISTENER);
    void *argument = &verdict;
    if (listener)
        listener->native(&(cy_call){&argument, call->world, listener, call->self, call->site});
    return listener != NULL;
}

void cy_assert(cy_call *call, bool holds, const char *failure, const cy_string *message) {
    if (holds) {
        tell_runner(call, (cy_verdict){0});
        return;
    }
    cy_text text = {.heap = &call->world->heap};
    cy_text_format(&text, "%s%s%s", cy_string_chars(message),
                   cy_string_length(message) && *failure ? ": " : "", failure);
    if (!text.length)
        cy_text_add(&text, "failed");
    if (!tell_runner(call, (cy_verdict){cy_text_string(&text)}))
        cy_fault(call->world, call->site, "assertion-failed", "%s", cy_text_string(&text));
    cy_text_free(&text);
}

void cy_end_test(cy_call *call) {
    tell_runner(call, (cy_verdict){.ends_test = true});
}

// Comparing. A type's nesting bounds the recursion.

typedef struct matcher {
    cy_world *world;
    double tolerance;
} matcher;

static bool match(const matcher *m, const cy_type *type, const void *a, const void *b);

static bool match_arrays(const matcher *m, const cy_type *item, const cy_array *a, const cy_array *b) {
    bool is_same = a->count == b->count;
    for (int32_t i = 0; is_same && i < a->count; i++)
        is_same = match(m, item, cy_array_at(a, item, i), cy_array_at(b, item, i));
    return is_same;
}

// In any order. A map's keys are matched as the map itself matches them.
static bool match_maps(const matcher *m, const cy_type *type, const cy_map *a, const cy_map *b) {
    bool is_same = cy_map_count(a) == cy_map_count(b);
    for (cy_map_cursor at = {0}; is_same && cy_map_next(type, a, &at);) {
        const void *found = cy_map_find(type, b, at.key);
        is_same = found && (type->value ? match(m, type->value, at.value, found)
                                        : match(m, type->item, at.key, found));
    }
    return is_same;
}

static bool match_members(const matcher *m, const cy_type *type, const char *a, const char *b) {
    for (const cy_field *member = type->members; member < type->members + type->member_count; member++)
        if (!match(m, member->type, a + member->offset, b + member->offset))
            return false;
    return true;
}

static double real_of(const matcher *m, const cy_type *type, const void *value) {
    double real = 0;
    cy_value_convert(&m->world->heap, cy_type_of_kind(CY_KIND_DOUBLE), &real, type, value);
    return real;
}

static bool match(const matcher *m, const cy_type *type, const void *a, const void *b) {
    if (type->kind == CY_KIND_ARRAY)
        return match_arrays(m, type->item, a, b);
    if (type->item)
        return match_maps(m, type, *(cy_map *const *)a, *(cy_map *const *)b);
    if (type->member_count)
        return match_members(m, type, a, b);
    if (cy_type_is_string(type))
        return cy_string_equal(*(cy_string *const *)a, *(cy_string *const *)b);
    if (type->kind == CY_KIND_OBJECT)
        return cy_objects_find(&m->world->objects, *(const cy_object *)a) ==
               cy_objects_find(&m->world->objects, *(const cy_object *)b);
    return cy_value_equal(type, a, b) || (m->tolerance > 0 && cy_type_is_number(type) &&
                                          fabs(real_of(m, type, a) - real_of(m, type, b)) <= m->tolerance);
}

// Reals keep every digit, or two that differ could look alike.
static void show(cy_text *text, cy_world *world, const cy_type *type, const void *value) {
    if (cy_type_is_string(type)) {
        const cy_string *string = *(cy_string *const *)value;
        cy_text_add_quoted(text, cy_string_chars(string), cy_string_length(string));
    } else {
        cy_value_write(text, type, value,
                       &(cy_write_options){type->kind != CY_KIND_ENUM, cy_object_write_name, world});
    }
}

bool cy_assert_comparison(cy_call *call, cy_comparison comparison, const cy_string *message) {
    matcher m = {call->world, comparison.tolerance};
    bool holds = match(&m, comparison.type, comparison.actual, comparison.expected) != comparison.must_differ;
    cy_text text = {.heap = &call->world->heap};
    if (!holds) {
        cy_text_add(&text, comparison.must_differ ? "wanted anything but " : "wanted ");
        show(&text, call->world, comparison.type, comparison.expected);
        if (comparison.tolerance > 0) {
            cy_text_add(&text, " to within ");
            cy_text_add_exact(&text, comparison.tolerance, true);
        }
        cy_text_add(&text, ", got ");
        show(&text, call->world, comparison.type, comparison.actual);
    }
    cy_assert(call, holds, cy_text_string(&text), message);
    cy_text_free(&text);
    return holds;
}

bool cy_assert_boolean(cy_call *call, bool actual, bool expected, const cy_string *message) {
    cy_assert(call, actual == expected, expected ? "wanted true, got false" : "wanted false, got true",
              message);
    return actual == expected;
}

bool cy_assert_valid(cy_call *call, cy_object object, const cy_string *message) {
    bool holds = cy_objects_find(&call->world->objects, object) != NULL;
    cy_assert(call, holds,
              object ? "wanted a valid object, got a destroyed one" : "wanted a valid object, got None",
              message);
    return holds;
}
