// What a reload does to running objects. Documents are written with apostrophes for quotes.
#define _POSIX_C_SOURCE 200809L

#include "library/library.h"
#include "project/reload.h"
#include "runtime/actor.h"
#include "runtime/collect.h"
#include "runtime/held.h"
#include "support/failing_allocator.h"
#include "support/testing.h"
#include "types/literal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_FILES = 4, MAX_TEXT = 4096 };

typedef struct game {
    failing_allocator memory;
    cy_world *world;
    cy_project *project;
    char folder[32], paths[MAX_FILES][64], texts[MAX_FILES][MAX_TEXT];
    size_t file_count;
    char printed[256];
} game;

static void print(void *user, const char *chars, size_t length) {
    game *g = user;
    append_chars(g->printed, sizeof g->printed, chars, length);
}

static void save(const game *g, size_t index) {
    FILE *file = fopen(g->paths[index], "w");
    assert_non_null(file);
    for (const char *at = g->texts[index]; *at; at++)
        fputc(*at == '\'' ? '"' : *at, file);
    assert_int_equal(fclose(file), 0);
}

static void expect_no_errors(const game *g) {
    CY_EACH (const cy_diagnostic, diagnostic, g->project->diagnostics.list)
        if (diagnostic->severity == CY_ERROR)
            fail_msg("%s", diagnostic->message);
}

#define OPEN(g, ...) open_game(g, (const char *[]){__VA_ARGS__, NULL})

static void open_game(game *g, const char *const *texts) {
    *g = (game){.folder = "/tmp/cyanotype-XXXXXX"};
    g->world =
        cy_world_create(&(cy_world_config){.reallocate = failing_reallocate, .print = print, .user = g});
    assert_true(cy_library_register(g->world->registry));
    assert_non_null(mkdtemp(g->folder));
    for (size_t i = 0; texts[i]; i = ++g->file_count) {
        snprintf(g->paths[i], sizeof g->paths[i], "%.31s/%d.bp.json", g->folder, (int)i);
        snprintf(g->texts[i], MAX_TEXT, "{'cyanotype': 1, %s}", texts[i]);
        save(g, i);
    }
    g->project = cy_project_create(g->world);
    cy_project_load(g->project, g->folder);
    cy_project_build(g->project, &(cy_compile_options){.optimise = true});
    expect_no_errors(g);
}

static void close_game(game *g) {
    cy_project_destroy(g->project);
    cy_world_destroy(g->world);
    for (size_t i = 0; i < g->file_count; i++)
        assert_int_equal(remove(g->paths[i]), 0);
    assert_int_equal(rmdir(g->folder), 0);
}

// In the first file that has `old`.
static void edit(game *g, const char *old, const char *with) {
    for (size_t i = 0; i < g->file_count; i++) {
        char *at = strstr(g->texts[i], old);
        if (!at)
            continue;
        char rest[MAX_TEXT];
        snprintf(rest, sizeof rest, "%s", at + strlen(old));
        snprintf(at, (size_t)(g->texts[i] + MAX_TEXT - at), "%s%s", with, rest);
        save(g, i);
        return;
    }
    fail_msg("no file has %s", old);
}

static const cy_reload_report *reload(game *g) {
    cy_reload_status status = cy_project_reload(g->project, (cy_reload_options){0});
    expect_no_errors(g);
    assert_int_equal(status, CY_RELOAD_DONE);
    return cy_project_last_report(g->project);
}

static const cy_reload_report *change(game *g, const char *old, const char *with) {
    edit(g, old, with);
    return reload(g);
}

static void expect_message(const game *g, const char *code, const char *words) {
    CY_EACH (const cy_diagnostic, diagnostic, g->project->diagnostics.list)
        if (cy_equal(diagnostic->code, code) && strstr(diagnostic->message, words))
            return;
    fail_msg("no %s says: %s", code, words);
}

