#include "cli/json.h"

#include "cli/cli.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

// Jansson writes all reals with one precision, and by default 0.1 is 0.10000000000000001.
static bool fits_short_reals(json_t *json) {
    if (json_is_real(json)) {
        char digits[32];
        snprintf(digits, sizeof digits, "%.*g", DBL_DIG, json_real_value(json));
        return strtod(digits, NULL) == json_real_value(json);
    }
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!fits_short_reals(json_array_get(json, i)))
            return false;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
        if (!fits_short_reals(json_object_iter_value(at)))
            return false;
    return true;
}

size_t cy_cli_json_flags(json_t *json) {
    return fits_short_reals(json) ? JSON_REAL_PRECISION(DBL_DIG) : 0;
}

bool cy_cli_json_print(json_t *json) {
    cy_text text = {.heap = &(cy_heap){0}};
    bool is_whole = cy_json_dump(&text, json, cy_cli_json_flags(json));
    json_decref(json);
    if (is_whole)
        cy_cli_print_line(text.chars, text.length);
    cy_text_free(&text);
    return is_whole || cy_cli_complain("out of memory while writing JSON");
}
