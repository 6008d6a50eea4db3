#include "support/typed_values.h"

#include <math.h>
#include <string.h>

typedef struct example {
    const char *type, *literal, *result;
} example;

static const example SPELLINGS[] = {
    {"bool", "TRUE", "true"},
    {"bool", " 1 ", "true"},
    {"bool", "", "false"},
    {"byte", "255", "255"},
    {"int", "3.000000", "3"},
    {"int", "1e3", "1000"},
    {"int", "-2147483648", "-2147483648"},
    {"int64", "9007199254740993.0", "9007199254740993"},
    {"int64", "-9223372036854775808", "-9223372036854775808"},
    {"double", "0.33333333", "0.333333"},
    {"float", "1.f", "1.0"},
    {"string", " (\"a\\n ", " (\"a\\n "},
    {"name", "none", "None"},
    {"EColour", "", "Red"},
    {"EColour", "ecolour::blue", "Blue"},
    {"EColour", "NewEnumerator3", "Dark, Green"},
    {"EColour", "dark, green", "Dark, Green"},
    {"EColour", "7", "Blue"},
    {"Vector", "0, 0,1.000000", "(X=0.0,Y=0.0,Z=1.0)"},
    {"Vector", "( z = 3 , X=1, )", "(X=1.0,Y=0.0,Z=3.0)"},
    {"Vector", "X=1.000 Y=2.000 Z=3.000", "(X=1.0,Y=2.0,Z=3.0)"},
    {"Vector", " Y = 2 ", "(X=0.0,Y=2.0,Z=0.0)"},
    {"Rotator", "1,2,3", "(Pitch=1.0,Yaw=2.0,Roll=3.0)"},
    {"Quat", "()", "(X=0.0,Y=0.0,Z=0.0,W=1.0)"},
    {"Transform", "1,2,3|0,180,0|4,5,6",
     "(Rotation=(X=0.0,Y=0.0,Z=1.0,W=0.0),Translation=(X=1.0,Y=2.0,Z=3.0),Scale3D=(X=4.0,Y=5.0,Z=6.0))"},
    {"Transform", "(Scale3D=(Y=2))",
     "(Rotation=(X=0.0,Y=0.0,Z=0.0,W=1.0),Translation=(X=0.0,Y=0.0,Z=0.0),Scale3D=(X=1.0,Y=2.0,Z=1.0))"},
    {"Item", "(Count_3_FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF=4)", "(Label=\"thing\",Count=4,Tags=(\"a\"))"},
    {"Item", "(Label=,Tags=(None,\"b=c\"))", "(Label=\"\",Count=1,Tags=(None,\"b=c\"))"},
    {"Array<string>", "(\"a,\\\"b\\\")\\n\", it's ,)", "(\"a,\\\"b\\\")\\n\",\"it's\")"},
    {"Array<text>",
     "(NSLOCTEXT(\"n\", \"k\", \"a\"),INVTEXT(\"b\"),LOCGEN_FORMAT_NAMED(INVTEXT(\"{c}\"), \"c\", 1))",
     "(\"a\",\"b\",\"{c}\")"},
    {"Array<Vector2D>", "((1,2),\"(X=3)\")", "((X=1.0,Y=2.0),(X=3.0,Y=0.0))"},
    {"Array<EColour>", "(0,Red)", "(\"Dark, Green\",Red)"},
    {"Set<string>", "(a,A,b)", "(\"a\",\"b\")"},
    {"Map<name, int>", "((a,1),(b,2),(A,3))", "((\"a\",3),(\"b\",2))"},
    {"Actor", "0", "None"},
    {"Class<Actor>", "None", "None"},
    {"Class<Actor>", "door", "Door"},
    {"Class<Actor>", "Class'/Script/Engine.Actor'", "Actor"},
    {"Class<Actor>", "Class'\"/Script/Engine.Actor\"'", "Actor"},
    {"Class<Actor>", "/Script/CoreUObject.Class'\"/Game/Door.Door_C\"'", "Door"},
    {"Class<Actor>", "\"/Script/CoreUObject.Class'/Game/Door.Door_C'\"", "Door"},
    {"Class<Actor>", "/Game/BP_New.BP_New_C", "BP_New"},
};

static const example NONSENSE[] = {
    {"bool", "maybe", "\"maybe\" is not a bool"},
    {"int", "abc", "\"abc\" is not an int"},
    {"int", "1.5", "whole number"},
    {"int", "2147483648", "out of range"},
    {"byte", "300", "a byte is from 0 to 255"},
    {"int64", "9223372036854775808", "out of range"},
    {"int64", "92233720368547758077", "out of range"},
    {"double", "1.5x", "is not a double"},
    {"string", "a\xff", "UTF-8"},
    {"EColour", "Pink", "which has Red, Dark, Green, Blue"},
    {"EColour", "3", "not an enumerator"},
    {"Vector", "1,2", "one value for each member of Vector"},
    {"Item", "(Mass=1)", "\"Mass\" is not a member of Item, which has Label, Count, Tags"},
    {"Array<Item>", "((),(Count=x))", "in member Count, at index 1"},
    {"Array<int>", "1", "is not a list"},
    {"Array<int>", "(1,2", "bracket that is not closed"},
    {"Array<string>", "(\"a)", "quote that is not closed"},
    {"Map<int, int>", "((1,2,3))", "is not a pair"},
    {"Transform", "1,2,3|0,0,0", "is not a Transform"},
    {"Class<Actor>", "Nothing", "not a known class"},
    {"Class<Door>", "Actor", "does not inherit from Door"},
};

