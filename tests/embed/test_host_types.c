#include "hosting.h"

typedef enum mood { IDLE = 1, WALKING, DEAD = 10 } mood;

typedef struct body {
    float speed;
    mood feeling;
    int64_t secret; // Not listed
    cy_vector at;
} body;

static void hurry(cy_call *call, void *user) {
    (void)user;
    body changed = *(const body *)cy_input(call, 0).as.data;
    changed.speed *= 2;
    changed.secret++;
    cy_output(call, 0, cy_from_struct(&changed));
}

// What tests/fixtures/host/game/game.host.json was exported from.
static cy_status add_game(game *g) {
    static const cy_struct_member members[] = {{"float Speed = 2", offsetof(body, speed)},
                                               {"Mood Mood", offsetof(body, feeling)},
                                               {"Vector At", offsetof(body, at)}};
    cy_world *world = g->world;
    cy_status status = cy_add_enum(world, "Mood", "Idle = 1, Walking, Dead = 10");
    status = status ? status : cy_add_struct(world, "Body", sizeof(body), members, 3);
    status = status
                 ? status
                 : cy_add_class(
                       world, "Enemy", "Actor",
                       "int Health = 100; Body Body; event Hit(int Damage); dispatcher Died(string Cause)");
    status = status ? status : cy_add_function(world, "pure Game.Hurry(Body Body) -> Body", hurry, NULL);
    status = status ? status : cy_add_function(world, "Game.Shout(string Words = \"Hey!\")", echo, g);
    return status ? status : cy_add_function(world, "latent Game.Fade() -> int Frames", take_ticket, g);
}

static cy_object start_game(game *g, const char *nodes) {
    start(g);
    assert_ok(g, add_game(g));
    assert_ok(g, load_class(g, "'parent':'Enemy',", nodes));
    return spawn(g);
}

static body body_of(game *g, cy_object object) {
    return *(const body *)cy_get(g->world, object, cy_find(g->world, "Enemy", "Body")).as.data;
}

TEST(a_struct_has_the_layout_of_the_host_and_keeps_unlisted_bytes) {
    game g;
    cy_object object = start_game(
        &g,
        "{'id':'a','node':'Set','target':'Body','from':{'Body':'fast'}},{'id':'old','node':'Get','target':'Body'},"
        "{'id':'fast','node':'Call','target':'Hurry','from':{'Body':'old'}},"
        "{'id':'anew','node':'CustomEvent','target':'Anew','next':{'then':'b'}},"
        "{'id':'b','node':'Set','target':'Body','from':{'Body':'make'}},"
        "{'id':'make','node':'MakeStruct','target':'Body','values':{'Mood':'Dead'}}");
    assert_int_equal(body_of(&g, object).feeling, IDLE);
    fire(&g, object, "Go");
    assert_ok(&g, cy_reload(g.world, CY_RELOAD_FORCE));
    fire(&g, object, "Go");
    assert_true(body_of(&g, object).speed == 8);
    assert_int_equal(body_of(&g, object).secret, 2);
    fire(&g, object, "Anew");
    assert_int_equal(body_of(&g, object).feeling, DEAD);
    assert_int_equal(body_of(&g, object).secret, 0);
    cy_close(g.world);
}

TEST(a_struct_that_c_could_not_have_is_refused) {
    static const struct {
        cy_struct_member second;
        const char *error;
    } cases[] = {{{"int B", 16}, "outside"},       {{"Vector B", 8}, "outside"},
                 {{"int B", 10}, "misaligned"},    {{"int B", 4}, "overlap"},
                 {{"string B", 8}, "cannot hold"}, {{"Thing B", 8}, "not known"},
                 {{"int A", 8}, "two members"},    {{"int B", SIZE_MAX}, "outside"},
                 {{NULL, 8}, "no declaration"},    {{"int B = x", 8}, "default of B"}};
    game g;
    start(&g);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cy_struct_member members[] = {{"double A", 0}, cases[i].second};
        assert_int_equal(cy_add_struct(g.world, "Pair", 16, members, 2), CY_INVALID);
        assert_holds(cy_last_error(g.world), cases[i].error);
    }
    assert_int_equal(cy_add_struct(g.world, "Pair", 0, NULL, 0), CY_INVALID);
    // Its unlisted bytes could be a pointer, but where it lies in the other shows that they are not.
    assert_ok(&g, cy_add_struct(g.world, "Pair", 16, &(cy_struct_member){"int A", 0}, 1));
    assert_ok(&g, cy_add_struct(g.world, "Outer", 20, &(cy_struct_member){"Pair Inner", 4}, 1));
    cy_close(g.world);
}

