// Pins, wires and values. A file usually names only the pins that it uses, so those are made as placeholders,
// which become real pins once the project knows what the nodes' targets are.
#include "base/limits.h"
#include "formats/json/reader.h"
#include "graph/pasted.h"
#include "graph/suggestions.h"

#include <string.h>

// The ways in which the reader's table knows a pin. The second of a pair is for execution pins.
enum { BY_ID, BY_NAME, AS_PLACEHOLDER, AS_FIRST = AS_PLACEHOLDER + 2 };

static cy_pin *find(const cy_json_reader *reader, unsigned way, const cy_node *node, cy_direction direction,
                    const char *label) {
    cy_pin *pin = cy_table_get(&reader->pins, cy_key_join(cy_pin_key(node, direction, label), way));
    return pin && pin->node == node ? pin : NULL;
}

// The first to come keeps the place.
static void index_pin(cy_json_reader *reader, unsigned way, const cy_pin *pin, const char *label) {
    if (!find(reader, way, pin->node, pin->direction, label))
        cy_table_put(&reader->scratch.heap, &reader->pins,
                     cy_key_join(cy_pin_key(pin->node, pin->direction, label), way), pin);
}

static const cy_type_ref *placeholder_type(bool is_exec) {
    return cy_type_ref_of_kind(is_exec ? CY_KIND_EXEC : CY_KIND_WILDCARD);
}

// A pin that the file lists, or else a placeholder.
static cy_pin *mention(cy_json_reader *reader, cy_node *node, cy_direction direction, bool is_exec,
                       const char *label) {
    cy_pin *pin = find(reader, BY_ID, node, direction, label);
    pin = pin ? pin : find(reader, BY_NAME, node, direction, label);
    pin = pin ? pin : find(reader, AS_PLACEHOLDER + is_exec, node, direction, label);
    if (pin)
        return pin;
    pin = cy_edit_add_pin(node, direction, label, label, placeholder_type(is_exec));
    if (pin) {
        pin->flags |= CY_PIN_PLACEHOLDER;
        index_pin(reader, AS_PLACEHOLDER + is_exec, pin, label);
    }
    return pin;
}

// Listed pins

static void read_pin(cy_json_reader *reader, json_t *value, cy_node *node, uint32_t flags) {
    if (!cy_json_is_record(reader, value, "a pin", "in out name type partOf default flags"))
        return;
    const char *input = cy_json_read_string(reader, value, "in"),
               *output = cy_json_read_string(reader, value, "out");
    if (!input == !output) {
        cy_json_error(reader, "a pin needs exactly one of \"in\" and \"out\", which gives its id");
        return;
    }
    cy_direction direction = input ? CY_INPUT : CY_OUTPUT;
    const char *id = reader->place.pin = input ? input : output,
               *name = cy_json_read_string(reader, value, "name");
    cy_json_limit_name(reader, name ? name : id);
    if (find(reader, BY_ID, node, direction, id))
        cy_json_error(reader, "two pins have this id");
    const cy_type_ref *type = cy_json_type(reader, value, NULL, "a pin");
    cy_pin *pin = type ? cy_edit_add_pin(node, direction, id, name ? name : id, type) : NULL;
    if (!pin)
        return;
    pin->flags = flags | cy_json_flags(reader, value, cy_json_pin_flags);
    // That tells it from a pin that is only misspelt.
    if (flags & CY_PIN_ORPHANED && cy_type_ref_has_wildcard(type))
        pin->pattern = pin->type;
    cy_edit_set_string(reader->blueprint, &pin->default_literal,
                       cy_json_literal(reader, json_object_get(value, "default"), "default"));
    index_pin(reader, BY_ID, pin, id);
    if (!(flags & CY_PIN_ORPHANED))
        index_pin(reader, BY_NAME, pin, pin->name);
}

static void join_to_whole(cy_json_reader *reader, const json_t *value, cy_pin *part) {
    const char *id = cy_json_read_string(reader, value, "partOf");
    cy_pin *whole = id ? find(reader, BY_ID, part->node, part->direction, id) : NULL;
    reader->place.pin = part->id;
    if (whole)
        cy_edit_adopt_part(whole, part);
    else if (id)
        cy_json_error(reader, "this node has no pin \"%s\" for it to be part of", id);
}

static bool is_nested_too_deeply(const cy_pin *pin) {
    for (int depth = 0; pin && depth <= CY_MAX_NESTING; depth++)
        pin = pin->parent;
    return pin != NULL;
}

static void read_listed_pins(cy_json_reader *reader, const json_t *value, cy_node *node) {
    const json_t *pins = cy_json_get(reader, value, "pins", JSON_ARRAY),
                 *orphans = cy_json_get(reader, value, "orphans", JSON_ARRAY);
    size_t count = json_array_size(pins), total = count + json_array_size(orphans);
    for (size_t i = 0; i < total; i++)
        read_pin(reader, i < count ? json_array_get(pins, i) : json_array_get(orphans, i - count), node,
                 i < count ? 0 : CY_PIN_ORPHANED);
    for (size_t i = 0; node->pins.count == total && i < total; i++)
        join_to_whole(reader, i < count ? json_array_get(pins, i) : json_array_get(orphans, i - count),
                      node->pins.items[i]);
    CY_EACH (const cy_pin, pin, node->pins) {
        reader->place.pin = pin->id;
        if (is_nested_too_deeply(pin))
            cy_json_error(reader, "this pin is part of itself, or is split past the limit of %d levels",
                          CY_MAX_NESTING);
        for (unsigned is_exec = 0; is_exec < 2; is_exec++)
            if (cy_json_suits_bare_wire(pin, pin->direction, is_exec))
                index_pin(reader, AS_FIRST + is_exec, pin, "");
    }
    reader->place.pin = NULL;
}

