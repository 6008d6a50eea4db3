// Running out of memory at each step of a world's life, through the public headers.
#include "allocation/sweep.h"
#include "base/key.h"
#include "runtime/collect.h"
#include "support/testing.h"

#include <cyanotype/debug.h>
#include <stdio.h>
#include <string.h>

// Its graphs use every kind of state.
#define ARENA "tests/fixtures/saved-game-1"

static struct {
    cy_world *world;
    cy_text printed, warned, before;
    bool has_other_error;
    cy_ticket ticket;
    cy_debugger *debugger;
} game = {.printed = {&steady_heap}, .warned = {&steady_heap}, .before = {&steady_heap}};

static void print(void *user, const char *line) {
    (void)user;
    cy_text_format(&game.printed, "%s\n", line);
}

static void log_message(void *user, const cy_message *message) {
    (void)user;
    game.has_other_error |= message->severity == CY_ERROR && !cy_equal(message->code, "out-of-memory");
    cy_text_format(&game.warned, "%s\n", message->summary);
}

static bool append(void *text, const void *bytes, size_t size) {
    cy_text_add_chars(text, bytes, size);
    return true;
}

static void must(cy_status status) {
    require(status == CY_OK, "status %d: %s", (int)status, cy_last_error(game.world));
}

static void save(cy_text *bytes) {
    cy_text_truncate(bytes, 0);
    must(cy_save(game.world, append, bytes));
}

static void note_bytes(const cy_text *bytes) {
    char digest[64];
    snprintf(digest, sizeof digest, "%zu bytes with the key %llx", bytes->length,
             (unsigned long long)cy_key_of_bytes(cy_text_string(bytes), bytes->length));
    note(digest);
}

// Garbage and destroyed listeners go at times that depend on the memory in use, so they are cleared first.
static void note_state(void) {
    cy_text bytes = {&steady_heap};
    cy_world_collect(game.world);
    save(&bytes);
    must(cy_restore(game.world, bytes.chars, bytes.length));
    save(&bytes);
    note_bytes(&bytes);
    cy_text_free(&bytes);
}

// Steps

static void begin(const char *stage) {
    cy_text_truncate(&game.printed, 0);
    cy_text_truncate(&game.warned, 0);
    game.has_other_error = false;
    begin_step(stage);
}

// Gives whether the step ran out of memory, having checked that it said so and blamed nothing else.
static bool ran_out(cy_status status) {
    bool has_failed = end_step();
    if (status == CY_OK) {
        note(cy_text_string(&game.printed));
        return false;
    }
    require(has_failed && status == CY_OUT_OF_MEMORY && !game.has_other_error &&
                strstr(cy_last_error(game.world), "out of memory"),
            "status %d: %s\n%.300s", (int)status, cy_last_error(game.world), cy_text_string(&game.warned));
    return true;
}

// For the calls that fail with a handle of 0.
static cy_status made(bool is_made) {
    return is_made ? CY_OK : CY_OUT_OF_MEMORY;
}

static void require_same_state(void) {
    cy_text after = {&steady_heap};
    save(&after);
    require(after.length == game.before.length && !memcmp(after.chars, game.before.chars, after.length),
            "the failure has changed the saved game");
    cy_text_free(&after);
}

// What stopped graphs have done stays done. The world must play on from there, and from a saved game.
static void go_back(void) {
    cy_text stopped = {&steady_heap};
    must(cy_tick(game.world, 0.5));
    save(&stopped);
    must(cy_restore(game.world, stopped.chars, stopped.length));
    must(cy_restore(game.world, game.before.chars, game.before.length));
    cy_text_free(&stopped);
}

// Each tries its call until it succeeds. A failure of the first kind must change nothing.
#define ATOMIC(stage, call)                                \
    for (save(&game.before); begin(stage), ran_out(call);) \
    require_same_state()
#define RUNNING(stage, call)                                                                \
    for (cy_ticket ticket = (save(&game.before), game.ticket); begin(stage), ran_out(call); \
         game.ticket = ticket)                                                              \
    go_back()

