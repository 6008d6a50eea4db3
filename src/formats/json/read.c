// A .bp.json file, down to its graphs. docs/file-format.md describes the format.
#include "base/suggestion.h"
#include "formats/formats.h"
#include "formats/json/print.h"
#include "formats/json/reader.h"

void cy_json_read_graph_body(cy_json_reader *reader, const json_t *value, cy_graph *graph, const char *path) {
    const char *outer = reader->place.graph;
    reader->place.graph = graph->name;
    const json_t *unreal = cy_json_get(reader, reader->unreal_graphs, path, JSON_OBJECT);
    graph->is_pure = cy_json_flag(reader, value, "pure");
    cy_json_read_declarations(reader, value, unreal, "inputs", &graph->inputs);
    cy_json_read_declarations(reader, value, unreal, "outputs", &graph->outputs);
    cy_json_read_declarations(reader, value, unreal, "locals", &graph->locals);
    cy_json_read_raw(reader, unreal, &graph->properties);
    cy_json_index_locals(&reader->scratch.heap, &reader->locals, graph);
    cy_json_read_nodes(reader, cy_json_get(reader, value, "nodes", JSON_ARRAY), graph, path);
    reader->place.graph = outer;
}

static void read_graph(cy_json_reader *reader, json_t *value) {
    static const struct graph_form {
        const char *key, *what, *keys;
        cy_graph_kind kind;
    } FORMS[] = {
        {"function", "a function", "function id pure inputs outputs locals nodes", CY_FUNCTION_GRAPH},
        {"macro", "a macro", "macro id inputs outputs locals nodes", CY_MACRO_GRAPH},
        {"events", "an event graph", "events id locals nodes", CY_EVENT_GRAPH},
    };
    const struct graph_form *form = FORMS;
    while (form->kind != CY_EVENT_GRAPH && !json_object_get(value, form->key))
        form++;
    if (!cy_json_is_record(reader, value, form->what, form->keys))
        return;
    const char *name = cy_json_required(reader, value, form->what, form->key);
    cy_graph *graph =
        name ? cy_edit_add_graph(reader->blueprint, form->kind, cy_json_read_name(reader, value, "id"), name)
             : NULL;
    reader->locals = (cy_table){0};
    if (graph)
        cy_json_read_graph_body(reader, value, graph, graph->id);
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
                                               cy_json_read_name(reader, value, "id"), name)
                           : NULL;
    if (!graph)
        return;
    const json_t *unreal = cy_json_get(reader, reader->unreal_graphs, graph->id, JSON_OBJECT);
    cy_json_read_declarations(reader, value, unreal, "parameters", &graph->inputs);
    cy_json_read_raw(reader, unreal, &graph->properties);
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
    const char *parent = cy_json_read_name(reader, root, "parent");
    if (parent || reader->blueprint->kind == CY_BLUEPRINT_CLASS)
        cy_edit_set_string(reader->blueprint, &reader->blueprint->parent, parent ? parent : "Actor");
    cy_json_read_names(reader, root, "aliases", &reader->blueprint->aliases);
    cy_json_read_names(reader, root, "interfaces", &reader->blueprint->interfaces);
    cy_json_read_declarations(reader, root, json_object_get(root, "unreal"), "variables",
                              &reader->blueprint->variables);
    read_defaults(reader, root);
    const json_t *dispatchers = cy_json_get(reader, root, "dispatchers", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(dispatchers); i++)
        read_dispatcher(reader, json_array_get(dispatchers, i));
    read_graphs(reader, root);
}

static void read_struct(cy_json_reader *reader, const json_t *root) {
    cy_json_read_names(reader, root, "formerNames", &reader->blueprint->former_names);
    cy_json_read_declarations(reader, root, json_object_get(root, "unreal"), "members",
                              &reader->blueprint->variables);
}

static void read_enumerator(cy_json_reader *reader, json_t *value) {
    cy_declaration enumerator = {.name = cy_json_limit_name(reader, json_string_value(value))};
    if (json_is_object(value) &&
        cy_json_is_record(reader, value, "an enumerator", "name label id formerNames"))
        enumerator = (cy_declaration){.name = cy_json_required(reader, value, "an enumerator", "name"),
                                      .id = cy_json_read_name(reader, value, "id"),
                                      .literal = cy_json_read_name(reader, value, "label")};
    else if (!json_string_length(value))
        cy_json_error(reader, "an enumerator must be a string that is not empty, or an object");
    cy_json_read_names(reader, value, "formerNames", &enumerator.former_names);
    if (enumerator.name)
        cy_edit_add_declaration(reader->blueprint, &reader->blueprint->variables, &enumerator);
}

static void read_enum(cy_json_reader *reader, const json_t *root) {
    cy_json_read_names(reader, root, "formerNames", &reader->blueprint->former_names);
    const json_t *enumerators = cy_json_get(reader, root, "enumerators", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(enumerators); i++)
        read_enumerator(reader, json_array_get(enumerators, i));
}

