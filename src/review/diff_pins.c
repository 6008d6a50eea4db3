// The pins of a node that both versions have. What follows from a declaration is told there, and not here.
#include "graph/callee.h"
#include "graph/rebuild.h"
#include "review/diff_work.h"
#include "review/words.h"
#include "types/span.h"

typedef struct comparison {
    cy_diff_work *work;
    cy_difference what;
    cy_table series;     // The pins of either node that users add
    bool takes_defaults; // Its pins' defaults are compared elsewhere, or are the same
    bool owns_signature; // Nothing but its pins says what it takes and gives
    bool picks_members;  // Set Members writes each member that has a pin
} comparison;

static const char *value_of(const cy_pin *pin) {
    return pin->literal ? pin->literal : pin->default_literal;
}

// Unreal fills in a static call's target and a latent call's bookkeeping.
static bool takes_value(cy_diff_work *work, const cy_pin *pin) {
    bool is_plumbing =
        pin->flags & CY_PIN_HIDDEN && (cy_equal(pin->name, "self") || cy_equal(pin->name, "LatentInfo"));
    return pin->direction == CY_INPUT && !cy_pin_is_exec(pin) && !is_plumbing && !pin->parts.count &&
           !cy_diff_is_fed(work, pin);
}

static bool has_own_value(cy_diff_work *work, int side, const cy_pin *pin) {
    return pin->literal && takes_value(work, pin) &&
           !cy_diff_same_value(work, side, pin->type, pin->literal, pin->default_literal);
}

static const char *spell(cy_diff_work *work, const cy_pin *pin) {
    if (pin->parts.count)
        return "(split)";
    return cy_diff_is_fed(work, pin) ? "(wired)" : cy_diff_spell_value(work, pin->type, value_of(pin));
}

void cy_diff_list_values(cy_diff_work *work, int side, const cy_node *node, cy_text *list) {
    CY_EACH (const cy_pin, pin, node->pins) {
        if (!has_own_value(work, side, pin))
            continue;
        cy_list_word(list, pin->name);
        cy_text_format(list, "=%s", spell(work, pin));
    }
}

static cy_difference about(const comparison *c, const cy_pin *before, const cy_pin *after) {
    cy_difference what = c->what;
    what.subject = "pin";
    what.before.pin = before;
    what.after.pin = after;
    return what;
}

// Split pins

// Adds the literal that its parts make up. False if any is wired.
static bool add_whole_value(cy_diff_work *work, cy_text *text, const cy_pin *pin) {
    cy_text_add_char(text, '(');
    CY_EACH (const cy_pin, part, pin->parts) {
        size_t prefix = strlen(pin->name);
        bool has_prefix = cy_starts_with(part->name, pin->name) && part->name[prefix] == '_';
        if (cy_diff_is_fed(work, part))
            return false;
        if (!part->parts.count && !value_of(part))
            continue;
        const char *comma = cy_ends_with(cy_text_string(text), "(") ? "" : ",";
        cy_text_format(text, "%s%s=", comma, part->name + (has_prefix ? prefix + 1 : 0));
        if (!part->parts.count)
            cy_text_add_word(text, value_of(part), part->type->item.kind > CY_KIND_ENUM ? "" : "(),=\"");
        else if (!add_whole_value(work, text, part))
            return false;
    }
    cy_text_add_char(text, ')');
    return true;
}

// Whether the pin was only split or joined, and has the same value.
static bool is_same_whole(cy_diff_work *work, int side, const cy_pin *split) {
    const cy_pin *whole = cy_diff_partner(work, split);
    cy_text text = {.heap = &work->arena->heap};
    return whole && takes_value(work, whole) && add_whole_value(work, &text, split) &&
           cy_diff_same_value(work, side, split->type, cy_text_string(&text), value_of(whole));
}

// Pins that one version lacks

static bool is_in_series(const comparison *c, const cy_pin *pin) {
    return cy_table_get(&c->series, cy_key_of_pointer(pin)) != NULL;
}

static bool matters_by_itself(const comparison *c, const cy_pin *pin) {
    if (pin->parent || pin->flags & (CY_PIN_ORPHANED | CY_PIN_HIDDEN))
        return false;
    return is_in_series(c, pin) || c->owns_signature || (c->picks_members && pin->direction == CY_INPUT);
}

static void note_lone_pins(comparison *c, int side, const cy_pins *pins, const cy_pin *parent) {
    cy_diff_work *work = c->work;
    CY_EACH (const cy_pin, pin, *pins) {
        if (pin->parent != parent)
            continue;
        if (pin->parts.count && !is_same_whole(work, side, pin))
            note_lone_pins(c, side, &pin->parts, pin);
        if (!cy_diff_partner(work, pin) && (matters_by_itself(c, pin) || has_own_value(work, side, pin)))
            cy_diff_note_only(work, side == CY_AFTER ? about(c, NULL, pin) : about(c, pin, NULL), side,
                              takes_value(work, pin) ? spell(work, pin) : NULL);
    }
}

