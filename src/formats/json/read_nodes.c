// A graph's nodes.
#include "base/limits.h"
#include "formats/json/reader.h"
#include "graph/pasted.h"
#include "nodes/catalog.h"
#include "nodes/suggestions.h"

#include <string.h>

static cy_key node_key(const cy_graph *graph, const char *id, size_t length) {
    return cy_key_join(cy_key_of_pointer(graph), cy_key_of_bytes(id, length));
}

cy_node *cy_json_find_node(const cy_json_reader *reader, const cy_graph *graph, const char *id,
                           size_t length) {
    cy_node *node = cy_table_get(&reader->nodes, node_key(graph, id, length));
    return node && node->graph == graph ? node : NULL;
}

static void read_target(cy_json_reader *reader, const json_t *value, cy_node *node) {
    cy_reference target = {.owner = cy_json_read_name(reader, value, "owner")};
    target.name = cy_json_read_name(reader, value, "target");
    target.id = cy_json_read_name(reader, value, "targetId");
    cy_role role = node->cls->role;
    if (cy_equal(node->cls->name, "Event") && !target.owner)
        target.name = cy_json_long_event_name(target.name);
    if (cy_role_is_variable(role) && !target.owner)
        target.is_local = cy_json_names_local(&reader->locals, target.name);
    if (cy_equal(target.owner, "self"))
        target.owner = NULL;
    if (cy_json_needs_target(node->cls) && !json_object_get(value, "pins"))
        cy_json_required(reader, value, "this node", "target");
    cy_edit_set_target(node, target);
}

static void read_settings(cy_json_reader *reader, const json_t *value, cy_node *node) {
    json_t *settings = cy_json_get(reader, value, "settings", JSON_OBJECT);
    for (void *at = json_object_iter(settings); at; at = json_object_iter_next(settings, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *setting = json_object_iter_value(at);
        cy_edit_add_property(reader->blueprint, &node->properties, key,
                             json_is_true(setting)    ? "True"
                             : json_is_false(setting) ? "False"
                                                      : cy_json_literal(reader, setting, key));
    }
}

static bool is_coordinate(const json_t *value) {
    return json_is_number(value) && json_number_value(value) >= INT32_MIN &&
           json_number_value(value) <= INT32_MAX;
}

static void read_position(cy_json_reader *reader, const json_t *position, cy_node *node) {
    const json_t *x = json_array_get(position, 0), *y = json_array_get(position, 1);
    node->has_position = json_array_size(position) == 2 && is_coordinate(x) && is_coordinate(y);
    if (node->has_position) {
        node->x = (int32_t)json_number_value(x);
        node->y = (int32_t)json_number_value(y);
    } else if (position) {
        cy_json_error(reader, "its place in \"layout\" must be two numbers, [x, y]");
    }
}

static void read_inner_graph(cy_json_reader *reader, json_t *value, cy_node *node, const char *path) {
    if (!value || !cy_json_is_record(reader, value, "a collapsed graph", "name inputs outputs locals nodes"))
        return;
    const char *name = cy_json_read_name(reader, value, "name");
    cy_text inner_path = {.heap = &reader->scratch.heap};
    cy_text_format(&inner_path, "%s.%s", path, node->id);
    node->inner = cy_edit_add_graph(reader->blueprint, CY_COLLAPSED_GRAPH, NULL, name ? name : node->id);
    if (++reader->depth > CY_MAX_NESTING)
        cy_json_error(reader, "graphs are nested deeper than the limit of %d", CY_MAX_NESTING);
    else if (node->inner && inner_path.length)
        cy_json_read_graph_body(reader, value, node->inner, inner_path.chars);
    cy_text_free(&inner_path);
    reader->depth--;
}

// NULL if it is refused.
static cy_node *add_node(cy_json_reader *reader, json_t *value, cy_graph *graph) {
    const json_t *given = json_object_get(value, "id");
    reader->place.node = reader->place.node_id =
        json_string_length(given) <= CY_JSON_LONGEST_NAME ? json_string_value(given) : NULL;
    if (!cy_json_is_record(
            reader, value, "a node",
            "id node class target targetId owner disabled parameters settings added split from values "
            "next pins orphans comment graph"))
        return NULL;
    const char *id = cy_json_required(reader, value, "a node", "id"),
               *kind = cy_json_required(reader, value, "a node", "node");
    const cy_node_class *cls = kind ? cy_node_class_named(kind) : NULL;
    if (kind && !cls)
        cy_json_error(reader, "there is no kind of node called \"%s\"%s", kind,
                      cy_nearest_node_kind(kind, reader->diagnostics).hint);
    if (id && strchr(id, '.'))
        cy_json_error(reader, "a node's id cannot hold a full stop");
    if (id && cy_json_find_node(reader, graph, id, strlen(id)))
        cy_json_error(reader, "two nodes have this id");
    cy_node *node = id && cls ? cy_edit_add_node(graph, cls, id, id) : NULL;
    return node && cy_table_put(&reader->scratch.heap, &reader->nodes, node_key(graph, id, strlen(id)), node)
               ? node
               : NULL;
}

static void read_node(cy_json_reader *reader, const json_t *value, json_t *unreal, cy_node *node) {
    node->line = cy_json_line_of(reader, value);
    read_target(reader, value, node);
    node->is_disabled = cy_json_flag(reader, value, "disabled");
    cy_edit_set_string(reader->blueprint, &node->comment, cy_json_read_string(reader, value, "comment"));
    cy_edit_set_string(reader->blueprint, &node->unreal_class, cy_json_read_string(reader, value, "class"));
    cy_json_read_declarations(reader, value, unreal, "parameters", &node->parameters);
    read_settings(reader, value, node);
    cy_json_read_pasted_node(reader, unreal, node);
    cy_json_read_pins(reader, value, node);
}

static void connect_nodes(cy_json_reader *reader, const json_t *nodes, const cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes)
        cy_json_read_wires_and_values(reader, json_array_get(nodes, node_index), node);
    // Inference reads the pins that the file lists, so those cannot wait.
    CY_EACH (cy_node, node, graph->nodes)
        if (json_object_get(json_array_get(nodes, node_index), "pins"))
            cy_node_restore_pasted(node);
}

