// Dispatchers that pasted text uses and nobody declares. Only a node that calls one shows its signature.
#include "nodes/dispatcher.h"
#include "project/implied.h"
#include "project/inference.h"

void cy_infer_index_implied(cy_inference *inference, const cy_asset *asset) {
    cy_implied implied = cy_implied_members(&inference->arena, asset);
    CY_EACH (const cy_declaration, variable, implied.variables)
        cy_infer_index_declaration(inference, &asset->blueprint->variables, variable);
}

// The document that must declare the node's dispatcher, and its variable. NULL if there is no need, or no
// way.
static cy_blueprint *home_of(cy_inference *inference, const cy_node *node, cy_declaration *variable) {
    const cy_reference *target = &node->target;
    const cy_pin *self = cy_node_input(node, "self");
    if (!target->name || !self || !cy_infer_shows_value(self))
        return NULL;
    *variable = cy_dispatcher_variable(cy_reference_id(target), target->name);
    cy_asset *owner = cy_infer_owner(inference, target);
    return owner && !cy_infer_has_variable(inference, owner, variable) ? owner->blueprint : NULL;
}

static void add_parameters(cy_graph *graph, const cy_node *node) {
    CY_EACH (const cy_pin, pin, node->pins) {
        if (pin->direction != CY_INPUT || pin->parent || !cy_infer_shows_value(pin) ||
            cy_equal(pin->name, "self"))
            continue;
        bool is_written = cy_pin_is_written(pin) && pin->links.count;
        cy_declaration input = {
            .name = pin->name, .type = pin->type, .flags = is_written ? CY_FIELD_REFERENCE : 0};
        cy_edit_add_declaration(graph->blueprint, &graph->inputs, &input);
    }
}

static void infer_called(void *user, cy_graph *graph, cy_node *node) {
    (void)graph;
    cy_inference *inference = user;
    cy_declaration *variable =
        node->cls == &cy_call_dispatcher_node ? CY_NEW(&inference->arena, cy_declaration) : NULL;
    cy_blueprint *home = variable ? home_of(inference, node, variable) : NULL;
    cy_graph *added =
        home ? cy_edit_add_graph(home, CY_DISPATCHER_GRAPH, variable->id, variable->name) : NULL;
    if (!added)
        return;
    add_parameters(added, node);
    cy_infer_index_declaration(inference, &home->variables, variable);
}

static void infer_bound(void *inference, cy_graph *graph, cy_node *node) {
    (void)graph;
    cy_declaration variable;
    cy_blueprint *home = cy_node_names_dispatcher(node) ? home_of(inference, node, &variable) : NULL;
    if (home)
        cy_infer_add(inference, home, &home->variables, &variable);
}

void cy_infer_called_dispatchers(cy_inference *inference, const cy_asset *asset) {
    cy_project_visit_nodes(asset, infer_called, inference);
}

void cy_infer_bound_dispatchers(cy_inference *inference, const cy_asset *asset) {
    cy_project_visit_nodes(asset, infer_bound, inference);
}
