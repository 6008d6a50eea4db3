#include "base/limits.h"
#include "support/typed_values.h"
#include "types/core_structs.h"

#include <stdio.h>
#include <string.h>

TEST(type_spellings_read_back) {
    static const char *const GOOD[] = {
        "int64",     "?",       "Map<?K, Struct<Item>>",        "Array<Class<Actor>>",
        "My Struct", "\"int\"", "Map<Enum<\"a,>\">, Object<B>>"};
    static const char *const BAD[] = {"", "Array<>", "Array<Array<int>>", "Map<int>", "Set<exec>", "int>"};
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    for (size_t i = 0; i < CY_COUNT(GOOD); i++) {
        cy_text text = {.heap = &arena.heap};
        cy_type_ref_write(&text, cy_type_ref_parse(&arena, GOOD[i], strlen(GOOD[i])));
        assert_string_equal(text.chars, GOOD[i]);
    }
    for (size_t i = 0; i < CY_COUNT(BAD); i++)
        assert_null(cy_type_ref_parse(&arena, BAD[i], strlen(BAD[i])));
    cy_arena_free(&arena);
}

TEST(wires_carry_only_what_needs_no_node) {
    type_bench bench;
    type_bench_open(&bench);
    cy_registry_name_class(bench.registry, "Unknown", NULL);
    static const char *const ACCEPTED[][2] = {{"Array<float>", "Array<double>"},
                                              {"byte", "EColour"},
                                              {"Actor", "Door"},
                                              {"Door", "Unknown"},
                                              {"Item", "Struct<item>"}};
    static const char *const REFUSED[][2] = {{"double", "int"},
                                             {"Door", "Actor"},
                                             {"Class<Actor>", "Actor"},
                                             {"Set<int>", "Array<int>"},
                                             {"Vector", "Rotator"}};
    for (size_t i = 0; i < CY_COUNT(ACCEPTED); i++)
        assert_true(cy_type_accepts(bench_type(&bench, ACCEPTED[i][0]), bench_type(&bench, ACCEPTED[i][1])));
    for (size_t i = 0; i < CY_COUNT(REFUSED); i++)
        assert_false(cy_type_accepts(bench_type(&bench, REFUSED[i][0]), bench_type(&bench, REFUSED[i][1])));
    assert_null(bench_type(&bench, "Enum<Item>"));
    type_bench_close(&bench);
}

static const cy_type *add_struct(type_bench *bench, const char *name, const cy_field *members,
                                 uint32_t count) {
    cy_struct_def def = {name, NULL, CY_ORIGIN_DOCUMENT, members, count};
    return cy_registry_add_struct(bench->registry, &def, &bench->problem);
}

TEST(structs_have_c_layout_and_refuse_clashes) {
    type_bench bench;
    type_bench_open(&bench);
    struct mixed {
        bool a;
        cy_transform b;
        uint8_t c;
    };
    cy_field members[] = {{.name = "A", .type = bench_type(&bench, "bool")},
                          {.name = "B", .type = bench_type(&bench, "Transform")},
                          {.name = "C", .id = "third", .type = bench_type(&bench, "byte")}};
    const cy_type *mixed = add_struct(&bench, "Mixed", members, 3);
    assert_int_equal(mixed->size, sizeof(struct mixed));
    assert_int_equal(cy_type_find_member(mixed, "third", "A")->offset, offsetof(struct mixed, c));
    assert_int_equal(add_struct(&bench, "Empty", NULL, 0)->size, 1);

    assert_null(add_struct(&bench, "vector", NULL, 0));
    bench_expect_problem(&bench, "struct vector has the same name as the native struct Vector");
    members[2].literal = "300";
    assert_null(add_struct(&bench, "Bad", members, 3));
    bench_expect_problem(&bench, "in the default of member C of Bad");
    members[2].name = "a";
    assert_null(add_struct(&bench, "Bad", members, 3));
    bench_expect_problem(&bench, "bool A and byte a");
    cy_struct_def small = {.name = "Bad", .members = members, .member_count = 2, .size = 16, .alignment = 8};
    assert_null(cy_registry_add_struct(bench.registry, &small, &bench.problem));
    bench_expect_problem(&bench, "outside the struct's 16 bytes");
    type_bench_close(&bench);
}