static void ask(cy_call *call, void *user) {
    (void)user;
    game.ticket = cy_suspend(call);
}

static void open_world(void) {
    cy_config config = {sizeof config, NULL, swept_reallocate, print, log_message, .stub_externals = true};
    for (game.world = NULL; !game.world;) {
        begin("cy_open");
        game.world = cy_open(&config);
        require(end_step() || game.world, "cy_open failed for no reason");
    }
    game.ticket = 0;
}

static void close_world(void) {
    note_state();
    begin("cy_close");
    cy_close(game.world);
    end_step();
}

static void open_arena(bool is_native) {
    open_world();
    if (is_native)
        must(cy_use_native_code(game.world));
    ATOMIC("declare", cy_add_function(game.world, "latent Game.Ask() -> int Answer", ask, NULL));
    ATOMIC("load .bp.json", cy_load(game.world, ARENA));
    ATOMIC("compile", cy_reload(game.world, 0));
    RUNNING("spawn", made(cy_spawn(game.world, "BP_Arena")));
}

static void play(const char *stage, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        cy_value answer = cy_from_int(tick);
        if (tick % 4 == 0)
            ATOMIC("cy_finish", cy_finish(game.world, game.ticket, &answer, 1));
        RUNNING(stage, cy_tick(game.world, 0.25));
    }
    note_state();
}

// Loads one of the arena's files again, with the first `before` in it changed to `after`.
static void edit(const char *path, const char *before, const char *after) {
    cy_text text = read_whole(path), edited = {&steady_heap};
    const char *at = strstr(cy_text_string(&text), before);
    require(at, "%s lacks %s", path, before);
    cy_text_format(&edited, "%.*s%s%s", (int)(at - text.chars), text.chars, after, at + strlen(before));
    ATOMIC("load .bp.json", cy_load_memory(game.world, path, edited.chars, edited.length));
    cy_text_free(&text);
    cy_text_free(&edited);
}

static void edit_arena(void) {
    edit(ARENA "/Item.bp.json", "{\"name\": \"Count\", \"type\": \"int\"}",
         "{\"name\": \"Tags\", \"type\": \"Array<string>\", \"default\": [\"new\"]}, "
         "{\"name\": \"Count\", \"type\": \"int\"}");
    edit(ARENA "/EMood.bp.json", "\"Calm\", ", "\"Asleep\", \"Calm\", ");
    edit(ARENA "/BP_Arena.bp.json",
         "{\"name\": \"Seen\", \"type\": \"Set<name>\", \"default\": [\"a\", \"b\"]},",
         "{\"name\": \"Motto\", \"type\": \"string\", \"default\": \"onward\"},");
    edit(ARENA "/BP_Drone.bp.json", "\"Duration\": 0.5", "\"Duration\": 0.25");
}

// Scenarios

static void listen(void *user, const cy_reload_info *info) {
    (void)user;
    const cy_name_list lists[] = {info->changed_files, info->changed_types, info->recompiled, info->parked};
    for (size_t i = 0; info->stage == CY_RELOAD_AFTER && i < CY_COUNT(lists); i++)
        for (size_t k = 0; k < lists[i].count; k++)
            print(NULL, lists[i].names[k]);
}

// After a failure, the old program plays exactly as it did before the attempt.
static void play_old_program(cy_text *printed) {
    cy_text_truncate(&game.printed, 0);
    for (int tick = 0; tick < 4; tick++)
        must(cy_tick(game.world, 0.25));
    cy_text_add(printed, cy_text_string(&game.printed));
    must(cy_restore(game.world, game.before.chars, game.before.length));
}

static void reload_under_live_values(void) {
    cy_text expected = {&steady_heap}, got = {&steady_heap};
    save(&game.before);
    play_old_program(&expected);
    while (begin("reload"), ran_out(cy_reload(game.world, 0))) {
        require_same_state();
        play_old_program(&got);
        require(got.length && cy_equal(got.chars, expected.chars), "the old program plays differently");
    }
    cy_text_free(&expected);
    cy_text_free(&got);
}

