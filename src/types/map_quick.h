// cy_map_find and cy_map_put for running graphs, where a call would be most of the cost. Most keys are ints,
// or the very string that was added.
#ifndef CY_TYPES_MAP_QUICK_H
#define CY_TYPES_MAP_QUICK_H

#include "base/compiler.h"
#include "types/map_layout.h"
#include "types/value.h"

#include <string.h>

// The value of a key that is this very string, or NULL, which proves nothing. Adding a string left its hash
// in its memo; if something else is there now, this only looks in the wrong place.
static CY_ALWAYS_INLINE void *cy_map_find_identical(const cy_type *type, const cy_map *map, const void *key) {
    const cy_string *string = cy_type_is_string(type->item) ? *(cy_string *const *)key : NULL;
    if (CY_UNLIKELY(!string || !map))
        return NULL;
    for (uint32_t at = string->memo >> map->shift; map->index[at]; at = (at + 1) & map->mask) {
        char *entry = cy_map_entry(map, map->index[at] - 1);
        if (CY_LIKELY(((cy_string **)entry)[1] == string)) // After the hash and its padding
            return entry + map->value_offset;
    }
    return NULL;
}

static CY_ALWAYS_INLINE void *cy_map_find_int(const cy_map *map, const void *key) {
    return map ? cy_map_value_in(map, cy_map_probe_int(map, key, cy_map_hash_int(key))) : NULL;
}

static CY_ALWAYS_INLINE void *cy_map_find_quickly(const cy_type *type, const cy_map *map, const void *key) {
    if (type->item->kind == CY_KIND_INT)
        return cy_map_find_int(map, key);
    void *value = cy_map_find_identical(type, map, key);
    return CY_LIKELY(value) ? value : cy_map_find(type, map, key);
}

static CY_ALWAYS_INLINE bool cy_map_put_quickly(cy_heap *heap, const cy_type *type, cy_map **map,
                                                const void *key, const void *value) {
    if (!type->value || !type->value->is_plain)
        return cy_map_put(heap, type, map, key, value);
    void *stored =
        type->item->kind == CY_KIND_INT ? cy_map_find_int(*map, key) : cy_map_find_identical(type, *map, key);
    if (CY_UNLIKELY(!stored))
        return cy_map_put(heap, type, map, key, value);
    if (CY_LIKELY(type->value->size == 4))
        memcpy(stored, value, 4);
    else if (type->value->size == 8)
        memcpy(stored, value, 8);
    else
        memcpy(stored, value, type->value->size);
    return true;
}

#endif
