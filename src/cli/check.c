// cyano check
#include "cli/cli.h"
#include "cli/json.h"
#include "cli/progress.h"
#include "cli/sarif.h"
#include "nodes/suggestions.h"
#include "project/analysis.h"
#include "project/save.h"
#include "review/lint/findings.h"

#include <stdio.h>

enum { FLAG_JSON = CY_FIRST_OWN_FLAG, FLAG_SARIF, FLAG_STRICT };

typedef struct options {
    bool wants_json, wants_sarif, is_strict;
} options;

static bool take_flag(void *user, int flag, const char *value) {
    (void)value;
    options *chosen = user;
    chosen->wants_json |= flag == FLAG_JSON;
    chosen->wants_sarif |= flag == FLAG_SARIF;
    chosen->is_strict |= flag == FLAG_STRICT;
    return !(chosen->wants_json && chosen->wants_sarif) ||
           cy_cli_complain("give --json or --sarif, not both");
}

static size_t count_nodes(const cy_project *project) {
    size_t count = 0;
    CY_EACH (const cy_blueprint, blueprint, project->documents)
        count += cy_blueprint_count_nodes(blueprint);
    return count;
}

static json_t *diagnostic_json(const cy_diagnostic *diagnostic) {
    const cy_place *place = &diagnostic->place;
    return json_pack("{ss ss so so so so so so}", "severity", cy_severity_name(diagnostic->severity), "code",
                     diagnostic->code, "file", cy_json_string(place->file), "line",
                     place->line ? json_integer(place->line) : json_null(), "graph",
                     cy_json_string(place->graph), "node", cy_json_string(place->node), "pin",
                     cy_json_string(place->pin), "message", cy_json_string(diagnostic->message));
}

static bool print_json(const cy_project *project, const cy_diagnostics *all, const cy_names *externals) {
    json_t *names = json_array(), *diagnostics = json_array();
    CY_EACH (const char, name, *externals)
        names = cy_appended(names, cy_json_string(name));
    CY_EACH (const cy_diagnostic, diagnostic, all->list)
        diagnostics = cy_appended(diagnostics, diagnostic_json(diagnostic));
    return cy_cli_json_print(json_pack("{sI so so}", "nodes", (json_int_t)count_nodes(project), "externals",
                                       names, "diagnostics", diagnostics));
}

static void print_count(size_t count, const char *noun, const char *after) {
    printf("%zu %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static size_t count_of(const cy_diagnostics *all, cy_severity severity) {
    size_t count = 0;
    CY_EACH (const cy_diagnostic, diagnostic, all->list)
        count += diagnostic->severity == severity;
    return count;
}

// False when out of memory.
static bool print_summary(const cy_project *project, const cy_diagnostics *all, const cy_names *externals,
                          cy_heap *heap) {
    CY_EACH (const char, name, *externals) {
        cy_suggestion near =
            cy_nearest_native(project->world->registry, name_index < CY_MOST_SUGGESTIONS ? name : NULL, NULL);
        cy_text line = {.heap = heap};
        cy_text_format(&line, "external: %s%s", name, near.hint);
        if (heap->failed)
            return cy_cli_complain("out of memory");
        cy_cli_print_safely(&line);
    }
    print_count(count_nodes(project), "node", ", ");
    print_count(count_of(all, CY_ERROR), "error", ", ");
    print_count(count_of(all, CY_WARNING), "warning", "\n");
    return true;
}

static bool print_result(cy_project *project, const cy_diagnostics *all, options chosen, bool was_read) {
    if (chosen.wants_sarif)
        return cy_cli_json_print(cy_cli_sarif(all, was_read));
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    cy_names externals = cy_project_externals(project, &arena);
    bool is_printed = heap.failed ? cy_cli_complain("out of memory")
                                  : !chosen.wants_json || print_json(project, all, &externals);
    if (is_printed && !chosen.wants_json && was_read)
        is_printed = print_summary(project, all, &externals, &arena.heap);
    cy_arena_free(&arena);
    return is_printed;
}

static int check(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    options chosen = {0};
    int exit_code;
    if (!cy_cli_parse(&cy_cli_check, argc, argv, scripts, &arguments, &chosen, &exit_code))
        return exit_code;
    cy_project *project;
    exit_code = cy_cli_open(&arguments, &project);
    if (!project)
        return exit_code;

    cy_heap heap = {0};
    cy_diagnostics linted;
    cy_diagnostics_init(&linted, &heap);
    const cy_diagnostics *all = &project->diagnostics;
    bool was_read = exit_code != CY_EXIT_USAGE;
    if (was_read && cy_project_is_complete(project)) {
        cy_progress_set("linting", 0, 0, NULL);
        cy_lint_project(project, all->list.items, all->list.count, &linted);
        all = &linted;
    }
    cy_cli_log_all(all);
    bool fails = linted.errors || (was_read && chosen.is_strict && count_of(all, CY_WARNING));
    if (!print_result(project, all, chosen, was_read) || fails)
        exit_code = CY_EXIT_FAILED;
    cy_diagnostics_free(&linted);
    cy_project_close(project);
    return exit_code;
}

static const struct option flags[] = {CY_COMMON_FLAGS,
                                      {"json", no_argument, NULL, FLAG_JSON},
                                      {"sarif", no_argument, NULL, FLAG_SARIF},
                                      {"strict", no_argument, NULL, FLAG_STRICT},
                                      {0}};

const cy_cli_command cy_cli_check = {
    .name = "check",
    .summary = "Compile and lint without running, and list the externals",
    .flag_help = "  --json              Print the node count, externals and diagnostics as one JSON object\n"
                 "  --sarif             Print the diagnostics as SARIF 2.1.0\n"
                 "  --strict            Exit 1 if there is any warning\n",
    .flags = flags,
    .take_flag = take_flag,
    .main = check,
};
