// Listing a registry's structs and enums.
#ifndef CY_TYPES_NAMED_TYPES_H
#define CY_TYPES_NAMED_TYPES_H

#include "types/registry.h"

typedef CY_LIST(const cy_type *) cy_type_list;

// Those that are not native come first. Out of memory, it is cut short.
cy_type_list cy_registry_named_types(const cy_registry *registry, cy_heap *heap);

#endif
