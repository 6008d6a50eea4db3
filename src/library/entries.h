// What the functions on maps and on sets share.
#ifndef CY_LIBRARY_ENTRIES_H
#define CY_LIBRARY_ENTRIES_H

#include "runtime/call.h"

// Replaces the array's items with the keys, or else the values, in insertion order.
void cy_list_entries(cy_heap *heap, const cy_type *type, const cy_map *map, bool keys, cy_array *array);
// Copies out the entry at `index` of the call's first argument, or else faults and gives zero values.
// `value` is NULL for a set.
void cy_copy_entry(const cy_call *call, cy_map *map, int32_t index, void *key, void *value);

#endif
