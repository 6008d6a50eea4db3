#include "hero.h"

static int64_t add(const game *g, cy_object object, size_t input_count) {
    cy_value inputs[] = {cy_from_int(1), cy_from_int(2)}, sum;
    expect_ok(g, cy_send(g->world, object, hero_handle(g, "Add"), inputs, input_count, &sum, 1));
    assert_int_equal(sum.tag, CY_INT);
    return sum.as.integer;
}

TEST(an_object_is_made_played_and_destroyed) {
    game g;
    game_open(&g);
    g.hero = cy_create(g.world, "BP_Hero");
    expect_ok(&g, hero_set(&g, "Title", cy_from_string("knight")));
    expect_ok(&g, cy_tick(g.world, 1));
    expect_ok(&g, cy_begin_play(g.world, g.hero));
    expect_ok(&g, cy_begin_play(g.world, g.hero));
    expect_ok(&g, cy_tick(g.world, 0.5));
    assert_true(hero_get(&g, "Age").as.real == 0.5);
    assert_true(cy_is_a(g.world, g.hero, "Actor") && !cy_is_a(g.world, g.hero, "BP_Twin"));
    expect_ok(&g, cy_set_user(g.world, g.hero, &g));
    assert_ptr_equal(cy_user(g.world, g.hero), &g);
    expect_ok(&g, cy_destroy(g.world, g.hero));
    assert_string_equal(g.printed, "knight;bye;");

    assert_null(cy_user(g.world, cy_spawn(g.world, "BP_Hero")));
    assert_null(cy_user(g.world, g.hero));
    assert_false(cy_is_a(g.world, g.hero, "Actor"));
    expect_invalid(&g, cy_destroy(g.world, g.hero), "destroyed");
    expect_invalid(&g, cy_begin_play(g.world, 0), "None");
    expect_invalid(&g, cy_set_user(g.world, g.hero, &g), "destroyed");
    expect_invalid(&g, hero_fire(&g, "Nap"), "destroyed");
    assert_int_equal(hero_get(&g, "Age").tag, CY_NOTHING);
    game_close(&g);
}

TEST(a_plain_object_lives_until_it_is_destroyed) {
    game g;
    game_open(&g);
    cy_object note = cy_spawn(g.world, "BP_Note");
    expect_ok(&g, cy_tick(g.world, 1));
    assert_true(cy_is_a(g.world, note, "BP_Note"));
    expect_ok(&g, cy_destroy(g.world, note));
    assert_false(cy_is_a(g.world, note, "BP_Note"));
    game_close(&g);
}

TEST(each_object_of_mixed_classes_gets_its_own_tick) {
    game g;
    game_open(&g);
    cy_object objects[6];
    for (size_t i = 0; i < 6; i++)
        objects[i] = cy_spawn(g.world, i % 2 ? "BP_Twin" : "BP_Hero");
    expect_ok(&g, cy_destroy(g.world, g.hero));
    expect_ok(&g, cy_tick(g.world, 1));
    expect_ok(&g, cy_tick(g.world, 1));
    for (size_t i = 0; i < 6; i++) {
        g.hero = objects[i];
        assert_true(hero_get(&g, "Age").as.real == (i % 2 ? 0 : 2));
        assert_int_equal(hero_get(&g, "Health").as.integer, i % 2 ? 1 : 100);
    }
    game_close(&g);
}

TEST(functions_events_and_dispatchers_are_sent) {
    game g;
    game_open(&g);
    assert_int_equal(add(&g, g.hero, 2), 3);
    assert_int_equal(add(&g, g.hero, 1), 11);
    cy_object twin = cy_spawn(g.world, "BP_Twin");
    assert_true(add(&g, twin, 2) == -1 && add(&g, twin, 0) == -1);

    cy_value value = cy_from_int(21);
    expect_ok(&g, cy_send(g.world, 0, cy_find(g.world, "BP_Maths", "Twice"), &value, 1, &value, 1));
    assert_int_equal(value.as.integer, 42);

    cy_value outputs[3] = {cy_from_string("a ")};
    for (int i = 0; i < 2; i++) // The second takes what the first gave
        expect_ok(&g, cy_send(g.world, g.hero, hero_handle(&g, "Show"), outputs, 1, outputs, 3));
    assert_string_equal(outputs[0].as.string, "a squiresquire");
    assert_int_equal(outputs[1].as.integer, 100);
    assert_int_equal(cy_member(outputs[2], "Weight").as.integer, 3);

    g.printed[0] = '\0';
    value = cy_from_string("ho");
    expect_ok(&g, cy_send(g.world, g.hero, hero_handle(&g, "Say"), &value, 1, NULL, 0));
    expect_ok(&g, cy_send(g.world, g.hero, hero_handle(&g, "Shouted"), &value, 1, NULL, 0));
    expect_ok(&g, hero_fire(&g, "Vanish"));
    assert_string_equal(g.printed, "ho;ho;bye;");
    assert_false(cy_is_a(g.world, g.hero, "Actor"));
    game_close(&g);
}