// Series and splits

// The file does not say what sort of pin a node's series has, but the series knows its own.
static bool add_to_series(cy_json_reader *reader, cy_node *node, const char *id, const char *name) {
    for (unsigned sort = 0; node->cls->series && name && sort < 4; sort++) {
        cy_pin trial = {.node = node,
                        .id = id ? id : name,
                        .name = name,
                        .direction = sort / 2 ? CY_OUTPUT : CY_INPUT,
                        .flags = CY_PIN_PLACEHOLDER,
                        .type = placeholder_type(sort % 2)};
        if (!node->cls->series->holds(&trial))
            continue;
        cy_pin *pin = mention(reader, node, trial.direction, sort % 2, trial.id);
        if (pin && pin->flags & CY_PIN_PLACEHOLDER &&
            cy_edit_set_string(reader->blueprint, &pin->name, name)) {
            pin->flags |= CY_PIN_LISTED;
            index_pin(reader, AS_PLACEHOLDER + sort % 2, pin, name);
        }
        return true;
    }
    return false;
}

static void read_series(cy_json_reader *reader, const json_t *added, cy_node *node) {
    for (size_t i = 0; i < json_array_size(added); i++) {
        json_t *item = json_array_get(added, i);
        const char *name = json_string_value(item);
        if (json_is_object(item) && cy_json_is_record(reader, item, "an added pin", "name id"))
            name = cy_json_read_string(reader, item, "name");
        if (!add_to_series(reader, node, cy_json_read_string(reader, item, "id"), name))
            cy_json_error(reader, "item %zu of \"added\" is not a pin that can be added to this node", i + 1);
    }
}

static void read_splits(cy_json_reader *reader, json_t *splits, cy_node *node) {
    if (!splits || !cy_json_is_record(reader, splits, "\"split\"", "inputs outputs"))
        return;
    for (unsigned side = CY_INPUT; side <= CY_OUTPUT; side++) {
        const json_t *ids = cy_json_get(reader, splits, cy_json_side_keys[side], JSON_ARRAY);
        for (size_t i = 0; i < json_array_size(ids); i++) {
            const char *id = json_string_value(json_array_get(ids, i));
            cy_pin *pin = id ? mention(reader, node, (cy_direction)side, false, id) : NULL;
            if (!id)
                cy_json_error(reader, "a split pin must be named by a string");
            else if (pin && pin->flags & CY_PIN_PLACEHOLDER)
                pin->flags |= CY_PIN_TO_SPLIT;
        }
    }
}

void cy_json_read_pins(cy_json_reader *reader, const json_t *value, cy_node *node) {
    read_listed_pins(reader, value, node);
    read_series(reader, cy_json_get(reader, value, "added", JSON_ARRAY), node);
    read_splits(reader, json_object_get(value, "split"), node);
}

// Wires and values

// `end` is "node" or "node.pin".
static void read_wire(cy_json_reader *reader, cy_pin *pin, const json_t *value) {
    const char *end = json_string_value(value);
    size_t length = end ? strcspn(end, ".") : 0;
    cy_node *other = end ? cy_json_find_node(reader, pin->node->graph, end, length) : NULL;
    if (!end) {
        cy_json_error(reader, "a wire must be a string: \"node\" or \"node.pin\"");
    } else if (!other) {
        cy_json_error(reader, "this graph has no node \"%.*s\"%s", (int)length, end,
                      cy_nearest_node(pin->node->graph, cy_arena_chars(&reader->scratch, end, length),
                                      reader->diagnostics)
                          .hint);
    } else {
        bool is_exec = pin->direction == CY_OUTPUT;
        cy_direction direction = is_exec ? CY_INPUT : CY_OUTPUT;
        cy_pin *far = end[length] ? NULL : find(reader, AS_FIRST + is_exec, other, direction, "");
        far = far ? far : mention(reader, other, direction, is_exec, end + length + (end[length] == '.'));
        if (far)
            cy_edit_link(pin, far);
    }
}

static void read_literal(cy_json_reader *reader, cy_pin *pin, const json_t *value) {
    cy_edit_set_string(reader->blueprint, &pin->literal, cy_json_literal(reader, value, pin->id));
}

// Only a target can have several wires, and then the file has a list.
static void read_wires(cy_json_reader *reader, cy_pin *pin, const json_t *value) {
    if (!json_is_array(value))
        read_wire(reader, pin, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        read_wire(reader, pin, json_array_get(value, i));
}

// In the file's order, which is that of a series that has no "added".
void cy_json_read_wires_and_values(cy_json_reader *reader, json_t *value, cy_node *node) {
    cy_place *place = &reader->place;
    place->node = place->node_id = node->id;
    for (void *section = json_object_iter(value); section; section = json_object_iter_next(value, section)) {
        const char *key = json_object_iter_key(section);
        bool is_exec = cy_equal(key, "next"), is_literal = cy_equal(key, "values");
        json_t *pins = is_exec || is_literal || cy_equal(key, "from")
                           ? cy_json_get(reader, value, key, JSON_OBJECT)
                           : NULL;
        for (void *at = json_object_iter(pins); at; at = json_object_iter_next(pins, at)) {
            place->pin = json_object_iter_key(at);
            cy_pin *pin = mention(reader, node, is_exec ? CY_OUTPUT : CY_INPUT, is_exec, place->pin);
            if (pin)
                (is_literal ? read_literal : read_wires)(reader, pin, json_object_iter_value(at));
        }
        place->pin = NULL;
    }
}
