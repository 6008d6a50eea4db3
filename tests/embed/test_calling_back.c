// The public functions, from inside one of the host's own.
#include "hero.h"

static const char GUEST[] =
    "{\"cyanotype\": 1, \"class\": \"BP_Guest\", \"parent\": \"BP_Hero\", \"graphs\": ["
    "{\"function\": \"Knock\", \"nodes\": ["
    "  {\"id\": \"entry\", \"node\": \"Entry\", \"next\": {\"then\": \"visit\"}},"
    "  {\"id\": \"visit\", \"node\": \"Call\", \"owner\": \"Game\", \"target\": \"Visit\"}]},"
    "{\"function\": \"Enter\", \"outputs\": [{\"name\": \"Words\", \"type\": \"string\"},"
    "                                      {\"name\": \"Held\", \"type\": \"Item\"}], \"nodes\": ["
    "  {\"id\": \"entry\", \"node\": \"Entry\", \"next\": {\"then\": \"knock\"}},"
    "  {\"id\": \"knock\", \"node\": \"Call\", \"target\": \"Knock\", \"next\": {\"then\": \"return\"}},"
    "  {\"id\": \"title\", \"node\": \"Get\", \"target\": \"Title\"},"
    "  {\"id\": \"hand\", \"node\": \"Get\", \"target\": \"Hand\"},"
    "  {\"id\": \"return\", \"node\": \"Return\", \"from\": {\"Words\": \"title\", \"Held\": \"hand\"}}]}]}";

static void open_with(game *g, cy_callback *visit) {
    cy_config config = game_config(g);
    config.max_depth = 20; // Sanitized, the interpreter takes a lot of the C stack
    game_start(g, &config);
    expect_ok(g, cy_add_function(g->world, "Game.Visit()", visit, g));
    expect_ok(g, cy_load_memory(g->world, "guest.bp.json", GUEST, sizeof GUEST - 1));
    expect_ok(g, cy_reload(g->world, 0));
    g->hero = cy_spawn(g->world, "BP_Guest");
}

static cy_status send_guest(const game *g, const char *name, cy_value *outputs, size_t count) {
    return cy_send(g->world, g->hero, cy_find(g->world, "BP_Guest", name), NULL, 0, outputs, count);
}

static void rename_guest(cy_call *call, void *user) {
    game *g = user;
    cy_value value = cy_from_string("old ");
    expect_ok(g, cy_send(cy_call_world(call), g->hero, hero_handle(g, "Show"), &value, 1, &value, 1));
    expect_ok(g, hero_set(g, "Title", value));
    expect_invalid(g, hero_set(g, "Health", value), "expected int");
    expect_invalid(g, cy_tick(g->world, 1), "running");
    cy_close(g->world);
    expect_error(g, "running");
}

TEST(a_refusal_does_not_stop_the_call_around_it) {
    game g;
    open_with(&g, rename_guest);
    cy_value words;
    expect_ok(&g, send_guest(&g, "Knock", NULL, 0));
    expect_ok(&g, send_guest(&g, "Enter", &words, 1));
    assert_string_equal(words.as.string, "old old squire");
    game_close(&g);
}

static void destroy_guest(cy_call *call, void *user) {
    expect_ok(user, cy_destroy(cy_call_world(call), cy_call_object(call)));
}

TEST(the_running_object_may_be_destroyed) {
    game g;
    open_with(&g, destroy_guest);
    cy_value words;
    expect_ok(&g, send_guest(&g, "Enter", &words, 1));
    assert_string_equal(words.as.string, "squire");
    assert_false(cy_is_a(g.world, g.hero, "Actor"));
    g.hero = cy_spawn(g.world, "BP_Guest");
    expect_ok(&g, send_guest(&g, "Knock", NULL, 0));
    assert_false(cy_is_a(g.world, g.hero, "Actor"));
    game_close(&g);
}

static void knock_again(cy_call *call, void *user) {
    (void)call;
    assert_int_equal(send_guest(user, "Knock", NULL, 0), CY_STOPPED);
}

TEST(recursion_through_the_host_is_stopped) {
    game g;
    open_with(&g, knock_again);
    assert_int_equal(send_guest(&g, "Knock", NULL, 0), CY_STOPPED);
    assert_string_equal(g.code, "depth-limit");
    expect_ok(&g, cy_tick(g.world, 1));
    game_close(&g);
}

static void add_cost(cy_call *call, void *user) {
    game *g = user;
    expect_ok(g, game_edit(g, HERO_FOLDER "/Item.bp.json", "[",
                           "[{\"name\": \"Cost\", \"type\": \"int\", \"default\": 5},"));
    expect_ok(g, cy_reload(cy_call_world(call), 0));
    assert_int_equal(cy_member(hero_get(g, "Hand"), "Cost").tag, CY_NOTHING);
}

TEST(a_reload_waits_for_the_call_and_spares_its_outputs) {
    for (size_t output_count = 0; output_count <= 2; output_count += 2) {
        game g;
        open_with(&g, add_cost);
        cy_value outputs[2];
        expect_ok(&g, send_guest(&g, output_count ? "Enter" : "Knock", outputs, output_count));
        assert_int_equal(cy_member(hero_get(&g, "Hand"), "Cost").as.integer, 5);
        if (output_count) {
            assert_string_equal(outputs[0].as.string, "squire");
            assert_string_equal(cy_member(outputs[1], "Label").as.string, "stick");
        }
        game_close(&g);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_does_not_stop_the_call_around_it),
        cmocka_unit_test(the_running_object_may_be_destroyed),
        cmocka_unit_test(recursion_through_the_host_is_stopped),
        cmocka_unit_test(a_reload_waits_for_the_call_and_spares_its_outputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
