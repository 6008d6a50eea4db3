#include "support/failing_allocator.h"
#include "support/library_calls.h"

#include "library/library.h"
#include "runtime/call.h"
#include "runtime/faults.h"
#include "types/core_structs.h"

// An Actor with the variable `string Label = "new"`, and natives for its events.
static cy_class *define_actor(cy_world *world, const char *name, cy_native *begin_play, cy_native *tick) {
    cy_field label = {.name = "Label", .type = cy_type_of_kind(CY_KIND_STRING), .literal = "new"};
    cy_field delta = {.name = "DeltaSeconds", .type = cy_type_of_kind(CY_KIND_FLOAT)};
    uint32_t flags = CY_FUNCTION_METHOD | CY_FUNCTION_EVENT;
    const cy_function events[] = {
        {.name = "ReceiveBeginPlay", .flags = flags, .native = begin_play},
        {.name = "ReceiveTick",
         .flags = flags,
         .native = tick,
         .parameters = &delta,
         .input_count = 1,
         .parameter_count = 1},
    };
    cy_class_def def = {.origin = CY_ORIGIN_DOCUMENT,
                        .parent = cy_registry_find_class(world->registry, "Actor"),
                        .variables = &label,
                        .variable_count = 1,
                        .functions = events,
                        .function_count = CY_COUNT(events)};
    cy_class *cls = cy_registry_name_class(world->registry, name, NULL);
    cy_text problem = {.heap = &world->heap};
    bool defined = cls && cy_registry_define_class(world->registry, cls, &def, &problem);
    cy_text_free(&problem);
    return defined ? cls : NULL;
}

static const char *label_of(cy_instance *instance) {
    const cy_field *label = cy_class_find_variable(instance->cls, NULL, "Label");
    return cy_string_chars(*(cy_string **)cy_instance_variable(instance, label));
}

static void say_name(cy_call *call) {
    cy_text text = {.heap = &call->world->heap};
    cy_object_write_name(call->world, &text, call->self->handle);
    cy_world_print(call->world, cy_text_string(&text), text.length);
    cy_text_free(&text);
}

TEST(a_stale_handle_is_none_even_when_its_slot_is_used_again) {
    library_world f;
    library_world_open(&f, (cy_world_config){0});
    const cy_class *cls = define_actor(f.world, "BP_Door", NULL, NULL);
    cy_object first = cy_object_create(f.world, cls)->handle;
    cy_object_destroy(f.world, first);
    cy_instance *second = cy_object_create(f.world, cls);
    cy_object_destroy(f.world, first);
    cy_object_destroy(f.world, 0);
    assert_int_equal(f.world->objects.slots.count, 1);
    assert_null(cy_objects_find(&f.world->objects, first));
    assert_ptr_equal(cy_objects_find(&f.world->objects, second->handle), second);
    assert_string_equal(label_of(second), "new");
    cy_object_write_name(f.world, &f.said, first);
    cy_object_write_name(f.world, &f.said, second->handle);
    assert_said(&f, "NoneBP_Door_C_1");

    bool result = true;
    cy_invoke(f.world, NULL, cy_registry_find_function(f.world->registry, NULL, "IsValid"),
              (void *[]){&first, &result});
    assert_false(result);
    cy_invoke(f.world, NULL, cy_registry_find_function(f.world->registry, NULL, "EqualEqual_ObjectObject"),
              (void *[]){&first, &(cy_object){0}, &result});
    assert_true(result);
    assert_call("IsValid", "@", "true");
    assert_call("NotEqual_ObjectObject", "@ | None", "true");
    library_world_close(&f);
}

static void destroy_self(cy_call *call) {
    cy_object_destroy(call->world, call->self->handle);
    say_name(call);
    assert_string_equal(label_of(call->self), "new");
}

TEST(a_destroyed_object_keeps_its_memory_until_the_call_ends) {
    library_world f;
    library_world_open(&f, (cy_world_config){0});
    cy_instance *instance = cy_object_create(f.world, define_actor(f.world, "BP_Bomb", destroy_self, NULL));
    size_t used = f.world->heap.used;
    assert_int_equal(cy_object_begin_play(f.world, instance), CY_OK);
    assert_said(&f, "None\n");
    assert_true(f.world->heap.used < used);
    library_world_close(&f);
}

