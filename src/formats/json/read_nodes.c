// Nodes and wires. The file names only the pins that it uses, so those are made as placeholders, which become
// real pins once the project knows what the nodes' targets are.
#include "formats/json/reader.h"

#include "base/limits.h"
#include "nodes/catalog.h"

#include <string.h>

typedef struct graph_reader {
    cy_json_reader *json;
    cy_graph *graph;
    cy_table nodes, placeholders;
} graph_reader;

static cy_heap *scratch_of(graph_reader *reader) {
    return &reader->json->scratch.heap;
}

static const cy_type_ref *placeholder_type(bool is_exec) {
    return cy_type_ref_of_kind(is_exec ? CY_KIND_EXEC : CY_KIND_WILDCARD);
}

static cy_pin *placeholder(graph_reader *reader, cy_node *node, cy_direction direction, bool is_exec,
                           const char *id) {
    cy_key key = cy_key_join(cy_key_join(cy_key_of_pointer(node), direction * 2U + is_exec), cy_key_of(id));
    cy_pin *pin = cy_table_get(&reader->placeholders, key);
    if (pin)
        return pin;
    pin = cy_edit_add_pin(node, direction, id, id, placeholder_type(is_exec));
    if (pin) {
        pin->flags |= CY_PIN_PLACEHOLDER;
        cy_table_put(scratch_of(reader), &reader->placeholders, key, pin);
    }
    return pin;
}

// The file does not say what sort of pin a node's series has, but the series knows its own.
static bool add_to_series(graph_reader *reader, cy_node *node, const char *id) {
    for (unsigned sort = 0; node->cls->series && id && sort < 4; sort++) {
        cy_pin trial = {.node = node,
                        .id = id,
                        .name = id,
                        .direction = sort / 2 ? CY_OUTPUT : CY_INPUT,
                        .flags = CY_PIN_PLACEHOLDER,
                        .type = placeholder_type(sort % 2)};
        if (!node->cls->series->holds(&trial))
            continue;
        cy_pin *pin = placeholder(reader, node, trial.direction, sort % 2, id);
        if (pin)
            pin->flags |= CY_PIN_LISTED;
        return pin;
    }
    return false;
}

static const char *event_name(const char *name) {
    static const char *const NAMES[] = {"ReceiveBeginPlay", "ReceiveTick", "ReceiveEndPlay",
                                        "ReceiveDestroyed"};
    for (size_t i = 0; i < CY_COUNT(NAMES); i++)
        if (cy_equal(name, NAMES[i] + strlen("Receive")))
            return NAMES[i];
    return name;
}

static void read_target(graph_reader *reader, const json_t *value, cy_node *node) {
    cy_reference target = {.owner = cy_json_string(reader->json, value, "owner"),
                           .name = cy_json_string(reader->json, value, "target")};
    cy_role role = node->cls->role;
    if (role == CY_ROLE_EVENT && cy_equal(node->cls->name, "Event"))
        target.name = event_name(target.name);
    if ((role == CY_ROLE_GET || role == CY_ROLE_SET) && target.name && !target.owner)
        target.is_local =
            cy_table_get(&reader->json->locals, cy_key_of_folded(target.name, strlen(target.name)));
    if (cy_equal(target.owner, "self"))
        target.owner = NULL;
    bool needs_target = role == CY_ROLE_EVENT || role == CY_ROLE_GET || role == CY_ROLE_SET ||
                        role == CY_ROLE_CALL || role == CY_ROLE_MAKE || role == CY_ROLE_BREAK;
    if (needs_target)
        cy_json_required(reader->json, value, "this node", "target");
    cy_edit_set_target(node, target);
}

static void read_details(graph_reader *reader, const json_t *value, cy_node *node) {
    cy_json_reader *json = reader->json;
    cy_json_read_declarations(json, value, "parameters", &node->parameters);
    cy_edit_set_string(json->blueprint, &node->comment, cy_json_string(json, value, "comment"));
    json_t *settings = cy_json_get(json, value, "settings", JSON_OBJECT);
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at)) {
        const char *key = json_object_iter_key(at),
                   *setting = cy_json_literal(json, json_object_iter_value(at), key);
        if (setting)
            cy_edit_add_property(json->blueprint, &node->properties, key, setting);
    }
    const json_t *added = cy_json_get(json, value, "added", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(added); i++)
        if (!add_to_series(reader, node, json_string_value(json_array_get(added, i))))
            cy_json_error(json, "item %zu of \"added\" is not a pin that can be added to this node", i + 1);
}

static void read_inner_graph(cy_json_reader *json, json_t *value, cy_node *node) {
    if (!value || !cy_json_is_record(json, value, "a collapsed graph", "name inputs outputs nodes"))
        return;
    const char *name = cy_json_string(json, value, "name");
    node->inner = cy_edit_add_graph(json->blueprint, CY_COLLAPSED_GRAPH, NULL, name ? name : node->id);
    if (++json->depth > CY_MAX_NESTING)
        cy_json_error(json, "graphs are nested deeper than the limit of %d", CY_MAX_NESTING);
    else if (node->inner)
        cy_json_read_graph_body(json, value, node->inner);
    json->depth--;
}

