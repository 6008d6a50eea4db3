// A whole .bp.json file, down to its graphs.
#include "formats/json/writer.h"

static json_t *tall_array(cy_json_writer *writer) {
    return cy_json_tall(writer, json_array());
}

static json_t *tall_object(cy_json_writer *writer) {
    return cy_json_tall(writer, json_object());
}

// Graphs that share an id are an error, and must not disturb the rest of the file.
static void put_section(cy_json_writer *writer, json_t *sections, const char *path, json_t *section) {
    while (path && json_object_get(sections, path))
        path = cy_arena_format(&writer->arena, "%s.", path);
    cy_json_put_filled(writer, sections, path, section);
}

void cy_json_put_graph_body(cy_json_writer *writer, json_t *object, const cy_graph *graph, const char *path) {
    if (!path)
        return;
    json_t *unreal = json_object();
    if (graph->is_pure)
        cy_json_put(writer, object, "pure", json_true());
    cy_json_put_declarations(writer, object, unreal, "inputs", &graph->inputs, true);
    cy_json_put_declarations(writer, object, unreal, "outputs", &graph->outputs, true);
    cy_json_put_declarations(writer, object, unreal, "locals", &graph->locals, true);
    cy_json_put_properties(writer, unreal, &graph->properties);
    cy_json_index_locals(&writer->arena.heap, &writer->locals, graph);
    json_t *nodes = tall_array(writer), *leftovers = tall_object(writer), *places = tall_object(writer);
    CY_EACH (const cy_node, node, graph->nodes) {
        json_t *leftover = json_object();
        cy_json_append(writer, nodes, cy_json_of_node(writer, node, leftover, path));
        cy_json_put_filled(writer, leftovers, node->id, leftover);
        if (node->has_position && !writer->is_draft)
            cy_json_put(writer, places, node->id, json_pack("[ii]", (int)node->x, (int)node->y));
    }
    cy_json_put_filled(writer, object, "nodes", nodes);
    cy_json_put_filled(writer, unreal, "nodes", leftovers);
    put_section(writer, writer->layout, path, places);
    put_section(writer, writer->unreal_graphs, path, unreal);
}

static json_t *json_of_dispatcher(cy_json_writer *writer, const cy_graph *graph) {
    json_t *object = json_object(), *unreal = json_object();
    cy_json_put_string(writer, object, "name", graph->name, NULL);
    cy_json_put_string(writer, object, "id", graph->id, graph->name);
    cy_json_put_declarations(writer, object, unreal, "parameters", &graph->inputs, false);
    cy_json_put_properties(writer, unreal, &graph->properties);
    put_section(writer, writer->unreal_graphs, graph->id, unreal);
    return object;
}

static json_t *json_of_graph(cy_json_writer *writer, const cy_graph *graph) {
    json_t *object = json_object();
    const char *key = graph->kind == CY_FUNCTION_GRAPH ? "function"
                      : graph->kind == CY_MACRO_GRAPH  ? "macro"
                                                       : "events";
    cy_json_put_string(writer, object, key, graph->name, NULL);
    cy_json_put_string(writer, object, "id", graph->id, graph->name);
    writer->locals = (cy_table){0};
    cy_json_put_graph_body(writer, object, graph, graph->id);
    return object;
}

static void put_graphs(cy_json_writer *writer, json_t *root, const cy_blueprint *blueprint) {
    json_t *dispatchers = tall_array(writer), *graphs = tall_array(writer);
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        if (graph->kind == CY_DISPATCHER_GRAPH)
            cy_json_append(writer, dispatchers, json_of_dispatcher(writer, graph));
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        if (graph->kind != CY_DISPATCHER_GRAPH)
            cy_json_append(writer, graphs, json_of_graph(writer, graph));
    cy_json_put_filled(writer, root, "dispatchers", dispatchers);
    cy_json_put_filled(writer, root, "graphs", graphs);
}

static json_t *json_of_defaults(cy_json_writer *writer, const cy_blueprint *blueprint) {
    json_t *defaults = tall_object(writer);
    CY_EACH (const cy_declaration, inherited, blueprint->variables)
        if (!inherited->type && inherited->literal)
            cy_json_put(writer, defaults, inherited->name,
                        cy_json_of_literal(writer, inherited->literal, NULL));
    return defaults;
}

static json_t *json_of_enumerator(cy_json_writer *writer, const cy_declaration *enumerator) {
    if (!enumerator->literal && !enumerator->former_names.count && cy_equal(enumerator->id, enumerator->name))
        return json_string(enumerator->name);
    json_t *object = json_object();
    cy_json_put_identity(writer, object, enumerator);
    cy_json_put_string(writer, object, "label", enumerator->literal, NULL);
    return object;
}

static void put_contents(cy_json_writer *writer, json_t *root, json_t *unreal,
                         const cy_blueprint *blueprint) {
    cy_json_put_names(writer, root, "formerNames", &blueprint->former_names);
    if (blueprint->kind == CY_BLUEPRINT_STRUCT) {
        cy_json_put_declarations(writer, root, unreal, "members", &blueprint->variables, true);
    } else if (blueprint->kind == CY_BLUEPRINT_ENUM) {
        json_t *enumerators = tall_array(writer);
        CY_EACH (const cy_declaration, enumerator, blueprint->variables)
            cy_json_append(writer, enumerators, json_of_enumerator(writer, enumerator));
        cy_json_put_filled(writer, root, "enumerators", enumerators);
    } else {
        cy_json_put_string(writer, root, "parent", blueprint->parent,
                           blueprint->kind == CY_BLUEPRINT_CLASS ? "Actor" : NULL);
        cy_json_put_names(writer, root, "aliases", &blueprint->aliases);
        cy_json_put_names(writer, root, "interfaces", &blueprint->interfaces);
        cy_json_put_declarations(writer, root, unreal, "variables", &blueprint->variables, true);
        cy_json_put_filled(writer, root, "defaults", json_of_defaults(writer, blueprint));
        put_graphs(writer, root, blueprint);
    }
}

static void put_foreign_keys(cy_json_writer *writer, json_t *root, const cy_blueprint *blueprint) {
    CY_EACH (const cy_property, foreign, blueprint->foreign_keys) {
        json_t *value = json_loads(foreign->value, JSON_DECODE_ANY, NULL);
        bool is_container = json_is_array(value) || json_is_object(value);
        cy_json_put(writer, root, foreign->key, is_container ? cy_json_tall(writer, value) : value);
    }
}

void cy_json_write_file(cy_json_writer *writer, cy_text *text) {
    const cy_blueprint *blueprint = writer->scope->blueprint;
    writer->tall = (cy_table){0};
    json_t *root = tall_object(writer), *unreal = tall_object(writer);
    writer->layout = tall_object(writer);
    writer->unreal_graphs = tall_object(writer);
    cy_json_put(writer, root, "cyanotype", json_integer(CY_JSON_VERSION));
    cy_json_put_string(writer, root, cy_json_file_kinds[blueprint->kind].word, blueprint->name, NULL);
    put_contents(writer, root, unreal, blueprint);
    put_foreign_keys(writer, root, blueprint);
    cy_json_put_properties(writer, unreal, &blueprint->properties);
    cy_json_put_filled(writer, unreal, "graphs", writer->unreal_graphs);
    cy_json_put_filled(writer, root, "layout", writer->layout);
    cy_json_put_filled(writer, root, "unreal", unreal);
    if (!writer->arena.heap.failed && !cy_json_print(text, root, &writer->tall))
        writer->arena.heap.failed = true;
    cy_text_add_char(text, '\n');
    json_decref(root);
}
