// Restoring into a program that has changed since the save.
#include "project/stage.h"
#include "save/game.h"

#include <stdio.h>

#define PROGRAM(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ENUM(name, enumerators) "{'cyanotype': 1, 'enum': '" name "', 'enumerators': [" enumerators "]}"
#define VALUE(name, type, value) "{'name': '" name "', 'type': '" type "', 'default': " value "}"
#define BAG(variables) CLASS("BP_Bag", VARIABLES(variables))

static void load(game *g, const char *const *documents) {
    stage quoting;
    for (size_t i = 0; documents[i]; i++) {
        char file[32];
        snprintf(file, sizeof file, "%zu.bp.json", i);
        assert_true(cy_project_load_memory(g->project, file, with_quotes(&quoting, documents[i]),
                                           strlen(documents[i])));
    }
    build_game(g, true);
}

// Two runs of a game, each with its own program.
typedef struct runs {
    game before, after;
    cy_object bag;
} runs;

static void play_before(runs *r, const char *const *documents) {
    open_game(&r->before, 0);
    load(&r->before, documents);
    r->bag = cy_spawn(r->before.world, "BP_Bag");
    if (cy_class_find_function(cy_objects_find(&r->before.world->objects, r->bag)->cls, NULL, "Go"))
        cy_send(r->before.world, r->bag, cy_find(r->before.world, "BP_Bag", "Go"), NULL, 0, NULL, 0);
    cy_tick(r->before.world, 0.5);
}

// On the way, each allocation fails in turn.
static cy_status restore_after(runs *r, const char *const *documents) {
    game *g = &r->after;
    open_game(g, 0);
    load(g, documents);
    cy_text bytes = save_game(&r->before, &g->heap), empty = save_game(g, &g->heap);
    cy_status status = CY_OUT_OF_MEMORY;
    for (size_t failing = 1; status == CY_OUT_OF_MEMORY; failing++) {
        cy_text_truncate(&g->logged, 0);
        fail_allocation(&g->memory, failing);
        status = cy_restore(g->world, bytes.chars, bytes.length);
        stop_failing(&g->memory);
        if (status != CY_OK)
            expect_save(g, &empty);
    }
    cy_text_free(&bytes);
    cy_text_free(&empty);
    return status;
}

static const char *objects(game *g) {
    cy_text_truncate(&g->printed, 0);
    print_objects(g);
    return cy_text_string(&g->printed);
}

static const char *play_on(game *g) {
    cy_text_truncate(&g->printed, 0);
    for (int tick = 0; tick < 8; tick++)
        assert_int_equal(cy_tick(g->world, 0.5), CY_OK);
    return cy_text_string(&g->printed);
}

// Exactly one line must have been logged for each of the pieces.
static void end_runs(runs *r, const char *const *pieces) {
    const char *logged = cy_text_string(&r->after.logged), *line = logged;
    for (; pieces && *pieces; pieces++) {
        expect_words(logged, *pieces);
        line = strchr(line, '\n') + 1;
    }
    assert_string_equal(line, "");
    close_game(&r->before);
    close_game(&r->after);
}

TEST(values_follow_their_declarations) {
    runs r;
    play_before(
        &r,
        PROGRAM(
            ENUM("EMood", "'Calm', 'Cross'"),
            STRUCT("Item", MEMBER("Count", "int") "," MEMBER("Weight", "float") "," MEMBER("Mood", "EMood")),
            BAG(VALUE("Items", "Map<string, Item>",
                      "{'a': {'Count': 3, 'Weight': 2.5, 'Mood': 'Cross'}}") "," VALUE("One", "int", "7"))));
    const char *const *after = PROGRAM(
        ENUM("EMood", "{'name': 'Angry', 'formerNames': ['Cross']}, 'New', 'Calm'"),
        "{'cyanotype': 1, 'struct': 'Thing', 'formerNames': ['Item'], 'members': [" MEMBER(
            "Mood", "EMood") ","
                             "{'name': 'Mass', 'type': 'double', 'formerNames': ['Weight']}," MEMBER(
                                 "Count", "string") "," VALUE("Price", "int", "10") "]}",
        BAG(VALUE("Added", "int", "4") ", {'name': 'Many', 'type': 'Array<int>', 'formerNames': ['One']}," MEMBER(
            "Items", "Map<string, Thing>")));
    assert_int_equal(restore_after(&r, after), CY_OK);
    expect_words(objects(&r.after),
                 "Added=4 Many=(7) Items=((\"a\",(Mood=Angry,Mass=2.5,Count=\"3\",Price=10)))");
    end_runs(&r, NULL);
}