static cy_instance *find(const game *g, cy_object object) {
    return cy_objects_find(&g->world->objects, object);
}

static cy_object spawn(game *g, const char *name) {
    cy_instance *instance = cy_object_create(g->world, cy_registry_find_class(g->world->registry, name));
    assert_int_equal(cy_object_begin_play(g->world, instance), CY_OK);
    return instance->handle;
}

static void expect_printed(game *g, const char *expected) {
    assert_string_equal(g->printed, expected);
    g->printed[0] = '\0';
}

static void tick(game *g, double seconds, const char *expected) {
    assert_int_equal(cy_world_tick(g->world, seconds), CY_OK);
    expect_printed(g, expected);
}

static void call(game *g, cy_object object, const char *name, const char *expected) {
    cy_instance *self = find(g, object);
    assert_int_equal(cy_invoke(g->world, self, cy_class_find_function(self->cls, NULL, name), NULL), CY_OK);
    expect_printed(g, expected);
}

static void expect_literal(const game *g, const cy_type *type, const void *value, const char *expected) {
    cy_text text = {.heap = &g->world->heap};
    cy_value_write(&text, type, value, &(cy_write_options){0});
    assert_string_equal(cy_text_string(&text), expected);
    cy_text_free(&text);
}

static void *variable(const game *g, cy_object object, const char *name) {
    return cy_instance_variable(find(g, object), cy_class_find_variable(find(g, object)->cls, NULL, name));
}

static void expect_variable(const game *g, cy_object object, const char *name, const char *expected) {
    expect_literal(g, cy_class_find_variable(find(g, object)->cls, NULL, name)->type,
                   variable(g, object, name), expected);
}

#define GRAPH(nodes) "'graphs': [{'events': 'E', 'nodes': [" nodes "{'id': '_', 'node': 'Sequence'}]}]"
#define NODE(id, kind, rest) "{'id': '" id "', 'node': '" kind "', " rest "},"
#define THEN(id) "'next': {'then': '" id "'}"
#define BEGIN(next) NODE("begin", "Event", "'target': 'BeginPlay', " THEN(next))
#define EVENT(name, next) NODE(name, "CustomEvent", "'target': '" name "', " THEN(next))
#define CALL(id, target, rest) NODE(id, "Call", "'target': '" target "', " rest)
#define SAY(word) CALL(word, "PrintString", "'values': {'InString': '" word "'}")
#define DELAY(id, next) CALL(id, "Delay", "'values': {'Duration': 3}, " THEN(next))
#define NO_VARIABLES "'variables': []"
#define A_VARIABLE "'variables': [{'name': 'Extra', 'type': 'string', 'default': 'new'}]"
#define CLASS(name, nodes) "'class': '" name "', " NO_VARIABLES ", " GRAPH(nodes)
#define CHILD(name, parent, nodes) "'parent': '" parent "', " CLASS(name, nodes)

#define ITEM "'struct': 'Item', 'members': [{'name': 'N', 'type': 'int', 'default': 7}]"
#define GROWN_ITEM "'members': [{'name': 'Label', 'type': 'string', 'default': 'l'}, "

// Variables

TEST(variables_follow_their_ids_and_ignore_new_defaults) {
    game g;
    OPEN(&g,
         "'class': 'A', 'variables': [{'name': 'N', 'type': 'int', 'default': 1}, "
         "{'name': 'S', 'type': 'string', 'default': 'old'}]",
         "'class': 'B', 'parent': 'A', 'variables': [{'name': 'M', 'type': 'int', 'default': 2}]",
         CLASS("Other", ""));
    spawn(&g, "B");
    cy_object b = spawn(&g, "B"), other = spawn(&g, "Other");
    const cy_instance *untouched = find(&g, other), before = *find(&g, b);
    cy_actor_place(g.world, b)->owner = other;
    edit(&g, "{'name': 'N', 'type': 'int', 'default': 1}",
         "{'name': 'New', 'type': 'int', 'default': 9}, {'name': 'K', 'id': 'N', 'type': 'double'}");
    assert_int_equal(change(&g, "'old'", "'edited'")->migrated_objects, 2);
    expect_variable(&g, b, "New", "9");
    assert_true(*(double *)variable(&g, b, "K") == 1);
    expect_variable(&g, b, "S", "old");
    expect_variable(&g, b, "M", "2");
    expect_variable(&g, spawn(&g, "B"), "S", "edited");
    assert_ptr_equal(find(&g, other), untouched);
    assert_int_equal(find(&g, b)->serial, before.serial);
    assert_true(find(&g, b)->flags & CY_INSTANCE_PLAYING);
    assert_int_equal(cy_actor_placement(g.world, b)->owner, other);
    close_game(&g);
}

