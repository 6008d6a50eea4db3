// One version of a file, as a settled document in a project of its own, for comparing and merging.
#ifndef CY_CLI_VERSIONS_H
#define CY_CLI_VERSIONS_H

#include "cli/cli.h"

enum { CY_FLAG_PATH = CY_FIRST_OWN_FLAG + 100, CY_FLAG_WITH, CY_MAX_WITH = 64 };

// clang-format off
#define CY_VERSION_FLAGS                             \
    {"path", required_argument, NULL, CY_FLAG_PATH}, \
    {"with", required_argument, NULL, CY_FLAG_WITH}
#define CY_VERSION_FLAG_HELP                                                                \
    "  --path NAME         The file's real path, when its versions are in temporary files\n" \
    "  --with PATH         Also load this, for the types that it declares. Repeatable\n"
// clang-format on

// What the versions that one command opens have in common. Start it zeroed.
typedef struct cy_versions {
    const char *path; // Gives the format, the folder, and the name of pasted text. May be NULL.
    char *with[CY_MAX_WITH];
    int with_count;
    struct cy_neighbours *neighbours; // What the folders declare, read once
} cy_versions;

typedef struct cy_opened_version {
    cy_project *project; // NULL for a version that is absent: /dev/null, or an empty file
    cy_asset *asset;
    cy_scope scope;
    bool is_json;
} cy_opened_version;

// Fits cy_cli_command.take_flag, for CY_VERSION_FLAGS.
bool cy_versions_take_flag(void *versions, int flag, const char *value);
// As cy_cli_parse, except that only `--with` can bring in Python. `versions` is part of `options`.
bool cy_versions_parse(const cy_cli_command *command, int argc, char **argv, const cy_loader *scripts,
                       cy_arguments *arguments, void *options, const cy_versions *versions, int *exit_code);

// Opens `count` versions of one file. Pasted text, which has no name of its own, takes the same one in all.
// Errors in their graphs stay in each project's diagnostics. If one cannot be read it says why, leaves them
// all absent and gives false.
bool cy_versions_open(cy_versions *versions, const cy_arguments *arguments, const char *const *files,
                      int count, cy_opened_version *opened);
// The same for .bp.json text that belongs at `path`, whatever its extension.
bool cy_version_open_json(cy_versions *versions, const cy_arguments *arguments, const char *path,
                          const cy_text *json, cy_opened_version *version);
// NULL if it is absent.
const cy_scope *cy_version_scope(const cy_opened_version *version);
void cy_version_close(cy_opened_version *version);
// What has been opened does not depend on it.
void cy_versions_free(cy_versions *versions);

#endif
