// Objects to nodes.
#include "base/limits.h"
#include "formats/unreal/reader.h"
#include "nodes/catalog.h"

bool cy_unreal_keep(cy_unreal_reader *reader, cy_properties *properties, cy_span key, cy_span value) {
    return cy_edit_add_property(reader->blueprint, properties, cy_span_copy(reader->arena, key),
                                cy_span_copy(reader->arena, value));
}

bool cy_unreal_keep_object(cy_unreal_reader *reader, cy_properties *properties,
                           const cy_unreal_object *object) {
    cy_text text = {.heap = &reader->arena->heap};
    cy_unreal_object_write(&text, object);
    return cy_edit_add_property(reader->blueprint, properties, CY_UNREAL_OBJECT, cy_text_string(&text));
}

// A plug-in's node may be called anything.
static bool is_node(const cy_unreal_object *object) {
    return cy_unreal_is_k2_node(object->class_name) || cy_starts_with(object->class_name, "EdGraphNode") ||
           cy_unreal_property(object, CY_UNREAL_PIN).length || cy_unreal_property(object, "Pins(0)").length;
}

static int32_t coordinate(cy_span value) {
    int64_t number = cy_unreal_integer(value);
    return (int32_t)(number < INT32_MIN ? INT32_MIN : number > INT32_MAX ? INT32_MAX : number);
}

static bool read_statement(cy_unreal_reader *reader, cy_node *node, cy_span key, cy_span value) {
    cy_span rest = key;
    if (cy_span_is(key, CY_UNREAL_PIN) ||
        (cy_span_skip(&rest, "LocalVariables(") && cy_unreal_is_entry(node)))
        return true;
    if (cy_span_is(key, "NodePosX"))
        node->x = coordinate(value);
    else if (cy_span_is(key, "NodePosY"))
        node->y = coordinate(value);
    else if (cy_span_is(key, "NodeComment"))
        node->comment = cy_blueprint_string(reader->blueprint, cy_unreal_string(reader->arena, value));
    else if ((cy_span_is(key, "EnabledState") && cy_span_is(cy_unreal_unquoted(value), "Disabled")) ||
             (cy_span_is(key, "bIsNodeEnabled") && !cy_unreal_is_true(value)))
        node->is_disabled = true;
    else
        return cy_unreal_keep(reader, &node->properties, key, value);
    return true;
}

bool cy_unreal_read_graph(cy_unreal_reader *reader, const cy_unreal_object *object, cy_graph *graph) {
    cy_table children = cy_unreal_index_children(reader->arena, object);
    cy_unreal_object listed = {0};
    for (const cy_unreal_statement *statement = object->statements; statement; statement = statement->next) {
        if (cy_unreal_is_element(statement->key, "Nodes")) {
            cy_unreal_object *node = cy_unreal_take_referent(reader->arena, &children, statement->value);
            if (node && !CY_PUSH(&reader->arena->heap, listed.children, node))
                return false;
        } else if (!cy_span_is(statement->key, "Schema") &&
                   !cy_unreal_keep(reader, &graph->properties, statement->key, statement->value)) {
            return false;
        }
    }
    // An export also holds nodes that were deleted.
    const cy_unreal_object *owner = listed.children.count || reader->is_in_asset ? &listed : object;
    return cy_unreal_check_editor(&reader->input, owner) &&
           cy_unreal_read_nodes(reader, owner, graph, &graph->properties);
}

static bool read_sub_object(cy_unreal_reader *reader, cy_node *node, const cy_unreal_object *object) {
    if (!cy_equal(object->class_name, "EdGraph") || node->inner)
        return cy_unreal_keep_object(reader, &node->properties, object);
    node->inner = cy_edit_add_graph(reader->blueprint, CY_COLLAPSED_GRAPH, NULL, object->name);
    return node->inner && cy_unreal_read_graph(reader, object, node->inner) &&
           cy_unreal_finish_graph(reader, node->inner);
}

// NULL unless it is a kind of node that only we have.
static const cy_node_class *own_class_of(const cy_unreal_object *object) {
    bool is_own = cy_starts_with(object->class_name, CY_UNREAL_OWN_NODE);
    const cy_node_class *cls =
        is_own ? cy_node_class_named(object->class_name + strlen(CY_UNREAL_OWN_NODE)) : NULL;
    return cls && !cls->unreal_class ? cls : NULL;
}

static const cy_node_class *class_of(cy_unreal_reader *reader, const cy_unreal_object *object) {
    if (own_class_of(object))
        return own_class_of(object);
    if (!cy_equal(object->class_name, "K2Node_Tunnel"))
        return cy_node_class_of_unreal(object->class_name, cy_unreal_standard_macro(reader, object));
    return cy_node_class_named(cy_unreal_is_true(cy_unreal_property(object, "bCanHaveOutputs")) ? "Entry"
                                                                                                : "Return");
}

static bool read_node(cy_unreal_reader *reader, cy_graph *graph, cy_unreal_object *object) {
    if (++reader->node_count > CY_MAX_NODES)
        return cy_file_fail(&reader->input, "limit", object->line,
                            "there are more nodes than the limit of %d", CY_MAX_NODES);
    if (!cy_unreal_modernise(reader, object))
        return false;
    const cy_node_class *cls = class_of(reader, object);
    const char *name = object->name[0] ? object->name : object->class_name;
    cy_node *node = cy_edit_add_node(graph, cls, name, name); // Its id waits until its graph is known
    cy_unreal_node *read = CY_NEW(reader->arena, cy_unreal_node);
    if (!node || !read)
        return false;
    *read = (cy_unreal_node){.node = node, .object = object, .index = graph->nodes.count - 1, .group = read};
    node->scratch = read;
    node->unreal_class = cy_blueprint_string(reader->blueprint, object->class_path);
    node->line = object->line;
    node->has_position = true;
    bool ok = object->export_path.length == 0 ||
              cy_unreal_keep(reader, &node->properties, cy_span_of("ExportPath"), object->export_path);
    CY_EACH (const cy_unreal_object, child, object->children)
        ok = ok && read_sub_object(reader, node, child);
    for (const cy_unreal_statement *statement = object->statements; ok && statement;
         statement = statement->next)
        ok = read_statement(reader, node, statement->key, statement->value);
    return ok && cy_unreal_read_pins(reader, node, object) && cy_unreal_read_target(reader, node, object);
}

bool cy_unreal_read_nodes(cy_unreal_reader *reader, const cy_unreal_object *owner, cy_graph *graph,
                          cy_properties *others) {
    CY_EACH (cy_unreal_object, object, owner->children)
        if (!(is_node(object) ? read_node(reader, graph, object)
                              : cy_unreal_keep_object(reader, others, object)))
            return false;
    return cy_unreal_read_wires(reader, graph);
}

void cy_unreal_release_nodes(const cy_graph *graph) {
    CY_EACH (cy_node, node, graph->nodes) {
        node->scratch = NULL;
        CY_EACH (cy_pin, pin, node->pins)
            pin->scratch = NULL;
        if (node->inner)
            cy_unreal_release_nodes(node->inner);
    }
}
