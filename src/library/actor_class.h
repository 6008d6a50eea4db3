// The class Actor: its events and its Tags. actors.c has its functions.
#ifndef CY_LIBRARY_ACTOR_CLASS_H
#define CY_LIBRARY_ACTOR_CLASS_H

#include "types/registry.h"

// After the library's enums.
bool cy_library_add_actor(cy_registry *registry, cy_text *problem);

#endif
