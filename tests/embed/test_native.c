#define _XOPEN_SOURCE 700

#include "hosting.h"

#include "project/debugging.h"
#include "project/platform.h"

#include <time.h>
#include <unistd.h>

static char caches[] = "/tmp/cyanotype-test-XXXXXX", cache[sizeof caches + sizeof "/cyanotype"];

// Go adds `step` to Count, starts a timer, waits, and prints Count.
static cy_status load_counter(game *g, int step) {
    char nodes[ROOM];
    (void)snprintf(
        nodes, sizeof nodes,
        "{'id':'a','node':'Set','target':'Count','from':{'Count':'sum'},'next':{'then':'timer'}},"
        "{'id':'sum','node':'Call','target':'Add_IntInt','from':{'A':'count'},'values':{'B':%d}},"
        "{'id':'count','node':'Get','target':'Count'},"
        "{'id':'timer','node':'Call','target':'K2_SetTimer','values':{'FunctionName':'Ring','Time':1.5},"
        "'next':{'then':'wait'}},"
        "{'id':'wait','node':'Call','target':'Delay','values':{'Duration':1},'next':{'then':'say'}},"
        "{'id':'on_ring','node':'CustomEvent','target':'Ring','next':{'then':'ring'}},%s,%s",
        step, SAY_INT("say", "count"), SAY("ring", "ring"));
    return load_class(g, "'variables':[{'name':'Count','type':'int'}],", nodes);
}

static void start_native(game *g) {
    assert_ok(g, cy_use_native_code(start(g)));
}

static void wait_until_native(game *g) {
    for (int tries = 0; !*g->logged && tries < 12000; tries++) {
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
        assert_ok(g, cy_tick(g->world, 0));
    }
    assert_string_equal(g->logged, "note: now running as native code: BP_Test [native]");
    g->logged[0] = '\0';
}

static int count_loaded_libraries(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps)
        skip();
    int count = 0;
    for (char line[ROOM]; fgets(line, sizeof line, maps);)
        count += strstr(line, cache) && strstr(line, " r-xp ");
    (void)fclose(maps);
    return count;
}

TEST(waits_timers_and_variables_cross_both_switches) {
    game g;
    start_native(&g);
    assert_ok(&g, load_counter(&g, 1));
    assert_int_equal(count_loaded_libraries(), 1);
    cy_object first = spawn(&g), second = spawn(&g);
    assert_ok(&g, fire(&g, first, "Go"));
    assert_ok(&g, load_counter(&g, 10));
    assert_int_equal(count_loaded_libraries(), 0);
    assert_ok(&g, fire(&g, second, "Go"));
    wait_until_native(&g);
    assert_int_equal(count_loaded_libraries(), 1);
    assert_ok(&g, cy_tick(g.world, 2));
    expect_printed(&g, "1 10 ring ring");
    assert_ok(&g, fire(&g, first, "Go"));
    assert_ok(&g, cy_tick(g.world, 2));
    expect_printed(&g, "11 ring");
    cy_close(g.world);
    assert_int_equal(count_loaded_libraries(), 0);
}

TEST(reloads_do_not_pile_up_libraries) {
    game g;
    start_native(&g);
    assert_ok(&g, load_counter(&g, 1));
    assert_ok(&g, load_counter(&g, 10));
    wait_until_native(&g);
    for (int i = 0; i < 200; i++) {
        assert_ok(&g, load_counter(&g, i % 2 ? 10 : 1));
        assert_holds(g.logged, "[native]");
        g.logged[0] = '\0';
    }
    assert_int_equal(count_loaded_libraries(), 1);
    cy_close(g.world);
}

TEST(it_can_be_asked_for_after_loading_and_outlasts_a_failed_reload) {
    game g;
    start(&g);
    assert_ok(&g, load_counter(&g, 1));
    assert_ok(&g, fire(&g, spawn(&g), "Go"));
    assert_ok(&g, cy_use_native_code(g.world));
    assert_int_equal(load_class(&g, "", "{'id':'a','node':'Get','target':'Absent'}"), CY_REFUSED);
    assert_int_equal(count_loaded_libraries(), 1);
    assert_ok(&g, cy_tick(g.world, 2));
    expect_printed(&g, "1 ring");
    cy_close(g.world);
}

