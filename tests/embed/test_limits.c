#include "hero.h"

static cy_status count_to(const game *g, int last) {
    cy_value value = cy_from_int(last);
    cy_status status = cy_send(g->world, g->hero, hero_handle(g, "Count"), &value, 1, &value, 1);
    assert_true(status == CY_OK ? value.as.integer == last : value.tag == CY_NOTHING);
    return status;
}

TEST(the_loop_limit_is_the_same_for_every_call) {
    game g;
    cy_config config = game_config(&g);
    config.max_loops = 10000;
    game_start(&g, &config);
    int most = 9990;
    while (count_to(&g, most + 1) == CY_OK)
        most++;
    assert_in_range(most, 9995, 10000);
    uint64_t seed = 1;
    for (int i = 0; i < 50; i++) {
        expect_ok(&g, count_to(&g, 1 + (int)random_below(&seed, 5000)));
        expect_ok(&g, count_to(&g, most));
        assert_int_equal(count_to(&g, most + 1), CY_STOPPED);
    }
    assert_string_equal(g.code, "loop-limit");
    assert_int_equal(hero_fire(&g, "Dive"), CY_STOPPED);
    assert_string_equal(g.code, "depth-limit");
    expect_ok(&g, count_to(&g, 3));
    game_close(&g);
}

TEST(the_interrupt_stops_an_endless_loop) {
    game g;
    cy_config config = game_config(&g);
    config.max_loops = INT64_MAX;
    game_start(&g, &config);
    expect_ok(&g, count_to(&g, 100000));
    assert_in_range(g.asked, 10, 100);
    g.patience = g.asked + 3;
    assert_int_equal(hero_fire(&g, "Spin"), CY_STOPPED);
    expect_error(&g, "interrupted");
    assert_int_equal(g.asked, g.patience);
    expect_ok(&g, count_to(&g, 3));
    game_close(&g);
}

enum { CROWD = 10000 };

static size_t count_where(const game *g, const cy_object *crowd, const char *name) {
    size_t count = 0;
    for (size_t i = 0; i < CROWD; i++) {
        cy_value value = cy_get(g->world, crowd[i], hero_handle(g, name));
        count += value.tag == CY_REAL ? value.as.real > 0 : value.as.integer > 0;
    }
    return count;
}

TEST(the_interrupt_ends_a_tick_of_many_objects) {
    static cy_object crowd[CROWD];
    game g;
    game_open(&g);
    for (size_t i = 0; i < CROWD; i++)
        crowd[i] = cy_spawn(g.world, "BP_Hero");
    g.patience = 1;
    assert_int_equal(cy_tick(g.world, 1), CY_STOPPED);
    assert_int_equal(g.errors, 1);
    assert_true(count_where(&g, crowd, "Age") < CROWD / 2);
    g.patience = 0;
    expect_ok(&g, cy_tick(g.world, 1));
    assert_int_equal(count_where(&g, crowd, "Age"), CROWD);

    // The nodes that were due but not reached go on in the next tick. Only the interrupted one is lost.
    for (size_t i = 0; i < CROWD; i++)
        expect_ok(&g, cy_send(g.world, crowd[i], hero_handle(&g, "Nap"), NULL, 0, NULL, 0));
    g.patience = 1;
    assert_int_equal(cy_tick(g.world, 2), CY_STOPPED);
    assert_true(count_where(&g, crowd, "Level") < CROWD / 2);
    g.patience = 0;
    expect_ok(&g, cy_tick(g.world, 0));
    assert_int_equal(count_where(&g, crowd, "Level"), CROWD - 1);
    game_close(&g);
}

TEST(the_memory_cap_contains_a_hoarder) {
    game g;
    cy_config config = game_config(&g);
    config.max_memory = 4 << 20;
    config.max_loops = INT64_MAX;
    game_start(&g, &config);
    assert_int_equal(hero_fire(&g, "Hoard"), CY_OUT_OF_MEMORY);
    expect_error(&g, "the limit is 4194304 bytes");
    assert_true(g.memory.peak <= config.max_memory);
    expect_ok(&g, cy_destroy(g.world, g.hero));
    g.hero = cy_spawn(g.world, "BP_Hero");
    expect_ok(&g, count_to(&g, 3));
    game_close(&g);
}

TEST(a_config_of_another_size_is_read_as_far_as_it_goes) {
    game g;
    cy_config config = game_config(&g);
    config.max_memory = 1;
    assert_null(cy_open(&config));
    config.size = offsetof(cy_config, max_memory);
    game_start(&g, &config);
    game_close(&g);
    config.size = 0;
    assert_null(cy_open(&config));
    assert_string_equal(g.code, "bad-config");

    cy_world *world = cy_open(NULL);
    assert_string_equal(cy_last_error(world), "");
    assert_non_null(strchr(cy_version(), '.'));
    cy_close(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loop_limit_is_the_same_for_every_call),
        cmocka_unit_test(the_interrupt_stops_an_endless_loop),
        cmocka_unit_test(the_interrupt_ends_a_tick_of_many_objects),
        cmocka_unit_test(the_memory_cap_contains_a_hoarder),
        cmocka_unit_test(a_config_of_another_size_is_read_as_far_as_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