TEST(an_object_stays_where_it_is_if_its_layout_does) {
    game g;
    OPEN(&g, CLASS("A", EVENT("Go", "a") SAY("a")));
    cy_object a = spawn(&g, "A");
    const cy_instance *before = find(&g, a);
    assert_int_equal(change(&g, "'InString': 'a'", "'InString': 'b'")->migrated_objects, 0);
    assert_ptr_equal(find(&g, a), before);
    call(&g, a, "Go", "b");
    close_game(&g);
}

#define KEPT "{'name': 'Kept', 'type': 'Object'}, {'name': 'S', 'type': 'string', 'default': 's'}"

TEST(a_parked_variable_returns_and_keeps_its_object_alive) {
    game g;
    OPEN(&g, "'class': 'A', 'variables': [" KEPT "]", "'class': 'Thing', 'parent': 'Object'");
    cy_object a = spawn(&g, "A"), thing = spawn(&g, "Thing");
    *(cy_object *)variable(&g, a, "Kept") = thing;
    change(&g, KEPT, "{'name': 'Other', 'type': 'bool'}");
    assert_null(cy_class_find_variable(find(&g, a)->cls, NULL, "Kept"));
    cy_object later = spawn(&g, "A");
    cy_object_destroy(g.world, spawn(&g, "A"));
    cy_world_collect(g.world);
    change(&g, "{'name': 'Other', 'type': 'bool'}", KEPT);
    assert_int_equal(*(cy_object *)variable(&g, a, "Kept"), thing);
    assert_non_null(find(&g, thing));
    expect_variable(&g, later, "S", "s");
    close_game(&g);
}

TEST(a_live_actor_stays_an_actor) {
    game g;
    OPEN(&g, CHILD("A", "Actor", EVENT("Go", "a") SAY("a")));
    cy_object a = spawn(&g, "A");
    edit(&g, "'Actor'", "'Object'");
    assert_int_equal(cy_project_reload(g.project, (cy_reload_options){0}), CY_RELOAD_FAILED);
    expect_message(&g, "cannot-migrate", "A has live objects");
    call(&g, a, "Go", "a");
    cy_object_destroy(g.world, a);
    reload(&g);
    close_game(&g);
}

// Held values

TEST(held_values_migrate) {
    game g;
    OPEN(&g, ITEM);
    cy_held *item = cy_held_create(g.world, cy_registry_find_type(g.world->registry, "Item"), NULL);
    cy_held *number = cy_held_create(g.world, cy_type_of_kind(CY_KIND_INT), &(int32_t){3});
    cy_held_destroy(g.world, cy_held_create(g.world, item->type, item->value));
    *(int32_t *)item->value = 5;
    change(&g, "'members': [", GROWN_ITEM);
    expect_literal(&g, item->type, item->value, "(Label=\"l\",N=5)");
    expect_literal(&g, number->type, number->value, "3");
    close_game(&g);
}