TEST(a_name_that_is_taken_is_refused) {
    game g;
    start_game(&g, SAY("a", "a"));
    static const char *const names[] = {"Mood",    "body", "Enemy", "Vector",    "Actor",
                                        "BP_Test", "int",  "",      "Array<int>"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_int_equal(cy_add_enum(g.world, names[i], "A"), CY_INVALID);
        assert_int_equal(cy_add_struct(g.world, names[i], 4, NULL, 0), CY_INVALID);
        assert_int_equal(cy_add_class(g.world, names[i], "Object", NULL), CY_INVALID);
    }
    assert_int_equal(load_json(&g, "Body.bp.json", "{'cyanotype':1,'struct':'Body','members':[]}"),
                     CY_REFUSED);
    assert_holds(cy_last_error(g.world), "Body");
    cy_close(g.world);
}

TEST(bad_enums_and_classes_are_refused_and_may_be_tried_again) {
    static const char *const enums[] = {"", "A,,B", "A = x", "A, a", "A = 2147483647, B"};
    static const char *const classes[] = {"int",
                                          "Thing T",
                                          "event E",
                                          "event E() -> int",
                                          "event ReceiveTick()",
                                          "int A; float A",
                                          "int D; dispatcher D()"};
    game g;
    start(&g);
    for (size_t i = 0; i < sizeof enums / sizeof *enums; i++)
        assert_int_equal(cy_add_enum(g.world, "E", enums[i]), CY_INVALID);
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        assert_int_equal(cy_add_class(g.world, "C", "Actor", classes[i]), CY_INVALID);
    assert_int_equal(cy_add_class(g.world, "C", "Missing", ""), CY_INVALID);
    assert_ok(&g, cy_add_enum(g.world, "E", "A = -1, B"));
    assert_ok(&g, cy_add_class(g.world, "C", "Actor", "C Next; Array<E> Es;"));
    assert_ok(&g, cy_add_class(g.world, "D", "C", NULL));
    assert_true(cy_is_a(g.world, cy_spawn(g.world, "D"), "Actor"));
    cy_close(g.world);
}

#define DIE "{'id':'a','node':'CallDispatcher','target':'Died','values':{'Cause':'fall'}}"

TEST(blueprints_inherit_variables_events_and_dispatchers) {
    game g;
    cy_object object = start_game(
        &g,
        DIE ",{'id':'hit','node':'Event','target':'Hit','next':{'then':'b'}}," SAY_INT("b", "hit.Damage"));
    assert_int_equal(cy_get(g.world, object, cy_find(g.world, "Enemy", "Health")).as.integer, 100);
    assert_ok(&g, cy_send(g.world, object, cy_find(g.world, "Enemy", "Hit"), (cy_value[]){cy_from_int(3)}, 1,
                          NULL, 0));
    cy_handle died = cy_find(g.world, "Enemy", "Died");
    cy_binding binding = cy_bind(g.world, object, died, echo, &g);
    fire(&g, spawn(&g), "Go");
    fire(&g, object, "Go");
    assert_ok(&g, cy_reload(g.world, CY_RELOAD_FORCE));
    assert_ok(&g, cy_send(g.world, object, died, (cy_value[]){cy_from_string("age")}, 1, NULL, 0));
    assert_ok(&g, cy_unbind(g.world, binding));
    fire(&g, object, "Go");
    expect_printed(&g, "3 fall age");
    assert_int_equal(cy_unbind(g.world, binding), CY_INVALID);
    assert_false(cy_bind(g.world, object, cy_find(g.world, "Enemy", "Hit"), echo, &g));
    binding = cy_bind(g.world, object, died, echo, &g);
    cy_destroy(g.world, object);
    assert_int_equal(cy_unbind(g.world, binding), CY_INVALID);
    assert_false(cy_bind(g.world, object, died, echo, &g));
    cy_close(g.world);
}

typedef struct meddler {
    game *g;
    cy_binding own, next;
} meddler;

static void meddle(cy_call *call, void *user) {
    meddler *m = user;
    cy_world *world = cy_call_world(call);
    keep_line(m->g, "first");
    cy_unbind(world, m->own);
    cy_unbind(world, m->next);
    cy_bind(world, cy_call_object(call), cy_find(world, "Enemy", "Died"), echo, m->g);
}

TEST(a_binding_made_during_a_call_waits_and_one_ended_is_not_called) {
    game g;
    cy_object object = start_game(&g, DIE);
    cy_handle died = cy_find(g.world, "Enemy", "Died");
    meddler m = {&g};
    m.own = cy_bind(g.world, object, died, meddle, &m);
    m.next = cy_bind(g.world, object, died, meddle, &m);
    cy_bind(g.world, object, died, echo, &g);
    fire(&g, object, "Go");
    expect_printed(&g, "first fall");
    fire(&g, object, "Go");
    expect_printed(&g, "fall fall");
    cy_close(g.world);
}

