// Bringing a node's pins into line with what its class describes. All give false when out of memory.
#ifndef CY_GRAPH_REBUILD_H
#define CY_GRAPH_REBUILD_H

#include "graph/node_class.h"

// Old pins meet new ones by id, then by name, and keep their wires, literals and splits. A series is
// renumbered in order. A pin that has gone stays as an orphan while it is wired or holds a value of its own,
// and rejoins if it comes back. A resolved wildcard keeps its type. Running it twice changes nothing more.
bool cy_node_rebuild(const cy_scope *scope, cy_node *node);
// Whether it has wires or a value of its own, its parts aside.
bool cy_pin_is_in_use(const cy_pin *pin);

// Adds the pins that the user has added to the node, in order.
bool cy_node_list_series(const cy_scope *scope, const cy_node *node, cy_heap *heap, cy_pins *pins);

// For a node that came with its pins, as Unreal's do. Pins that meet a described one by name take its id,
// pattern and declared default. None is added, removed, renamed, retyped or moved.
bool cy_node_bind(const cy_scope *scope, cy_node *node);

// Gives each wildcard pin the type that reaches it along the wires. Linear, and never recursive.
// What feeds a node comes before what it feeds, and a container before a single value. A node that has
// orphans is rebuilt when its types change, since a wildcard pin cannot be split until then.
bool cy_graph_resolve_wildcards(const cy_scope *scope, cy_graph *graph);
// The same, as far as a change at these nodes reaches. The pins in `unwired` have lost a wire: first, their
// wildcards give up any type that no wire still brings.
bool cy_nodes_resolve_wildcards(const cy_scope *scope, cy_node *const *nodes, uint32_t count,
                                const cy_pins *unwired);
// The same for a whole graph, after these pins have changed their types: first, the wildcards that their
// wires lead to give up theirs.
bool cy_graph_renew_wildcards(const cy_scope *scope, cy_graph *graph, const cy_pins *retyped);

// Readies a document that has just been read: rebuilds each node that has placeholders or no pins at all,
// binds the rest, and resolves wildcards.
bool cy_blueprint_settle(const cy_scope *scope, cy_blueprint *blueprint);

// Brings a settled document into line with the structs, enums, variables and functions that are declared
// today. Signatures come first, then nodes and split pins, then literals. What is inferred or external is
// left alone, and so is whatever a pasted node says that no declaration contradicts. Adds to `*rebuilt_nodes`
// the nodes that changed, and the declarations whose type or default had a stale name. A second run changes
// nothing.
bool cy_blueprint_follow_types(const cy_scope *scope, cy_blueprint *blueprint, size_t *rebuilt_nodes);
// The node's type, variable or function, as a document declares it today. Its name is NULL if none does.
cy_reference cy_node_declared_target(const cy_scope *scope, const cy_node *node);

#endif