TEST(a_held_value_keeps_its_objects) {
    game g;
    OPEN(&g, "'class': 'Thing', 'parent': 'Object'");
    cy_object thing = spawn(&g, "Thing");
    cy_held *held = cy_held_create(g.world, &find(&g, thing)->cls->object_type, &thing);
    cy_world_collect(g.world);
    assert_non_null(find(&g, thing));
    cy_held_destroy(g.world, held);
    cy_world_collect(g.world);
    assert_null(find(&g, thing));
    close_game(&g);
}

// Graph state

#define ONCE(event, word) \
    EVENT(event, "once") NODE("once", "DoOnce", "'next': {'Completed': '" word "'}") SAY(word)

TEST(a_parent_and_its_child_each_keep_their_state) {
    game g;
    OPEN(&g, CLASS("A", ONCE("First", "a")), CHILD("B", "A", ONCE("Second", "b")));
    cy_object b = spawn(&g, "B");
    call(&g, b, "First", "a");
    change(&g, "'nodes': [",
           "'nodes': [" EVENT("Flip", "flip") NODE("flip", "FlipFlop", "'next': {'A': 'x', 'B': 'y'}")
               SAY("x") SAY("y"));
    call(&g, b, "First", "");
    call(&g, b, "Second", "b");
    call(&g, b, "Flip", "x");
    change(&g, NO_VARIABLES, A_VARIABLE);
    call(&g, b, "Second", "");
    call(&g, b, "Flip", "y");
    close_game(&g);
}

TEST(a_gate_stays_open) {
    game g;
    OPEN(&g, CLASS("A", BEGIN("gate.Open") EVENT("Go", "gate.Enter")
                            NODE("gate", "Gate", "'values': {'bStartClosed': true}, 'next': {'Exit': 'a'}")
                                SAY("a")));
    cy_object a = spawn(&g, "A");
    change(&g, NO_VARIABLES, A_VARIABLE);
    call(&g, a, "Go", "a");
    close_game(&g);
}

#define STORED_ITEM                                                                          \
    BEGIN("send")                                                                            \
    NODE("make", "MakeStruct", "'target': 'Item', 'values': {'N': 4}")                       \
    CALL("send", "Take", "'from': {'It': 'make'}")                                           \
    NODE("Take", "CustomEvent",                                                              \
         "'target': 'Take', 'parameters': [{'name': 'It', 'type': 'Item'}], " THEN("later")) \
    DELAY("later", "say")                                                                    \
    NODE("break", "BreakStruct", "'target': 'Item', 'from': {'Item': 'Take.It'}")            \
    CALL("text", "Conv_IntToString", "'from': {'InInt': 'break.N'}")                         \
    CALL("say", "PrintString", "'from': {'InString': 'text'}")

TEST(a_delay_keeps_its_time_and_its_stored_pins) {
    game g;
    OPEN(&g, ITEM, CLASS("A", STORED_ITEM));
    spawn(&g, "A");
    tick(&g, 1, "");
    assert_int_equal(change(&g, "'members': [", GROWN_ITEM)->cancelled_waits, 0);
    tick(&g, 1, "");
    tick(&g, 1, "4");
    close_game(&g);
}

// Waits

TEST(a_wait_whose_node_has_gone_is_cancelled) {
    game g;
    OPEN(&g, CLASS("A", BEGIN("later") DELAY("later", "a") SAY("a")));
    spawn(&g, "A");
    spawn(&g, "A");
    assert_int_equal(change(&g, BEGIN("later") DELAY("later", "a"), BEGIN("a"))->cancelled_waits, 2);
    expect_message(&g, "cancelled-by-reload", "A was waiting");
    assert_false(cy_world_is_waiting(g.world));
    close_game(&g);
}

TEST(a_wait_in_a_former_parent_is_cancelled) {
    game g;
    OPEN(&g, CLASS("A", BEGIN("later") DELAY("later", "a") SAY("a")), CHILD("B", "A", ""));
    spawn(&g, "A");
    spawn(&g, "B");
    assert_int_equal(change(&g, "'parent': 'A'", "'parent': 'Actor'")->cancelled_waits, 1);
    tick(&g, 3, "a");
    close_game(&g);
}

