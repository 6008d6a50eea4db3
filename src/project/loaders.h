// Other kinds of file, such as Python scripts. A loader turns one into any number of documents.
#ifndef CY_PROJECT_LOADERS_H
#define CY_PROJECT_LOADERS_H

#include "formats/formats.h"
#include "project/project.h"

// The file that is being loaded.
typedef struct cy_loading cy_loading;

typedef struct cy_loader {
    const char *extension;
    bool is_in_folders; // Naming a folder loads such files
    // Runs on the first load, and on each reload that finds the bytes changed. False after reporting an
    // error.
    bool (*load)(void *user, cy_loading *loading, const cy_source *source, cy_diagnostics *diagnostics);
    void *user;
    // As the project is destroyed, while its world is whole. May be NULL.
    void (*close)(void *user, cy_project *project);
} cy_loader;

// Copied, and tried before the built-in ones, in the order added.
bool cy_project_add_loader(cy_project *project, const cy_loader *loader);

cy_project *cy_loading_project(const cy_loading *loading);
// Adds a document, given as .bp.json text. It is never saved. If `native` is not NULL, each of its functions
// is that native, with `user` in cy_function.user. False after reporting an error.
bool cy_loading_add_json(cy_loading *loading, const char *bytes, size_t size, cy_native *native, void *user);
// The file is loaded again when this other one changes too, as a script is for a module that it imports.
bool cy_loading_depends_on(cy_loading *loading, const char *path);

#endif
