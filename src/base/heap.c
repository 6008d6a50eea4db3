#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

// With a usual allocator's header and padding, a small block takes several times its size. A limit that
// left those out could be passed threefold.
static size_t cost_of(size_t size) {
    return size <= 24 ? 32 : (size + 23) & ~(size_t)15;
}

void *cy_realloc(cy_heap *heap, void *block, size_t old_size, size_t new_size) {
    // An empty block is still a block, so that NULL always means failure.
    old_size = block && !old_size ? 1 : old_size;
    new_size = new_size ? new_size : 1;
    size_t others = heap->used - (block ? cost_of(old_size) : 0), cost = cost_of(new_size);
    size_t limit = heap->limit ? heap->limit : PTRDIFF_MAX;
    void *moved = NULL;
    if (new_size <= PTRDIFF_MAX && cost <= limit && others <= limit - cost)
        moved = heap->reallocate ? heap->reallocate(heap->user, block, old_size, new_size)
                                 : realloc(block, new_size);
    if (moved)
        heap->used = others + cost;
    else
        heap->failed = true;
    return moved;
}

void *cy_alloc(cy_heap *heap, size_t size) {
    return cy_realloc(heap, NULL, 0, size);
}

void *cy_alloc_zeroed(cy_heap *heap, size_t size) {
    void *block = cy_alloc(heap, size);
    return block ? memset(block, 0, size) : NULL;
}

void cy_free(cy_heap *heap, void *block, size_t size) {
    if (!block)
        return;
    size = size ? size : 1;
    heap->used -= cost_of(size);
    if (heap->reallocate)
        heap->reallocate(heap->user, block, size, 0);
    else
        free(block);
}
