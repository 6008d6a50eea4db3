// Where something is used, in all of a project's documents.
#ifndef CY_REVIEW_USES_H
#define CY_REVIEW_USES_H

#include "review/subject.h"

// A declaration, a node, or with neither the Blueprint itself, for its parent and its interfaces.
typedef struct cy_spot {
    cy_asset *asset;
    cy_scope scope;
    cy_graph *graph; // The innermost
    cy_node *node;   // For a declaration, the event whose parameter it is
    cy_declaration *declaration;
} cy_spot;

typedef CY_LIST(cy_spot *) cy_spots;

// With none of the three, a spot is the Blueprint. With `graph` alone, it is that graph.
typedef void cy_spot_visitor(void *user, const cy_spot *spot);

// Each in turn, collapsed graphs and disabled nodes included.
void cy_visit_spots(const cy_project *project, cy_asset *asset, cy_spot_visitor *visit, void *user);
// An inherited variable's too, where the declaration only gives it another default. May be NULL.
const cy_type *cy_spot_declared_type(const cy_spot *spot);

// In the arena, which says if memory ran out. A parameter's uses are its graph's and its callers' nodes.
cy_spots cy_find_uses(cy_arena *arena, const cy_project *project, const cy_subject *subject);

// Whether these stand for the subject, which is a type or a class.
bool cy_terminal_names(const cy_scope *scope, const cy_terminal *terminal, const cy_subject *subject);
bool cy_word_names_class(const cy_scope *scope, cy_arena *arena, const char *word, const cy_subject *subject);

#endif
