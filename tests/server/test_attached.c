// A session that is attached to a game: the arcade's graphs, in a world of the test's own.
#include "project/loading.h"
#include "server/session.h"
#include "support/testing.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER "examples/arcade"
#define GAME "\"file\": \"BP_Game.bp.json\", "
#define AT_SCORES GAME "\"graph\": \"EventGraph\", \"node\": \"scores\""

typedef struct game {
    cy_world *world;
    cy_session *session;
    cy_object rules;
    json_t *play;       // The last that was announced
    json_t *paused;     // And the last of those that was paused
    json_t *output;     // All the lines
    const char *answer; // The method that a pause is answered with. NULL: the session is to end.
    bool leaves_in_pause, is_deserted;
    int printed, errors, cheers;
} game;

static json_t *ask(game *it, const char *method, const char *params) {
    cy_heap heap = {0};
    cy_text message = {.heap = &heap}, answer = {.heap = &heap};
    cy_text_format(&message, "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\", \"params\": {%s}}",
                   method, params);
    cy_session_answer(it->session, message.chars, message.length, &answer);
    json_t *json = json_loads(cy_text_string(&answer), 0, NULL);
    cy_text_free(&message);
    cy_text_free(&answer);
    return json;
}

static const char *text_at(const json_t *json, const char *key) {
    const char *text = json_string_value(json_object_get(json, key));
    return text ? text : "";
}

static void call(game *it, const char *method, const char *params) {
    json_t *answer = ask(it, method, params);
    assert_string_equal(text_at(json_object_get(answer, "error"), "message"), "");
    json_decref(answer);
}

static bool is_paused(const game *it) {
    return cy_equal(text_at(it->play, "state"), "paused");
}

static void keep(json_t **place, json_t *json) {
    json_decref(*place);
    *place = json_incref(json);
}

static void notify(void *user, const char *message, size_t length) {
    game *it = user;
    json_t *json = json_loadb(message, length, 0, NULL), *params = json_object_get(json, "params");
    if (cy_equal(text_at(json, "method"), "play.output"))
        json_array_extend(it->output, json_object_get(params, "lines"));
    if (cy_equal(text_at(json, "method"), "play.changed")) {
        keep(&it->play, params);
        if (is_paused(it))
            keep(&it->paused, params);
    }
    json_decref(json);
}

static bool pump(void *user, int milliseconds) {
    game *it = user;
    (void)milliseconds;
    if (is_paused(it) && it->answer)
        call(it, it->answer, "");
    it->is_deserted |= is_paused(it) && it->leaves_in_pause;
    return !is_paused(it) || it->is_deserted;
}

static bool is_deserted(void *it) {
    return ((game *)it)->is_deserted;
}

static void count_line(void *it, const char *line) {
    (void)line;
    ((game *)it)->printed++;
}

static void count_error(void *it, const cy_message *message) {
    ((game *)it)->errors += message->severity == CY_ERROR;
}

static bool interrupt(void *it) {
    (void)it;
    return true;
}

static void cheer(cy_call *call, void *it) {
    (void)call;
    ((game *)it)->cheers++;
}

static void ignore(cy_call *call, void *user) {
    (void)call, (void)user;
}

// The game supplies what the folder's host file declares, and one function more.
static void add_functions(game *it) {
    json_t *host = json_load_file(FOLDER "/arcade.host.json", 0, NULL);
    const json_t *functions = json_object_get(host, "functions");
    assert_int_equal(cy_add_enum(it->world, "EButton", "Left, Right, Thrust, Fire, Start"), CY_OK);
    assert_int_equal(cy_add_enum(it->world, "EShape", "Ship, Flame, Rock, Shot, Spark, Ring"), CY_OK);
    static const cy_struct_member sprite[] = {{"EShape Shape", 0},    {"int Look", 4},
                                              {"double X", 8},        {"double Y", 16},
                                              {"double Angle", 24},   {"double Radius = 10", 32},
                                              {"double Glow = 1", 40}};
    assert_int_equal(cy_add_struct(it->world, "Sprite", 48, sprite, CY_COUNT(sprite)), CY_OK);
    for (size_t i = 0; i < json_array_size(functions); i++)
        assert_int_equal(
            cy_add_function(it->world, json_string_value(json_array_get(functions, i)), ignore, NULL), CY_OK);
    assert_int_equal(cy_add_function(it->world, "Crowd.Cheer()", cheer, it), CY_OK);
    json_decref(host);
}

