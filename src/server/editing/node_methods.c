// Adding, removing and changing nodes.
#include "formats/json/reader.h"
#include "formats/json/strings.h"
#include "graph/commands.h"
#include "nodes/catalog.h"
#include "nodes/families.h"
#include "nodes/suggestions.h"
#include "project/editing/collapse.h"
#include "project/editing/wiring.h"
#include "server/declaring.h"
#include "server/editing/arranging.h"

static bool read_settings(cy_request *request, cy_properties *settings) {
    json_t *given = json_object_get(request->params, "settings");
    for (void *at = json_object_iter(given); at; at = json_object_iter_next(given, at)) {
        const json_t *value = json_object_iter_value(at);
        cy_property *setting = CY_NEW(request->arena, cy_property);
        cy_text text = {.heap = &request->arena->heap};
        if (!setting || !CY_PUSH(text.heap, *settings, setting))
            return false;
        setting->key = json_object_iter_key(at);
        if (json_is_boolean(value))
            cy_text_add(&text, json_is_true(value) ? "True" : "False");
        else if (json_is_string(value)) // As it stands, as in a file
            cy_text_add(&text, json_string_value(value));
        else if (!cy_json_add_literal(&text, value, 0))
            return cy_decline(request, "the setting %s is nested too deeply", setting->key);
        setting->value = json_is_null(value) ? NULL : cy_text_string(&text);
    }
    return !request->arena->heap.failed;
}

static bool has_place(const cy_request *request) {
    return json_object_get(request->params, "x") || json_object_get(request->params, "y");
}

// The place that is given is where the dragged wire ended.
static bool put_at_place(cy_request *request, cy_node *node, const cy_pin *dragged) {
    cy_bounds box = {0};
    if (dragged && dragged->direction == CY_INPUT && !cy_measure_nodes(request, &node, 1, &box))
        return false;
    return cy_put_node(node, cy_param_int(request, "x", 0) - (box.right - box.left),
                       cy_param_int(request, "y", 0));
}

static bool wire_and_place(cy_request *request, cy_node *node, cy_pin *dragged, bool is_new) {
    const cy_scope *scope = &request->scope;
    cy_pin *own = NULL;
    cy_node *conversion = NULL;
    bool ok = !dragged || node->graph != request->graph ||
              ((!is_new || cy_command_take_signature(scope, node, dragged->node)) &&
               cy_command_autowire(scope, node, dragged, &own, &conversion));
    if (ok && is_new && has_place(request))
        ok = put_at_place(request, node, dragged);
    else if (ok && is_new && own)
        ok = cy_put_beside(request, own, dragged);
    return ok && (!conversion || cy_put_between(request, conversion, own, dragged));
}

static json_t *add_node(cy_request *request) {
    const char *kind = cy_param_string(request, "kind");
    cy_node_order order = {cy_node_class_named(kind), cy_param_string(request, "id"),
                           cy_param_string(request, "owner"), cy_param_string(request, "target")};
    if (!order.cls)
        return cy_decline(request, "there is no kind of node called \"%s\"%s", kind,
                          cy_nearest_node_kind(kind, NULL).hint);
    cy_pin *dragged = NULL;
    if (!read_settings(request, &order.settings) ||
        (cy_param_string(request, "pin") && !(dragged = cy_param_own_pin(request))))
        return NULL;
    uint32_t count = request->graph->nodes.count;
    cy_node *node = cy_command_create_node(&request->scope, request->graph, &order);
    bool is_new = request->graph->nodes.count > count;
    if (!node || !wire_and_place(request, node, dragged, is_new))
        return NULL;
    return json_pack("{ssss}", "node", node->id, "graph", cy_graph_address(request->arena, node->graph));
}

static json_t *remove_nodes(cy_request *request) {
    cy_nodes nodes = {0};
    if (!cy_param_nodes(request, &nodes))
        return NULL;
    // A selection may well include the entry, which then stays.
    uint32_t count = 0;
    CY_EACH (cy_node, node, nodes)
        if (!cy_node_is_fixture(node))
            nodes.items[count++] = node;
    if (nodes.count && !count)
        return cy_decline(request, "the %s node of %s cannot be removed", nodes.items[0]->cls->name,
                          request->graph->name);
    return cy_done(cy_command_remove_nodes(&request->scope, request->graph, nodes.items, count));
}

