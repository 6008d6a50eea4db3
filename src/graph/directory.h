// Finding which of many documents has a name, without asking each.
#ifndef CY_GRAPH_DIRECTORY_H
#define CY_GRAPH_DIRECTORY_H

#include "graph/scope.h"

// An index of a scope's documents, made when it is first searched. It must outlive them, and a document may
// be in only one. An edit to a name that it holds drops it. Its owner drops it when the list changes.
typedef struct cy_directory {
    cy_arena arena;
    cy_table entries;
} cy_directory;

void cy_directory_drop(cy_directory *directory);

// What a document has for the target, or NULL.
typedef const void *cy_document_search(const cy_scope *scope, const cy_blueprint *document,
                                       const cy_reference *target);

// Both give the first answer, in the order of the scope's documents, or NULL.
// Asks those of that name.
const void *cy_scope_search_named(const cy_scope *scope, const char *name, cy_document_search *search,
                                  const cy_reference *target);
// Asks the libraries, or the interfaces. It may pass over those with no graph of the target's id or name.
const void *cy_scope_search_kind(const cy_scope *scope, cy_blueprint_kind kind, cy_document_search *search,
                                 const cy_reference *target);

#endif
