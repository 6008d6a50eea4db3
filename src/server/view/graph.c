// graph.get: a graph as it is drawn.
#include "formats/json/writer.h"
#include "graph/callee.h"
#include "graph/macros.h"
#include "graph/parts.h"
#include "graph/preview.h"
#include "graph/rebuild.h"
#include "review/appearance.h"
#include "review/layout.h"
#include "server/view/view.h"

// Pins

static json_t *json_of_choices(cy_request *request, const cy_pin *pin) {
    const cy_type *type = cy_scope_resolve(&request->scope, pin->type);
    json_t *choices = json_array();
    for (uint32_t i = 0; type && i < type->enumerator_count; i++)
        choices = cy_appended(choices, json_string(type->enumerators[i].label));
    if (!type || !type->cls)
        return choices;
    choices = cy_appended(choices, json_string("None"));
    const cy_class *cls = NULL;
    for (size_t i = 0; (cls = cy_registry_class(request->scope.registry, i)); i++)
        if (cls->shape.kind != CY_CLASS_LIBRARY && cy_class_is_a(cls, type->cls))
            choices = cy_appended(choices, json_string(cls->name));
    return choices;
}

// The pins that users have added to a node.
typedef struct series {
    cy_table pins;
    cy_series_room room;
} series;

static series series_of(cy_request *request, const cy_node *node) {
    series found = {.room = cy_node_series_room(request->arena, &request->scope, node)};
    cy_pins pins = {0};
    if (node->cls->series)
        cy_node_list_series(&request->scope, node, &request->arena->heap, &pins);
    CY_EACH (const cy_pin, pin, pins)
        cy_table_put(&request->arena->heap, &found.pins, cy_key_of_pointer(pin), pin);
    return found;
}

static bool can_split(cy_request *request, const cy_pin *pin) {
    cy_pin_spec whole = cy_pin_spec_of(pin);
    cy_parts parts;
    return !pin->links.count && pin->node->cls->role != CY_ROLE_REROUTE &&
           cy_parts_of(&parts, &request->scope, request->arena, &whole);
}

static json_t *json_of_actions(cy_request *request, const cy_pin *pin, const series *added, bool is_default) {
    bool is_orphan = pin->flags & CY_PIN_ORPHANED,
         is_added = cy_table_get(&added->pins, cy_key_of_pointer(pin));
    bool is_named = is_added && pin->node->cls->series->keeps_names;
    bool is_value = !is_orphan && !cy_pin_is_exec(pin) && pin->type->item.kind != CY_KIND_DELEGATE &&
                    !cy_type_ref_has_wildcard(pin->type);
    const struct {
        const char *name;
        bool applies;
    } actions[] = {
        {"break", pin->links.count > 0},
        {"moveWires", pin->links.count > 0},
        {"promote", is_value},
        {"split", is_value && can_split(request, pin)},
        {"recombine", pin->parent && !cy_pin_is_wired(pin->parent)},
        {"reset", !is_default && !pin->links.count},
        {"insertBefore", is_added && !is_named && added->room.can_add},
        {"insertAfter", is_added && !is_named && added->room.can_add},
        {"rename", is_named},
        {"remove", is_orphan || (is_added && added->room.can_remove)},
    };
    json_t *names = json_array();
    for (size_t i = 0; i < CY_COUNT(actions); i++)
        if (actions[i].applies)
            names = cy_appended(names, json_string(actions[i].name));
    return names;
}