static void live_a_whole_life(const void *data) {
    (void)data;
    cy_text bytes = {&steady_heap};
    open_arena(false);
    ATOMIC("declare", cy_on_reload(game.world, listen, NULL));
    play("tick", 12);
    if (has_met_failure()) {
        cy_close(game.world);
        return;
    }
    ATOMIC("save", cy_save(game.world, append, &bytes));
    note_bytes(&bytes);
    play("tick", 4);
    ATOMIC("restore", cy_restore(game.world, bytes.chars, bytes.length));
    edit_arena();
    reload_under_live_values();
    note_state();
    ATOMIC("restore, changed", cy_restore(game.world, bytes.chars, bytes.length));
    for (int tick = 0; tick < 4; tick++)
        RUNNING("tick", cy_tick(game.world, 0.25));
    close_world();
    cy_text_free(&bytes);
}

typedef struct loot {
    int32_t gold;
    float weight;
} loot;

static void declare_and_call(const void *data) {
    (void)data;
    static const cy_struct_member members[] = {{"int Gold = 3", 0}, {"float Weight", offsetof(loot, weight)}};
    cy_text exported = {&steady_heap};
    open_world();
    cy_world *world = game.world;
    ATOMIC("declare", cy_add_enum(world, "Pace", "Idle, Walking, Dead = 10"));
    ATOMIC("declare", cy_add_struct(world, "Loot", sizeof(loot), members, CY_COUNT(members)));
    ATOMIC("declare",
           cy_add_class(world, "Crate", "Actor",
                        "string Name = \"box\"; Loot Inside; event Hit(int Damage); dispatcher Broke()"));
    ATOMIC("declare", cy_add_function(
                          world, "method Crate.Open(Array<Loot> All, Pace At = Walking) -> exec Yes, exec No",
                          ask, NULL));
    ATOMIC("declare", cy_export(world, append, &exported));
    note(exported.chars);
    cy_text_free(&exported);

    ATOMIC("load .bp.json", cy_load(world, "tests/embed/hero"));
    ATOMIC("compile", cy_reload(world, 0));
    cy_object hero = 0;
    cy_handle bag = 0, prices = 0, show = 0;
    cy_kept kept = 0;
    cy_value word = cy_from_string("a "), outputs[3], pair[] = {word, cy_from_int(1)},
             items[] = {cy_from_items(&word, 1), cy_from_literal("(Label=\"b\")")};
    RUNNING("spawn", made((hero = cy_spawn(world, "BP_Hero")) != 0));
    ATOMIC("values", cy_set_user(world, hero, &game));
    ATOMIC("values", made((bag = cy_find(world, "BP_Hero", "Bag")) != 0));
    ATOMIC("values", made((prices = cy_find(world, "BP_Hero", "Prices")) != 0));
    ATOMIC("values", made((show = cy_find(world, "BP_Hero", "Show")) != 0));
    ATOMIC("values", cy_set(world, hero, bag, cy_from_items(items, 2)));
    ATOMIC("values", cy_set(world, hero, prices, cy_from_items(pair, 2)));
    ATOMIC("values", made((kept = cy_keep(world, cy_get(world, hero, bag))) != 0));
    RUNNING("call", cy_send(world, hero, show, &word, 1, outputs, 3));
    note(outputs[0].as.string);
    edit("tests/embed/hero/Item.bp.json", "\"members\": [",
         "\"members\": [{\"name\": \"Maker\", \"type\": \"string\", \"default\": \"nobody\"},");
    ATOMIC("reload", cy_reload(world, CY_RELOAD_FORCE | CY_RELOAD_PURGE));
    note(cy_member(cy_item(cy_kept_value(world, kept), 1), "Maker").as.string);
    RUNNING("call", cy_send(world, hero, show, &word, 1, outputs, 3));
    note(outputs[0].as.string);
    RUNNING("call", cy_destroy(world, hero));
    close_world();
}

