#include "support/typed_values.h"

#include <string.h>

void type_bench_open(type_bench *bench) {
    *bench = (type_bench){.heap = {.reallocate = failing_reallocate, .user = &bench->memory}};
    bench->problem.heap = bench->written.heap = &bench->text_heap;
    cy_registry *registry = bench->registry = cy_registry_create(&bench->heap);
    assert_non_null(registry);

    const cy_enumerator colours[] = {
        {"Red", NULL, 2}, {"NewEnumerator3", "Dark, Green", 0}, {"Blue", NULL, 7}};
    cy_enum_def colour = {"EColour", NULL, CY_ORIGIN_DOCUMENT, colours, CY_COUNT(colours)};
    assert_non_null(cy_registry_add_enum(registry, &colour, NULL));

    const cy_field members[] = {
        {.name = "Label", .type = bench_type(bench, "string"), .literal = "thing"},
        {.name = "Count_12_0123456789ABCDEF0123456789ABCDEF",
         .type = bench_type(bench, "int"),
         .literal = "1"},
        {.name = "Tags", .type = bench_type(bench, "Array<name>"), .literal = "(a)"},
    };
    cy_struct_def item = {"Item", NULL, CY_ORIGIN_DOCUMENT, members, CY_COUNT(members)};
    assert_non_null(cy_registry_add_struct(registry, &item, NULL));

    cy_class *actor = cy_registry_name_class(registry, "Actor", NULL);
    assert_true(cy_registry_define_class(registry, actor, &(cy_class_def){0}, NULL));
    cy_class_def door = {.origin = CY_ORIGIN_DOCUMENT, .parent = actor};
    assert_true(
        cy_registry_define_class(registry, cy_registry_name_class(registry, "Door", NULL), &door, NULL));
}

void type_bench_close(type_bench *bench) {
    cy_registry_destroy(bench->registry);
    cy_text_free(&bench->problem);
    cy_text_free(&bench->written);
    assert_int_equal(bench->heap.used, 0);
}

const cy_type *bench_type(type_bench *bench, const char *spelling) {
    cy_arena arena;
    cy_arena_init(&arena, &bench->text_heap);
    const cy_type *type =
        cy_registry_resolve(bench->registry, cy_type_ref_parse(&arena, spelling, strlen(spelling)));
    cy_arena_free(&arena);
    return type;
}

const char *bench_write(type_bench *bench, const cy_type *type, const void *value, bool exact) {
    cy_text_truncate(&bench->written, 0);
    cy_value_write(&bench->written, type, value, &(cy_write_options){.exact = exact});
    return cy_text_string(&bench->written);
}

void bench_expect_problem(type_bench *bench, const char *words) {
    if (!strstr(cy_text_string(&bench->problem), words))
        fail_msg("`%s` lacks `%s`", cy_text_string(&bench->problem), words);
    cy_text_truncate(&bench->problem, 0);
}