#define WAIT_IN_SEQUENCE                                                                 \
    BEGIN("each")                                                                        \
    NODE("each", "Sequence", "'next': {'then_0': 'wait', 'then_1': 'b', 'then_2': 'c'}") \
    NODE("wait", "Wait", "'values': {'Duration': 2}, " THEN("a")) SAY("a") SAY("b") SAY("c")

TEST(a_wait_keeps_its_pending_flow_but_for_what_has_gone) {
    game g;
    OPEN(&g, CLASS("A", WAIT_IN_SEQUENCE));
    spawn(&g, "A");
    tick(&g, 1, "");
    change(&g, NO_VARIABLES, A_VARIABLE);
    tick(&g, 1, "abc");
    spawn(&g, "A");
    assert_int_equal(change(&g, ", 'then_2': 'c'", "")->cancelled_waits, 0);
    expect_message(&g, "cancelled-by-reload", "after a Wait has gone");
    tick(&g, 2, "ab");
    close_game(&g);
}

// Timers and bindings

#define RING_HEAD "{'function': 'Ring', "
#define RING(word) \
    RING_HEAD "'nodes': [" NODE("in", "Entry", THEN(word)) SAY(word) "{'id': '_', 'node': 'Sequence'}]}, "
#define TIMER(next) CALL("timer", "K2_SetTimer", "'values': {'FunctionName': 'Ring', 'Time': 2}" next)
#define TIMED_CLASS                                                                   \
    "'class': 'A', 'graphs': [" RING("r") "{'events': 'E', 'nodes': [" BEGIN("timer") \
        TIMER("") "{'id': '_', 'node': 'Sequence'}]}]"

TEST(a_timer_follows_a_renamed_function) {
    game g;
    OPEN(&g, TIMED_CLASS);
    spawn(&g, "A");
    tick(&g, 1, "");
    assert_int_equal(change(&g, RING_HEAD, "{'function': 'Chime', 'id': 'Ring', ")->cancelled_waits, 0);
    tick(&g, 0.9, "");
    tick(&g, 0.2, "r");
    close_game(&g);
}

TEST(a_timer_that_cannot_fire_is_cancelled) {
    const char *edits[][2] = {{"{'function': 'Other', ", "Ring of A has gone"},
                              {RING_HEAD "'inputs': [{'name': 'N', 'type': 'int'}], ", "signature"}};
    for (size_t i = 0; i < CY_COUNT(edits); i++) {
        game g;
        OPEN(&g, TIMED_CLASS);
        spawn(&g, "A");
        assert_int_equal(change(&g, RING_HEAD, edits[i][0])->cancelled_waits, 1);
        expect_message(&g, "cancelled-by-reload", edits[i][1]);
        assert_false(cy_world_is_waiting(g.world));
        close_game(&g);
    }
}

TEST(a_timer_goes_to_the_parent_when_an_override_is_removed) {
    game g;
    OPEN(&g, TIMED_CLASS,
         "'class': 'B', 'parent': 'A', 'graphs': [" RING("o") "{'events': 'E', 'nodes': []}]");
    edit(&g, "'parent': 'A', 'graphs': [" RING_HEAD, "'parent': 'A', 'graphs': [" RING_HEAD "'id': 'own', ");
    reload(&g);
    spawn(&g, "B");
    assert_int_equal(change(&g, RING_HEAD "'id': 'own', ", "{'function': 'Other', ")->cancelled_waits, 0);
    tick(&g, 3, "r");
    close_game(&g);
}

#define BELL                                     \
    "'dispatchers': [{'name': 'Rung'}], " CLASS( \
        "Bell", EVENT("Pull", "fire") NODE("fire", "CallDispatcher", "'target': 'Rung'"))

