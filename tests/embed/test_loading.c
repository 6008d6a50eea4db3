#include "hero.h"

#define HERO_FILE HERO_FOLDER "/BP_Hero.bp.json"
#define MATHS_FILE HERO_FOLDER "/BP_Maths.bp.json"

static void reload_edited(const game *g, const char *path, const char *before, const char *after) {
    expect_ok(g, game_edit(g, path, before, after));
    expect_ok(g, cy_reload(g->world, 0));
}

TEST(a_variables_handle_follows_renames_and_removal) {
    game g;
    game_open(&g);
    const char *declaration = "{\"name\": \"Speed\", \"type\": \"float\"},";
    cy_handle speed = hero_handle(&g, "Speed"), prices = hero_handle(&g, "Prices");
    assert_int_equal(hero_handle(&g, "speed"), speed);
    expect_ok(&g, cy_set(g.world, g.hero, speed, cy_from_real(2)));
    expect_ok(&g, cy_set(g.world, g.hero, prices, cy_from_literal("((\"pie\",4))")));
    reload_edited(&g, HERO_FILE, declaration,
                  "{\"name\": \"Speed2\", \"type\": \"Transform\"},"
                  "{\"name\": \"Pace\", \"formerNames\": [\"Speed\"], \"type\": \"double\"},");
    assert_true(cy_get(g.world, g.hero, speed).as.real == 2);
    assert_int_equal(cy_item(cy_get(g.world, g.hero, prices), 0).as.integer, 4);
    reload_edited(&g, HERO_FILE, declaration, "");
    expect_invalid(&g, cy_set(g.world, g.hero, speed, cy_from_real(1)), "BP_Hero no longer has Pace");
    reload_edited(&g, HERO_FILE, declaration, declaration);
    assert_int_equal(cy_get(g.world, g.hero, speed).tag, CY_REAL);
    game_close(&g);
}

static cy_status send_21(const game *g, cy_handle function, int64_t expected) {
    cy_value value = cy_from_int(21);
    cy_status status = cy_send(g->world, 0, function, &value, 1, &value, 1);
    assert_true(status != CY_OK || value.as.integer == expected);
    return status;
}

TEST(a_functions_handle_follows_edits_and_outlasts_failures) {
    game g;
    game_open(&g);
    cy_handle twice = cy_find(g.world, "BP_Maths", "Twice");
    reload_edited(&g, MATHS_FILE, "\"B\": 2", "\"B\": 3");
    expect_ok(&g, send_21(&g, twice, 63));
    expect_ok(&g, game_edit(&g, MATHS_FILE, "\"type\": \"int\"", "\"type\": \"Vector\""));
    assert_int_equal(cy_reload(g.world, 0), CY_REFUSED);
    expect_error(&g, "BP_Maths.bp.json");
    expect_ok(&g, send_21(&g, twice, 63));
    reload_edited(&g, MATHS_FILE, "\"Twice\"", "\"Double\", \"id\": \"Twice\"");
    expect_ok(&g, send_21(&g, twice, 42));
    reload_edited(&g, MATHS_FILE, "\"Twice\"", "\"Other\"");
    expect_invalid(&g, send_21(&g, twice, 0), "BP_Maths no longer has Double");
    reload_edited(&g, MATHS_FILE, "", "");
    expect_ok(&g, cy_reload(g.world, CY_RELOAD_FORCE | CY_RELOAD_PURGE));
    expect_ok(&g, send_21(&g, twice, 42));
    game_close(&g);
}

static void listen(void *user, const cy_reload_info *info) {
    game *g = user;
    game_print(g, info->stage == CY_RELOAD_BEFORE  ? "before"
                  : info->stage == CY_RELOAD_AFTER ? "after"
                                                   : "not");
    for (size_t i = 0; i < info->parked.count; i++)
        game_print(g, info->parked.names[i]);
    assert_int_equal(info->changed_files.count, 1);
    assert_int_equal(hero_get(g, "Health").as.integer, 100);
    cy_value inputs[] = {cy_from_int(1), cy_from_int(2)};
    expect_invalid(g, cy_send(g->world, g->hero, hero_handle(g, "Add"), inputs, 2, NULL, 0), "listener");
    expect_invalid(g, hero_set(g, "Health", inputs[0]), "listener");
    expect_invalid(g, cy_reload(g->world, 0), "listener");
    cy_close(g->world);
    expect_error(g, "listener");
}

