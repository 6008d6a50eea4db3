#include "hosting.h"

static void add(cy_call *call, void *user) {
    (void)user;
    assert_int_equal(cy_input(call, 2).tag, CY_NOTHING);
    cy_output(call, 0, cy_from_int(cy_input(call, 0).as.integer + cy_input(call, 1).as.integer));
}

#define ADD_AND_ECHO                                                              \
    "{'id':'a','node':'Call','owner':'Game','target':'Echo','from':{'N':'sum'}}," \
    "{'id':'sum','node':'Call','target':'Sum','values':{'A':40}}"

TEST(pure_and_impure_functions_run_without_allocating) {
    game g;
    cy_add_function(start(&g), "pure Game.Sum(int A, int B = 2) -> int", add, NULL);
    cy_add_function(g.world, "Game.Echo(int N)", echo, &g);
    assert_ok(&g, load_class(&g, "", ADD_AND_ECHO));
    cy_object object = spawn(&g);
    assert_ok(&g, fire(&g, object, "Go"));
    size_t allocations = g.memory.allocations;
    assert_ok(&g, fire(&g, object, "Go"));
    assert_int_equal(g.memory.allocations, allocations);
    expect_printed(&g, "42 42");
    assert_string_equal(g.logged, "");
    cy_close(g.world);
}

static void pass_on(cy_call *call, void *user) {
    cy_output(call, 0, user ? *(cy_value *)user : cy_input(call, 0));
}

static void keep_input(cy_call *call, void *user) {
    *(cy_value *)user = cy_input(call, 0);
}

// Passes a value of that type out of one function, through another and into a third.
static cy_status relay(const char *type, cy_value given, cy_value *got) {
    game g;
    char text[3][64];
    (void)snprintf(text[0], sizeof *text, "pure G.Give() -> %s", type);
    (void)snprintf(text[1], sizeof *text, "pure G.Pass(%s V) -> %s", type, type);
    (void)snprintf(text[2], sizeof *text, "G.Keep(%s V)", type);
    cy_add_function(start(&g), text[0], pass_on, &given);
    cy_add_function(g.world, text[1], pass_on, NULL);
    cy_add_function(g.world, text[2], keep_input, got);
    assert_ok(&g, load_class(&g, "",
                             "{'id':'a','node':'Call','target':'Keep','from':{'V':'b'}},"
                             "{'id':'b','node':'Call','target':'Pass','from':{'V':'c'}},"
                             "{'id':'c','node':'Call','target':'Give'}"));
    cy_status status = fire(&g, spawn(&g), "Go");
    cy_close(g.world);
    return status;
}

TEST(scalars_pass_unchanged_unless_they_do_not_fit) {
    cy_value got = {CY_NOTHING};
    assert_true(relay("bool", cy_from_bool(true), &got) == CY_OK && got.as.boolean);
    assert_true(relay("int", cy_from_int(-7), &got) == CY_OK && got.as.integer == -7);
    assert_true(relay("int64", cy_from_int(INT64_MIN), &got) == CY_OK && got.as.integer == INT64_MIN);
    assert_true(relay("float", cy_from_real(-0.5), &got) == CY_OK && got.as.real == -0.5);
    assert_true(relay("double", cy_from_real(1e300), &got) == CY_OK && got.as.real == 1e300);
    assert_true(relay("double", cy_from_int(3), &got) == CY_OK && got.as.real == 3);
    assert_int_equal(relay("float", cy_from_real(1e300), &got), CY_STOPPED);
    assert_int_equal(relay("int", cy_from_int(INT64_MAX), &got), CY_STOPPED);
    assert_int_equal(relay("byte", cy_from_int(256), &got), CY_STOPPED);
}

