// What a merge could not decide. A document keeps it as the JSON of its file's `conflicts` key.
#ifndef CY_FORMATS_CONFLICTS_H
#define CY_FORMATS_CONFLICTS_H

#include "graph/document.h"

#define CY_CONFLICTS_KEY "conflicts"
// Its name on the class's line in Unreal text.
#define CY_CONFLICTS_FIELD "MergeConflicts"

typedef struct cy_conflict {
    cy_place place;
    const char *graph_id;      // As `layout` has it: a collapsed graph is "Graph.node". May be NULL.
    const char *what;          // Such as "the value was changed in two ways"
    const char *ours, *theirs; // What each side has, in words
} cy_conflict;

typedef CY_LIST(cy_conflict *) cy_conflicts;

bool cy_conflicts_are_json(const char *text);
// In the file's order, by which they are numbered from 1. Running out of memory shows in the arena.
cy_conflicts cy_conflicts_list(const cy_blueprint *blueprint, cy_arena *arena);
// An error for each. Gives their number.
uint32_t cy_conflicts_report(const cy_blueprint *blueprint, cy_diagnostics *diagnostics);

#endif
