// Files to a running world: load documents, then build them.
#ifndef CY_PROJECT_PROJECT_H
#define CY_PROJECT_PROJECT_H

#include "compiler/compile.h"
#include "graph/directory.h"
#include "runtime/world.h"

typedef enum cy_asset_state {
    CY_ASSET_LOADED,
    CY_ASSET_DECLARING,
    CY_ASSET_DECLARED,
    CY_ASSET_BROKEN, // An error has been reported, and it is not compiled
} cy_asset_state;

typedef enum cy_phase { CY_PHASE_INFER, CY_PHASE_DECLARE, CY_PHASE_COMPILE, CY_PHASE_COUNT } cy_phase;

// What the build in hand has to do with an asset. All zero between builds.
typedef struct cy_asset_work {
    bool is_listed;  // It is part of the new program
    bool is_changed; // Its author has changed it
    bool is_inferring, is_redeclared, is_stale, is_in_command;
    uint64_t revision;   // Of its document, as the build found it
    const cy_type *type; // What its name meant before it was declared again
} cy_asset_work;

// A document, and what the world has made of it. Both are replaced when their file changes.
typedef struct cy_asset {
    cy_blueprint *blueprint;
    const char *path; // Unreal's, for an inferred type
    cy_class *cls;    // NULL for a struct or enum
    cy_asset_state state;
    uint32_t depth; // How deep its members or its ancestors go

    // Its document stays where it is through reloads, with its undo history. Any other may be moved, to give
    // back the memory of what was rebuilt. One that is added or edited is held, and a host may hold others.
    bool is_held;
    bool needs_saving;   // Its document has moved on from its file
    bool is_from_loader; // So it has no file of its own to be saved in
    bool is_retired; // No file declares it any more. It stays, without graphs, for the values that live on.

    struct cy_file *file; // NULL for one that was added, inferred or retired
    cy_native *native;    // What a loader gave as each of its functions
    void *user;
    bool is_built;
    uint64_t revision;                  // Of its document, when it was built
    uint64_t saved_revision;            // And when it was last saved
    uint32_t own_variables, own_graphs; // Those after these have been inferred
    uint32_t inherited_state_size;      // When it was compiled
    cy_table lookups[CY_PHASE_COUNT];   // The names that each phase asked the registry for, found or not
    cy_asset_work work;
} cy_asset;

typedef CY_LIST(cy_asset *) cy_assets;

// It must not move. Its memory is its world's.
typedef struct cy_project {
    cy_world *world;
    cy_diagnostics diagnostics; // Of loading and building
    cy_assets assets;           // As loaded, then the inferred ones. A file's are here once it is built.
    cy_blueprints documents;    // Those of the assets that are not retired
    cy_directory directory;     // Of those
    bool borrows_documents;     // So they are in the directory of another project
    cy_assets classes;          // Those that have their shape, parents first
    cy_table index;             // Assets, by name and by class
    cy_compile_options options; // Of the last build, for reloads
    struct cy_files *files;
    struct cy_reloader *reloader;
    struct cy_builder *builder;   // native/builder.h. NULL unless code is to run as C.
    struct cy_debugger *debugger; // debug/attach.h. While there is one, code is compiled for it.
    // Told of each file that is about to be loaded and each class that is about to be compiled. May be NULL.
    void (*on_progress)(const char *stage, size_t number, size_t count, const char *name);
} cy_project;

// NULL when out of memory.
cy_project *cy_project_create(cy_world *world);
// Before its world. What it has built stays in the world.
void cy_project_destroy(cy_project *project);
// The same two, for a project in a world of its own.
cy_project *cy_project_open(const cy_world_config *config, bool (*register_natives)(cy_registry *registry));
void cy_project_close(cy_project *project);

// These three report to the project's diagnostics, and give false if something cannot be read.
// A file, `-` for standard input, or a folder's *.bp.json and *.t3d files.
bool cy_project_load(cy_project *project, const char *path);
// `file` gives the format by its extension, and names a Blueprint whose text does not. Loading the same name
// again replaces it.
bool cy_project_load_memory(cy_project *project, const char *file, const char *bytes, size_t size);
// Takes the document, even when it fails.
cy_asset *cy_project_add(cy_project *project, cy_blueprint *blueprint);
// Forgets the files and folders that have been loaded since the last build or reload that succeeded.
void cy_project_forget_unbuilt(cy_project *project);

// Takes in what has been loaded, added or edited, by the same transaction as a reload: infers what nobody
// declares, declares types, then compiles and installs classes. Reports all the errors that it can. If there
// was one it gives false, the world is as it was, and what was loaded is forgotten.
bool cy_project_build(cy_project *project, const cy_compile_options *options);
// For a tool's first build. Errors or not, it keeps the settled documents and all that could be declared and
// compiled, unless memory ran out.
bool cy_project_build_anyway(cy_project *project, const cy_compile_options *options);

// Once building has begun. NULL for what is native or unknown. Names ignore case.
cy_asset *cy_project_find_type(const cy_project *project, const char *name);
cy_asset *cy_project_asset_of(const cy_project *project, const cy_class *cls);
cy_scope cy_project_scope(const cy_project *project, const cy_asset *asset);

#endif
