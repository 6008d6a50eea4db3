// cyano dump
#include "cli/cli.h"

#include <stdio.h>

static bool take_flag(void *wants_statements, int flag, const char *value) {
    (void)flag;
    *(bool *)wants_statements = cy_equal(value, "statements");
    return cy_equal(value, "statements") || cy_equal(value, "bytecode") ||
           cy_cli_complain("--stage takes statements or bytecode, not '%s'", value);
}

static int dump(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    bool wants_statements = false;
    int exit_code;
    if (!cy_cli_parse(&cy_cli_dump, argc, argv, scripts, &arguments, &wants_statements, &exit_code))
        return exit_code;
    cy_heap heap = {0};
    cy_text listing = {.heap = &heap};
    if (wants_statements)
        arguments.compile.statement_listing = &listing;
    else
        arguments.compile.bytecode_listing = &listing;

    cy_project *project;
    exit_code = cy_cli_open(&arguments, &project);
    if (!project)
        return exit_code;
    cy_cli_log_all(&project->diagnostics);
    if (heap.failed) {
        cy_cli_complain("out of memory while writing the listing");
        exit_code = CY_EXIT_FAILED;
    }
    if (exit_code == CY_EXIT_OK)
        cy_cli_print_lines_safely(&listing);
    cy_text_free(&listing);
    cy_project_close(project);
    return exit_code;
}

static const struct option flags[] = {
    CY_COMMON_FLAGS, {"stage", required_argument, NULL, CY_FIRST_OWN_FLAG}, {0}};

const cy_cli_command cy_cli_dump = {
    .name = "dump",
    .summary = "List what the compiler made",
    .flag_help = "  --stage STAGE       statements, as lowered from the nodes, or bytecode (bytecode)\n",
    .flags = flags,
    .take_flag = take_flag,
    .main = dump,
};
