// An allocator that fails on demand, and checks the size that each block is given back with.
#ifndef CY_TESTS_FAILING_ALLOCATOR_H
#define CY_TESTS_FAILING_ALLOCATOR_H

#include <stdbool.h>
#include <stddef.h>

// Zeroed, it never fails.
typedef struct failing_allocator {
    size_t allocations; // Asked for so far, those that failed included
    size_t failing;     // The number of the one that fails, or 0
    bool keeps_failing; // So do all after it
    size_t bytes, peak;
} failing_allocator;

// For cy_config and cy_heap. `user` points to the allocator, or to a struct that starts with one.
void *failing_reallocate(void *user, void *block, size_t old_size, size_t new_size);
size_t size_of_block(const void *block);

// 1 is the next one.
static inline void fail_allocation(failing_allocator *allocator, size_t nth) {
    allocator->failing = allocator->allocations + nth;
}

// Gives whether the failure came about.
static inline bool stop_failing(failing_allocator *allocator) {
    bool has_failed = allocator->failing && allocator->allocations >= allocator->failing;
    allocator->failing = 0;
    return has_failed;
}

#endif