TEST(what_has_no_place_is_named) {
    runs r;
    play_before(&r, PROGRAM(ENUM("EMood", "'Calm', 'Cross', 'Unused'"),
                            STRUCT("Item", MEMBER("Count", "int") "," MEMBER("Weight", "double")),
                            BAG(MEMBER("Item", "Item") "," VALUE("Mood", "EMood", "'Cross'") "," MEMBER(
                                "Gone", "name") "," VALUE("Retyped", "string", "'x'"))));
    assert_int_equal(
        restore_after(&r, PROGRAM(ENUM("EMood", "'Calm'"), STRUCT("Item", MEMBER("Count", "int")),
                                  BAG(MEMBER("Item", "Item") "," MEMBER("Mood", "EMood") "," VALUE(
                                      "Retyped", "int", "5")))),
        CY_OK);
    expect_words(objects(&r.after), "Mood=Calm Retyped=5");
    end_runs(&r, PROGRAM("Item has no place for the saved double Weight", "the saved enumerator Cross",
                         "BP_Bag has no place for the saved name Gone", "the saved string Retyped"));
}

#define FULL                                                                     \
    PROGRAM(STRUCT("Item", MEMBER("Count", "int") "," MEMBER("Note", "string")), \
            BAG(MEMBER("Item", "Item") "," MEMBER("Coins", "int")))
#define BARE PROGRAM(STRUCT("Item", MEMBER("Count", "int")), BAG(MEMBER("Item", "Item")))

static void fill_bag(runs *r) {
    play_before(r, FULL);
    cy_world *world = r->before.world;
    assert_int_equal(
        cy_set(world, r->bag, cy_find(world, "BP_Bag", "Item"), cy_from_literal("(Count=1,Note=\"n\")")),
        CY_OK);
    assert_int_equal(cy_set(world, r->bag, cy_find(world, "BP_Bag", "Coins"), cy_from_int(9)), CY_OK);
}

TEST(parked_values_are_saved_and_return) {
    runs r;
    fill_bag(&r);
    load(&r.before, BARE);
    assert_int_equal(restore_after(&r, FULL), CY_OK);
    expect_words(objects(&r.after), "Item=(Count=1,Note=\"n\") Coins=9");
    end_runs(&r, NULL);
}

TEST(a_parked_place_takes_a_saved_value) {
    runs r;
    fill_bag(&r);
    open_game(&r.after, 0);
    load(&r.after, FULL);
    load(&r.after, BARE);
    cy_text bytes = save_game(&r.before, &r.before.heap);
    restore_game(&r.after, &bytes);
    cy_text_free(&bytes);
    load(&r.after, FULL);
    expect_words(objects(&r.after), "Item=(Count=1,Note=\"n\") Coins=9");
    end_runs(&r, NULL);
}

#define DELAY(id, next)                                                                                      \
    "{'id': '" id "', 'node': 'Call', 'target': 'Delay', 'values': {'Duration': 1}, 'next': {'then': '" next \
    "'}}"
#define FIRST(outputs) "{'id': 'first', 'node': 'Sequence', 'next': {" outputs "}}"
#define TIMER(function)                                                                              \
    "{'id': 'timer', 'node': 'Call', 'target': 'K2_SetTimer', 'values': {'FunctionName': '" function \
    "', 'Time': 2}}"
#define EVENT(name) "{'id': '" name "', 'node': 'CustomEvent', 'target': '" name "'}"

TEST(waits_outlive_an_edit_unless_their_node_has_gone) {
    runs r;
    play_before(
        &r,
        PROGRAM(CLASS(
            "BP_Bag",
            GO(FIRST("'then_0': 'kept', 'then_1': 'gone', 'then_2': 'timer'") "," DELAY(
                "kept", "say") "," DELAY("gone",
                                         "say") "," SAY("say", "old") "," TIMER("Ring") "," EVENT("Ring")))));
    assert_int_equal(
        restore_after(&r, PROGRAM(CLASS("BP_Bag", GO(FIRST("'then_0': 'kept'") "," DELAY(
                                                      "kept", "other") "," SAY("other", "new"))))),
        CY_OK);
    assert_string_equal(play_on(&r.after), "new\n");
    end_runs(&r, PROGRAM("so the wait is cancelled", "Ring of BP_Bag has gone, so its timer is cancelled"));
}

#define TIMELINE(id, name, settings, next)                                              \
    "{'id': '" id "', 'node': 'Timeline', 'target': '" name "', 'settings': {" settings \
    "}, 'next': {'Finished': '" next "'}}"

TEST(timelines_come_and_go_and_follow_their_settings) {
    runs r;
    play_before(&r, PROGRAM(CLASS("BP_Bag", GO(FIRST("'then_0': 'a', 'then_1': 'b'") "," TIMELINE(
                                                "a", "A", "'TimelineLength': 90",
                                                "say") "," TIMELINE("b", "B", "'TimelineLength': 1",
                                                                    "say") "," SAY("say", "old")))));
    assert_int_equal(
        restore_after(
            &r, PROGRAM(CLASS("BP_Bag",
                              GO(FIRST("'then_0': 'a', 'then_1': 'c'") "," TIMELINE(
                                  "a", "A", "'TimelineLength': 2",
                                  "say") "," TIMELINE("c", "C", "'TimelineLength': 1",
                                                      "also") "," SAY("say", "a") "," SAY("also", "c"))))),
        CY_OK);
    assert_string_equal(play_on(&r.after), "a\n");
    cy_send(r.after.world, r.bag, cy_find(r.after.world, "BP_Bag", "Go"), NULL, 0, NULL, 0);
    expect_words(play_on(&r.after), "c\n");
    end_runs(&r, PROGRAM("the Timeline B of BP_Bag has gone while it was playing",
                         "saved TimelineComponent B", "B.Direction"));
}

