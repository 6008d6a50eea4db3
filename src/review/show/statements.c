// The line for one impure node.
#include "nodes/enum.h"
#include "review/show/listing.h"

void cy_show_node_comment(cy_listing *listing, cy_shown *it) {
    if (!it->is_comment_written)
        cy_show_comment(listing, it->node->comment);
    it->is_comment_written = true;
}

// Those of the node, and of the pure nodes that it runs.
static void add_comments(cy_listing *listing, cy_shown *it) {
    cy_show_node_comment(listing, it);
    CY_EACH (cy_shown, operand, listing->schedule)
        if (operand->form == CY_FORM_PURE)
            cy_show_node_comment(listing, operand);
    it->is_written = true;
}

static void add_bindings(cy_listing *listing, bool is_inline) {
    CY_EACH (cy_shown, it, listing->schedule) {
        if (!it->is_bound)
            continue;
        (is_inline ? cy_show_add : cy_show_line)(listing, "let ");
        cy_show_binding(listing, it);
        cy_show_add(listing, " = ");
        cy_show_pure(listing, it, CY_BINDS_LOOSELY);
        cy_show_add(listing, is_inline ? "; " : "");
    }
}

void cy_show_prepare(cy_listing *listing, cy_shown *it) {
    cy_show_schedule(listing, it->node, NULL);
    add_comments(listing, it);
    add_bindings(listing, false);
}

// An input that is evaluated by itself, perhaps many times, so its bindings stay with it.
static void add_alone(cy_listing *listing, const cy_node *node, const char *name) {
    const cy_pin *input = cy_node_input(node, name);
    bool has_bindings = input && cy_show_schedule(listing, node, input);
    if (has_bindings) {
        cy_show_add(listing, "(");
        add_bindings(listing, true);
    }
    cy_show_input(listing, input, CY_BINDS_LOOSELY);
    cy_show_add(listing, has_bindings ? ")" : "");
}

static void add_alias(cy_listing *listing, cy_shown *it) {
    if (!it->local)
        return;
    cy_show_add(listing, " as ");
    cy_show_handle(listing, it);
}

static const cy_pin *first_value(const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_show_is_value(pin, CY_INPUT))
            return pin;
    return NULL;
}

bool cy_show_assignment(cy_listing *listing, const cy_node *node) {
    const cy_pin *value = first_value(node);
    if (node->cls->role == CY_ROLE_SET) {
        cy_show_variable(listing, node);
    } else if (cy_node_is(node, "SetByRef") || cy_node_is(node, "AssignmentStatement")) {
        cy_show_input(listing, cy_node_input(node, cy_node_is(node, "SetByRef") ? "Target" : "Variable"),
                      CY_BINDS_MEMBER);
        value = cy_node_input(node, "Value");
    } else {
        return false;
    }
    cy_show_add(listing, " = ");
    cy_show_input(listing, value, CY_BINDS_LOOSELY);
    return true;
}

static void add_action(cy_listing *listing, cy_shown *it) {
    bool is_latent = cy_show_is_latent(listing, it->node);
    bool is_assigned = it->local && it->form == CY_FORM_PLAIN && !is_latent;
    cy_show_line(listing, is_latent ? "end; resume after " : "");
    if (cy_show_assignment(listing, it->node))
        return;
    if (is_assigned) {
        cy_show_handle(listing, it);
        cy_show_add(listing, " = ");
    }
    cy_show_call(listing, it);
    if (!is_assigned)
        add_alias(listing, it);
}

void cy_show_statement(cy_listing *listing, cy_shown *it) {
    cy_show_prepare(listing, it);
    if (it->form == CY_FORM_RETURN) {
        cy_show_line(listing, it->inputs ? "return " : "return");
        if (it->inputs)
            cy_show_arguments(listing, it);
    } else if (it->form == CY_FORM_SWITCH) {
        cy_show_line(listing, "switch ");
        cy_show_input(listing, cy_node_input(it->node, "Selection"), CY_BINDS_LOOSELY);
        cy_show_add(listing, cy_node_flag(it->node, "bIsCaseSensitive", false) ? " matching case" : "");
    } else {
        add_action(listing, it);
    }
}

