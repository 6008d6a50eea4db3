#include "support/library_calls.h"

#include "types/literal.h"

TEST(arrays_are_read) {
    assert_call("Array_Length<int>", "(5,6,7)", "3");
    assert_call("Array_LastIndex<int>", "()", "-1");
    assert_call("Array_IsEmpty<int>", "()", "true");
    assert_call("Array_IsNotEmpty<int>", "()", "false");
    assert_call("Array_IsValidIndex<int>", "(5,6) | 1", "true");
    assert_call("Array_IsValidIndex<int>", "(5,6) | 2", "false");
    assert_call("Array_Find<string>", "(\"a\",\"B\",\"b\") | b", "1");
    assert_call("Array_Contains<int>", "(5,6) | 7", "false");
    assert_call("Array_Identical<int>", "(5,6) | (5,6)", "true");
    assert_call("Array_Identical<int>", "(5,6) | (6,5)", "false");
    assert_call("Array_Get<string>", "(\"a\",\"b\") | 1", "b");
    assert_call("Array_Random<int>", "(9)", "9 | 0");
    assert_call("Array_Random<int>", "()", "0 | -1");
}

TEST(arrays_are_changed) {
    assert_call("Array_Add<int>", "(1,2) | 5", "(1,2,5) | 2");
    assert_call("Array_AddUnique<string>", "(\"a\") | A", "(\"a\") | -1");
    assert_call("Array_AddUnique<string>", "(\"a\") | b", "(\"a\",\"b\") | 1");
    assert_call("Array_Append<string>", "(\"a\") | (\"b\",\"c\")", "(\"a\",\"b\",\"c\")");
    assert_call("Array_Insert<int>", "(1,2) | 5 | 0", "(5,1,2)");
    assert_call("Array_Insert<int>", "(1,2) | 5 | 2", "(1,2,5)");
    assert_call("Array_Set<int>", "(1,2) | 1 | 5", "(1,5)");
    assert_call("Array_Set<string>", "(\"a\") | 3 | z | true", "(\"a\",\"\",\"\",\"z\")");
    assert_call("Array_Remove<string>", "(\"a\",\"b\",\"c\") | 1", "(\"a\",\"c\")");
    assert_call("Array_RemoveItem<string>", "(\"b\",\"a\",\"c\",\"A\",\"d\",\"a\") | a",
                "(\"b\",\"c\",\"d\") | true");
    assert_call("Array_RemoveItem<int>", "(1) | 2", "(1) | false");
    assert_call("Array_Clear<string>", "(\"a\")", "()");
    assert_call("Array_Resize<int>", "(1,2) | 3", "(1,2,0)");
    assert_call("Array_Resize<string>", "(\"a\",\"b\") | 1", "(\"a\")");
    assert_call("Array_Swap<int>", "(1,2,3) | 0 | 2", "(3,2,1)");
    assert_call("Array_Reverse<int>", "(1,2,3,4)", "(4,3,2,1)");
}

TEST(a_bad_index_faults_and_changes_nothing) {
    assert_call("Array_Get<int>", "(1,2) | 2", "0 [bad-index]");
    assert_call("Array_Insert<int>", "(1,2) | 5 | 3", "(1,2) [bad-index]");
    assert_call("Array_Set<int>", "(1,2) | 2 | 5", "(1,2) [bad-index]");
    assert_call("Array_Set<int>", "(1,2) | -1 | 5 | true", "(1,2) [bad-index]");
    assert_call("Array_Remove<int>", "(1,2) | -1", "(1,2) [bad-index]");
    assert_call("Array_Swap<int>", "(1,2) | 0 | 2", "(1,2) [bad-index]");
    assert_call("Array_Resize<int>", "(1,2) | -1", "(1,2) [bad-size]");
}

typedef struct array_fixture {
    library_world library;
    const cy_type *type;
    cy_array array;
} array_fixture;

static void open_array(array_fixture *fixture, uint64_t seed, const char *literal) {
    library_world_open(&fixture->library, (cy_world_config){.seed = seed});
    cy_registry *registry = fixture->library.world->registry;
    fixture->type = cy_registry_container(registry, CY_ARRAY_OF, cy_type_of_kind(CY_KIND_STRING), NULL);
    fixture->array = (cy_array){0};
    assert_true(cy_value_parse(registry, fixture->type, literal, &fixture->array, &fixture->library.said));
}

