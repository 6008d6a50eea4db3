// The interpreter and the host's natives: methods with no code, calling back in, and memory that runs out.
#define _POSIX_C_SOURCE 200809L

#include "project/project.h"
#include "runtime/call.h"
#include "support/library_calls.h"

#include <string.h>
#include <sys/resource.h>

// Descend(N, Words) adds a full stop N times, going round through the native method Bounce each time.
static const char graph[] =
    "{'cyanotype': 1, 'class': 'BP_Test', 'parent': 'Host', 'graphs': [{'function': 'Descend',"
    " 'inputs': [{'name': 'N', 'type': 'int'}, {'name': 'Words', 'type': 'string'}],"
    " 'outputs': [{'name': 'Said', 'type': 'string'}], 'nodes': ["
    "{'id': 'entry', 'node': 'Entry', 'next': {'then': 'test'}},"
    "{'id': 'more', 'node': 'Call', 'target': 'Greater_IntInt', 'from': {'A': 'entry.N'}},"
    "{'id': 'test', 'node': 'Branch', 'from': {'Condition': 'more'}, 'next': {'then': 'bounce', 'else': 'empty'}},"
    "{'id': 'less', 'node': 'Call', 'target': 'Subtract_IntInt', 'from': {'A': 'entry.N'}, 'values': {'B': 1}},"
    "{'id': 'stop', 'node': 'Call', 'target': 'Concat_StrStr', 'from': {'A': 'entry.Words'}, 'values': {'B': '.'}},"
    "{'id': 'bounce', 'node': 'Call', 'target': 'Bounce', 'from': {'N': 'less', 'Words': 'stop'},"
    " 'next': {'then': 'back'}},"
    "{'id': 'back', 'node': 'Return', 'from': {'Said': 'bounce.Said'}},"
    "{'id': 'empty', 'node': 'Call', 'target': 'Bodiless', 'values': {'Words': 'lost'}, 'next': {'then': 'end'}},"
    "{'id': 'all', 'node': 'Call', 'target': 'Concat_StrStr', 'from': {'A': 'entry.Words', 'B': 'empty.Said'}},"
    "{'id': 'end', 'node': 'Return', 'from': {'Said': 'all'}}]}]}";

typedef struct host {
    library_world base;
    cy_instance *object;
} host;

static const cy_function *descend_of(const cy_instance *object) {
    return cy_class_find_function(object->cls, NULL, "Descend");
}

static void bounce(cy_call *call) {
    assert_string_equal(call->site->place.node, "bounce");
    cy_invoke(call->world, call->self, descend_of(call->self), call->arguments);
}

static void define_host_class(cy_registry *registry) {
    const cy_type *string = cy_type_of_kind(CY_KIND_STRING);
    cy_field parameters[] = {{.name = "N", .type = cy_type_of_kind(CY_KIND_INT)},
                             {.name = "Words", .type = string},
                             {.name = "Said", .type = string, .flags = CY_FIELD_OUTPUT}};
    cy_function method = {
        .flags = CY_FUNCTION_METHOD, .parameters = parameters, .input_count = 2, .parameter_count = 3};
    cy_function methods[] = {method, method};
    methods[0].name = "Bounce";
    methods[0].native = bounce;
    methods[1].name = "Bodiless";
    cy_text problem = {.heap = cy_registry_heap(registry)};
    assert_true(cy_registry_define_class(registry, cy_registry_name_class(registry, "Host", NULL),
                                         &(cy_class_def){.functions = methods, .function_count = 2},
                                         &problem));
}

static void open_host(host *h, uint32_t max_depth) {
    library_world_open(&h->base, (cy_world_config){.max_depth = max_depth});
    cy_world *world = h->base.world;
    define_host_class(world->registry);
    char json[sizeof graph];
    for (size_t i = 0; i < sizeof graph; i++)
        json[i] = graph[i] == '\'' ? '"' : graph[i];
    cy_project *project = cy_project_create(world);
    assert_true(cy_project_load_memory(project, "BP_Test.bp.json", json, strlen(json)));
    assert_true(cy_project_build(project, &(cy_compile_options){.optimise = true}));
    cy_project_destroy(project);
    h->object = cy_object_create(world, cy_registry_find_class(world->registry, "BP_Test"));
}

static cy_status descend(host *h, int32_t levels) {
    cy_world *world = h->base.world;
    cy_string *words = NULL, *said = NULL;
    cy_status status = cy_invoke(world, h->object, descend_of(h->object), (void *[]){&levels, &words, &said});
    assert_int_equal(cy_string_length(said), status == CY_OK ? levels : 0);
    assert_int_equal(world->depth, 0);
    cy_string_release(&world->heap, said);
    return status;
}

TEST(natives_that_call_back_share_the_depth_limit) {
    host h;
    open_host(&h, 21);
    assert_int_equal(descend(&h, 10), CY_OK);
    assert_int_equal(descend(&h, 11), CY_STOPPED);
    assert_int_equal(descend(&h, 10), CY_OK);
    library_world_close(&h.base);
}

TEST(calling_back_is_bounded_whatever_the_depth_limit) {
    // Unoptimised and under the sanitizers, the dispatch loop takes some 100 KB of stack a level.
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = 64 << 20;
    assert_int_equal(setrlimit(RLIMIT_STACK, &stack), 0);
    host h;
    open_host(&h, UINT32_MAX);
    assert_int_equal(descend(&h, 125), CY_OK);
    assert_int_equal(descend(&h, 100000), CY_STOPPED);
    assert_non_null(strstr(cy_text_string(&h.base.said), "384 KB of stack"));
    library_world_close(&h.base);
}

TEST(memory_can_run_out_anywhere_and_none_is_lost) {
    host h;
    open_host(&h, 0);
    cy_heap *heap = &h.base.world->heap;
    size_t before = heap->used, failures = 0;
    for (heap->limit = before; descend(&h, 12) != CY_OK; heap->limit += 16, failures++)
        assert_int_equal(heap->used, before);
    assert_true(failures > 0);
    library_world_close(&h.base);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(natives_that_call_back_share_the_depth_limit),
        cmocka_unit_test(calling_back_is_bounded_whatever_the_depth_limit),
        cmocka_unit_test(memory_can_run_out_anywhere_and_none_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
