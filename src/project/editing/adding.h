// Which nodes a graph may have, and the names of what they declare.
#ifndef CY_PROJECT_EDITING_ADDING_H
#define CY_PROJECT_EDITING_ADDING_H

#include "graph/node_class.h"

typedef CY_LIST(cy_node *) cy_nodes;

// For a message: its target, or else its kind.
const char *cy_node_label(const cy_node *node);
// Adds the nodes of the collapsed graphs and macros that those in the list stand for, at any depth.
void cy_add_insides(const cy_scope *scope, cy_heap *heap, cy_nodes *nodes);
// The question that the next one asks. If not, adds the reason to `why`, which may be NULL.
bool cy_node_suits_place(const cy_scope *scope, cy_node *node, cy_graph_kind kind, cy_text *why);
// Refuses the open command, and gives false, unless the node, with all that is inside it, may stand in a
// graph of that kind. Entries are not looked at.
bool cy_require_place(const cy_scope *scope, cy_node *node, cy_graph_kind kind);
// Likewise, for a graph that can have no nodes at all.
bool cy_require_body(const cy_graph *graph);

// Whether its graph must keep it: an entry, or the way out of a macro or collapsed graph.
bool cy_node_is_fixture(const cy_node *node);
// In any of the event graphs. NULL if there is none.
cy_node *cy_find_event(const cy_blueprint *blueprint, const char *name);
// By a variable, function, event or graph, inherited ones included.
bool cy_name_is_taken(const cy_scope *scope, const char *name);
// Refuses the open command, and gives false, if it is taken or empty.
bool cy_require_free_name(const cy_scope *scope, cy_blueprint *blueprint, const char *name);
// `name`, or else with a number after it. NULL when out of memory.
const char *cy_free_name(cy_arena *arena, const cy_scope *scope, const char *name);

// A node as a .bp.json file gives it. Only the class is needed.
typedef struct cy_node_order {
    const cy_node_class *cls;
    const char *id, *owner, *target;
    cy_properties settings;
} cy_node_order;

// An event that the Blueprint has is not made again: that node is given, in whichever graph it is.
cy_node *cy_command_create_node(const cy_scope *scope, cy_graph *graph, const cy_node_order *order);
// A NULL value removes a setting.
bool cy_command_configure_node(const cy_scope *scope, cy_node *node, const cy_properties *settings);
// A plain edit, as those of graph/edit.h.
void cy_add_parameters_of(const cy_function *function, cy_node *event);
// Gives a custom event the parameters of the dispatcher that the other node binds, if it binds one.
bool cy_command_take_signature(const cy_scope *scope, cy_node *event, const cy_node *binder);

#endif
