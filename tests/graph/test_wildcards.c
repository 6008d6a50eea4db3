#include "nodes/catalog.h"
#include "support/editing.h"

#define GET(name) "{'id': '" name "', 'node': 'Get', 'target': '" name "'},"

TEST(a_container_and_its_items_agree) {
    desk at;
    desk_open(
        &at,
        GET("Pets") GET("Rex") GET(
            "Ages") "{'id': 'add', 'node': 'Call', 'target': 'Array_Add', 'from': {'NewItem': 'Rex', 'TargetArray': 'Pets'}},"
                    "{'id': 'find', 'node': 'Call', 'target': 'Map_Find', 'from': {'TargetMap': 'Ages'}}");
    assert_string_equal(desk_type(&at, "add.NewItem"), "Animal");
    assert_string_equal(desk_type(&at, "find.Key"), "string");
    assert_string_equal(desk_type(&at, "find.Value"), "int");
    desk_close(&at);
}

TEST(several_items_give_the_type_that_holds_them_all) {
    desk at;
    desk_open(&at,
              GET("Rex") GET("Tom") "{'id': 'm', 'node': 'MakeArray', 'from': {'[0]': 'Rex', '[1]': 'Tom'}}");
    assert_string_equal(desk_type(&at, "m.Array"), "Array<Animal>");
    desk_close(&at);
}

TEST(what_feeds_a_node_comes_before_what_it_feeds) {
    desk at;
    desk_open(&at,
              "{'id': 'set', 'node': 'Set', 'target': 'Pets', 'from': {'Pets': 'm'}},"
              "{'id': 'm', 'node': 'MakeArray', 'from': {'[0]': 'k'}},"
              "{'id': 'k', 'node': 'Reroute', 'from': {'InputPin': 'Rex'}}," GET(
                  "Rex") "{'id': 'back', 'node': 'MakeArray', 'values': {'[1]': 2, '[0]': 1}},"
                         "{'id': 'bend', 'node': 'Reroute', 'from': {'InputPin': 'back'}},"
                         "{'id': 'keep', 'node': 'Set', 'target': 'Numbers', 'from': {'Numbers': 'bend'}}");
    assert_string_equal(desk_type(&at, "m.Array"), "Array<Dog>");
    assert_string_equal(desk_type(&at, "bend.InputPin"), "Array<int>");
    assert_string_equal(desk_type(&at, "back.[1]"), "int");
    assert_string_equal(desk_pin(&at, "back.[1]")->literal, "2");
    desk_close(&at);
}

TEST(a_wildcard_is_split_once_it_has_a_type) {
    desk at;
    desk_open(&at, "{'id': 'k', 'node': 'Reroute', 'from': {'InputPin': 'each.Array Element.Y'}},"
                   "{'id': 'each', 'node': 'ForEachLoop', 'from': {'Array': 'Points'}}," GET(
                       "Points") "{'id': 'm', 'node': 'MakeArray', 'values': {'[0].Z': 4}},"
                                 "{'id': 'set', 'node': 'Set', 'target': 'Points', 'from': {'Points': 'm'}}");
    assert_string_equal(desk_pins(&at, "k"), "InputPin>each.Array Element_Y, OutputPin");
    assert_string_equal(desk_type(&at, "k.OutputPin"), "double");
    assert_string_equal(desk_pins(&at, "m"), "Array>set.Points, [0]_X, [0]_Y, [0]_Z=4");
    desk_close(&at);
}

TEST(a_type_comes_with_the_first_wire_and_goes_with_the_last) {
    desk at;
    desk_open(&at, GET("Count") GET("Flag")
                       GET("Numbers") "{'id': 'k', 'node': 'Reroute'},"
                                      "{'id': 'm', 'node': 'MakeArray', 'from': {'[0]': 'k'}},"
                                      "{'id': 'set', 'node': 'Set', 'target': 'Numbers'}");
    assert_false(cy_command_set_literal(&at.scope, desk_pin(&at, "k.InputPin"), "1"));
    assert_false(cy_command_connect(&at.scope, desk_pin(&at, "Numbers.Numbers"), desk_pin(&at, "m.[0]")));
    desk_connect(&at, "Count.Count", "k.InputPin");
    assert_string_equal(desk_type(&at, "m.Array"), "Array<int>");
    assert_int_equal(cy_command_add_pin(&at.scope, desk_node(&at, "m"))->type->item.kind, CY_KIND_INT);
    assert_false(cy_command_connect(&at.scope, desk_pin(&at, "Flag.Flag"), desk_pin(&at, "m.[1]")));
    assert_string_equal(cy_edit_problem(at.blueprint), "bool is not compatible with int");
    desk_connect(&at, "m.Array", "set.Numbers");
    assert_true(cy_command_remove_node(&at.scope, desk_node(&at, "Count")));
    assert_string_equal(desk_type(&at, "k.InputPin"), "int");
    assert_true(cy_command_disconnect(&at.scope, desk_pin(&at, "set.Numbers"), desk_pin(&at, "m.Array")));
    assert_string_equal(desk_type(&at, "k.InputPin"), "?");
    desk_connect(&at, "Flag.Flag", "m.[1]");
    assert_string_equal(desk_type(&at, "k.InputPin"), "bool");
    desk_close(&at);
}

