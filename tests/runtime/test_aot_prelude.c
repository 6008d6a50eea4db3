// What generated C does inline must agree with the runtime.
#include "runtime/aot.h"
#include "runtime/world.h"
#include "support/typed_values.h"

// Both maps get the same changes, one of them as generated C makes them.
static void change_alike(type_bench *bench, const cy_type *type, uint64_t seed) {
    cy_map *inlined = NULL, *plain = NULL;
    uint32_t placed = 0;
    for (int step = 0; step < 4000; step++) {
        int32_t key = ((int32_t)random_below(&seed, 300) - 150) * 7919;
        uint64_t value[3] = {seed, seed + 1, seed + 2};
        if (random_below(&seed, 10) < (step / 1000 % 2 ? 9U : 2U)) {
            assert_int_equal(cy_map_remove(&bench->heap, type, inlined, &key),
                             cy_map_remove(&bench->heap, type, plain, &key));
        } else {
            void *place = cy_aot_map_place_int((cy_aot_map *)inlined, key);
            placed += place != NULL;
            if (place)
                memcpy(place, value, type->value->size);
            else
                assert_true(cy_map_put(&bench->heap, type, &inlined, &key, value));
            assert_true(cy_map_put(&bench->heap, type, &plain, &key, value));
        }
        assert_ptr_equal(cy_aot_map_find_int((cy_aot_map *)inlined, key), cy_map_find(type, inlined, &key));
    }
    assert_true(placed > 1000);
    assert_int_equal(cy_map_count(inlined), cy_map_count(plain));
    for (cy_map_cursor a = {0}, b = {0}; cy_map_next(type, inlined, &a) && cy_map_next(type, plain, &b);) {
        assert_memory_equal(a.key, b.key, sizeof(int32_t));
        assert_memory_equal(a.value, b.value, type->value->size);
    }
    cy_map_clear(&bench->heap, type, &inlined);
    cy_map_clear(&bench->heap, type, &plain);
}

TEST(int_keys_are_found_and_added_inline) {
    static const char *const types[] = {"Map<int, int>", "Map<int, byte>", "Map<int, int64>",
                                        "Map<int, Vector>"};
    type_bench bench;
    type_bench_open(&bench);
    for (size_t i = 0; i < CY_COUNT(types); i++)
        change_alike(&bench, bench_type(&bench, types[i]), i + 1);
    type_bench_close(&bench);
}

TEST(a_flow_stack_grows_until_memory_runs_out) {
    cy_world *world = cy_world_create(&(cy_world_config){0});
    size_t used = world->heap.used;
    world->heap.limit = used + 10000;
    cy_aot_flow flow;
    cy_aot_flow_start(&flow);
    uint32_t pushed = 0;
    const cy_aot_run run = {world, .links = (const void *[]){NULL}};
    while (cy_aot_push(&run, &flow, pushed, 0))
        pushed++;
    assert_true(pushed > 1000);
    assert_int_equal(world->status, CY_OUT_OF_MEMORY);
    while (flow.count)
        assert_int_equal(flow.items[--flow.count], --pushed);
    cy_aot_flow_end(world, &flow);
    assert_int_equal(world->heap.used, used);
    cy_world_destroy(world);
}

TEST(strings_are_shared_and_released_inline) {
    cy_world *world = cy_world_create(&(cy_world_config){0});
    size_t used = world->heap.used;
    cy_aot_string *a = NULL, *b = NULL;
    CY_AOT_DO(int_to_string, world, &a, -120);
    cy_aot_string_assign(world, &b, a);
    cy_aot_string_assign(world, &b, b);
    CY_AOT_DO(concat, world, &a, a, b);
    assert_string_equal((const char *)(a + 1), "-120-120");
    assert_int_equal(cy_aot_string_length(b), 4);
    cy_aot_string_assign(world, &a, NULL);
    cy_aot_string_release(world, b);
    assert_int_equal(world->heap.used, used);
    cy_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(int_keys_are_found_and_added_inline),
        cmocka_unit_test(a_flow_stack_grows_until_memory_runs_out),
        cmocka_unit_test(strings_are_shared_and_released_inline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
