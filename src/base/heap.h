// The one allocator hook, with a byte limit. Frees are sized, so that it can count the bytes in use.
//
// Any allocation may fail. A failure returns NULL and sets `failed`, which stays set until the operation
// in hand has seen it. So a long pass only has to stay memory-safe after a failure, and checks once.
#ifndef CY_BASE_HEAP_H
#define CY_BASE_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Allocates when `block` is NULL and frees when `new_size` is 0. Blocks are aligned to at least 8 bytes.
typedef void *cy_realloc_fn(void *user, void *block, size_t old_size, size_t new_size);

typedef struct cy_heap {
    cy_realloc_fn *reallocate; // NULL: the C library's
    void *user;
    size_t used;  // With what a usual allocator adds to each block
    size_t limit; // 0: none
    bool failed;
} cy_heap;

void *cy_alloc(cy_heap *heap, size_t size);
void *cy_alloc_zeroed(cy_heap *heap, size_t size);
// On failure the old block is untouched.
void *cy_realloc(cy_heap *heap, void *block, size_t old_size, size_t new_size);
void cy_free(cy_heap *heap, void *block, size_t size);

#endif
