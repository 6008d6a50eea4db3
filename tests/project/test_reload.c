#include "graph/commands.h"
#include "graph/history.h"
#include "stage.h"

#define ITEM STRUCT("Item", MEMBER("Label", "string") ", " MEMBER("Count", "int"))
#define RENAMED_ITEM \
    STRUCT("Item", MEMBER("Weight", "double") ", {'name': 'Title', 'id': 'Label', 'type': 'string'}")
#define CRATE STRUCT("Crate", MEMBER("Items", "Array<Item>"))
#define BAG                                                                                                  \
    CLASS(                                                                                                   \
        "Bag",                                                                                               \
        VARIABLES(MEMBER("Held", "Item")) GO(                                                                \
            "{'id': 'held', 'node': 'Get', 'target': 'Held'}, "                                              \
            "{'id': 'parts', 'node': 'BreakStruct', 'target': 'Item', 'from': {'Item': 'held'}}, " SAY_FROM( \
                "first", "parts.Label")))
#define SPEAKER(name, words) CLASS(name, GO(SAY("first", words)))

static void open_bag(stage *s) {
    open_stage(s);
    put(s, "bag.json", BAG);
    put(s, "crate.json", CRATE);
    put(s, "item.json", ITEM);
    put(s, "shelf.json",
        CLASS("Shelf", VARIABLES(MEMBER("Crates", "Map<int, Crate>")) GO(SAY("first", "x"))));
    put(s, "other.json", SPEAKER("Other", "x"));
    start(s, "Bag");
    set(s, "Held", "(Label=sword,Count=3)");
}

static cy_asset *class_asset(const stage *s, const char *name) {
    return cy_project_asset_of(s->project, cy_registry_find_class(s->world->registry, name));
}

TEST(a_struct_reaches_its_users_and_nothing_else) {
    stage s;
    open_bag(&s);
    put(&s, "item.json", ITEM);
    reload(&s, CY_RELOAD_UNCHANGED);
    put(&s, "item.json", RENAMED_ITEM);
    const cy_reload_report *report = reload(&s, CY_RELOAD_DONE);
    assert_string_equal(joined(&s, report->changed_files), "item.json");
    assert_string_equal(joined(&s, report->changed_types), "Crate Item");
    assert_string_equal(joined(&s, report->recompiled), "Bag Shelf");
    assert_string_equal(joined(&s, report->parked), "Item.Count");
    assert_string_equal(joined(&s, report->needs_saving), "bag.json");
    assert_int_equal(report->migrated_objects, 1);
    assert_string_equal(go(&s), "sword");
    put(&s, "item.json", RENAMED_ITEM "\n");
    assert_string_equal(recompiled(&s), "");
    assert_int_equal(cy_project_reload(s.project, (cy_reload_options){.purge = true}), CY_RELOAD_DONE);
    assert_string_equal(joined(&s, report->parked), "");
    assert_string_equal(joined(&s, report->recompiled), "Bag Shelf");
    assert_int_equal(cy_project_reload(s.project, (cy_reload_options){.force = true}), CY_RELOAD_DONE);
    assert_string_equal(joined(&s, report->recompiled), "Bag Other Shelf");
    assert_string_equal(go(&s), "sword");
    close_stage(&s);
}

TEST(a_renamed_struct_keeps_its_users) {
    stage s;
    open_bag(&s);
    put(&s, "item.json",
        "{'cyanotype': 1, 'struct': 'Thing', 'formerNames': ['Item'], 'members': [" MEMBER("Label",
                                                                                           "string") "]}");
    assert_string_equal(recompiled(&s), "Bag Shelf");
    assert_string_equal(go(&s), "sword");
    close_stage(&s);
}

TEST(a_failed_reload_changes_nothing_and_is_tried_again) {
    static const char *const cases[][2] = {
        {STRUCT("Item", MEMBER("Count", "int")), "parts.Label"},
        {STRUCT("Item", MEMBER("Label", "string") ", " MEMBER("In", "Crate")),
         "contains itself: Crate -> Item -> Crate"},
        {STRUCT("Vector", MEMBER("X", "int")), "Vector is built in"},
        {STRUCT("Thing", MEMBER("Label", "string")), "Bag uses Item, which item.json no longer declares"},
    };
    stage s;
    open_bag(&s);
    const cy_type *item = cy_registry_find_type(s.world->registry, "Item");
    for (size_t i = 0; i < CY_COUNT(cases); i++) {
        put(&s, "item.json", cases[i][0]);
        expect_failure(&s, cases[i][1]);
        expect_failure(&s, cases[i][1]);
        assert_ptr_equal(cy_registry_find_type(s.world->registry, "Item"), item);
        assert_string_equal(go(&s), "sword");
    }
    put(&s, "item.json", ITEM);
    reload(&s, CY_RELOAD_UNCHANGED);
    assert_false(class_asset(&s, "Bag")->needs_saving);
    close_stage(&s);
}

