// Any bytes as a JSON string.
#ifndef CY_FORMATS_JSON_STRINGS_H
#define CY_FORMATS_JSON_STRINGS_H

#include <jansson.h>

// Bytes that are not UTF-8, as a path's may be, become U+FFFD.
json_t *cy_json_chars(const char *chars, size_t length);
// NULL gives null.
json_t *cy_json_string(const char *string);

#endif
