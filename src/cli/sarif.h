// Diagnostics as SARIF 2.1.0, which code hosts and editors show beside the code.
#ifndef CY_CLI_SARIF_H
#define CY_CLI_SARIF_H

#include "base/diagnostics.h"

#include <jansson.h>

// `was_read` is false if the check could not begin.
json_t *cy_cli_sarif(const cy_diagnostics *diagnostics, bool was_read);

#endif
