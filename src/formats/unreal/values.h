// Unreal's values: strings, tuples, text calls and object references. They are read in place, on demand.
#ifndef CY_FORMATS_UNREAL_VALUES_H
#define CY_FORMATS_UNREAL_VALUES_H

#include "base/arena.h"
#include "base/key.h"
#include "formats/lines.h"
#include "types/span.h"

#include <string.h>

static inline bool cy_span_equal(cy_span a, cy_span b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.chars, b.chars, a.length) == 0);
}

static inline cy_key cy_span_key(cy_span span) {
    return cy_key_of_bytes(span.chars, span.length);
}

// Whether `key` is that of an element of the array, as "Nodes(3)" is of "Nodes".
static inline bool cy_unreal_is_element(cy_span key, const char *array) {
    return cy_span_skip(&key, array) && cy_span_skip(&key, "(");
}

// Never NULL. Like all the strings made here, it is empty when out of memory.
const char *cy_span_copy(cy_arena *arena, cy_span span);

// One item of a tuple. Its key may be empty.
typedef struct cy_unreal_item {
    cy_span key, value;
} cy_unreal_item;

// What is inside the brackets, for cy_unreal_next_item. Empty for anything but a tuple.
cy_span cy_unreal_items(cy_span tuple);
bool cy_unreal_next_item(cy_span *items, cy_unreal_item *item);
// Empty if the tuple lacks it.
cy_span cy_unreal_field(cy_span tuple, const char *key);

// Without its quotes, but still escaped.
cy_span cy_unreal_unquoted(cy_span value);
bool cy_unreal_is_true(cy_span value);
// Whether it is nothing, False, None, an empty string or tuple, or a GUID of zeros.
bool cy_unreal_is_blank(cy_span value);
static inline bool cy_unreal_is_guid(const char *string) {
    return strspn(string, "0123456789ABCDEFabcdef") == 32 && !string[32];
}

// 0 for anything else.
int64_t cy_unreal_integer(cy_span value);
// Of a quoted string or a bare word.
const char *cy_unreal_string(cy_arena *arena, cy_span value);
// The source text of NSLOCTEXT and its like, or of a plain string.
const char *cy_unreal_source_text(cy_arena *arena, cy_span value);

// Any spelling of an object reference, as Class'/Path/Package.Name' or a bare path. NULL for None.
const char *cy_unreal_reference(cy_arena *arena, cy_span value);
// A reference's path, and that path's last part. NULL gives NULL.
const char *cy_unreal_path(cy_arena *arena, const char *reference);
const char *cy_unreal_short_name(cy_arena *arena, const char *reference);
// The last part, without the SKEL_ and _C that mark a class made from a Blueprint.
const char *cy_unreal_class_name(cy_arena *arena, const char *reference);

#endif
