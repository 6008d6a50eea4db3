// Where the debugger pauses.
#include "project/debugging.h"

TEST(steps_go_over_into_and_out) {
    static const char *const cases[][2] = {
        {"", "Go"},
        {"oooooo", "Go order twice set order hello bye"},
        {"iiiiiiiiiiiiii", "Go order twice entry return set order hello in greet out bye in greet out"},
        {"ooiu", "Go order twice entry set"},
        {"ooioo", "Go order twice entry return set"},
        {"oooooiu", "Go order twice set order hello in bye"},
        {"oooooiooo", "Go order twice set order hello in greet out bye"},
    };
    session s;
    begin(&s);
    assert_ok(&s.g, break_at(&s, "EventGraph", "Go", NULL));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(play(&s, "Go", cases[i][0]), cases[i][1]);
        expect_printed(&s.g, "hello bye");
    }
    cy_close(s.g.world);
}

TEST(a_step_returns_to_a_loop_and_ends_in_whatever_runs_next) {
    session s;
    begin(&s);
    cy_debug_pause(s.debugger);
    assert_string_equal(play(&s, "Each", "ooooooo"), "Each each word each word each box");
    assert_string_equal(play(&s, "Hear", "u"), "Hear");
    assert_int_equal(s.pause.reason, CY_PAUSE_STEP);
    assert_string_equal(play(&s, "Hear", "oo"), "Hear heard");
    cy_debug_continue(s.debugger);
    assert_string_equal(play(&s, "Hear", ""), "");
    cy_close(s.g.world);
}

TEST(breakpoints_hit_in_skipped_calls_macros_and_collapsed_graphs) {
    session s;
    begin(&s);
    assert_ok(&s.g, break_at(&s, "EventGraph", "twice", NULL));
    assert_ok(&s.g, break_at(&s, "Twice", "return", " "));
    assert_ok(&s.g, break_at(&s, "Greet", "greet", NULL));
    assert_ok(&s.g, break_at(&s, "EventGraph.box", "if", NULL));
    assert_ok(&s.g, break_at(&s, "Nowhere", "nothing", NULL));
    assert_string_equal(play(&s, "Go", "o"), "twice return greet greet");
    assert_string_equal(play(&s, "Each", ""), "if");

    cy_breakpoint disabled = {in_graph("Greet", "greet"), "true", true};
    assert_ok(&s.g, cy_debug_set_breakpoint(s.debugger, &disabled));
    cy_debug_place removed = in_graph("EventGraph", "twice");
    cy_debug_remove_breakpoint(s.debugger, &removed);
    assert_ok(&s.g, cy_reload(s.g.world, CY_RELOAD_FORCE));
    assert_string_equal(play(&s, "Go", ""), "return");
    const cy_breakpoint *list;
    assert_int_equal(cy_debug_breakpoints(s.debugger, &list), 4);
    assert_null(list[0].condition);
    assert_true(list[1].is_disabled);
    assert_string_equal(list[1].condition, "true");
    cy_debug_remove_breakpoint(s.debugger, NULL);
    assert_string_equal(play(&s, "Go", ""), "");
    cy_close(s.g.world);
}

TEST(conditions_read_variables_locals_and_pins) {
    static const char *const cases[][2] = {
        {"N == 21 && Count == 20 && Result == 42", "return"},
        {"N != 21", ""},
        {"where.z / 2 == 1.5 && 7 / 2 == 3 && -N % 4 == -1", "return"},
        {"1 + 2 * 3 >= 7 && !(2 <= 1) && 2 > 1", "return"},
        {"Note == \"noted\" && Note != 'Noted'", "return"},
        {"Other != None && Other.Count > 0", ""},
        {"true || Missing", "return"},
        {"Other.Count > 0", "return None has no Count, at character 7"},
        {"Missing", "return no local, variable or pin with a value is called Missing, at character 1"},
        {"Where.W > 0", "return there is no member called W, at character 7"},
        {"N", "return expected true or false, at character 1"},
        {"N / 0 > 1", "return division by zero, at character 3"},
        {"Note < 1", "return expected numbers on both sides of <, at character 6"},
        {"Words == 1", "return these values cannot be compared, at character 7"},
    };
    session s;
    begin(&s);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        s.object = spawn(&s.g);
        assert_ok(&s.g, break_at(&s, "Twice", "return", cases[i][0]));
        assert_string_equal(play(&s, "Go", ""), cases[i][1]);
    }
    assert_int_equal(s.pause.reason, CY_PAUSE_BAD_CONDITION);
    assert_ok(&s.g, break_at(&s, "EventGraph", "word", "InString == 'y'"));
    assert_string_equal(play(&s, "Each", ""), "word");
    cy_close(s.g.world);
}

TEST(bad_syntax_is_refused_and_changes_nothing) {
    char deep[2000] = "";
    memset(deep, '(', sizeof deep - 1);
    const char *const cases[] = {"N ==", "(N", "N = 1", "'open", "N.", "1 2", "N & 1", deep};
    session s;
    begin(&s);
    assert_ok(&s.g, break_at(&s, "Twice", "return", NULL));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(break_at(&s, "Twice", "return", cases[i]), CY_INVALID);
        assert_holds(cy_last_error(s.g.world), "at character");
    }
    assert_string_equal(play(&s, "Go", ""), "return");
    cy_close(s.g.world);
}

