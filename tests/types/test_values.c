#include "support/typed_values.h"
#include "types/core_structs.h"

#include <math.h>
#include <string.h>

TEST(strings_may_be_written_from_themselves) {
    cy_heap heap = {0};
    cy_string *a = NULL, *b = NULL;
    assert_true(cy_string_set(&heap, &a, "aé", 3));
    cy_string_assign(&heap, &b, a);
    for (int i = 0; i < 6; i++)
        assert_true(cy_string_concat(&heap, &a, a, a));
    assert_string_equal(b->chars, "aé");
    assert_int_equal(a->code_points, 128);
    assert_int_equal(cy_string_offset(a, 5), 7);
    assert_int_equal(cy_string_offset(a, 999), 192);

    const cy_string *buffer = a;
    assert_true(cy_string_set(&heap, &a, a->chars + 1, 3));
    assert_true(cy_string_concat(&heap, &a, b, a));
    assert_string_equal(a->chars, "aééa");
    assert_int_equal(a->code_points, 4);
    assert_true(cy_string_set_integer(&heap, &a, INT64_MIN));
    assert_string_equal(a->chars, "-9223372036854775808");
    assert_ptr_equal(a, buffer);
    cy_string_release(&heap, a);
    cy_string_release(&heap, b);
    assert_int_equal(heap.used, 0);
}

TEST(an_array_takes_its_own_elements) {
    type_bench bench;
    type_bench_open(&bench);
    const cy_type *type = bench_type(&bench, "Array<string>"), *item = type->item;
    cy_array array = {0};
    assert_true(cy_value_parse(bench.registry, type, "(a,b)", &array, NULL));
    for (int i = 0; i < 3; i++) {
        assert_true(cy_array_insert(&bench.heap, item, &array, 1, cy_array_at(&array, item, 1)));
        assert_true(cy_array_add(&bench.heap, item, &array, cy_array_at(&array, item, 0)));
    }
    cy_array_remove(&bench.heap, item, &array, 0);
    assert_string_equal(bench_write(&bench, type, &array, true),
                        "(\"b\",\"b\",\"b\",\"b\",\"a\",\"a\",\"a\")");
    assert_int_equal(cy_array_find(item, &array, cy_array_at(&array, item, 6)), 4);
    assert_false(cy_array_resize(&bench.heap, item, &array, (int64_t)INT32_MAX + 1));
    assert_true(bench.heap.failed);
    assert_int_equal(array.count, 7);
    cy_value_destroy(&bench.heap, type, &array);
    type_bench_close(&bench);
}

typedef struct model {
    int32_t keys[300], values[300], count;
} model;

static void make_key(cy_heap *heap, const cy_type *type, int32_t number, void *key) {
    if (type->kind == CY_KIND_STRING)
        assert_true(cy_string_set_integer(heap, key, number));
    else
        assert_true(cy_value_convert(heap, type, key, cy_type_of_kind(CY_KIND_INT), &number));
}

static void assert_agrees(cy_heap *heap, const cy_type *type, const cy_map *map, const model *plain) {
    uint64_t key = 0;
    int32_t i = 0;
    for (cy_map_cursor at = {0}; cy_map_next(type, map, &at); i++) {
        make_key(heap, type->item, plain->keys[i], &key);
        assert_true(cy_value_equal(type->item, at.key, &key));
        assert_ptr_equal(cy_map_find(type, map, &key), at.value);
        assert_int_equal(*(int32_t *)at.value, plain->values[i]);
    }
    assert_int_equal(i, plain->count);
    assert_int_equal(cy_map_count(map), plain->count);
    cy_value_destroy(heap, type->item, &key);
}