TEST(a_failed_build_leaves_the_world_usable) {
    stage s;
    open_stage(&s);
    put(&s, "a.json", CLASS("A", VARIABLES(MEMBER("V", "Missing"))));
    put(&s, "item.json", ITEM);
    assert_false(build(&s));
    assert_null(cy_registry_find_type(s.world->registry, "Item"));
    put(&s, "b.json", SPEAKER("A", "one"));
    start(&s, "A");
    put(&s, "b.json", CLASS("A", GO("{'id': 'first', 'node': 'Call', 'target': 'Missing'}")));
    assert_false(build(&s));
    put(&s, "c.json", SPEAKER("C", "two"));
    assert_true(build(&s));
    assert_string_equal(go(&s), "one");
    close_stage(&s);
}

TEST(a_build_that_kept_its_errors_can_be_mended) {
    stage s;
    open_stage(&s);
    put(&s, "bag.json", BAG);
    assert_false(cy_project_build_anyway(s.project, &(cy_compile_options){0}));
    assert_non_null(class_asset(&s, "Bag"));
    expect_failure(&s, "nobody declares");
    put(&s, "item.json", ITEM);
    start(&s, "Bag");
    set(&s, "Held", "(Label=sword)");
    assert_string_equal(go(&s), "sword");
    close_stage(&s);
}

#define CALLER                                                    \
    CLASS(                                                        \
        "Caller",                                                 \
        VARIABLES(MEMBER("Other", "Parent")) GO(                  \
            "{'id': 'other', 'node': 'Get', 'target': 'Other'}, " \
            "{'id': 'first', 'node': 'Call', 'owner': 'Parent', 'target': 'Go', 'from': {'self': 'other'}}"))
#define ONCE(words) "{'id': 'first', 'node': 'DoOnce', 'next': {'Completed': 'say'}}, " SAY("say", words)

TEST(only_shape_and_state_size_reach_other_classes) {
    stage s;
    open_stage(&s);
    put(&s, "child.json", CLASS("Child", ", 'parent': 'Parent'" GO(ONCE("once"))));
    put(&s, "parent.json", SPEAKER("Parent", "a"));
    put(&s, "caller.json", CALLER);
    start(&s, "Child");
    assert_string_equal(go(&s), "once");
    put(&s, "parent.json", SPEAKER("Parent", "b"));
    assert_string_equal(recompiled(&s), "Parent");
    put(&s, "parent.json", CLASS("Parent", GO(ONCE("c"))));
    assert_string_equal(recompiled(&s), "Child Parent");
    put(&s, "parent.json", CLASS("Parent", VARIABLES(MEMBER("V", "int")) GO(ONCE("c"))));
    assert_string_equal(recompiled(&s), "Caller Child Parent");
    assert_string_equal(go(&s), "");
    close_stage(&s);
}

#define FUNCTION(name, words) \
    "{'function': '" name     \
    "', 'nodes': [{'id': 'in', 'node': 'Entry', 'next': {'then': 'say'}}, " SAY("say", words) "]}"
#define MACRO(words)                         \
    "{'macro': 'Greet', 'inputs': [" MEMBER( \
        "In", "exec") "], 'nodes': ["        \
                      "{'id': 'in', 'node': 'Entry', 'next': {'In': 'say'}}, " SAY("say", words) "]}"
#define EXEC_PINS "{'in': 'execute', 'type': 'exec'}, {'out': 'then', 'type': 'exec'}"

TEST(a_new_function_takes_over_from_an_external) {
    stage s;
    open_stage(&s);
    put(&s, "a.json",
        CLASS("A", GO("{'id': 'first', 'node': 'Call', 'target': 'Jump', 'pins': [" EXEC_PINS "]}")));
    put(&s, "l.json", LIBRARY("L", FUNCTION("Run", "run")));
    start(&s, "A");
    put(&s, "l.json", LIBRARY("L", FUNCTION("Walk", "walk")));
    assert_string_equal(recompiled(&s), "L");
    put(&s, "m.json", LIBRARY("M", FUNCTION("Jump", "jump")));
    assert_string_equal(recompiled(&s), "A M");
    assert_string_equal(go(&s), "jump");
    put(&s, "m.json", LIBRARY("M", FUNCTION("Jump", "leap")));
    assert_string_equal(recompiled(&s), "M");
    assert_string_equal(go(&s), "leap");
    close_stage(&s);
}

