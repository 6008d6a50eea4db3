#include "base/table.h"

// Linear probing, at most half full. Keys may be pointers or counters, so they are mixed first.
static uint32_t home_of(const cy_table *table, cy_key key) {
    return (uint32_t)((key ^ key >> 29) * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (table->capacity - 1);
}

// The key's entry, or the free one where it would go.
static cy_table_entry *probe(const cy_table *table, cy_key key) {
    uint32_t at = home_of(table, key);
    while (table->entries[at].value && table->entries[at].key != key)
        at = (at + 1) & (table->capacity - 1);
    return &table->entries[at];
}

void *cy_table_get(const cy_table *table, cy_key key) {
    return table->count ? probe(table, key)->value : NULL;
}

static bool grow(cy_heap *heap, cy_table *table) {
    uint64_t capacity = table->capacity ? (uint64_t)table->capacity * 2 : 8;
    uint64_t size = capacity * sizeof(cy_table_entry);
    bool fits = capacity <= UINT32_MAX && size == (size_t)size;
    cy_table grown = {cy_alloc_zeroed(heap, fits ? (size_t)size : SIZE_MAX), table->count,
                      (uint32_t)capacity};
    if (!grown.entries)
        return false;
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].value)
            *probe(&grown, table->entries[i].key) = table->entries[i];
    cy_table_free(heap, table);
    *table = grown;
    return true;
}

bool cy_table_put(cy_heap *heap, cy_table *table, cy_key key, const void *value) {
    if (table->count >= table->capacity / 2 && !cy_table_get(table, key) && !grow(heap, table))
        return false;
    cy_table_entry *entry = probe(table, key);
    table->count += !entry->value;
    *entry = (cy_table_entry){key, (void *)value};
    return true;
}

void cy_table_remove(cy_table *table, cy_key key) {
    if (!cy_table_get(table, key))
        return;
    // Later entries of the run move back into the hole, unless that would put them before their home.
    uint32_t mask = table->capacity - 1, hole = (uint32_t)(probe(table, key) - table->entries);
    for (uint32_t at = (hole + 1) & mask; table->entries[at].value; at = (at + 1) & mask) {
        if (((at - home_of(table, table->entries[at].key)) & mask) >= ((at - hole) & mask)) {
            table->entries[hole] = table->entries[at];
            hole = at;
        }
    }
    table->entries[hole].value = NULL;
    table->count--;
}

void cy_table_free(cy_heap *heap, cy_table *table) {
    cy_free(heap, table->entries, table->capacity * sizeof *table->entries);
    *table = (cy_table){0};
}
