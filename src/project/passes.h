// The steps of a build, in order. Each reports to the project's diagnostics and goes on as far as it can.
// Running out of memory shows in the world's heap.
#ifndef CY_PROJECT_PASSES_H
#define CY_PROJECT_PASSES_H

#include "project/project.h"
#include "types/lookups.h"

// Takes the document, even when it fails, which it reports.
cy_asset *cy_asset_create(cy_project *project, cy_blueprint *blueprint);
void cy_asset_destroy(cy_heap *heap, cy_asset *asset);
// A struct or enum.
bool cy_asset_is_type(const cy_asset *asset);
bool cy_asset_is_edited(const cy_asset *asset);
// Moves its document to a copy that has no garbage and no history, if there is memory for one.
void cy_asset_compact(cy_heap *heap, cy_asset *asset);

// Appends it to the project's assets and documents.
bool cy_project_list(cy_project *project, cy_asset *asset);
// The lists and the index, without what is in them.
void cy_project_free_lists(cy_project *project);

// Makes the asset known by its name, or reports that the name is taken.
bool cy_project_name_asset(cy_project *project, cy_asset *asset);
// Gives a pasted Blueprint the parent that its nodes name, if that is among the files.
void cy_project_infer_parents(cy_project *project);
// Makes each Blueprint's other names known to the other files, where only one Blueprint has that name.
void cy_project_share_aliases(cy_project *project);
// Adds a declaration or a document for whatever the inferring assets' pins mention and nobody declares.
void cy_project_infer(cy_project *project);
// In this order, these give the registry each enum, struct and class whose state is CY_ASSET_LOADED.
void cy_project_declare_types(cy_project *project);
void cy_project_declare_classes(cy_project *project);
// A node that took its pins from a function or macro that has gone must not pass for an external.
void cy_project_refuse_lost_targets(cy_project *project, const cy_asset *asset);

cy_key cy_project_name_key(const char *name);
// NULL for a root, or if the parent is unknown.
const cy_class *cy_project_parent_of(const cy_project *project, const cy_asset *asset);

// `graph` is the one that the Blueprint lists, even for a node in a collapsed graph.
typedef void cy_node_visitor(void *user, cy_graph *graph, cy_node *node);
void cy_project_visit_nodes(const cy_asset *asset, cy_node_visitor *visit, void *user);

#endif
