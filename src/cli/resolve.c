// cyano resolve
#include "cli/merged.h"
#include "cli/progress.h"
#include "review/merge/conflicts.h"

#include <stdio.h>

enum { FLAG_OURS = CY_FIRST_OWN_FLAG, FLAG_THEIRS, FLAG_CONFLICT };

typedef struct resolve_options {
    cy_versions versions;
    bool has_winner;
    cy_merge_side winner;
    uint64_t number;
} resolve_options;

static bool take_flag(void *user, int flag, const char *value) {
    resolve_options *options = user;
    if (flag == FLAG_CONFLICT)
        return options->number ? cy_cli_complain("--conflict can be given once")
                               : cy_cli_parse_count("--conflict", value, 1, UINT32_MAX, &options->number);
    if (flag != FLAG_OURS && flag != FLAG_THEIRS)
        return cy_versions_take_flag(&options->versions, flag, value);
    if (options->has_winner)
        return cy_cli_complain("give one of --ours and --theirs");
    options->has_winner = true;
    options->winner = flag == FLAG_OURS ? CY_OURS : CY_THEIRS;
    return true;
}

static int list(const cy_conflicts *conflicts, uint64_t only, cy_heap *heap) {
    cy_text lines = {.heap = heap};
    CY_EACH (const cy_conflict, conflict, *conflicts) {
        const char *graph = conflict->place.graph;
        if (only == CY_ALL_CONFLICTS || only == conflict_index + 1)
            cy_text_format(&lines, "%u. %s%s%s\n   ours:   %s\n   theirs: %s\n", (unsigned)conflict_index + 1,
                           graph ? graph : "", graph ? ": " : "", conflict->what, conflict->ours,
                           conflict->theirs);
    }
    if (heap->failed) {
        cy_cli_complain("out of memory");
        return CY_EXIT_USAGE;
    }
    cy_cli_print_lines_safely(&lines);
    return CY_EXIT_FAILED;
}

static int settle(resolve_options *options, const cy_arguments *arguments, const cy_opened_version *file) {
    cy_heap *heap = &file->project->world->heap;
    cy_text json = {.heap = heap};
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, heap);
    bool is_settled =
        cy_conflicts_settle(&file->scope, (uint32_t)options->number, options->winner, &json, &diagnostics);
    cy_cli_log_all(&diagnostics);
    cy_merged_output output = {arguments->paths[0], file->is_json, .must_compile = true, .is_in_place = true};
    int exit_code =
        is_settled ? cy_cli_write_merged(&options->versions, arguments, file, &json, output) : CY_EXIT_USAGE;
    cy_diagnostics_free(&diagnostics);
    cy_text_free(&json);
    return exit_code;
}

static int resolve_file(resolve_options *options, const cy_arguments *arguments,
                        const cy_opened_version *file) {
    cy_arena arena;
    cy_arena_init(&arena, &file->project->world->heap);
    cy_conflicts conflicts = cy_conflicts_list(file->asset->blueprint, &arena);
    int exit_code = CY_EXIT_USAGE;
    if (arena.heap.failed) {
        cy_cli_complain("out of memory");
    } else if (options->number > conflicts.count) {
        cy_cli_complain("there is no conflict %u: %s has %u", (unsigned)options->number, arguments->paths[0],
                        (unsigned)conflicts.count);
    } else if (!conflicts.count) {
        cy_progress_make_room();
        puts("no conflicts");
        exit_code = CY_EXIT_OK;
    } else {
        exit_code = options->has_winner ? settle(options, arguments, file)
                                        : list(&conflicts, options->number, &arena.heap);
    }
    cy_arena_free(&arena);
    return exit_code;
}

static int resolve(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    resolve_options options = {0};
    int exit_code;
    if (!cy_versions_parse(&cy_cli_resolve, argc, argv, scripts, &arguments, &options, &options.versions,
                           &exit_code))
        return exit_code;
    if (arguments.path_count != 1 || (options.has_winner && cy_equal(arguments.paths[0], "-"))) {
        cy_cli_complain("resolve takes one file, which it changes: cyano resolve FILE [--ours | --theirs]");
        return CY_EXIT_USAGE;
    }
    cy_opened_version file;
    bool is_open =
        cy_versions_open(&options.versions, &arguments, (const char *const *)arguments.paths, 1, &file) &&
        (file.project || cy_cli_complain("%s is empty", arguments.paths[0]));
    exit_code = is_open ? resolve_file(&options, &arguments, &file) : CY_EXIT_USAGE;
    cy_version_close(&file);
    cy_versions_free(&options.versions);
    return exit_code;
}

static const struct option flags[] = {CY_COMMON_FLAGS,
                                      CY_VERSION_FLAGS,
                                      {"ours", no_argument, NULL, FLAG_OURS},
                                      {"theirs", no_argument, NULL, FLAG_THEIRS},
                                      {"conflict", required_argument, NULL, FLAG_CONFLICT},
                                      {0}};

const cy_cli_command cy_cli_resolve = {
    .name = "resolve",
    .summary = "List the conflicts that a merge left in a file, or settle them",
    .usage = "FILE",
    .usage_help = "FILE is what `cyano merge` wrote. It exits 1 while conflicts remain.",
    .flag_help = "  --ours, --theirs    Settle for that side, and save the file\n"
                 "  --conflict N        Only the conflict with this number\n" CY_VERSION_FLAG_HELP,
    .flags = flags,
    .take_flag = take_flag,
    .main = resolve,
};