TEST(any_condition_is_refused_or_evaluated) {
    static const char *const words[] = {
        "N",  "Where", ".",  "X", "Other", "Note", "(", ")", "!",     "-",
        "&&", "||",    "==", "<", "/",     "%",    "*", "0", "1e308", "9223372036854775807",
        "'a'"};
    session s;
    begin(&s);
    uint64_t seed = 1;
    unsigned accepted = 0;
    for (int i = 0; i < 3000; i++) {
        char condition[ROOM] = "";
        for (uint32_t left = 1 + random_below(&seed, 5); left--;)
            append(condition, words[random_below(&seed, sizeof words / sizeof *words)]);
        if (break_at(&s, "Twice", "return", condition) != CY_OK)
            continue;
        accepted++;
        play(&s, "Go", "");
        expect_printed(&s.g, "hello bye");
    }
    assert_true(accepted > 100);
    cy_close(s.g.world);
}

TEST(only_the_chosen_object_pauses) {
    session s;
    begin(&s);
    cy_object chosen = spawn(&s.g);
    cy_debug_choose(s.debugger, chosen);
    assert_ok(&s.g, break_at(&s, "EventGraph", "heard", NULL));
    assert_string_equal(play(&s, "Hear", ""), "");
    s.object = chosen;
    assert_string_equal(play(&s, "Hear", ""), "heard");
    assert_true(s.pause.object == chosen);
    cy_close(s.g.world);
}

TEST(a_runaway_loop_can_be_paused_and_stopped) {
    session s;
    begin(&s);
    s.pauses_when_polled = true;
    s.script = "cs";
    assert_int_equal(fire(&s.g, s.object, "Spin"), CY_STOPPED);
    assert_string_equal(s.stops, "spin spin");
    assert_int_equal(s.pause.reason, CY_PAUSE_ASKED);
    assert_holds(s.g.logged, "the debugger has stopped the graphs");
    cy_close(s.g.world);
}

TEST(stopping_ends_the_tick) {
    session s;
    begin(&s);
    play(&s, "Later", "");
    s.object = spawn(&s.g);
    play(&s, "Later", "s");
    assert_ok(&s.g, break_at(&s, "EventGraph", "woke", NULL));
    assert_int_equal(cy_tick(s.g.world, 2), CY_STOPPED);
    expect_printed(&s.g, "");
    assert_ok(&s.g, cy_tick(s.g.world, 0));
    expect_printed(&s.g, "woke last");
    cy_close(s.g.world);
}

TEST(attaching_and_detaching_keep_state_and_waits) {
    session s;
    load_program(&s);
    play(&s, "Go", "");
    play(&s, "Later", "");
    assert_non_null(attach(&s));
    assert_null(cy_debug_attach(s.g.world, NULL));
    assert_string_equal(value_of(&s, "EventGraph", "twice", ">Result", 0), "42");
    assert_ok(&s.g, break_at(&s, "EventGraph", "last", NULL));
    assert_ok(&s.g, cy_tick(s.g.world, 2));
    assert_string_equal(s.stops, "last");
    expect_printed(&s.g, "woke last");
    play(&s, "Later", "");
    assert_ok(&s.g, cy_debug_detach(s.debugger));
    assert_ok(&s.g, cy_tick(s.g.world, 2));
    expect_printed(&s.g, "woke last");
    assert_string_equal(s.stops, "");
    assert_int_equal(cy_get(s.g.world, s.object, cy_find(s.g.world, "BP_Test", "Count")).as.integer, 42);
    cy_close(s.g.world);
}

TEST(a_call_of_the_parents_begin_play_survives_attaching) {
    session s = {0};
    start(&s.g);
    assert_ok(&s.g, load_class(&s.g, "", "{'id':'a','node':'CallParent','target':'BeginPlay'}"));
    assert_non_null(attach(&s));
    cy_close(s.g.world);
}

static void edit_while_paused(session *s) {
    assert_ok(&s->g, load_class(&s->g, "", SAY("a", "new")));
    assert_int_equal(cy_debug_detach(s->debugger), CY_INVALID);
}

TEST(a_reload_waits_for_the_paused_call) {
    session s;
    begin(&s);
    s.inspect = edit_while_paused;
    cy_debug_pause(s.debugger);
    play(&s, "Go", "");
    expect_printed(&s.g, "hello bye");
    play(&s, "Go", "");
    expect_printed(&s.g, "new");
    assert_string_equal(s.traced, "go go.then a a.then");
    cy_close(s.g.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_go_over_into_and_out),
        cmocka_unit_test(a_step_returns_to_a_loop_and_ends_in_whatever_runs_next),
        cmocka_unit_test(breakpoints_hit_in_skipped_calls_macros_and_collapsed_graphs),
        cmocka_unit_test(conditions_read_variables_locals_and_pins),
        cmocka_unit_test(bad_syntax_is_refused_and_changes_nothing),
        cmocka_unit_test(any_condition_is_refused_or_evaluated),
        cmocka_unit_test(only_the_chosen_object_pauses),
        cmocka_unit_test(a_runaway_loop_can_be_paused_and_stopped),
        cmocka_unit_test(stopping_ends_the_tick),
        cmocka_unit_test(attaching_and_detaching_keep_state_and_waits),
        cmocka_unit_test(a_call_of_the_parents_begin_play_survives_attaching),
        cmocka_unit_test(a_reload_waits_for_the_paused_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
