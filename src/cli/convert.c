// cyano convert
#include "cli/cli.h"
#include "cli/progress.h"
#include "project/host_file.h"
#include "project/platform.h"
#include "project/save.h"

static bool take_flag(void *output, int flag, const char *value) {
    (void)flag;
    *(const char **)output = value;
    return cy_project_can_save_as(value) ||
           cy_cli_complain("the output's name must end in .bp.json or .t3d, and '%s' does not", value);
}

static int save(const cy_project *project, const char *output) {
    if (!project->assets.count) {
        cy_cli_complain("the files hold no Blueprint to convert");
        return CY_EXIT_USAGE;
    }
    // Errors in the graph are for `check` to report, but what reading left out is lost here.
    CY_EACH (const cy_diagnostic, diagnostic, project->diagnostics.list)
        if (cy_equal(diagnostic->code, "dropped-wire") || cy_equal(diagnostic->code, "unknown-key"))
            cy_cli_log(NULL, diagnostic);
    cy_progress_set("saving", 0, 0, output);
    return cy_cli_save(project, project->assets.items[0], output);
}

static int convert(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    const char *output = NULL;
    int exit_code;
    if (!cy_cli_parse(&cy_cli_convert, argc, argv, scripts, &arguments, (void *)&output, &exit_code))
        return exit_code;
    if (!output || cy_platform_is_folder(arguments.paths[0])) {
        cy_cli_complain("convert takes one file, and -o to name its output: cyano convert IN -o OUT");
        return CY_EXIT_USAGE;
    }
    if (cy_is_host_file(arguments.paths[0])) {
        cy_cli_complain("a host file has nothing to convert, so name it after the file that has");
        return CY_EXIT_USAGE;
    }
    cy_project *project;
    exit_code = cy_cli_open(&arguments, &project);
    if (!project)
        return exit_code;
    if (exit_code != CY_EXIT_USAGE && cy_project_is_complete(project))
        exit_code = save(project, output);
    else
        cy_cli_log_all(&project->diagnostics);
    cy_project_close(project);
    return exit_code;
}

static const struct option flags[] = {CY_COMMON_FLAGS, {"output", required_argument, NULL, 'o'}, {0}};

const cy_cli_command cy_cli_convert = {
    .name = "convert",
    .summary = "Convert the first PATH between Unreal text and .bp.json",
    .flag_help = "  -o, --output FILE   The file to write: NAME.bp.json or NAME.t3d\n",
    .flags = flags,
    .take_flag = take_flag,
    .main = convert,
};
