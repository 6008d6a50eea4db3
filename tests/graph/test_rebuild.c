#include "nodes/catalog.h"
#include "support/editing.h"

#define COUNT "{'id': 'n', 'node': 'Get', 'target': 'Count'},"
#define RATIO "{'id': 'r', 'node': 'Get', 'target': 'Ratio'},"

static void rebuild_all(desk *at) {
    CY_EACH (cy_node, node, at->graph->nodes)
        assert_true(cy_node_rebuild(&at->scope, node));
    const char *once = desk_dump(at, at->graph);
    CY_EACH (cy_node, node, at->graph->nodes)
        assert_true(cy_node_rebuild(&at->scope, node));
    assert_string_equal(desk_dump(at, at->graph), once);
}

static void redefine_item(desk *at, const char *id, const char *name, const char *literal) {
    cy_field members[] = {{.id = "s", .name = "Label", .type = cy_type_of_kind(CY_KIND_STRING)},
                          {.id = id, .name = name, .type = cy_type_of_kind(CY_KIND_INT), .literal = literal}};
    desk_define_item(at, members, id ? 2 : 1);
    rebuild_all(at);
}

TEST(placeholders_for_one_pin_are_merged) {
    desk at;
    desk_open(&at, COUNT
              "{'id': 'add', 'node': 'Call', 'target': 'Add_IntInt', 'from': {'a': 'n', 'B': 'n.count'},"
              " 'values': {'A': 3}}");
    assert_string_equal(desk_pins(&at, "add"), "A=3>n.Count, B>n.Count, ReturnValue");
    assert_string_equal(desk_pins(&at, "n"), "Count>add.A>add.B, self");
    rebuild_all(&at);
    desk_close(&at);
}

TEST(an_unknown_pin_is_an_orphan_until_it_is_let_go) {
    desk at;
    desk_open(
        &at, COUNT
        "{'id': 'add', 'node': 'Call', 'target': 'Add_IntInt', 'from': {'C': 'n'}, 'values': {'A.X': 1}}");
    assert_string_equal(desk_pins(&at, "add"), "A, B, ReturnValue, C!>n.Count, A.X!=1");
    assert_false(cy_command_connect(&at.scope, desk_pin(&at, "n.Count"), desk_pin(&at, "add.A.X")));
    assert_true(cy_command_disconnect(&at.scope, desk_pin(&at, "n.Count"), desk_pin(&at, "add.C")));
    assert_true(cy_command_set_literal(&at.scope, desk_pin(&at, "add.A.X"), NULL));
    assert_string_equal(desk_pins(&at, "add"), "A, B, ReturnValue");
    desk_close(&at);
}

TEST(a_node_whose_target_is_unknown_keeps_its_placeholders) {
    desk at;
    desk_open(&at, COUNT "{'id': 'c', 'node': 'Call', 'target': 'Nothing', 'from': {'In': 'n'}}");
    assert_true(desk_pin(&at, "c.In")->flags & CY_PIN_PLACEHOLDER);
    assert_null(desk_add(&at, "Call", NULL, "Nothing"));
    desk_close(&at);
}

TEST(a_path_splits_its_pin_at_any_depth) {
    desk at;
    desk_open(&at, RATIO "{'id': 's', 'node': 'Set', 'target': 'Place', 'from': {'Place.Location.Y': 'r'},"
                         " 'values': {'Place_Rotation_Yaw': 90, 'Place': '1,2,3|0,0,0|1,1,1'}}");
    assert_string_equal(desk_pin(&at, "s.Place_Location_Y")->id, "value.Location.Y");
    assert_true(cy_pin_is_wired(desk_pin(&at, "s.Place")));
    assert_string_equal(desk_pin(&at, "s.Place_Location_Z")->literal, "3.0");
    assert_string_equal(desk_pin(&at, "s.Place_Rotation_Yaw")->literal, "90");
    assert_null(desk_pin(&at, "s.Place_Scale")->literal);
    assert_non_null(desk_pin(&at, "s.Place_Scale")->default_literal);
    assert_null(desk_pin(&at, "s.Place")->literal);
    rebuild_all(&at);
    desk_close(&at);
}