// Leaves the array written in `said`.
static void call_on_array(array_fixture *fixture, const char *name, void *const *arguments) {
    cy_world *world = fixture->library.world;
    const cy_type *types[4] = {fixture->type};
    const cy_function *generic = cy_registry_find_function(world->registry, "KismetArrayLibrary", name);
    assert_int_equal(
        cy_invoke(world, NULL, cy_registry_instantiate(world->registry, generic, types), arguments), CY_OK);
    cy_value_write(&fixture->library.said, fixture->type, &fixture->array, &(cy_write_options){0});
}

static void close_array(array_fixture *fixture) {
    cy_value_destroy(&fixture->library.world->heap, fixture->type, &fixture->array);
    library_world_close(&fixture->library);
}

TEST(an_input_may_lie_in_the_array_that_changes) {
    array_fixture f;
    open_array(&f, 0, "(a,b,c)");
    call_on_array(&f, "Array_Append", (void *[]){&f.array, &f.array});
    assert_said(&f.library, "(\"a\",\"b\",\"c\",\"a\",\"b\",\"c\")");
    call_on_array(&f, "Array_RemoveItem", (void *[]){&f.array, f.array.items, &(bool){false}});
    assert_said(&f.library, "(\"b\",\"c\",\"b\",\"c\")");
    call_on_array(&f, "Array_Set", (void *[]){&f.array, &(int32_t){1000}, f.array.items, &(bool){true}});
    assert_string_equal(cy_string_chars(((cy_string **)f.array.items)[1000]), "b");
    close_array(&f);
}

TEST(shuffles_follow_the_seed_and_reach_every_order) {
    cy_heap heap = {0};
    cy_table orders = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        array_fixture twins[2];
        for (array_fixture *f = twins; f < twins + 2; f++) {
            open_array(f, seed, "(a,b,c)");
            call_on_array(f, "Array_Shuffle", (void *[]){&f->array});
        }
        assert_said(&twins[1].library, cy_text_string(&twins[0].library.said));
        cy_table_put(&heap, &orders, cy_key_of(cy_text_string(&twins[0].library.said)), &orders);
        close_array(&twins[0]);
        close_array(&twins[1]);
    }
    assert_int_equal(orders.count, 6);
    cy_table_free(&heap, &orders);
}

TEST(maps) {
    assert_call("Map_Length<int,int>", "((1,10),(2,20))", "2");
    assert_call("Map_IsEmpty<int,int>", "()", "true");
    assert_call("Map_IsNotEmpty<int,int>", "()", "false");
    assert_call("Map_Contains<string,int>", "((\"a\",1)) | A", "true");
    assert_call("Map_Find<string,int>", "((\"a\",1)) | A", "1 | true");
    assert_call("Map_Find<string,int>", "((\"a\",1)) | b", "0 | false");
    assert_call("Map_Keys<int,string>", "((2,\"x\"),(1,\"y\"))", "(2,1)");
    assert_call("Map_Values<int,string>", "((2,\"x\"),(1,\"y\"))", "(\"x\",\"y\")");
    assert_call("Map_Add<int,int>", "((2,20),(1,10)) | 2 | 5", "((2,5),(1,10))");
    assert_call("Map_Add<int,int>", "() | 2 | 5", "((2,5))");
    assert_call("Map_Remove<int,int>", "((2,20),(1,10)) | 2", "((1,10)) | true");
    assert_call("Map_Remove<int,int>", "() | 2", "() | false");
    assert_call("Map_Clear<int,string>", "((2,\"x\"))", "()");
}

TEST(sets) {
    assert_call("Set_Length<int>", "(3,1)", "2");
    assert_call("Set_IsEmpty<int>", "(3)", "false");
    assert_call("Set_IsNotEmpty<int>", "(3)", "true");
    assert_call("Set_Contains<int>", "(3,1) | 1", "true");
    assert_call("Set_ToArray<int>", "(3,1)", "(3,1)");
    assert_call("Set_Add<string>", "(\"a\") | A", "(\"a\")");
    assert_call("Set_AddItems<int>", "(3,1) | (1,2,2)", "(3,1,2)");
    assert_call("Set_Remove<int>", "(3,1) | 3", "(1) | true");
    assert_call("Set_RemoveItems<int>", "(3,1,2) | (2,3,9)", "(1)");
    assert_call("Set_Clear<int>", "(3,1)", "()");
    assert_call("Set_Union<int>", "(3,1) | (1,2)", "(3,1,2)");
    assert_call("Set_Intersection<int>", "(3,1,2) | (2,3,9)", "(3,2)");
    assert_call("Set_Difference<int>", "(3,1,2) | (2,9)", "(3,1)");
}

