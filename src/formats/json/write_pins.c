// What a node's line says of its pins: wires and values, and whatever else cannot be derived.
#include "formats/json/writer.h"
#include "graph/callee.h"
#include "graph/rebuild.h"

bool cy_json_is_mention(const cy_pin *pin) {
    bool has_no_type = !pin->pattern && !pin->properties.count && cy_type_ref_has_wildcard(pin->type);
    bool is_bare = !*pin->id && !pin->properties.count;
    return pin->flags & CY_PIN_PLACEHOLDER || (pin->flags & CY_PIN_ORPHANED && (has_no_type || is_bare));
}

// Unreal gives every input a value, so those that nobody chose are left out.
bool cy_json_shows_value(const cy_json_writer *writer, const cy_pin *pin) {
    if (!pin->literal || pin->direction != CY_INPUT || cy_pin_is_exec(pin))
        return false;
    if (!pin->node->unreal_class || cy_json_is_mention(pin))
        return true;
    if (pin->links.count || pin->parts.count || pin->flags & CY_PIN_HIDDEN)
        return false;
    bool is_derived = !cy_json_lists_pins(writer, pin->node) && cy_json_twin_of(writer, pin->node);
    const cy_pin *twin = is_derived ? cy_json_twin_of(writer, pin) : pin;
    return twin && (!cy_json_same_literal(pin->literal, pin->default_literal) ||
                    !cy_json_same_literal(pin->literal, twin->default_literal));
}

// Only where no change to a declaration could put another pin first.
static bool goes_without_saying(const cy_pin *pin, bool is_exec) {
    static const char *const IDS[] = {"execute", "value", "ReturnValue", "InputPin", "OutputPin", "self"};
    enum { MOST_PINS_SEARCHED = 32 };
    const cy_node *node = pin->node;
    cy_role role = node->cls->role;
    bool is_usual = false;
    for (size_t i = 0; i < CY_COUNT(IDS); i++)
        is_usual |= cy_equal(pin->id, IDS[i]);
    bool has_declared_outputs = role == CY_ROLE_EVENT || role == CY_ROLE_ENTRY || role == CY_ROLE_BREAK;
    if (!is_usual || role == CY_ROLE_INSTANCE || (has_declared_outputs && !is_exec) ||
        node->pins.count > MOST_PINS_SEARCHED)
        return false;
    CY_EACH (const cy_pin, other, node->pins)
        if (cy_json_suits_bare_wire(other, pin->direction, is_exec) != (other == pin))
            return false;
    return true;
}

static bool is_native_call(const cy_json_writer *writer, const cy_node *node) {
    const cy_function *function = cy_scope_find_callee(writer->scope, node);
    return function && function->def;
}

static json_t *json_of_end(cy_json_writer *writer, const cy_pin *far, bool is_exec) {
    const cy_node *node = far->node;
    bool may_gain_outputs = !is_exec && node->cls->role == CY_ROLE_CALL && !is_native_call(writer, node);
    if (!may_gain_outputs && goes_without_saying(far, is_exec))
        return json_string(node->id);
    if (!*far->id && cy_json_is_mention(far))
        return json_string(node->id);
    return json_string(cy_arena_format(&writer->arena, "%s.%s", node->id, far->id));
}

// An execution output holds its wires, and an input holds any other.
static bool holds_wire(cy_json_writer *writer, const cy_pin *pin, const cy_pin *far) {
    if (pin->direction != far->direction)
        return pin->direction == CY_OUTPUT ? cy_pin_is_exec(pin) : !cy_pin_is_exec(far);
    if (!writer->is_draft)
        cy_report(writer->diagnostics, CY_WARNING, "dropped-wire", cy_pin_place(pin),
                  "the wire to %s.%s is left out, since it does not join an output to an input",
                  far->node->name, far->name);
    return false;
}

static void put_wires(cy_json_writer *writer, json_t *section, const cy_pin *pin) {
    json_t *ends = json_array();
    CY_EACH (const cy_pin, far, pin->links)
        if (holds_wire(writer, pin, far))
            cy_json_append(writer, ends, json_of_end(writer, far, pin->direction == CY_OUTPUT));
    if (json_array_size(ends))
        cy_json_put(writer, section, pin->id,
                    json_incref(json_array_size(ends) == 1 ? json_array_get(ends, 0) : ends));
    json_decref(ends);
}