static cy_object bind_bell(game *g) {
    OPEN(g, BELL, "'class': 'Ear', 'graphs': [" RING("r") "{'events': 'E', 'nodes': []}]");
    cy_object bell = spawn(g, "Bell");
    cy_delegate binding = {spawn(g, "Ear"), cy_key_of("Ring")};
    assert_true(cy_array_add(&g->world->heap, cy_type_of_kind(CY_KIND_DELEGATE), variable(g, bell, "Rung"),
                             &binding));
    return bell;
}

TEST(a_binding_outlives_changes_at_both_ends) {
    game g;
    cy_object bell = bind_bell(&g);
    change(&g, RING_HEAD, "{'function': 'Chime', 'id': 'Ring', ");
    change(&g, NO_VARIABLES, A_VARIABLE);
    change(&g, "{'name': 'Rung'}", "{'name': 'Tolled', 'id': 'Rung'}");
    call(&g, bell, "Pull", "r");
    close_game(&g);
}

TEST(a_binding_that_cannot_be_called_is_cancelled) {
    const char *edits[][3] = {
        {RING_HEAD, "{'function': 'Other', ", "Ring of Ear has gone, so its binding to Bell.Rung"},
        {RING_HEAD, RING_HEAD "'inputs': [{'name': 'N', 'type': 'int'}], ", "signature"},
        {"'name': 'Rung'", "'name': 'Rung', 'parameters': [{'name': 'N', 'type': 'int'}]", "signature"}};
    for (size_t i = 0; i < CY_COUNT(edits); i++) {
        game g;
        cy_object bell = bind_bell(&g);
        change(&g, edits[i][0], edits[i][1]);
        expect_message(&g, "cancelled-by-reload", edits[i][2]);
        assert_int_equal(((cy_array *)variable(&g, bell, "Rung"))->count, 0);
        call(&g, bell, "Pull", "");
        close_game(&g);
    }
}

// Timelines and Tick

#define LINE(settings) \
    NODE("line", "Timeline", "'settings': {'TimelineLength': 3" settings "}, 'next': {'Finished': 'f'}")
#define AUTO_LINE LINE(", 'bAutoPlay': true")

TEST(a_timeline_keeps_its_place_and_follows_edits) {
    game g;
    OPEN(&g, CLASS("A", AUTO_LINE SAY("f")));
    spawn(&g, "A");
    tick(&g, 1, "");
    change(&g, NO_VARIABLES, A_VARIABLE);
    tick(&g, 1, "");
    change(&g, "'TimelineLength': 3", "'TimelineLength': 4");
    tick(&g, 1, "");
    change(&g, "'node': 'Timeline', ", "'node': 'Timeline', 'target': 'Renamed', 'targetId': 'line', ");
    tick(&g, 1, "f");
    close_game(&g);
}

TEST(timelines_come_and_go) {
    game g;
    OPEN(&g, CLASS("A", SAY("f")));
    spawn(&g, "A");
    for (int round = 0; round < 2; round++) {
        change(&g, "'nodes': [", "'nodes': [" AUTO_LINE);
        tick(&g, 1, "");
        assert_int_equal(change(&g, AUTO_LINE, "")->cancelled_waits, 1);
        expect_message(&g, "cancelled-by-reload", "has gone while it was playing");
        assert_false(cy_world_is_waiting(g.world));
        assert_int_equal(g.world->objects.collectable, 0);
    }
    change(&g, "'nodes': [", "'nodes': [" AUTO_LINE);
    tick(&g, 2, "");
    tick(&g, 1, "f");
    close_game(&g);
}

#define TICK NODE("tick", "Event", "'target': 'Tick', " THEN("t"))

TEST(ticking_starts_and_stops) {
    game g;
    OPEN(&g, CLASS("A", SAY("t")), CHILD("B", "A", ""));
    spawn(&g, "B");
    cy_object_create(g.world, cy_registry_find_class(g.world->registry, "A"));
    for (int round = 0; round < 3; round++) {
        change(&g, "'nodes': [", "'nodes': [" TICK);
        tick(&g, 1, "t");
        change(&g, TICK, "");
        if (round)
            tick(&g, 1, "");
    }
    close_game(&g);
}

