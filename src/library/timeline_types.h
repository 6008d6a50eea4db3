// The types that Timelines need.
#ifndef CY_LIBRARY_TIMELINE_TYPES_H
#define CY_LIBRARY_TIMELINE_TYPES_H

#include "types/registry.h"

bool cy_library_add_timeline_types(cy_registry *registry, cy_text *problem);

#endif
