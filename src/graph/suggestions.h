// The nearest names in a document. `earlier` is as for cy_suggestion_for.
#ifndef CY_GRAPH_SUGGESTIONS_H
#define CY_GRAPH_SUGGESTIONS_H

#include "graph/scope.h"
#include "types/suggestions.h"

// By id.
cy_suggestion cy_nearest_node(const cy_graph *graph, const char *written, const cy_diagnostics *earlier);
// Among the pins that the node really has on that side.
cy_suggestion cy_nearest_pin(const cy_node *node, cy_direction direction, const char *written,
                             const cy_diagnostics *earlier);
// For the first name in the type that nobody declares.
cy_suggestion cy_nearest_type_name(const cy_registry *registry, const cy_type_ref *type,
                                   const cy_diagnostics *earlier);
// Whatever the node's kind can have as its target: a function by its title too. Not for the kinds that name a
// type. `graph` has the locals, and may be NULL.
cy_suggestion cy_nearest_target(const cy_scope *scope, const cy_graph *graph, const cy_node *node,
                                const cy_diagnostics *earlier);
// For an external such as KismetSystemLibrary.PrintStrng: a built-in or host's function that its owner does
// have.
cy_suggestion cy_nearest_native(cy_registry *registry, const char *external, const cy_diagnostics *earlier);

#endif
