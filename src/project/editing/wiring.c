#include "project/editing/wiring.h"

#include "base/number.h"
#include "graph/commands.h"
#include "graph/conversion.h"
#include "graph/edit.h"
#include "graph/wildcard_rule.h"
#include "nodes/catalog.h"
#include "nodes/dispatcher.h"
#include "nodes/promotion.h"
#include "nodes/targets.h"

#include <string.h>

// From the worst fit to the best.
typedef enum wire_kind {
    REFUSED,
    CONVERTED,
    RETYPING, // The input's wildcard starts afresh
    OPERAND,  // An Operator works out its types again
    TARGET,   // One more object, or an array of them, for a node to run on
    DIRECT,
} wire_kind;

cy_pin *cy_first_visible_pin(const cy_node *node, cy_direction direction, bool is_exec) {
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->direction == direction && cy_pin_is_exec(pin) == is_exec &&
            !(pin->flags & (CY_PIN_HIDDEN | CY_PIN_ORPHANED)))
            return pin;
    return NULL;
}

// Whether the output's value depends, through pure nodes alone, on the input's node.
static bool closes_cycle(cy_heap *heap, const cy_pin *output, const cy_pin *input) {
    cy_table seen = {0};
    CY_LIST(const cy_node *) nodes = {0};
    bool closes = false;
    if (!cy_pin_is_exec(output) && !cy_pin_is_exec(input) && cy_node_is_pure(input->node))
        (void)CY_PUSH(heap, nodes, output->node);
    for (uint32_t i = 0; !closes && i < nodes.count; i++) {
        const cy_node *node = nodes.items[i];
        closes = node == input->node;
        if (!cy_node_is_pure(node))
            continue;
        CY_EACH (const cy_pin, pin, node->pins)
            CY_EACH (const cy_pin, far, pin->links)
                if (pin->direction == CY_INPUT && !cy_table_get(&seen, cy_key_of_pointer(far->node)) &&
                    cy_table_put(heap, &seen, cy_key_of_pointer(far->node), far))
                    (void)CY_PUSH(heap, nodes, far->node);
    }
    cy_table_free(heap, &seen);
    CY_LIST_FREE(heap, nodes);
    return closes;
}

static bool is_further_target(const cy_scope *scope, const cy_pin *output, const cy_pin *input) {
    const cy_node *node = input->node;
    cy_role role = node->cls->role;
    bool has_targets = role == CY_ROLE_CALL || role == CY_ROLE_SET || cy_node_names_dispatcher(node) ||
                       cy_equal(node->cls->name, "Message");
    const cy_type *given = cy_scope_resolve(scope, output->type),
                  *wanted = cy_scope_resolve(scope, input->type);
    return has_targets && cy_equal(input->name, "self") && given && wanted &&
           wanted->kind == CY_KIND_OBJECT &&
           cy_type_accepts(wanted, given->kind == CY_KIND_ARRAY ? given->item : given) &&
           cy_node_can_repeat(scope, node);
}

static bool is_operand(const cy_pin *input) {
    return cy_equal(input->node->cls->name, "Operator") && cy_pin_is_operand(input);
}

static bool has_operation(const cy_scope *scope, const cy_node *node, const cy_type *a, const cy_type *b) {
    cy_operator operation = cy_operator_of(node);
    return (cy_type_is_number(a) && cy_type_is_number(b)) ||
           cy_operator_function(scope->registry, &operation, a, b) ||
           cy_operator_function(scope->registry, &operation, b, a);
}

static bool suits_operator(const cy_scope *scope, const cy_pin *output, const cy_pin *input) {
    const cy_type *given = cy_scope_resolve(scope, output->type);
    bool suits = given && !cy_pin_is_exec(output) && output->type->container == CY_SINGLE;
    CY_EACH (const cy_pin, pin, input->node->pins) {
        bool counts = suits && pin != input && cy_pin_is_operand(pin) && pin->links.count &&
                      !cy_type_ref_has_wildcard(pin->type);
        const cy_type *other = counts ? cy_scope_resolve(scope, pin->type) : NULL;
        suits = suits && (!other || has_operation(scope, input->node, given, other));
    }
    return suits;
}

// Whether the wire that is about to be replaced is all that gives the input its type.
static bool can_be_retyped(const cy_pin *output, const cy_pin *input) {
    const cy_type_ref *pattern = input->pattern;
    if (!pattern || !input->links.count || cy_pin_is_exec(output) || cy_pin_is_exec(input) ||
        pattern->container != output->type->container || pattern->container == CY_MAP_OF)
        return false;
    cy_key name = cy_wildcard_key(&pattern->item);
    CY_EACH (const cy_pin, pin, input->node->pins)
        for (unsigned i = 0; pin != input && pin->pattern && i < cy_terminal_count(pin->pattern); i++)
            if (cy_wildcard_key(cy_terminal_at(pin->pattern, i)) == name &&
                (cy_pin_is_wired(pin) || pin->parts.count || pin->literal))
                return false;
    return true;
}

