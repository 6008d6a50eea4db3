// A .bp.json file, down to its graphs. docs/file-format.md describes the format.
#include "formats/formats.h"
#include "formats/json/reader.h"

#include <string.h>

void cy_json_read_graph_body(cy_json_reader *reader, const json_t *value, cy_graph *graph) {
    const char *outer = reader->place.graph;
    reader->place.graph = graph->name;
    graph->is_pure = cy_json_flag(reader, value, "pure");
    cy_json_read_declarations(reader, value, "inputs", &graph->inputs);
    cy_json_read_declarations(reader, value, "outputs", &graph->outputs);
    cy_json_read_declarations(reader, value, "locals", &graph->locals);
    cy_json_read_nodes(reader, cy_json_get(reader, value, "nodes", JSON_ARRAY), graph);
    reader->place.graph = outer;
}

static void read_graph(cy_json_reader *reader, json_t *value) {
    static const struct graph_form {
        const char *key, *what, *keys;
        cy_graph_kind kind;
    } FORMS[] = {
        {"function", "a function", "function id pure inputs outputs locals nodes", CY_FUNCTION_GRAPH},
        {"macro", "a macro", "macro id inputs outputs nodes", CY_MACRO_GRAPH},
        {"events", "an event graph", "events id nodes", CY_EVENT_GRAPH},
    };
    const struct graph_form *form = FORMS;
    while (form->kind != CY_EVENT_GRAPH && !json_object_get(value, form->key))
        form++;
    if (!cy_json_is_record(reader, value, form->what, form->keys))
        return;
    const char *name = cy_json_required(reader, value, form->what, form->key);
    cy_graph *graph =
        name ? cy_edit_add_graph(reader->blueprint, form->kind, cy_json_string(reader, value, "id"), name)
             : NULL;
    reader->locals = (cy_table){0};
    if (graph)
        cy_json_read_graph_body(reader, value, graph);
}

static void read_graphs(cy_json_reader *reader, const json_t *root) {
    const json_t *graphs = cy_json_get(reader, root, "graphs", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(graphs); i++)
        read_graph(reader, json_array_get(graphs, i));
}

static void read_dispatcher(cy_json_reader *reader, json_t *value) {
    if (!cy_json_is_record(reader, value, "a dispatcher", "name id parameters"))
        return;
    const char *name = cy_json_required(reader, value, "a dispatcher", "name");
    cy_graph *graph = name ? cy_edit_add_graph(reader->blueprint, CY_DISPATCHER_GRAPH,
                                               cy_json_string(reader, value, "id"), name)
                           : NULL;
    if (graph)
        cy_json_read_declarations(reader, value, "parameters", &graph->inputs);
}

static void read_names(cy_json_reader *reader, const json_t *root, const char *key, cy_names *list) {
    const json_t *names = cy_json_get(reader, root, key, JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name || !*name)
            cy_json_error(reader, "item %zu of \"%s\" must be a name", i + 1, key);
        else if ((name = cy_blueprint_string(reader->blueprint, name)))
            CY_EDIT_APPEND(reader->blueprint, *list, name);
    }
}

static void read_defaults(cy_json_reader *reader, const json_t *root) {
    json_t *defaults = cy_json_get(reader, root, "defaults", JSON_OBJECT);
    for (void *at = json_object_iter(defaults); at; at = json_object_iter_next(defaults, at)) {
        cy_declaration inherited = {.name = json_object_iter_key(at)};
        inherited.literal = cy_json_literal(reader, json_object_iter_value(at), inherited.name);
        cy_edit_add_declaration(reader->blueprint, &reader->blueprint->variables, &inherited);
    }
}

static void read_class(cy_json_reader *reader, const json_t *root) {
    const char *parent = cy_json_string(reader, root, "parent");
    cy_edit_set_string(reader->blueprint, &reader->blueprint->parent, parent ? parent : "Actor");
    read_names(reader, root, "interfaces", &reader->blueprint->interfaces);
    cy_json_read_declarations(reader, root, "variables", &reader->blueprint->variables);
    read_defaults(reader, root);
    const json_t *dispatchers = cy_json_get(reader, root, "dispatchers", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(dispatchers); i++)
        read_dispatcher(reader, json_array_get(dispatchers, i));
    read_graphs(reader, root);
}

