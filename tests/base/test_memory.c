#include "base/arena.h"
#include "base/list.h"
#include "base/table.h"
#include "support/testing.h"

#include <string.h>

TEST(a_heap_keeps_to_its_limit) {
    cy_heap heap = {.limit = 112}; // With the block's header and padding
    void *block = cy_alloc(&heap, 100);
    assert_non_null(block);
    assert_false(heap.failed);
    assert_null(cy_alloc(&heap, 1));
    assert_null(cy_realloc(&heap, block, 100, SIZE_MAX));
    assert_true(heap.failed);
    cy_free(&heap, block, 100);
    assert_int_equal(heap.used, 0);
}

TEST(a_list_in_an_arena_leaves_no_trail) {
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    CY_LIST(uint32_t) numbers = {0};
    for (uint32_t i = 0; i < 1U << 18; i++)
        assert_true(CY_PUSH(&arena.heap, numbers, i));
    for (uint32_t i = 0; i < numbers.count; i++)
        assert_int_equal(numbers.items[i], i);
    assert_in_range(heap.used, 1 << 20, (1 << 20) + (1 << 18) + (1 << 16));
    assert_string_equal(cy_arena_format(&arena, "%s %d", "a", 1), "a 1");
    assert_null(cy_arena_alloc(&arena, SIZE_MAX / 2, 4));
    assert_true(arena.heap.failed);
    cy_arena_free(&arena);
    assert_int_equal(heap.used, 0);
}

TEST(a_table_agrees_with_an_array) {
    enum { KEYS = 200 };
    static char values[KEYS];
    const char *model[KEYS] = {0};
    cy_heap heap = {0};
    cy_table table = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 5000; step++) {
        uint32_t key = random_below(&seed, KEYS);
        model[key] = random_below(&seed, 2) ? &values[random_below(&seed, KEYS)] : NULL;
        if (model[key])
            assert_true(cy_table_put(&heap, &table, key, model[key]));
        else
            cy_table_remove(&table, key);
        for (key = 0; key < KEYS; key++)
            assert_ptr_equal(cy_table_get(&table, key), model[key]);
    }
    cy_table_free(&heap, &table);
    assert_int_equal(heap.used, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_keeps_to_its_limit),
        cmocka_unit_test(a_list_in_an_arena_leaves_no_trail),
        cmocka_unit_test(a_table_agrees_with_an_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