TEST(members_follow_their_ids_and_orphans_rejoin) {
    desk at;
    desk_open(&at, COUNT "{'id': 'm', 'node': 'MakeStruct', 'target': 'Item', 'values': {'Amount': 7}},"
                         "{'id': 's', 'node': 'Set', 'target': 'Held', 'from': {'Held.n': 'n'}}");
    assert_string_equal(desk_pin(&at, "s.Held_Amount")->default_literal, "1");
    redefine_item(&at, "n", "Stock", "2");
    assert_string_equal(desk_pins(&at, "m"), "Item, Label, Stock=7");
    assert_string_equal(desk_pins(&at, "n"), "Count>s.Held_Stock, self");
    assert_string_equal(desk_pin(&at, "s.Held_Stock")->default_literal, "2");
    redefine_item(&at, NULL, NULL, NULL);
    assert_string_equal(desk_pins(&at, "m"), "Item, Label, Stock!=7");
    assert_true(desk_pin(&at, "s.Held_Stock")->flags & CY_PIN_ORPHANED);
    redefine_item(&at, "n", "Total", NULL);
    assert_string_equal(desk_pins(&at, "m"), "Item, Label, Total=7");
    assert_string_equal(desk_pins(&at, "n"), "Count>s.Held_Total, self");
    assert_ptr_equal(desk_pin(&at, "s.Held_Total")->parent, desk_pin(&at, "s.Held"));
    redefine_item(&at, "other", "Total", NULL);
    assert_string_equal(desk_pin(&at, "s.Held_Total")->id, "value.other");
    assert_true(cy_pin_is_wired(desk_pin(&at, "s.Held_Total")));
    desk_close(&at);
}

TEST(binding_gives_ids_and_following_gives_types_and_defaults) {
    const char *name = "Amount_3_0123456789ABCDEF0123456789ABCDEF";
    desk at;
    desk_open(&at, "");
    cy_node *node = cy_edit_add_node(at.graph, cy_node_class_named("MakeStruct"), "m", NULL);
    cy_edit_set_target(node, (cy_reference){.name = "Item"});
    cy_edit_add_pin(node, CY_INPUT, NULL, "Extra", cy_type_ref_of_kind(CY_KIND_BOOL));
    cy_pin *pin = cy_edit_add_pin(node, CY_INPUT, "guid", name, cy_type_ref_of_kind(CY_KIND_BYTE));
    assert_true(cy_blueprint_settle(&at.scope, at.blueprint));
    assert_int_equal(node->pins.count, 2);
    assert_string_equal(pin->id, "n");
    assert_string_equal(pin->name, name);
    assert_int_equal(pin->type->item.kind, CY_KIND_BYTE);

    size_t rebuilt = 0;
    cy_edit_begin(at.blueprint);
    for (int run = 0; run < 2; run++) {
        assert_true(cy_blueprint_follow_types(&at.scope, at.blueprint, &rebuilt));
        assert_int_equal(rebuilt, 1);
    }
    assert_true(cy_edit_end(at.blueprint));
    assert_string_equal(pin->default_literal, "1");
    assert_int_equal(pin->type->item.kind, CY_KIND_INT);
    assert_true(cy_edit_undo(at.blueprint));
    assert_int_equal(pin->type->item.kind, CY_KIND_BYTE);
    desk_close(&at);
}

TEST(literals_go_down_with_a_split_and_up_again) {
    desk at;
    desk_open(&at,
              COUNT "{'id': 's', 'node': 'Set', 'target': 'Held', 'values': {'Held': '(Amount=0,Label=x)'}}");
    cy_pin *held = desk_pin(&at, "s.Held");
    assert_true(cy_command_split_pin(&at.scope, held));
    assert_string_equal(desk_pin(&at, "s.Held_Amount")->literal, "0");
    assert_string_equal(desk_pin(&at, "s.Held_Label")->literal, "x");
    assert_false(cy_command_split_pin(&at.scope, held));
    assert_false(cy_command_split_pin(&at.scope, desk_pin(&at, "s.Held_Amount")));
    assert_false(cy_command_set_literal(&at.scope, desk_pin(&at, "s.Held_Amount"), "many"));
    assert_true(cy_command_set_literal(&at.scope, desk_pin(&at, "s.Held_Amount"), "4"));
    desk_connect(&at, "n.Count", "s.Held_Amount");
    assert_false(cy_command_recombine_pin(&at.scope, held));
    assert_true(cy_command_remove_node(&at.scope, desk_node(&at, "n")));
    assert_true(cy_command_recombine_pin(&at.scope, desk_pin(&at, "s.Held_Label")));
    assert_string_equal(held->literal, "(Amount=4,Label=\"x\")");
    assert_int_equal(held->flags, 0);
    desk_close(&at);
}

