// The values of --arg and --set, as people type them.
#ifndef CY_CLI_TYPED_VALUES_H
#define CY_CLI_TYPED_VALUES_H

#include "types/type.h"

// In the spelling that cy_value_parse reads. NULL after complaining.
const char *cy_cli_typed_literal(cy_arena *arena, const char *flag, const cy_field *field, const char *typed);

#endif
