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
} cy_scope;

// These give NULL for what nobody has declared. The Blueprint's own aliases come first.
const cy_class *cy_scope_find_class(const cy_scope *scope, const char *name);
const cy_type *cy_scope_resolve(const cy_scope *scope, const cy_type_ref *type);

// Whether the host supplies it for a document that only declares it.
static inline bool cy_function_is_scripted(const cy_function *function) {
    return function->native && function->cls && function->cls->shape.origin == CY_ORIGIN_DOCUMENT;
}

// With no owner: the Blueprint's own or inherited one, and failing that any library's. With an owner: that
// class's, its ancestors' native methods included, or that library's; and failing that a script's, which
// stands in for it.
const cy_function *cy_scope_find_function(const cy_scope *scope, const cy_reference *target);
// A member variable, of the owner or else of the Blueprint.
const cy_field *cy_scope_find_variable(const cy_scope *scope, const cy_reference *target);
// A local, input or output of the graph.
const cy_declaration *cy_graph_find_local(const cy_graph *graph, const cy_reference *target);

#endif