static int open_game(void **state) {
    game *it = *state = calloc(1, sizeof *it);
    cy_config config = CY_CONFIG;
    config.user = it;
    config.print = count_line;
    config.log = count_error;
    config.interrupt = interrupt;
    it->world = cy_open(&config);
    it->output = json_array();
    add_functions(it);
    assert_int_equal(cy_load(it->world, FOLDER), CY_OK);
    assert_int_equal(cy_reload(it->world, 0), CY_OK);
    it->rules = cy_spawn(it->world, "BP_Game");
    cy_text problem = {.heap = &(cy_heap){0}};
    it->session = cy_session_open(&(cy_session_config){FOLDER, it->world, .notify = notify, .pump = pump,
                                                       .is_deserted = is_deserted, .user = it},
                                  &problem);
    assert_string_equal(cy_text_string(&problem), "");
    return 0;
}

static int close_game(void **state) {
    game *it = *state;
    if (it->session)
        cy_session_close(it->session);
    cy_close(it->world);
    json_decref(it->play);
    json_decref(it->paused);
    json_decref(it->output);
    free(it);
    return 0;
}

static cy_status frame(game *it) {
    cy_status status = cy_tick(it->world, 1.0 / 60);
    if (it->session)
        cy_session_poll(it->session);
    return status;
}

static bool is_debugged(const game *it) {
    return cy_project_of(it->world)->debugger != NULL;
}

// Makes a new node the second thing that BP_Game does in each tick.
static void add_to_tick(game *it, const char *node) {
    cy_text params = {.heap = &(cy_heap){0}};
    cy_text_format(&params, GAME "\"graph\": \"EventGraph\", \"id\": \"new\", %s", node);
    call(it, "node.add", params.chars);
    cy_text_free(&params);
    call(it, "wire.connect", GAME "\"graph\": \"EventGraph\", \"from\": \"scores.then\", \"to\": \"new\"");
    cy_session_poll(it->session);
}

static void the_game_is_left_alone_until_a_client_looks(void **state) {
    game *it = *state;
    call(it, "project.get", "");
    assert_int_equal(frame(it), CY_OK);
    assert_false(is_debugged(it));
    assert_null(it->play);

    call(it, "play.get", "");
    cy_session_poll(it->session);
    assert_true(is_debugged(it));
    assert_string_equal(text_at(it->play, "state"), "running");
    assert_string_equal(text_at(it->play, "problem"), "");
    assert_true(json_is_true(json_object_get(it->play, "attached")));
    assert_true(it->world->time == 1.0 / 60);
    assert_string_equal(text_at(json_array_get(json_object_get(it->play, "variables"), 2), "value"), "3");

    json_t *answer = ask(it, "play.start", "\"file\": \"BP_Game.bp.json\"");
    assert_non_null(strstr(text_at(json_object_get(answer, "error"), "message"), "attached"));
    json_decref(answer);
}

static void stop_lets_a_game_go_on_from_a_breakpoint(void **state) {
    game *it = *state;
    call(it, "breakpoint.set", AT_SCORES);
    cy_session_poll(it->session);
    it->answer = "play.stop";
    assert_int_equal(frame(it), CY_OK);
    assert_string_equal(text_at(json_array_get(json_object_get(it->paused, "stack"), 0), "node"), "scores");
    assert_string_equal(text_at(it->play, "state"), "running");
}

