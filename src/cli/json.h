// Results as JSON.
#ifndef CY_CLI_JSON_H
#define CY_CLI_JSON_H

#include "formats/json/strings.h"

#include <stdbool.h>

// For Jansson, so that it writes the reals in as few digits as keep them.
size_t cy_cli_json_flags(json_t *json);
// On one line of standard output. Releases `json`. Gives false, having said so, when out of memory.
bool cy_cli_json_print(json_t *json);

#endif
