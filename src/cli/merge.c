// cyano merge
#include "review/merge/merge.h"
#include "cli/merged.h"
#include "cli/progress.h"
#include "project/platform.h"
#include "project/save.h"

#include <string.h>

enum { BASE, OURS, THEIRS, VERSION_COUNT };

typedef struct merge_options {
    cy_versions versions;
    const char *output;
} merge_options;

static bool take_flag(void *user, int flag, const char *value) {
    merge_options *options = user;
    if (flag != 'o')
        return cy_versions_take_flag(&options->versions, flag, value);
    options->output = value;
    return true;
}

static cy_merged_output output_for(const merge_options *options, const char *ours,
                                   const cy_opened_version *opened) {
    const char *name = options->versions.path ? options->versions.path : options->output;
    return (cy_merged_output){.path = options->output,
                              .is_in_place = cy_equal(options->output, ours),
                              .is_json = cy_project_can_save_as(name) ? cy_has_extension(name, ".json")
                                                                      : opened[OURS].is_json,
                              .must_compile = !opened[OURS].project->diagnostics.errors &&
                                              !opened[THEIRS].project->diagnostics.errors};
}

static int merge_versions(merge_options *options, const cy_arguments *arguments,
                          const cy_opened_version *opened) {
    for (int side = OURS; side <= THEIRS; side++) {
        if (!opened[side].project) {
            cy_cli_complain("%s is empty, and only BASE may be", arguments->paths[side]);
            return CY_EXIT_USAGE;
        }
    }
    cy_heap *heap = &opened[OURS].project->world->heap;
    cy_text json = {.heap = heap};
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, heap);
    cy_progress_set("merging", 0, 0, options->output);
    bool is_merged = cy_merge(cy_version_scope(&opened[BASE]), &opened[OURS].scope, &opened[THEIRS].scope,
                              &json, &diagnostics);
    cy_cli_log_all(&diagnostics);
    int exit_code = is_merged ? cy_cli_write_merged(&options->versions, arguments, &opened[OURS], &json,
                                                    output_for(options, arguments->paths[OURS], opened))
                              : CY_EXIT_USAGE;
    cy_diagnostics_free(&diagnostics);
    cy_text_free(&json);
    return exit_code;
}

static int merge(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    merge_options options = {0};
    int exit_code;
    if (!cy_versions_parse(&cy_cli_merge, argc, argv, scripts, &arguments, &options, &options.versions,
                           &exit_code))
        return exit_code;
    if (arguments.path_count != VERSION_COUNT || !options.output) {
        cy_cli_complain(
            "merge takes three files, and -o to name its output: cyano merge BASE OURS THEIRS -o OUT");
        return CY_EXIT_USAGE;
    }
    cy_opened_version opened[VERSION_COUNT];
    bool is_open = cy_versions_open(&options.versions, &arguments, (const char *const *)arguments.paths,
                                    VERSION_COUNT, opened);
    exit_code = is_open ? merge_versions(&options, &arguments, opened) : CY_EXIT_USAGE;
    for (int i = 0; i < VERSION_COUNT; i++)
        cy_version_close(&opened[i]);
    cy_versions_free(&options.versions);
    return exit_code;
}

static const struct option flags[] = {
    CY_COMMON_FLAGS, CY_VERSION_FLAGS, {"output", required_argument, NULL, 'o'}, {0}};

const cy_cli_command cy_cli_merge = {
    .name = "merge",
    .summary = "Merge three versions of a file by id: BASE OURS THEIRS",
    .usage = "BASE OURS THEIRS -o OUT",
    .usage_help =
        "Each is Unreal text or a .bp.json file. It exits 1 if OUT has conflicts, or no longer compiles.",
    .flag_help = "  -o, --output FILE   The file to write, which may be OURS\n" CY_VERSION_FLAG_HELP,
    .flags = flags,
    .take_flag = take_flag,
    .main = merge,
};
