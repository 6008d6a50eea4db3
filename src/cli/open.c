// From the command line to a built project.
#include "cli/cli.h"
#include "cli/progress.h"
#include "library/library.h"

#include <string.h>

cy_project *cy_cli_create_project(const cy_arguments *arguments) {
    cy_world *world = cy_world_create(&arguments->world);
    if (!world)
        return NULL;
    cy_project *project = cy_library_register(world->registry) ? cy_project_create(world) : NULL;
    if (!project) {
        cy_world_destroy(world);
    } else if (arguments->scripts && !cy_cli_add_script_loaders(project, arguments->scripts)) {
        cy_cli_close(project);
        return NULL;
    }
    return project;
}

// A script may print at any time, and so may somebody who pastes text at the terminal.
static void show_progress(const char *stage, size_t number, size_t count, const char *name) {
    if (cy_equal_folded(strrchr(name, '.'), ".py"))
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

void cy_cli_close(cy_project *project) {
    cy_world *world = project->world;
    cy_project_destroy(project);
    cy_world_destroy(world);
}
