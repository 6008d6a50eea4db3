// The unreal section. Whatever it says of a node or pin that has gone is ignored.
#include "formats/json/reader.h"
#include "graph/pasted.h"

static void read_property(cy_json_reader *reader, const char *key, const json_t *value,
                          cy_properties *properties) {
    if (json_is_string(value))
        cy_edit_add_property(reader->blueprint, properties, key, json_string_value(value));
    else
        cy_json_error(reader, "the raw property \"%s\" must be a string, or a list of strings", key);
}

void cy_json_read_raw(cy_json_reader *reader, const json_t *unreal, cy_properties *properties) {
    json_t *raw = cy_json_get(reader, unreal, "raw", JSON_OBJECT);
    for (void *at = json_object_iter(raw); at; at = json_object_iter_next(raw, at)) {
        const json_t *value = json_object_iter_value(at);
        if (!json_is_array(value))
            read_property(reader, json_object_iter_key(at), value, properties);
        for (size_t i = 0; i < json_array_size(value); i++)
            read_property(reader, json_object_iter_key(at), json_array_get(value, i), properties);
    }
}

static void read_differences(cy_json_reader *reader, const json_t *value, cy_pasted_pin *pin) {
    pin->presence = cy_json_flag(reader, value, "extra") ? CY_ONLY_PASTED : CY_IN_BOTH;
    pin->name = cy_json_read_name(reader, value, "name");
    pin->type = json_object_get(value, "type") ? cy_json_type(reader, value, value, "a pin") : NULL;
    pin->literal = cy_json_read_string(reader, value, "value");
    pin->default_literal = cy_json_read_string(reader, value, "default");
    pin->has_flags = json_object_get(value, "flags");
    pin->flags = cy_json_flags(reader, value, cy_json_pin_flags);
    cy_json_read_raw(reader, value, &pin->properties);
}

static void read_pasted_pin(cy_json_reader *reader, const char *key, json_t *value, cy_node *node) {
    bool is_output = *key == CY_JSON_DIRECTION_MARKS[CY_OUTPUT];
    if (!is_output && *key != CY_JSON_DIRECTION_MARKS[CY_INPUT]) {
        cy_json_error(reader, "the pasted pin \"%s\" must start with < for an input or > for an output", key);
        return;
    }
    cy_pasted_pin pin = {.id = key + 1, .direction = is_output ? CY_OUTPUT : CY_INPUT};
    if (json_is_null(value))
        pin.presence = CY_ONLY_DESCRIBED;
    else if (json_is_string(value))
        read_property(reader, "PinId", value, &pin.properties);
    else if (cy_json_is_record(
                 reader, value, "a pasted pin",
                 "extra name type path category valuePath valueCategory flags default value raw"))
        read_differences(reader, value, &pin);
    cy_edit_add_pasted_pin(node, &pin);
}

void cy_json_read_pasted_node(cy_json_reader *reader, json_t *unreal, cy_node *node) {
    if (!unreal || !cy_json_is_record(reader, unreal, "a pasted node", "name class pins parameters raw"))
        return;
    const char *name = cy_json_read_name(reader, unreal, "name"),
               *unreal_class = cy_json_read_string(reader, unreal, "class");
    if (name)
        cy_edit_set_string(reader->blueprint, &node->name, name);
    if (name && !node->unreal_class)
        cy_edit_set_string(reader->blueprint, &node->unreal_class,
                           unreal_class ? unreal_class : cy_json_usual_class(&reader->scratch, node->cls));
    cy_json_read_raw(reader, unreal, &node->properties);
    json_t *pins = cy_json_get(reader, unreal, "pins", JSON_OBJECT);
    for (void *at = json_object_iter(pins); at; at = json_object_iter_next(pins, at))
        read_pasted_pin(reader, json_object_iter_key(at), json_object_iter_value(at), node);
}
