#include "types/map.h"

#include "types/map_layout.h"
#include "types/value.h"

#include <string.h>

enum { FEWEST_BITS = 2, MOST_BITS = 30, HOLE = 0 };

// What is left of an entry, which is never smaller.
typedef struct hole {
    uint32_t hash;
    uint32_t run; // How many are known to start here
} hole;

static inline uint32_t hash_in(const char *entry) {
    return *(const uint32_t *)entry;
}

static uint64_t block_size(uint32_t capacity, uint32_t stride) {
    return sizeof(cy_map) + (uint64_t)capacity * 2 * sizeof(uint32_t) + ((uint64_t)capacity + 1) * stride;
}

static void free_block(cy_heap *heap, cy_map *map) {
    cy_free(heap, map, (size_t)block_size(map->capacity, map->stride));
}

static inline bool has_int_keys(const cy_type *type) {
    return type->item->kind == CY_KIND_INT;
}

static inline uint32_t hash_of(const cy_type *type, const void *key) {
    return has_int_keys(type) ? cy_map_hash_int(key) : cy_value_hash(type->item, key) | 1;
}

// A string that is looked up is mostly the very one that was added.
static inline bool is_same_key(const cy_type *type, const void *a, const void *b) {
    return (cy_type_is_string(type) && *(cy_string *const *)a == *(cy_string *const *)b) ||
           cy_value_equal(type, a, b);
}

static uint32_t probe_any(const cy_type *type, const cy_map *map, const void *key, uint32_t hash) {
    uint32_t at = hash >> map->shift;
    for (; map->index[at]; at = (at + 1) & map->mask) {
        const char *entry = cy_map_entry(map, map->index[at] - 1);
        if (hash_in(entry) == hash && is_same_key(type->item, entry + map->key_offset, key))
            break;
    }
    return at;
}

// The key's place in the index, or the free one where it would go.
static inline uint32_t probe(const cy_type *type, const cy_map *map, const void *key, uint32_t hash) {
    return has_int_keys(type) ? cy_map_probe_int(map, key, hash) : probe_any(type, map, key, hash);
}

// A map that is mostly holes is rebuilt early, so that visiting it stays cheap.
static inline bool needs_rebuilding(const cy_map *map) {
    return map->used == map->capacity || map->count < map->used / 16;
}

static uint32_t free_place(const cy_map *map, uint32_t hash) {
    uint32_t at = hash >> map->shift;
    while (map->index[at])
        at = (at + 1) & map->mask;
    return at;
}

static cy_map *allocate(cy_heap *heap, const cy_type *type, uint32_t wanted) {
    uint32_t bits = FEWEST_BITS;
    while (bits < MOST_BITS && 1U << bits < wanted)
        bits++;
    const cy_type *key = type->item, *value = type->value ? type->value : key;
    cy_map head = {.capacity = 1U << bits, .shift = 31 - bits, .mask = (2U << bits) - 1};
    head.key_offset = cy_align_offset(sizeof(uint32_t), key->alignment);
    head.value_offset =
        type->value ? cy_align_offset(head.key_offset + key->size, value->alignment) : head.key_offset;
    head.stride =
        cy_align_offset(head.value_offset + value->size, key->alignment > 4 || value->alignment > 4 ? 8 : 4);
    uint64_t size = block_size(head.capacity, head.stride);
    cy_map *map = cy_alloc(heap, wanted <= head.capacity && size <= PTRDIFF_MAX ? (size_t)size : SIZE_MAX);
    if (map) {
        *map = head;
        memset(map->index, 0, ((size_t)map->mask + 1) * sizeof(uint32_t));
    }
    return map;
}

// The entry after the last has been filled in.
static inline void commit(cy_map *map, uint32_t place) {
    map->index[place] = ++map->used;
    map->count++;
}

// Closes the holes, and leaves room in proportion to the count.
static CY_COLD bool rebuild(cy_heap *heap, const cy_type *type, cy_map **map) {
    cy_map *old = *map, *rebuilt = allocate(heap, type, old ? old->count + old->count / 2 + 1 : 1);
    if (!rebuilt)
        return false;
    for (uint32_t i = 0; old && i < old->used; i++) {
        const char *entry = cy_map_entry(old, i);
        if (hash_in(entry) == HOLE)
            continue;
        memcpy(cy_map_entry(rebuilt, rebuilt->used), entry, old->stride);
        commit(rebuilt, free_place(rebuilt, hash_in(entry)));
    }
    if (old)
        free_block(heap, old);
    *map = rebuilt;
    return true;
}

