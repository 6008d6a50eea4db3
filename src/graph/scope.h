// What the names in one Blueprint mean.
#ifndef CY_GRAPH_SCOPE_H
#define CY_GRAPH_SCOPE_H

#include "graph/document.h"
#include "types/registry.h"

typedef struct cy_scope {
    cy_registry *registry;
    const cy_blueprint *blueprint;
    cy_class *self;                 // The class that the Blueprint declares
    const cy_blueprints *documents; // All that are loaded, for their macros. May be NULL.
    struct cy_directory *directory; // Of those. May be NULL.
} cy_scope;

// These give NULL for what nobody has declared. The Blueprint's own aliases come first.
const cy_class *cy_scope_find_class(const cy_scope *scope, const char *name);
const cy_type *cy_scope_resolve(const cy_scope *scope, const cy_type_ref *type);
// The class that the target names, or with no owner the Blueprint's own.
const cy_class *cy_scope_find_owner(const cy_scope *scope, const cy_reference *target);

// With no owner: the Blueprint's own or inherited one, and failing that any library's. With an owner: that
// class's, its ancestors' native methods included, or that library's; and failing that a script's, which
// stands in for it.
const cy_function *cy_scope_find_function(const cy_scope *scope, const cy_reference *target);
// Whether the call was made for an external, and this function, which may be NULL, is a script's in its
// place. The node's pins then go on showing the external's signature.
bool cy_function_stands_in(const cy_function *function, const cy_node *node);
// A member variable, of the owner or else of the Blueprint.
const cy_field *cy_scope_find_variable(const cy_scope *scope, const cy_reference *target);
// A local, input or output of the graph.
const cy_declaration *cy_graph_find_local(const cy_graph *graph, const cy_reference *target);

#endif
