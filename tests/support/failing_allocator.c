#include "support/failing_allocator.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Each block follows its size, and so has no more than the 8-byte alignment that a host must give.
typedef uint64_t header;

size_t size_of_block(const void *block) {
    return block ? (size_t)((const header *)block)[-1] : 0;
}

static bool fails(failing_allocator *allocator) {
    allocator->allocations++;
    return allocator->failing && (allocator->keeps_failing ? allocator->allocations >= allocator->failing
                                                           : allocator->allocations == allocator->failing);
}

void *failing_reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    failing_allocator *allocator = user;
    if (old_size != size_of_block(block)) {
        fprintf(stderr, "a block of %zu bytes was given back as %zu\n", size_of_block(block), old_size);
        abort();
    }
    if (new_size && fails(allocator))
        return NULL;
    header *start = block ? (header *)block - 1 : NULL;
    if (new_size) {
        start = realloc(start, sizeof *start + new_size);
        if (!start)
            return NULL;
        *start = new_size;
    } else {
        free(start);
    }
    allocator->bytes += new_size - old_size;
    allocator->peak = allocator->bytes > allocator->peak ? allocator->bytes : allocator->peak;
    // The sanitizers do not notice a read of what was never written, but a test's result then does.
    if (new_size > old_size)
        memset((char *)(start + 1) + old_size, 0xa5, new_size - old_size);
    return new_size ? start + 1 : NULL;
}
