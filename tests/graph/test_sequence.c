#include "nodes/catalog.h"
#include "support/editing.h"

#define TARGETS "{'id': 'a', 'node': 'Branch'}, {'id': 'b', 'node': 'Branch'}, {'id': 'c', 'node': 'Branch'},"
#define WIRED TARGETS "{'id': 's', 'node': 'Sequence', 'next': {'then_0': 'a', 'then_1': 'b', 'then_2': 'c'}}"

TEST(a_new_sequence_has_two_outputs) {
    desk at;
    desk_open(&at, "");
    cy_node *node = desk_add(&at, "Sequence", "s", NULL);
    assert_string_equal(desk_pins(&at, "s"), "execute, then_0, then_1");
    assert_string_equal(cy_command_add_pin(&at.scope, node)->name, "then_2");
    assert_string_equal(desk_pins(&at, "s"), "execute, then_0, then_1, then_2");
    desk_close(&at);
}

TEST(inserting_renumbers_and_keeps_wires_and_ids) {
    desk at;
    desk_open(&at, WIRED);
    const char *id = desk_pin(&at, "s.then_1")->id;
    assert_string_equal(cy_command_insert_pin_before(&at.scope, desk_pin(&at, "s.then_0"))->name, "then_0");
    assert_string_equal(cy_command_insert_pin_after(&at.scope, desk_pin(&at, "s.then_2"))->name, "then_3");
    assert_string_equal(desk_pins(&at, "s"),
                        "execute, then_0, then_1>a.execute, then_2>b.execute, then_3, then_4>c.execute");
    assert_string_equal(desk_pin(&at, "s.then_2")->id, id);
    assert_null(cy_command_insert_pin_after(&at.scope, desk_pin(&at, "s.execute")));
    assert_null(cy_command_add_pin(&at.scope, desk_node(&at, "a")));
    desk_close(&at);
}

TEST(removing_renumbers_and_stops_at_two) {
    desk at;
    desk_open(&at, WIRED);
    cy_pin *first = desk_pin(&at, "s.then_0");
    assert_true(cy_command_remove_pin(&at.scope, first));
    assert_string_equal(desk_pins(&at, "s"), "execute, then_0>b.execute, then_1>c.execute");
    assert_false(cy_pin_is_wired(desk_pin(&at, "a.execute")));
    assert_false(cy_command_remove_pin(&at.scope, desk_pin(&at, "s.then_1")));
    assert_string_equal(cy_edit_problem(at.blueprint), "s must keep at least 2 of these pins");
    assert_false(cy_command_remove_pin(&at.scope, first));
    assert_true(cy_edit_undo(at.blueprint));
    assert_string_equal(desk_pins(&at, "s"), "execute, then_0>a.execute, then_1>b.execute, then_2>c.execute");
    desk_close(&at);
}

TEST(rebuilding_renumbers_gaps_and_odd_names_in_order) {
    desk at;
    desk_open(&at, TARGETS "{'id': 'd', 'node': 'Branch'}");
    const cy_type_ref *exec = cy_type_ref_of_kind(CY_KIND_EXEC);
    cy_node *node = cy_edit_add_node(at.graph, cy_node_class_named("Sequence"), "s", NULL);
    cy_edit_link(cy_edit_add_pin(node, CY_OUTPUT, "x", "then_7", exec), desk_pin(&at, "a.execute"));
    cy_edit_add_pin(node, CY_INPUT, NULL, "execute", exec);
    cy_edit_link(cy_edit_add_pin(node, CY_OUTPUT, "y", "Later", exec), desk_pin(&at, "b.execute"));
    cy_edit_link(cy_edit_add_pin(node, CY_OUTPUT, "z", "then_0", exec), desk_pin(&at, "c.execute"));
    assert_true(cy_node_bind(&at.scope, node));
    assert_string_equal(desk_pins(&at, "s"), "then_7>a.execute, execute, Later>b.execute, then_0>c.execute");
    assert_true(cy_command_rebuild_node(&at.scope, node));
    assert_string_equal(desk_pins(&at, "s"), "execute, then_0>a.execute, then_1>b.execute, then_2>c.execute");
    assert_string_equal(desk_pin(&at, "s.then_1")->id, "y");
    desk_close(&at);
}

