// Writing what a merge has made, or what settling has left.
#ifndef CY_CLI_MERGED_H
#define CY_CLI_MERGED_H

#include "cli/versions.h"

typedef struct cy_merged_output {
    const char *path;
    bool is_json;
    bool must_compile; // Otherwise errors are no news, and are left to `check`
    bool is_in_place;  // `path` is one of the files that were read
} cy_merged_output;

// `json` is from cy_merge or cy_conflicts_settle, and belongs where `origin` does. Reports the conflicts that
// it holds, or else any errors that matter, and gives the exit code.
int cy_cli_write_merged(cy_versions *versions, const cy_arguments *arguments, const cy_opened_version *origin,
                        const cy_text *json, cy_merged_output output);

#endif
