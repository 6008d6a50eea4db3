// Plays a scratch copy of examples/arcade, with no display.
#define _POSIX_C_SOURCE 200809L
#include "support/testing.h"
#include "window.h"

#include <SDL.h>
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXAMPLE "examples/arcade"

enum { SEED = 7, SECOND = STEPS_PER_SECOND };

typedef struct table {
    char folder[FILENAME_MAX], save[FILENAME_MAX * 2];
    FILE *log;
    game *game;
    picture seen, expected;
} table;

static char *read_text(const char *folder, const char *name) {
    char path[FILENAME_MAX * 2];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    char *text = SDL_LoadFile(path, NULL);
    assert_non_null(text);
    return text;
}

// Writes the example's file into the scratch folder, with one piece of it replaced.
static void edit(const table *at, const char *name, const char *old, const char *new) {
    char path[FILENAME_MAX * 2], *text = read_text(EXAMPLE, name), *found = strstr(text, old);
    assert_non_null(found);
    snprintf(path, sizeof path, "%s/%s", at->folder, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fprintf(file, "%.*s%s%s", (int)(found - text), text, new, found + strlen(old));
    assert_int_equal(fclose(file), 0);
    SDL_free(text);
}

static void restart(table *at, uint64_t seed) {
    if (at->game)
        game_close(at->game);
    at->game = game_open(seed, at->log);
    assert_non_null(at->game);
    if (!game_start(at->game, at->folder))
        fail_msg("%s", cy_last_error(at->game->world));
}

static int set_up(void **state) {
    table *at = *state = calloc(1, sizeof *at);
    assert_non_null(at);
    snprintf(at->folder, sizeof at->folder, "%s/arcade-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    assert_non_null(mkdtemp(at->folder));
    snprintf(at->save, sizeof at->save, "%s/game.save", at->folder);
    DIR *example = opendir(EXAMPLE);
    assert_non_null(example);
    for (const struct dirent *each; (each = readdir(example));)
        if (strstr(each->d_name, ".json"))
            edit(at, each->d_name, "", "");
    closedir(example);
    at->log = tmpfile();
    restart(at, SEED);
    return 0;
}

static int tear_down(void **state) {
    table *at = *state;
    game_close(at->game);
    fclose(at->log);
    DIR *folder = opendir(at->folder);
    for (const struct dirent *each; (each = readdir(folder));)
        unlinkat(dirfd(folder), each->d_name, 0);
    closedir(folder);
    int result = rmdir(at->folder);
    free(at);
    return result;
}

static int64_t value_of(const table *at, const char *variable) {
    cy_world *world = at->game->world;
    cy_value value = cy_get(world, at->game->rules, cy_find(world, "BP_Game", variable));
    assert_int_equal(value.tag, CY_INT);
    return value.as.integer;
}

static int lines_logged(const table *at) {
    int lines = 0;
    rewind(at->log);
    for (int c; (c = fgetc(at->log)) != EOF;)
        lines += c == '\n';
    return lines;
}

// Spins, fires and makes short dashes. The last step is drawn.
static void play(table *at, int steps) {
    for (int step = 0; step < steps; step++) {
        at->game->buttons[BUTTON_FIRE] = true;
        at->game->buttons[BUTTON_RIGHT] = step % 50 < 30;
        at->game->buttons[BUTTON_THRUST] = step % 120 >= 100;
        game_step(at->game, step == steps - 1 ? &at->seen : NULL);
    }
}

static void shooting_scores_and_clears_waves(void **state) {
    table *at = *state;
    assert_int_equal(value_of(at, "Score"), 0);
    assert_int_equal(cy_set(at->game->world, at->game->rules, cy_find(at->game->world, "BP_Game", "Lives"),
                            cy_from_int(50)),
                     CY_OK);
    for (int i = 0; i < 60 && value_of(at, "Wave") == 1; i++) {
        for (int step = 0; step < 2 * SECOND; step++) {
            at->game->buttons[BUTTON_FIRE] = at->game->buttons[BUTTON_LEFT] = true;
            game_step(at->game, NULL);
        }
    }
    assert_int_equal(value_of(at, "Wave"), 2);
    assert_true(value_of(at, "Score") >= 4 * (20 + 2 * 30 + 4 * 60));
    assert_int_equal(lines_logged(at), 0);
}

static void the_last_crash_ends_the_game_and_start_begins_another(void **state) {
    table *at = *state;
    at->game->buttons[BUTTON_THRUST] = true;
    for (int step = 0; step < 120 * SECOND && value_of(at, "Lives") > 0; step++)
        game_step(at->game, NULL);
    int64_t score = value_of(at, "Score");
    assert_true(score > 0);
    play(at, 4 * SECOND);
    assert_int_equal(value_of(at, "Lives"), 0);
    assert_int_equal(value_of(at, "Score"), score);

    at->game->buttons[BUTTON_START] = true;
    game_step(at->game, NULL);
    assert_int_equal(value_of(at, "Lives"), 3);
    assert_int_equal(value_of(at, "Score"), 0);
    assert_int_equal(value_of(at, "Best"), score);
    assert_int_equal(lines_logged(at), 0);
}

static void a_loaded_game_plays_on_as_the_saved_one_did(void **state) {
    table *at = *state;
    play(at, 6 * SECOND);
    int64_t score = value_of(at, "Score");
    assert_true(game_save(at->game, at->save));
    play(at, 4 * SECOND);
    assert_true(value_of(at, "Score") > score);
    at->expected = at->seen;

    // In the same world, and then in a new one with another seed.
    for (int pass = 0; pass < 2; pass++) {
        if (pass)
            restart(at, SEED + 1);
        assert_true(game_load(at->game, at->save));
        assert_int_equal(value_of(at, "Score"), score);
        play(at, 4 * SECOND);
        assert_true(memcmp(&at->seen, &at->expected, sizeof at->seen) == 0);
    }
    assert_int_equal(lines_logged(at), 0);
}

static void a_failed_save_or_load_is_reported_and_loses_nothing(void **state) {
    table *at = *state;
    play(at, 6 * SECOND);
    int64_t score = value_of(at, "Score");
    assert_false(game_load(at->game, at->save));
    assert_non_null(strstr(at->game->notice, at->save));
    assert_false(game_load(at->game, EXAMPLE "/Tuning.bp.json"));
    assert_false(game_save(at->game, at->folder));
    assert_non_null(strstr(at->game->notice, "Cannot write"));
    assert_int_equal(value_of(at, "Score"), score);
}

// Runs the same game twice, with an edit in the second that multiplies the points by 100.
static void check_edit_multiplies_points(table *at, const char *file, const char *old, const char *new) {
    play(at, 6 * SECOND);
    assert_true(value_of(at, "Score") > 0);
    play(at, SECOND);
    int64_t before = value_of(at, "Score");
    play(at, 4 * SECOND);
    int64_t gained = value_of(at, "Score") - before, rocks = value_of(at, "Rocks");
    assert_true(gained > 0);

    restart(at, SEED);
    play(at, 6 * SECOND);
    play(at, SECOND);
    edit(at, file, old, new);
    game_reload(at->game);
    assert_string_equal(at->game->notice, "Reloaded");
    assert_int_equal(value_of(at, "Score"), before);
    play(at, 4 * SECOND);
    assert_int_equal(value_of(at, "Score"), before + 100 * gained);
    assert_int_equal(value_of(at, "Rocks"), rocks);
}

static void editing_a_struct_changes_play_and_keeps_the_state(void **state) {
    check_edit_multiplies_points(*state, "Tuning.bp.json",
                                 "{\"name\": \"RockPoints\", \"type\": \"double\", \"default\": 60",
                                 "{\"name\": \"Added\", \"type\": \"string\"},"
                                 "{\"name\": \"RockPoints\", \"type\": \"double\", \"default\": 6000");
}

static void editing_a_graph_changes_play_and_keeps_the_state(void **state) {
    check_edit_multiplies_points(*state, "BP_Game.bp.json", "Score + Round(", "Score + 100 * Round(");
}

static void a_broken_file_is_reported_once_and_the_game_plays_on(void **state) {
    table *at = *state;
    edit(at, "Tuning.bp.json", "\"members\":", "\"members\"");
    play(at, 6 * SECOND);
    assert_int_equal(lines_logged(at), 1);
    assert_non_null(strstr(at->game->problem, "Tuning.bp.json"));
    assert_true(value_of(at, "Score") > 0);

    edit(at, "Tuning.bp.json", "", "");
    play(at, SECOND);
    assert_string_equal(at->game->problem, "");
}

static void the_committed_host_file_is_what_the_game_exports(void **state) {
    table *at = *state;
    assert_true(game_export(at->game, at->save));
    char *exported = read_text(at->folder, "game.save"), *committed = read_text(EXAMPLE, "arcade.host.json");
    assert_string_equal(exported, committed);
    SDL_free(exported);
    SDL_free(committed);
}

static void press(SDL_Scancode key) {
    SDL_Event event = {.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

static Uint32 quit(Uint32 interval, void *user) {
    (void)user;
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    return interval;
}

static void keys_save_and_load_in_a_window(void **state) {
    table *at = *state;
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "software");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO | SDL_INIT_TIMER), 0);
    press(SDL_SCANCODE_F5);
    press(SDL_SCANCODE_LEFT); // A tap, which the keyboard's state does not show
    press(SDL_SCANCODE_ESCAPE);
    assert_true(play_in_window(at->game, at->save));
    assert_true(at->game->buttons[BUTTON_LEFT]);
    at->game->buttons[BUTTON_LEFT] = false;
    play(at, 6 * SECOND);
    assert_true(value_of(at, "Score") > 0);

    press(SDL_SCANCODE_F9);
    SDL_AddTimer(200, quit, NULL);
    assert_true(play_in_window(at->game, at->save));
    assert_int_equal(value_of(at, "Score"), 0);
    SDL_Quit();
}

#define PLAYED(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYED(shooting_scores_and_clears_waves),
        PLAYED(the_last_crash_ends_the_game_and_start_begins_another),
        PLAYED(a_loaded_game_plays_on_as_the_saved_one_did),
        PLAYED(a_failed_save_or_load_is_reported_and_loses_nothing),
        PLAYED(editing_a_struct_changes_play_and_keeps_the_state),
        PLAYED(editing_a_graph_changes_play_and_keeps_the_state),
        PLAYED(a_broken_file_is_reported_once_and_the_game_plays_on),
        PLAYED(the_committed_host_file_is_what_the_game_exports),
        PLAYED(keys_save_and_load_in_a_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