static json_t *json_of_pin(cy_request *request, const cy_pin_look *look, const series *added) {
    static const char *const shapes[] = {"exec", "single", "array", "set", "map", "delegate"};
    static const char *const editors[] = {NULL, "bool", "number", "text", "choice"};
    const cy_pin *pin = look->pin;
    bool is_default = pin->direction == CY_OUTPUT || cy_pin_has_default(request->arena, &request->scope, pin);
    json_t *json =
        json_pack("{ss so* ss ss so ss si so* so* so}", "id", pin->id, "output",
                  cy_true_or_absent(pin->direction == CY_OUTPUT), "label", look->label, "type",
                  cy_type_spelling(request, pin->type), "colour", cy_json_of_colour(look->colour), "shape",
                  shapes[look->shape], "y", look->y, "wired", cy_true_or_absent(pin->links.count), "orphaned",
                  cy_true_or_absent(pin->flags & CY_PIN_ORPHANED), "actions",
                  json_of_actions(request, pin, added, is_default));
    if (!look->editor)
        return json;
    json = cy_with(json, "editor", json_string(editors[look->editor]));
    json = cy_with(json, "editorX", json_integer(look->editor_x));
    json = cy_with(json, "editorWidth", json_integer(look->editor_width));
    json = cy_with(json, "value", json_string(look->value));
    if (is_default)
        json = cy_with(json, "isDefault", json_true());
    return look->editor == CY_EDIT_CHOICE ? cy_with(json, "choices", json_of_choices(request, pin)) : json;
}

static json_t *json_of_pins(cy_request *request, const cy_node *node, const cy_node_look *look) {
    series added = series_of(request, node);
    json_t *pins = json_array();
    for (uint32_t i = 0; i < look->pin_count; i++)
        pins = cy_appended(pins, json_of_pin(request, &look->pins[i], &added));
    return pins;
}

// Definitions

typedef struct definition {
    const cy_blueprint *blueprint;
    const cy_graph *graph;
    const cy_node *node;
} definition;

// Finds functions' graphs and events' nodes. A document is indexed when it is first asked about.
typedef struct finder {
    cy_request *request;
    cy_table indexed, graphs, events;
} finder;

static cy_key member_key(const cy_blueprint *blueprint, const char *name) {
    return cy_key_join(cy_key_of_pointer(blueprint), cy_key_of_name(name));
}

static void index_document(finder *self, const cy_blueprint *blueprint) {
    cy_heap *heap = &self->request->arena->heap;
    if (cy_table_get(&self->indexed, cy_key_of_pointer(blueprint)))
        return;
    cy_table_put(heap, &self->indexed, cy_key_of_pointer(blueprint), blueprint);
    CY_EACH (const cy_graph, graph, blueprint->graphs) {
        if (graph->kind == CY_FUNCTION_GRAPH)
            cy_table_put(heap, &self->graphs, member_key(blueprint, graph->name), graph);
        CY_EACH (const cy_node, node, graph->nodes)
            if (node->cls->role == CY_ROLE_EVENT && node->target.name)
                cy_table_put(heap, &self->events, member_key(blueprint, node->target.name), node);
    }
}

static const cy_blueprint *document_of(const finder *self, const cy_class *cls, const char *type) {
    const cy_project *project = cy_workspace_project(self->request->workspace);
    const cy_asset *asset = cls    ? cy_project_asset_of(project, cls)
                            : type ? cy_project_find_type(project, type)
                                   : NULL;
    return asset ? asset->blueprint : NULL;
}

static definition of_function(finder *self, const cy_function *function) {
    const cy_blueprint *blueprint = document_of(self, function->cls, NULL);
    if (!blueprint)
        return (definition){0};
    index_document(self, blueprint);
    const cy_node *event = cy_table_get(&self->events, member_key(blueprint, function->name));
    return (definition){
        blueprint, event ? event->graph : cy_table_get(&self->graphs, member_key(blueprint, function->name)),
        event};
}

static const cy_function *function_of(const cy_scope *scope, const cy_node *node) {
    const char *kind = node->cls->name;
    if (!node->target.name)
        return NULL;
    if (cy_equal(kind, "CallParent"))
        return scope->self && scope->self->shape.parent
                   ? cy_class_find_function(scope->self->shape.parent, NULL, node->target.name)
                   : NULL;
    bool calls = node->cls->role == CY_ROLE_CALL || cy_equal(kind, "Message") ||
                 cy_equal(kind, "CreateEvent") || cy_equal(kind, "CommutativeOperator");
    return calls ? cy_scope_find_callee(scope, node) : NULL;
}

