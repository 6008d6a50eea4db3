// Memory that is freed all at once.
#ifndef CY_BASE_ARENA_H
#define CY_BASE_ARENA_H

#include "base/compiler.h"
#include "base/heap.h"

// An arena must not move after cy_arena_init.
typedef struct cy_arena {
    cy_heap heap; // The arena as a heap, for lists, tables and text. `heap.failed` covers the whole arena.
    cy_heap *parent;
    struct cy_arena_chunk *chunks;
    char *next, *end;
} cy_arena;

void cy_arena_init(cy_arena *arena, cy_heap *parent);
// Leaves the arena empty and usable.
void cy_arena_free(cy_arena *arena);

// Zeroed and aligned to 8 bytes. These all return NULL when out of memory.
void *cy_arena_alloc(cy_arena *arena, size_t count, size_t size);
#define CY_NEW(arena, type) ((type *)cy_arena_alloc(arena, 1, sizeof(type)))
#define CY_NEW_ARRAY(arena, type, count) ((type *)cy_arena_alloc(arena, count, sizeof(type)))

// NULL gives NULL.
const char *cy_arena_string(cy_arena *arena, const char *string);
const char *cy_arena_chars(cy_arena *arena, const char *chars, size_t length);
const char *cy_arena_format(cy_arena *arena, const char *format, ...) CY_PRINTF(2, 3);

#endif