static void read_struct(cy_json_reader *reader, const json_t *root) {
    cy_json_read_declarations(reader, root, "members", &reader->blueprint->variables);
}

static void read_enumerator(cy_json_reader *reader, json_t *value) {
    cy_declaration enumerator = {.name = json_string_value(value)};
    if (json_is_object(value) && cy_json_is_record(reader, value, "an enumerator", "name label id"))
        enumerator = (cy_declaration){.name = cy_json_required(reader, value, "an enumerator", "name"),
                                      .id = cy_json_string(reader, value, "id"),
                                      .literal = cy_json_string(reader, value, "label")};
    else if (!enumerator.name)
        cy_json_error(reader, "an enumerator must be a string or an object");
    if (enumerator.name)
        cy_edit_add_declaration(reader->blueprint, &reader->blueprint->variables, &enumerator);
}

static void read_enum(cy_json_reader *reader, const json_t *root) {
    const json_t *enumerators = cy_json_get(reader, root, "enumerators", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(enumerators); i++)
        read_enumerator(reader, json_array_get(enumerators, i));
}

static const struct file_kind {
    const char *key;
    cy_blueprint_kind kind;
    void (*read)(cy_json_reader *reader, const json_t *root);
} FILE_KINDS[] = {
    {"class", CY_BLUEPRINT_CLASS, read_class},      {"struct", CY_BLUEPRINT_STRUCT, read_struct},
    {"enum", CY_BLUEPRINT_ENUM, read_enum},         {"interface", CY_BLUEPRINT_INTERFACE, read_graphs},
    {"library", CY_BLUEPRINT_LIBRARY, read_graphs},
};

static bool check_version(cy_json_reader *reader, const json_t *root) {
    json_int_t version = json_integer_value(json_object_get(root, "cyanotype"));
    if (version < 1)
        cy_json_error(reader, "this is not a Blueprint: it has no format version, such as \"cyanotype\": %d",
                      CY_JSON_VERSION);
    if (version > CY_JSON_VERSION)
        cy_json_error(reader,
                      "the file has format version %" JSON_INTEGER_FORMAT
                      ", and this Cyanotype reads up to version %d",
                      version, CY_JSON_VERSION);
    return version >= 1 && version <= CY_JSON_VERSION;
}

static void read_file(cy_json_reader *reader, cy_heap *heap, const json_t *root) {
    const struct file_kind *kind = NULL;
    size_t kinds = 0;
    for (size_t i = 0; i < CY_COUNT(FILE_KINDS); i++)
        if (json_object_get(root, FILE_KINDS[i].key))
            kind = &FILE_KINDS[i], kinds++;
    if (kinds != 1) {
        cy_json_error(
            reader,
            "a file needs exactly one of \"class\", \"struct\", \"enum\", \"interface\" and \"library\"");
        return;
    }
    const char *name = cy_json_required(reader, root, "the file", kind->key);
    if (!name)
        return;
    reader->blueprint = cy_blueprint_create(heap, kind->kind, name, reader->place.file);
    if (reader->blueprint)
        kind->read(reader, root);
    if (!reader->blueprint || reader->blueprint->arena.heap.failed || reader->scratch.heap.failed)
        cy_report_out_of_memory(reader->diagnostics, reader->place);
}

cy_blueprint *cy_read_json(cy_heap *heap, const cy_source *source, cy_diagnostics *diagnostics) {
    cy_json_reader reader = {.diagnostics = diagnostics, .place = {.file = source->file}};
    cy_arena_init(&reader.scratch, heap);
    size_t errors = diagnostics->errors;
    json_error_t error;
    json_t *root = json_loadb(source->bytes, source->size, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        reader.place.line = error.line > 0 ? (uint32_t)error.line : 0;
        cy_json_error(&reader, "%s", error.text);
    } else if (check_version(&reader, root)) {
        read_file(&reader, heap, root);
    }
    json_decref(root);
    cy_arena_free(&reader.scratch);
    if (diagnostics->errors == errors)
        return reader.blueprint;
    if (reader.blueprint)
        cy_blueprint_destroy(reader.blueprint);
    return NULL;
}
