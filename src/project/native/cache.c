#include "project/native/cache.h"

#include "project/platform.h"
#include "project/platform_cache.h"
#include "project/platform_process.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER_NAME "cyanotype"

enum { MOST_BYTES = 256 << 20 };

bool cy_cache_open(cy_cache *cache, cy_arena *arena, cy_text *problem) {
    *cache = (cy_cache){cy_platform_cache_folder(FOLDER_NAME, arena)};
    if (cache->folder) {
        bool is_private = cy_platform_is_private(cache->folder);
        if (!is_private)
            cy_text_format(problem,
                           "other users can write in %s, so no code is loaded from it: remove it, or set "
                           "XDG_CACHE_HOME to another folder",
                           cache->folder);
        return is_private;
    }
    cache->folder = arena->heap.failed ? NULL : cy_platform_temporary_folder(FOLDER_NAME, arena);
    cache->is_temporary = cache->folder != NULL;
    if (!cache->folder)
        cy_text_format(problem, "neither a cache nor a temporary folder can be made for native code: %s",
                       strerror(errno));
    return cache->is_temporary;
}

typedef struct entry {
    const char *path;
    cy_file_facts facts;
} entry;

static int compare_newest_first(const void *a, const void *b) {
    int64_t left = ((const entry *)a)->facts.modified, right = ((const entry *)b)->facts.modified;
    return (left < right) - (left > right);
}

// What an interrupted build left behind goes the same way as libraries do.
static void keep_newest(const cy_cache *cache, uint64_t most_bytes, cy_heap *heap) {
    cy_arena arena;
    cy_arena_init(&arena, heap);
    cy_names paths = {0};
    cy_platform_list_folder(cache->folder, &arena, &paths);
    entry *entries = CY_NEW_ARRAY(&arena, entry, paths.count + 1);
    size_t count = 0;
    CY_EACH (const char, path, paths)
        if (entries && strspn(cy_platform_file_name(path), "0123456789abcdef") == CY_DIGEST_LENGTH &&
            cy_platform_file_facts(path, &entries[count].facts))
            entries[count++].path = path;
    if (count)
        qsort(entries, count, sizeof *entries, compare_newest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += entries[i].facts.size;
        if (total >= most_bytes)
            remove(entries[i].path);
    }
    cy_arena_free(&arena);
}

void cy_cache_close(const cy_cache *cache, cy_heap *heap) {
    if (cache->is_temporary) {
        keep_newest(cache, 0, heap);
        cy_platform_remove_empty_folder(cache->folder);
    }
}

static const char *path_of(const cy_cache *cache, const cy_digest *key, cy_arena *arena) {
    return cy_arena_format(arena, "%s/%s" CY_LIBRARY_SUFFIX, cache->folder, key->hex);
}

// A loader crashes on a damaged library, so each entry ends with a seal: the digest of its bytes and its key.
// This puts the key in the seal's place.
static cy_digest seal_of(cy_text *bytes, size_t library_size, const cy_digest *key) {
    cy_text_truncate(bytes, library_size);
    cy_text_add(bytes, key->hex);
    return cy_digest_of(cy_text_string(bytes), bytes->length);
}

static bool is_sealed(cy_text *bytes, const cy_digest *key) {
    if (bytes->length <= CY_DIGEST_LENGTH)
        return false;
    size_t library_size = bytes->length - CY_DIGEST_LENGTH;
    cy_digest found = {""};
    memcpy(found.hex, bytes->chars + library_size, CY_DIGEST_LENGTH);
    cy_digest expected = seal_of(bytes, library_size, key);
    return cy_equal(found.hex, expected.hex);
}

const char *cy_cache_find(const cy_cache *cache, const cy_digest *key, cy_arena *arena) {
    const char *path = path_of(cache, key, arena);
    cy_text bytes = {.heap = arena->parent};
    bool is_sound = path && cy_platform_read_file(path, &bytes) == 0 && is_sealed(&bytes, key);
    cy_text_free(&bytes);
    if (!is_sound)
        return NULL;
    cy_platform_touch(path);
    return path;
}

static int write_file(const char *path, const char *mode, const char *bytes, size_t size) {
    FILE *stream = fopen(path, mode);
    if (!stream)
        return errno;
    int error = fwrite(bytes, 1, size, stream) == size ? 0 : errno;
    if (fclose(stream) != 0 && !error)
        error = errno;
    if (error)
        remove(path);
    return error;
}

int cy_cache_write_source(const cy_cache *cache, const cy_digest *key, const cy_text *source, cy_arena *arena,
                          const char **path) {
    int error = EEXIST;
    for (unsigned tries = 0; error == EEXIST; tries++) {
        const char *tried = cy_arena_format(arena, "%s/%s-%u.c", cache->folder, key->hex, tries);
        error = tried ? write_file(tried, "wbx", source->chars, source->length) : ENOMEM;
        *path = error ? NULL : tried;
    }
    return error;
}

int cy_cache_store(const cy_cache *cache, const cy_digest *key, const char *library, cy_arena *arena) {
    const char *path = path_of(cache, key, arena);
    cy_text bytes = {.heap = arena->parent};
    int error = path ? cy_platform_read_file(library, &bytes) : ENOMEM;
    cy_digest seal = seal_of(&bytes, bytes.length, key);
    cy_text_free(&bytes);
    if (error || arena->parent->failed)
        return error ? error : ENOMEM;
    error = write_file(library, "ab", seal.hex, CY_DIGEST_LENGTH);
    if (error)
        return error;
    keep_newest(cache, MOST_BYTES, arena->parent);
    error = cy_platform_move_file(library, path);
    // Windows cannot replace what a parallel run has stored and loaded.
    return error && cy_cache_find(cache, key, arena) ? 0 : error;
}
