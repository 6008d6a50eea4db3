// cyano check
#include "cli/cli.h"
#include "cli/json.h"
#include "project/analysis.h"

#include <stdio.h>

static bool take_flag(void *wants_json, int flag, const char *value) {
    (void)flag, (void)value;
    *(bool *)wants_json = true;
    return true;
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

static bool print_json(const cy_project *project, const cy_names *externals) {
    json_t *names = json_array(), *diagnostics = json_array();
    CY_EACH (const char, name, *externals)
        json_array_append_new(names, cy_json_string(name));
    CY_EACH (const cy_diagnostic, diagnostic, project->diagnostics.list)
        json_array_append_new(diagnostics, diagnostic_json(diagnostic));
    return cy_cli_json_print(json_pack("{sI so so}", "nodes", (json_int_t)count_nodes(project), "externals",
                                       names, "diagnostics", diagnostics));
}

static void print_count(size_t count, const char *noun, const char *after) {
    printf("%zu %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void print_summary(const cy_project *project, const cy_names *externals) {
    size_t counts[CY_ERROR + 1] = {0};
    CY_EACH (const cy_diagnostic, diagnostic, project->diagnostics.list)
        counts[diagnostic->severity]++;
    CY_EACH (const char, name, *externals)
        printf("external: %s\n", name);
    print_count(count_nodes(project), "node", ", ");
    print_count(counts[CY_ERROR], "error", ", ");
    print_count(counts[CY_WARNING], "warning", "\n");
}

static int check(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    bool wants_json = false;
    int exit_code;
    if (!cy_cli_parse(&cy_cli_check, argc, argv, scripts, &arguments, &wants_json, &exit_code))
        return exit_code;
    cy_project *project;
    exit_code = cy_cli_open(&arguments, &project);
    if (!project)
        return exit_code;

    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    cy_names externals = cy_project_externals(project, &arena);
    cy_cli_log_all(&project->diagnostics);
    if (wants_json && !print_json(project, &externals))
        exit_code = CY_EXIT_FAILED;
    if (!wants_json && exit_code != CY_EXIT_USAGE)
        print_summary(project, &externals);
    cy_arena_free(&arena);
    cy_cli_close(project);
    return exit_code;
}

static const struct option flags[] = {CY_COMMON_FLAGS, {"json", no_argument, NULL, CY_FIRST_OWN_FLAG}, {0}};

const cy_cli_command cy_cli_check = {
    .name = "check",
    .summary = "Compile without running, and list the externals",
    .flag_help = "  --json              Print the node count, externals and diagnostics as one JSON object\n",
    .flags = flags,
    .take_flag = take_flag,
    .main = check,
};