TEST(graph_state_lies_before_the_object_and_starts_at_its_zero_value) {
    library_world f;
    library_world_open(&f, (cy_world_config){0});
    cy_class *actor = cy_registry_find_class(f.world->registry, "Actor");
    cy_class_code *parent = cy_class_code_create(&f.world->heap, actor);
    const cy_field *text = cy_class_code_add_state(parent, 1, "Text", cy_type_of_kind(CY_KIND_STRING));
    cy_string_set(&f.world->heap, cy_class_code_add_constant(parent, text->type), "constant", 8);
    assert_null(cy_class_code_install(parent));
    cy_class *cls = define_actor(f.world, "BP_Door", NULL, NULL);
    cy_class_code *code = cy_class_code_create(&f.world->heap, cls);
    const cy_field *pose =
        cy_class_code_add_state(code, 1, "Pose", cy_registry_find_type(f.world->registry, "Transform"));
    cy_class_code_install(code);

    char *base = (char *)cy_object_create(f.world, cls);
    assert_int_equal(pose->offset, text->offset - (int)sizeof(cy_transform));
    assert_true(((cy_transform *)(base + pose->offset))->scale.z == 1);
    assert_true(cy_string_set(&f.world->heap, (cy_string **)(base + text->offset), "owned", 5));
    library_world_close(&f);
}

static void stop(cy_call *call) {
    cy_stop(call->world, NULL, "broken", "%d ms", (int)(CY_ARGUMENT(call, 0, float) * 1000));
    cy_stop_loop_limit(call->world, NULL);
}

TEST(objects_tick_in_order_and_a_stopped_one_holds_up_no_other) {
    library_world f;
    library_world_open(&f, (cy_world_config){0});
    const cy_class *talker = define_actor(f.world, "Talker", NULL, say_name);
    cy_instance *first = cy_object_create(f.world, talker), *second = cy_object_create(f.world, talker);
    cy_instance *broken = cy_object_create(f.world, define_actor(f.world, "Broken", NULL, stop));
    cy_object_create(f.world, talker);
    cy_instance *playing[] = {second, broken, first, second};
    for (size_t i = 0; i < CY_COUNT(playing); i++)
        assert_int_equal(cy_object_begin_play(f.world, playing[i]), CY_OK);
    assert_int_equal(cy_world_tick(f.world, 0.25), CY_STOPPED);
    assert_said(&f, "Talker_C_1\n[broken] 250 ms\nTalker_C_0\n");
    cy_object_destroy(f.world, broken->handle);
    assert_int_equal(cy_world_tick(f.world, 0.25), CY_OK);
    assert_said(&f, "Talker_C_1\nTalker_C_0\n");
    assert_true(f.world->time == 0.5);
    library_world_close(&f);
}

static void spawn_another(cy_call *call) {
    say_name(call);
    cy_object_begin_play(call->world, cy_object_create(call->world, call->self->cls));
}

TEST(an_object_spawned_by_a_tick_waits_for_the_next) {
    library_world f;
    library_world_open(&f, (cy_world_config){0});
    cy_object_begin_play(f.world,
                         cy_object_create(f.world, define_actor(f.world, "Cell", NULL, spawn_another)));
    cy_world_tick(f.world, 1);
    assert_said(&f, "Cell_C_0\n");
    cy_world_tick(f.world, 1);
    assert_said(&f, "Cell_C_0\nCell_C_1\n");
    library_world_close(&f);
}

static void tick_again(cy_call *call) {
    cy_world_tick(call->world, 1);
}

TEST(natives_that_call_back_in_share_the_limits) {
    library_world f;
    library_world_open(&f, (cy_world_config){.max_depth = 2});
    cy_instance *cell = cy_object_create(f.world, define_actor(f.world, "Cell", spawn_another, tick_again));
    assert_int_equal(cy_object_begin_play(f.world, cell), CY_STOPPED);
    assert_said(
        &f,
        "Cell_C_0\nCell_C_1\n[depth-limit] infinite script recursion detected calling ReceiveBeginPlay (over the limit of 2 nested calls)\n");
    assert_int_equal(cy_world_tick(f.world, 1), CY_STOPPED);
    assert_true(cy_starts_with(cy_text_string(&f.said), "[tick-in-call]"));
    assert_true(f.world->time == 1);
    library_world_close(&f);
}

TEST(destroying_an_object_cancels_its_waits) {
    library_world f;
    library_world_open(&f, (cy_world_config){0});
    const cy_class *cls = define_actor(f.world, "BP_Door", NULL, NULL);
    cy_call call = {
        .world = f.world, .self = cy_object_create(f.world, cls), .resume = &(cy_resume_point){.cls = cls}};
    cy_call_wait(&call, 5, false);
    cy_world_tick(f.world, 1);
    assert_true(cy_world_is_waiting(f.world));
    cy_object_destroy(f.world, call.self->handle);
    assert_false(cy_world_is_waiting(f.world));
    library_world_close(&f);
}