static json_t *json_of_pin(cy_json_writer *writer, const cy_pin *pin) {
    json_t *object = json_object();
    cy_json_put_string(writer, object, cy_json_direction_keys[pin->direction], pin->id, NULL);
    cy_json_put_string(writer, object, "name", pin->name, pin->id);
    cy_json_put(writer, object, "type", cy_json_of_type(writer, pin->type));
    cy_json_put_string(writer, object, "partOf", pin->parent ? pin->parent->id : NULL, NULL);
    if (pin->default_literal)
        cy_json_put(writer, object, "default", cy_json_of_literal(writer, pin->default_literal, pin->type));
    cy_json_put_filled(writer, object, "flags", cy_json_of_flags(writer, pin->flags, cy_json_pin_flags));
    return object;
}

static json_t *json_of_pins(cy_json_writer *writer, const cy_node *node, uint32_t orphaned) {
    json_t *pins = json_array();
    CY_EACH (const cy_pin, pin, node->pins)
        if ((pin->flags & CY_PIN_ORPHANED) == orphaned && !cy_json_is_mention(pin))
            cy_json_append(writer, pins, json_of_pin(writer, pin));
    return pins;
}

// Whether a wire or a value names the pin or one of its parts.
static bool is_mentioned(const cy_json_writer *writer, const cy_pin *pin) {
    CY_EACH (const cy_pin, part, pin->parts)
        if (is_mentioned(writer, part))
            return true;
    return pin->links.count || cy_json_shows_value(writer, pin);
}

static bool is_series_implied(const cy_json_writer *writer, const cy_pin_series *series,
                              const cy_pins *pins) {
    bool has_mention = false;
    CY_EACH (const cy_pin, pin, *pins) {
        if (series->keeps_names || !cy_equal(pin->id, pin->name) || pin->flags & CY_PIN_LISTED)
            return false;
        has_mention |= is_mentioned(writer, pin);
    }
    uint32_t step = cy_series_step(series);
    if (!has_mention)
        return pins->count == step * (series->initial > series->minimum ? series->initial : series->minimum);
    return pins->count == step * series->minimum || is_mentioned(writer, pins->items[pins->count - 1]);
}

static json_t *json_of_series(cy_json_writer *writer, const cy_node *node) {
    const cy_pin_series *series = node->cls->series;
    json_t *added = json_array();
    cy_pins pins = {0};
    if (series && !cy_node_list_series(writer->scope, node, &writer->arena.heap, &pins))
        writer->arena.heap.failed = true;
    if (!series || is_series_implied(writer, series, &pins))
        return added;
    CY_EACH (const cy_pin, pin, pins)
        cy_json_append(writer, added,
                       series->keeps_names && !cy_equal(pin->id, pin->name)
                           ? json_pack("{ssss}", "name", pin->name, "id", pin->id)
                           : json_string(pin->id));
    return added;
}

static bool is_split_unsaid(const cy_json_writer *writer, const cy_pin *pin) {
    CY_EACH (const cy_pin, part, pin->parts)
        if (part->parts.count || is_mentioned(writer, part))
            return false;
    return pin->parts.count || pin->flags & CY_PIN_TO_SPLIT;
}

static json_t *json_of_splits(cy_json_writer *writer, const cy_node *node) {
    json_t *splits = json_object(), *sides[] = {json_array(), json_array()};
    CY_EACH (const cy_pin, pin, node->pins)
        if (is_split_unsaid(writer, pin))
            cy_json_append(writer, sides[pin->direction], json_string(pin->id));
    for (size_t i = 0; i < CY_COUNT(sides); i++)
        cy_json_put_filled(writer, splits, cy_json_side_keys[i], sides[i]);
    return splits;
}

void cy_json_put_pins(cy_json_writer *writer, json_t *object, const cy_node *node) {
    bool is_listed = cy_json_lists_pins(writer, node);
    if (!is_listed) {
        cy_json_put_filled(writer, object, "added", json_of_series(writer, node));
        cy_json_put_filled(writer, object, "split", json_of_splits(writer, node));
    }
    json_t *wires[] = {json_object(), json_object()}, *values = json_object();
    CY_EACH (const cy_pin, pin, node->pins) {
        put_wires(writer, wires[pin->direction], pin);
        if (cy_json_shows_value(writer, pin))
            cy_json_put(writer, values, pin->id, cy_json_of_literal(writer, pin->literal, pin->type));
    }
    cy_json_put_filled(writer, object, "from", wires[CY_INPUT]);
    cy_json_put_filled(writer, object, "values", values);
    cy_json_put_filled(writer, object, "next", wires[CY_OUTPUT]);
    if (is_listed)
        cy_json_put(writer, object, "pins", json_of_pins(writer, node, 0));
    cy_json_put_filled(writer, object, "orphans", json_of_pins(writer, node, CY_PIN_ORPHANED));
}
