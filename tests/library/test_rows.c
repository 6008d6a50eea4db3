// What must hold for every row of the library.
#include "support/library_calls.h"

#include "runtime/intrinsics.h"
#include "types/literal.h"

typedef void row_check(library_world *fixture, const cy_function *function, void *user);

static void check_rows(row_check *check, void *user) {
    library_world fixture;
    library_world_open(&fixture, (cy_world_config){0});
    const cy_function_table *table;
    for (size_t t = 0; (table = cy_registry_function_table(fixture.world->registry, t)); t++) {
        for (const cy_function_def *row = table->rows; row < table->rows + table->count; row++) {
            const cy_function *function =
                cy_registry_find_function(fixture.world->registry, table->owner, row->name);
            if (!function || function->def != row)
                fail_msg("%s(%s) is malformed or declared twice", row->name, row->signature);
            check(&fixture, function, user);
        }
    }
    library_world_close(&fixture);
}

static void check_declaration(library_world *fixture, const cy_function *function, void *user) {
    (void)user;
    assert_true(cy_ends_with(function->def->description, "."));
    for (uint32_t i = 0; i < function->input_count; i++) {
        const cy_field *input = &function->parameters[i];
        if ((function->flags & CY_FUNCTION_DETERMINISTIC) && (input->flags & CY_FIELD_REFERENCE))
            fail_msg("%s writes %s, so it has an effect", function->name, input->name);
        if (!input->literal)
            continue;
        void *value = cy_alloc_zeroed(&fixture->heap, input->type->size);
        if (!cy_value_parse(fixture->world->registry, input->type, input->literal, value, &fixture->said))
            fail_msg("%s.%s: %s", function->name, input->name, cy_text_string(&fixture->said));
        cy_value_destroy(&fixture->world->heap, input->type, value);
        cy_free(&fixture->heap, value, input->type->size);
    }
}

TEST(every_row_is_described_and_its_defaults_parse) {
    check_rows(check_declaration, NULL);
}

// clang-format off
#define KIND(type)                                                                                      \
    _Generic((type){0}, bool: CY_KIND_BOOL, uint8_t: CY_KIND_BYTE, int32_t: CY_KIND_INT,                \
             int64_t: CY_KIND_INT64, float: CY_KIND_FLOAT, double: CY_KIND_DOUBLE, cy_vector: CY_KIND_STRUCT)
// clang-format on
#define TERNARY(row, type, c, ...) [CY_INTRINSIC_##row] = {4, {KIND(type), KIND(type), KIND(c), KIND(type)}},
#define UNARY(row, result, a, ...) [CY_INTRINSIC_##row] = {2, {KIND(a), KIND(result)}},
#define BINARY(row, result, a, b, ...) [CY_INTRINSIC_##row] = {3, {KIND(a), KIND(b), KIND(result)}},
#define DIVIDING(row, type, ...) [CY_INTRINSIC_##row] = {3, {KIND(type), KIND(type), KIND(type)}},
#define COMPARING(row, type, ...) [CY_INTRINSIC_##row] = {3, {KIND(type), KIND(type), CY_KIND_BOOL}},

static const struct {
    uint32_t count;
    cy_kind kinds[4];
} expressions[CY_INTRINSIC_COUNT] = {CY_UNARY_INTRINSICS(UNARY) CY_BINARY_INTRINSICS(BINARY)
                                         CY_DIVIDING_INTRINSICS(DIVIDING) CY_COMPARING_INTRINSICS(COMPARING)
                                             CY_TERNARY_INTRINSICS(TERNARY)};

static void check_intrinsic(library_world *fixture, const cy_function *function, void *seen) {
    (void)fixture;
    ((bool *)seen)[function->intrinsic] = true;
    uint32_t count = expressions[function->intrinsic].count;
    for (uint32_t i = 0; i < count; i++)
        if (function->parameter_count != count ||
            function->parameters[i].type->kind != expressions[function->intrinsic].kinds[i])
            fail_msg("%s does not have its intrinsic's types", function->name);
}

TEST(every_intrinsic_has_a_row_of_its_types) {
    bool seen[CY_INTRINSIC_COUNT] = {false};
    check_rows(check_intrinsic, seen);
    for (int i = 1; i < CY_INTRINSIC_COUNT; i++)
        if (!seen[i])
            fail_msg("intrinsic %d has no row", i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_described_and_its_defaults_parse),
        cmocka_unit_test(every_intrinsic_has_a_row_of_its_types),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