TEST(repeated_faults_are_counted) {
    library_world f;
    library_world_open(&f, (cy_world_config){0});
    cy_site site = {.place.file = "a.t3d", .key = 1}, twin = {.place.file = "b.t3d", .key = 1};
    for (int i = 0; i < 3; i++)
        cy_fault_index(f.world, &site, 5 + i, 2);
    cy_fault_zero_divisor(f.world, &site, "divide by zero");
    cy_fault_zero_divisor(f.world, &twin, "modulo by zero");
    assert_said(
        &f,
        "[bad-index] attempted to access index 5 from array of length 2\n[zero-divisor] divide by zero\n[zero-divisor] modulo by zero\n");
    cy_faults_log_repeats(f.world);
    cy_faults_log_repeats(f.world);
    assert_said(&f,
                "[bad-index] repeated 2 more times: attempted to access index 5 from array of length 2\n");
    library_world_close(&f);
}

static void assert_gives_zero(cy_native *native, bool stub, cy_status status, const char *said) {
    library_world f;
    library_world_open(&f, (cy_world_config){.stub_externals = stub});
    const cy_type *type = cy_type_of_kind(CY_KIND_INT);
    cy_field parameters[] = {{.name = "Range", .type = type}, {.name = "Hits", .type = type}};
    cy_function trace = {.native = native,
                         .name = "Trace",
                         .owner = "Physics",
                         .parameters = parameters,
                         .input_count = 1,
                         .parameter_count = 2};
    int32_t range = 3, hits = 9;
    assert_int_equal(cy_invoke(f.world, NULL, &trace, (void *[]){&range, &hits}), status);
    assert_int_equal(hits, 0);
    assert_said(&f, said);
    library_world_close(&f);
}

TEST(functions_with_no_body_give_zero_values) {
    assert_gives_zero(NULL, false, CY_OK, "");
    assert_gives_zero(cy_call_unbound, true, CY_OK, "[stub] Physics.Trace(Range=3)\n");
    assert_gives_zero(cy_call_unbound, false, CY_STOPPED,
                      "[unbound-external] the external Physics.Trace is not bound\n");
}

static void allocate_too_much(cy_call *call) {
    assert_null(cy_alloc(&call->world->heap, 2000000));
}

TEST(the_world_is_usable_after_running_out_of_memory) {
    library_world f;
    library_world_open(&f, (cy_world_config){.max_memory = 1000000});
    cy_instance *hog = cy_object_create(f.world, define_actor(f.world, "Hog", allocate_too_much, say_name));
    assert_int_equal(cy_object_begin_play(f.world, hog), CY_OUT_OF_MEMORY);
    assert_int_equal(cy_world_tick(f.world, 1), CY_OK);
    assert_said(&f, "[out-of-memory] out of memory (the limit is 1000000 bytes)\nHog_C_0\n");
    library_world_close(&f);
}

static bool play_with_allocations(size_t allowed) {
    failing_allocator memory = {.failing = allowed + 1, .keeps_failing = true};
    cy_world *world = cy_world_create(&(cy_world_config){.reallocate = failing_reallocate, .user = &memory});
    bool ready = world && cy_library_register(world->registry);
    const cy_class *cls = ready ? define_actor(world, "Talker", say_name, say_name) : NULL;
    cy_instance *instance = cls ? cy_object_create(world, cls) : NULL;
    bool played =
        instance && cy_object_begin_play(world, instance) == CY_OK && cy_world_tick(world, 1) == CY_OK;
    cy_world_destroy(world);
    assert_int_equal(played, !stop_failing(&memory));
    assert_int_equal(memory.bytes, 0);
    return played;
}

TEST(any_allocation_may_fail) {
    for (size_t allowed = 0; !play_with_allocations(allowed); allowed++)
        assert_true(allowed < 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_is_none_even_when_its_slot_is_used_again),
        cmocka_unit_test(a_destroyed_object_keeps_its_memory_until_the_call_ends),
        cmocka_unit_test(graph_state_lies_before_the_object_and_starts_at_its_zero_value),
        cmocka_unit_test(objects_tick_in_order_and_a_stopped_one_holds_up_no_other),
        cmocka_unit_test(an_object_spawned_by_a_tick_waits_for_the_next),
        cmocka_unit_test(natives_that_call_back_in_share_the_limits),
        cmocka_unit_test(destroying_an_object_cancels_its_waits),
        cmocka_unit_test(repeated_faults_are_counted),
        cmocka_unit_test(functions_with_no_body_give_zero_values),
        cmocka_unit_test(the_world_is_usable_after_running_out_of_memory),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