static bool is_select_index(const cy_pin *input) {
    return cy_equal(input->node->cls->name, "Select") && cy_equal(input->name, "Index");
}

static bool can_index(const cy_scope *scope, const cy_pin *output) {
    const cy_type *type = cy_scope_resolve(scope, output->type);
    return type &&
           (type->kind <= CY_KIND_INT64 || type->kind == CY_KIND_ENUM || type->kind == CY_KIND_WILDCARD);
}

static wire_kind kind_of(const cy_scope *scope, const cy_pin *output, const cy_pin *input) {
    if (is_select_index(input) && !can_index(scope, output))
        return REFUSED;
    if (is_further_target(scope, output, input))
        return TARGET;
    if (is_operand(input) && !cy_type_ref_has_wildcard(output->type) && suits_operator(scope, output, input))
        return OPERAND;
    if (cy_pin_types_fit(scope, output, input))
        return DIRECT;
    if (can_be_retyped(output, input))
        return RETYPING;
    // What is written to a converted copy would be lost.
    return !cy_pin_is_written(input) && cy_find_conversion(scope, output->type, input->type).kind ? CONVERTED
                                                                                                  : REFUSED;
}

static void add_type(const cy_scope *scope, cy_text *text, const cy_type_ref *ref) {
    const cy_type *type = cy_type_ref_has_wildcard(ref) ? NULL : cy_scope_resolve(scope, ref);
    if (type)
        cy_text_add(text, type->name);
    else
        cy_type_ref_write(text, ref);
}

static void add_types(const cy_scope *scope, cy_text *text, const cy_pin *output, const char *between,
                      const cy_pin *input) {
    add_type(scope, text, output->type);
    cy_text_add(text, between);
    add_type(scope, text, input->type);
}

static wire_kind judge(const cy_scope *scope, const cy_pin *a, const cy_pin *b, cy_text *message) {
    const cy_pin *output = a->direction == CY_OUTPUT ? a : b, *input = output == a ? b : a;
    if (!cy_pins_can_meet(a, b, message))
        return REFUSED;
    if (closes_cycle(message->heap, output, input)) {
        cy_text_add(message, "this would make a cycle of pure nodes");
        return REFUSED;
    }
    wire_kind kind = kind_of(scope, output, input);
    const cy_pin *single = cy_pin_is_exec(a) || cy_pin_is_exec(b) ? output : input;
    if (kind == REFUSED && is_select_index(input)) {
        cy_text_add(message, "a Select's index must be a bool, an integer or an enum");
    } else if (kind == REFUSED) {
        add_types(scope, message, output, " is not compatible with ", input);
    } else if (kind == CONVERTED) {
        cy_text_add(message, "Convert ");
        add_types(scope, message, output, " to ", input);
    } else if (single->links.count && !cy_pins_are_linked(a, b)) {
        cy_text_add(message, kind == TARGET ? "Add a target" : "Replace existing connection");
    } else {
        cy_text_add(message, "Connect");
    }
    return kind;
}

bool cy_check_wire(const cy_scope *scope, const cy_pin *a, const cy_pin *b, cy_text *message) {
    return judge(scope, a, b, message) != REFUSED;
}

// The options that it has become the first enumerators', with their wires and values.
static void give_options(const cy_scope *scope, cy_node *select, const cy_type *type) {
    cy_blueprint *blueprint = select->graph->blueprint;
    uint32_t count = 0;
    CY_EACH (cy_pin, pin, select->pins) {
        if (!cy_pin_is_data(pin, CY_INPUT) || pin->parent || is_select_index(pin) ||
            count == type->enumerator_count)
            continue;
        const cy_enumerator *enumerator = &type->enumerators[count++];
        cy_edit_set_string(blueprint, &pin->id, enumerator->id);
        cy_edit_set_string(blueprint, &pin->name, enumerator->name);
    }
    cy_edit_set_target(select, (cy_reference){.name = type->name});
    cy_edit_set_property(blueprint, &select->properties, "IndexPinType", NULL);
    cy_command_rebuild_node(scope, select);
}

static void promote_operands(const cy_scope *scope, cy_node *node) {
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->pattern && !pin->parts.count)
            cy_edit_set_pin_type(pin, pin->pattern);
    cy_command_rebuild_node(scope, node);
}

static cy_node *insert_between(const cy_scope *scope, cy_pin *output, cy_pin *input, cy_conversion like) {
    cy_node *node = cy_command_add_node(scope, input->node->graph, cy_node_class_named(like.kind), NULL,
                                        (cy_reference){.name = like.target});
    cy_pin *in = node ? cy_first_visible_pin(node, CY_INPUT, false) : NULL,
           *out = node ? cy_first_visible_pin(node, CY_OUTPUT, false) : NULL;
    if (in && out && cy_command_join(scope, output, in, true))
        cy_command_join(scope, out, input, true);
    return node;
}

