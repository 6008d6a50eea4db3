#include "cli/cli_main.h"

#include "base/suggestion.h"
#include "cli/cli.h"
#include "cli/progress.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const cy_cli_command *const commands[] = {
    &cy_cli_run,       &cy_cli_test,    &cy_cli_check,   &cy_cli_dump,  &cy_cli_show,
    &cy_cli_render,    &cy_cli_convert, &cy_cli_refresh, &cy_cli_build, &cy_cli_diff,
    &cy_cli_setup_git, &cy_cli_merge,   &cy_cli_resolve, &cy_cli_edit,  &cy_cli_serve};

static void print_help(FILE *stream) {
    fputs("Usage: cyano COMMAND PATH... [FLAG...]\n\n"
          "Compiles and runs Unreal-style Blueprints.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < CY_COUNT(commands); i++)
        fprintf(stream, "  %-11s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\n`cyano COMMAND --help` lists a command's flags, and `cyano --version` prints the version.\n",
          stream);
}

static int dispatch(int argc, char **argv, const cy_loader *scripts) {
    if (argc < 2) {
        print_help(stderr);
        return CY_EXIT_USAGE;
    }
    if (cy_equal(argv[1], "--help") || cy_equal(argv[1], "-h")) {
        print_help(stdout);
        return CY_EXIT_OK;
    }
    if (cy_equal(argv[1], "--version")) {
        puts("cyano " CY_VERSION);
        return CY_EXIT_OK;
    }
    for (size_t i = 0; i < CY_COUNT(commands); i++)
        if (cy_equal(argv[1], commands[i]->name))
            return commands[i]->main(argc - 1, argv + 1, scripts);
    cy_suggestion near = cy_suggestion_for(argv[1], NULL);
    for (size_t i = 0; i < CY_COUNT(commands); i++)
        cy_suggest(&near, commands[i]->name);
    cy_suggest(&near, "--help");
    cy_suggest(&near, "--version");
    cy_cli_complain("'%s' is not a command; `cyano --help` lists them%s", argv[1], near.hint);
    return CY_EXIT_USAGE;
}

int cy_cli_main(int argc, char **argv, const cy_loader *scripts) {
    int exit_code = dispatch(argc, argv, scripts);
    cy_progress_stop();
    if (ferror(stdout)) // Its cause is long gone from errno, so a second try finds it
        putchar('\n');
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout))
        return exit_code;
    cy_cli_complain("cannot write to standard output: %s", strerror(errno ? errno : EIO));
    return CY_EXIT_USAGE;
}
