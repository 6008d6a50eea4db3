#include "library/entries.h"

#include "runtime/faults.h"

void cy_list_entries(cy_heap *heap, const cy_type *type, const cy_map *map, bool keys, cy_array *array) {
    const cy_type *item = keys ? type->item : type->value;
    cy_array_resize(heap, item, array, 0);
    if (!cy_array_reserve(heap, item, array, cy_map_count(map)))
        return;
    for (cy_map_cursor at = {0}; cy_map_next(type, map, &at);)
        if (!cy_array_add(heap, item, array, keys ? at.key : at.value))
            return;
}

void cy_copy_entry(const cy_call *call, cy_map *map, int32_t index, void *key, void *value) {
    cy_heap *heap = &call->world->heap;
    const cy_type *type = cy_call_type(call, 0);
    if (index < 0 || index >= cy_map_count(map)) {
        cy_fault_index(call->world, call->site, index, cy_map_count(map));
        cy_value_reset(heap, type->item, key);
        if (value)
            cy_value_reset(heap, type->value, value);
        return;
    }
    cy_map_cursor entry = cy_map_at(map, index);
    cy_value_assign(heap, type->item, key, entry.key);
    if (value)
        cy_value_assign(heap, type->value, value, entry.value);
}
