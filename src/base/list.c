#include "base/list.h"

#include <string.h>

enum { LONG_LIST = 4096 };

bool cy_list_grow(cy_heap *heap, void *items, uint32_t *capacity, size_t wanted, size_t item_size) {
    // A long list, such as that of a world's objects, would waste too much by doubling.
    uint64_t grown = (uint64_t)*capacity + (*capacity < LONG_LIST ? *capacity : *capacity / 4);
    grown = grown > wanted ? grown : wanted;
    if (grown > UINT32_MAX || grown > SIZE_MAX / item_size) {
        heap->failed = true;
        return false;
    }
    void *block;
    memcpy(&block, items, sizeof block);
    block = cy_realloc(heap, block, *capacity * item_size, (size_t)grown * item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}
