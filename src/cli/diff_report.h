// Differences, for people and for scripts.
#ifndef CY_CLI_DIFF_REPORT_H
#define CY_CLI_DIFF_REPORT_H

#include "cli/json.h"
#include "review/diff.h"

// One line on standard output. `scopes` are those of the two versions.
void cy_cli_print_difference(cy_arena *arena, const cy_scope *const *scopes, const cy_difference *difference);
json_t *cy_cli_json_difference(const cy_difference *difference, const char *file);

#endif
