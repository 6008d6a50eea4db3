// Values: literals, the outputs of impure nodes, and pure nodes written inline. bindings.c bounds the
// recursion.
#include "graph/literals.h"
#include "library/assertions.h"
#include "nodes/promotion.h"
#include "review/show/listing.h"
#include "review/words.h"

#include <string.h>

static void add_pin(cy_listing *listing, const char *before, const cy_pin *pin) {
    cy_show_add(listing, before);
    cy_show_pin_name(listing, pin);
}

static bool is_cast(const cy_node *node) {
    return cy_node_is(node, "Cast") || cy_node_is(node, "ClassCast");
}

// What a local is named after.
static const char *hint_of(const cy_shown *it) {
    const cy_node *node = it->node;
    const cy_pin *output = it->outputs == 1 ? cy_first_data_pin(node, CY_OUTPUT) : NULL;
    const char *hint = it->title;
    if (is_cast(node) && node->target.name)
        hint = node->target.name;
    else if (output && node->cls->role != CY_ROLE_BREAK && it->ways_in < 2 &&
             !strstr(output->name, "Result") && !cy_equal(output->name, "ReturnValue") && *output->name)
        hint = output->name;
    else if (output && output->type->item.kind == CY_KIND_OBJECT && output->type->item.name &&
             node->cls->role == CY_ROLE_PLAIN)
        hint = output->type->item.name;
    else if (cy_node_is(node, "Operator") || (it->form == CY_FORM_PURE && strchr(hint, '_')))
        hint = "value";
    if (cy_starts_with(hint, "BP_") || (cy_starts_with(hint, "Get") && cy_is_upper(hint[3])))
        return hint + 3;
    return hint;
}

void cy_show_handle(cy_listing *listing, cy_shown *it) {
    if (it->form == CY_FORM_START)
        cy_show_name(listing, it->title);
    else
        cy_show_local(listing, &it->local, "", it->form == CY_FORM_LOOP ? "loop" : hint_of(it));
}

void cy_show_binding(cy_listing *listing, cy_shown *it) {
    cy_show_local(listing, &it->binding, "", hint_of(it));
}

void cy_show_index(cy_listing *listing, cy_shown *loop) {
    cy_show_local(listing, &loop->index, "", cy_node_is(loop->node, "ForEachEnum") ? "each" : "i");
}

void cy_show_element(cy_listing *listing, cy_shown *loop) {
    cy_show_local(listing, &loop->element, "", "item");
}

// Outputs

// Whether the node's name or call stands for this output by itself.
static bool is_main_output(const cy_shown *it, const cy_pin *output) {
    if (output->flags & CY_PIN_PLACEHOLDER)
        return !*output->id || (it->node->cls->role == CY_ROLE_GET && cy_equal(output->id, "value"));
    if (is_cast(it->node))
        return !cy_equal_folded(output->name, "bSuccess");
    if (it->node->cls->role == CY_ROLE_BREAK || (it->ways_in > 1 && it->form != CY_FORM_LOOP) ||
        cy_node_is(it->node, "FlipFlop"))
        return false;
    return it->outputs == 1 || it->node->cls->role == CY_ROLE_SET || cy_show_is_element(output);
}

static void add_parameter(cy_listing *listing, cy_shown *it, const cy_pin *output) {
    if (cy_equal(output->name, "OutputDelegate")) {
        cy_show_handle(listing, it);
    } else if (it->node->cls->role == CY_ROLE_ENTRY ||
               (it == listing->start && !cy_node_is(it->node, "Timeline"))) {
        cy_show_name(listing, output->name);
    } else {
        cy_show_handle(listing, it);
        add_pin(listing, ".", output);
    }
}