static bool set_size(cy_request *request, const json_t *value) {
    int32_t size[2];
    if (request->node->cls->role != CY_ROLE_COMMENT)
        return cy_decline(request, "only a comment has a size of its own");
    if (!cy_read_pair(value, size))
        return cy_decline(request, "`size` must be two integers, [width, height]");
    return cy_resize_comment(request, request->node, size[0], size[1]);
}

static bool set_name(cy_request *request, const char *name) {
    cy_refactor r = cy_request_refactor(request);
    const cy_node *node = request->node;
    if (node->inner)
        return cy_refactor_rename_graph(&r, node->inner, name);
    return cy_equal(node->cls->name, "CustomEvent")
               ? cy_refactor_rename_event(&r, node, name)
               : cy_explain(r.problem, "only a custom event or a collapsed graph has a name of its own");
}

static json_t *change_node(cy_request *request) {
    cy_node *node = request->node;
    const char *comment = cy_param_string(request, "comment"), *name = cy_param_string(request, "name");
    const json_t *size = json_object_get(request->params, "size");
    bool is_disabled = cy_param_bool(request, "disabled", node->is_disabled);
    cy_properties settings = {0};
    bool ok = (!comment || cy_command_set_comment(node, comment)) && (!size || set_size(request, size)) &&
              CY_EDIT_SET(request->blueprint, bool, node->is_disabled, is_disabled) &&
              (!name || set_name(request, name)) && read_settings(request, &settings) &&
              cy_command_configure_node(&request->scope, node, &settings);
    return cy_done(ok);
}

static json_t *refresh_nodes(cy_request *request) {
    cy_nodes nodes = {0};
    bool ok = cy_param_nodes(request, &nodes);
    CY_EACH (cy_node, node, nodes)
        ok = ok && cy_command_rebuild_node(&request->scope, node);
    return cy_done(ok);
}

static json_t *add_pin(cy_request *request) {
    const cy_pin *pin = cy_command_add_pin(&request->scope, request->node);
    return pin ? json_pack("{ss}", "pin", cy_pin_address(request->arena, pin)) : NULL;
}

// Set Members

static cy_pin *pin_of_member(const cy_node *node, const cy_type *type, const cy_field *member) {
    CY_EACH (cy_pin, pin, node->pins)
        if (pin->direction == CY_INPUT && !pin->parent && !cy_pin_is_exec(pin) &&
            cy_type_find_member(type, pin->id, pin->name) == member)
            return pin;
    return NULL;
}

static bool show_members(cy_request *request, const cy_type *type, const json_t *names) {
    cy_node *node = request->node;
    bool *is_shown = CY_NEW_ARRAY(request->arena, bool, (size_t)type->member_count + 1), ok = is_shown;
    for (size_t i = 0; ok && i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        const cy_field *member = cy_type_find_member(type, NULL, name);
        if (!member)
            return cy_decline(request, "%s has no member called %s", type->name, name);
        is_shown[member - type->members] = true;
    }
    for (uint32_t i = 0; ok && i < type->member_count; i++) {
        const cy_field *member = &type->members[i];
        cy_pin *pin = pin_of_member(node, type, member);
        if (pin && !is_shown[i])
            ok = cy_command_break_pin(&request->scope, pin) && cy_edit_remove_pin(pin);
        else if (!pin && is_shown[i])
            ok = cy_edit_add_pin(node, CY_INPUT, member->id, member->name, &member->type->ref);
    }
    // Unreal's list of them is written afresh for a node that has none.
    for (uint32_t i = node->properties.count; ok && i-- > 0;)
        if (cy_starts_with(node->properties.items[i]->key, "ShowPinForProperties("))
            ok = cy_edit_remove(request->blueprint, &node->properties, i);
    return ok && cy_command_rebuild_node(&request->scope, node);
}