static void read_node(graph_reader *reader, json_t *value) {
    cy_json_reader *json = reader->json;
    json->place.node = json->place.node_id = json_string_value(json_object_get(value, "id"));
    if (!cy_json_is_record(
            json, value, "a node",
            "id node target owner parameters settings added next from values comment disabled graph"))
        return;
    const char *id = cy_json_required(json, value, "a node", "id"),
               *kind = cy_json_required(json, value, "a node", "node");
    const cy_node_class *cls = kind ? cy_node_class_named(kind) : NULL;
    if (kind && !cls)
        cy_json_error(json, "there is no kind of node called \"%s\"", kind);
    if (id && strchr(id, '.'))
        cy_json_error(json, "a node's id cannot hold a full stop");
    if (id && cy_table_get(&reader->nodes, cy_key_of(id)))
        cy_json_error(json, "two nodes have this id");
    cy_node *node = id && cls ? cy_edit_add_node(reader->graph, cls, id, id) : NULL;
    if (!node || !cy_table_put(scratch_of(reader), &reader->nodes, cy_key_of(id), node))
        return;
    read_target(reader, value, node);
    read_details(reader, value, node);
    node->is_disabled = cy_json_flag(json, value, "disabled");
    read_inner_graph(json, json_object_get(value, "graph"), node);
}

// `end` is "node" or "node.pin".
static void read_wire(graph_reader *reader, cy_pin *pin, const json_t *value) {
    const char *end = json_string_value(value);
    size_t length = end ? strcspn(end, ".") : 0;
    cy_node *other = end ? cy_table_get(&reader->nodes, cy_key_of_bytes(end, length)) : NULL;
    if (!end) {
        cy_json_error(reader->json, "a wire must be a string: \"node\" or \"node.pin\"");
    } else if (!other) {
        cy_json_error(reader->json, "this graph has no node \"%.*s\"", (int)length, end);
    } else {
        cy_direction direction = pin->direction == CY_INPUT ? CY_OUTPUT : CY_INPUT;
        cy_pin *far =
            placeholder(reader, other, direction, cy_pin_is_exec(pin), end + length + (end[length] == '.'));
        if (far)
            cy_edit_link(pin, far);
    }
}

static void read_literal(graph_reader *reader, cy_pin *pin, const json_t *value) {
    cy_edit_set_string(reader->json->blueprint, &pin->literal, cy_json_literal(reader->json, value, pin->id));
}

// Only a target can have several wires, and then the file has a list.
static void read_wires(graph_reader *reader, cy_pin *pin, const json_t *value) {
    if (!json_is_array(value))
        read_wire(reader, pin, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        read_wire(reader, pin, json_array_get(value, i));
}

// In the file's order, which is that of a series that has no "added".
static void read_pins(graph_reader *reader, json_t *value, cy_node *node) {
    cy_place *place = &reader->json->place;
    place->node = place->node_id = node->id;
    for (void *section = json_object_iter(value); section; section = json_object_iter_next(value, section)) {
        const char *key = json_object_iter_key(section);
        bool is_exec = cy_equal(key, "next"), is_literal = cy_equal(key, "values");
        json_t *pins = is_exec || is_literal || cy_equal(key, "from")
                           ? cy_json_get(reader->json, value, key, JSON_OBJECT)
                           : NULL;
        for (void *at = json_object_iter(pins); at; at = json_object_iter_next(pins, at)) {
            place->pin = json_object_iter_key(at);
            cy_pin *pin = placeholder(reader, node, is_exec ? CY_OUTPUT : CY_INPUT, is_exec, place->pin);
            if (pin)
                (is_literal ? read_literal : read_wires)(reader, pin, json_object_iter_value(at));
        }
        place->pin = NULL;
    }
}

void cy_json_read_nodes(cy_json_reader *json, const json_t *nodes, cy_graph *graph) {
    graph_reader reader = {.json = json, .graph = graph};
    const cy_declarations *locals[] = {&graph->inputs, &graph->outputs, &graph->locals};
    for (size_t i = 0; i < CY_COUNT(locals) && graph->kind == CY_FUNCTION_GRAPH; i++)
        CY_EACH (cy_declaration, local, *locals[i])
            cy_table_put(scratch_of(&reader), &json->locals,
                         cy_key_of_folded(local->name, strlen(local->name)), local);
    size_t errors = json->diagnostics->errors;
    for (size_t i = 0; i < json_array_size(nodes); i++)
        read_node(&reader, json_array_get(nodes, i));
    // Wires to a node that was refused would only repeat its error.
    if (errors == json->diagnostics->errors && graph->nodes.count == json_array_size(nodes))
        CY_EACH (cy_node, node, graph->nodes)
            read_pins(&reader, json_array_get(nodes, node_index), node);
    json->place.node = json->place.node_id = NULL;
}
