// The inside of a plan, for this layer alone. node_class.h has what node classes call.
#ifndef CY_GRAPH_PLAN_H
#define CY_GRAPH_PLAN_H

#include "graph/node_class.h"

// Must not move. Running out of memory shows in its arena.
struct cy_plan {
    const cy_scope *scope;
    cy_arena arena;
    CY_LIST(cy_pin_spec) specs;
    bool has_series;
    uint32_t series_at; // How many of `specs` come before the series
};

// A spec that lasts as long as the plan, with an id, and with its type's bare names looked up. Its type is
// NULL when out of memory.
cy_pin_spec cy_plan_complete(cy_plan *plan, cy_pin_spec spec);

#endif
