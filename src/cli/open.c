// From the command line to a built project.
#include "cli/cli.h"
#include "cli/progress.h"
#include "library/library.h"
#include "project/platform.h"

#include <string.h>

cy_project *cy_cli_create_project(const cy_arguments *arguments) {
    cy_project *project = cy_project_open(&arguments->world, cy_library_register);
    if (project && cy_cli_add_script_loaders(project, arguments->scripts))
        return project;
    cy_project_close(project);
    return NULL;
}

// A script may print at any time, and so may somebody who pastes text at the terminal.
static void show_progress(const char *stage, size_t number, size_t count, const char *name) {
    if (cy_has_extension(name, ".py"))
        cy_progress_stop();
    else if (cy_equal(name, "-"))
        cy_progress_clear();
    else
        cy_progress_set(stage, number, count, name);
}

bool cy_cli_load(cy_project *project, char *const *paths, int count) {
    bool is_loaded = true;
    project->on_progress = show_progress;
    for (int i = 0; i < count; i++) {
        show_progress("loading", (size_t)i + 1, (size_t)count, paths[i]);
        is_loaded &= cy_project_load(project, paths[i]);
    }
    cy_progress_set("compiling", 0, 0, NULL);
    return is_loaded;
}

int cy_cli_open(const cy_arguments *arguments, cy_project **project) {
    cy_progress_start();
    *project = cy_cli_create_project(arguments);
    if (!*project) {
        cy_cli_complain("out of memory: --max-memory leaves no room for a world");
        return CY_EXIT_USAGE;
    }
    if (!cy_cli_load(*project, arguments->paths, arguments->path_count))
        return CY_EXIT_USAGE;
    return cy_project_build_anyway(*project, &arguments->compile) ? CY_EXIT_OK : CY_EXIT_FAILED;
}