// Whether the key means something in this kind of file. If not, warns of what looks like a slip.
static bool is_own_key(cy_json_reader *reader, const char *key) {
    enum {
        STRUCTS = 1 << CY_BLUEPRINT_STRUCT,
        ENUMS = 1 << CY_BLUEPRINT_ENUM,
        ALL = 0xFF,
        CLASSES = ALL - STRUCTS - ENUMS
    };
    static const cy_json_word KEYS[] = {{"cyanotype", ALL},
                                        {"layout", ALL},
                                        {"unreal", ALL},
                                        {"members", STRUCTS},
                                        {"enumerators", ENUMS},
                                        {"parent", CLASSES},
                                        {"aliases", CLASSES},
                                        {"interfaces", CLASSES},
                                        {"variables", CLASSES},
                                        {"defaults", CLASSES},
                                        {"dispatchers", CLASSES},
                                        {"graphs", CLASSES},
                                        {"formerNames", STRUCTS | ENUMS}};
    cy_blueprint_kind kind = reader->blueprint->kind;
    if (cy_equal(key, cy_json_file_kinds[kind].word))
        return true;
    cy_suggestion near = cy_suggestion_for(key, reader->diagnostics);
    for (size_t i = 0; i < CY_COUNT(KEYS); i++) {
        bool applies = KEYS[i].value & (1U << kind), is_exact = cy_equal(key, KEYS[i].word);
        if (is_exact && applies)
            return true;
        if (is_exact)
            cy_report(reader->diagnostics, CY_WARNING, "unknown-key", reader->place,
                      "the key \"%s\" means nothing in this %s, and is ignored", key,
                      cy_json_file_kinds[kind].word);
        else if (applies)
            cy_suggest(&near, KEYS[i].word);
    }
    if (near.hint[0])
        cy_report(reader->diagnostics, CY_WARNING, "unknown-key", reader->place,
                  "the key \"%s\" is ignored%s", key, near.hint);
    return false;
}

static void keep_foreign_keys(cy_json_reader *reader, json_t *root) {
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const char *key = json_object_iter_key(at);
        if (is_own_key(reader, key))
            continue;
        cy_text text = {.heap = &reader->scratch.heap};
        if (cy_json_print(&text, json_object_iter_value(at), NULL))
            cy_edit_add_property(reader->blueprint, &reader->blueprint->foreign_keys, key, text.chars);
        else
            reader->scratch.heap.failed = true;
    }
}

static void read_contents(cy_json_reader *reader, json_t *root) {
    json_t *unreal = cy_json_get(reader, root, "unreal", JSON_OBJECT);
    reader->unreal_graphs = cy_json_get(reader, unreal, "graphs", JSON_OBJECT);
    reader->layout = cy_json_get(reader, root, "layout", JSON_OBJECT);
    cy_json_read_raw(reader, unreal, &reader->blueprint->properties);
    keep_foreign_keys(reader, root);
    cy_blueprint_kind kind = reader->blueprint->kind;
    (kind == CY_BLUEPRINT_STRUCT ? read_struct
     : kind == CY_BLUEPRINT_ENUM ? read_enum
                                 : read_class)(reader, root);
}

// For a key that is missing: the end of a message, if another is a slip for it.
static const char *slip_for(cy_json_reader *reader, const json_t *root, const char *key) {
    for (void *at = json_object_iter((json_t *)root); at; at = json_object_iter_next((json_t *)root, at)) {
        cy_suggestion near = cy_suggestion_for(json_object_iter_key(at), NULL);
        cy_suggest(&near, key);
        const char *ending =
            near.hint[0] ? cy_arena_format(&reader->scratch, ". It has \"%s\"%s", near.written, near.hint)
                         : NULL;
        if (ending)
            return ending;
    }
    return "";
}

bool cy_json_check_version(cy_json_reader *reader, const json_t *root, const char *what, const char *key,
                           int latest) {
    const json_t *value = json_object_get(root, key);
    double version = json_number_value(value);
    bool is_whole = version >= 1 && version <= INT32_MAX && version == (int32_t)version;
    if (!value)
        cy_json_error(reader, "this is not %s: it has no format version, such as \"%s\": %d%s", what, key,
                      latest, slip_for(reader, root, key));
    else if (!is_whole)
        cy_json_error(
            reader,
            "this is not %s: its format version must be a whole number from 1, with no quotes, such as \"%s\": %d",
            what, key, latest);
    else if (version > latest)
        cy_json_error(reader, "the file has format version %d, and this Cyanotype reads up to version %d",
                      (int)version, latest);
    return is_whole && version <= latest;
}

static void read_file(cy_json_reader *reader, cy_heap *heap, json_t *root) {
    const cy_json_word *kind = NULL;
    size_t kinds = 0;
    for (const cy_json_word *known = cy_json_file_kinds; known->word; known++)
        if (json_object_get(root, known->word))
            kind = known, kinds++;
    if (kinds != 1) {
        const char *slip = "";
        for (const cy_json_word *known = cy_json_file_kinds; !kinds && !*slip && known->word; known++)
            slip = slip_for(reader, root, known->word);
        cy_json_error(
            reader,
            "a file needs exactly one of \"class\", \"struct\", \"enum\", \"interface\" and \"library\"%s",
            slip);
        return;
    }
    const char *name = cy_json_required(reader, root, "the file", kind->word);
    if (!name)
        return;
    reader->blueprint = cy_blueprint_create(heap, (cy_blueprint_kind)kind->value, name, reader->place.file);
    if (reader->blueprint)
        read_contents(reader, root);
    if (!reader->blueprint || reader->blueprint->arena.heap.failed || reader->scratch.heap.failed)
        cy_report_out_of_memory(reader->diagnostics, reader->place);
}

cy_blueprint *cy_read_json(cy_heap *heap, const cy_source *source, cy_diagnostics *diagnostics) {
    cy_json_reader reader = {.diagnostics = diagnostics, .place = {.file = source->file}};
    cy_arena_init(&reader.scratch, heap);
    size_t errors = diagnostics->errors;
    json_t *root = cy_json_parse(&reader, source);
    if (root && cy_json_check_version(&reader, root, "a Blueprint", "cyanotype", CY_JSON_VERSION))
        read_file(&reader, heap, root);
    json_decref(root);
    cy_arena_free(&reader.scratch);
    if (diagnostics->errors == errors)
        return reader.blueprint;
    if (reader.blueprint)
        cy_blueprint_destroy(reader.blueprint);
    return NULL;
}