TEST(structs_are_bounded) {
    for (uint32_t width = 1; width <= 2; width++) {
        type_bench bench;
        type_bench_open(&bench);
        const cy_type *type = bench_type(&bench, "int");
        for (int level = 0; type && level <= CY_MAX_NESTING; level++) {
            char name[16];
            snprintf(name, sizeof name, "S%d", level);
            type = add_struct(&bench, name,
                              (cy_field[]){{.name = "A", .type = type}, {.name = "B", .type = type}}, width);
        }
        bench_expect_problem(&bench, width == 1 ? "S200 past the limit of 200 levels" : "limit of 16 MiB");
        type_bench_close(&bench);
    }
}

static cy_class *define(type_bench *bench, const char *name, cy_class_def def) {
    cy_class *cls = cy_registry_name_class(bench->registry, name, NULL);
    return cy_registry_define_class(bench->registry, cls, &def, &bench->problem) ? cls : NULL;
}

TEST(classes_inherit_and_override) {
    type_bench bench;
    type_bench_open(&bench);
    cy_field force = {.name = "Force", .type = bench_type(&bench, "int")};
    cy_function open = {.id = "declared",
                        .name = "Open",
                        .flags = CY_FUNCTION_METHOD,
                        .parameters = &force,
                        .input_count = 1,
                        .parameter_count = 1};
    const cy_class *opens =
        define(&bench, "Opens", (cy_class_def){CY_CLASS_INTERFACE, .functions = &open, .function_count = 1});
    cy_field variables[] = {{.name = "Key", .type = bench_type(&bench, "string"), .literal = "brass"},
                            {.name = "Held", .type = bench_type(&bench, "Item")}};
    open.id = "base";
    cy_class_def def = {.interfaces = &opens,
                        .interface_count = 1,
                        .variables = variables,
                        .variable_count = 1,
                        .functions = &open,
                        .function_count = 1};
    const cy_class *base = def.parent = define(&bench, "Base", def);
    variables[0].literal = "iron";
    def.variable_count = 2;
    open.id = "child";
    const cy_class *child = define(&bench, "Child", def);

    assert_true(cy_class_is_a(child, opens) && cy_class_extends(child, base) && !cy_class_is_a(base, child));
    assert_int_equal(child->shape.variable_count, 2);
    assert_string_equal(bench_write(&bench, variables[0].type, base->shape.defaults, true), "brass");
    assert_string_equal(bench_write(&bench, variables[0].type, child->shape.defaults, true), "iron");
    assert_ptr_equal(cy_class_variable_owner(child, cy_class_find_variable(child, NULL, "key")), base);
    assert_ptr_equal(cy_class_variable_owner(child, cy_class_find_variable(child, "Held", NULL)), child);
    assert_ptr_equal(cy_class_function_of(child, cy_key_of("declared")), child->shape.functions[0]);
    assert_ptr_equal(cy_class_find_function(child, "base", NULL), child->shape.functions[0]);
    assert_ptr_equal(cy_class_find_function(base, "gone", "OPEN"), base->shape.functions[0]);

    force.type = bench_type(&bench, "double");
    assert_null(define(&bench, "Wrong", def));
    bench_expect_problem(&bench,
                         "Wrong.Open(double Force) must have the same signature as Base.Open(int Force)");
    assert_null(define(&bench, "Base", def));
    bench_expect_problem(&bench, "already");
    def.parent = cy_registry_find_class(bench.registry, "Wrong");
    assert_null(define(&bench, "Wrong", def));
    bench_expect_problem(&bench, "inherit from itself");
    type_bench_close(&bench);
}

static const cy_function_def ROWS[] = {
    {"Shout", "string In String = \"a, -> b\", Vector At = (X=-1,Y=0), Actor Who = self -> int",
     .flags = CY_FUNCTION_METHOD, .former_names = "Yell Find"},
    {"Find", "Map<?K, ?V>& Map, ?K Key -> Array<?V> Values, bool"},
    {"Broken", "Nothing A"},
};
static const cy_function_table TABLE = {"Actor", "Test", ROWS, CY_COUNT(ROWS)};