static void try_examples(const example *examples, size_t count, bool valid) {
    type_bench bench;
    type_bench_open(&bench);
    for (const example *each = examples; each < examples + count; each++) {
        const cy_type *type = bench_type(&bench, each->type);
        uint64_t value[16] = {0};
        if (cy_value_parse(bench.registry, type, each->literal, value, &bench.problem) != valid)
            fail_msg("%s: %s", each->literal, cy_text_string(&bench.problem));
        if (valid)
            assert_string_equal(bench_write(&bench, type, value, false), each->result);
        else
            bench_expect_problem(&bench, each->result);
        cy_value_destroy(&bench.heap, type, value);
    }
    type_bench_close(&bench);
}

TEST(every_spelling_is_read) {
    try_examples(SPELLINGS, CY_COUNT(SPELLINGS), true);
}

TEST(nonsense_is_refused_with_its_cause) {
    try_examples(NONSENSE, CY_COUNT(NONSENSE), false);
}

TEST(an_inferred_struct_ignores_what_it_does_not_know) {
    type_bench bench;
    type_bench_open(&bench);
    cy_field member = {.name = "A", .type = bench_type(&bench, "int")};
    const cy_type *type = cy_registry_add_struct(
        bench.registry, &(cy_struct_def){"Hit", NULL, CY_ORIGIN_INFERRED, &member, 1}, NULL);
    int32_t value = 0;
    assert_true(cy_value_parse(bench.registry, type, "(B=(C=\")\"),A=4,loose)", &value, NULL));
    assert_int_equal(value, 4);
    assert_true(cy_value_parse(bench.registry, type, "1, 2, 3", &value, NULL));
    assert_int_equal(value, 0);
    type_bench_close(&bench);
}

static void randomise(type_bench *bench, uint64_t *seed, const cy_type *type, void *value) {
    static const char *const PIECES[] = {"a",  " ", ",", "(",    ")",        "\"", "\\",
                                         "\n", "=", "é", "None", "INVTEXT(", "'"};
    if (cy_type_is_string(type)) {
        cy_string_assign(&bench->heap, value, NULL);
        for (uint32_t n = random_below(seed, 5); n; n--) {
            const char *piece = PIECES[random_below(seed, CY_COUNT(PIECES))];
            assert_true(cy_string_append(&bench->heap, value, piece, strlen(piece)));
        }
        const cy_string *made = *(cy_string **)value;
        if (type->kind == CY_KIND_NAME)
            assert_true(cy_name_set(&bench->heap, value, cy_string_chars(made), cy_string_length(made)));
    } else if (cy_type_is_number(type)) {
        double real = ldexp(random_below(seed, 2000001) - 1e6, (int)random_below(seed, 100) - 50) / 3;
        assert_true(cy_value_convert(&bench->heap, type, value, cy_type_of_kind(CY_KIND_DOUBLE), &real));
    } else if (type->kind == CY_KIND_ENUM) {
        *(int32_t *)value = type->enumerators[random_below(seed, type->enumerator_count)].value;
    }
    for (uint32_t i = 0; i < type->member_count; i++)
        randomise(bench, seed, type->members[i].type, (char *)value + type->members[i].offset);
    for (uint32_t n = type->item ? random_below(seed, 4) : 0; n; n--) {
        uint64_t item[16] = {0}, mapped[16] = {0};
        randomise(bench, seed, type->item, item);
        if (type->value)
            randomise(bench, seed, type->value, mapped);
        assert_true(type->kind == CY_KIND_ARRAY ? cy_array_add(&bench->heap, type->item, value, item)
                                                : cy_map_put(&bench->heap, type, value, item, mapped));
        cy_value_destroy(&bench->heap, type->item, item);
        if (type->value)
            cy_value_destroy(&bench->heap, type->value, mapped);
    }
}

TEST(what_is_written_reads_back_and_damage_is_survived) {
    static const char *const TYPES[] = {
        "int64",        "float",       "text",      "Transform",         "Array<Item>",
        "Set<EColour>", "Array<byte>", "Set<Item>", "Map<string, Item>", "Map<int, text>"};
    type_bench bench;
    type_bench_open(&bench);
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        const cy_type *type = bench_type(&bench, TYPES[random_below(&seed, CY_COUNT(TYPES))]);
        uint64_t value[16] = {0}, again[16] = {0};
        randomise(&bench, &seed, type, value);
        const char *literal = bench_write(&bench, type, value, true);
        if (!cy_value_parse(bench.registry, type, literal, again, NULL) ||
            !cy_value_equal(type, value, again))
            fail_msg("%s did not read back: %s", type->name, literal);
        assert_int_equal(cy_value_hash(type, value), cy_value_hash(type, again));

        if (bench.written.length)
            bench.written.chars[random_below(&seed, (uint32_t)bench.written.length)] =
                "(),\"\\=|"[random_below(&seed, 8)];
        cy_text_truncate(&bench.problem, 0);
        bool ok = cy_value_parse(bench.registry, type, literal, again, &bench.problem);
        assert_int_equal(ok, bench.problem.length == 0);
        cy_value_destroy(&bench.heap, type, value);
        cy_value_destroy(&bench.heap, type, again);
    }
    type_bench_close(&bench);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_is_read),
        cmocka_unit_test(nonsense_is_refused_with_its_cause),
        cmocka_unit_test(an_inferred_struct_ignores_what_it_does_not_know),
        cmocka_unit_test(what_is_written_reads_back_and_damage_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
