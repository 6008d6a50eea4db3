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
    assert_true(g.peak <= config.max_memory);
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

// Each step either works, or says that memory ran out and works when it is tried again.
#define STEP(succeeds)                               \
    if (!(succeeds)) {                               \
        assert_true(g->allocations >= g->failing);   \
        expect_error(g, "out of memory");            \
        if (!(succeeds))                             \
            fail_msg("%s", cy_last_error(g->world)); \
    }

static bool works(cy_status status) {
    assert_true(status == CY_OK || status == CY_OUT_OF_MEMORY);
    return status == CY_OK;
}

static void ignore_reload(void *user, const cy_reload_info *info) {
    (void)user, (void)info;
}

static void load_a_little(game *g) {
    STEP(works(cy_on_reload(g->world, ignore_reload, NULL)))
    STEP(works(cy_load(g->world, HERO_FOLDER "/BP_Maths.bp.json")))
    STEP(works(cy_reload(g->world, 0)))
    cy_handle twice;
    STEP(twice = cy_find(g->world, "BP_Maths", "Twice"))
    STEP(works(game_edit(g, HERO_FOLDER "/BP_Maths.bp.json", "\"B\": 2", "\"B\": 3")))
    STEP(works(cy_reload(g->world, 0)))
    cy_value input = cy_from_int(5), output;
    STEP(works(cy_send(g->world, 0, twice, &input, 1, &output, 1)))
    assert_int_equal(output.as.integer, 15);
}

static void play_a_little(game *g) {
    cy_world *world = g->world;
    cy_handle bag, prices, show;
    cy_kept kept;
    cy_value prefix = cy_from_string("a "), outputs[3];
    STEP(g->hero = cy_spawn(world, "BP_Hero"))
    STEP(cy_spawn(world, "BP_Note"))
    STEP(works(cy_set_user(world, g->hero, g)))
    STEP(bag = hero_handle(g, "Bag"))
    STEP(prices = hero_handle(g, "Prices"))
    STEP(show = hero_handle(g, "Show"))
    STEP(works(cy_set(world, g->hero, bag, ITEMS(ITEMS(prefix), cy_from_literal("(Label=\"b\")")))))
    STEP(works(cy_set(world, g->hero, prices, ITEMS(prefix, cy_from_int(1)))))
    STEP(kept = cy_keep(world, cy_get(world, g->hero, bag)))
    STEP(works(cy_send(world, g->hero, show, &prefix, 1, outputs, 3)))
    assert_string_equal(outputs[0].as.string, "a squire");
    assert_string_equal(cy_member(cy_item(cy_kept_value(world, kept), 1), "Label").as.string, "b");
    STEP(works(cy_tick(world, 1)))
}

TEST(any_allocation_may_fail_while_opening_and_loading) {
    game g;
    size_t failing = 0;
    do {
        cy_config config = game_config(&g);
        g.failing = ++failing;
        g.world = cy_open(&config);
        if (g.world)
            load_a_little(&g);
        game_close(&g);
    } while (g.allocations >= failing);
}

TEST(any_allocation_may_fail_while_playing) {
    game g;
    size_t skipped = 0;
    do {
        game_open(&g);
        g.failing = g.allocations + ++skipped;
        play_a_little(&g);
        game_close(&g);
    } while (g.allocations >= g.failing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_loop_limit_is_the_same_for_every_call),
        cmocka_unit_test(the_interrupt_stops_an_endless_loop),
        cmocka_unit_test(the_interrupt_ends_a_tick_of_many_objects),
        cmocka_unit_test(the_memory_cap_contains_a_hoarder),
        cmocka_unit_test(a_config_of_another_size_is_read_as_far_as_it_goes),
        cmocka_unit_test(any_allocation_may_fail_while_opening_and_loading),
        cmocka_unit_test(any_allocation_may_fail_while_playing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