TEST(rows_become_functions) {
    type_bench bench;
    type_bench_open(&bench);
    assert_true(cy_registry_add_functions(bench.registry, &TABLE));
    const cy_function *shout = cy_registry_find_function(bench.registry, "actor", "yell");
    assert_ptr_equal(shout, cy_registry_find_function(bench.registry, NULL, "Shout"));
    assert_ptr_equal(shout->cls, cy_registry_find_class(bench.registry, "Actor"));
    assert_string_equal(cy_function_find_parameter(shout, "in string", false)->literal, "a, -> b");
    assert_string_equal(shout->parameters[1].literal, "(X=-1,Y=0)");
    assert_int_equal(shout->parameters[2].flags, CY_FIELD_DEFAULTS_TO_SELF);
    assert_int_equal(cy_function_find_parameter(shout, "ReturnValue", true)->offset, 40);
    assert_null(cy_registry_find_function(bench.registry, "Other", "Shout"));
    assert_null(cy_registry_find_function(bench.registry, NULL, "Broken"));

    const cy_function *find = cy_registry_find_function(bench.registry, NULL, "Find");
    const cy_type *types[4] = {NULL, bench_type(&bench, "name")};
    assert_null(cy_registry_instantiate(bench.registry, find, types));
    types[2] = bench_type(&bench, "Array<Item>");
    const cy_function *instance = cy_registry_instantiate(bench.registry, find, types);
    cy_function_write_signature(&bench.written, instance);
    assert_string_equal(bench.written.chars,
                        "Find(Map<name, Item>& Map, name Key) -> Array<Item> Values, bool ReturnValue");
    assert_int_equal(find->flags ^ instance->flags, CY_FUNCTION_GENERIC);
    const cy_type *by_map[4] = {bench_type(&bench, "Map<name, Item>")};
    assert_ptr_equal(cy_registry_instantiate(bench.registry, find, by_map), instance);
    type_bench_close(&bench);
}

static bool use_everything(cy_registry *registry, cy_heap *heap, const cy_type *item) {
    const cy_type *map = cy_registry_container(registry, CY_MAP_OF, cy_type_of_kind(CY_KIND_STRING), item);
    cy_field member = {
        .name = "Slots", .type = map, .literal = "((a,(Tags=(x,y))),(b,()),(a,()),(c,),(d,),(e,))"};
    cy_struct_def def = {.name = "Bag", .members = &member, .member_count = 1};
    const cy_type *bag = map ? cy_registry_add_struct(registry, &def, NULL) : NULL;
    cy_class *cls = bag ? cy_registry_name_class(registry, "Holder", "/Game/Holder") : NULL;
    const cy_type *types[4] = {map};
    const cy_function *find = cls && cy_registry_add_functions(registry, &TABLE)
                                  ? cy_registry_find_function(registry, NULL, "Find")
                                  : NULL;
    const cy_function *instance = find ? cy_registry_instantiate(registry, find, types) : NULL;
    cy_field variable = {.name = "Bag", .type = bag};
    cy_class_def holder = {
        .variables = &variable, .variable_count = 1, .functions = instance, .function_count = 1};
    if (!instance || !cy_registry_define_class(registry, cls, &holder, NULL))
        return false;
    cy_array bags = {0};
    bool ok = cy_array_resize(heap, bag, &bags, 2) && cy_array_insert(heap, bag, &bags, 0, bags.items) &&
              cy_value_assign(heap, bag, bags.items, cls->shape.defaults);
    cy_array_free(heap, bag, &bags);
    return ok;
}

TEST(any_allocation_may_fail) {
    bool struck = true;
    for (uint32_t nth = 1; struck; nth++) {
        type_bench bench;
        type_bench_open(&bench);
        fail_allocation(&bench.memory, nth);
        cy_registry *other = cy_registry_create(&bench.heap);
        bool ok = other && use_everything(bench.registry, &bench.heap, bench_type(&bench, "Item"));
        struck = stop_failing(&bench.memory);
        assert_int_equal(ok, !struck);
        assert_int_equal(bench.heap.failed, struck);
        cy_registry_destroy(other);
        type_bench_close(&bench);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(type_spellings_read_back),
        cmocka_unit_test(wires_carry_only_what_needs_no_node),
        cmocka_unit_test(structs_have_c_layout_and_refuse_clashes),
        cmocka_unit_test(structs_are_bounded),
        cmocka_unit_test(classes_inherit_and_override),
        cmocka_unit_test(rows_become_functions),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
