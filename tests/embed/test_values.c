#include "hero.h"

static const cy_value NOTHING = {CY_NOTHING};

TEST(scalars_and_strings_go_in_and_come_out) {
    game g;
    game_open(&g);
    expect_ok(&g, hero_set(&g, "Health", cy_from_int(INT32_MIN)));
    assert_true(hero_get(&g, "health").as.integer == INT32_MIN);
    expect_ok(&g, hero_set(&g, "Speed", cy_from_int(3)));
    assert_true(hero_get(&g, "Speed").tag == CY_REAL && hero_get(&g, "Speed").as.real == 3);
    expect_ok(&g, hero_set(&g, "Mood", cy_from_string("Angry")));
    assert_int_equal(hero_get(&g, "Mood").as.integer, 1);
    expect_ok(&g, hero_set(&g, "Kind", cy_from_string("BP_Twin")));
    assert_string_equal(hero_get(&g, "Kind").as.string, "BP_Twin");
    expect_ok(&g, hero_set(&g, "Title", cy_from_string("Sir Éric")));
    expect_ok(&g, hero_set(&g, "Title", cy_from_string(hero_get(&g, "Title").as.string + 4)));
    assert_string_equal(hero_get(&g, "Title").as.string, "Éric");

    cy_object twin = cy_spawn(g.world, "BP_Twin");
    expect_ok(&g, hero_set(&g, "Friend", cy_from_object(twin)));
    assert_int_equal(hero_get(&g, "Friend").as.object, twin);
    expect_ok(&g, cy_destroy(g.world, twin));
    assert_int_equal(hero_get(&g, "Friend").as.object, 0);
    game_close(&g);
}

TEST(nothing_is_the_default) {
    game g;
    game_open(&g);
    g.hero = cy_spawn(g.world, "BP_Twin");
    expect_ok(&g, hero_set(&g, "Health", cy_from_int(1)));
    expect_ok(&g, hero_set(&g, "Health", NOTHING));
    assert_int_equal(hero_get(&g, "Health").as.integer, 7);
    expect_ok(&g, hero_set(&g, "Hand", ITEMS(NOTHING, cy_from_int(8))));
    assert_string_equal(cy_member(hero_get(&g, "Hand"), "Label").as.string, "stick");
    assert_int_equal(cy_member(hero_get(&g, "Hand"), "Weight").as.integer, 8);
    game_close(&g);
}

TEST(structs_and_containers_are_seen_in_place) {
    game g;
    game_open(&g);
    expect_ok(&g, hero_set(&g, "Home", cy_from_struct(&(cy_vector){1, 2, 3})));
    assert_true(((const cy_vector *)hero_get(&g, "Home").as.data)->z == 3);
    expect_ok(&g, hero_set(&g, "Bag", ITEMS(ITEMS(cy_from_string("rope")), cy_from_literal("(Weight=9)"))));
    cy_value bag = hero_get(&g, "Bag");
    assert_int_equal(cy_count(bag), 2);
    assert_string_equal(cy_member(cy_item(bag, 0), "Label").as.string, "rope");
    assert_int_equal(cy_item(bag, 2).tag, CY_NOTHING);
    assert_int_equal(cy_member(bag, "Label").tag, CY_NOTHING);
    assert_int_equal(cy_member(cy_item(bag, 0), NULL).tag, CY_NOTHING);
    assert_int_equal(cy_item_key(bag, 0).tag, CY_NOTHING);
    assert_int_equal(cy_count(cy_from_int(4)), 0);
    // From a view of the very variable
    expect_ok(&g, hero_set(&g, "Bag", ITEMS(cy_item(bag, 1))));
    assert_int_equal(cy_member(cy_item(hero_get(&g, "Bag"), 0), "Weight").as.integer, 9);

    expect_ok(&g, hero_set(&g, "Seen", ITEMS(cy_from_string("a"), cy_from_string("b"), cy_from_string("A"))));
    assert_int_equal(cy_count(hero_get(&g, "Seen")), 2);
    assert_string_equal(cy_item(hero_get(&g, "Seen"), 1).as.string, "b");
    expect_ok(&g, hero_set(&g, "Prices", ITEMS(cy_from_string("pie"), cy_from_int(4))));
    assert_string_equal(cy_item_key(hero_get(&g, "Prices"), 0).as.string, "pie");
    assert_int_equal(cy_item(hero_get(&g, "Prices"), 0).as.integer, 4);
    expect_ok(&g, hero_set(&g, "Scores", cy_from_literal("(5,6)")));
    expect_ok(&g, hero_set(&g, "Times", hero_get(&g, "Scores")));
    assert_true(cy_item(hero_get(&g, "Times"), 1).as.real == 6);
    game_close(&g);
}