TEST(a_child_of_a_timeline_component_may_be_playing) {
    const char *const *program = PROGRAM(
        CLASS("BP_Reel", ", 'parent': 'TimelineComponent'"),
        CLASS(
            "BP_Bag",
            GO("{'id': 'first', 'node': 'ConstructObject', 'target': 'BP_Reel', 'next': {'then': 'play'}},"
               "{'id': 'play', 'node': 'Call', 'target': 'Play', 'owner': 'TimelineComponent', 'from': {'self': 'first'}}")));
    runs r;
    play_before(&r, program);
    cy_send(r.before.world, r.bag, cy_find(r.before.world, "BP_Bag", "Go"), NULL, 0, NULL, 0);
    assert_int_equal(restore_after(&r, program), CY_OK);
    assert_true(cy_world_is_waiting(r.after.world));
    end_runs(&r, NULL);
}

TEST(a_parent_may_go_and_a_tick_may_come) {
    runs r;
    play_before(&r, PROGRAM(CLASS("BP_Base", VARIABLES(VALUE("Coins", "int", "3"))
                                                 GO(DELAY("first", "say") "," SAY("say", "old"))),
                            CLASS("BP_Bag", ", 'parent': 'BP_Base'")));
    assert_int_equal(
        restore_after(
            &r,
            PROGRAM(CLASS(
                "BP_Bag",
                VARIABLES(MEMBER("Coins", "int")) GO(SAY(
                    "first",
                    "tick") ", {'id': 'tick', 'node': 'Event', 'target': 'Tick', 'next': {'then': 'first'}}")))),
        CY_OK);
    expect_words(objects(&r.after), "Coins=3");
    expect_words(play_on(&r.after), "tick\n");
    end_runs(&r, PROGRAM("so the wait is cancelled"));
}

TEST(a_renamed_class_is_found_by_its_alias) {
    runs r;
    play_before(&r, PROGRAM(BAG(VALUE("Coins", "int", "3"))));
    assert_int_equal(
        restore_after(&r,
                      PROGRAM(CLASS("BP_Sack", ", 'aliases': ['BP_Bag']" VARIABLES(MEMBER("Coins", "int"))))),
        CY_OK);
    expect_words(objects(&r.after), "BP_Sack_C_0 Tags=() Coins=3");
    end_runs(&r, NULL);
}

static void expect_refusal(const char *const *before, const char *const *after, const char *cause) {
    runs r;
    play_before(&r, before);
    assert_int_equal(restore_after(&r, after), CY_REFUSED);
    end_runs(&r, PROGRAM(cause));
}

TEST(what_cannot_be_carried_over_is_refused) {
    const char *const *bag = PROGRAM(CLASS("BP_Bag", ""));
    expect_refusal(bag, PROGRAM(CLASS("BP_Box", "")), "needs the class BP_Bag, which is not loaded");
    expect_refusal(bag, PROGRAM(CLASS("BP_Box", VARIABLES(MEMBER("Bag", "Object<BP_Bag>")))),
                   "needs the class BP_Bag");
    expect_refusal(PROGRAM(CLASS("BP_Box", ""), BAG(VALUE("Kind", "Class<Actor>", "'BP_Box'"))),
                   PROGRAM(BAG(MEMBER("Kind", "Class<Actor>"))), "needs the class BP_Box");
    expect_refusal(bag, PROGRAM(CLASS("BP_Bag", ", 'parent': 'Object'")),
                   "from a kind of Actor to a kind of Object");
    expect_refusal(
        PROGRAM(ENUM("EMood", "'Calm', 'Cross'"), BAG(VALUE("Moods", "Set<EMood>", "['Calm', 'Cross']"))),
        PROGRAM(ENUM("EMood", "'Calm'"), BAG(MEMBER("Moods", "Set<EMood>"))), "would become one");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_follow_their_declarations),
        cmocka_unit_test(what_has_no_place_is_named),
        cmocka_unit_test(parked_values_are_saved_and_return),
        cmocka_unit_test(a_parked_place_takes_a_saved_value),
        cmocka_unit_test(waits_outlive_an_edit_unless_their_node_has_gone),
        cmocka_unit_test(timelines_come_and_go_and_follow_their_settings),
        cmocka_unit_test(a_renamed_class_is_found_by_its_alias),
        cmocka_unit_test(a_child_of_a_timeline_component_may_be_playing),
        cmocka_unit_test(a_parent_may_go_and_a_tick_may_come),
        cmocka_unit_test(what_cannot_be_carried_over_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
