// A tree as text. Jansson can only put everything on one line or each value on its own, and gives reals 17
// digits.
#ifndef CY_FORMATS_JSON_PRINT_H
#define CY_FORMATS_JSON_PRINT_H

#include "base/table.h"
#include "base/text.h"

#include <jansson.h>

// `tall` holds the objects and arrays that have a line for each item, and may be NULL. False when out of
// memory.
bool cy_json_print(cy_text *text, const json_t *value, const cy_table *tall);

#endif
