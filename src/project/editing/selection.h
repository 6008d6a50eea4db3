// The nodes that are being collapsed. A macro or collapsed graph runs as if they had stayed, but a function
// reads its inputs once, has one way in and one way out, and forgets its state.
#ifndef CY_PROJECT_EDITING_SELECTION_H
#define CY_PROJECT_EDITING_SELECTION_H

#include "project/editing/adding.h"

typedef struct cy_selection {
    const cy_scope *scope;
    cy_graph *graph;
    cy_arena *arena;
    cy_nodes nodes;
    cy_table members;
    // Of a function
    cy_pin *start;    // The execution input that it starts at. NULL if it is pure.
    cy_table written; // The variables that it writes
} cy_selection;

static inline bool cy_is_selected(const cy_selection *selection, const cy_node *node) {
    return cy_table_get(&selection->members, cy_key_of_pointer(node)) != NULL;
}

// Leaves out the pure nodes that are better off outside. Refuses the open command, and gives false, if a
// function of the rest would behave otherwise.
bool cy_selection_suit_function(cy_selection *selection);
// Whether the function must take this output of an outside node by reference.
bool cy_selection_aliases(const cy_selection *selection, const cy_pin *source);

#endif