TEST(entries_are_read_by_index) {
    assert_call("Map_GetLastIndex<name,int>", "()", "-1");
    assert_call("Map_GetKeyValueByIndex<name,int>", "((b,1),(a,2)) | 1", "a | 2");
    assert_call("Map_GetKeyValueByIndex<name,int>", "() | 0", "None | 0 [bad-index]");
    assert_call("Set_GetLastIndex<int>", "(3,1)", "1");
    assert_call("Set_GetItemByIndex<int>", "(3,1) | 0", "3");
    assert_call("Set_GetItemByIndex<int>", "(3,1) | -1", "0 [bad-index]");
}

// Seed 0 draws 0.21, 0.61 and 0.95.
TEST(a_stream_decides_picks_and_shuffles) {
    assert_call("Array_RandomFromStream<int>", "(5,6,7,8,9) | ()", "(InitialSeed=0,Seed=907633515) | 6 | 1");
    assert_call("Array_RandomFromStream<int>", "() | ()", "(InitialSeed=0,Seed=0) | 0 | -1");
    assert_call("Array_ShuffleFromStream<int>", "(1,2,3) | ()", "(1,3,2) | (InitialSeed=0,Seed=-183681627)");
}

TEST(sorts_are_stable) {
    assert_call("SortIntArray", "(5,-1,9,3,3,0,7)", "(-1,0,3,3,5,7,9)");
    assert_call("SortIntArray", "()", "()");
    assert_call("SortByteArray", "(1,200,3) | false | Descending", "(200,3,1)");
    assert_call("SortInt64Array", "(5000000000,1)", "(1,5000000000)");
    assert_call("SortFloatArray", "(2,nan,-1,0.5)", "(-1.0,0.5,2.0,nan)");
    assert_call("SortStringArray", "(é,b,A,ab,B,a)", "(\"A\",\"a\",\"ab\",\"b\",\"B\",\"é\")");
    assert_call("SortNameArray", "(a,B,A,b) | true | true | Descending", "(\"B\",\"b\",\"a\",\"A\")");
}

TEST(filtering_keeps_live_actors_of_the_class) {
    library_world fixture;
    library_world_open(&fixture, (cy_world_config){0});
    cy_world *world = fixture.world;
    const cy_class *actor = cy_registry_find_class(world->registry, "Actor");
    cy_class *door = cy_registry_name_class(world->registry, "Door", NULL);
    assert_true(
        cy_registry_define_class(world->registry, door, &(cy_class_def){.parent = actor}, &fixture.said));
    cy_object all[] = {cy_object_create(world, actor)->handle, 0, cy_object_create(world, door)->handle};
    const cy_function *filter = cy_registry_find_function(world->registry, NULL, "FilterArray");
    cy_array kept = {0};
    cy_invoke(world, NULL, filter, (void *[]){&(cy_array){all, 3, 3}, (void *)&door, &kept});
    assert_int_equal(kept.count, 1);
    assert_memory_equal(kept.items, &all[2], sizeof all[2]);
    cy_value_destroy(&world->heap, filter->parameters[2].type, &kept);
    library_world_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_are_read),
        cmocka_unit_test(arrays_are_changed),
        cmocka_unit_test(a_bad_index_faults_and_changes_nothing),
        cmocka_unit_test(an_input_may_lie_in_the_array_that_changes),
        cmocka_unit_test(shuffles_follow_the_seed_and_reach_every_order),
        cmocka_unit_test(maps),
        cmocka_unit_test(sets),
        cmocka_unit_test(entries_are_read_by_index),
        cmocka_unit_test(a_stream_decides_picks_and_shuffles),
        cmocka_unit_test(sorts_are_stable),
        cmocka_unit_test(filtering_keeps_live_actors_of_the_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
