// What the debugger shows.
#include "project/debugging.h"

static const char *seen_at(session *s, const char *event, const char *graph, const char *node) {
    cy_debug_remove_breakpoint(s->debugger, NULL);
    assert_ok(&s->g, break_at(s, graph, node, NULL));
    play(s, event, "");
    return s->seen;
}

TEST(the_stack_has_calls_macros_locals_and_pending_flow) {
    session s;
    begin(&s);
    s.inspect = describe_stack;
    assert_string_equal(seen_at(&s, "Go", "Twice", "return"),
                        "[Twice@Twice/return N:int=21 Result:int=0 Note:string=noted "
                        "[Go@EventGraph/twice then order");
    assert_string_equal(seen_at(&s, "Go", "Greet", "greet"),
                        "[Greet@Greet/greet Word:string=hello [Go@EventGraph/hello "
                        "[Greet@Greet/greet Word:string=bye [Go@EventGraph/bye");
    assert_string_equal(seen_at(&s, "Raise", "EventGraph", "heard"),
                        "[Hear@EventGraph/heard [Raise@EventGraph/raise");
    assert_string_equal(seen_at(&s, "Each", "EventGraph.box", "if"),
                        "[Box@EventGraph.box/if [Each@EventGraph/box");
    assert_string_equal(seen_at(&s, "Later", "EventGraph", "wait"), "[Later@EventGraph/wait then steps");
    assert_ok(&s.g, break_at(&s, "EventGraph", "woke", NULL));
    *s.seen = 0;
    assert_ok(&s.g, cy_tick(s.g.world, 2));
    assert_string_equal(s.seen, "[EventGraph@EventGraph/woke then steps");
    const cy_debug_frame *frames;
    assert_int_equal(cy_debug_stack(s.debugger, &frames), 0);
    cy_close(s.g.world);
}

static void check_pins_in_function(session *s) {
    assert_string_equal(value_of(s, "Twice", "return", "Result", 0), "42");
    assert_string_equal(value_of(s, "Twice", "times", "A", 0), "21");
    assert_string_equal(value_of(s, "Twice", "times", "B", 0), "2");
    assert_string_equal(value_of(s, "Twice", "times", "A", 1), "(none)");
    assert_string_equal(value_of(s, "EventGraph", "twice", "N", 0), "21");
    assert_string_equal(value_of(s, "EventGraph", "plus", ">ReturnValue", 1), "21");
    assert_string_equal(value_of(s, "EventGraph", "count", ">value", 0), "20");
    assert_string_equal(value_of(s, "EventGraph", "count", ">Missing", 0), "(none)");
}

static void show_words(session *s) {
    append(s->seen, value_of(s, "EventGraph", "each", ">Array Element", 0));
}

static void show_greeting(session *s) {
    append(s->seen, value_of(s, "Greet", "greet", "InString", 0));
}

TEST(pins_have_values_while_paused) {
    session s;
    begin(&s);
    s.inspect = check_pins_in_function;
    seen_at(&s, "Go", "Twice", "return");
    assert_string_equal(s.stops, "return");
    s.inspect = show_words;
    assert_string_equal(seen_at(&s, "Each", "EventGraph", "word"), "x y");
    s.inspect = show_greeting;
    assert_string_equal(seen_at(&s, "Go", "Greet", "in"), "hello bye");
    cy_close(s.g.world);
}

TEST(event_graphs_can_be_watched_between_calls) {
    session s;
    begin(&s);
    assert_string_equal(value_of(&s, "EventGraph", "plus", ">ReturnValue", 0), "(none)");
    play(&s, "Go", "");
    assert_string_equal(value_of(&s, "EventGraph", "plus", ">ReturnValue", 0), "21");
    assert_string_equal(value_of(&s, "EventGraph", "twice", "N", 0), "21");
    assert_string_equal(value_of(&s, "EventGraph", "set", "value", 0), "42");
    assert_string_equal(value_of(&s, "EventGraph", "words", ">value", 0), "(\"x\",\"y\")");
    assert_string_equal(value_of(&s, "Twice", "times", "A", 0), "(none)");
    const cy_debug_value *variables;
    size_t count = cy_debug_variables(s.debugger, s.object, &variables);
    append_values(s.seen, variables, count);
    assert_holds(s.seen, "Count:int=42 Where:Vector=(X=1");
    assert_holds(s.seen, "Other:BP_Test=None");
    assert_ok(&s.g, cy_destroy(s.g.world, s.object));
    assert_string_equal(value_of(&s, "EventGraph", "set", "value", 0), "(none)");
    assert_int_equal(cy_debug_variables(s.debugger, s.object, &variables), 0);
    cy_close(s.g.world);
}

