// Taking another document's nodes into a graph, with what they need.
#ifndef CY_PROJECT_EDITING_PASTE_H
#define CY_PROJECT_EDITING_PASTE_H

#include "project/editing/adding.h"

typedef struct cy_pasted {
    cy_names nodes;  // The ids of those that went into the graph
    cy_names graphs; // Those of the new functions and macros
} cy_pasted;

// `source` has just been read, and is spoilt. The result is in `arena`. The Blueprint must be built again
// before it is used: that infers the variables and dispatchers that only pins show.
bool cy_command_paste(const cy_scope *scope, cy_graph *graph, cy_blueprint *source, cy_arena *arena,
                      cy_pasted *pasted);
// After that build, makes the inferred variables the Blueprint's own.
bool cy_command_adopt_inferred(cy_blueprint *blueprint);

#endif
