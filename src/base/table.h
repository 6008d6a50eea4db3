// A hash table from keys to pointers. A zeroed table is empty.
//
// Names go in as cy_key_of(name) and pairs as cy_key_join(a, b). Two names with one key are taken to be
// one name, so whatever is found must be safe to use even then.
#ifndef CY_BASE_TABLE_H
#define CY_BASE_TABLE_H

#include "base/heap.h"
#include "base/key.h"

typedef struct cy_table_entry {
    cy_key key;
    void *value; // NULL: the entry is free
} cy_table_entry;

typedef struct cy_table {
    cy_table_entry *entries;
    uint32_t count, capacity;
} cy_table;

void *cy_table_get(const cy_table *table, cy_key key);
// `value` must not be NULL. Replacing a value never fails.
bool cy_table_put(cy_heap *heap, cy_table *table, cy_key key, const void *value);
void cy_table_remove(cy_table *table, cy_key key);
void cy_table_free(cy_heap *heap, cy_table *table);

static inline cy_key cy_key_of_pointer(const void *pointer) {
    return (cy_key)(uintptr_t)pointer;
}

#endif
