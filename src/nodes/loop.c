// The standard macros that loop. Each has the shape
//     test: leave unless ...; push step; go to the body
//     step: count; go to test
#include "graph/edit.h"
#include "nodes/families.h"
#include "nodes/pins.h"

typedef struct loop {
    cy_lowerer *lowerer;
    const cy_node *node;
    cy_label test;
    cy_term *unbroken; // NULL unless Break is wired
} loop;

static cy_term *int_state(cy_lowerer *lowerer, const char *name) {
    return cy_lower_state(lowerer, name, cy_type_of_kind(CY_KIND_INT));
}

static loop enter_loop(cy_lowerer *lowerer, const cy_node *node, const char *input) {
    loop self = {.lowerer = lowerer, .node = node, .test = cy_lower_new_label(lowerer)};
    cy_lower_enter(lowerer, cy_node_input(node, input));
    if (cy_has_wire(cy_node_input(node, "Break"))) {
        self.unbroken = cy_lower_state(lowerer, "unbroken", cy_type_of_kind(CY_KIND_BOOL));
        cy_lower_assign(lowerer, self.unbroken, cy_lower_bool(lowerer, true));
    }
    return self;
}

static void leave_unless(const loop *self, cy_term *condition) {
    cy_lower_goto_if_not(self->lowerer, condition,
                         cy_lower_exit(self->lowerer, cy_node_output(self->node, "Completed")));
}

// What is lowered next runs when the body's thread has ended.
static void run_body(const loop *self) {
    cy_label step = cy_lower_new_label(self->lowerer);
    cy_lower_push(self->lowerer, step, "step");
    cy_lower_fire(self->lowerer, "LoopBody");
    cy_lower_place(self->lowerer, step);
}

// Break only sets a flag. The pass finishes, and the input that the test reads is evaluated once more.
static void finish_broken(const loop *self, cy_label broken, const char *tested) {
    cy_lowerer *lowerer = self->lowerer;
    cy_pin *input = cy_node_input(self->node, tested);
    cy_lower_place(lowerer, broken);
    cy_lower_evaluate(lowerer, &input, 1);
    cy_lower_fire(lowerer, "Completed");

    cy_lower_enter(lowerer, cy_node_input(self->node, "Break"));
    cy_lower_assign(lowerer, self->unbroken, cy_lower_bool(lowerer, false));
    cy_lower_end_thread(lowerer);
}

static void count_and_repeat(const loop *self, cy_term *counter, int32_t by, const char *tested) {
    cy_lowerer *lowerer = self->lowerer;
    cy_label broken = self->unbroken ? cy_lower_new_label(lowerer) : 0;
    if (self->unbroken)
        cy_lower_goto_if_not(lowerer, self->unbroken, broken);
    cy_lower_assign(lowerer, counter,
                    cy_lower_apply(lowerer, "Add_IntInt", counter, cy_lower_int(lowerer, by)));
    cy_lower_goto(lowerer, self->test);
    if (self->unbroken)
        finish_broken(self, broken, tested);
}

// ForLoop

#define RANGE_PINS CY_IN("FirstIndex", "int", "0"), CY_IN("LastIndex", "int", "0")
#define FOR_OUTPUTS CY_EXEC_OUT("LoopBody"), CY_OUT("Index", "int"), CY_EXEC_OUT("Completed")

CY_FIXED_PINS(for_loop, CY_EXEC_IN("execute"), RANGE_PINS, FOR_OUTPUTS)
CY_FIXED_PINS(for_with_break, CY_EXEC_IN("Execute"), RANGE_PINS, CY_EXEC_IN("Break"), FOR_OUTPUTS)

static void register_for(cy_lowerer *lowerer, cy_node *node) {
    cy_lower_alias(lowerer, cy_node_output(node, "Index"), int_state(lowerer, "counter"));
}

static void lower_for(cy_lowerer *lowerer, cy_node *node) {
    cy_term *counter = int_state(lowerer, "counter");
    loop self = enter_loop(lowerer, node, "execute");
    cy_lower_assign(lowerer, counter, cy_evaluate_input(lowerer, node, "FirstIndex", CY_KIND_INT));
    cy_lower_place(lowerer, self.test);
    cy_term *last = cy_evaluate_input(lowerer, node, "LastIndex", CY_KIND_INT);
    leave_unless(&self, cy_lower_apply(lowerer, "LessEqual_IntInt", counter, last));
    run_body(&self);
    count_and_repeat(&self, counter, 1, "LastIndex");
}

