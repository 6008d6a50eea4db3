#include "review/testing/suite.h"

#include "graph/node_class.h"
#include "project/passes.h"
#include "project/platform_clock.h"
#include "review/testing/externals.h"
#include "review/testing/record.h"
#include "runtime/actor.h"
#include "runtime/collect.h"
#include "runtime/faults.h"
#include "runtime/timelines.h"

#include <math.h>

// Finding

typedef struct finder {
    cy_suite *suite;
    const cy_class *cls;
    cy_table seen;
} finder;

static void consider(finder *find, const char *name, cy_place place) {
    cy_arena *arena = find->suite->arena;
    const cy_function *function =
        name && cy_starts_with(name, "Test") ? cy_class_find_function(find->cls, NULL, name) : NULL;
    if (!function || function->native || cy_table_get(&find->seen, cy_key_of_pointer(function)))
        return;
    cy_test *test = CY_NEW(arena, cy_test);
    if (test && cy_table_put(&arena->heap, &find->seen, cy_key_of_pointer(function), test)) {
        *test = (cy_test){find->cls, function, place};
        (void)CY_PUSH(&arena->heap, find->suite->tests, test);
    }
}

static void consider_event(void *find, cy_graph *graph, cy_node *node) {
    (void)graph;
    if (node->cls->role == CY_ROLE_EVENT && !node->is_disabled)
        consider(find, node->target.name, cy_node_place(node));
}

// By what was drawn, since a class has functions that nobody wrote, such as a Timeline's.
static void find_tests(cy_suite *suite, const cy_asset *asset) {
    finder find = {suite, asset->cls};
    cy_project_visit_nodes(asset, consider_event, &find);
    CY_EACH (const cy_graph, graph, asset->blueprint->graphs)
        if (graph->kind == CY_FUNCTION_GRAPH)
            consider(&find, graph->name, (cy_place){asset->blueprint->file, graph->name});
}

void cy_suite_open(cy_suite *suite, cy_project *project) {
    suite->project = project;
    CY_EACH (const cy_asset, asset, project->assets)
        if (asset->cls && asset->cls->code && asset->file && asset->blueprint->kind != CY_BLUEPRINT_INTERFACE)
            find_tests(suite, asset);
    cy_suite_take_externals(suite);
    suite->arena->heap.failed |= !cy_suite_listen(suite);
}

// Running

static void fail(cy_suite *suite, const char *code, const char *message, cy_place place) {
    cy_suite_record(suite, &(cy_diagnostic){CY_ERROR, code, message, place});
}

// Graphs cannot change their program, so a world without this is as good as a new one.
static void empty_world(cy_world *world) {
    cy_faults_forget(world);
    cy_world_free_running(world);
    world->objects = (cy_objects){0};
    world->waits = (cy_waits){0};
    world->timers = (cy_timers){0};
    world->observers = (cy_observers){0};
    world->time = world->tick_seconds = 0;
    world->tickets_issued = 0;
    world->random_state = cy_key_mix(world->config.seed);
    world->status = CY_OK;
    world->heap.failed = false;
}

static cy_status call_test(cy_suite *suite, cy_instance *self) {
    cy_world *world = suite->project->world;
    const cy_function *function = suite->running->function;
    void **outputs = cy_new_arguments_for(suite->arena, function);
    cy_status status = outputs ? cy_invoke(world, self, function, outputs) : CY_OUT_OF_MEMORY;
    cy_destroy_arguments(world, function, outputs);
    return status;
}

static cy_status start(cy_suite *suite) {
    cy_world *world = suite->project->world;
    if (suite->running->cls->shape.kind == CY_CLASS_LIBRARY)
        return call_test(suite, NULL);
    cy_instance *self = cy_object_create(world, suite->running->cls);
    if (!self || !cy_object_hold(world, self->handle)) {
        cy_stop_out_of_memory(world, NULL);
        return CY_OUT_OF_MEMORY;
    }
    suite->object = self->handle;
    cy_status status = cy_actor_construct(world, self);
    self = cy_objects_find(&world->objects, suite->object);
    if (status != CY_OK || !self)
        return status;
    status = cy_object_start_ticking(world, self);
    return status == CY_OK ? call_test(suite, self) : status;
}

static double first_time(const cy_agenda *agenda) {
    const cy_appointment *first = cy_agenda_first(&agenda->pending);
    return first ? first->time : INFINITY;
}

// Passes the ticks in which nothing would happen, and gives their number. The clock takes the same steps as
// ever, so that it rounds alike.
static int64_t skip_idle_ticks(cy_world *world, double step, int64_t most) {
    if (world->ticking.count || cy_timelines_are_playing(world))
        return 0;
    double until =
        fmin(first_time(&world->waits), first_time(&world->timers.agenda)) - 2 * (step + CY_TIME_TOLERANCE);
    double time = world->time;
    int64_t ticks = 0;
    for (; ticks < most && time < until; ticks++)
        time += step;
    world->time = time;
    return ticks;
}

// A looping timer is never done, so it is no sign that the test has more to do.
static void fail_if_unfinished(cy_suite *suite) {
    static const char message[] = "the test is still waiting at the time limit, which --seconds sets";
    const cy_world *world = suite->project->world;
    const cy_wait *wait = cy_table_get(&world->waits.by_object, suite->object);
    const cy_resume_point *point =
        wait ? cy_class_find_resume_point(wait->waiter.cls, wait->waiter.resume_key) : NULL;
    const cy_appointment *timer = cy_table_get(&world->timers.agenda.by_object, suite->object);
    while (timer && (((const cy_timer *)timer)->plan.is_looping || timer->state == CY_APPOINTMENT_HELD))
        timer = timer->next;
    if (wait || timer)
        fail(suite, "still-waiting", message,
             point && point->site ? point->site->place : suite->running->place);
}

static cy_status pass_time(cy_suite *suite) {
    cy_world *world = suite->project->world;
    double step = 1 / suite->fps;
    int64_t left = llround(suite->max_seconds * suite->fps);
    for (; !suite->has_ended && cy_world_is_waiting(world); left--) {
        left -= skip_idle_ticks(world, step, left);
        if (!left) {
            suite->running->was_cut_off = true;
            fail_if_unfinished(suite);
            break;
        }
        cy_status status = cy_world_tick(world, step);
        if (status != CY_OK)
            return status;
    }
    return CY_OK;
}

void cy_suite_run(cy_suite *suite, cy_test *test) {
    double started = cy_platform_seconds();
    suite->running = test;
    suite->object = 0;
    suite->has_ended = false;
    if (test->function->input_count)
        fail(suite, "test-has-inputs", "a test takes no inputs", test->place);
    else if ((start(suite) != CY_OK || pass_time(suite) != CY_OK) && !test->is_broken)
        fail(suite, "stopped", "the run was stopped", test->place);
    if (!test->assertions && !test->failures.count)
        fail(suite, "no-assertions", "the test asserted nothing", test->place);
    empty_world(suite->project->world);
    suite->running = NULL;
    test->real_seconds = cy_platform_seconds() - started;
}