TEST(only_a_reroute_takes_execution_and_a_new_wire_replaces_the_old) {
    desk at;
    desk_open(&at,
              "{'id': 'a', 'node': 'Branch'}, {'id': 'b', 'node': 'Branch'}, {'id': 'k', 'node': 'Reroute'},"
              "{'id': 'm', 'node': 'MakeArray'}");
    assert_false(cy_command_connect(&at.scope, desk_pin(&at, "a.then"), desk_pin(&at, "m.[0]")));
    assert_false(cy_command_connect(&at.scope, desk_pin(&at, "a.then"), desk_pin(&at, "b.then")));
    desk_connect(&at, "k.OutputPin", "m.[0]");
    assert_false(cy_command_connect(&at.scope, desk_pin(&at, "a.then"), desk_pin(&at, "k.InputPin")));
    assert_true(cy_edit_undo(at.blueprint));
    desk_connect(&at, "a.then", "k.InputPin");
    desk_connect(&at, "a.else", "k.InputPin");
    assert_true(cy_pin_is_exec(desk_pin(&at, "k.OutputPin")));
    desk_connect(&at, "b.execute", "a.then");
    assert_string_equal(desk_pins(&at, "k"), "InputPin>a.else, OutputPin");
    desk_close(&at);
}

static bool describe_ends(cy_plan *plan, const cy_node *node) {
    (void)node;
    cy_plan_input(plan, "In", "?", NULL);
    cy_plan_output(plan, "Out", "?");
    return true;
}

static void contradict(const cy_scope *scope, cy_node *node) {
    (void)scope;
    const cy_pin *input = cy_node_input(node, "In");
    bool is_int = input->links.count && input->links.items[0]->type->item.kind == CY_KIND_INT;
    cy_edit_set_pin_type(cy_node_output(node, "Out"),
                         cy_type_ref_of_kind(is_int ? CY_KIND_BOOL : CY_KIND_INT));
}

TEST(hooks_that_never_agree_still_stop) {
    const cy_node_class cls = {.name = "Contrary", .describe = describe_ends, .resolve = contradict};
    const char *ids[] = {"a", "b", "c"};
    desk at;
    desk_open(&at, "");
    for (int i = 0; i < 3; i++)
        assert_true(cy_node_rebuild(&at.scope, cy_edit_add_node(at.graph, &cls, ids[i], NULL)));
    for (int i = 0; i < 3; i++)
        cy_edit_link(cy_node_output(desk_node(&at, ids[i]), "Out"),
                     cy_node_input(desk_node(&at, ids[(i + 1) % 3]), "In"));
    assert_true(cy_graph_resolve_wildcards(&at.scope, at.graph));
    assert_string_not_equal(desk_type(&at, "c.Out"), "?");
    desk_close(&at);
}

// The type enters in the middle, so it has to go both ways.
TEST(a_very_long_chain_settles_and_keeps_no_plan) {
    enum { MANY = 100000 };
    desk at;
    desk_open(&at, "{'id': 'set', 'node': 'Set', 'target': 'Count'}");
    const cy_node_class *reroute = cy_node_class_named("Reroute");
    const cy_type_ref *open = cy_type_ref_of_kind(CY_KIND_WILDCARD);
    cy_pin *wanted = desk_pin(&at, "set.Count"), *first = NULL, *last = NULL;
    for (unsigned i = 0; i < MANY; i++) {
        cy_node *node = cy_edit_add_node(at.graph, reroute, cy_arena_format(&at.arena, "k%u", i), NULL);
        cy_pin *input = cy_edit_add_pin(node, CY_INPUT, "", "", open);
        cy_pin *output = cy_edit_add_pin(node, CY_OUTPUT, "", "", open);
        input->flags = output->flags = CY_PIN_PLACEHOLDER;
        if (first)
            cy_edit_link(output, first);
        if (i == MANY / 2)
            cy_edit_link(output, wanted);
        first = input;
        last = last ? last : output;
    }
    assert_true(cy_blueprint_settle(&at.scope, at.blueprint));
    assert_int_equal(first->type->item.kind, CY_KIND_INT);
    assert_int_equal(last->type->item.kind, CY_KIND_INT);
    size_t used = at.heap.used;
    assert_true(cy_blueprint_settle(&at.scope, at.blueprint));
    assert_int_equal(at.heap.used, used);
    desk_close(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_container_and_its_items_agree),
        cmocka_unit_test(several_items_give_the_type_that_holds_them_all),
        cmocka_unit_test(what_feeds_a_node_comes_before_what_it_feeds),
        cmocka_unit_test(a_wildcard_is_split_once_it_has_a_type),
        cmocka_unit_test(a_type_comes_with_the_first_wire_and_goes_with_the_last),
        cmocka_unit_test(only_a_reroute_takes_execution_and_a_new_wire_replaces_the_old),
        cmocka_unit_test(hooks_that_never_agree_still_stop),
        cmocka_unit_test(a_very_long_chain_settles_and_keeps_no_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