TEST(a_value_that_does_not_fit_changes_nothing) {
    game g;
    game_open(&g);
    expect_ok(&g, hero_set(&g, "Scores", ITEMS(cy_from_int(1))));
    cy_object note = cy_spawn(g.world, "BP_Note");
    const struct {
        const char *variable;
        cy_value value;
        const char *words;
    } cases[] = {
        {"Health", cy_from_real(1), "BP_Hero.Health: expected int, but got a real"},
        {"Health", cy_from_int(INT64_C(1) << 31), "2147483648 is out of range for int"},
        {"Health", cy_from_bool(true), "but got a bool"},
        {"Health", {(cy_tag)15}, "unknown tag"},
        {"Health", cy_from_literal("many"), "many"},
        {"Level", cy_from_int(256), "out of range for byte"},
        {"Speed", cy_from_real(1e300), "out of range for float"},
        {"Mood", cy_from_int(2), "out of range for EMood"},
        {"Mood", cy_from_string("Glad"), "no enumerator called Glad"},
        {"Title", cy_from_string(NULL), "NULL"},
        {"Title", cy_from_string("caf\xe9"), "not UTF-8"},
        {"Friend", cy_from_object(note), "the object is a BP_Note"},
        {"Kind", cy_from_string("BP_Note"), "but got the class BP_Note"},
        {"Kind", cy_from_string("BP_Nobody"), "no class called BP_Nobody"},
        {"Hand", cy_from_struct(&g), "Item is not a C struct"},
        {"Hand", hero_get(&g, "Home"), "expected Item, but got Vector"},
        {"Hand", ITEMS(NOTHING, NOTHING, NOTHING), "Item has 2 members"},
        {"Scores", ITEMS(cy_from_int(2), cy_from_string("x")), "item 1: expected int, but got a string"},
        {"Scores", cy_from_items(NULL, 1), "NULL"},
        {"Prices", ITEMS(cy_from_string("pie")), "odd number"},
        {"Shouted", NOTHING, "not a variable"},
        {"Add", NOTHING, "not a variable"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_invalid(&g, hero_set(&g, cases[i].variable, cases[i].value), cases[i].words);
    assert_int_equal(hero_get(&g, "Health").as.integer, 100);
    assert_string_equal(hero_get(&g, "Title").as.string, "squire");
    assert_int_equal(cy_count(hero_get(&g, "Scores")), 1);
    assert_int_equal(cy_item(hero_get(&g, "Scores"), 0).as.integer, 1);
    game_close(&g);
}

TEST(worlds_share_nothing_through_views) {
    game g, other;
    game_open(&g);
    game_open(&other);
    expect_ok(&other, hero_set(&other, "Seen", ITEMS(cy_from_string("far"))));
    expect_ok(&g, hero_set(&g, "Seen", hero_get(&other, "Seen")));
    expect_invalid(&g, hero_set(&g, "Hand", hero_get(&other, "Hand")), "another world's");
    assert_int_equal(cy_keep(g.world, hero_get(&other, "Seen")), 0);
    game_close(&other);
    assert_string_equal(cy_item(hero_get(&g, "Seen"), 0).as.string, "far");
    game_close(&g);
}

TEST(a_kept_value_follows_reloads_until_it_is_dropped) {
    game g;
    game_open(&g);
    expect_ok(&g, hero_set(&g, "Bag", ITEMS(ITEMS(cy_from_string("rope")))));
    cy_kept bag = cy_keep(g.world, hero_get(&g, "Bag"));
    assert_true(cy_keep(g.world, hero_get(&g, "Prices"))); // Left for cy_close
    expect_ok(&g, cy_destroy(g.world, g.hero));
    expect_ok(&g, game_edit(&g, HERO_FOLDER "/Item.bp.json", "[",
                            "[{\"name\": \"Cost\", \"type\": \"int\", \"default\": 5},"));
    expect_ok(&g, cy_reload(g.world, 0));
    cy_value item = cy_item(cy_kept_value(g.world, bag), 0);
    assert_string_equal(cy_member(item, "Label").as.string, "rope");
    assert_int_equal(cy_member(item, "Cost").as.integer, 5);
    cy_drop(g.world, bag);
    assert_int_equal(cy_kept_value(g.world, bag).tag, CY_NOTHING);
    expect_error(&g, "dropped");
    cy_drop(g.world, bag);
    expect_error(&g, "dropped");
    assert_int_equal(cy_keep(g.world, cy_from_int(1)), 0);
    expect_error(&g, "not a view");
    game_close(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_and_strings_go_in_and_come_out),
        cmocka_unit_test(nothing_is_the_default),
        cmocka_unit_test(structs_and_containers_are_seen_in_place),
        cmocka_unit_test(a_value_that_does_not_fit_changes_nothing),
        cmocka_unit_test(worlds_share_nothing_through_views),
        cmocka_unit_test(a_kept_value_follows_reloads_until_it_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