// Other classes

#define CALLER                                                                           \
    "'class': 'Caller', 'variables': [{'name': 'Target', 'type': 'A'}], " GRAPH(         \
        EVENT("Go", "ring") NODE("get", "Get", "'target': 'Target'")                     \
            CALL("ring", "Ring", "'owner': 'A', 'from': {'self': 'get'}, " THEN("help")) \
                CALL("help", "Help", "'owner': 'Tools'"))
#define TOOLS                                                                                       \
    "'library': 'Tools', 'graphs': [{'function': 'Help', 'nodes': [" NODE("in", "Entry", THEN("h")) \
        SAY("h") "{'id': '_', 'node': 'Sequence'}]}]"

TEST(callers_and_children_reach_only_the_new_code) {
    game g;
    OPEN(&g, TIMED_CLASS, CHILD("B", "A", EVENT("Go", "ring") CALL("ring", "Ring", "'owner': 'A'")), CALLER,
         TOOLS);
    cy_object caller = spawn(&g, "Caller"), b = spawn(&g, "B");
    *(cy_object *)variable(&g, caller, "Target") = b;
    call(&g, caller, "Go", "rh");
    change(&g, "'InString': 'r'", "'InString': 's'");
    call(&g, caller, "Go", "sh");
    call(&g, b, "Go", "s");
    change(&g, "'InString': 'h'", "'InString': 'i'");
    call(&g, caller, "Go", "si");
    change(&g, "'class': 'A', ", "'class': 'A', " A_VARIABLE ", ");
    call(&g, caller, "Go", "si");
    call(&g, b, "Go", "s");
    tick(&g, 3, "s");
    close_game(&g);
}

TEST(an_event_can_be_made_of_a_renamed_function) {
    game g;
    OPEN(&g,
         "'class': 'A', 'dispatchers': [{'name': 'Rung'}], 'graphs': [" RING(
             "r") "{'events': 'E', 'nodes': [" BEGIN("bind") NODE("made", "CreateEvent", "'target': 'Ring'")
             NODE("bind", "Bind",
                  "'target': 'Rung', 'from': {'Delegate': 'made'}, " THEN(
                      "fire")) "{'id': 'fire', 'node': 'CallDispatcher', 'target': 'Rung'}]}]");
    change(&g, RING_HEAD, "{'function': 'Chime', 'id': 'Ring', ");
    spawn(&g, "A");
    expect_printed(&g, "r");
    close_game(&g);
}

// The whole

static void count_idle(void *user) {
    print(user, "!", 1);
}

TEST(put_off_work_runs_once_at_the_end_of_a_tick) {
    game g;
    OPEN(&g, CLASS("A", TICK SAY("t")));
    spawn(&g, "A");
    spawn(&g, "A");
    g.world->when_idle = count_idle;
    g.world->idle_user = &g;
    tick(&g, 1, "tt!");
    tick(&g, 1, "tt");
    close_game(&g);
}

#define BAG                                                                                                    \
    "'class': 'Bag', 'variables': [{'name': 'All', 'type': 'Map<string, Item>', 'default': {'k': {'N': 2}}}, " \
    "{'name': 'Gone', 'type': 'string', 'default': 'g'}], " GRAPH(STORED_ITEM SAY("f") SAY("t"))

static cy_object open_busy_game(game *g) {
    OPEN(g, ITEM, BAG, TIMED_CLASS);
    spawn(g, "A");
    cy_object bag = spawn(g, "Bag");
    cy_held_create(g->world, cy_registry_find_type(g->world->registry, "Item"), NULL);
    edit(g, "'members': [", GROWN_ITEM);
    edit(g, "'Gone'", "'Come'");
    edit(g, "'nodes': [", "'nodes': [" TICK AUTO_LINE);
    edit(g, RING_HEAD, "{'function': 'Other', ");
    return bag;
}

