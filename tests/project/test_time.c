#include "library/library.h"
#include "project/project.h"
#include "support/testing.h"

#include <string.h>

// Quotes are written as apostrophes. It prints a, a, b and c through a Wait, a dispatcher, a timer and a
// Timeline, in that order.
static const char DOCUMENT[] =
    "{'cyanotype': 1, 'class': 'BP_Test', 'dispatchers': [{'name': 'Fired'}], 'graphs': [{'events': 'E', "
    "'nodes': ["
    "{'id': 'go', 'node': 'Event', 'target': 'ReceiveBeginPlay', 'next': {'then': 'bind'}},"
    "{'id': 'bind', 'node': 'Bind', 'target': 'Fired', 'from': {'Delegate': 'A'}, 'next': {'then': 'each'}},"
    "{'id': 'each', 'node': 'Sequence', 'next': {'then_0': 'loop', 'then_1': 'timer', 'then_2': 'line'}},"
    "{'id': 'loop', 'node': 'ForLoop', 'values': {'LastIndex': 1}, 'next': {'LoopBody': 'wait'}},"
    "{'id': 'wait', 'node': 'Wait', 'next': {'then': 'fire'}},"
    "{'id': 'fire', 'node': 'CallDispatcher', 'target': 'Fired'},"
    "{'id': 'timer', 'node': 'Call', 'target': 'K2_SetTimerForNextTick', 'values': {'FunctionName': 'B'}},"
    "{'id': 'line', 'node': 'Timeline', 'settings': {'TimelineLength': 3}, 'next': {'Finished': 'c'}},"
    "{'id': 'A', 'node': 'CustomEvent', 'target': 'A', 'next': {'then': 'a'}},"
    "{'id': 'B', 'node': 'CustomEvent', 'target': 'B', 'next': {'then': 'b'}},"
    "{'id': 'a', 'node': 'Call', 'target': 'PrintString', 'values': {'InString': 'a'}},"
    "{'id': 'b', 'node': 'Call', 'target': 'PrintString', 'values': {'InString': 'b'}},"
    "{'id': 'c', 'node': 'Call', 'target': 'PrintString', 'values': {'InString': 'c'}}]}]}";

typedef struct game {
    cy_world *world;
    cy_project *project;
    cy_class *cls;
    char printed[16];
} game;

static void print(void *user, const char *chars, size_t length) {
    game *g = user;
    append_chars(g->printed, sizeof g->printed, chars, length);
}

static void open_game(game *g, const cy_compile_options *options) {
    char text[sizeof DOCUMENT];
    memcpy(text, DOCUMENT, sizeof text);
    restore_quotes(text);
    *g = (game){cy_world_create(&(cy_world_config){.print = print, .user = g})};
    assert_true(cy_library_register(g->world->registry));
    g->project = cy_project_create(g->world);
    assert_true(cy_project_load_memory(g->project, "test.bp.json", text, sizeof text - 1));
    assert_true(cy_project_build(g->project, options));
    g->cls = cy_registry_find_class(g->world->registry, "BP_Test");
}

static void close_game(game *g) {
    cy_project_destroy(g->project);
    cy_world_destroy(g->world);
}

static void compile_again(game *g, const cy_compile_options *options) {
    cy_scope scope = cy_project_scope(g->project, cy_project_asset_of(g->project, g->cls));
    cy_class_code *code = cy_compile(&scope, options, &g->project->diagnostics);
    assert_non_null(code);
    cy_class_code_destroy(cy_class_code_install(code));
}

TEST(what_waits_goes_on_in_another_compile) {
    const cy_compile_options modes[] = {{.optimise = true}, {.debug = true}, {0}};
    for (size_t first = 0; first < CY_COUNT(modes); first++) {
        game g;
        open_game(&g, &modes[first]);
        assert_int_equal(cy_object_begin_play(g.world, cy_object_create(g.world, g.cls)), CY_OK);
        for (size_t tick = 1; cy_world_is_waiting(g.world); tick++) {
            compile_again(&g, &modes[(first + tick) % CY_COUNT(modes)]);
            assert_int_equal(cy_world_tick(g.world, 1), CY_OK);
        }
        assert_string_equal(g.printed, "aabc");
        close_game(&g);
    }
}

TEST(a_lack_of_memory_is_always_reported) {
    bool has_finished = false;
    for (size_t spare = 0; !has_finished; spare += 56) {
        game g;
        open_game(&g, &(cy_compile_options){.optimise = true});
        g.world->heap.limit = g.world->heap.used + spare;
        cy_instance *instance = cy_object_create(g.world, g.cls);
        cy_status status = instance ? cy_object_begin_play(g.world, instance) : CY_OUT_OF_MEMORY;
        while (cy_world_is_waiting(g.world))
            status = cy_first_failure(status, cy_world_tick(g.world, 1));
        has_finished = status == CY_OK;
        if (has_finished)
            assert_string_equal(g.printed, "aabc");
        close_game(&g);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_waits_goes_on_in_another_compile),
        cmocka_unit_test(a_lack_of_memory_is_always_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
