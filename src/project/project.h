// Files to a running world: load documents, then build them.
#ifndef CY_PROJECT_PROJECT_H
#define CY_PROJECT_PROJECT_H

#include "compiler/compile.h"
#include "runtime/world.h"

typedef enum cy_asset_state {
    CY_ASSET_LOADED,
    CY_ASSET_DECLARING,
    CY_ASSET_DECLARED,
    CY_ASSET_BROKEN, // An error has been reported, and it is not compiled
} cy_asset_state;

// A document, and what the world has made of it.
typedef struct cy_asset {
    cy_blueprint *blueprint;
    const char *path; // Unreal's, for an inferred type
    cy_class *cls;    // NULL for a struct or enum
    cy_asset_state state;
    uint32_t depth; // How deep its members or its ancestors go
} cy_asset;

typedef CY_LIST(cy_asset *) cy_assets;

// It must not move. Its memory is its world's.
typedef struct cy_project {
    cy_world *world;
    cy_arena arena;
    cy_diagnostics diagnostics; // Of loading and building
    cy_blueprints documents;    // As loaded, then the inferred ones
    cy_assets assets;           // One for each document
    cy_assets classes;          // Those that have their shape, parents first
    cy_table index;             // Assets, by name and by class
    cy_table files;             // The paths that have been read
} cy_project;

// NULL when out of memory.
cy_project *cy_project_create(cy_world *world);
// Before its world. What it has built stays in the world.
void cy_project_destroy(cy_project *project);

// These three report to the project's diagnostics, and give false if something cannot be read.
// A file, `-` for standard input, or a folder's *.bp.json and *.t3d files.
bool cy_project_load(cy_project *project, const char *path);
// `file` gives the format by its extension, and names a Blueprint whose text does not.
bool cy_project_load_memory(cy_project *project, const char *file, const char *bytes, size_t size);
// Takes the document, even when it fails.
cy_asset *cy_project_add(cy_project *project, cy_blueprint *blueprint);

// Once, when all is loaded: infers what nobody declares, declares every type, then compiles and installs
// every class. Reports all the errors that it can, and gives false if there was one.
bool cy_project_build(cy_project *project, const cy_compile_options *options);

// Once building has begun. NULL for what is native or unknown. Names ignore case.
cy_asset *cy_project_find_type(const cy_project *project, const char *name);
cy_asset *cy_project_asset_of(const cy_project *project, const cy_class *cls);
cy_scope cy_project_scope(const cy_project *project, const cy_asset *asset);

#endif
