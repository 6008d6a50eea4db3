// A restored run is the same as one that never stopped.
#include "runtime/collect.h"
#include "save/game.h"

#include <glob.h>
#include <stdio.h>

enum { TICKS = 60 };

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// Which slot an object has depends on when others were collected, so their lines are sorted.
static void print_sorted_objects(game *g) {
    size_t start = g->printed.length;
    print_objects(g);
    cy_text copy = {&g->heap};
    cy_text_format(&copy, "\n%s", cy_text_string(&g->printed) + start);
    CY_LIST(char *) lines = {0};
    for (char *line = strtok(copy.chars, "\n"); line; line = strtok(NULL, "\n"))
        assert_true(CY_PUSH(&g->heap, lines, line));
    if (lines.count)
        qsort((void *)lines.items, lines.count, sizeof *lines.items, compare_lines);
    cy_text_truncate(&g->printed, start);
    CY_EACH (char, line, lines)
        game_print(g, line);
    CY_LIST_FREE(&g->heap, lines);
    cy_text_free(&copy);
}

static void hand_over(game *from, game *to) {
    cy_text bytes = save_game(from, &from->heap);
    restore_game(to, &bytes);
    // A handler whose signature does not fit was never called, and a restore drops its binding.
    if (to->logged.length)
        expect_words(to->logged.chars, "no longer has a signature that fits");
    else
        expect_save(to, &bytes);
    cy_text_free(&bytes);
    cy_text_truncate(&from->printed, 0);
    cy_text_truncate(&to->printed, 0);
    to->ticket = from->ticket;
}

static void expect_same_end(game *a, game *b) {
    print_sorted_objects(a);
    print_sorted_objects(b);
    assert_string_equal(cy_text_string(&a->printed), cy_text_string(&b->printed));
    close_game(a);
    close_game(b);
}

TEST(the_arena_goes_on_from_any_tick) {
    for (uint64_t round = 0, seed = 1; round < 40; round++) {
        game first, second;
        open_arena(&first, round, round & 1);
        open_arena(&second, 99, round & 2);
        cy_spawn(first.world, "BP_Arena");
        if (round & 4) { // It has a game of its own to lose
            cy_spawn(second.world, "BP_Arena");
            play_arena(&second, 0, random_below(&seed, TICKS));
        }
        uint32_t stop = random_below(&seed, TICKS - 10);
        play_arena(&first, 0, stop);
        hand_over(&first, &second);
        play_arena(&first, stop, TICKS);
        play_arena(&second, stop, TICKS);
        expect_words(cy_text_string(&second.printed), "BP_Scout_C_");
        expect_same_end(&first, &second);
    }
}

// False for a graph that needs other files, or is not meant to compile.
static bool open_graph(game *g, const char *path, bool optimise) {
    open_game(g, optimise);
    if (cy_project_load(g->project, path) &&
        cy_project_build(g->project, &(cy_compile_options){.optimise = optimise}) &&
        cy_registry_find_class(g->world->registry, "BP_Test"))
        return true;
    close_game(g);
    return false;
}

// Calls the object's functions at random, with their defaults.
static void play_graph(game *g, cy_object object, uint64_t seed, uint32_t ticks) {
    const cy_shape *shape = &cy_registry_find_class(g->world->registry, "BP_Test")->shape;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        if (shape->function_count && !random_below(&seed, 3)) {
            const char *name = shape->functions[random_below(&seed, shape->function_count)]->name;
            cy_status status =
                cy_send(g->world, object, cy_find(g->world, "BP_Test", name), NULL, 0, NULL, 0);
            cy_text_format(&g->printed, "%s: %d\n", name, status);
        }
        cy_text_format(&g->printed, "tick: %d\n", cy_tick(g->world, 0.05 * (1 + random_below(&seed, 4))));
    }
}

TEST(the_graph_tests_go_on_from_any_tick) {
    static const char *const FOLDERS[] = {"data",  "dispatchers", "gate",   "loop",
                                          "macro", "timelines",   "timers", "wait"};
    uint64_t seed = 2;
    size_t played = 0;
    for (size_t folder = 0; folder < CY_COUNT(FOLDERS); folder++) {
        char pattern[64];
        snprintf(pattern, sizeof pattern, "tests/graphs/%s/*.bp.json", FOLDERS[folder]);
        glob_t found;
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t i = 0; i < 4 * found.gl_pathc; i++) {
            game first, second;
            if (!open_graph(&first, found.gl_pathv[i / 4], i & 1))
                continue;
            assert_true(open_graph(&second, found.gl_pathv[i / 4], i & 2));
            cy_object object = cy_create(first.world, "BP_Test");
            cy_begin_play(first.world, object);
            play_graph(&first, object, i, random_below(&seed, 30));
            hand_over(&first, &second);
            play_graph(&first, object, seed, 30);
            play_graph(&second, object, seed, 30);
            expect_same_end(&first, &second);
            played++;
        }
        globfree(&found);
    }
    assert_true(played > 100);
}

