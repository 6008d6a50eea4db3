// From the command line to a built project.
#include "cli/cli.h"
#include "library/library.h"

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

int cy_cli_open(const cy_arguments *arguments, cy_project **project) {
    *project = cy_cli_create_project(arguments);
    if (!*project) {
        cy_cli_complain("out of memory: --max-memory leaves no room for a world");
        return CY_EXIT_USAGE;
    }
    bool is_loaded = true;
    for (int i = 0; i < arguments->path_count; i++)
        is_loaded &= cy_project_load(*project, arguments->paths[i]);
    if (!is_loaded)
        return CY_EXIT_USAGE;
    return cy_project_build_anyway(*project, &arguments->compile) ? CY_EXIT_OK : CY_EXIT_FAILED;
}

void cy_cli_close(cy_project *project) {
    cy_world *world = project->world;
    cy_project_destroy(project);
    cy_world_destroy(world);
}
