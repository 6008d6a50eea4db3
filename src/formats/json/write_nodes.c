// A node's line.
#include "formats/json/writer.h"
#include "graph/rebuild.h"

// With the name and id that its declaration has today.
static cy_reference current_target(const cy_json_writer *writer, const cy_node *node) {
    cy_reference target = cy_node_declared_target(writer->scope, node);
    if (cy_equal_folded(target.name, node->target.name))
        target.name = node->target.name;
    return target.name ? target : node->target;
}

static void put_target(cy_json_writer *writer, json_t *object, const cy_node *node) {
    cy_reference target = current_target(writer, node);
    cy_role role = node->cls->role;
    bool would_be_misread =
        cy_role_is_variable(role) && !target.is_local && cy_json_names_local(&writer->locals, target.name);
    const char *name = target.name;
    if (cy_equal(node->cls->name, "Event") && !target.owner) {
        would_be_misread = cy_json_long_event_name(name) != name;
        name = cy_json_short_event_name(name);
    }
    cy_json_put_string(writer, object, "target", name, NULL);
    cy_json_put_string(writer, object, "targetId", target.id, target.name);
    cy_json_put_string(writer, object, "owner", !target.owner && would_be_misread ? "self" : target.owner,
                       NULL);
}

static json_t *json_of_setting(cy_json_writer *writer, const char *value) {
    if (cy_equal(value, "True") || cy_equal(value, "False"))
        return json_boolean(*value == 'T');
    return cy_equal(value, "true") || cy_equal(value, "false") ? json_string(value)
                                                               : cy_json_of_literal(writer, value, NULL);
}

static void put_properties(cy_json_writer *writer, json_t *object, json_t *unreal, const cy_node *node) {
    json_t *settings = json_object(), *raw = json_object();
    CY_EACH (const cy_property, property, node->properties) {
        if (cy_json_is_setting(node, property) && !json_object_get(settings, property->key))
            cy_json_put(writer, settings, property->key, json_of_setting(writer, property->value));
        else
            cy_json_put_property(writer, raw, property);
    }
    cy_json_put_filled(writer, object, "settings", settings);
    cy_json_put_filled(writer, unreal, "raw", raw);
}

static json_t *json_of_inner_graph(cy_json_writer *writer, const cy_node *node, const char *path) {
    json_t *object = json_object();
    cy_json_put_string(writer, object, "name", node->inner->name, node->id);
    cy_json_put_graph_body(writer, object, node->inner,
                           cy_arena_format(&writer->arena, "%s.%s", path, node->id));
    return object;
}

json_t *cy_json_of_node(cy_json_writer *writer, const cy_node *node, json_t *unreal, const char *path) {
    json_t *object = json_object();
    cy_json_put_string(writer, object, "id", node->id, NULL);
    cy_json_put_string(writer, object, "node", node->cls->name, NULL);
    if (!node->cls->unreal_class)
        cy_json_put_string(writer, object, "class", node->unreal_class, NULL);
    put_target(writer, object, node);
    if (node->is_disabled)
        cy_json_put(writer, object, "disabled", json_true());
    cy_json_put_pasted_node(writer, unreal, node);
    cy_json_put_declarations(writer, object, unreal, "parameters", &node->parameters, false);
    put_properties(writer, object, unreal, node);
    cy_json_put_pins(writer, object, node);
    cy_json_put_string(writer, object, "comment", node->comment, NULL);
    if (node->inner)
        cy_json_put(writer, object, "graph", json_of_inner_graph(writer, node, path));
    return object;
}
