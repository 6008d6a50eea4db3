// How two versions of a Blueprint differ. Things are matched by id, and values are compared as values.
#ifndef CY_REVIEW_DIFF_H
#define CY_REVIEW_DIFF_H

#include "graph/scope.h"

typedef enum cy_difference_kind {
    CY_DIFFERENCE_ADDED,
    CY_DIFFERENCE_REMOVED,
    CY_DIFFERENCE_CHANGED,
} cy_difference_kind;

// Where a difference is, in one of the two documents. What does not apply, or is not there, is NULL.
typedef struct cy_difference_site {
    const cy_graph *graph;
    const cy_node *node;
    // Of a wire, `pin` is the output and `far_pin` the input, with any reroutes between them passed over.
    const cy_pin *pin, *far_pin;
    const char *value; // As people read it
} cy_difference_site;

typedef struct cy_difference {
    cy_difference_kind kind;
    // "blueprint", "interface", "variable", "member", "enumerator", "function", "macro", "graph",
    // "dispatcher", "input", "output", "local", "parameter", "node", "pin", "wire" or "comment"
    const char *subject;
    const char *name;   // Its present name, or its node's title. NULL for a comment, or a list's order.
    const char *aspect; // What has changed about it: "name", "type", "value", a setting's key... Or NULL.
    bool is_meaning;    // False for comments, and for which event graph holds what
    cy_difference_site before, after;
} cy_difference;

// Where it shows: in the new version, unless it has been removed.
static inline const cy_difference_site *cy_site_of_difference(const cy_difference *difference) {
    return difference->kind == CY_DIFFERENCE_REMOVED ? &difference->before : &difference->after;
}

typedef struct cy_diff {
    CY_LIST(cy_difference *) list; // The nodes and wires of a graph that was added or removed are here too
    bool changes_meaning;
    cy_table partners; // By address, from a declaration, graph, node or pin to its other version
} cy_diff;

// Each scope is that of a settled document, in a project of its own, or NULL for a version that is absent.
// The result is in the arena, and points into both documents. False when out of memory.
bool cy_diff_blueprints(cy_arena *arena, const cy_scope *before, const cy_scope *after, cy_diff *diff);

#endif
