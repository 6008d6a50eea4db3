#include "library/entries.h"

void cy_list_entries(cy_heap *heap, const cy_type *type, const cy_map *map, bool keys, cy_array *array) {
    const cy_type *item = keys ? type->item : type->value;
    cy_array_resize(heap, item, array, 0);
    if (!cy_array_reserve(heap, item, array, cy_map_count(map)))
        return;
    for (cy_map_cursor at = {0}; cy_map_next(type, map, &at);)
        if (!cy_array_add(heap, item, array, keys ? at.key : at.value))
            return;
}