static void compare_with_model(type_bench *bench, const cy_type *type) {
    cy_heap *heap = &bench->heap;
    model plain = {0};
    cy_map *map = NULL, *copy = NULL;
    uint64_t seed = 7, key = 0;
    for (int32_t step = 0; step < 20000; step++) {
        int32_t number = ((int32_t)random_below(&seed, CY_COUNT(plain.keys)) - 100) * 4181, at = 0;
        while (at < plain.count && plain.keys[at] != number)
            at++;
        make_key(heap, type->item, number, &key);
        // By turns the map fills and all but empties.
        if (random_below(&seed, 100) < (step / 2000 % 2 ? 2U : 70U)) {
            assert_true(cy_map_put(heap, type, &map, &key, &step));
            plain.count += at == plain.count;
            plain.keys[at] = number;
            plain.values[at] = step;
        } else {
            assert_int_equal(cy_map_remove(heap, type, map, &key), at < plain.count);
            assert_null(cy_map_find(type, map, &key));
            for (plain.count -= at < plain.count; at < plain.count; at++)
                plain.keys[at] = plain.keys[at + 1], plain.values[at] = plain.values[at + 1];
        }
        if (step % 100 == 0) {
            assert_true(cy_value_assign(heap, type, &copy, &map));
            assert_agrees(heap, type, map, &plain);
            assert_agrees(heap, type, copy, &plain);
        }
    }
    cy_value_destroy(heap, type->item, &key);
    cy_map_clear(heap, type, &map);
    cy_map_clear(heap, type, &copy);
}

TEST(maps_agree_with_a_plain_model) {
    type_bench bench;
    type_bench_open(&bench);
    compare_with_model(&bench, bench_type(&bench, "Map<int, int>"));
    compare_with_model(&bench, bench_type(&bench, "Map<double, int>"));
    compare_with_model(&bench, bench_type(&bench, "Map<string, int>"));
    type_bench_close(&bench);
}

TEST(both_zeros_are_one_key) {
    type_bench bench;
    type_bench_open(&bench);
    const cy_type *type = bench_type(&bench, "Set<Vector2D>");
    cy_map *set = NULL;
    assert_true(cy_value_parse(bench.registry, type, "((0,0),(-0.0,0))", &set, NULL));
    assert_int_equal(cy_map_count(set), 1);
    cy_map_clear(&bench.heap, type, &set);
    type_bench_close(&bench);
}

TEST(numbers_convert_alone_and_in_containers) {
    static const char *const CASES[][4] = {
        {"int", "300", "byte", "44"},
        {"double", "300", "byte", "255"},
        {"Array<double>", "(1e99,nan,-1.6)", "Array<int>", "(2147483647,0,-1)"},
        {"Map<float, string>", "((1.2,a),(1.7,b))", "Map<int, string>", "((1,\"b\"))"},
        {"Set<EColour>", "(Blue)", "Set<byte>", "(7)"},
    };
    type_bench bench;
    type_bench_open(&bench);
    for (size_t i = 0; i < CY_COUNT(CASES); i++) {
        const cy_type *from_type = bench_type(&bench, CASES[i][0]),
                      *to_type = bench_type(&bench, CASES[i][2]);
        uint64_t from[2] = {0}, to[2] = {0};
        assert_true(cy_value_parse(bench.registry, from_type, CASES[i][1], from, NULL));
        assert_true(cy_value_convert(&bench.heap, to_type, to, from_type, from));
        assert_string_equal(bench_write(&bench, to_type, to, true), CASES[i][3]);
        cy_value_destroy(&bench.heap, from_type, from);
        cy_value_destroy(&bench.heap, to_type, to);
    }
    assert_false(cy_value_converts(bench_type(&bench, "Array<int>"), bench_type(&bench, "Set<int>")));
    type_bench_close(&bench);
}

TEST(rotators_survive_being_quaternions) {
    uint64_t seed = 3;
    for (int round = 0; round < 500; round++) {
        cy_rotator r = {random_below(&seed, 181) - 90.0, random_below(&seed, 359) - 179.0,
                        random_below(&seed, 359) - 179.0};
        r.roll = fabs(r.pitch) == 90 ? 0 : r.roll;
        cy_quat q = cy_quat_from_rotator(r);
        cy_rotator back = cy_rotator_from_quat(q);
        assert_true(fabs(back.pitch - r.pitch) + fabs(back.yaw - r.yaw) + fabs(back.roll - r.roll) < 1e-8);
        // Positive pitch lifts the forward axis.
        assert_true(fabs(2 * (q.x * q.z - q.w * q.y) - sin(r.pitch * acos(-1) / 180)) < 1e-12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strings_may_be_written_from_themselves),
        cmocka_unit_test(an_array_takes_its_own_elements),
        cmocka_unit_test(maps_agree_with_a_plain_model),
        cmocka_unit_test(both_zeros_are_one_key),
        cmocka_unit_test(numbers_convert_alone_and_in_containers),
        cmocka_unit_test(rotators_survive_being_quaternions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