TEST(waiting_nodes_are_listed_soonest_first) {
    session s;
    begin(&s);
    cy_object first = s.object;
    play(&s, "Later", "");
    assert_ok(&s.g, cy_tick(s.g.world, 0.5));
    s.object = spawn(&s.g);
    play(&s, "Later", "");
    const cy_debug_wait *waits;
    assert_int_equal(cy_debug_waits(s.debugger, &waits), 2);
    assert_string_equal(waits[0].place.node, "wait");
    assert_true(waits[0].object == first && waits[0].seconds == 1.5);
    assert_true(waits[1].object == s.object && waits[1].seconds == 2);
    cy_close(s.g.world);
}

static const char *listed(session *s, size_t (*list)(cy_debugger *, const cy_debug_site **)) {
    const cy_debug_site *sites;
    size_t count = list(s->debugger, &sites);
    *s->seen = 0;
    for (size_t i = 0; i < count; i++)
        append_site(s->seen, &sites[i]);
    return s->seen;
}

TEST(nodes_and_outputs_are_traced_and_listed) {
    session s;
    begin(&s);
    play(&s, "Each", "");
    assert_string_equal(s.traced,
                        "Each Each.then each each.LoopBody word word.then each.LoopBody word word.then "
                        "each.Completed box in in.In if if.else");
    assert_ok(&s.g, cy_reload(s.g.world, CY_RELOAD_FORCE));
    assert_string_equal(listed(&s, cy_debug_fired),
                        "Each.then each.LoopBody word.then each.Completed in.In if.else");
    assert_string_equal(listed(&s, cy_debug_fired), "");
    const char *sites = listed(&s, cy_debug_sites);
    assert_holds(sites, "if.then");
    assert_holds(sites, "order.then_1");
    assert_holds(sites, "hello.Out");
    assert_holds(sites, "greet.then");
    assert_null(strstr(strstr(sites, "greet.then") + 1, "greet.then"));
    cy_close(s.g.world);
}

static void look_at_everything(session *s) {
    const cy_debug_value *variables;
    const cy_debug_wait *waits;
    const cy_breakpoint *breakpoints;
    describe_stack(s);
    value_of(s, "EventGraph", "plus", ">ReturnValue", 0);
    cy_debug_variables(s->debugger, s->object, &variables);
    cy_debug_waits(s->debugger, &waits);
    cy_debug_breakpoints(s->debugger, &breakpoints);
    listed(s, cy_debug_fired);
    listed(s, cy_debug_sites);
}

// Compiling allocates too often for each to be tried.
TEST(attaching_and_detaching_may_run_out_of_memory) {
    session s;
    load_program(&s);
    uint64_t seed = 1;
    bool has_failed = true;
    for (size_t failing = 1; has_failed; failing += 1 + random_below(&seed, 8)) {
        fail_allocation(&s.g.memory, failing);
        cy_debug_detach(attach(&s));
        has_failed = stop_failing(&s.g.memory);
        play(&s, "Go", "");
        expect_printed(&s.g, "hello bye");
    }
    cy_close(s.g.world);
}

TEST(any_allocation_may_fail_while_debugging) {
    bool has_failed = true;
    for (size_t failing = 1; has_failed; failing++) {
        session s;
        begin(&s);
        play(&s, "Later", "");
        fail_allocation(&s.g.memory, failing);
        s.inspect = look_at_everything;
        break_at(&s, "Twice", "return", "N > 0");
        s.script = "i";
        fire(&s.g, s.object, "Go");
        has_failed = stop_failing(&s.g.memory);
        play(&s, "Go", "");
        expect_printed(&s.g, "hello bye");
        cy_close(s.g.world);
    }
}

static void look_without_memory(session *s) {
    const cy_debug_frame *frames;
    fail_allocation(&s->g.memory, 1);
    assert_int_equal(cy_debug_stack(s->debugger, &frames), 0);
    assert_int_equal(cy_debug_stack(s->debugger, &frames), 2);
}

TEST(looking_without_memory_stops_no_graph) {
    session s;
    begin(&s);
    s.inspect = look_without_memory;
    seen_at(&s, "Go", "Twice", "return");
    assert_string_equal(s.stops, "return");
    expect_printed(&s.g, "hello bye");
    cy_close(s.g.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stack_has_calls_macros_locals_and_pending_flow),
        cmocka_unit_test(pins_have_values_while_paused),
        cmocka_unit_test(event_graphs_can_be_watched_between_calls),
        cmocka_unit_test(waiting_nodes_are_listed_soonest_first),
        cmocka_unit_test(nodes_and_outputs_are_traced_and_listed),
        cmocka_unit_test(attaching_and_detaching_may_run_out_of_memory),
        cmocka_unit_test(any_allocation_may_fail_while_debugging),
        cmocka_unit_test(looking_without_memory_stops_no_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