TEST(scalars_cost_no_allocation) {
    game g;
    game_open(&g);
    cy_handle health = hero_handle(&g, "Health");
    add(&g, g.hero, 2);
    size_t before = g.memory.allocations;
    for (int i = 0; i < 10000; i++) {
        expect_ok(&g, cy_set(g.world, g.hero, health, cy_from_int(add(&g, g.hero, 2))));
        assert_int_equal(cy_get(g.world, g.hero, health).as.integer, 3);
        expect_ok(&g, cy_tick(g.world, 0.1));
    }
    assert_int_equal(g.memory.allocations, before);
    game_close(&g);
}

TEST(mistakes_are_named) {
    game g;
    game_open(&g);
    cy_world *world = g.world;
    cy_handle sum = hero_handle(&g, "Add");
    cy_value values[3] = {cy_from_int(1), cy_from_string("two")}, output = cy_from_int(1);
    expect_invalid(&g, cy_send(world, g.hero, sum, values, 2, &output, 1),
                   "input B of BP_Hero.Add: expected int");
    assert_int_equal(output.tag, CY_NOTHING);
    expect_invalid(&g, cy_send(world, g.hero, sum, values, 3, NULL, 0), "too many inputs");
    expect_invalid(&g, cy_send(world, g.hero, sum, NULL, 0, values, 2), "too many outputs");
    expect_invalid(&g, cy_send(world, g.hero, sum, NULL, 2, NULL, 0), "`inputs` is NULL");
    expect_invalid(&g, cy_send(world, g.hero, sum, NULL, 0, NULL, 1), "`outputs` is NULL");
    expect_invalid(&g, cy_send(world, 0, sum, NULL, 0, NULL, 0), "None");
    expect_invalid(&g, cy_send(world, g.hero, 0, NULL, 0, NULL, 0), "not one that cy_find gave");
    expect_invalid(&g, cy_send(world, g.hero, 999, NULL, 0, NULL, 0), "not one that cy_find gave");
    expect_invalid(&g, hero_fire(&g, "Health"), "is a variable");
    expect_invalid(&g, cy_tick(world, -1), "negative");
    expect_invalid(&g, cy_reload(world, 64), "unknown flag");
    expect_invalid(&g, cy_load(world, NULL), "`path` is NULL");
    expect_invalid(&g, cy_on_reload(world, NULL, NULL), "`listener` is NULL");
    assert_int_equal(hero_handle(&g, "Wealth"), 0);
    expect_error(&g, "BP_Hero has no variable, function, event or dispatcher called Wealth");
    assert_int_equal(cy_spawn(world, "BP_Nobody"), 0);
    expect_error(&g, "no class called BP_Nobody");
    assert_int_equal(hero_handle(&g, "Helth"), 0);
    expect_error(&g, "did you mean \"Health\"?");
    assert_int_equal(hero_handle(&g, "Haord"), 0);
    expect_error(&g, "did you mean \"Hoard\"?");
    assert_int_equal(cy_spawn(world, "BP_Heor"), 0);
    expect_error(&g, "did you mean \"BP_Hero\"?");
    assert_int_equal(cy_find(world, "BP_Heor", "Health"), 0);
    expect_error(&g, "did you mean \"BP_Hero\"?");
    assert_int_equal(cy_spawn(world, "BP_Maths"), 0);
    expect_error(&g, "is a library");
    assert_int_equal(cy_spawn(world, NULL), 0);
    expect_error(&g, "`class_name` is NULL");

    g.hero = cy_spawn(world, "BP_Note");
    expect_invalid(&g, hero_fire(&g, "Nap"), "the handle is for BP_Hero.Nap, but the object is a BP_Note");
    expect_invalid(&g, hero_set(&g, "Health", cy_from_int(1)), "but the object is a BP_Note");
    game_close(&g);
}

TEST(a_null_world_is_an_error) {
    cy_value value = cy_from_int(1);
    cy_status statuses[] = {cy_tick(NULL, 1),          cy_begin_play(NULL, 1),
                            cy_destroy(NULL, 1),       cy_set_user(NULL, 1, NULL),
                            cy_set(NULL, 1, 1, value), cy_send(NULL, 1, 1, NULL, 0, NULL, 0),
                            cy_load(NULL, "a"),        cy_load_memory(NULL, "a", "", 0),
                            cy_reload(NULL, 0),        cy_on_reload(NULL, NULL, NULL)};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        assert_int_equal(statuses[i], CY_INVALID);
    assert_false(cy_spawn(NULL, "a") || cy_create(NULL, "a") || cy_find(NULL, "a", "b") ||
                 cy_keep(NULL, value) || cy_is_a(NULL, 1, "a") || cy_user(NULL, 1));
    assert_true(cy_get(NULL, 1, 1).tag == CY_NOTHING && cy_kept_value(NULL, 1).tag == CY_NOTHING);
    assert_string_equal(cy_last_error(NULL), "the world is NULL");
    cy_drop(NULL, 1);
    cy_close(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_is_made_played_and_destroyed),
        cmocka_unit_test(a_plain_object_lives_until_it_is_destroyed),
        cmocka_unit_test(each_object_of_mixed_classes_gets_its_own_tick),
        cmocka_unit_test(functions_events_and_dispatchers_are_sent),
        cmocka_unit_test(scalars_cost_no_allocation),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_null_world_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