static void add_output(cy_listing *listing, const cy_pin *output, cy_precedence least) {
    cy_shown *it = cy_shown_of(listing, output->node);
    bool is_main = is_main_output(it, output);
    if (output->parent) {
        add_output(listing, output->parent, CY_BINDS_MEMBER);
        is_main = false;
    } else if (cy_show_is_evaluated(listing, output)) {
        // One that is not in the schedule was cut off by a limit.
        if (it->is_bound || it->statement != listing->statement || it->is_on_path)
            cy_show_binding(listing, it);
        else
            cy_show_pure(listing, it, is_main ? least : CY_BINDS_MEMBER);
    } else if (it->form == CY_FORM_START || it->form == CY_FORM_LOOP) {
        if (it->form == CY_FORM_START)
            add_parameter(listing, it, output);
        else
            (cy_show_is_element(output) ? cy_show_element : cy_show_index)(listing, it);
        return;
    } else {
        cy_show_handle(listing, it);
    }
    if (!is_main)
        add_pin(listing, ".", output);
}

// Inputs

static bool has_default_value(cy_listing *listing, const cy_pin *input);

// A split pin's default is its parts'.
static bool has_default_parts(cy_listing *listing, const cy_pin *input) {
    CY_EACH (const cy_pin, part, input->parts)
        if (!has_default_value(listing, part))
            return false;
    return true;
}

static bool has_default_value(cy_listing *listing, const cy_pin *input) {
    if (input->parts.count)
        return !input->default_literal && has_default_parts(listing, input);
    if (cy_show_far_end(listing, input, 0))
        return false;
    if (!input->literal || cy_equal(input->literal, input->default_literal))
        return true;
    const cy_type *type = cy_scope_resolve(listing->scope, input->type);
    if (!type || type->origin == CY_ORIGIN_INFERRED || cy_type_ref_has_wildcard(input->type))
        return !*input->literal && !input->default_literal;
    return cy_literals_agree(listing->scope->registry, listing->arena, type, input->literal,
                             input->default_literal);
}

static void add_wires(cy_listing *listing, const cy_pin *input) {
    for (uint32_t i = 0; i < input->links.count; i++) {
        const cy_pin *source = cy_show_far_end(listing, input, i);
        cy_show_add(listing, i ? ", " : "[");
        if (source)
            add_output(listing, source, CY_BINDS_LOOSELY);
        else
            cy_show_add(listing, "None");
    }
    cy_show_add(listing, "]");
}

void cy_show_input(cy_listing *listing, const cy_pin *input, cy_precedence least) {
    const cy_pin *source = cy_show_far_end(listing, input, 0);
    if (!input) {
        cy_show_add(listing, "?");
    } else if (input->links.count > 1) {
        add_wires(listing, input);
    } else if (source) {
        add_output(listing, source, least);
    } else if (input->parts.count) {
        cy_show_type(listing, input->type);
        CY_EACH (const cy_pin, part, input->parts) {
            add_pin(listing, part_index ? ", " : "(", part);
            cy_show_add(listing, ": ");
            cy_show_input(listing, part, CY_BINDS_LOOSELY);
        }
        cy_show_add(listing, ")");
    } else {
        cy_show_literal(listing, input->type,
                        input->literal ? input->literal
                                       : cy_abridged(listing->arena, input->default_literal));
    }
}

// Calls

static bool names_every_argument(const cy_node *node) {
    return node->cls->role == CY_ROLE_RESULT || node->cls->role == CY_ROLE_MAKE ||
           cy_node_is(node, "SetMembers");
}

// The leading arguments say what a call is about, so they are written even when they have their defaults.
static bool is_left_out(cy_listing *listing, const cy_shown *it, const cy_pin *input, uint32_t place) {
    const cy_node *node = it->node;
    if (input->pattern || node->cls->series ||
        (names_every_argument(node) && node->cls->role != CY_ROLE_MAKE))
        return cy_node_is(node, "MultiGate") && has_default_value(listing, input);
    cy_kind kind = input->type->item.kind;
    bool is_leading = place < (it->form == CY_FORM_PURE ? 3U : 1U) && node->cls->role != CY_ROLE_MAKE &&
                      kind > CY_KIND_BOOL && kind <= CY_KIND_TEXT;
    const cy_function *function = cy_show_function(listing, node);
    bool is_asserted = function && cy_equal(function->owner, CY_ASSERTION_OWNER) && place < 2 &&
                       !cy_equal(input->name, "Message");
    return !is_leading && !is_asserted && has_default_value(listing, input);
}