TEST(a_bad_declaration_is_refused_with_its_place) {
    static const char *const cases[][2] = {
        {"", "'(' is expected, at column 1"},
        {"Game.F", "'(' is expected, at column 7"},
        {"F()", "needs an owner"},
        {"Game.F(int A", "column 13"},
        {"Game.F(int)", "a name is missing, at column 11"},
        {"Game.F(int A,)", "a type is expected, at column 14"},
        {"Game.F(int A, float a)", "already a pin named a, at column 15"},
        {"Game.F(int& A)", "'&' is not expected in a name, at column 11"},
        {"Game.F(int A = x)", "in the default of A, at column 16"},
        {"Game.F(? A)", "a type is expected, at column 8"},
        {"Game.F(exec A)", "only an output can be exec"},
        {"Game.F() int", "only '->'"},
        {"Game.F() ->", "a type is expected, at column 12"},
        {"Game.F() -> int A = 1", "an output has no default"},
        {"pure Game.F()", "a pure function"},
        {"pure Game.F() -> exec A, int", "a pure function"},
        {"void Game.F()", "only pure, latent and method"},
        {"Game.F(int \xff)", "not UTF-8"},
        {"KismetSystemLibrary.PrintString()", "already has a function"},
        {"Game.Taken()", "already been added"},
    };
    game g;
    assert_ok(&g,
              cy_add_function(start(&g), "Game.Taken(Map<name, int> M, Vector At = (X=1,Y=-2,Z=3)) -> bool",
                              do_nothing, NULL));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(cy_add_function(g.world, cases[i][0], do_nothing, NULL), CY_INVALID);
        assert_holds(cy_last_error(g.world), cases[i][1]);
    }
    assert_int_equal(cy_add_function(g.world, "Game.F()", NULL, NULL), CY_INVALID);
    assert_ok(&g, cy_add_function(g.world, "Game.F()", do_nothing, NULL));
    cy_close(g.world);
}

TEST(a_damaged_declaration_is_added_or_refused_cleanly) {
    static const char sound[] =
        "latent method G.F(Map<name, int> M, string S = \"a,b\") -> exec A, exec B, int";
    static const char noise[] = "()<>,=\"-. \\;";
    game g;
    start(&g);
    uint64_t seed = 5;
    for (int round = 0; round < 2000; round++) {
        char *text = memcpy(malloc(sizeof sound), sound, sizeof sound);
        for (uint32_t edits = 1 + random_below(&seed, 3); edits--;)
            text[random_below(&seed, sizeof sound - 1)] = noise[random_below(&seed, sizeof noise)];
        cy_status status = cy_add_function(g.world, text, do_nothing, NULL);
        if (status != CY_OK && !strstr(cy_last_error(g.world), "already been added"))
            assert_holds(cy_last_error(g.world), "column");
        free(text);
    }
    cy_close(g.world);
}

static void try_door(cy_call *call, void *user) {
    int *tries = user;
    if (*tries) {
        cy_choose(call, (size_t)*tries % 4);
        cy_output(call, 0, cy_from_int(*tries));
    }
}

TEST(the_chosen_execution_output_fires) {
    game g;
    int tries = 0;
    cy_add_function(start(&g), "Game.TryDoor() -> exec Opened, exec Locked, int Tries, exec Stuck", try_door,
                    &tries);
    assert_ok(&g, load_class(
                      &g, "",
                      "{'id':'a','node':'Call','target':'TryDoor','next':{'Opened':'b','Locked':'c',"
                      "'Stuck':'d'}}," SAY_INT("b", "a.Tries") "," SAY("c", "locked") "," SAY("d", "stuck")));
    cy_object object = spawn(&g);
    static const int rounds[] = {4, 1, 2, 0};
    for (size_t i = 0; i < 4; i++) {
        tries = rounds[i];
        assert_ok(&g, fire(&g, object, "Go"));
    }
    expect_printed(&g, "4 locked stuck 0");
    tries = 3;
    assert_int_equal(fire(&g, object, "Go"), CY_STOPPED);
    assert_holds(g.logged, "Game.TryDoor has no execution output 3");
    cy_close(g.world);
}

static void misbehave(cy_call *call, void *user) {
    int way = *(int *)user;
    if (way == 0)
        cy_fail(call, "no door");
    else if (way == 1)
        cy_output(call, 0, cy_from_string("seven"));
    else if (way == 2)
        cy_output(call, 1, cy_from_int(1));
    else
        cy_suspend(call);
}