#define FOR_LOWERING .register_nets = register_for, .lower = lower_for, .schedules_itself = true

static const cy_node_class for_node = {
    .name = "ForLoop",
    CY_STANDARD_MACRO("ForLoop"),
    .description =
        "Runs the body for each index from `FirstIndex` to `LastIndex`, which is read at every test.",
    .describe = describe_for_loop,
    .lowering = &(const cy_lowering){.check = check_for_loop, FOR_LOWERING},
};

static const cy_node_class for_with_break_node = {
    .name = "ForLoopWithBreak",
    CY_STANDARD_MACRO("ForLoopWithBreak"),
    .description =
        "A ForLoop that completes after the pass in which `Break` fires. `Index` stays on that pass.",
    .describe = describe_for_with_break,
    .lowering = &(const cy_lowering){.check = check_for_with_break, FOR_LOWERING},
};

// ForEachLoop

#define ARRAY_PINS CY_EXEC_IN("Exec"), CY_IN("Array", "Array<?>", NULL)
#define EACH_OUTPUTS                                                                     \
    CY_EXEC_OUT("LoopBody"), CY_OUT("Array Element", "?"), CY_OUT("Array Index", "int"), \
        CY_EXEC_OUT("Completed")

CY_FIXED_PINS(each, ARRAY_PINS, EACH_OUTPUTS)
CY_FIXED_PINS(each_with_break, ARRAY_PINS, CY_EXEC_IN("Break"), EACH_OUTPUTS)
CY_FIXED_PINS(reverse, ARRAY_PINS, CY_EXEC_OUT("LoopBody"), CY_OUT("ArrayIndex", "int"),
              CY_OUT("ArrayElement", "?"), CY_EXEC_OUT("Completed"))

static cy_pin *either_output(const cy_node *node, const char *name, const char *other_name) {
    cy_pin *pin = cy_node_output(node, name);
    return pin ? pin : cy_node_output(node, other_name);
}

static cy_pin *index_pin(const cy_node *node) {
    return either_output(node, "Array Index", "ArrayIndex");
}

// The element is a pure Get, so each consumer evaluates the array again and takes a fresh copy.
static void expand_each(cy_expander *expander, cy_node *node) {
    cy_pin *element = either_output(node, "Array Element", "ArrayElement");
    cy_pin *array = cy_node_input(node, "Array"), *index = index_pin(node);
    if (!cy_has_wire(element) || !array)
        return;
    if (!index)
        index = cy_edit_add_pin(node, CY_OUTPUT, NULL, "Array Index", cy_type_ref_of_kind(CY_KIND_INT));
    cy_node *get = cy_expand_add_node(expander, &cy_array_get_node, (cy_reference){0}, "element");
    if (!get || !index)
        return;
    cy_pin *source = cy_node_input(get, "Array"), *output = cy_node_output(get, "Output");
    cy_edit_set_property(get->graph->blueprint, &get->properties, "bReturnByRefDesired", "False");
    cy_edit_set_pin_type(source, array->type);
    cy_edit_set_pin_type(output, element->type);
    cy_edit_copy_wires(array, source);
    cy_edit_link(index, cy_node_input(get, "Dimension 1"));
    cy_edit_move_wires(element, output);
}

static void register_each(cy_lowerer *lowerer, cy_node *node) {
    if (cy_has_wire(index_pin(node)))
        cy_lower_alias(lowerer, index_pin(node), int_state(lowerer, "index"));
}

static void set_index(const loop *self, cy_term *value) {
    if (cy_has_wire(index_pin(self->node)))
        cy_lower_assign(self->lowerer, int_state(self->lowerer, "index"), value);
}

static cy_term *evaluate_length(const loop *self) {
    cy_pin *pin = cy_node_input(self->node, "Array");
    if (!pin)
        return cy_lower_int(self->lowerer, 0);
    cy_lower_evaluate(self->lowerer, &pin, 1);
    cy_term *array = cy_input_array(self->lowerer, pin);
    return array ? cy_lower_apply(self->lowerer, "Array_Length", array, NULL)
                 : cy_lower_int(self->lowerer, 0);
}