static void add_arguments(cy_listing *listing, const cy_shown *it, const char *brackets) {
    const cy_node *node = it->node;
    bool is_list = brackets[0] == '[', is_by_name = false;
    uint32_t place = 0, written = 0;
    cy_text_add_char(listing->text, brackets[0]);
    CY_EACH (const cy_pin, pin, node->pins) {
        if (!cy_show_is_value(pin, CY_INPUT))
            continue;
        // A pin that no declaration places, or that the editor hides, has no position to go by.
        bool has_place = !(pin->flags & (CY_PIN_HIDDEN | CY_PIN_PLACEHOLDER));
        if (has_place && is_left_out(listing, it, pin, place++)) {
            is_by_name = true;
            continue;
        }
        bool is_flag = pin->type->item.kind == CY_KIND_BOOL && !pin->links.count && it->inputs > 1;
        bool is_users = place > 1 && (cy_node_is(node, "FormatText") || cy_node_is(node, "SpawnActor"));
        is_by_name |= is_flag || is_users || place > 3 ||
                      (names_every_argument(node) && !cy_equal(pin->name, "StructRef")) ||
                      cy_node_is(node, "Select") || cy_node_is(node, "MathExpression") ||
                      pin->flags & CY_PIN_ORPHANED;
        cy_show_add(listing, written++ ? ", " : "");
        if ((is_by_name || !has_place) && !is_list) {
            cy_show_pin_name(listing, pin);
            cy_show_add(listing, ": ");
        }
        cy_show_input(listing, pin, CY_BINDS_LOOSELY);
    }
    cy_text_add_char(listing->text, brackets[1]);
}

void cy_show_arguments(cy_listing *listing, const cy_shown *it) {
    add_arguments(listing, it, "()");
}

// `Target.`, unless it is this object.
static bool add_target(cy_listing *listing, const cy_node *node) {
    const cy_pin *target = cy_node_outer_input(node, "self");
    if (!target || (target->links.count < 2 && !cy_show_far_end(listing, target, 0)))
        return false;
    cy_show_input(listing, target, CY_BINDS_MEMBER);
    cy_show_add(listing, ".");
    return true;
}

void cy_show_variable(cy_listing *listing, const cy_node *node) {
    const char *name = node->target.name ? node->target.name : "";
    if (!add_target(listing, node) && !node->target.is_local &&
        cy_table_get(&listing->shadows, cy_show_key(name)))
        cy_show_add(listing, "self.");
    cy_show_name(listing, name);
}

// What a node that is titled by its kind is about: a class, an enum, a dispatcher, a formula, or an actor in
// the level.
static void add_subject(cy_listing *listing, const cy_shown *it) {
    const cy_node *node = it->node;
    const char *formula =
        cy_node_is(node, "MathExpression") ? cy_node_setting(listing->arena, node, "Expression") : NULL;
    const cy_pin *actor = cy_node_is(node, "Literal") ? cy_first_data_pin(node, CY_OUTPUT) : NULL;
    const char *subject = actor ? actor->name : it->title == node->cls->name ? node->target.name : NULL;
    if (!formula && (!subject || cy_equal(subject, it->title)))
        return;
    cy_show_add(listing, "<");
    (formula ? cy_show_quoted : cy_show_name)(listing, formula ? formula : subject);
    cy_show_add(listing, ">");
}

void cy_show_call(cy_listing *listing, const cy_shown *it) {
    const cy_node *node = it->node;
    if (node->cls->role == CY_ROLE_GET) {
        cy_show_add(listing, "IsValid(");
        cy_show_variable(listing, node);
        cy_show_add(listing, ")");
        return;
    }
    if (!add_target(listing, node) && cy_node_is(node, "CallParent"))
        cy_show_add(listing, "parent.");
    cy_show_name(listing, it->title);
    add_subject(listing, it);
    cy_show_add(listing, node->cls->role == CY_ROLE_INSTANCE ? "!" : cy_node_is(node, "Message") ? "?" : "");
    if (it->ways_in > 1 && it->entry && !it->has_several_entries &&
        it->entry != cy_first_flow_pin(node, CY_INPUT))
        add_pin(listing, ".", it->entry);
    cy_show_arguments(listing, it);
}

// Operators

typedef struct symbol {
    const char *name, *text;
    cy_precedence precedence;
} symbol;

