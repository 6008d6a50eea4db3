#include "base/number.h"
#include "compiler/compile.h"
#include "library/library.h"
#include "project/project.h"
#include "support/testing.h"

#include <string.h>

typedef struct built {
    cy_world *world;
    cy_project *project;
} built;

static built begin(void) {
    cy_world *world = cy_world_create(&(cy_world_config){0});
    assert_true(world && cy_library_register(world->registry));
    return (built){world, cy_project_create(world)};
}

static void end(built made) {
    cy_project_destroy(made.project);
    cy_world_destroy(made.world);
}

enum { STEPS = 12, EVENTS = 5, NOWHERE = STEPS };

// Step N calls the function FN, and then branches.
typedef struct maze {
    uint32_t starts[EVENTS], exits[STEPS][2];
} maze;

static void write_maze(cy_text *text, const maze *plan) {
    cy_text_add(text, "{'cyanotype': 1, 'class': 'BP_Maze', 'graphs': [");
    for (unsigned i = 0; i < STEPS; i++)
        cy_text_format(text, "{'function': 'F%u', 'nodes': [{'id': 'entry', 'node': 'Entry'}]},", i);
    cy_text_add(text, "{'events': 'EventGraph', 'nodes': [");
    for (unsigned i = 0; i < STEPS; i++) {
        cy_text_format(text, "{'id': 's%u', 'node': 'Call', 'target': 'F%u', 'next': {'then': 'b%u'}},", i, i,
                       i);
        cy_text_format(text, "{'id': 'b%u', 'node': 'Branch', 'next': {'then': 's%u', 'else': 's%u'}},", i,
                       plan->exits[i][0], plan->exits[i][1]);
    }
    for (unsigned i = 0; i < EVENTS; i++)
        cy_text_format(text,
                       "{'id': 'e%u', 'node': 'CustomEvent', 'target': 'E%u', 'next': {'then': 's%u'}},", i,
                       i, plan->starts[i]);
    cy_text_format(text, "{'id': 's%d', 'node': 'Sequence'}]}]}", NOWHERE);
    restore_quotes(text->chars);
}

static uint32_t reachable_from(const maze *plan, uint32_t start) {
    uint32_t steps = 1U << start;
    for (uint32_t i = 0; i < STEPS * STEPS; i++)
        if (steps & 1U << i % STEPS)
            steps |= 1U << plan->exits[i % STEPS][0] | 1U << plan->exits[i % STEPS][1];
    return steps & ~(1U << NOWHERE);
}

static uint32_t listed_by(const cy_compiled_function *event) {
    uint32_t steps = 0;
    for (uint32_t i = 0; i < event->callee_count; i++) {
        const cy_callee *callee = &event->callees[i];
        int64_t step = 0;
        cy_read_integer(callee->function->name + 1, strlen(callee->function->name + 1), &step);
        assert_string_equal(callee->site->place.node + 1, callee->function->name + 1);
        assert_false(steps & 1U << step);
        steps |= 1U << step;
    }
    return steps;
}

TEST(an_event_lists_exactly_the_callees_that_it_can_reach) {
    for (uint64_t round = 1; round <= 100; round++) {
        uint64_t seed = round;
        maze plan;
        for (uint32_t i = 0; i < EVENTS; i++)
            plan.starts[i] = random_below(&seed, STEPS);
        for (uint32_t i = 0; i < STEPS * 2; i++)
            plan.exits[i / 2][i % 2] = random_below(&seed, 2) ? NOWHERE : random_below(&seed, STEPS);
        built made = begin();
        cy_text text = {.heap = &made.world->heap};
        write_maze(&text, &plan);
        assert_true(cy_project_load_memory(made.project, "maze.bp.json", text.chars, text.length));
        assert_true(cy_project_build(made.project, &(cy_compile_options){.optimise = true}));
        uint32_t events = 0;
        CY_EACH (cy_compiled_function, compiled,
                 cy_registry_find_class(made.world->registry, "BP_Maze")->code->functions) {
            const char *name = compiled->function->name;
            events += name[0] == 'E';
            assert_int_equal(listed_by(compiled),
                             name[0] == 'E' ? reachable_from(&plan, plan.starts[name[1] - '0']) : 0);
        }
        assert_int_equal(events, EVENTS);
        cy_text_free(&text);
        end(made);
    }
}

static void compile_under_rising_limits(const char *path) {
    built made = begin();
    cy_heap *heap = &made.world->heap, plenty = {0};
    assert_true(cy_project_load(made.project, path));
    // With the same options, so that the registry already keeps every function that the passes look up.
    assert_true(cy_project_build(made.project, &(cy_compile_options){.optimise = true}));
    cy_scope scope = cy_project_scope(
        made.project,
        cy_project_asset_of(made.project, cy_registry_find_class(made.world->registry, "BP_Test")));
    size_t used = heap->used, failures = 0;
    for (cy_class_code *code = NULL; !code; failures++) {
        cy_diagnostics diagnostics;
        cy_diagnostics_init(&diagnostics, &plenty);
        heap->limit = used + 1 + failures * 128;
        code = cy_compile(&scope, &(cy_compile_options){.optimise = true}, &diagnostics);
        heap->limit = 0;
        heap->failed = false;
        assert_int_equal(diagnostics.errors == 0, code != NULL);
        CY_EACH (cy_diagnostic, diagnostic, diagnostics.list)
            assert_non_null(strstr(diagnostic->message, "memory"));
        if (code)
            cy_class_code_destroy(code);
        assert_int_equal(heap->used, used);
        cy_diagnostics_free(&diagnostics);
    }
    assert_true(failures > 10);
    end(made);
}

TEST(running_out_of_memory_is_reported_and_leaks_nothing) {
    compile_under_rising_limits("tests/graphs/compiler/reroutes.bp.json");
    compile_under_rising_limits("tests/graphs/compiler/split-pins.bp.json");
    compile_under_rising_limits("tests/graphs/compiler/reference-into-array.bp.json");
    compile_under_rising_limits("tests/graphs/compiler/local-defaults.bp.json");
    compile_under_rising_limits("tests/graphs/compiler/output-feeds-input.bp.json");
    compile_under_rising_limits("tests/graphs/macro/wildcard-references.bp.json");
    compile_under_rising_limits("tests/graphs/macro/pure.bp.json");
    compile_under_rising_limits("tests/graphs/macro/collapsed.bp.json");
    compile_under_rising_limits("tests/compiler/externals/BP_Test.t3d");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_lists_exactly_the_callees_that_it_can_reach),
        cmocka_unit_test(running_out_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
