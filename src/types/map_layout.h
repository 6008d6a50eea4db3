// A map is one block: this header, an open-addressed index that is at most half full, and the entries in
// the order added. An entry is its key's hash, the key and the value. Removal leaves a hole among the
// entries, which goes when the block is next rebuilt.
//
// Generated C finds and adds int keys by itself: see runtime/aot_prelude.h.
#ifndef CY_TYPES_MAP_LAYOUT_H
#define CY_TYPES_MAP_LAYOUT_H

#include <stdint.h>

struct cy_map {
    uint32_t count;
    uint32_t used;     // Entries and holes
    uint32_t capacity; // A power of two. One more entry follows, as scratch space.
    uint32_t shift;    // A hash's top bits give its home in the index
    uint32_t stride, key_offset, value_offset;
    uint32_t mask;    // Of the index
    uint32_t index[]; // Positions of entries, from 1. 0 is free.
};

#endif
