// Which methods a descendant overrides. A call of any other, on self, can reach only one function.
#ifndef CY_TYPES_OVERRIDES_H
#define CY_TYPES_OVERRIDES_H

#include "types/registry.h"

// What cy_is_overridden reads, for the classes as they are now.
cy_table cy_find_overrides(const cy_registry *registry, cy_heap *heap);

// Notes the question in the log of lookups, since a class that comes or changes later may change the answer.
bool cy_is_overridden(const cy_registry *registry, const cy_table *overrides, const cy_class *cls,
                      uint32_t slot);

#endif