static inline bool add_entry(cy_heap *heap, const cy_type *type, cy_map *map, uint32_t place, uint32_t hash,
                             const void *key, const void *value) {
    char *entry = cy_map_entry(map, map->used);
    if (!cy_value_init_copy(heap, type->item, entry + map->key_offset, key))
        return false;
    if (type->value && !cy_value_init_copy(heap, type->value, entry + map->value_offset, value)) {
        cy_value_destroy(heap, type->item, entry + map->key_offset);
        return false;
    }
    *(uint32_t *)entry = hash;
    commit(map, place);
    return true;
}

static bool replace_value(cy_heap *heap, const cy_type *type, cy_map *map, void *stored, const void *value) {
    if (type->is_plain)
        return cy_value_init_copy(heap, type, stored, value);
    void *copy = cy_map_entry(map, map->capacity) + map->value_offset;
    if (!cy_value_init_copy(heap, type, copy, value))
        return false;
    cy_value_destroy(heap, type, stored);
    memcpy(stored, copy, type->size);
    return true;
}

static void destroy_entry(cy_heap *heap, const cy_type *type, const cy_map *map, char *entry) {
    if (!type->item->is_plain)
        cy_value_destroy(heap, type->item, entry + map->key_offset);
    if (type->value && !type->value->is_plain)
        cy_value_destroy(heap, type->value, entry + map->value_offset);
}

int32_t cy_map_count(const cy_map *map) {
    return map ? (int32_t)map->count : 0;
}

// Apart, so that the quick ways call nothing and save no registers. So are put_any and remove_any.
static CY_NOINLINE void *find_any(const cy_type *type, const cy_map *map, const void *key) {
    return cy_map_value_in(map, probe_any(type, map, key, hash_of(type, key)));
}

void *cy_map_find(const cy_type *type, const cy_map *map, const void *key) {
    if (!map)
        return NULL;
    return has_int_keys(type) ? cy_map_value_in(map, cy_map_probe_int(map, key, cy_map_hash_int(key)))
                              : find_any(type, map, key);
}

static CY_NOINLINE bool put_any(cy_heap *heap, const cy_type *type, cy_map **map, const void *key,
                                const void *value) {
    cy_map *now = *map;
    uint32_t hash = hash_of(type, key), place = now ? probe(type, now, key, hash) : 0;
    if (now && now->index[place])
        return !type->value || replace_value(heap, type->value, now, cy_map_value_in(now, place), value);
    if (CY_UNLIKELY(!now || needs_rebuilding(now))) {
        if (!rebuild(heap, type, map))
            return false;
        now = *map;
        place = free_place(now, hash);
    }
    return add_entry(heap, type, now, place, hash, key, value);
}

// Where the key's value goes, the key having been added if it was new. NULL if that needs put_any.
static inline void *place_int(cy_map *map, const void *key) {
    uint32_t hash = cy_map_hash_int(key), place = cy_map_probe_int(map, key, hash);
    if (map->index[place])
        return cy_map_value_in(map, place);
    if (CY_UNLIKELY(needs_rebuilding(map)))
        return NULL;
    char *entry = cy_map_entry(map, map->used);
    *(uint32_t *)entry = hash;
    memcpy(entry + sizeof hash, key, sizeof(int32_t));
    commit(map, place);
    return entry + map->value_offset;
}

bool cy_map_put(cy_heap *heap, const cy_type *type, cy_map **map, const void *key, const void *value) {
    uint32_t size = type->value && type->value->is_plain ? type->value->size : 0;
    void *stored =
        (size == 4 || size == 8 || !type->value) && *map && has_int_keys(type) ? place_int(*map, key) : NULL;
    if (!stored)
        return put_any(heap, type, map, key, value);
    if (size == 4)
        memcpy(stored, value, 4);
    else if (size == 8)
        memcpy(stored, value, 8);
    return true;
}

// Whether the place held an entry, which must own nothing by now.
static inline bool vacate(cy_map *map, uint32_t gap) {
    if (!map->index[gap])
        return false;
    *(hole *)cy_map_entry(map, map->index[gap] - 1) = (hole){HOLE, 1};
    // A map that is drained is often filled again, and then has the room.
    if (--map->count == 0)
        map->used = 0;
    // The rest of the run closes the gap, so the index needs no tombstones.
    for (uint32_t at = (gap + 1) & map->mask; map->index[at]; at = (at + 1) & map->mask) {
        uint32_t home = hash_in(cy_map_entry(map, map->index[at] - 1)) >> map->shift;
        if (((at - home) & map->mask) >= ((at - gap) & map->mask)) {
            map->index[gap] = map->index[at];
            gap = at;
        }
    }
    map->index[gap] = 0;
    return true;
}

static bool has_plain_entries(const cy_type *type) {
    return type->item->is_plain && (!type->value || type->value->is_plain);
}

static CY_NOINLINE bool remove_any(cy_heap *heap, const cy_type *type, cy_map *map, const void *key) {
    uint32_t place = probe(type, map, key, hash_of(type, key));
    if (map->index[place])
        destroy_entry(heap, type, map, cy_map_entry(map, map->index[place] - 1));
    return vacate(map, place);
}