static const symbol SYMBOLS[] = {
    {"BooleanOR", " or ", CY_BINDS_OR},          {"BooleanAND", " and ", CY_BINDS_AND},
    {"EqualEqual", " == ", CY_BINDS_COMPARISON}, {"NotEqual", " != ", CY_BINDS_COMPARISON},
    {"EnumEqual", " == ", CY_BINDS_COMPARISON},  {"EnumNotEqual", " != ", CY_BINDS_COMPARISON},
    {"Less", " < ", CY_BINDS_COMPARISON},        {"LessEqual", " <= ", CY_BINDS_COMPARISON},
    {"Greater", " > ", CY_BINDS_COMPARISON},     {"GreaterEqual", " >= ", CY_BINDS_COMPARISON},
    {"Concat", " .. ", CY_BINDS_JOIN},           {"Add", " + ", CY_BINDS_SUM},
    {"Subtract", " - ", CY_BINDS_SUM},           {"Multiply", " * ", CY_BINDS_PRODUCT},
    {"Divide", " / ", CY_BINDS_PRODUCT},         {"Percent", " % ", CY_BINDS_PRODUCT},
};

// Whether the title is Unreal's, and not one that a user gave to a function that may do anything.
static bool is_built_in(const cy_listing *listing, const cy_shown *it) {
    const cy_function *function = cy_show_function(listing, it->node);
    const char *owner = function ? function->owner : it->node->target.owner;
    return it->title == it->node->cls->name || (owner && cy_starts_with(owner, "Kismet"));
}

static bool is_tolerance(const cy_pin *pin) {
    return cy_equal(pin->name, "ErrorTolerance");
}

static const symbol *symbol_of(cy_listing *listing, const cy_shown *it) {
    cy_operator operation = {0};
    if (cy_node_is(it->node, "Operator"))
        operation = cy_operator_of(it->node);
    const char *name = *operation.name ? operation.name : it->title;
    const cy_pin *tolerance = cy_node_input(it->node, "ErrorTolerance");
    if (it->inputs < 2 || it->outputs != 1 || strstr(name, "Stri") || strstr(name, "IgnoreCase") ||
        (tolerance && !has_default_value(listing, tolerance)))
        return NULL;
    size_t length = strcspn(name, "_");
    for (size_t i = 0; i < CY_COUNT(SYMBOLS); i++)
        if (strlen(SYMBOLS[i].name) == length && cy_starts_with(name, SYMBOLS[i].name))
            return &SYMBOLS[i];
    return NULL;
}

static void add_operation(cy_listing *listing, const cy_node *node, const symbol *operation,
                          cy_precedence least) {
    bool is_first = true, is_bracketed = operation->precedence < least;
    cy_show_add(listing, is_bracketed ? "(" : "");
    CY_EACH (const cy_pin, pin, node->pins)
        if (cy_show_is_value(pin, CY_INPUT) && !is_tolerance(pin)) {
            bool may_be_equal = operation->precedence == CY_BINDS_JOIN ||
                                (is_first && operation->precedence != CY_BINDS_COMPARISON);
            cy_show_add(listing, is_first ? "" : operation->text);
            cy_show_input(listing, pin, (cy_precedence)(operation->precedence + !may_be_equal));
            is_first = false;
        }
    cy_show_add(listing, is_bracketed ? ")" : "");
}

// One that widens a number is shown within arithmetic, where it changes the result.
static bool is_quiet_conversion(const cy_shown *it, cy_precedence least) {
    static const char *const WIDENINGS[] = {"Conv_IntToDouble",  "Conv_IntToFloat",   "Conv_IntToInt64",
                                            "Conv_ByteToInt",    "Conv_ByteToDouble", "Conv_ByteToFloat",
                                            "Conv_FloatToDouble"};
    for (size_t i = 0; i < CY_COUNT(WIDENINGS); i++)
        if (cy_equal(it->title, WIDENINGS[i]))
            return least < CY_BINDS_SUM;
    bool gives_words = cy_ends_with(it->title, "ToString") || cy_ends_with(it->title, "ToText") ||
                       cy_ends_with(it->title, "ToName");
    return gives_words && (cy_starts_with(it->title, "Conv_") || cy_starts_with(it->title, "Enum"));
}