TEST(a_macro_reaches_its_users) {
    stage s;
    open_stage(&s);
    put(&s, "a.json", CLASS("A", GO("{'id': 'first', 'node': 'Macro', 'target': 'Greet'}")));
    put(&s, "b.json", SPEAKER("B", "x"));
    put(&s, "l.json", LIBRARY("L", MACRO("hello")));
    start(&s, "A");
    put(&s, "l.json", LIBRARY("L", MACRO("goodbye")));
    assert_string_equal(recompiled(&s), "A L");
    assert_string_equal(go(&s), "goodbye");
    put(&s, "l.json", LIBRARY("L", ""));
    expect_failure(&s, "Greet");
    close_stage(&s);
}

// As pasted text has it: nobody declares Held or Item.
#define PASTED(name, member, type)                                                                                \
    CLASS(                                                                                                        \
        name,                                                                                                     \
        GO("{'id': 'held', 'node': 'Get', 'target': 'Held', 'pins': [{'out': 'Held', 'type': 'Struct<Item>'}]}, " \
           "{'id': 'parts', 'node': 'BreakStruct', 'target': 'Item', 'from': {'Item': 'held'}, 'pins': ["         \
           "{'in': 'Item', 'type': 'Struct<Item>'}, {'out': 'Label', 'type': 'string'}, "                         \
           "{'out': '" member "', 'type': '" type "'}]}, " SAY_FROM("first", "parts.Label")))

static const cy_field *member_of_item(const stage *s, const char *name) {
    return cy_type_find_member(cy_registry_find_type(s->world->registry, "Item"), NULL, name);
}

TEST(inference_follows_its_evidence_until_a_type_is_declared) {
    stage s;
    open_stage(&s);
    put(&s, "a.json", PASTED("A", "Count", "int"));
    put(&s, "b.json", PASTED("B", "Size", "int"));
    put(&s, "c.json", SPEAKER("C", "x"));
    start(&s, "A");
    set(&s, "Held", "(Label=sword)");
    put(&s, "b.json", PASTED("B", "Size", "int") "\n");
    assert_string_equal(recompiled(&s), "B");
    put(&s, "b.json", PASTED("B", "Size", "bool"));
    assert_string_equal(recompiled(&s), "A B");
    assert_int_equal(member_of_item(&s, "Size")->type->kind, CY_KIND_BOOL);
    put(&s, "d.json", PASTED("D", "Worth", "int"));
    assert_string_equal(recompiled(&s), "A B D");
    assert_non_null(member_of_item(&s, "Count"));
    put(&s, "item.json", ITEM);
    assert_string_equal(recompiled(&s), "A B D");
    assert_int_equal(cy_registry_find_type(s.world->registry, "Item")->origin, CY_ORIGIN_DOCUMENT);
    assert_string_equal(go(&s), "sword");
    close_stage(&s);
}

TEST(a_declared_parent_takes_over_an_inferred_variable) {
    stage s;
    open_stage(&s);
    put(&s, "a.json",
        CLASS("A", ", 'parent': 'P'" GO("{'id': 'get', 'node': 'Get', 'target': 'Speed', 'pins': "
                                        "[{'out': 'Speed', 'type': 'float'}]}, " SAY("first", "x"))));
    start(&s, "A");
    put(&s, "p.json", CLASS("P", VARIABLES(MEMBER("Speed", "double"))));
    assert_string_equal(recompiled(&s), "A");
    const cy_class *cls = instance(&s)->cls;
    assert_string_equal(cy_class_variable_owner(cls, cy_class_find_variable(cls, NULL, "Speed"))->name, "P");
    close_stage(&s);
}

TEST(a_deleted_variable_is_not_inferred_from_the_pins_that_it_gave) {
    stage s;
    open_stage(&s);
    put(&s, "p.json", CLASS("P", VARIABLES(MEMBER("Word", "string"))));
    put(&s, "a.json",
        CLASS("A", ", 'parent': 'P'" GO(
                       "{'id': 'word', 'node': 'Get', 'target': 'Word'}, " SAY_FROM("first", "word"))));
    start(&s, "A");
    put(&s, "p.json", CLASS("P", ""));
    expect_failure(&s, "Word");
    close_stage(&s);
}