TEST(a_failure_or_a_misuse_stops_the_graphs) {
    static const char *const errors[] = {"no door", "the output N of Game.F", "has no output 1",
                                         "not declared latent"};
    game g;
    int way = 0;
    cy_add_function(start(&g), "Game.F() -> int N", misbehave, &way);
    assert_ok(
        &g, load_class(&g, "", "{'id':'a','node':'Call','target':'F','next':{'then':'b'}}," SAY("b", "on")));
    for (; way < 4; way++) {
        assert_int_equal(fire(&g, spawn(&g), "Go"), CY_STOPPED);
        assert_holds(cy_last_error(g.world), errors[way]);
    }
    expect_printed(&g, "");
    cy_close(g.world);
}

static void note_object(cy_call *call, void *user) {
    assert_int_equal(cy_input(call, 0).tag, CY_NOTHING);
    *(cy_object *)user = cy_call_object(call);
}

TEST(a_method_gets_its_target) {
    game g;
    cy_object seen = 0;
    cy_add_function(start(&g), "method Actor.Flash()", note_object, &seen);
    assert_ok(&g,
              load_class(&g, "'variables':[{'name':'Other','type':'Actor'}],",
                         "{'id':'a','node':'Call','target':'Flash','next':{'then':'b'}},"
                         "{'id':'b','node':'Call','owner':'BP_Test','target':'Flash','from':{'self':'o'}},"
                         "{'id':'o','node':'Get','target':'Other'}"));
    cy_object object = spawn(&g), other = spawn(&g);
    assert_ok(&g, fire(&g, object, "Go"));
    assert_true(seen == object);
    assert_holds(g.logged, "None");
    cy_set(g.world, object, cy_find(g.world, "BP_Test", "Other"), cy_from_object(other));
    assert_ok(&g, fire(&g, object, "Go"));
    assert_true(seen == other);
    cy_close(g.world);
}

static void overwrite_and_destroy(cy_call *call, void *user) {
    cy_world *world = cy_call_world(call);
    const char *before = cy_input(call, 0).as.string;
    cy_set(world, cy_call_object(call), cy_find(world, "BP_Test", "S"),
           cy_from_string("another, longer one"));
    cy_destroy(world, cy_call_object(call));
    keep_line(user, before);
}

TEST(an_input_outlasts_its_variable_and_its_object) {
    game g;
    cy_add_function(start(&g), "Game.F(string S)", overwrite_and_destroy, &g);
    assert_ok(
        &g,
        load_class(
            &g, "'variables':[{'name':'S','type':'string'}],",
            "{'id':'a','node':'Call','target':'F','from':{'S':'s'}},{'id':'s','node':'Get','target':'S'}"));
    cy_object object = spawn(&g);
    cy_set(g.world, object, cy_find(g.world, "BP_Test", "S"), cy_from_string("first"));
    assert_ok(&g, fire(&g, object, "Go"));
    expect_printed(&g, "first");
    cy_close(g.world);
}

static void weigh(cy_call *call, void *user) {
    (void)user;
    cy_output(call, 0, cy_member(cy_input(call, 0), "Weight"));
}

TEST(a_signature_may_name_a_struct_that_changes) {
    game g;
    cy_add_function(start(&g), "Game.Weigh(Item Thing) -> int", weigh, NULL);
    const char *nodes = "{'id':'a','node':'Call','target':'Weigh','next':{'then':'b'}}," SAY_INT("b", "a");
    assert_int_equal(load_class(&g, "", nodes), CY_REFUSED);
    assert_holds(g.logged, "Item");
    const char *item =
        "{\"cyanotype\":1,\"struct\":\"Item\",\"members\":[{\"name\":\"Weight\",\"type\":\"int\",\"default\":3}]}";
    cy_load_memory(g.world, "Item.bp.json", item, strlen(item));
    assert_ok(&g, load_class(&g, "", nodes));
    cy_object object = spawn(&g);
    fire(&g, object, "Go");
    assert_ok(&g, load_json(&g, "Item.bp.json",
                            "{'cyanotype':1,'struct':'Item','members':[{'name':'Label','type':'string'},"
                            "{'name':'Weight','type':'int','default':4}]}"));
    fire(&g, object, "Go");
    expect_printed(&g, "3 4");
    cy_close(g.world);
}

TEST(a_file_cannot_redefine_a_function) {
    game g;
    cy_add_function(start(&g), "Game.F()", do_nothing, NULL);
    assert_int_equal(load_json(&g, "Game.bp.json",
                               "{'cyanotype':1,'library':'Game','graphs':[{'function':'F','nodes':["
                               "{'id':'entry','node':'Entry'}]}]}"),
                     CY_REFUSED);
    assert_holds(g.logged, "the host already has the function Game.F");
    cy_close(g.world);
}

