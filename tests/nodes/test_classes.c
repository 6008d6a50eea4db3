#include "graph/commands.h"
#include "graph/edit.h"
#include "nodes/catalog.h"
#include "support/testing.h"

TEST(every_class_is_found_by_both_of_its_names) {
    size_t count = 0;
    for (const cy_node_class *cls; (cls = cy_node_class_at(count)); count++) {
        assert_ptr_equal(cy_node_class_named(cls->name), cls);
        if (cls->unreal_class)
            assert_ptr_equal(cy_node_class_of_unreal(cls->unreal_class, cls->unreal_macro), cls);
        assert_true(cy_ends_with(cls->description, "."));
    }
    assert_int_not_equal(count, 0);
}

TEST(a_class_or_macro_that_we_lack_is_external) {
    assert_null(cy_node_class_named("Mystery"));
    assert_string_equal(cy_node_class_of_unreal("K2Node_Mystery", NULL)->name, "External");
    assert_string_equal(cy_node_class_of_unreal("K2Node_MacroInstance", "Mystery")->name, "External");
    assert_string_equal(cy_node_class_of_unreal("K2Node_CallArrayFunction", NULL)->name, "Call");
}

typedef struct fixture {
    cy_heap heap;
    cy_scope scope;
    cy_blueprint *blueprint;
    cy_graph *graph;
    cy_node *sequence;
} fixture;

static cy_node *add(fixture *f, const char *kind, const char *id) {
    cy_node *node =
        cy_command_add_node(&f->scope, f->graph, cy_node_class_named(kind), id, (cy_reference){0});
    assert_non_null(node);
    return node;
}

static void open_fixture(fixture *f) {
    *f = (fixture){0};
    f->blueprint = cy_blueprint_create(&f->heap, CY_BLUEPRINT_CLASS, "BP_Test", "test");
    f->scope = (cy_scope){.registry = cy_registry_create(&f->heap), .blueprint = f->blueprint};
    f->graph = cy_edit_add_graph(f->blueprint, CY_EVENT_GRAPH, NULL, "EventGraph");
    f->sequence = add(f, "Sequence", "steps");
}

static void close_fixture(fixture *f) {
    cy_blueprint_destroy(f->blueprint);
    cy_registry_destroy(f->scope.registry);
    assert_int_equal(f->heap.used, 0);
}

static cy_pin *output(fixture *f, const char *name) {
    return cy_node_output(f->sequence, name);
}

static void lead(fixture *f, const char *from, const char *to) {
    assert_true(
        cy_command_connect(&f->scope, output(f, from), cy_node_input(add(f, "Branch", to), "execute")));
}

// Each pin's name, and the node that it is wired to.
static void assert_pins(fixture *f, const char *expected) {
    cy_text text = {.heap = &f->heap};
    CY_EACH (cy_pin, pin, f->sequence->pins) {
        cy_text_format(&text, "%s%s", pin_index ? " " : "", pin->name);
        CY_EACH (cy_pin, far, pin->links)
            cy_text_format(&text, ">%s", far->node->id);
    }
    assert_string_equal(cy_text_string(&text), expected);
    cy_text_free(&text);
}

TEST(a_sequences_outputs_are_renumbered_and_keep_their_wires) {
    fixture f;
    open_fixture(&f);
    assert_pins(&f, "execute then_0 then_1");
    lead(&f, "then_0", "a");
    lead(&f, "then_1", "b");
    assert_false(cy_command_remove_pin(&f.scope, output(&f, "then_1")));
    assert_non_null(cy_command_add_pin(&f.scope, f.sequence));
    assert_non_null(cy_command_insert_pin_after(&f.scope, output(&f, "then_0")));
    assert_non_null(cy_command_insert_pin_before(&f.scope, output(&f, "then_0")));
    assert_pins(&f, "execute then_0 then_1>a then_2 then_3>b then_4");
    assert_true(cy_command_remove_pin(&f.scope, output(&f, "then_1")));
    assert_pins(&f, "execute then_0 then_1 then_2>b then_3");
    assert_true(cy_edit_undo(f.blueprint));
    assert_pins(&f, "execute then_0 then_1>a then_2 then_3>b then_4");
    close_fixture(&f);
}

TEST(rebuilding_a_sequence_renumbers_odd_names_in_order) {
    fixture f;
    open_fixture(&f);
    assert_non_null(
        cy_edit_add_pin(f.sequence, CY_OUTPUT, NULL, "then_7", cy_type_ref_of_kind(CY_KIND_EXEC)));
    assert_non_null(cy_edit_add_pin(f.sequence, CY_OUTPUT, NULL, "Last", cy_type_ref_of_kind(CY_KIND_EXEC)));
    lead(&f, "then_7", "a");
    lead(&f, "Last", "b");
    assert_true(cy_command_rebuild_node(&f.scope, f.sequence));
    assert_pins(&f, "execute then_0 then_1 then_2>a then_3>b");
    close_fixture(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_class_is_found_by_both_of_its_names),
        cmocka_unit_test(a_class_or_macro_that_we_lack_is_external),
        cmocka_unit_test(a_sequences_outputs_are_renumbered_and_keep_their_wires),
        cmocka_unit_test(rebuilding_a_sequence_renumbers_odd_names_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