static bool keep_bytes(void *text, const void *bytes, size_t size) {
    cy_text_add_chars(text, bytes, size);
    return true;
}

TEST(a_saved_game_crosses_between_the_vm_and_native_code) {
    for (int saver = 0; saver < 2; saver++) {
        game games[2], *from = &games[saver], *to = &games[!saver];
        start(&games[0]);
        start_native(&games[1]);
        assert_ok(from, load_counter(from, 1));
        assert_ok(to, load_counter(to, 1));
        assert_ok(from, fire(from, spawn(from), "Go"));
        cy_text saved = {&(cy_heap){0}};
        assert_ok(from, cy_save(from->world, keep_bytes, &saved));
        assert_ok(to, cy_restore(to->world, saved.chars, saved.length));
        assert_ok(to, cy_tick(to->world, 2));
        expect_printed(to, "1 ring");
        cy_text_free(&saved);
        cy_close(from->world);
        cy_close(to->world);
    }
}

TEST(without_a_working_compiler_graphs_run_on_the_vm) {
    game g;
    setenv("CC", "absent-cc", 1);
    assert_int_equal(cy_use_native_code(start(&g)), CY_REFUSED);
    assert_holds(cy_last_error(g.world), "needs a C compiler");
    setenv("CC", "false", 1);
    assert_ok(&g, cy_use_native_code(g.world));
    unsetenv("CC");
    assert_int_equal(load_counter(&g, 1), CY_REFUSED);
    assert_holds(cy_last_error(g.world), "false failed");
    assert_ok(&g, fire(&g, spawn(&g), "Go"));
    assert_ok(&g, cy_tick(g.world, 2));
    expect_printed(&g, "1 ring");
    cy_close(g.world);
}

TEST(any_allocation_may_fail) {
    bool has_failed = true;
    for (size_t failing = 1; has_failed; failing++) {
        game g;
        start(&g);
        fail_allocation(&g.memory, failing);
        cy_status status = cy_use_native_code(g.world);
        status = status == CY_OK ? load_counter(&g, 1) : status;
        has_failed = stop_failing(&g.memory);
        if (status == CY_OK) {
            assert_int_equal(count_loaded_libraries(), 1);
            assert_ok(&g, fire(&g, spawn(&g), "Go"));
            assert_ok(&g, cy_tick(g.world, 2));
            expect_printed(&g, "1 ring");
        }
        assert_true(has_failed || status == CY_OK);
        cy_close(g.world);
    }
}

TEST(a_debugger_takes_native_code_to_the_vm_and_back) {
    session s;
    load_program(&s);
    assert_ok(&s.g, cy_use_native_code(s.g.world));
    assert_non_null(attach(&s));
    assert_int_equal(count_loaded_libraries(), 0);
    assert_ok(&s.g, break_at(&s, "Twice", "return", NULL));
    assert_string_equal(play(&s, "Go", ""), "return");
    assert_ok(&s.g, cy_debug_detach(s.debugger));
    assert_int_equal(count_loaded_libraries(), 1);
    assert_string_equal(play(&s, "Go", ""), "");
    cy_close(s.g.world);
}

static int make_cache(void **state) {
    (void)state;
    if (!mkdtemp(caches))
        return -1;
    (void)snprintf(cache, sizeof cache, "%s/cyanotype", caches);
    return setenv("XDG_CACHE_HOME", caches, 1);
}

static int remove_cache(void **state) {
    (void)state;
    cy_arena arena;
    cy_arena_init(&arena, &(cy_heap){0});
    cy_names paths = {0};
    cy_platform_list_folder(cache, &arena, &paths);
    CY_EACH (const char, path, paths)
        (void)remove(path);
    cy_arena_free(&arena);
    return rmdir(cache) || rmdir(caches);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_timers_and_variables_cross_both_switches),
        cmocka_unit_test(reloads_do_not_pile_up_libraries),
        cmocka_unit_test(it_can_be_asked_for_after_loading_and_outlasts_a_failed_reload),
        cmocka_unit_test(a_saved_game_crosses_between_the_vm_and_native_code),
        cmocka_unit_test(without_a_working_compiler_graphs_run_on_the_vm),
        cmocka_unit_test(a_debugger_takes_native_code_to_the_vm_and_back),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, make_cache, remove_cache);
}