static bool count_nodes(cy_json_reader *reader, const json_t *nodes) {
    size_t before = reader->node_count;
    reader->node_count += json_array_size(nodes);
    if (reader->node_count <= CY_MAX_NODES)
        return true;
    cy_place place = reader->place;
    place.line = cy_json_line_of(reader, json_array_get(nodes, CY_MAX_NODES - before));
    if (before <= CY_MAX_NODES)
        cy_report(reader->diagnostics, CY_ERROR, "limit", place, "there are more nodes than the limit of %d",
                  CY_MAX_NODES);
    return false;
}

void cy_json_read_nodes(cy_json_reader *reader, const json_t *nodes, cy_graph *graph, const char *path) {
    if (!count_nodes(reader, nodes))
        return;
    const json_t *positions = cy_json_get(reader, reader->layout, path, JSON_OBJECT);
    const json_t *leftovers =
        cy_json_get(reader, json_object_get(reader->unreal_graphs, path), "nodes", JSON_OBJECT);
    size_t errors = reader->diagnostics->errors;
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *value = json_array_get(nodes, i);
        cy_node *node = add_node(reader, value, graph);
        if (!node)
            continue;
        read_position(reader, json_object_get(positions, node->id), node);
        read_node(reader, value, cy_json_get(reader, leftovers, node->id, JSON_OBJECT), node);
        read_inner_graph(reader, json_object_get(value, "graph"), node, path);
    }
    // Wires to a node that was refused would only repeat its error.
    if (errors == reader->diagnostics->errors && graph->nodes.count == json_array_size(nodes))
        connect_nodes(reader, nodes, graph);
    reader->place.node = reader->place.node_id = NULL;
}
