// The checks on pins and wires. What is reported is then put out of the way, so that later passes go on and
// find the other errors.
#include "compiler/terms.h"
#include "graph/literals.h"
#include "graph/parts.h"
#include "graph/suggestions.h"

enum { MOST_PINS_LISTED = 40 };

void cy_pin_drop_links(cy_pin *pin, bool (*goes)(const cy_pin *pin, const cy_pin *other)) {
    uint32_t kept = 0;
    CY_EACH (cy_pin, other, pin->links)
        if (!goes(pin, other))
            pin->links.items[kept++] = other;
    pin->links.count = kept;
}

static const char *direction_name(const cy_pin *pin) {
    return pin->direction == CY_INPUT ? "input" : "output";
}

static bool is_stray(const cy_pin *pin) {
    for (; pin; pin = pin->parent)
        if (pin->flags & (CY_PIN_ORPHANED | CY_PIN_PLACEHOLDER))
            return true;
    return false;
}

// The node's pins of the same direction, for a message.
static const char *list_siblings(cy_lowerer *lowerer, const cy_pin *stray) {
    cy_text names = {.heap = &lowerer->arena.heap};
    const cy_pins *pins = &stray->node->pins;
    for (uint32_t i = 0; i < pins->count && i < MOST_PINS_LISTED; i++) {
        const cy_pin *pin = pins->items[i];
        if (pin->direction == stray->direction && !is_stray(pin) &&
            (!(pin->flags & CY_PIN_HIDDEN) || pin->parts.count))
            cy_text_format(&names, "%s\"%s\"", names.length ? ", " : "", pin->name);
    }
    if (pins->count > MOST_PINS_LISTED)
        cy_text_add(&names, " and more");
    return names.length ? cy_text_string(&names) : "none";
}

// A file named it, but it has never met a pin of the node, and so has no type of its own.
static bool was_only_mentioned(const cy_pin *pin) {
    return (pin->flags & CY_PIN_PLACEHOLDER) ||
           (!pin->properties.count && !pin->pattern && cy_type_ref_has_wildcard(pin->type));
}

static void report_stray(cy_lowerer *lowerer, const cy_pin *pin) {
    if (!*pin->id && !pin->node->unreal_class)
        cy_lower_error(lowerer, pin, "unknown-pin",
                       "a wire needs %s %s, but the node has no such pin; its %ss: %s",
                       cy_pin_is_exec(pin) ? "an execution" : "a data", direction_name(pin),
                       direction_name(pin), list_siblings(lowerer, pin));
    else if (was_only_mentioned(pin))
        cy_lower_error(lowerer, pin, "unknown-pin", "the node has no such pin; its %ss: %s%s",
                       direction_name(pin), list_siblings(lowerer, pin),
                       cy_nearest_pin(pin->node, pin->direction, pin->name, lowerer->diagnostics).hint);
    else if (pin->links.count)
        cy_lower_error(lowerer, pin, "orphaned-pin",
                       "this wired pin is orphaned: the node has no such pin; its %ss: %s%s",
                       direction_name(pin), list_siblings(lowerer, pin),
                       cy_nearest_pin(pin->node, pin->direction, pin->name, lowerer->diagnostics).hint);
    else if (pin->literal && !pin->parts.count)
        cy_lower_warning(lowerer, pin, "orphaned-pin",
                         "this pin is orphaned: it no longer exists, so its value is ignored");
}

static bool is_open_reroute(const cy_pin *pin) {
    return pin->node->cls->role == CY_ROLE_REROUTE && cy_type_ref_has_wildcard(pin->type);
}

static bool is_unsound(const cy_pin *a, const cy_pin *b) {
    return is_stray(a) || is_stray(b) || a->direction == b->direction ||
           (cy_pin_is_exec(a) != cy_pin_is_exec(b) && !is_open_reroute(a) && !is_open_reroute(b));
}

static void report_mismatch(cy_lowerer *lowerer, const cy_pin *input, const cy_pin *source) {
    cy_lower_error(lowerer, input, "type-mismatch",
                   "this pin takes %s, but is wired to %s.%s, which gives %s",
                   cy_front_spell(lowerer, input->type), source->node->name, source->name,
                   cy_front_spell(lowerer, source->type));
}

static void report_unsound(cy_lowerer *lowerer, cy_pin *pin, const cy_pin *other) {
    if (pin->direction == CY_INPUT && (cy_pin_is_exec(pin) || cy_pin_is_exec(other)))
        cy_facts(pin->node)->lost_its_pulse = true;
    if (cy_pin_is_data_input(pin) && pin->node->cls->role != CY_ROLE_REROUTE)
        pin->scratch = cy_term_void();
    if (is_stray(pin) || is_stray(other))
        return;
    if (pin->direction == other->direction)
        cy_lower_error(lowerer, pin, "type-mismatch", "this %s is wired to another %s, %s.%s",
                       direction_name(pin), direction_name(pin), other->node->name, other->name);
    else if (pin->direction == CY_INPUT)
        report_mismatch(lowerer, pin, other);
}

