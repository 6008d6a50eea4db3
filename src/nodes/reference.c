// Writing through a reference: a whole value, or some members of a struct.
#include "graph/edit.h"
#include "nodes/families.h"
#include "nodes/pins.h"
#include "nodes/suggestions.h"

#include <string.h>

// Set by reference

CY_FIXED_PINS(set, CY_EXEC_IN("execute"), CY_EXEC_OUT("then"),
              CY_IN("Target", "?", .flags = CY_PIN_REFERENCE), CY_IN("Value", "?", NULL))

static void check_write(cy_lowerer *lowerer, cy_node *node) {
    check_set(lowerer, node);
    cy_check_written_parts(lowerer, cy_node_input(node, "Value"));
}

static void lower_set(cy_lowerer *lowerer, cy_node *node) {
    cy_term *target = cy_input_to_write(lowerer, cy_node_input(node, "Target"), "Target");
    if (target)
        cy_lower_assign(lowerer, target,
                        cy_lower_input(lowerer, cy_node_input(node, "Value"), cy_term_type(target), NULL));
    cy_lower_fire(lowerer, "then");
}

static const cy_node_class set_node = {
    .name = "SetByRef",
    .unreal_class = "K2Node_VariableSetRef",
    .description = "Writes `Value` to the variable, parameter or array element that is wired to `Target`.",
    .describe = describe_set,
    .lowering = &(const cy_lowering){.check = check_write, .lower = lower_set},
};

// Set Members

// A placeholder may name part of a member.
static const cy_field *member_shown_by(cy_arena *arena, const cy_type *type, const cy_pin *pin) {
    if (pin->direction != CY_INPUT || pin->parent || cy_pin_is_exec(pin))
        return NULL;
    const cy_field *member = cy_type_find_member(type, pin->id, pin->name);
    const char *whole = member ? NULL : cy_arena_chars(arena, pin->id, strcspn(pin->id, "."));
    return whole ? cy_type_find_member(type, whole, whole) : member;
}

// It has pins only for the members that it writes, so a new member gets none.
static bool describe_members(cy_plan *plan, const cy_node *node) {
    const cy_type *type = cy_target_struct(cy_plan_scope(plan), node);
    bool *is_shown = type ? CY_NEW_ARRAY(cy_plan_arena(plan), bool, type->member_count) : NULL;
    if (!is_shown)
        return false;
    CY_EACH (const cy_pin, pin, node->pins) {
        const cy_field *member = member_shown_by(cy_plan_arena(plan), type, pin);
        if (member)
            is_shown[member - type->members] = true;
    }
    cy_plan_execution(plan);
    cy_plan_add(plan, (cy_pin_spec){CY_INPUT, "StructRef", .type = &type->ref, .flags = CY_PIN_REFERENCE});
    cy_plan_add(plan, (cy_pin_spec){CY_OUTPUT, "StructOut", .type = &type->ref, .flags = CY_PIN_REFERENCE});
    for (uint32_t i = 0; i < type->member_count; i++)
        if (is_shown[i])
            cy_plan_field(plan, CY_INPUT, &type->members[i]);
    return true;
}

static void check_members(cy_lowerer *lowerer, cy_node *node) {
    if (cy_lacks_pins(node))
        cy_report_unknown_type(lowerer, node, CY_KIND_STRUCT);
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_pin_is_data(pin, CY_INPUT))
            cy_check_written_parts(lowerer, pin);
}

static bool passes_a_reference_on(const cy_node *node) {
    return node->cls->role == CY_ROLE_REROUTE || node->cls->role == CY_ROLE_BREAK ||
           (node->cls == &cy_array_get_node && cy_node_flag(node, "bReturnByRefDesired", true));
}

// Whether reading the input again gives the same storage, and not a fresh copy. A ring of wires ends the
// walk.
static bool is_in_place(const cy_pin *input) {
    for (uint32_t steps = input->node->graph->nodes.count; steps && cy_has_wire(input); steps--) {
        const cy_node *source = input->links.items[0]->node;
        if (!passes_a_reference_on(source))
            return source->cls->role == CY_ROLE_GET ||
                   (!cy_node_is_pure(source) && !source->cls->unreal_macro);
        input = cy_first_data_pin(source, CY_INPUT);
    }
    return false;
}

static void expand_members(cy_expander *expander, cy_node *node) {
    (void)expander;
    cy_pin *input = cy_node_input(node, "StructRef"), *output = cy_node_output(node, "StructOut");
    if (cy_has_wire(input) && cy_has_wire(output) && input->links.items[0] != output && is_in_place(input))
        cy_edit_move_wires(output, input->links.items[0]);
}

static void write_member(cy_lowerer *lowerer, cy_term *whole, const cy_pin *pin) {
    const cy_type *type = cy_term_type(whole);
    const cy_field *member = cy_type_find_member(type, pin->id, pin->name);
    if (!member)
        cy_lower_error(lowerer, pin, "unknown-pin", "%s has no member called %s%s", type->name, pin->name,
                       cy_nearest_part(type, pin->name, cy_lower_diagnostics(lowerer)).hint);
    else if (member->flags & CY_FIELD_READ_ONLY)
        cy_lower_error(lowerer, pin, "read-only", "%s.%s is read-only", type->name, member->name);
    else
        cy_lower_assign(lowerer, cy_lower_member(lowerer, whole, member),
                        cy_lower_member_input(lowerer, pin, type, member));
}

static void lower_members(cy_lowerer *lowerer, cy_node *node) {
    const cy_pin *input = cy_node_input(node, "StructRef"), *output = cy_node_output(node, "StructOut");
    cy_term *whole = cy_input_to_write(lowerer, input, "StructRef");
    if (whole && cy_term_type(whole)->kind != CY_KIND_STRUCT) {
        cy_lower_error(lowerer, input, "type-mismatch", "this pin must be a struct, not %s",
                       cy_term_type(whole)->name);
    } else if (whole) {
        CY_EACH (const cy_pin, pin, node->pins)
            if (pin != input && cy_pin_is_data(pin, CY_INPUT))
                write_member(lowerer, whole, pin);
        if (cy_has_wire(output))
            cy_lower_assign(lowerer, cy_lower_output(lowerer, output, NULL), whole);
    }
    cy_lower_fire(lowerer, "then");
}

const cy_node_class cy_set_members_node = {
    .name = "SetMembers",
    .unreal_class = "K2Node_SetFieldsInStruct",
    .description =
        "Writes the members that it has pins for, in the struct that is wired to `StructRef`. Wired to a copy, it changes the copy, which `StructOut` then gives.",
    .targets_type = true,
    .describe = describe_members,
    .lowering =
        &(const cy_lowering){.check = check_members, .expand = expand_members, .lower = lower_members},
};

const cy_node_class *const cy_reference_nodes[] = {&set_node, &cy_set_members_node, NULL};