TEST(a_file_orders_outputs_by_its_list_then_by_their_names_then_as_they_come) {
    desk at;
    desk_open(
        &at, TARGETS
        "{'id': 's', 'node': 'Sequence', 'added': ['then_1', 'x', 'then_0'], 'next': {'then_0': 'a', 'then_1': 'b'}},"
        "{'id': 't', 'node': 'Sequence', 'next': {'then_3': 'a', 'then_0': 'b'}},"
        "{'id': 'u', 'node': 'Sequence', 'next': {'late': 'a', 'early': 'b'}},"
        "{'id': 'v', 'node': 'Sequence', 'next': {'then_1': 'c'}}");
    assert_string_equal(desk_pins(&at, "s"), "execute, then_0>b.execute, then_1, then_2>a.execute");
    assert_string_equal(desk_pins(&at, "t"), "execute, then_0>b.execute, then_1, then_2, then_3>a.execute");
    assert_string_equal(desk_pins(&at, "u"), "execute, then_0>a.execute, then_1>b.execute");
    assert_string_equal(desk_pins(&at, "v"), "execute, then_0, then_1>c.execute");
    desk_dump(&at, at.graph);
    desk_close(&at);
}

// Other series

static bool is_data_input(const cy_pin *pin) {
    return pin->direction == CY_INPUT && !cy_pin_is_exec(pin);
}

static cy_pin_spec describe_pair(cy_plan *plan, const cy_node *node, uint32_t index) {
    (void)node;
    return (cy_pin_spec){
        .direction = CY_INPUT,
        .name = cy_arena_format(cy_plan_arena(plan), "%s %u", index % 2 ? "Value" : "Key", index / 2),
        .type = cy_type_ref_of_kind(CY_KIND_INT)};
}

static bool describe_series_then_output(cy_plan *plan, const cy_node *node) {
    (void)node;
    cy_plan_series(plan);
    cy_plan_output(plan, "Out", "int");
    return true;
}

TEST(pairs_come_and_go_together_within_their_bounds) {
    const cy_pin_series series = {is_data_input, describe_pair, .step = 2, .initial = 1, .maximum = 2};
    const cy_node_class cls = {.name = "Pairs", .describe = describe_series_then_output, .series = &series};
    desk at;
    desk_open(&at, "");
    cy_node *node = cy_command_add_node(&at.scope, at.graph, &cls, "m", (cy_reference){0});
    assert_true(cy_command_set_literal(&at.scope, desk_pin(&at, "m.Value 0"), "5"));
    assert_non_null(cy_command_insert_pin_before(&at.scope, desk_pin(&at, "m.Value 0")));
    assert_string_equal(desk_pins(&at, "m"), "Key 0, Value 0, Key 1, Value 1=5, Out");
    assert_null(cy_command_add_pin(&at.scope, node));
    assert_true(cy_command_remove_pin(&at.scope, desk_pin(&at, "m.Value 0")));
    assert_true(cy_command_remove_pin(&at.scope, desk_pin(&at, "m.Key 0")));
    assert_true(cy_command_rebuild_node(&at.scope, node));
    assert_string_equal(desk_pins(&at, "m"), "Out");
    desk_close(&at);
}

TEST(names_that_are_the_users_stay_and_never_repeat) {
    const cy_pin_series series = {is_data_input, describe_pair, .initial = 2, .keeps_names = true};
    const cy_node_class cls = {.name = "Cases", .describe = describe_series_then_output, .series = &series};
    desk at;
    desk_open(&at, "");
    cy_command_add_node(&at.scope, at.graph, &cls, "m", (cy_reference){0});
    assert_non_null(cy_command_insert_pin_before(&at.scope, desk_pin(&at, "m.Key 0")));
    assert_string_equal(desk_pins(&at, "m"), "Key 1, Key 0, Value 0, Out");
    desk_close(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_sequence_has_two_outputs),
        cmocka_unit_test(inserting_renumbers_and_keeps_wires_and_ids),
        cmocka_unit_test(removing_renumbers_and_stops_at_two),
        cmocka_unit_test(rebuilding_renumbers_gaps_and_odd_names_in_order),
        cmocka_unit_test(a_file_orders_outputs_by_its_list_then_by_their_names_then_as_they_come),
        cmocka_unit_test(pairs_come_and_go_together_within_their_bounds),
        cmocka_unit_test(names_that_are_the_users_stay_and_never_repeat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
