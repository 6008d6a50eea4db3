// Growable arrays. A zeroed list is empty. The macros evaluate `list` more than once.
#ifndef CY_BASE_LIST_H
#define CY_BASE_LIST_H

#include "base/heap.h"

#define CY_LIST(type)             \
    struct {                      \
        type *items;              \
        uint32_t count, capacity; \
    }

// `items` is the address of the list's pointer.
bool cy_list_grow(cy_heap *heap, void *items, uint32_t *capacity, size_t wanted, size_t item_size);

// Both give false, and leave the list as it was, when out of memory.
#define CY_RESERVE(heap, list, wanted) \
    ((wanted) <= (list).capacity ||    \
     cy_list_grow(heap, &(list).items, &(list).capacity, wanted, sizeof *(list).items))
#define CY_PUSH(heap, list, ...)                                              \
    (CY_RESERVE(heap, list, (size_t)(list).count + 1)                         \
         ? ((list).items[(list).count] = (__VA_ARGS__), (list).count++, true) \
         : false)

#define CY_LIST_FREE(heap, list)                                                                       \
    (cy_free(heap, (void *)(list).items, (list).capacity * sizeof *(list).items), (list).items = NULL, \
     (list).count = (list).capacity = 0)

// CY_EACH (cy_pin, pin, node->pins) { ... } visits a list of pointers, items added meanwhile included.
// `break` and `continue` work as usual. The position is `<name>_index`.
#define CY_EACH(type, name, list)                                                                           \
    for (uint32_t name##_index = 0, name##_once = 1; name##_once; name##_once = 0)                          \
        for (type *name = NULL; name##_index < (list).count && ((name) = (list).items[name##_index], true); \
             name##_index++)

#endif
