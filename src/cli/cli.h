// What the commands share.
#ifndef CY_CLI_CLI_H
#define CY_CLI_CLI_H

#include "project/loaders.h"

#include <getopt.h>

enum cy_exit {
    CY_EXIT_OK,
    CY_EXIT_FAILED, // A compile error, or a run that was stopped
    CY_EXIT_USAGE,  // Bad usage, or something that cannot be read or written
};

// What every command is told.
typedef struct cy_arguments {
    char **paths;
    int path_count;
    cy_world_config world;
    cy_compile_options compile;
    const cy_loader *scripts; // NULL outside Python
} cy_arguments;

typedef struct cy_cli_command cy_cli_command;

struct cy_cli_command {
    const char *name, *summary;
    // For a command that does not just compile its paths: what follows its name, and what that means.
    const char *usage, *usage_help;
    bool makes_no_world;
    const char *flag_help;
    const struct option *flags; // Starting with CY_COMMON_FLAGS
    // Takes one of the command's own flags. If its value is bad, says why and gives false.
    bool (*take_flag)(void *options, int flag, const char *value);
    int (*main)(int argc, char **argv, const cy_loader *scripts);
};

extern const cy_cli_command cy_cli_run, cy_cli_test, cy_cli_check, cy_cli_dump, cy_cli_convert,
    cy_cli_refresh, cy_cli_show, cy_cli_render, cy_cli_edit, cy_cli_serve, cy_cli_merge, cy_cli_resolve,
    cy_cli_build, cy_cli_diff, cy_cli_setup_git;

enum { CY_FLAG_DEBUG = 256, CY_FLAG_MAX_MEMORY, CY_FIRST_OWN_FLAG };

// clang-format off
#define CY_COMMON_FLAGS                            \
    {"help", no_argument, NULL, 'h'},              \
    {"debug", no_argument, NULL, CY_FLAG_DEBUG},   \
    {"max-memory", required_argument, NULL, CY_FLAG_MAX_MEMORY}
// clang-format on

// arguments.c

// False if the command is to end now, with `*exit_code`: after its help, or after bad usage. Without
// `scripts`, it does not return if a path is a script and Python starts.
bool cy_cli_parse(const cy_cli_command *command, int argc, char **argv, const cy_loader *scripts,
                  cy_arguments *arguments, void *options, int *exit_code);
// These say what is wrong with a value, and then give false.
bool cy_cli_parse_count(const char *flag, const char *value, uint64_t least, uint64_t most, uint64_t *count);
bool cy_cli_parse_real(const char *flag, const char *value, double least, double most, double *real);

// output.c

// `cyano: message` on standard error. Gives false.
bool cy_cli_complain(const char *format, ...) CY_PRINTF(1, 2);
// On standard error. Fits cy_world_config.log.
void cy_cli_log(void *user, const cy_diagnostic *diagnostic);
void cy_cli_log_all(const cy_diagnostics *diagnostics);
// On standard output, with a line break.
void cy_cli_print_line(const char *chars, size_t length);
// Names come from strangers' graphs, so control characters, other than those `kept`, become question marks.
void cy_cli_disarm(char *chars, size_t length, const char *kept);
// Both disarm the text first. The second adds no line break, and keeps those that it has, and tabs.
void cy_cli_print_safely(cy_text *line);
void cy_cli_print_lines_safely(cy_text *lines);
// Gives whether `error`, an errno value, is 0, and complains if not.
bool cy_cli_check_written(const char *path, int error);

// scripts.c

// True if no path is a script or holds one. Otherwise Python takes over, or it says why not and gives false.
bool cy_cli_hand_over_scripts(const cy_arguments *arguments, int argc, char **argv);
// NULL adds none.
bool cy_cli_add_script_loaders(cy_project *project, const cy_loader *scripts);

// save.c

// Logs what goes wrong, and gives the exit code.
int cy_cli_save(const cy_project *project, const cy_asset *asset, const char *path);

// open.c

// An empty one, in a new world. NULL when out of memory.
cy_project *cy_cli_create_project(const cy_arguments *arguments);
// Shows its progress, as does the build that follows.
bool cy_cli_load(cy_project *project, char *const *paths, int count);
// Makes a world, then loads and builds the paths. Gives the exit code so far, and leaves the diagnostics in
// the project. `*project` is NULL if there was no memory even for that.
int cy_cli_open(const cy_arguments *arguments, cy_project **project);

#endif
