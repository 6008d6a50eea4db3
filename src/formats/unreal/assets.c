// Exports of a whole Blueprint, and the lines that declare one variable or graph.
#include "formats/conflicts.h"
#include "formats/unreal/reader.h"

typedef struct graph_sort {
    const char *list, *type; // What an export lists it in, and its GraphType
    cy_graph_kind kind;
} graph_sort;

static const graph_sort SORTS[] = {
    {"UbergraphPages", "GT_Ubergraph", CY_EVENT_GRAPH},
    {"FunctionGraphs", "GT_Function", CY_FUNCTION_GRAPH},
    {"MacroGraphs", "GT_Macro", CY_MACRO_GRAPH},
    {"DelegateSignatureGraphs", "Dispatcher", CY_DISPATCHER_GRAPH},
};

const char *cy_unreal_graph_type(cy_graph_kind kind) {
    size_t i = 0;
    while (i + 1 < CY_COUNT(SORTS) && SORTS[i].kind != kind)
        i++;
    return SORTS[i].type;
}

static bool read_listed_graph(cy_unreal_reader *reader, const cy_table *children, cy_graph_kind kind,
                              cy_span reference, uint32_t line) {
    if (cy_unreal_is_blank(reference))
        return true;
    const cy_unreal_object *object = cy_unreal_referent(reader->arena, children, reference);
    if (!object)
        return cy_file_fail(&reader->input, "syntax", line, "the graph %s is listed, but is not in the text",
                            cy_span_copy(reader->arena, reference));
    if (cy_unreal_find_graph(reader, object->name))
        return true;
    cy_graph *graph = cy_unreal_add_graph(reader, kind, object->name);
    return graph && cy_unreal_read_graph(reader, object, graph);
}

static bool read_interface(cy_unreal_reader *reader, const cy_table *children,
                           const cy_unreal_statement *statement) {
    const char *reference =
        cy_unreal_reference(reader->arena, cy_unreal_field(statement->value, "Interface"));
    const char *name = cy_blueprint_string(reader->blueprint, cy_unreal_class_name(reader->arena, reference));
    if (name && !CY_EDIT_APPEND(reader->blueprint, reader->blueprint->interfaces, name))
        return false;
    cy_span graphs = cy_unreal_items(cy_unreal_field(statement->value, "Graphs"));
    for (cy_unreal_item item; cy_unreal_next_item(&graphs, &item);)
        if (!read_listed_graph(reader, children, CY_FUNCTION_GRAPH, item.value, statement->line))
            return false;
    return true;
}

// These describe the editor's windows and the compiler's output, which are not carried over.
static bool is_derived(cy_span key) {
    static const char *const PREFIXES[] = {"LastEditedDocuments",
                                           "ThumbnailInfo",
                                           "GeneratedClass",
                                           "SkeletonGeneratedClass",
                                           "bLegacy",
                                           "SearchGuid",
                                           "BlueprintSystemVersion",
                                           "IntermediateGeneratedGraphs",
                                           "EventGraphs",
                                           "CategorySorting"};
    for (size_t i = 0; i < CY_COUNT(PREFIXES); i++)
        if (cy_span_skip(&key, PREFIXES[i]))
            return true;
    return false;
}

static bool read_conflicts(cy_unreal_reader *reader, const cy_unreal_statement *statement) {
    const char *json = cy_unreal_string(reader->arena, statement->value);
    if (!cy_conflicts_are_json(json))
        return cy_file_fail(&reader->input, "syntax", statement->line, CY_CONFLICTS_FIELD " is damaged");
    return cy_edit_add_property(reader->blueprint, &reader->blueprint->foreign_keys, CY_CONFLICTS_KEY, json);
}

static bool read_class_statement(cy_unreal_reader *reader, const cy_table *children,
                                 const cy_unreal_statement *statement) {
    cy_blueprint *blueprint = reader->blueprint;
    cy_span key = statement->key, value = statement->value;
    for (size_t i = 0; i < CY_COUNT(SORTS); i++)
        if (cy_unreal_is_element(key, SORTS[i].list))
            return read_listed_graph(reader, children, SORTS[i].kind, value, statement->line);
    if (cy_unreal_is_element(key, "NewVariables"))
        return cy_unreal_read_member(reader, value, statement->line);
    if (cy_unreal_is_element(key, "ImplementedInterfaces"))
        return read_interface(reader, children, statement);
    if (cy_unreal_is_element(key, "Aliases"))
        return cy_unreal_add_alias(reader, cy_unreal_string(reader->arena, value));
    if (cy_span_is(key, CY_CONFLICTS_FIELD))
        return read_conflicts(reader, statement);
    if (cy_span_is(key, "ParentClass")) {
        const char *parent = cy_unreal_class_name(reader->arena, cy_unreal_reference(reader->arena, value));
        return !parent || cy_edit_set_string(blueprint, &blueprint->parent, parent);
    }
    if (cy_span_is(key, "BlueprintType")) {
        const char *type = cy_unreal_string(reader->arena, value);
        if (cy_equal(type, "BPTYPE_Interface"))
            blueprint->kind = CY_BLUEPRINT_INTERFACE;
        else if (cy_ends_with(type, "Library"))
            blueprint->kind = CY_BLUEPRINT_LIBRARY;
        if (blueprint->kind != CY_BLUEPRINT_CLASS)
            return true;
    }
    return cy_span_is(key, "Name") || is_derived(key) ||
           cy_unreal_keep(reader, &blueprint->properties, key, value);
}