static void a_pause_between_ticks_holds_the_game(void **state) {
    game *it = *state;
    it->answer = "play.resume";
    call(it, "play.pause", "");
    assert_true(is_paused(it));
    cy_session_poll(it->session);
    assert_false(is_paused(it));
}

static void a_game_goes_on_when_the_session_ends_in_a_pause(void **state) {
    game *it = *state;
    call(it, "breakpoint.set", AT_SCORES);
    cy_session_poll(it->session);
    assert_int_equal(frame(it), CY_OK);
    assert_non_null(it->paused);
    assert_int_equal(frame(it), CY_OK);
}

static void a_game_does_not_pause_while_every_client_is_gone(void **state) {
    game *it = *state;
    call(it, "breakpoint.set", AT_SCORES);
    cy_session_poll(it->session);
    it->leaves_in_pause = true;
    assert_int_equal(frame(it), CY_OK);
    assert_non_null(it->paused);
    assert_false(is_paused(it));

    keep(&it->paused, NULL);
    assert_int_equal(frame(it), CY_OK);
    assert_null(it->paused);

    it->is_deserted = false;
    assert_int_equal(frame(it), CY_OK);
    assert_non_null(it->paused);
}

static void unsaved_edits_outlast_the_games_reloads_but_not_the_session(void **state) {
    game *it = *state;
    add_to_tick(it, "\"kind\": \"Call\", \"target\": \"PrintString\"");
    assert_int_equal(cy_reload(it->world, 0), CY_OK);
    frame(it);
    assert_int_equal(it->printed, 1);
    call(it, "play.get", "");
    cy_session_poll(it->session);
    assert_string_equal(text_at(json_array_get(it->output, json_array_size(it->output) - 1), "text"),
                        "Hello");

    cy_session_close(it->session);
    it->session = NULL;
    assert_false(is_debugged(it));
    assert_ptr_equal(it->world->config.user, it->world);
    assert_int_equal(cy_reload(it->world, 0), CY_OK);
    frame(it);
    assert_int_equal(it->printed, 1);
    assert_int_equal(it->errors, 0);
}

static void the_editor_knows_the_games_functions(void **state) {
    game *it = *state;
    add_to_tick(it, "\"kind\": \"Call\", \"target\": \"Cheer\", \"owner\": \"Crowd\"");
    frame(it);
    assert_int_equal(it->cheers, 1);
}

static void a_broken_edit_does_not_fail_the_games_reloads(void **state) {
    game *it = *state;
    call(it, "play.get", "");
    call(it, "declaration.remove", GAME "\"section\": \"variables\", \"id\": \"Score\"");
    cy_session_poll(it->session);
    assert_non_null(strstr(text_at(it->play, "problem"), "Score"));
    assert_int_equal(cy_reload(it->world, 0), CY_OK);
    assert_int_equal(it->errors, 0);
}

static void the_games_interrupt_is_still_asked(void **state) {
    game *it = *state;
    add_to_tick(it, "\"kind\": \"WhileLoop\"");
    call(it, "pin.set", GAME "\"graph\": \"EventGraph\", \"pin\": \"new.Condition\", \"value\": \"true\"");
    cy_session_poll(it->session);
    assert_int_equal(frame(it), CY_STOPPED);
    assert_non_null(strstr(cy_last_error(it->world), "interrupted"));
}

#define IN_GAME(test) cmocka_unit_test_setup_teardown(test, open_game, close_game)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_GAME(the_game_is_left_alone_until_a_client_looks),
        IN_GAME(stop_lets_a_game_go_on_from_a_breakpoint),
        IN_GAME(a_pause_between_ticks_holds_the_game),
        IN_GAME(a_game_goes_on_when_the_session_ends_in_a_pause),
        IN_GAME(a_game_does_not_pause_while_every_client_is_gone),
        IN_GAME(unsaved_edits_outlast_the_games_reloads_but_not_the_session),
        IN_GAME(the_editor_knows_the_games_functions),
        IN_GAME(a_broken_edit_does_not_fail_the_games_reloads),
        IN_GAME(the_games_interrupt_is_still_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