static definition definition_of(finder *self, const cy_node *node, const cy_function *function) {
    const cy_scope *scope = &self->request->scope;
    const cy_graph *graph = node->inner;
    if (!graph && node->cls->role == CY_ROLE_INSTANCE)
        graph = cy_scope_find_macro(scope, node->graph->blueprint, &node->target);
    if (graph)
        return (definition){graph->blueprint, graph};
    if (function)
        return of_function(self, function);
    if (node->cls->targets_type)
        return (definition){document_of(self, NULL, node->target.name)};
    bool casts = cy_ends_with(node->cls->name, "Cast");
    return (definition){casts ? document_of(self, cy_scope_find_class(scope, node->target.name), NULL)
                              : NULL};
}

static json_t *with_definition(cy_request *request, json_t *json, definition found) {
    const cy_open_file *file =
        found.blueprint ? cy_workspace_file_of(request->workspace, found.blueprint) : NULL;
    if (!file)
        return json;
    return cy_with(json, "definition",
                   json_pack("{ss ss* ss*}", "file", file->name, "graph",
                             found.graph ? cy_graph_address(request->arena, found.graph) : NULL, "node",
                             found.node ? found.node->id : NULL));
}

// Nodes

static json_t *with_settings(json_t *json, const cy_node *node) {
    json_t *settings = json_object();
    CY_EACH (const cy_property, property, node->properties)
        if (cy_json_is_setting(node, property))
            settings = cy_with(settings, property->key, json_string(property->value));
    if (!settings || json_object_size(settings))
        return cy_with(json, "settings", settings);
    json_decref(settings);
    return json;
}

static json_t *json_of_node(finder *self, const cy_node *node, cy_position at) {
    static const char *const styles[] = {"header", "compact", "variable", "reroute", "comment"};
    static const char *const advanced[] = {NULL, "hidden", "shown"};
    cy_request *request = self->request;
    cy_node_look look;
    if (!cy_node_look_of(request->arena, &request->scope, node, &look))
        return NULL;
    const cy_function *function = function_of(&request->scope, node);
    json_t *json =
        json_pack("{ss ss ss ss* ss* ss so si si si si so ss* so* so* ss* ss*}", "id", node->id, "kind",
                  node->cls->name, "title", look.title, "subtitle", look.subtitle, "description",
                  function && function->def ? function->def->description : node->cls->description, "style",
                  styles[look.style], "colour", cy_json_of_colour(look.colour), "x", at.x, "y", at.y, "width",
                  look.width, "height", look.height, "pins", json_of_pins(request, node, &look), "comment",
                  look.style == CY_STYLE_COMMENT ? NULL : node->comment, "disabled",
                  cy_true_or_absent(node->is_disabled), "canAddPin", cy_true_or_absent(look.can_add_pin),
                  "advanced", advanced[look.advanced], "target", node->target.name);
    json = with_settings(with_definition(request, json, definition_of(self, node, function)), node);
    if (cy_equal(node->cls->name, "CustomEvent"))
        json = cy_with(json, "parameters", cy_json_of_declarations(request, &node->parameters));
    return json;
}

static json_t *with_wires(cy_request *request, json_t *wires, const cy_pin *output) {
    CY_EACH (const cy_pin, input, output->links)
        wires = cy_appended(wires, json_pack("{ss ss so so*}", "from", cy_pin_address(request->arena, output),
                                             "to", cy_pin_address(request->arena, input), "colour",
                                             cy_json_of_colour(cy_type_colour(output->type)), "exec",
                                             cy_true_or_absent(cy_pin_is_exec(output))));
    return wires;
}

json_t *cy_get_graph(cy_request *request) {
    const cy_position *positions = cy_lay_out(request->arena, &request->scope, request->graph, NULL);
    if (!positions)
        return NULL;
    finder definitions = {.request = request};
    json_t *nodes = json_array(), *wires = json_array();
    CY_EACH (const cy_node, node, request->graph->nodes) {
        nodes = cy_appended(nodes, json_of_node(&definitions, node, positions[node_index]));
        CY_EACH (const cy_pin, pin, node->pins)
            if (pin->direction == CY_OUTPUT)
                wires = with_wires(request, wires, pin);
    }
    return json_pack("{so so}", "nodes", nodes, "wires", wires);
}