// Pasted text

static void trace(cy_call *call, void *user) {
    echo(call, user);
    cy_output(call, 0, cy_from_string("wall"));
}

static void choose_second(cy_call *call, void *user) {
    (void)user;
    cy_choose(call, 1);
}

static const char *const PASTED[] = {
    "KismetSystemLibrary.Probe(int Range, bool bComplex = true) -> string Found", "method Character.Jump()",
    "Helpers.Coin Toss() -> exec Heads, exec Tails", "K2Node.Announce(name ExecIn)",
    "latent AsyncFetch.Fetch() -> exec OnSuccess, exec OnFail, string Body"};

static cy_status bind_pasted(game *g, size_t replaced, const char *declaration, cy_object *jumper) {
    cy_callback *const callbacks[] = {trace, note_object, choose_second, echo, take_ticket};
    for (size_t i = 0; i < sizeof PASTED / sizeof *PASTED; i++)
        assert_ok(g, cy_add_function(g->world, i == replaced ? declaration : PASTED[i], callbacks[i],
                                     i == 1 ? (void *)jumper : g));
    return cy_reload(g->world, 0);
}

TEST(externals_that_are_bound_after_a_build_are_picked_up) {
    game g;
    cy_object jumper = 0;
    assert_ok(&g, cy_load(start(&g), "tests/fixtures/host/BP_Pasted.t3d"));
    assert_ok(&g, cy_reload(g.world, 0));
    cy_object object = cy_spawn(g.world, "BP_Pasted");
    cy_handle go = cy_find(g.world, "BP_Pasted", "Go");
    assert_int_equal(cy_send(g.world, object, go, NULL, 0, NULL, 0), CY_STOPPED);
    assert_ok(&g, bind_pasted(&g, SIZE_MAX, NULL, &jumper));
    assert_ok(&g, cy_send(g.world, object, go, NULL, 0, NULL, 0));
    expect_printed(&g, "500 wall Loudly started");
    assert_true(jumper == object);
    assert_ok(&g, cy_finish(g.world, g.ticket, (cy_value[]){cy_from_string("404"), cy_from_int(1)}, 2));
    cy_tick(g.world, 0);
    expect_printed(&g, "404");
    cy_close(g.world);
}

