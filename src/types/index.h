// Keys for the tables in which types, classes and functions find their parts.
#ifndef CY_TYPES_INDEX_H
#define CY_TYPES_INDEX_H

#include "base/table.h"
#include "types/span.h"

// No key is in two parts of an index, so what is found is always of the expected C type.
typedef enum cy_index_part {
    CY_BY_NAME,
    CY_BY_KEY,
    CY_BY_LABEL,
    CY_BY_VALUE,
    CY_BY_OUTPUT_NAME,
    CY_BY_FUNCTION_NAME,
    CY_BY_FUNCTION_KEY,
    CY_BY_FORMER_NAME,
} cy_index_part;

static inline cy_key cy_index_key(cy_index_part part, cy_key key) {
    return key << 3 | (cy_key)part;
}

static inline cy_index_part cy_index_part_of(cy_key index_key) {
    return (cy_index_part)(index_key & 7);
}

static inline cy_key cy_index_span(cy_index_part part, cy_span name) {
    return cy_index_key(part, cy_key_of_folded(name.chars, name.length));
}

static inline cy_key cy_index_name(cy_index_part part, const char *name) {
    return cy_index_span(part, cy_span_of(name));
}

// The first value given for a key stays. False when out of memory.
static inline bool cy_index_offer(cy_heap *heap, cy_table *index, cy_key key, const void *value) {
    return cy_table_get(index, key) || cy_table_put(heap, index, key, value);
}

#endif
