// Graphs and nodes as objects.
#include "formats/unreal/write.h"

#include "base/limits.h"
#include "formats/unreal/writer.h"
#include "graph/macros.h"

static const char *class_name_of(cy_unreal_writer *writer, const cy_node *node) {
    if (node->unreal_class)
        return cy_unreal_short_name(writer->arena, node->unreal_class);
    if (cy_node_is_tunnel(node))
        return "K2Node_Tunnel";
    const cy_function *function =
        cy_equal(node->cls->unreal_class, "K2Node_CallFunction") ? cy_unreal_callee(writer, node) : NULL;
    if (function && cy_equal(function->owner, "KismetArrayLibrary"))
        return "K2Node_CallArrayFunction";
    if (!node->cls->unreal_class && writer->is_excerpt)
        return cy_unreal_format(writer, CY_UNREAL_OWN_NODE "%s", node->cls->name);
    return node->cls->unreal_class;
}

// Early text has no modules. Unreal looks up by name the classes that we cannot place.
static const char *class_path_of(cy_unreal_writer *writer, const cy_node *node, const char *class_name) {
    if (node->unreal_class && (strchr(node->unreal_class, '.') || !node->cls->unreal_class))
        return node->unreal_class;
    return cy_unreal_format(writer, "/Script/%s.%s",
                            cy_starts_with(class_name, "EdGraphNode") ? "UnrealEd" : "BlueprintGraph",
                            class_name);
}

// With an underscore for each of those characters and for any control character.
static const char *without(cy_unreal_writer *writer, const char *name, const char *punctuation) {
    cy_text text = {.heap = &writer->arena->heap};
    for (; *name; name++)
        cy_text_add_char(&text,
                         (char)((unsigned char)*name < ' ' || strchr(punctuation, *name) ? '_' : *name));
    return text.length ? cy_text_string(&text) : "_";
}

// Links go by name, so no two nodes at one level of the text may share one.
static void name_nodes(cy_unreal_writer *writer, const cy_graph *graph, cy_table *taken) {
    CY_EACH (const cy_node, node, graph->nodes) {
        const char *own = without(writer, node->name, CY_UNREAL_PATH_PUNCTUATION " ,()="), *name = own;
        while (cy_unreal_is_noted(taken, name) && !writer->arena->heap.failed)
            name = cy_unreal_format(writer, "%s_%u", own, (unsigned)++writer->renamed);
        cy_unreal_note(writer, taken, name);
        cy_table_put(&writer->arena->heap, &writer->node_names, cy_key_of_pointer(node), name);
    }
}

static const char *written_name(const cy_unreal_writer *writer, const cy_node *node) {
    const char *name = cy_table_get(&writer->node_names, cy_key_of_pointer(node));
    return name ? name : "";
}

static bool knows_pins(const cy_node *node) {
    if (cy_node_has_placeholders(node))
        return false;
    return node->pins.count || node->unreal_class || !node->target.name ||
           node->cls->role == CY_ROLE_INSTANCE;
}

static bool check_node(cy_unreal_writer *writer, const cy_node *node, const char *class_name) {
    if (!class_name)
        cy_unreal_refuse(writer, "Unreal has no %s node", node->cls->name);
    else if (writer->depth + (node->inner ? 2 : 1) > CY_MAX_NESTING)
        cy_unreal_refuse(writer,
                         "its objects would nest past the limit of %d, as each collapsed graph takes two",
                         CY_MAX_NESTING);
    else if (!knows_pins(node))
        cy_unreal_refuse(writer,
                         "the node's pins are not known; name the file that declares %s after this one",
                         node->target.name ? node->target.name : "what it uses");
    else
        return true;
    return false;
}

static cy_placed_node placed_at(const cy_node *node, uint32_t index) {
    enum { COLUMNS = 8, WIDTH = 320, HEIGHT = 240 }; // Nodes that have no position must not hide each other
    return node->has_position ? (cy_placed_node){node, node->x, node->y}
                              : (cy_placed_node){node, (int32_t)(index % COLUMNS) * WIDTH,
                                                 (int32_t)(index / COLUMNS) * HEIGHT};
}

static void add_place(cy_unreal_writer *writer, cy_unreal_fields *fields, cy_placed_node placed) {
    const cy_node *node = placed.node;
    int x = placed.x, y = placed.y;
    cy_unreal_put(writer, fields, "NodePosX", x ? cy_unreal_format(writer, "%d", x) : NULL);
    cy_unreal_put(writer, fields, "NodePosY", y ? cy_unreal_format(writer, "%d", y) : NULL);
    if (node->is_disabled)
        cy_unreal_put(writer, fields, "EnabledState", "Disabled");
    if (node->comment)
        cy_unreal_put(writer, fields, "NodeComment", cy_unreal_quote(writer, node->comment));
    cy_unreal_put(writer, fields, "NodeGuid",
                  cy_unreal_guid(writer, cy_unreal_get(fields, "NodeGuid"), cy_unreal_node_key(node)));
}