static cy_text read_fixture(game *g, const char *path) {
    cy_text text = {&g->heap};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    for (int c; (c = getc(file)) != EOF;)
        cy_text_add_char(&text, (char)c);
    fclose(file);
    return text;
}

// The save is from before tick 28, and the text is what the run that wrote it went on to print.
TEST(a_version_1_save_still_loads) {
    game g;
    open_arena(&g, 0, true);
    cy_text bytes = read_fixture(&g, ARENA "/arena.save"),
            expected = read_fixture(&g, ARENA "/afterwards.txt");
    restore_game(&g, &bytes);
    g.ticket = (cy_ticket)6 << 32;
    play_arena(&g, 28, TICKS);
    assert_string_equal(cy_text_string(&g.printed), cy_text_string(&expected));
    assert_string_equal(cy_text_string(&g.logged), "");
    cy_text_free(&bytes);
    cy_text_free(&expected);
    close_game(&g);
}

static void count_call(cy_call *call, void *count) {
    (void)call;
    ++*(int *)count;
}

TEST(what_is_the_hosts_ends_or_stays) {
    game g;
    open_arena(&g, 0, true);
    cy_object arena = cy_spawn(g.world, "BP_Arena"), note = cy_spawn(g.world, "BP_Note");
    cy_handle fired = cy_find(g.world, "BP_Arena", "Fired"), seen = cy_find(g.world, "BP_Arena", "Seen");
    int calls = 0;
    cy_binding binding = cy_bind(g.world, arena, fired, count_call, &calls);
    cy_set_user(g.world, arena, &calls);
    cy_kept kept = cy_keep(g.world, cy_get(g.world, arena, seen));
    cy_text bytes = save_game(&g, &g.heap);
    cy_object later = cy_spawn(g.world, "BP_Drone");

    assert_int_equal(cy_restore(g.world, bytes.chars, bytes.length - 1), CY_UNREADABLE);
    cy_send(g.world, arena, fired, NULL, 0, NULL, 0);
    assert_int_equal(calls, 1);
    assert_ptr_equal(cy_user(g.world, arena), &calls);

    restore_game(&g, &bytes);
    assert_int_equal(cy_send(g.world, arena, fired, NULL, 0, NULL, 0), CY_OK);
    assert_int_equal(calls, 1);
    assert_true(cy_bind(g.world, arena, fired, count_call, &calls) > binding);
    assert_int_equal(cy_unbind(g.world, binding), CY_INVALID);
    assert_null(cy_user(g.world, arena));
    assert_int_equal(cy_count(cy_kept_value(g.world, kept)), 2);
    assert_false(cy_is_a(g.world, later, "Actor"));
    cy_world_collect(g.world);
    assert_true(cy_is_a(g.world, note, "BP_Note"));
    cy_text_free(&bytes);
    close_game(&g);
}

static void save_and_restore(cy_call *call, void *user) {
    cy_text *bytes = user;
    assert_int_equal(cy_save(cy_call_world(call), append_bytes, bytes), CY_INVALID);
    assert_int_equal(cy_restore(cy_call_world(call), bytes->chars, bytes->length), CY_INVALID);
}

static bool refuse_bytes(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return false;
}

TEST(misuse_is_refused) {
    game g;
    open_arena(&g, 0, true);
    cy_object arena = cy_spawn(g.world, "BP_Arena");
    cy_text bytes = save_game(&g, &g.heap);
    cy_handle fired = cy_find(g.world, "BP_Arena", "Fired");
    cy_bind(g.world, arena, fired, save_and_restore, &bytes);
    cy_send(g.world, arena, fired, NULL, 0, NULL, 0);
    expect_words(cy_last_error(g.world), "cy_restore: not allowed while");
    assert_int_equal(cy_save(g.world, refuse_bytes, NULL), CY_STOPPED);
    assert_int_equal(cy_save(g.world, NULL, NULL), CY_INVALID);
    assert_int_equal(cy_restore(g.world, NULL, 1), CY_INVALID);
    assert_int_equal(cy_restore(g.world, NULL, 0), CY_UNREADABLE);
    assert_int_equal(cy_restore(NULL, bytes.chars, bytes.length), CY_INVALID);
    cy_text_free(&bytes);
    close_game(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arena_goes_on_from_any_tick),
        cmocka_unit_test(the_graph_tests_go_on_from_any_tick),
        cmocka_unit_test(a_version_1_save_still_loads),
        cmocka_unit_test(what_is_the_hosts_ends_or_stays),
        cmocka_unit_test(misuse_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