// The first input, if the others have their defaults.
static const cy_pin *sole_input(cy_listing *listing, const cy_node *node) {
    const cy_pin *first = NULL;
    CY_EACH (const cy_pin, pin, node->pins) {
        if (!cy_show_is_value(pin, CY_INPUT))
            continue;
        if (first && !has_default_value(listing, pin))
            return NULL;
        first = first ? first : pin;
    }
    return first;
}

// Its inputs follow it, since each is read once and in order, wherever the formula names it.
static bool add_formula(cy_listing *listing, const cy_shown *it) {
    const char *formula = cy_node_setting(listing->arena, it->node, "Expression");
    if (!formula || it->outputs != 1 || !cy_show_open_formula(listing, formula))
        return false;
    uint32_t written = 0;
    CY_EACH (const cy_pin, pin, it->node->pins)
        if (cy_show_is_value(pin, CY_INPUT)) {
            add_pin(listing, written++ ? ", " : " where ", pin);
            cy_show_add(listing, ": ");
            cy_show_input(listing, pin, CY_BINDS_LOOSELY);
        }
    cy_show_add(listing, ")");
    return true;
}

// Gives false, and writes nothing, for one that is written as a call.
static bool add_built_in(cy_listing *listing, cy_shown *it, cy_precedence least) {
    const cy_node *node = it->node;
    const symbol *operation = symbol_of(listing, it);
    bool is_seen_through = is_quiet_conversion(it, least) || cy_starts_with(it->title, "MakeLiteral") ||
                           cy_node_is(node, "EnumLiteral") || cy_starts_with(it->title, "Break");
    const cy_pin *sole = is_seen_through ? sole_input(listing, node) : NULL;
    if (operation) {
        add_operation(listing, node, operation, least);
    } else if (sole && (it->outputs > 1 || !cy_starts_with(it->title, "Break"))) {
        cy_show_input(listing, sole, least);
    } else if (cy_equal(it->title, "Not_PreBool")) {
        cy_show_add(listing, least > CY_BINDS_NOT ? "(not " : "not ");
        cy_show_input(listing, cy_node_input(node, "A"), CY_BINDS_NOT);
        cy_show_add(listing, least > CY_BINDS_NOT ? ")" : "");
    } else if (cy_node_is(node, "ArrayGet")) {
        cy_show_input(listing, cy_node_input(node, "Array"), CY_BINDS_MEMBER);
        cy_show_add(listing, cy_node_flag(node, "bReturnByRefDesired", true) ? "[" : "[copy ");
        cy_show_input(listing, cy_node_input(node, "Dimension 1"), CY_BINDS_LOOSELY);
        cy_show_add(listing, "]");
    } else if (cy_node_is(node, "MakeArray")) {
        add_arguments(listing, it, "[]");
    } else if (cy_node_is(node, "Self")) {
        cy_show_add(listing, "self");
    } else if (cy_node_is(node, "TemporaryVariable")) {
        cy_show_local(listing, &it->local, "", "temporary");
    } else if (cy_node_is(node, "CreateEvent")) {
        cy_show_variable(listing, node);
    } else {
        return cy_node_is(node, "MathExpression") && add_formula(listing, it);
    }
    return true;
}

void cy_show_pure(cy_listing *listing, cy_shown *it, cy_precedence least) {
    const cy_node *node = it->node;
    it->is_written |= it->form == CY_FORM_PURE;
    if (cy_role_is_variable(node->cls->role)) {
        cy_show_variable(listing, node);
    } else if (node->cls->role == CY_ROLE_BREAK) {
        cy_show_input(listing, cy_first_data_pin(node, CY_INPUT), least);
    } else if (it->form > CY_FORM_PURE) {
        cy_show_input(listing, cy_node_input(node, "Array"), CY_BINDS_MEMBER);
        cy_show_add(listing, "[copy ");
        cy_show_index(listing, it);
        cy_show_add(listing, "]");
    } else if (!is_built_in(listing, it) || !add_built_in(listing, it, least)) {
        cy_show_call(listing, it);
    }
}