TEST(listeners_may_read_but_not_change) {
    game g;
    game_open(&g);
    expect_ok(&g, cy_on_reload(g.world, listen, &g));
    expect_ok(&g, cy_reload(g.world, 0));
    reload_edited(&g, HERO_FILE, "{\"name\": \"Speed\", \"type\": \"float\"},", "");
    expect_ok(&g, game_edit(&g, MATHS_FILE, "\"type\": \"int\"", "\"type\": \"Vector\""));
    assert_int_equal(cy_reload(g.world, 0), CY_REFUSED);
    assert_string_equal(g.printed, "before;after;BP_Hero.Speed;before;not;");
    game_close(&g);
}

typedef struct archive {
    game game; // First, since the callbacks share one pointer
    const char *text;
} archive;

static bool read_archive(void *user, const char *path, cy_sink *sink, void *sink_user) {
    const char *text = strcmp(path, "pak:/Box.bp.json") == 0 ? ((archive *)user)->text : NULL;
    for (const char *at = text; at && *at; at++)
        if (!sink(sink_user, at, 1))
            return false;
    return text != NULL;
}

TEST(the_host_may_supply_every_file) {
    archive a = {.text = "{\"cyanotype\": 1, \"class\": \"Box\"}"};
    game *g = &a.game;
    cy_config config = game_config(g);
    config.read_file = read_archive;
    g->world = cy_open(&config);
    const char *on_disk[] = {HERO_FOLDER, MATHS_FILE, "-"};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(cy_load(g->world, on_disk[i]), CY_UNREADABLE);
        expect_error(g, on_disk[i]);
    }
    expect_ok(g, cy_load(g->world, "pak:/Box.bp.json"));
    expect_ok(g, cy_reload(g->world, 0));
    cy_object box = cy_spawn(g->world, "Box");
    const char *broken[] = {NULL, "{\"cyanotype\": 1,"};
    for (size_t i = 0; i < 2; i++) {
        a.text = broken[i];
        assert_int_equal(cy_reload(g->world, 0), CY_UNREADABLE);
        expect_error(g, "pak:/Box.bp.json");
    }
    a.text =
        "{\"cyanotype\": 1, \"class\": \"Box\", \"variables\": [{\"name\": \"Open\", \"type\": \"bool\"}]}";
    expect_ok(g, cy_reload(g->world, 0));
    assert_int_equal(cy_get(g->world, box, cy_find(g->world, "Box", "Open")).tag, CY_BOOL);
    game_close(g);
}

TEST(memory_may_hold_fenced_utf_16) {
    static const char text[] =
        "My box\r\n```json\r\n{\"cyanotype\": 1, \"class\": \"Box\",\r\n"
        "\"variables\": [{\"name\": \"N\", \"type\": \"int\", \"default\": 7}]}\r\n```\r\n";
    char wide[2 * sizeof text] = "\xFF\xFE";
    for (size_t i = 0; text[i]; i++)
        wide[2 + 2 * i] = text[i];
    game g;
    game_open(&g);
    expect_ok(&g, cy_load_memory(g.world, "Box.bp.json", wide, sizeof wide));
    expect_ok(&g, cy_reload(g.world, 0));
    cy_object box = cy_spawn(g.world, "Box");
    assert_int_equal(cy_get(g.world, box, cy_find(g.world, "Box", "N")).as.integer, 7);
    game_close(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variables_handle_follows_renames_and_removal),
        cmocka_unit_test(a_functions_handle_follows_edits_and_outlasts_failures),
        cmocka_unit_test(listeners_may_read_but_not_change),
        cmocka_unit_test(the_host_may_supply_every_file),
        cmocka_unit_test(memory_may_hold_fenced_utf_16),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
