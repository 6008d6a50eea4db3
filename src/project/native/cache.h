// The user's folder of compiled libraries, each named by the digest of all that went into it.
#ifndef CY_PROJECT_NATIVE_CACHE_H
#define CY_PROJECT_NATIVE_CACHE_H

#include "base/arena.h"
#include "base/text.h"
#include "project/native/digest.h"

typedef struct cy_cache {
    const char *folder;
    bool is_temporary; // The user has no cache, so this one goes when it is closed
} cy_cache;

// False after adding the reason to `problem`. The cache lasts as long as the arena.
bool cy_cache_open(cy_cache *cache, cy_arena *arena, cy_text *problem);
void cy_cache_close(const cy_cache *cache, cy_heap *heap);

// The entry's path. NULL if it is missing or damaged.
const char *cy_cache_find(const cy_cache *cache, const cy_digest *key, cy_arena *arena);
// Writes a file that no other build is using, and sets `*path`. Gives 0, or an errno value.
int cy_cache_write_source(const cy_cache *cache, const cy_digest *key, const cy_text *source, cy_arena *arena,
                          const char **path);
// Moves the library into the cache, and makes room for it. Gives 0, or an errno value.
int cy_cache_store(const cy_cache *cache, const cy_digest *key, const char *library, cy_arena *arena);

#endif
