// The library's heap and arena, built so that a sweep sees every allocation. The linker takes these in place
// of the library's own.
#include "sweep.h"

#include <stdlib.h>

#include "support/failing_allocator.h"

#define CY_LARGEST_SHARED_BLOCK 0
#include "base/arena.c" // NOLINT(bugprone-suspicious-include)

#define realloc(block, size) swept_reallocate(NULL, block, size_of_block(block), size)
#define free(block) swept_reallocate(NULL, block, size_of_block(block), 0)
#include "base/heap.c" // NOLINT(bugprone-suspicious-include)
