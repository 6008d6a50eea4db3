#include "support/testing.h"
#include "types/foreign.h"
#include "types/value.h"

TEST(a_set_of_ints_keeps_its_order_as_items_come_and_go) {
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    const cy_type *type = cy_foreign_container(&arena, CY_KIND_SET, cy_type_of_kind(CY_KIND_INT), NULL);
    cy_map *set = NULL;
    int added_in[64] = {0}; // The round, or 0
    uint64_t seed = 3;
    for (int round = 1; round < 5000; round++) {
        int32_t item = (int32_t)random_below(&seed, CY_COUNT(added_in)), count = 0;
        if (random_below(&seed, 1000) < (uint32_t)round % 1000) {
            assert_int_equal(cy_map_remove(&heap, type, set, &item), added_in[item] != 0);
            added_in[item] = 0;
        } else {
            assert_true(cy_map_put(&heap, type, &set, &item, NULL));
            added_in[item] = added_in[item] ? added_in[item] : round;
        }
        int previous = 0;
        for (cy_map_cursor at = {0}; cy_map_next(type, set, &at); count++) {
            assert_true(added_in[*(int32_t *)at.key] > previous);
            previous = added_in[*(int32_t *)at.key];
        }
        assert_int_equal(cy_map_count(set), count);
        assert_int_equal(cy_map_find(type, set, &item) != NULL, added_in[item] != 0);
    }
    cy_map_clear(&heap, type, &set);
    cy_arena_free(&arena);
    assert_int_equal(heap.used, 0);
}

TEST(a_drained_set_can_be_filled_again_and_indexed) {
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    const cy_type *type = cy_foreign_container(&arena, CY_KIND_SET, cy_type_of_kind(CY_KIND_INT), NULL);
    cy_map *set = NULL;
    for (int32_t count = 4000; count > 1; count /= 3) {
        for (int32_t i = 0; i < count; i++)
            assert_true(cy_map_put(&heap, type, &set, &(int32_t){i * i}, NULL));
        for (int32_t i = 0; i < count; i++) {
            if (i < 50)
                assert_int_equal(*(int32_t *)cy_map_at(set, 0).key, i * i);
            assert_true(cy_map_remove(&heap, type, set, &(int32_t){i * i}));
            assert_null(cy_map_find(type, set, &(int32_t){i * i}));
        }
        assert_int_equal(cy_map_count(set), 0);
    }
    cy_map_clear(&heap, type, &set);
    cy_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_of_ints_keeps_its_order_as_items_come_and_go),
        cmocka_unit_test(a_drained_set_can_be_filled_again_and_indexed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