// It is written back on its own, where an object needs a class.
static bool keep_part(cy_unreal_reader *reader, cy_unreal_object part) {
    if (!part.class_path[0]) {
        const char *header = cy_arena_format(reader->arena, "%.*s Class=/Script/CoreUObject.Object",
                                             (int)part.header.length, part.header.chars);
        if (!header)
            return false;
        part.header = cy_span_of(header);
    }
    return cy_unreal_keep_object(reader, &reader->blueprint->properties, &part);
}

bool cy_unreal_read_class(cy_unreal_reader *reader, const cy_unreal_object *asset) {
    cy_table children = cy_unreal_index_children(reader->arena, asset);
    reader->is_in_asset = true;
    for (const cy_unreal_statement *statement = asset->statements; statement; statement = statement->next)
        if (!read_class_statement(reader, &children, statement))
            return false;
    reader->is_in_asset = false;
    if (reader->blueprint->kind != CY_BLUEPRINT_CLASS)
        reader->blueprint->parent = NULL;
    // Unlisted graphs are the compiler's. Timelines, curves and components are the author's.
    CY_EACH (const cy_unreal_object, child, asset->children)
        if (!cy_ends_with(child->class_name, "Graph") && !cy_ends_with(child->class_name, "ThumbnailInfo") &&
            !keep_part(reader, *child))
            return false;
    return true;
}

static bool read_signature(cy_unreal_reader *reader, const cy_unreal_object *line, cy_graph *graph) {
    graph->is_pure = cy_unreal_is_true(cy_unreal_property(line, "bIsPure"));
    for (const cy_unreal_statement *statement = line->statements; statement; statement = statement->next) {
        cy_span key = statement->key;
        bool is_read = cy_span_is(key, "GraphName") || cy_span_is(key, "GraphType") ||
                       cy_span_is(key, "bIsPure") || cy_unreal_is_element(key, "Inputs") ||
                       cy_unreal_is_element(key, "Outputs") || cy_unreal_is_element(key, "LocalVariables");
        if (!is_read && !cy_unreal_keep(reader, &graph->properties, key, statement->value))
            return false;
    }
    return cy_unreal_read_variables(reader, line, "Inputs", &graph->inputs) &&
           cy_unreal_read_variables(reader, line, "Outputs", &graph->outputs) &&
           cy_unreal_read_variables(reader, line, "LocalVariables", &graph->locals) &&
           cy_table_put(&reader->arena->heap, &reader->awaited, cy_key_of_pointer(graph), graph);
}

bool cy_unreal_read_graph_line(cy_unreal_reader *reader, const cy_unreal_object *line) {
    const char *name = cy_unreal_string(reader->arena, cy_unreal_property(line, "GraphName"));
    cy_span type = cy_unreal_unquoted(cy_unreal_property(line, "GraphType"));
    const graph_sort *sort = type.length ? NULL : &SORTS[1];
    for (size_t i = 0; i < CY_COUNT(SORTS); i++)
        if (cy_span_is(type, SORTS[i].type))
            sort = &SORTS[i];
    if (!sort)
        return cy_file_fail(
            &reader->input, "not-a-blueprint", line->line, "%s is %s, not a Blueprint graph", name,
            cy_span_is(type, "GT_Animation") ? "an animation graph" : cy_span_copy(reader->arena, type));
    if (!cy_unreal_check_name(&reader->input, name, line->line))
        return false;
    if (!name[0])
        return cy_file_fail(&reader->input, "syntax", line->line, "%s has no GraphName", line->class_name);
    cy_graph *graph = cy_unreal_add_graph(reader, sort->kind, name);
    if (!graph)
        return false;
    if (cy_equal(line->class_name, CY_UNREAL_SIGNATURE_LINE))
        return read_signature(reader, line, graph);
    cy_unreal_object *nodes = CY_NEW(reader->arena, cy_unreal_object);
    const char *text = cy_unreal_string(reader->arena, cy_unreal_property(line, "NodesString"));
    return nodes && cy_unreal_parse(&reader->input, cy_span_of(text), line->line, nodes) &&
           cy_unreal_check_editor(&reader->input, nodes) &&
           cy_unreal_read_nodes(reader, nodes, graph, &graph->properties);
}
