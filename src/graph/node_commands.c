// Commands on whole nodes.
#include "graph/command.h"
#include "graph/commands.h"
#include "graph/edit.h"
#include "graph/rebuild.h"
#include "graph/suggestions.h"

#include <string.h>

static cy_node *add_node(cy_command *command, cy_graph *graph, const cy_node_class *cls, const char *id,
                         cy_reference target) {
    if (id && (!*id || strchr(id, '.'))) {
        cy_edit_refuse(command->blueprint, "a node's id cannot be empty or hold a full stop");
        return NULL;
    }
    if (id && cy_graph_find_node(graph, id)) {
        cy_edit_refuse(command->blueprint, "%s already has a node with the id %s", graph->name, id);
        return NULL;
    }
    const char *about =
        cy_arena_format(&command->scratch, "%s %s %s", graph->id, cls->name, target.name ? target.name : "");
    id = id || !about ? id : cy_blueprint_fresh_id(command->blueprint, about);
    cy_node *node = id ? cy_edit_add_node(graph, cls, id, id) : NULL;
    if (!node || !cy_edit_set_target(node, target) || !cy_node_rebuild(command->scope, node))
        return NULL;
    if (target.name && cls->describe && !node->pins.count)
        cy_edit_refuse(command->blueprint, "nothing that a %s node can use is called %s%s", cls->name,
                       target.name, cy_nearest_target(command->scope, graph, node, NULL).hint);
    return node;
}

cy_node *cy_command_add_node(const cy_scope *scope, cy_graph *graph, const cy_node_class *cls, const char *id,
                             cy_reference target) {
    cy_command command;
    cy_command_begin(&command, scope, graph->blueprint);
    cy_node *node = add_node(&command, graph, cls, id, target);
    return cy_command_end(&command) ? node : NULL;
}

bool cy_command_remove_node(const cy_scope *scope, cy_node *node) {
    cy_command command;
    if (cy_command_begin_at_node(&command, scope, node)) {
        command.touched.count = 0;
        CY_EACH (cy_pin, pin, node->pins)
            cy_command_unwire(&command, pin);
        cy_edit_remove_node(node);
    }
    return cy_command_end(&command);
}

// Each end drops its own side in one step, so that a pin with many wires is not searched for each.
static void cut_at_removed(cy_command *command, cy_pin *pin) {
    cy_pins kept = {0};
    CY_EACH (cy_pin, far, pin->links)
        if (!pin->node->is_removed && !far->node->is_removed)
            (void)CY_PUSH(&command->scratch.heap, kept, far);
    if (kept.count < pin->links.count && !pin->node->is_removed)
        (void)CY_PUSH(&command->scratch.heap, command->unwired, pin);
    cy_edit_replace_all(command->blueprint, &pin->links, kept.items, kept.count);
}

bool cy_command_remove_nodes(const cy_scope *scope, cy_graph *graph, cy_node *const *nodes, uint32_t count) {
    cy_command command;
    cy_command_begin(&command, scope, graph->blueprint);
    for (uint32_t i = 0; i < count; i++)
        CY_EDIT_SET(command.blueprint, bool, nodes[i]->is_removed, true);
    CY_LIST(cy_node *) kept = {0};
    CY_EACH (cy_node, node, graph->nodes) {
        if (!node->is_removed)
            (void)CY_PUSH(&command.scratch.heap, kept, node);
        CY_EACH (cy_pin, pin, node->pins)
            cut_at_removed(&command, pin);
    }
    cy_edit_replace_all(command.blueprint, &graph->nodes, kept.items, kept.count);
    return cy_command_end(&command);
}

// For a change that has no bearing on types.
static cy_blueprint *begin_cosmetic(cy_node *node) {
    cy_blueprint *blueprint = node->graph->blueprint;
    cy_edit_begin(blueprint);
    if (node->is_removed)
        cy_edit_refuse(blueprint, "the node %s has been removed", node->name);
    return blueprint;
}

bool cy_command_move_node(cy_node *node, int32_t x, int32_t y) {
    cy_blueprint *blueprint = begin_cosmetic(node);
    CY_EDIT_SET(blueprint, int32_t, node->x, x);
    CY_EDIT_SET(blueprint, int32_t, node->y, y);
    CY_EDIT_SET(blueprint, bool, node->has_position, true);
    return cy_edit_end(blueprint);
}

bool cy_command_set_comment(cy_node *node, const char *comment) {
    cy_blueprint *blueprint = begin_cosmetic(node);
    cy_edit_set_string(blueprint, &node->comment, comment && *comment ? comment : NULL);
    return cy_edit_end(blueprint);
}

bool cy_command_rebuild_node(const cy_scope *scope, cy_node *node) {
    cy_command command;
    if (cy_command_begin_at_node(&command, scope, node) && cy_node_rebuild(scope, node))
        CY_EACH (cy_pin, pin, node->pins)
            CY_EACH (cy_pin, far, pin->links)
                (void)CY_PUSH(&command.scratch.heap, command.touched, far->node);
    return cy_command_end(&command);
}
