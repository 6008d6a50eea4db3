// The value of a map or set, in insertion order. NULL is empty. `type` is the map's or set's own.
#ifndef CY_TYPES_MAP_H
#define CY_TYPES_MAP_H

#include "types/type.h"

typedef struct cy_map cy_map;

int32_t cy_map_count(const cy_map *map);
// The key's value (for a set, the stored key), or NULL. Valid until the map next changes.
void *cy_map_find(const cy_type *type, const cy_map *map, const void *key);
// Adds, or replaces the value in its place. `value` is ignored for a set. Neither may lie inside the map.
// Out of memory, returns false and leaves the map as it was.
bool cy_map_put(cy_heap *heap, const cy_type *type, cy_map **map, const void *key, const void *value);
// Whether the key was there.
bool cy_map_remove(cy_heap *heap, const cy_type *type, cy_map *map, const void *key);
void cy_map_clear(cy_heap *heap, const cy_type *type, cy_map **map);
// `*to` is raw memory. Out of memory, it is left empty.
bool cy_map_init_copy(cy_heap *heap, const cy_type *type, cy_map **to, const cy_map *from);

// Removing entries meanwhile is safe; adding them is not.
// for (cy_map_cursor at = {0}; cy_map_next(type, map, &at);) { ... }
typedef struct cy_map_cursor {
    uint32_t next;
    void *key, *value;
} cy_map_cursor;

bool cy_map_next(const cy_type *type, const cy_map *map, cy_map_cursor *cursor);
// The entry at a valid index, in insertion order. The first call after a removal may move the entries to
// close the gaps, and so counts as a change.
cy_map_cursor cy_map_at(cy_map *map, int32_t index);

// For filling a map in place. It has room for `count` entries, and is NULL when out of memory.
cy_map *cy_map_create(cy_heap *heap, const cy_type *type, int32_t count);
// The zeroed key and value of the next entry. There must be room.
cy_map_cursor cy_map_start_entry(cy_map *map);
// Adds that entry, or gives false if its key is taken.
bool cy_map_finish_entry(const cy_type *type, cy_map *map);
// Destroys the key and value of an entry that has been started and not added.
void cy_map_abandon_entry(cy_heap *heap, const cy_type *type, cy_map *map);

#endif