static void tell_of_a_reload(const void *data) {
    (void)data;
    open_world();
    must(cy_load(game.world, ARENA "/EMood.bp.json"));
    must(cy_reload(game.world, 0));
    must(cy_on_reload(game.world, listen, NULL));
    edit(ARENA "/EMood.bp.json", "\"Calm\", ", "\"Asleep\", \"Calm\", ");
    ATOMIC("reload, reported", cy_reload(game.world, 0));
    close_world();
}

static void load_pasted_text(const void *data) {
    (void)data;
    open_world();
    ATOMIC("load host file", cy_load(game.world, "tests/fixtures/host/game"));
    ATOMIC("load Unreal text", cy_load(game.world, "tests/fixtures/host/BP_Pasted.t3d"));
    ATOMIC("load Unreal text", cy_load(game.world, "examples/door.t3d"));
    ATOMIC("compile", cy_reload(game.world, 0));
    RUNNING("spawn", made(cy_spawn(game.world, "BP_Goblin")));
    RUNNING("spawn", made(cy_spawn(game.world, "BP_Pasted")));
    RUNNING("spawn", made(cy_spawn(game.world, "door")));
    RUNNING("tick", cy_tick(game.world, 1));
    close_world();
}

// What it looks at may be missing when memory is short, so only the graphs' own results are compared.
static cy_debug_action look_around(void *user, cy_debugger *debugger, const cy_pause *pause) {
    (void)user;
    const cy_debug_frame *frames;
    const cy_debug_value *variables;
    const cy_debug_wait *waits;
    const cy_debug_site *sites;
    size_t count = cy_debug_stack(debugger, &frames);
    for (size_t i = 0; i < count; i++)
        require(frames[i].function && frames[i].place.node, "a frame has no name");
    count = cy_debug_variables(debugger, pause->object, &variables);
    for (size_t i = 0; i < count; i++)
        require(variables[i].name && variables[i].value, "a variable has no value");
    cy_debug_waits(debugger, &waits);
    cy_debug_fired(debugger, &sites);
    cy_debug_pin_value(debugger, &(cy_debug_pin){pause->place, "self"}, 0, pause->object);
    return CY_DEBUG_CONTINUE;
}

static void debug_a_game(const void *data) {
    (void)data;
    cy_debug_config config = {sizeof config, NULL, look_around};
    cy_breakpoint breakpoint = {{ARENA "/BP_Arena.bp.json", "EventGraph", "fire"}, "Small > 3 && Flag"};
    open_arena(false);
    play("tick", 4);
    ATOMIC("debugger", made((game.debugger = cy_debug_attach(game.world, &config)) != 0));
    ATOMIC("debugger", cy_debug_set_breakpoint(game.debugger, &breakpoint));
    play("tick", 4);
    close_world();
}

static void play_native_code(const void *data) {
    (void)data;
    open_arena(true);
    play("tick, native", 12);
    close_world();
}

TEST(a_whole_life) {
    assert_int_equal(sweep("a whole life", live_a_whole_life, NULL, 20), 0);
}

TEST(declarations_and_values) {
    assert_int_equal(sweep("declarations and values", declare_and_call, NULL, 20), 0);
}

TEST(a_report_is_whole) {
    assert_int_equal(sweep("a report", tell_of_a_reload, NULL, 1000), 0);
}

TEST(pasted_text) {
    assert_int_equal(sweep("pasted text", load_pasted_text, NULL, 20), 0);
}

TEST(native_code) {
    assert_int_equal(sweep("native code", play_native_code, NULL, 4), 0);
}

TEST(debugging) {
    assert_int_equal(sweep("debugging", debug_a_game, NULL, 4), 0);
}

int main(int argc, char **argv) {
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_life), cmocka_unit_test(declarations_and_values),
        cmocka_unit_test(pasted_text),  cmocka_unit_test(debugging),
        cmocka_unit_test(native_code),  cmocka_unit_test(a_report_is_whole),
    };
    return cmocka_run_group_tests(tests, prepare_sweeps, print_stages);
}