bool cy_map_remove(cy_heap *heap, const cy_type *type, cy_map *map, const void *key) {
    if (!map)
        return false;
    if (has_int_keys(type) && has_plain_entries(type))
        return vacate(map, cy_map_probe_int(map, key, cy_map_hash_int(key)));
    return remove_any(heap, type, map, key);
}

void cy_map_clear(cy_heap *heap, const cy_type *type, cy_map **map) {
    cy_map *old = *map;
    if (!old)
        return;
    if (!has_plain_entries(type))
        for (uint32_t i = 0; i < old->used; i++)
            if (hash_in(cy_map_entry(old, i)) != HOLE)
                destroy_entry(heap, type, old, cy_map_entry(old, i));
    free_block(heap, old);
    *map = NULL;
}

bool cy_map_init_copy(cy_heap *heap, const cy_type *type, cy_map **to, const cy_map *from) {
    *to = NULL;
    if (!cy_map_count(from))
        return true;
    cy_map *copy = *to = allocate(heap, type, from->count);
    for (uint32_t i = 0; copy && i < from->used; i++) {
        const char *entry = cy_map_entry(from, i);
        uint32_t hash = hash_in(entry);
        if (hash != HOLE && !add_entry(heap, type, copy, free_place(copy, hash), hash,
                                       entry + from->key_offset, entry + from->value_offset)) {
            cy_map_clear(heap, type, to);
            return false;
        }
    }
    return copy != NULL;
}

bool cy_map_next(const cy_type *type, const cy_map *map, cy_map_cursor *cursor) {
    (void)type;
    while (map && cursor->next < map->used) {
        char *entry = cy_map_entry(map, cursor->next++);
        if (hash_in(entry) != HOLE) {
            cursor->key = entry + map->key_offset;
            cursor->value = entry + map->value_offset;
            return true;
        }
    }
    return false;
}

// In time proportional to the entries, however much room there is.
static void empty_index(cy_map *map) {
    if (map->used >= map->capacity / 16) {
        memset(map->index, 0, ((size_t)map->mask + 1) * sizeof(uint32_t));
        return;
    }
    for (uint32_t i = 0; i < map->used; i++)
        for (uint32_t at = hash_in(cy_map_entry(map, i)) >> map->shift; map->index[at];
             at = (at + 1) & map->mask)
            map->index[at] = 0;
}

static void close_holes(cy_map *map) {
    empty_index(map);
    uint32_t used = map->used;
    map->used = map->count = 0;
    for (uint32_t i = 0; i < used; i++) {
        uint32_t hash = hash_in(cy_map_entry(map, i));
        if (hash == HOLE)
            continue;
        memmove(cy_map_entry(map, map->used), cy_map_entry(map, i), map->stride);
        commit(map, free_place(map, hash));
    }
}

// The position of the first entry, once the rest follow it with no holes. Those at either end cost no moves,
// so a map that is used as a queue or a stack stays quick.
static uint32_t line_up(cy_map *map) {
    while (hash_in(cy_map_entry(map, map->used - 1)) == HOLE)
        map->used--;
    uint32_t first = 0;
    for (hole *front = (hole *)cy_map_entry(map, 0); hash_in(cy_map_entry(map, first)) == HOLE;)
        first = front->run = first + ((const hole *)cy_map_entry(map, first))->run;
    if (map->used - first == map->count)
        return first;
    close_holes(map);
    return 0;
}

cy_map_cursor cy_map_at(cy_map *map, int32_t index) {
    uint32_t position = (uint32_t)index + (map->used != map->count ? line_up(map) : 0);
    char *entry = cy_map_entry(map, position);
    return (cy_map_cursor){position + 1, entry + map->key_offset, entry + map->value_offset};
}

cy_map *cy_map_create(cy_heap *heap, const cy_type *type, int32_t count) {
    return allocate(heap, type, (uint32_t)count);
}

cy_map_cursor cy_map_start_entry(cy_map *map) {
    char *entry = memset(cy_map_entry(map, map->used), 0, map->stride);
    return (cy_map_cursor){map->used + 1, entry + map->key_offset, entry + map->value_offset};
}

bool cy_map_finish_entry(const cy_type *type, cy_map *map) {
    char *entry = cy_map_entry(map, map->used);
    uint32_t hash = hash_of(type, entry + map->key_offset),
             place = probe(type, map, entry + map->key_offset, hash);
    if (map->index[place])
        return false;
    *(uint32_t *)entry = hash;
    commit(map, place);
    return true;
}

void cy_map_abandon_entry(cy_heap *heap, const cy_type *type, cy_map *map) {
    destroy_entry(heap, type, map, cy_map_entry(map, map->used));
}