static json_t *list_members(cy_request *request) {
    const cy_node *node = request->node;
    const cy_type *type = node->cls == &cy_set_members_node && node->target.name
                              ? cy_registry_find_type(request->scope.registry, node->target.name)
                              : NULL;
    const json_t *shown = json_object_get(request->params, "shown");
    if (!type)
        return cy_decline(request, "%s is not a Set Members node of a known struct", node->id);
    json_t *list = !shown || show_members(request, type, shown) ? json_array() : NULL;
    for (uint32_t i = 0; list && i < type->member_count; i++) {
        const cy_field *member = &type->members[i];
        list = cy_appended(list, json_pack("{sssb}", "name", member->name, "shown",
                                           pin_of_member(node, type, member) != NULL));
    }
    return list;
}

static bool frame_collapsed(cy_request *request, const cy_collapsed *made, cy_bounds box) {
    enum { GAP = 96 };
    cy_bounds entry;
    return cy_measure_nodes(request, &made->entry, 1, &entry) &&
           cy_put_node(made->instance, box.left, box.top) &&
           cy_put_node(made->entry, box.left - GAP - (entry.right - entry.left), box.top) &&
           (!made->exit || cy_put_node(made->exit, box.right + GAP, box.top));
}

static json_t *collapse_nodes(cy_request *request) {
    const char *into = cy_param_string(request, "into");
    cy_graph_kind kind = cy_equal(into, "function") ? CY_FUNCTION_GRAPH
                         : cy_equal(into, "macro")  ? CY_MACRO_GRAPH
                                                    : CY_COLLAPSED_GRAPH;
    cy_nodes nodes = {0};
    if (kind == CY_COLLAPSED_GRAPH && !cy_equal(into, "graph"))
        return cy_decline(request, "`into` must be function, macro or graph");
    if (!cy_param_nodes(request, &nodes))
        return NULL;
    if (!nodes.count)
        return cy_decline(request, "there are no nodes to collapse");
    cy_bounds box;
    cy_collapsed made;
    if (!cy_measure_nodes(request, nodes.items, nodes.count, &box) ||
        !cy_command_collapse(&request->scope, &nodes, kind, cy_param_string(request, "name"), &made) ||
        !frame_collapsed(request, &made, box))
        return NULL;
    return json_pack("{ssss}", "node", made.instance->id, "graph",
                     cy_graph_address(request->arena, made.graph));
}

#define IN_GRAPH "file:s graph:s "

const cy_method cy_node_methods[] = {
    {"node.add", IN_GRAPH "kind:s target?:s owner?:s settings?:o id?:s x?:i y?:i pin?:s output?:b", add_node,
     CY_EDITS_NODES, "Add node"},
    {"node.remove", IN_GRAPH "nodes:S", remove_nodes, CY_EDITS_NODES, "Remove nodes"},
    {"node.move", IN_GRAPH "positions:o", cy_move_nodes, CY_EDITS_NODES, "Move nodes"},
    {"node.change", IN_GRAPH "node:s comment?:s disabled?:b size?:a name?:s settings?:o", change_node,
     CY_EDITS_NODES, "Change node"},
    {"node.refresh", IN_GRAPH "nodes:S", refresh_nodes, CY_EDITS_NODES, "Refresh nodes"},
    {"node.addPin", IN_GRAPH "node:s", add_pin, CY_EDITS_NODES, "Add pin"},
    {"node.members", IN_GRAPH "node:s", list_members, CY_READS_ONLY},
    {"node.showMembers", IN_GRAPH "node:s shown:S", list_members, CY_EDITS_NODES, "Choose members"},
    {"node.align", IN_GRAPH "nodes:S how:s", cy_align_nodes, CY_EDITS_NODES, "Align nodes"},
    {"node.comment", IN_GRAPH "nodes:S text?:s x?:i y?:i", cy_comment_nodes, CY_EDITS_NODES, "Add comment"},
    {"node.collapse", IN_GRAPH "nodes:S into:s name?:s", collapse_nodes, CY_EDITS_DECLARATIONS,
     "Collapse nodes"},
    {"graph.layout", IN_GRAPH "nodes?:S", cy_lay_out_nodes, CY_EDITS_NODES, "Lay out"},
    {0},
};