static cy_node *make_wire(const cy_scope *scope, cy_pin *output, cy_pin *input, wire_kind kind) {
    if (kind == CONVERTED) {
        cy_conversion conversion = cy_find_conversion(scope, output->type, input->type);
        cy_pin *old = input->links.count ? input->links.items[0] : NULL;
        // The old wire goes last, so that a wildcard keeps the type that is being converted to.
        cy_node *node = insert_between(scope, output, input, conversion);
        if (old)
            cy_command_disconnect(scope, old, input);
        return node;
    }
    if (kind == RETYPING)
        cy_command_break_pin(scope, input);
    cy_command_join(scope, output, input, kind == TARGET);
    const cy_type *type = cy_scope_resolve(scope, output->type);
    if (kind == OPERAND)
        promote_operands(scope, input->node);
    else if (is_select_index(input) && !input->node->target.name && type && type->kind == CY_KIND_ENUM)
        give_options(scope, input->node, type);
    return NULL;
}

bool cy_command_wire(const cy_scope *scope, cy_pin *a, cy_pin *b, cy_node **conversion) {
    cy_blueprint *blueprint = a->node->graph->blueprint;
    cy_edit_begin(blueprint);
    cy_text message = {.heap = blueprint->arena.parent};
    wire_kind kind = judge(scope, a, b, &message);
    *conversion = NULL;
    if (kind == REFUSED)
        cy_edit_refuse(blueprint, "%s", cy_text_string(&message));
    else if (!cy_pins_are_linked(a, b))
        *conversion = a->direction == CY_OUTPUT ? make_wire(scope, a, b, kind) : make_wire(scope, b, a, kind);
    cy_text_free(&message);
    return cy_edit_end(blueprint);
}

// Of equals, the first.
static cy_pin *most_fitting(const cy_scope *scope, const cy_node *node, const cy_pin *pin) {
    cy_text ignored = {.heap = node->graph->blueprint->arena.parent};
    cy_pin *best = NULL;
    int best_score = 0;
    CY_EACH (cy_pin, own, node->pins) {
        wire_kind kind = judge(scope, pin, own, &ignored);
        int score = kind <= CONVERTED ? (int)kind : 2 + cy_type_ref_equal(own->type, pin->type);
        if (score > best_score) {
            best = own;
            best_score = score;
        }
    }
    cy_text_free(&ignored);
    return best;
}

bool cy_command_autowire(const cy_scope *scope, cy_node *node, cy_pin *pin, cy_pin **chosen,
                         cy_node **conversion) {
    cy_edit_begin(node->graph->blueprint);
    bool is_spliced = cy_pin_is_exec(pin) && pin->direction == CY_OUTPUT && pin->links.count;
    cy_pin *next = is_spliced ? pin->links.items[0] : NULL;
    *conversion = NULL;
    *chosen = most_fitting(scope, node, pin);
    if (*chosen && cy_command_wire(scope, pin, *chosen, conversion) && next && next->node != node) {
        cy_pin *then = cy_node_output(node, "then");
        then = then ? then : cy_first_visible_pin(node, CY_OUTPUT, true);
        if (then && !then->links.count)
            cy_command_join(scope, then, next, false);
    }
    return cy_edit_end(node->graph->blueprint);
}

bool cy_command_type_literal(const cy_scope *scope, cy_pin *pin, const char *literal) {
    cy_node *node = pin->node;
    double number;
    bool is_number =
        literal && *literal && cy_read_real(literal, strlen(literal), &number) == strlen(literal);
    bool is_free =
        is_operand(pin) || is_select_index(pin) ? is_number : cy_equal(node->cls->name, "FormatText");
    if (!is_free || !pin->pattern || pin->direction != CY_INPUT || pin->links.count || pin->parts.count ||
        (is_select_index(pin) && !cy_type_ref_has_wildcard(pin->type)))
        return cy_command_set_literal(scope, pin, literal);
    cy_edit_begin(node->graph->blueprint);
    cy_edit_set_string(node->graph->blueprint, &pin->literal, literal);
    if (is_operand(pin))
        promote_operands(scope, node);
    return cy_edit_end(node->graph->blueprint);
}

cy_node *cy_command_reroute(const cy_scope *scope, cy_pin *output, cy_pin *input) {
    cy_blueprint *blueprint = input->node->graph->blueprint;
    cy_edit_begin(blueprint);
    cy_node *node = insert_between(scope, output, input, (cy_conversion){.kind = "Reroute"});
    cy_command_disconnect(scope, output, input);
    return cy_edit_end(blueprint) ? node : NULL;
}
