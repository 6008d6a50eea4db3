#include "types/named_types.h"

#include "types/definitions.h"

cy_type_list cy_registry_named_types(const cy_registry *registry, cy_heap *heap) {
    cy_type_list list = {0};
    for (int native = 0; native < 2; native++)
        CY_EACH (const cy_type, type, registry->types)
            if (!type->successor && (type->origin == CY_ORIGIN_NATIVE) == native)
                (void)CY_PUSH(heap, list, type);
    return list;
}