// The parameters that the node declares, in place of the UserDefinedPin lines that it was read with. An
// override declares none.
static const cy_declarations *take_user_pins(cy_unreal_fields *fields, const cy_node *node,
                                             const char *class_name) {
    cy_role role = node->cls->role;
    if (role != CY_ROLE_ENTRY && role != CY_ROLE_RESULT && !cy_equal(class_name, "K2Node_CustomEvent"))
        return NULL;
    bool is_override =
        cy_unreal_field(cy_span_of(cy_unreal_get(fields, "FunctionReference")), "MemberParent").length;
    for (uint32_t i = 0; i < fields->count; i++)
        if (cy_equal(fields->items[i].key, CY_UNREAL_USER_PIN)) {
            fields->items[i].value = NULL;
            is_override = false;
        }
    if (is_override)
        return NULL;
    return role == CY_ROLE_EVENT   ? &node->parameters
           : role == CY_ROLE_ENTRY ? &node->graph->inputs
                                   : &node->graph->outputs;
}

// It tells reading which graph an unwired node is in. The asset's path is kept if the node came with one.
static const char *take_export_path(cy_unreal_writer *writer, cy_unreal_fields *fields,
                                    const char *class_path, const char *place) {
    cy_span kept = cy_span_of(cy_unreal_get(fields, "ExportPath"));
    cy_unreal_put(writer, fields, "ExportPath", NULL);
    const char *asset = cy_unreal_path(writer->arena, cy_unreal_reference(writer->arena, kept));
    if (!asset || !strchr(asset, ':'))
        asset = cy_unreal_format(writer, "/Game/%s.%s", writer->own_name, writer->own_name);
    return cy_unreal_quote(
        writer, cy_unreal_format(writer, "%s'%.*s:%s'", class_path, (int)strcspn(asset, ":"), asset, place));
}

static void write_nodes(cy_unreal_writer *writer, const cy_graph *graph, const char *place);

static void write_inner_graph(cy_unreal_writer *writer, const cy_graph *graph, const char *name,
                              const char *place) {
    cy_table taken = {0};
    name_nodes(writer, graph, &taken);
    cy_unreal_line(writer, "Begin Object Class=/Script/Engine.EdGraph Name=%s",
                   cy_unreal_quote(writer, name));
    writer->depth++;
    write_nodes(writer, graph, cy_unreal_format(writer, "%s.%s", place, name));
    cy_unreal_fields fields = {0};
    cy_unreal_add(writer, &fields, "Schema",
                  "\"/Script/CoreUObject.Class'/Script/BlueprintGraph.EdGraphSchema_K2'\"");
    CY_EACH (const cy_node, node, graph->nodes) {
        const char *class_name = class_name_of(writer, node);
        if (class_name)
            cy_unreal_add_element(writer, &fields, "Nodes", node_index,
                                  cy_unreal_format(writer, "\"%s'%s'\"",
                                                   class_path_of(writer, node, class_name),
                                                   written_name(writer, node)));
    }
    cy_unreal_add_kept(writer, &fields, &graph->properties);
    cy_unreal_write_fields(writer, &fields);
    writer->depth--;
    cy_unreal_line(writer, "End Object");
}

static void write_node(cy_unreal_writer *writer, cy_placed_node placed, const char *graph_place) {
    const cy_node *node = placed.node;
    writer->place = cy_node_place(node);
    const char *class_name = class_name_of(writer, node), *name = written_name(writer, node);
    if (!check_node(writer, node, class_name))
        return;
    if (!writer->depth && !cy_equal(class_name, "EdGraphNode_Comment"))
        *(cy_unreal_is_k2_node(class_name) ? &writer->has_k2_node : &writer->has_other_node) = true;
    const char *class_path = class_path_of(writer, node, class_name);
    const char *place = cy_unreal_format(writer, "%s.%s", graph_place, name);
    cy_unreal_fields fields = {0};
    cy_unreal_add_kept(writer, &fields, &node->properties);
    cy_unreal_add_target(writer, &fields, node, class_name);
    cy_unreal_add_settings(writer, &fields, node, class_name);
    add_place(writer, &fields, placed);
    const cy_declarations *user_pins = take_user_pins(&fields, node, class_name);
    cy_unreal_line(writer, "Begin Object Class=%s Name=\"%s\" ExportPath=%s",
                   without(writer, class_path, " \"()"), name,
                   take_export_path(writer, &fields, class_path, place));
    writer->depth++;
    if (node->inner) {
        write_inner_graph(writer, node->inner, node->inner->name, place);
        cy_unreal_put(writer, &fields, "BoundGraph",
                      cy_unreal_quote(
                          writer, cy_unreal_format(writer, "/Script/Engine.EdGraph'%s'", node->inner->name)));
    }
    cy_unreal_write_fields(writer, &fields);
    cy_unreal_write_pins(writer, node);
    if (user_pins)
        cy_unreal_write_user_pins(writer, user_pins,
                                  node->cls->role == CY_ROLE_RESULT ? CY_INPUT : CY_OUTPUT);
    writer->depth--;
    cy_unreal_line(writer, "End Object");
}

