// cyano build
#include "cli/cli.h"
#include "cli/progress.h"
#include "project/export_c/export.h"
#include "project/platform.h"

#include <string.h>

typedef struct build_options {
    const char *output, *symbol;
} build_options;

static bool is_in_identifiers(char c) {
    return cy_is_letter(c) || cy_is_digit(c) || c == '_';
}

static bool is_identifier(const char *name) {
    for (const char *at = name; *at; at++)
        if (!is_in_identifiers(*at))
            return false;
    return *name && !cy_is_digit(*name);
}

static bool take_flag(void *user, int flag, const char *value) {
    build_options *options = user;
    if (flag == 'o') {
        options->output = value;
        return cy_ends_with(value, ".c") ||
               cy_cli_complain("the output's name must end in .c, and '%s' does not", value);
    }
    options->symbol = value;
    return is_identifier(value) || cy_cli_complain("--name takes a C identifier, not '%s'", value);
}

// my-game.c holds my_game_program.
static void add_symbol(cy_text *symbol, const char *path) {
    const char *name = cy_platform_file_name(path);
    for (size_t i = 0, length = strlen(name) - strlen(".c"); i < length; i++)
        cy_text_add_char(symbol, (char)(is_in_identifiers(name[i]) ? name[i] : '_'));
    cy_text_add(symbol, "_program");
}

static int write_program(const cy_project *project, const build_options *options) {
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    int exit_code = CY_EXIT_FAILED;
    cy_progress_set("writing", 0, 0, options->output);
    if (cy_project_export_c(project, options->symbol, &text)) {
        int error = cy_platform_write_output(options->output, &text);
        exit_code = cy_cli_check_written(options->output, error) ? CY_EXIT_OK : CY_EXIT_USAGE;
    } else {
        cy_cli_complain("out of memory while writing the program");
    }
    cy_text_free(&text);
    return exit_code;
}

static int open_and_write(cy_arguments *arguments, const build_options *options) {
    if (!is_identifier(options->symbol)) {
        cy_cli_complain("'%s' is not a C identifier, so give the program one with --name", options->symbol);
        return CY_EXIT_USAGE;
    }
    arguments->compile.generate_c = true;
    cy_project *project;
    int exit_code = cy_cli_open(arguments, &project);
    if (!project)
        return exit_code;
    cy_cli_log_all(&project->diagnostics);
    if (exit_code == CY_EXIT_OK)
        exit_code = write_program(project, options);
    cy_project_close(project);
    return exit_code;
}

static int build(int argc, char **argv, const cy_loader *scripts) {
    cy_arguments arguments;
    build_options options = {0};
    int exit_code;
    if (!cy_cli_parse(&cy_cli_build, argc, argv, scripts, &arguments, &options, &exit_code))
        return exit_code;
    if (!options.output) {
        cy_cli_complain("build takes -o to name its output: cyano build PATH... -o game.c");
        return CY_EXIT_USAGE;
    }
    cy_heap heap = {0};
    cy_text symbol = {.heap = &heap};
    if (!options.symbol) {
        add_symbol(&symbol, options.output);
        options.symbol = cy_text_string(&symbol);
    }
    if (heap.failed)
        cy_cli_complain("out of memory");
    exit_code = heap.failed ? CY_EXIT_FAILED : open_and_write(&arguments, &options);
    cy_text_free(&symbol);
    return exit_code;
}

static const struct option flags[] = {CY_COMMON_FLAGS,
                                      {"output", required_argument, NULL, 'o'},
                                      {"name", required_argument, NULL, CY_FIRST_OWN_FLAG},
                                      {0}};

const cy_cli_command cy_cli_build = {
    .name = "build",
    .summary = "Write everything as one C file, for a game that links only the runtime library",
    .flag_help = "  -o, --output FILE   The file to write: NAME.c\n"
                 "  --name IDENTIFIER   What the cy_program is called (NAME_program)\n",
    .flags = flags,
    .take_flag = take_flag,
    .main = build,
};
