// cyano refresh
#include "cli/cli.h"
#include "cli/progress.h"
#include "project/save.h"

#include <string.h>

// Gives the worst of their exit codes.
static int save_stale_files(cy_project *project) {
    int exit_code = CY_EXIT_OK;
    CY_EACH (const cy_asset, asset, project->assets) {
        const char *file = asset->blueprint->file;
        if (!asset->needs_saving)
            continue;
        cy_progress_set("refreshing", asset_index + 1, project->assets.count, file);
        int saved = cy_cli_save(project, asset, file);
        if (saved == CY_EXIT_OK)
            cy_cli_print_line(file, strlen(file));
        exit_code = saved > exit_code ? saved : exit_code;
    }
    return exit_code;
}

static bool has_only_files(const cy_arguments *arguments) {
    for (int i = 0; i < arguments->path_count; i++)
        if (cy_equal(arguments->paths[i], "-"))
            return cy_cli_complain("refresh saves files, so it cannot take standard input");
    return true;
}

static int refresh(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    int exit_code;
    if (!cy_cli_parse(&cy_cli_refresh, argc, argv, scripts, &arguments, NULL, &exit_code))
        return exit_code;
    if (!has_only_files(&arguments))
        return CY_EXIT_USAGE;
    cy_project *project;
    exit_code = cy_cli_open(&arguments, &project);
    if (!project)
        return exit_code;
    cy_cli_log_all(&project->diagnostics);
    if (exit_code != CY_EXIT_USAGE && cy_project_is_complete(project)) {
        int saved = save_stale_files(project);
        exit_code = saved > exit_code ? saved : exit_code;
    }
    cy_project_close(project);
    return exit_code;
}

static const struct option flags[] = {CY_COMMON_FLAGS, {0}};

const cy_cli_command cy_cli_refresh = {
    .name = "refresh",
    .summary = "Rebuild nodes against today's types, and save the files that change",
    .flag_help = "",
    .flags = flags,
    .main = refresh,
};
