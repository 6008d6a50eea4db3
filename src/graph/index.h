// Finding a document's graphs and declarations without scanning its long lists.
//
// A list is indexed when it is first searched. The index watches the list and the ids and names in it, and is
// dropped when any of them is edited. If there is no memory for it, the list is scanned.
#ifndef CY_GRAPH_INDEX_H
#define CY_GRAPH_INDEX_H

#include "graph/document.h"

// Lists of up to this many are quicker to scan.
enum { CY_SHORT_LIST = 16 };

// Each gives the first that matches, or NULL. Names ignore case.
cy_graph *cy_index_find_macro(const cy_blueprint *blueprint, const char *name);
// In one of the document's lists: by id, or failing that by name.
cy_declaration *cy_index_find_declaration(const cy_blueprint *blueprint, const cy_declarations *list,
                                          const char *id, const char *name);

// For the document's directory, which is dropped with the index. False when out of memory.
bool cy_index_watch(cy_blueprint *blueprint, const void *place);
// A field or list is about to change.
void cy_index_note_edit(cy_blueprint *blueprint, const void *place);
void cy_index_drop(cy_blueprint *blueprint);

#endif
