// What the functions on maps and on sets share.
#ifndef CY_LIBRARY_ENTRIES_H
#define CY_LIBRARY_ENTRIES_H

#include "types/value.h"

// Replaces the array's items with the keys, or else the values, in insertion order.
void cy_list_entries(cy_heap *heap, const cy_type *type, const cy_map *map, bool keys, cy_array *array);

#endif
