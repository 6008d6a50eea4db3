#include "runtime/bytecode.h"

const cy_site *cy_routine_site(const cy_routine *routine, uint32_t offset) {
    uint32_t low = 0, high = routine->marks.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (routine->marks.items[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return routine->marks.items[low].site;
}
