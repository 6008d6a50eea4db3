#include "types/overrides.h"

#include "types/definitions.h"

// Stands for the question whether a descendant of the class overrides the method in that slot.
static cy_key question_of(const cy_class *cls, uint32_t slot) {
    return cy_key_join(cy_key_of_pointer(cls), cy_key_mix((cy_key)slot + 1));
}

static void add_overrides(cy_heap *heap, cy_table *overrides, const cy_shape *shape) {
    for (uint32_t i = 0; i < shape->function_count; i++) {
        cy_function *function = shape->functions[i];
        for (uint32_t depth = 0; depth < shape->depth; depth++) {
            const cy_class *ancestor = shape->ancestors[depth];
            if (function->slot < ancestor->shape.method_count)
                cy_table_put(heap, overrides, question_of(ancestor, function->slot), function);
        }
    }
}

cy_table cy_find_overrides(const cy_registry *registry, cy_heap *heap) {
    cy_table overrides = {0};
    CY_EACH (const cy_class, cls, registry->classes)
        add_overrides(heap, &overrides, &cls->shape);
    return overrides;
}

bool cy_is_overridden(const cy_registry *registry, const cy_table *overrides, const cy_class *cls,
                      uint32_t slot) {
    cy_key key = question_of(cls, slot);
    if (registry->lookups)
        cy_table_put(registry->heap, registry->lookups, key, registry);
    return cy_table_get(overrides, key) != NULL;
}
