// Jansson's values, made so that running out of memory gives NULL and never a part of one.
#ifndef CY_FORMATS_JSON_STRINGS_H
#define CY_FORMATS_JSON_STRINGS_H

#include "base/text.h"

#include <jansson.h>

// Bytes that are not UTF-8, as a path's may be, become U+FFFD.
json_t *cy_json_chars(const char *chars, size_t length);
// NULL gives null.
json_t *cy_json_string(const char *string);

// Each takes both values, and gives back the first. NULL if either is, or when out of memory.
json_t *cy_appended(json_t *array, json_t *item);
json_t *cy_with(json_t *object, const char *key, json_t *value);

// As json_loadb, which blames the text when memory runs out. This sets `heap->failed` too.
json_t *cy_json_load(cy_heap *heap, const char *chars, size_t length, size_t flags, json_error_t *error);
// Adds it whole, or gives false and adds nothing.
bool cy_json_dump(cy_text *text, const json_t *value, size_t flags);

#endif
