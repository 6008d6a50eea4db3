#include "runtime/aot.h"

bool cy_aot_attach(cy_class_code *code, const cy_aot_class *generated, cy_entry *const *entries,
                   const void *const *links) {
    const void **kept = NULL;
    if (generated->link_count) {
        kept = cy_arena_alloc(&code->arena, generated->link_count, sizeof *kept);
        if (!kept)
            return false;
        memcpy(kept, links, generated->link_count * sizeof *kept);
    }
    for (uint32_t i = 0; i < generated->entry_count; i++) {
        entries[i]->aot = generated->entries[i];
        entries[i]->links = kept;
    }
    if (code->cls->code == code)
        CY_EACH (cy_compiled_function, compiled, code->functions)
            compiled->function->entry = compiled->entry;
    return true;
}