// One world meets every failure in turn, so whatever one of them leaves behind shows in the end.
TEST(a_reload_may_run_out_of_memory_anywhere) {
    game g;
    cy_object bag = open_busy_game(&g);
    const cy_instance *before = find(&g, bag);
    cy_reload_status status = CY_RELOAD_FAILED;
    for (size_t failing = 1; status == CY_RELOAD_FAILED; failing++) {
        assert_ptr_equal(find(&g, bag), before);
        expect_variable(&g, bag, "All", "((\"k\",(N=2)))");
        expect_literal(&g, g.world->held->type, g.world->held->value, "(N=7)");
        assert_int_equal(g.world->timers.agenda.by_handle.count, 1);
        assert_int_equal(g.world->objects.collectable, 0);
        fail_allocation(&g.memory, failing);
        status = cy_project_reload(g.project, (cy_reload_options){0});
        bool has_failed = stop_failing(&g.memory);
        assert_true(status == CY_RELOAD_DONE || (has_failed && g.project->diagnostics.errors));
    }
    expect_variable(&g, bag, "All", "((\"k\",(Label=\"l\",N=2)))");
    expect_literal(&g, g.world->held->type, g.world->held->value, "(Label=\"l\",N=7)");
    tick(&g, 3, "4ft");
    close_game(&g);
}

TEST(the_old_program_runs_on_after_a_lack_of_memory) {
    bool has_reloaded = false;
    for (size_t failing = 1; !has_reloaded; failing += 3) {
        game g;
        open_busy_game(&g);
        fail_allocation(&g.memory, failing);
        g.memory.keeps_failing = true;
        has_reloaded = cy_project_reload(g.project, (cy_reload_options){0}) == CY_RELOAD_DONE;
        stop_failing(&g.memory);
        tick(&g, 3, has_reloaded ? "4ft" : "4r");
        close_game(&g);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_follow_their_ids_and_ignore_new_defaults),
        cmocka_unit_test(an_object_stays_where_it_is_if_its_layout_does),
        cmocka_unit_test(a_parked_variable_returns_and_keeps_its_object_alive),
        cmocka_unit_test(a_live_actor_stays_an_actor),
        cmocka_unit_test(held_values_migrate),
        cmocka_unit_test(a_held_value_keeps_its_objects),
        cmocka_unit_test(a_parent_and_its_child_each_keep_their_state),
        cmocka_unit_test(a_gate_stays_open),
        cmocka_unit_test(a_delay_keeps_its_time_and_its_stored_pins),
        cmocka_unit_test(a_wait_whose_node_has_gone_is_cancelled),
        cmocka_unit_test(a_wait_in_a_former_parent_is_cancelled),
        cmocka_unit_test(a_wait_keeps_its_pending_flow_but_for_what_has_gone),
        cmocka_unit_test(a_timer_follows_a_renamed_function),
        cmocka_unit_test(a_timer_that_cannot_fire_is_cancelled),
        cmocka_unit_test(a_timer_goes_to_the_parent_when_an_override_is_removed),
        cmocka_unit_test(a_binding_outlives_changes_at_both_ends),
        cmocka_unit_test(a_binding_that_cannot_be_called_is_cancelled),
        cmocka_unit_test(a_timeline_keeps_its_place_and_follows_edits),
        cmocka_unit_test(timelines_come_and_go),
        cmocka_unit_test(ticking_starts_and_stops),
        cmocka_unit_test(callers_and_children_reach_only_the_new_code),
        cmocka_unit_test(an_event_can_be_made_of_a_renamed_function),
        cmocka_unit_test(put_off_work_runs_once_at_the_end_of_a_tick),
        cmocka_unit_test(a_reload_may_run_out_of_memory_anywhere),
        cmocka_unit_test(the_old_program_runs_on_after_a_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