static void drop_strays(cy_pins *pins) {
    uint32_t kept = 0;
    CY_EACH (cy_pin, pin, *pins)
        if (!is_stray(pin))
            pins->items[kept++] = pin;
    pins->count = kept;
}

// It got no pins because nobody declares its target. Its class's check says so, and that is the one error.
static bool is_undescribed(const cy_node *node) {
    CY_EACH (cy_pin, pin, node->pins)
        if (!(pin->flags & CY_PIN_PLACEHOLDER))
            return false;
    return node->cls->lowering && node->cls->lowering->check;
}

void cy_check_structure(cy_lowerer *lowerer, cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes) {
        bool reports_strays = !is_undescribed(node);
        CY_EACH (cy_pin, pin, node->pins) {
            if (reports_strays && is_stray(pin))
                report_stray(lowerer, pin);
            CY_EACH (cy_pin, other, pin->links)
                if (is_unsound(pin, other))
                    report_unsound(lowerer, pin, other);
            cy_pin_drop_links(pin, is_unsound);
        }
        drop_strays(&node->pins);
        CY_EACH (cy_pin, pin, node->pins)
            drop_strays(&pin->parts);
    }
}

static bool is_executed(const cy_node *node) {
    bool has_input = false;
    CY_EACH (cy_pin, pin, node->pins) {
        if (pin->direction == CY_INPUT && cy_pin_is_exec(pin) && pin->links.count)
            return true;
        has_input |= pin->direction == CY_INPUT && cy_pin_is_exec(pin);
    }
    return !has_input || cy_node_is_tunnel(node) || cy_node_counts_as_reached(node);
}

void cy_check_authored(cy_lowerer *lowerer, cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes) {
        size_t errors = lowerer->diagnostics->errors;
        lowerer->node = node;
        if (node->cls->lowering && node->cls->lowering->check)
            node->cls->lowering->check(lowerer, node);
        if (lowerer->diagnostics->errors == errors && !is_executed(node))
            cy_lower_warning(lowerer, NULL, "never-runs",
                             "this node will never run: nothing is wired to its execution input");
    }
}

bool cy_check_wire_count(cy_lowerer *lowerer, const cy_pin *pin) {
    if (pin->links.count <= 1)
        return true;
    const char *sort = pin->direction == CY_OUTPUT ? "an execution output" : "a data input";
    cy_lower_error(lowerer, pin, "too-many-wires", "%s takes one wire, but this one has %u", sort,
                   (unsigned)pin->links.count);
    return false;
}

static bool check_input(cy_lowerer *lowerer, const cy_pin *input) {
    bool is_sound = cy_check_wire_count(lowerer, input);
    const cy_type *wanted = cy_lower_type(lowerer, input);
    CY_EACH (cy_pin, source, input->links) {
        if (!cy_facts(source->node)->is_live) {
            cy_lower_warning(
                lowerer, input, "pruned-source",
                "this pin reads an output of %s, which nothing executes, so it gets the zero value",
                source->node->name);
            continue;
        }
        const cy_type *given = cy_lower_type(lowerer, source);
        bool fits = wanted && given && cy_type_accepts(wanted, given);
        if (wanted && given && !fits)
            report_mismatch(lowerer, input, source);
        is_sound = is_sound && fits;
    }
    return is_sound && wanted;
}

void cy_check_wires(cy_lowerer *lowerer) {
    CY_EACH (cy_node, node, lowerer->body->live)
        CY_EACH (cy_pin, pin, node->pins) {
            if (pin->direction == CY_OUTPUT && cy_pin_is_exec(pin))
                cy_check_wire_count(lowerer, pin);
            else if (cy_pin_is_data_input(pin) && pin->links.count && !check_input(lowerer, pin))
                pin->scratch = cy_term_void();
        }
}

// Read-only members

static bool is_given(cy_lowerer *lowerer, const cy_pin *pin) {
    CY_EACH (const cy_pin, part, pin->parts)
        if (is_given(lowerer, part))
            return true;
    return pin->links.count ||
           (pin->literal && !pin->parts.count &&
            !cy_literals_agree(lowerer->scope.registry, &lowerer->arena, cy_front_resolve(lowerer, pin->type),
                               pin->literal, pin->default_literal));
}

void cy_check_written_parts(cy_lowerer *lowerer, const cy_pin *pin) {
    const cy_type *type = pin && pin->parts.count ? cy_front_resolve(lowerer, pin->type) : NULL;
    if (!type)
        return;
    CY_EACH (const cy_pin, part, pin->parts) {
        const cy_field *member =
            cy_type_find_member(type, cy_part_member_id(part), cy_part_member_name(part));
        if (member && member->flags & CY_FIELD_READ_ONLY && is_given(lowerer, part))
            cy_lower_error(lowerer, part, "read-only", "%s.%s is read-only", type->name, member->name);
        else
            cy_check_written_parts(lowerer, part);
    }
}
