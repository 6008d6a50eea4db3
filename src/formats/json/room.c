// Jansson allocates outside the heap, and up to 75 bytes for each that it reads. So what it would take is
// estimated first, from the punctuation and the sizes of its records on a 64-bit system.
#include "formats/json/reader.h"

enum { OBJECT_COST = 224, ARRAY_COST = 128, MEMBER_COST = 80, VALUE_COST = 40 };

static uint64_t cost_of(char c) {
    return c == '{'   ? OBJECT_COST
           : c == '[' ? ARRAY_COST
           : c == ':' ? MEMBER_COST
           : c == ',' ? VALUE_COST
                      : 0;
}

bool cy_json_has_room(const cy_heap *heap, const char *chars, size_t length) {
    uint64_t room = heap->limit > heap->used ? heap->limit - heap->used : 0, cost = 0;
    if (!heap->limit || length < room / OBJECT_COST)
        return true;
    bool is_quoted = false;
    for (size_t i = 0; i < length && cost <= room; i++) {
        cost += is_quoted ? 1 : cost_of(chars[i]);
        is_quoted ^= chars[i] == '"';
        i += chars[i] == '\\';
    }
    return cost <= room;
}
