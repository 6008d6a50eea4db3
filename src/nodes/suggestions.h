// What a node may have meant by a name that nothing has. `earlier` is as for cy_suggestion_for.
#ifndef CY_NODES_SUGGESTIONS_H
#define CY_NODES_SUGGESTIONS_H

#include "compiler/lowering.h"
#include "graph/suggestions.h"

cy_suggestion cy_nearest_node_kind(const char *written, const cy_diagnostics *earlier);
// These two are for the node that is being lowered.
cy_suggestion cy_lower_nearest_target(cy_lowerer *lowerer, const cy_node *node);
// Its target is missing, or names no struct, enum or class.
void cy_report_unknown_type(cy_lowerer *lowerer, const cy_node *node, cy_kind kind);

#endif