TEST(a_transform_splits_as_its_maker_does) {
    desk at;
    desk_open(&at, "{'id': 's', 'node': 'Set', 'target': 'Place'}");
    cy_pin *place = desk_pin(&at, "s.Place");
    assert_true(cy_command_split_pin(&at.scope, place));
    assert_true(cy_command_recombine_pin(&at.scope, place));
    assert_null(place->literal);
    for (int round = 0; round < 2; round++) {
        assert_true(cy_command_split_pin(&at.scope, place));
        assert_true(cy_command_split_pin(&at.scope, desk_pin(&at, "s.Place_Rotation")));
        assert_true(cy_command_split_pin(&at.scope, desk_pin(&at, "s.Place_Scale")));
        assert_string_equal(desk_pin(&at, "s.Place_Rotation")->parts.items[0]->name, "Place_Rotation_Roll");
        if (round == 0) {
            assert_true(cy_command_set_literal(&at.scope, desk_pin(&at, "s.Place_Rotation_Yaw"), "30.0"));
            assert_true(cy_command_set_literal(&at.scope, desk_pin(&at, "s.Place_Scale_Y"), "2.0"));
        }
        assert_string_equal(desk_pin(&at, "s.Place_Rotation_Yaw")->literal, "30.0");
        assert_string_equal(desk_pin(&at, "s.Place_Scale_Y")->literal, "2.0");
        assert_null(desk_pin(&at, "s.Place_Scale_X")->literal);
        assert_true(cy_command_recombine_pin(&at.scope, place));
    }
    desk_close(&at);
}

TEST(a_node_with_very_many_pins_keeps_no_plan) {
    enum { MANY = 100000 };
    desk at;
    desk_open(&at, "{'id': 'b', 'node': 'Branch'}");
    cy_pin *target = desk_pin(&at, "b.execute");
    cy_node *node = cy_edit_add_node(at.graph, cy_node_class_named("Sequence"), "s", NULL);
    for (unsigned i = 0; i < MANY; i++) {
        cy_pin *pin =
            cy_edit_add_pin(node, CY_OUTPUT, NULL, cy_arena_format(&at.arena, "p%u", i), target->type);
        pin->flags = CY_PIN_PLACEHOLDER | CY_PIN_LISTED;
        cy_edit_link(pin, target);
    }
    assert_true(cy_node_rebuild(&at.scope, node));
    assert_string_equal(node->pins.items[MANY]->name, "then_99999");
    assert_int_equal(target->links.count, MANY);
    size_t used = at.heap.used;
    assert_true(cy_node_rebuild(&at.scope, node) && cy_node_bind(&at.scope, node));
    assert_int_equal(at.heap.used, used);
    desk_close(&at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placeholders_for_one_pin_are_merged),
        cmocka_unit_test(an_unknown_pin_is_an_orphan_until_it_is_let_go),
        cmocka_unit_test(a_node_whose_target_is_unknown_keeps_its_placeholders),
        cmocka_unit_test(a_path_splits_its_pin_at_any_depth),
        cmocka_unit_test(members_follow_their_ids_and_orphans_rejoin),
        cmocka_unit_test(binding_gives_ids_and_following_gives_types_and_defaults),
        cmocka_unit_test(literals_go_down_with_a_split_and_up_again),
        cmocka_unit_test(a_transform_splits_as_its_maker_does),
        cmocka_unit_test(a_node_with_very_many_pins_keeps_no_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
