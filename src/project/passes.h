// The steps of a build, in order. Each reports to the project's diagnostics and goes on as far as it can.
// Running out of memory shows in the world's heap.
#ifndef CY_PROJECT_PASSES_H
#define CY_PROJECT_PASSES_H

#include "project/project.h"

// Makes the asset known by its name, or reports that the name is taken.
bool cy_project_name_asset(cy_project *project, cy_asset *asset);
// Gives a pasted Blueprint the parent that its nodes name, if that is among the files.
void cy_project_infer_parents(cy_project *project);
// Makes each Blueprint's other names known to the other files, where only one Blueprint has that name.
void cy_project_share_aliases(cy_project *project);
// Adds a declaration or a document for whatever pins mention and nobody declares.
void cy_project_infer(cy_project *project);
// Gives the registry every enum, struct and class.
void cy_project_declare(cy_project *project);

cy_key cy_project_name_key(const char *name);
// NULL for a root, or if the parent is unknown.
const cy_class *cy_project_parent_of(const cy_project *project, const cy_asset *asset);

// `graph` is the one that the Blueprint lists, even for a node in a collapsed graph.
typedef void cy_node_visitor(void *user, cy_graph *graph, cy_node *node);
void cy_project_visit_nodes(const cy_asset *asset, cy_node_visitor *visit, void *user);

#endif