TEST(an_edited_document_keeps_its_identity_and_history) {
    stage s;
    open_bag(&s);
    cy_asset *bag = class_asset(&s, "Bag");
    cy_blueprint *blueprint = bag->blueprint;
    cy_scope scope = cy_project_scope(s.project, bag);
    cy_pin *input = cy_node_input(cy_graph_find_node(blueprint->graphs.items[0], "first"), "InString");
    cy_key key = cy_project_content_key(s.project);
    assert_true(cy_command_disconnect(&scope, input, input->links.items[0]));
    assert_true(cy_project_content_key(s.project) != key);
    assert_string_equal(recompiled(&s), "Bag");
    assert_string_equal(go(&s), "Hello");
    reload(&s, CY_RELOAD_UNCHANGED);
    put(&s, "item.json", RENAMED_ITEM);
    reload(&s, CY_RELOAD_DONE);
    assert_ptr_equal(class_asset(&s, "Bag")->blueprint, blueprint);
    assert_true(cy_edit_undo(blueprint)); // The rebuild
    assert_true(cy_edit_undo(blueprint));
    assert_string_equal(recompiled(&s), "Bag");
    assert_string_equal(go(&s), "sword");

    cy_blueprint *added = cy_blueprint_create(&s.world->heap, CY_BLUEPRINT_CLASS, "Added", "added");
    cy_asset *asset = cy_project_add(s.project, added);
    reload(&s, CY_RELOAD_DONE);
    assert_ptr_equal(class_asset(&s, "Added"), asset);
    assert_ptr_equal(asset->blueprint, added);
    close_stage(&s);
}

TEST(reloads_do_not_grow_memory) {
    static const char *const versions[] = {ITEM, RENAMED_ITEM, STRUCT("Item", MEMBER("Count", "int"))};
    stage s;
    open_bag(&s);
    size_t used = 0;
    for (int i = 0; i < 1000; i++) {
        put(&s, "item.json", versions[i % 3]);
        put(&s, "other.json", i % 2 ? SPEAKER("Other", "a") : SPEAKER("Other", "b"));
        reload(&s, i % 3 == 2 ? CY_RELOAD_FAILED : CY_RELOAD_DONE);
        if (i == 15)
            used = s.world->heap.used;
    }
    assert_int_equal(s.world->heap.used, used);
    assert_string_equal(go(&s), "sword");
    close_stage(&s);
}

TEST(a_reload_without_memory_changes_nothing) {
    stage s;
    open_bag(&s);
    put(&s, "item.json", RENAMED_ITEM);
    put(&s, "pasted.json", PASTED("Pasted", "Weight", "double"));
    size_t failures = 0;
    for (;; failures++) {
        s.world->heap.limit = s.world->heap.used + failures * 256;
        cy_reload_status status = cy_project_reload(s.project, (cy_reload_options){0});
        s.world->heap.limit = 0;
        assert_string_equal(go(&s), "sword");
        if (status == CY_RELOAD_DONE)
            break;
        assert_int_equal(status, CY_RELOAD_FAILED);
        assert_non_null(member_of_item(&s, "Count"));
    }
    assert_true(failures > 10);
    assert_string_equal(joined(&s, cy_project_last_report(s.project)->recompiled), "Bag Pasted Shelf");
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_struct_reaches_its_users_and_nothing_else),
        cmocka_unit_test(a_renamed_struct_keeps_its_users),
        cmocka_unit_test(a_failed_reload_changes_nothing_and_is_tried_again),
        cmocka_unit_test(a_failed_build_leaves_the_world_usable),
        cmocka_unit_test(a_build_that_kept_its_errors_can_be_mended),
        cmocka_unit_test(only_shape_and_state_size_reach_other_classes),
        cmocka_unit_test(a_new_function_takes_over_from_an_external),
        cmocka_unit_test(a_macro_reaches_its_users),
        cmocka_unit_test(inference_follows_its_evidence_until_a_type_is_declared),
        cmocka_unit_test(a_declared_parent_takes_over_an_inferred_variable),
        cmocka_unit_test(a_deleted_variable_is_not_inferred_from_the_pins_that_it_gave),
        cmocka_unit_test(an_edited_document_keeps_its_identity_and_history),
        cmocka_unit_test(reloads_do_not_grow_memory),
        cmocka_unit_test(a_reload_without_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