static void write_nodes(cy_unreal_writer *writer, const cy_graph *graph, const char *place) {
    CY_EACH (const cy_node, node, graph->nodes)
        write_node(writer, placed_at(node, node_index), place);
}

static void enter_graph(cy_unreal_writer *writer, const cy_graph *graph) {
    writer->function = graph;
    writer->locals = (cy_table){0};
    CY_EACH (const cy_declaration, local, graph->locals)
        cy_table_put(&writer->arena->heap, &writer->locals, cy_key_of_name(local->name), local);
}

static void write_excerpt(cy_unreal_writer *writer, const cy_unreal_excerpt *excerpt) {
    cy_graph chosen = {0};
    for (uint32_t i = 0; i < excerpt->nodes.count; i++)
        (void)CY_PUSH(&writer->arena->heap, chosen.nodes, (cy_node *)excerpt->nodes.items[i].node);
    cy_table taken = {0};
    name_nodes(writer, &chosen, &taken);
    enter_graph(writer, cy_graph_outermost(excerpt->graph));
    for (uint32_t i = 0; i < excerpt->nodes.count; i++)
        write_node(writer, excerpt->nodes.items[i], excerpt->graph->name);
    cy_unreal_write_used_declarations(writer);
}

static void write_blueprint(cy_unreal_writer *writer) {
    const cy_blueprint *blueprint = writer->blueprint;
    if (blueprint->kind == CY_BLUEPRINT_STRUCT || blueprint->kind == CY_BLUEPRINT_ENUM) {
        cy_unreal_refuse(writer,
                         "Unreal's clipboard holds graphs and variables, so it cannot carry the %s %s",
                         blueprint->kind == CY_BLUEPRINT_ENUM ? "enum" : "struct", blueprint->name);
        return;
    }
    cy_table taken = {0};
    CY_EACH (const cy_graph, graph, blueprint->graphs)
        name_nodes(writer, graph, &taken);
    CY_EACH (const cy_graph, graph, blueprint->graphs) {
        enter_graph(writer, graph);
        write_nodes(writer, graph, graph->name);
    }
    cy_unreal_write_declarations(writer);
}

// With no excerpt, the whole Blueprint.
bool cy_write_unreal_excerpt(const cy_scope *scope, const cy_unreal_excerpt *excerpt, cy_text *text,
                             cy_diagnostics *diagnostics) {
    cy_arena arena;
    cy_arena_init(&arena, text->heap);
    cy_place file = {.file = scope->blueprint->file};
    cy_unreal_writer writer = {.scope = scope,
                               .blueprint = scope->blueprint,
                               .diagnostics = diagnostics,
                               .arena = &arena,
                               .text = {.heap = &arena.heap},
                               .is_excerpt = excerpt != NULL,
                               .place = file};
    size_t errors = diagnostics->errors, start = text->length;
    writer.own_name = without(&writer, scope->blueprint->name, CY_UNREAL_PATH_PUNCTUATION);
    if (excerpt)
        write_excerpt(&writer, excerpt);
    else
        write_blueprint(&writer);
    if (diagnostics->errors == errors && !arena.heap.failed)
        cy_text_add(text, cy_text_string(&writer.text));
    if (diagnostics->errors == errors && (arena.heap.failed || text->length - start != writer.text.length))
        cy_report_out_of_memory(diagnostics, file);
    cy_arena_free(&arena);
    return diagnostics->errors == errors;
}

bool cy_write_unreal_text(const cy_scope *scope, cy_text *text, cy_diagnostics *diagnostics) {
    return cy_write_unreal_excerpt(scope, NULL, text, diagnostics);
}
