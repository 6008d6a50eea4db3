// A map is one block: this header, an open-addressed index that is at most half full, and the entries in
// the order added. An entry is its key's hash, the key and the value. Removal leaves a hole among the
// entries, which goes when the block is next rebuilt.
//
// Generated C finds and adds int keys by itself: see runtime/aot_prelude.h.
#ifndef CY_TYPES_MAP_LAYOUT_H
#define CY_TYPES_MAP_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

struct cy_map {
    uint32_t count;
    uint32_t used;     // Entries and holes
    uint32_t capacity; // A power of two. One more entry follows, as scratch space.
    uint32_t shift;    // A hash's top bits give its home in the index
    uint32_t stride, key_offset, value_offset;
    uint32_t mask;    // Of the index
    uint32_t index[]; // Positions of entries, from 1. 0 is free.
};

static inline char *cy_map_entry(const struct cy_map *map, uint32_t position) {
    return (char *)(map->index + map->mask + 1) + (size_t)position * map->stride;
}

// Never 0, which marks a hole. One multiplication spreads ints well enough, since only the top bits are used.
static inline uint32_t cy_map_hash_int(const void *key) {
    return (uint32_t)((*(const uint32_t *)key * UINT64_C(0x9E3779B97F4A7C15)) >> 32) | 1;
}

static inline uint32_t cy_map_probe_int(const struct cy_map *map, const void *key, uint32_t hash) {
    uint32_t at = hash >> map->shift;
    while (map->index[at] &&
           ((const int32_t *)cy_map_entry(map, map->index[at] - 1))[1] != *(const int32_t *)key)
        at = (at + 1) & map->mask;
    return at;
}

static inline void *cy_map_value_in(const struct cy_map *map, uint32_t place) {
    return map->index[place] ? cy_map_entry(map, map->index[place] - 1) + map->value_offset : NULL;
}

#endif