TEST(a_binding_follows_a_renamed_dispatcher) {
    game g;
    start(&g);
    assert_ok(&g, load_class(&g, "'dispatchers':[{'name':'Rang'}],",
                             "{'id':'a','node':'CallDispatcher','target':'Rang'}"));
    cy_object object = spawn(&g);
    cy_bind(g.world, object, cy_find(g.world, "BP_Test", "Rang"), echo, &g);
    assert_ok(
        &g, load_class(
                &g, "'dispatchers':[{'name':'Tolled','id':'Rang','parameters':[{'name':'N','type':'int'}]}],",
                "{'id':'a','node':'CallDispatcher','target':'Tolled','values':{'N':12}}"));
    fire(&g, object, "Go");
    expect_printed(&g, "12");
    cy_close(g.world);
}

// Host files

static bool keep_bytes(void *text, const void *bytes, size_t size) {
    strncat(text, bytes, size);
    return true;
}

TEST(the_export_is_the_fixture) {
    game g;
    start(&g);
    assert_ok(&g, add_game(&g));
    char exported[ROOM] = "", kept[ROOM] = "";
    assert_ok(&g, cy_export(g.world, keep_bytes, exported));
    FILE *file = fopen("tests/fixtures/host/game/game.host.json", "rb");
    assert_non_null(file);
    assert_true(fread(kept, 1, ROOM - 1, file));
    (void)fclose(file);
    assert_string_equal(exported, kept);
    cy_close(g.world);
}

TEST(a_host_file_is_harmless_before_or_after_the_real_thing) {
    for (int order = 0; order < 3; order++) {
        game g;
        start(&g);
        assert_ok(&g, order == 0 ? add_game(&g) : CY_OK);
        assert_ok(&g, cy_load(g.world, "tests/fixtures/host/game"));
        assert_ok(&g, order == 2 ? cy_reload(g.world, 0) : CY_OK);
        assert_ok(&g, order > 0 ? add_game(&g) : CY_OK);
        assert_ok(&g, cy_reload(g.world, 0));
        assert_true(cy_spawn(g.world, "BP_Goblin"));
        expect_printed(&g, "Hey!");
        assert_true(g.ticket);
        assert_string_equal(g.logged, "");
        cy_close(g.world);
    }
}

TEST(a_host_file_that_differs_is_refused) {
    game g;
    cy_add_enum(start(&g), "Mood", "Calm");
    cy_add_function(g.world, "Game.Shout(int Volume)", echo, &g);
    assert_int_not_equal(cy_load(g.world, "tests/fixtures/host/game/game.host.json"), CY_OK);
    assert_holds(g.logged, "Mood cannot be redefined");
    assert_holds(g.logged, "the host has declared `Game.Shout(int Volume)`");
    cy_close(g.world);
}

TEST(any_allocation_may_fail) {
    for (size_t nth = 1;; nth++) {
        game g;
        char exported[ROOM] = "";
        start(&g);
        fail_allocation(&g.memory, nth);
        cy_status status = add_game(&g);
        status = status ? status : cy_export(g.world, keep_bytes, exported);
        status = status ? status : cy_load(g.world, "tests/fixtures/host/game");
        status = status ? status : cy_reload(g.world, 0);
        cy_object object = status ? 0 : cy_spawn(g.world, "BP_Goblin");
        bool is_done = object && cy_bind(g.world, object, cy_find(g.world, "Enemy", "Died"), echo, &g);
        bool has_failed = stop_failing(&g.memory);
        if (!is_done)
            assert_holds(g.logged, "memory");
        cy_close(g.world);
        if (!has_failed)
            break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_has_the_layout_of_the_host_and_keeps_unlisted_bytes),
        cmocka_unit_test(a_struct_that_c_could_not_have_is_refused),
        cmocka_unit_test(a_name_that_is_taken_is_refused),
        cmocka_unit_test(bad_enums_and_classes_are_refused_and_may_be_tried_again),
        cmocka_unit_test(blueprints_inherit_variables_events_and_dispatchers),
        cmocka_unit_test(a_binding_made_during_a_call_waits_and_one_ended_is_not_called),
        cmocka_unit_test(a_binding_follows_a_renamed_dispatcher),
        cmocka_unit_test(the_export_is_the_fixture),
        cmocka_unit_test(a_host_file_is_harmless_before_or_after_the_real_thing),
        cmocka_unit_test(a_host_file_that_differs_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
