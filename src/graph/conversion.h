// The node that an editor puts on a wire between two types.
#ifndef CY_GRAPH_CONVERSION_H
#define CY_GRAPH_CONVERSION_H

#include "graph/scope.h"

// A pure node. Its first visible input and output are the two ends.
typedef struct cy_conversion {
    const char *kind; // As .bp.json has it. NULL if there is no such node.
    const char *target;
} cy_conversion;

// For types that do not fit as they are.
cy_conversion cy_find_conversion(const cy_scope *scope, const cy_type_ref *from, const cy_type_ref *to);

#endif