static cy_term *evaluate_last_index(const loop *self) {
    cy_term *length = evaluate_length(self);
    return cy_lower_apply(self->lowerer, "Subtract_IntInt", length, cy_lower_int(self->lowerer, 1));
}

static void lower_each(cy_lowerer *lowerer, cy_node *node) {
    cy_term *counter = int_state(lowerer, "counter"), *zero = cy_lower_int(lowerer, 0);
    loop self = enter_loop(lowerer, node, "Exec");
    cy_lower_assign(lowerer, counter, zero);
    set_index(&self, zero);
    cy_lower_place(lowerer, self.test);
    leave_unless(&self, cy_lower_apply(lowerer, "Less_IntInt", counter, evaluate_length(&self)));
    set_index(&self, counter);
    run_body(&self);
    count_and_repeat(&self, counter, 1, "Array");
}

static void lower_reverse(cy_lowerer *lowerer, cy_node *node) {
    cy_term *counter = int_state(lowerer, "counter"), *zero = cy_lower_int(lowerer, 0);
    loop self = enter_loop(lowerer, node, "Exec");
    cy_lower_assign(lowerer, counter, evaluate_last_index(&self));
    set_index(&self, cy_lower_apply(lowerer, "Max", zero, evaluate_last_index(&self)));
    cy_lower_place(lowerer, self.test);
    leave_unless(&self, cy_lower_apply(lowerer, "GreaterEqual_IntInt", counter, zero));
    set_index(&self, counter);
    run_body(&self);
    count_and_repeat(&self, counter, -1, "Array");
}

#define EACH_LOWERING .expand = expand_each, .register_nets = register_each, .schedules_itself = true

static const cy_node_class each_node = {
    .name = "ForEachLoop",
    CY_STANDARD_MACRO("ForEachLoop"),
    .description =
        "Runs the body for each element. The array is read at every test, so added elements count.",
    .describe = describe_each,
    .lowering = &(const cy_lowering){.check = check_each, .lower = lower_each, EACH_LOWERING},
};

static const cy_node_class each_with_break_node = {
    .name = "ForEachLoopWithBreak",
    CY_STANDARD_MACRO("ForEachLoopWithBreak"),
    .description = "A ForEachLoop that completes after the pass in which `Break` fires.",
    .describe = describe_each_with_break,
    .lowering = &(const cy_lowering){.check = check_each_with_break, .lower = lower_each, EACH_LOWERING},
};

static const cy_node_class reverse_node = {
    .name = "ReverseForEachLoop",
    CY_STANDARD_MACRO("ReverseForEachLoop"),
    .description = "Runs the body for each element, last first. The length is read only at the start.",
    .describe = describe_reverse,
    .lowering = &(const cy_lowering){.check = check_reverse, .lower = lower_reverse, EACH_LOWERING},
};

// WhileLoop

CY_FIXED_PINS(while_loop, CY_EXEC_IN("execute"), CY_IN("Condition", "bool", "false"), CY_EXEC_OUT("LoopBody"),
              CY_EXEC_OUT("Completed"))

static void lower_while(cy_lowerer *lowerer, cy_node *node) {
    loop self = enter_loop(lowerer, node, "execute");
    cy_lower_place(lowerer, self.test);
    leave_unless(&self, cy_evaluate_input(lowerer, node, "Condition", CY_KIND_BOOL));
    run_body(&self);
    cy_lower_goto(lowerer, self.test);
}

static const cy_node_class while_node = {
    .name = "WhileLoop",
    CY_STANDARD_MACRO("WhileLoop"),
    .description = "Runs the body for as long as `Condition`, evaluated before every pass, is true.",
    .describe = describe_while_loop,
    .lowering =
        &(const cy_lowering){.check = check_while_loop, .lower = lower_while, .schedules_itself = true},
};

const cy_node_class *const cy_loop_nodes[] = {
    &for_node, &for_with_break_node, &each_node, &each_with_break_node, &reverse_node, &while_node, NULL};