// Pins that both have

// A timer names its function by a literal, which a rename changes.
static bool names_same_function(const cy_diff_work *work, const cy_pin *before, const cy_pin *after) {
    const void *function =
        cy_equal(after->name, "FunctionName") ? cy_diff_own_function(work, CY_AFTER, after->literal) : NULL;
    return function &&
           cy_diff_partner(work, cy_diff_own_function(work, CY_BEFORE, before->literal)) == function;
}

static bool is_same_input(const comparison *c, const cy_pin *before, const cy_pin *after) {
    cy_diff_work *work = c->work;
    bool are_values = takes_value(work, before) && takes_value(work, after);
    if (are_values && (cy_diff_same_value(work, CY_AFTER, after->type, value_of(before), value_of(after)) ||
                       names_same_function(work, before, after)))
        return true;
    if (!has_own_value(work, CY_BEFORE, before) && !has_own_value(work, CY_AFTER, after))
        return !are_values || c->takes_defaults;
    return (before->parts.count && is_same_whole(work, CY_BEFORE, before)) ||
           (after->parts.count && is_same_whole(work, CY_AFTER, after));
}

static void compare_pin(comparison *c, const cy_pin *before, const cy_pin *after) {
    cy_diff_work *work = c->work;
    cy_difference what = about(c, before, after);
    if (is_in_series(c, after) && after->node->cls->series->keeps_names &&
        !cy_equal(before->name, after->name))
        cy_diff_note(work, what, "name", before->name, after->name);
    if (!c->takes_defaults && !after->pattern && !cy_diff_same_type(work, before->type, after->type))
        cy_diff_note(work, what, "type", cy_diff_spell_type(work, before->type),
                     cy_diff_spell_type(work, after->type));
    if (!is_same_input(c, before, after))
        cy_diff_note(work, what, "value", spell(work, before), spell(work, after));
}

// Series

static cy_pins list_series(comparison *c, int side, const cy_node *node) {
    cy_heap *heap = &c->work->arena->heap;
    cy_pins pins = {0};
    if (node->cls->series && !cy_node_list_series(c->work->scopes[side], node, heap, &pins))
        heap->failed = true;
    CY_EACH (const cy_pin, pin, pins)
        cy_table_put(heap, &c->series, cy_key_of_pointer(pin), pin);
    return pins;
}

// A pin's name is its place, so the new order is told in the old names.
static const char *spell_order(const cy_diff_work *work, int side, const cy_pins *pins) {
    cy_text names = {.heap = &work->arena->heap};
    CY_EACH (const cy_pin, pin, *pins) {
        const cy_pin *old = side == CY_AFTER ? cy_diff_partner(work, pin) : pin;
        cy_list_word(&names, old ? old->name : "(new)");
    }
    return cy_text_string(&names);
}

static bool is_external(const cy_scope *scope, const cy_node *node) {
    if (node->cls->role != CY_ROLE_CALL)
        return cy_equal(node->cls->name, "External");
    const cy_function *function = cy_scope_find_callee(scope, node);
    return !function || function->flags & CY_FUNCTION_EXTERNAL;
}

// Whether only its own pins say what their types and defaults are.
static bool speaks_for_itself(const cy_diff_work *work, int side, const cy_node *node) {
    cy_role role = node->cls->role;
    const cy_scope *scope = work->scopes[side];
    if (!node->brought_pins || cy_diff_own_target(work, side, node))
        return false;
    bool shows_members = cy_role_is_variable(role) || node->cls->targets_type;
    return shows_members ? !cy_node_declared_target(scope, node).name : is_external(scope, node);
}

void cy_diff_pins(cy_diff_work *work, cy_difference what, bool is_retargeted) {
    const cy_node *before = what.before.node, *after = what.after.node;
    comparison c = {work, what, .picks_members = cy_equal(after->cls->name, "SetMembers")};
    c.takes_defaults = is_retargeted || !speaks_for_itself(work, CY_BEFORE, before) ||
                       !speaks_for_itself(work, CY_AFTER, after);
    c.owns_signature = !c.takes_defaults && is_external(work->scopes[CY_AFTER], after);
    cy_pins old = list_series(&c, CY_BEFORE, before), new = list_series(&c, CY_AFTER, after);
    note_lone_pins(&c, CY_BEFORE, &before->pins, NULL);
    note_lone_pins(&c, CY_AFTER, &after->pins, NULL);
    CY_EACH (const cy_pin, pin, after->pins)
        if (cy_diff_partner(work, pin))
            compare_pin(&c, cy_diff_partner(work, pin), pin);
    if (new.count && !after->cls->series->keeps_names &&
        cy_diff_is_reordered(work, CY_DIFF_ITEMS(old), CY_DIFF_ITEMS(new)))
        cy_diff_note(work, what, "order", spell_order(work, CY_BEFORE, &old),
                     spell_order(work, CY_AFTER, &new));
}
