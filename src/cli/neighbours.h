// The other files of a folder, so that a document can be loaded with only those that it needs.
#ifndef CY_CLI_NEIGHBOURS_H
#define CY_CLI_NEIGHBOURS_H

#include "project/project.h"

typedef struct cy_neighbours cy_neighbours;

// Loads the folder's host files, the files that declare a name which the document mentions, and those that
// they need in turn. It runs no script, and passes over what cannot be read. `*neighbours` starts as NULL,
// and remembers each folder. False when out of memory.
bool cy_neighbours_load(cy_neighbours **neighbours, cy_project *project, const cy_blueprint *document,
                        const char *folder);
void cy_neighbours_destroy(cy_neighbours *neighbours);

#endif
