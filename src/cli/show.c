// cyano show
#include "review/show/show.h"
#include "base/limits.h"
#include "cli/cli.h"
#include "cli/progress.h"
#include "project/save.h"

#include <string.h>

static bool take_flag(void *graph_name, int flag, const char *value) {
    (void)flag;
    *(const char **)graph_name = value;
    return true;
}

static int write_all(cy_text *text, const cy_project *project, const char *graph_name) {
    bool is_found = !graph_name;
    CY_EACH (const cy_asset, asset, project->assets) {
        if (asset->blueprint->is_inferred)
            continue;
        cy_progress_set("listing", asset_index + 1, project->assets.count, asset->blueprint->name);
        cy_show_result result = cy_project_settle(project, asset) ? cy_show(text, project, asset, graph_name)
                                                                  : CY_SHOW_OUT_OF_MEMORY;
        is_found |= result == CY_SHOWN;
        if (result == CY_SHOW_OUT_OF_MEMORY)
            cy_cli_complain("out of memory: the limit is set by --max-memory");
        else if (result == CY_SHOW_TOO_LONG)
            cy_cli_complain(
                "%s passes the limit of %d statements, once pure nodes are copied to their consumers",
                asset->blueprint->name, CY_MAX_STATEMENTS);
        else
            continue;
        return CY_EXIT_FAILED;
    }
    if (!is_found)
        cy_cli_complain("there is no graph called '%s'", graph_name);
    return is_found ? CY_EXIT_OK : CY_EXIT_USAGE;
}

// Listing would find the same, much later.
static bool refuse_too_many_statements(const cy_project *project) {
    CY_EACH (const cy_diagnostic, diagnostic, project->diagnostics.list) {
        if (cy_equal(diagnostic->code, "limit") && strstr(diagnostic->message, "statements")) {
            cy_cli_log(NULL, diagnostic);
            return true;
        }
    }
    return false;
}

static int print_listing(const cy_project *project, const char *graph_name, size_t max_memory) {
    if (!graph_name && refuse_too_many_statements(project))
        return CY_EXIT_FAILED;
    cy_heap heap = {.limit = max_memory};
    cy_text text = {.heap = &heap};
    int exit_code = write_all(&text, project, graph_name);
    if (exit_code == CY_EXIT_OK && text.length)
        cy_cli_print_line(text.chars, text.length);
    cy_text_free(&text);
    return exit_code;
}

static int show(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    const char *graph_name = NULL;
    int exit_code;
    if (!cy_cli_parse(&cy_cli_show, argc, argv, scripts, &arguments, (void *)&graph_name, &exit_code))
        return exit_code;
    arguments.compile.optimise = false; // The code is not used
    cy_project *project;
    exit_code = cy_cli_open(&arguments, &project);
    if (!project)
        return exit_code;
    // Errors in the graphs are for `check` to report.
    if (exit_code != CY_EXIT_USAGE && cy_project_is_complete(project))
        exit_code = print_listing(project, graph_name, arguments.world.max_memory);
    else
        cy_cli_log_all(&project->diagnostics);
    cy_project_close(project);
    return exit_code;
}

static const struct option flags[] = {
    CY_COMMON_FLAGS, {"graph", required_argument, NULL, CY_FIRST_OWN_FLAG}, {0}};

const cy_cli_command cy_cli_show = {
    .name = "show",
    .summary = "Print Blueprints as pseudo-code",
    .flag_help = "  --graph NAME        Only this event graph, function, macro or collapsed graph\n",
    .flags = flags,
    .take_flag = take_flag,
    .main = show,
};
