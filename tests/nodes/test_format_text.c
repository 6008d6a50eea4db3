#include "support/editing.h"

TEST(the_inputs_follow_a_literal_pattern) {
    desk at;
    desk_open(&at,
              "{'id': 'count', 'node': 'Get', 'target': 'Count'}, {'id': 'format', 'node': 'FormatText'}");
    assert_true(cy_command_set_literal(&at.scope, desk_pin(&at, "format.Format"), "{A}{B}{A}"));
    desk_connect(&at, "count.Count", "format.B");
    assert_string_equal(desk_type(&at, "format.B"), "int");
    assert_true(cy_type_ref_has_wildcard(desk_pin(&at, "format.A")->type));
    assert_null(cy_command_add_pin(&at.scope, desk_node(&at, "format")));

    assert_true(cy_command_set_literal(&at.scope, desk_pin(&at, "format.Format"), "{B}{C}"));
    assert_string_equal(desk_pins(&at, "format"), "Format={B}{C}, Result, B>count.Count, C");
    assert_true(cy_command_set_literal(&at.scope, desk_pin(&at, "format.Format"), "{C}"));
    assert_true(desk_pin(&at, "format.B")->flags & CY_PIN_ORPHANED);
    desk_close(&at);
}

TEST(a_wired_pattern_takes_added_inputs) {
    desk at;
    desk_open(&at, "{'id': 'text', 'node': 'Call', 'target': 'MakeLiteralText'},"
                   "{'id': 'format', 'node': 'FormatText', 'values': {'Format': '{A}'}}");
    desk_connect(&at, "text.ReturnValue", "format.Format");
    assert_string_equal(cy_command_add_pin(&at.scope, desk_node(&at, "format"))->name, "1");
    assert_non_null(cy_node_input(desk_node(&at, "format"), "A"));
    desk_close(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_inputs_follow_a_literal_pattern),
        cmocka_unit_test(a_wired_pattern_takes_added_inputs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
