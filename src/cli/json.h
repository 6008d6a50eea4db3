// Results as JSON.
#ifndef CY_CLI_JSON_H
#define CY_CLI_JSON_H

#include "formats/json/strings.h"
#include "runtime/world.h"

json_t *cy_cli_json_value(cy_world *world, const cy_type *type, const void *value);
// On one line of standard output. Releases `json`. Gives false, having said so, when out of memory.
bool cy_cli_json_print(json_t *json);

#endif
