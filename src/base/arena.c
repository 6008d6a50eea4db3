#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Most arenas hold one small type, so chunks start small. A block that would waste much of a chunk gets one
// of its own, which can then grow and be freed like any other block: a long list leaves no trail of old
// copies.
enum { FIRST_CHUNK = 512, LARGEST_CHUNK = 64 * 1024 };

// With 0, every block is the parent heap's, where a test can make it fail.
#ifndef CY_LARGEST_SHARED_BLOCK
#define CY_LARGEST_SHARED_BLOCK 8192
#endif

// AddressSanitizer is told which bytes of a chunk are in use, and a gap after each block catches overruns.
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define HAS_ADDRESS_SANITIZER
#endif
#endif
#if defined(HAS_ADDRESS_SANITIZER) || defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
enum { GAP = 1 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP = 0 };
#endif

typedef struct cy_arena_chunk {
    struct cy_arena_chunk *next, *previous;
    uint64_t size; // With this header
    uint64_t data[];
} chunk;

static void link_chunk(cy_arena *arena, chunk *added) {
    added->previous = NULL;
    added->next = arena->chunks;
    if (added->next)
        added->next->previous = added;
    arena->chunks = added;
}

static void unlink_chunk(cy_arena *arena, chunk *removed) {
    *(removed->previous ? &removed->previous->next : &arena->chunks) = removed->next;
    if (removed->next)
        removed->next->previous = removed->previous;
}

static void *add_chunk(cy_arena *arena, size_t size) {
    chunk *added = cy_alloc(arena->parent, sizeof(chunk) + size);
    if (!added)
        return NULL;
    added->size = sizeof(chunk) + size;
    link_chunk(arena, added);
    return added->data;
}

static void *take(cy_arena *arena, size_t size) {
    if (size > CY_LARGEST_SHARED_BLOCK)
        return add_chunk(arena, size);
    size_t step = (size + GAP + 7) & ~(size_t)7;
    if (!arena->next || step > (size_t)(arena->end - arena->next)) {
        size_t room = FIRST_CHUNK + step + arena->heap.used / 2;
        room = room < LARGEST_CHUNK ? room : LARGEST_CHUNK;
        char *data = add_chunk(arena, room);
        if (!data)
            return NULL;
        ASAN_POISON_MEMORY_REGION(data, room);
        arena->next = data;
        arena->end = data + room;
    }
    ASAN_UNPOISON_MEMORY_REGION(arena->next, size);
    arena->next += step;
    return arena->next - step;
}

static void *reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    cy_arena *arena = user;
    void *moved = new_size ? take(arena, new_size) : NULL;
    if (!block || (new_size && !moved))
        return moved;
    if (moved)
        memcpy(moved, block, old_size < new_size ? old_size : new_size);
    if (old_size > CY_LARGEST_SHARED_BLOCK) {
        chunk *own = (chunk *)((char *)block - offsetof(chunk, data));
        unlink_chunk(arena, own);
        cy_free(arena->parent, own, (size_t)own->size);
    }
    return moved;
}

void cy_arena_init(cy_arena *arena, cy_heap *parent) {
    *arena = (cy_arena){.heap = {.reallocate = reallocate, .user = arena}, .parent = parent};
}

void cy_arena_free(cy_arena *arena) {
    for (chunk *each = arena->chunks, *next; each; each = next) {
        next = each->next;
        ASAN_UNPOISON_MEMORY_REGION(each, (size_t)each->size);
        cy_free(arena->parent, each, (size_t)each->size);
    }
    cy_arena_init(arena, arena->parent);
}

void *cy_arena_alloc(cy_arena *arena, size_t count, size_t size) {
    return cy_alloc_zeroed(&arena->heap, size && count > SIZE_MAX / size ? SIZE_MAX : count * size);
}

const char *cy_arena_chars(cy_arena *arena, const char *chars, size_t length) {
    char *copy = cy_alloc(&arena->heap, length + 1);
    if (!copy)
        return NULL;
    if (length)
        memcpy(copy, chars, length);
    copy[length] = '\0';
    return copy;
}

const char *cy_arena_string(cy_arena *arena, const char *string) {
    return string ? cy_arena_chars(arena, string, strlen(string)) : NULL;
}

const char *cy_arena_format(cy_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *chars = cy_alloc(&arena->heap, length < 0 ? SIZE_MAX : (size_t)length + 1);
    if (!chars)
        return NULL;
    va_start(arguments, format);
    vsnprintf(chars, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return chars;
}