TEST(a_mismatch_shows_both_signatures) {
    static const struct {
        size_t replaced;
        const char *declaration, *shown;
    } cases[] = {
        {0, "KismetSystemLibrary.Probe(string Range) -> string Found",
         "Probe(int Range, name Channel) -> string Found"},
        {0, "KismetSystemLibrary.Probe(int Range)", "Probe(int Range, name Channel) -> string Found"},
        {0, "KismetSystemLibrary.Probe(int Far) -> string Found",
         "Probe(int Range, name Channel) -> string Found"},
        {2, "Helpers.Coin Toss()", "Helpers.Coin Toss() -> exec Heads, exec Tails"},
        {2, "Helpers.Coin Toss() -> exec Head, exec Tails", "Helpers.Coin Toss() -> exec Heads, exec Tails"},
        {3, "K2Node.Announce()", "K2Node.Announce(exec Loudly)"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        game g;
        assert_ok(&g, cy_load(start(&g), "tests/fixtures/host/BP_Pasted.t3d"));
        assert_int_equal(bind_pasted(&g, cases[i].replaced, cases[i].declaration, NULL), CY_REFUSED);
        assert_holds(g.logged, cases[i].shown);
        assert_holds(g.logged, cases[i].declaration);
        cy_close(g.world);
    }
}

// Latent functions

#define FADE "{'id':'a','node':'Call','target':'Fade','next':{'then':'b'}}," SAY_INT("b", "a.Frames")

static cy_object start_fading(game *g, cy_callback *callback) {
    cy_add_function(start(g), "latent Game.Fade() -> int Frames", callback, g);
    assert_ok(g, load_class(g, "", FADE));
    cy_object object = spawn(g);
    assert_ok(g, fire(g, object, "Go"));
    return object;
}

static cy_status finish_with(game *g, cy_ticket ticket, int frames) {
    return cy_finish(g->world, ticket, (cy_value[]){cy_from_int(frames)}, 1);
}

TEST(a_latent_node_goes_on_in_the_tick_after_it_is_finished) {
    game g;
    cy_object object = start_fading(&g, take_ticket);
    cy_ticket first = g.ticket;
    cy_tick(g.world, 100);
    fire(&g, object, "Go");
    assert_true(g.ticket == first);
    assert_int_equal(cy_finish(g.world, first, (cy_value[]){cy_from_string("x")}, 1), CY_INVALID);
    assert_ok(&g, finish_with(&g, first, 7));
    assert_int_equal(finish_with(&g, first, 8), CY_INVALID);
    fire(&g, object, "Go");
    expect_printed(&g, "");
    cy_tick(g.world, 0);
    expect_printed(&g, "7");
    fire(&g, object, "Go");
    assert_int_equal(finish_with(&g, first, 9), CY_INVALID);
    assert_ok(&g, cy_finish(g.world, g.ticket, NULL, 0));
    cy_tick(g.world, 0);
    expect_printed(&g, "0");
    cy_close(g.world);
}

static void finish_at_once(cy_call *call, void *user) {
    finish_with(user, cy_suspend(call), 5);
}

static void answer_without_a_ticket(cy_call *call, void *user) {
    (void)user;
    cy_output(call, 0, cy_from_int(5));
}

TEST(a_latent_function_may_answer_at_once) {
    for (int way = 0; way < 2; way++) {
        game g;
        start_fading(&g, way ? finish_at_once : answer_without_a_ticket);
        expect_printed(&g, "");
        cy_tick(g.world, 0);
        expect_printed(&g, "5");
        cy_close(g.world);
    }
}

TEST(a_ticket_ends_with_a_cancel_its_object_or_its_node) {
    for (int way = 0; way < 3; way++) {
        game g;
        cy_object object = start_fading(&g, take_ticket);
        assert_ok(&g, way == 0   ? cy_cancel(g.world, g.ticket)
                      : way == 1 ? cy_destroy(g.world, object)
                                 : load_class(&g, "", SAY("a", "plain")));
        spawn(&g);
        assert_int_equal(finish_with(&g, g.ticket, 1), CY_INVALID);
        assert_int_equal(cy_cancel(g.world, g.ticket), CY_INVALID);
        assert_int_equal(cy_cancel(g.world, 0), CY_INVALID);
        cy_tick(g.world, 1);
        expect_printed(&g, "");
        cy_close(g.world);
    }
}

TEST(a_ticket_and_its_outputs_outlive_reloads) {
    game g;
    start_fading(&g, take_ticket);
    assert_ok(&g, load_class(&g, "'variables':[{'name':'New','type':'Vector'}],", FADE));
    assert_ok(&g, finish_with(&g, g.ticket, 6));
    assert_ok(&g, cy_reload(g.world, CY_RELOAD_FORCE));
    cy_tick(g.world, 0);
    expect_printed(&g, "6");
    cy_close(g.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pure_and_impure_functions_run_without_allocating),
        cmocka_unit_test(scalars_pass_unchanged_unless_they_do_not_fit),
        cmocka_unit_test(a_bad_declaration_is_refused_with_its_place),
        cmocka_unit_test(a_damaged_declaration_is_added_or_refused_cleanly),
        cmocka_unit_test(the_chosen_execution_output_fires),
        cmocka_unit_test(a_failure_or_a_misuse_stops_the_graphs),
        cmocka_unit_test(a_method_gets_its_target),
        cmocka_unit_test(an_input_outlasts_its_variable_and_its_object),
        cmocka_unit_test(a_signature_may_name_a_struct_that_changes),
        cmocka_unit_test(a_file_cannot_redefine_a_function),
        cmocka_unit_test(externals_that_are_bound_after_a_build_are_picked_up),
        cmocka_unit_test(a_mismatch_shows_both_signatures),
        cmocka_unit_test(a_latent_node_goes_on_in_the_tick_after_it_is_finished),
        cmocka_unit_test(a_latent_function_may_answer_at_once),
        cmocka_unit_test(a_ticket_ends_with_a_cancel_its_object_or_its_node),
        cmocka_unit_test(a_ticket_and_its_outputs_outlive_reloads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