void cy_show_condition(cy_listing *listing, cy_shown *it, bool is_first, bool is_negated) {
    bool is_inline = cy_show_schedule(listing, it->node, NULL) && !is_first;
    add_comments(listing, it);
    if (is_first)
        add_bindings(listing, false);
    cy_show_line(listing, is_first ? "if " : "elif ");
    if (is_inline) {
        cy_show_add(listing, "(");
        add_bindings(listing, true);
    }
    cy_show_add(listing, is_negated ? "not " : "");
    if (cy_node_is(it->node, "Branch"))
        cy_show_input(listing, cy_node_input(it->node, "Condition"),
                      is_negated ? CY_BINDS_NOT : CY_BINDS_LOOSELY);
    else
        cy_show_call(listing, it);
    cy_show_add(listing, is_inline ? ")" : "");
    add_alias(listing, it);
}

static void add_each(cy_listing *listing, cy_shown *it) {
    bool names_element = cy_show_names_element(listing, it->node);
    if (names_element)
        cy_show_element(listing, it);
    if (!names_element || it->index) {
        cy_show_add(listing, names_element ? " at " : "");
        cy_show_index(listing, it);
    }
    cy_show_add(listing, names_element ? " in " : " in indices of ");
    add_alone(listing, it->node, "Array");
    cy_show_add(listing, cy_node_is(it->node, "ReverseForEachLoop") ? " reversed" : "");
}

void cy_show_loop(cy_listing *listing, cy_shown *it) {
    const cy_node *node = it->node;
    cy_show_schedule(listing, node, NULL);
    add_comments(listing, it);
    cy_show_line(listing, cy_node_is(node, "WhileLoop") ? "while " : "for ");
    if (cy_node_is(node, "WhileLoop")) {
        add_alone(listing, node, "Condition");
    } else if (cy_node_is(node, "ForEachEnum")) {
        const cy_type *type = cy_enum_of(listing->scope, node);
        cy_show_index(listing, it);
        cy_show_add(listing, " in ");
        cy_show_name(listing, type ? type->name : node->target.name);
    } else if (cy_starts_with(node->cls->name, "ForLoop")) {
        cy_show_index(listing, it);
        cy_show_add(listing, " from ");
        add_alone(listing, node, "FirstIndex");
        cy_show_add(listing, " to ");
        add_alone(listing, node, "LastIndex");
    } else {
        add_each(listing, it);
    }
    add_alias(listing, it);
}

void cy_show_case(cy_listing *listing, const cy_pin *output) {
    const cy_pin *selection = cy_node_input(output->node, "Selection");
    cy_show_line(listing, "case ");
    if (cy_node_is(output->node, "SwitchEnum"))
        cy_show_name(listing,
                     selection ? cy_show_enumerator(listing, selection->type, output->name) : output->name);
    else
        cy_show_literal(
            listing,
            cy_type_ref_of_kind(cy_node_is(output->node, "SwitchInt") ? CY_KIND_INT : CY_KIND_STRING),
            output->name);
}

bool cy_show_control(cy_listing *listing, const cy_pin *input) {
    cy_shown *it = cy_shown_of(listing, input->node);
    if (it == listing->loop) {
        cy_show_line(listing, "break");
        return true;
    }
    if (it->form == CY_FORM_RETURN) {
        cy_show_prepare(listing, it);
        cy_show_line(listing, "exit ");
        cy_show_pin_name(listing, input);
        if (it->inputs)
            cy_show_arguments(listing, it);
        return true;
    }
    bool has_argument = cy_equal(input->name, "SetNewTime");
    cy_show_line(listing, "");
    cy_show_handle(listing, it);
    cy_show_add(listing, ".");
    cy_show_pin_name(listing, input);
    cy_show_add(listing, "(");
    if (has_argument)
        add_alone(listing, it->node, "NewTime");
    cy_show_add(listing, ")");
    return false;
}
