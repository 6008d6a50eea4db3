// Unreal's function libraries and the class Actor, registered the way a host registers its own.
#ifndef CY_LIBRARY_LIBRARY_H
#define CY_LIBRARY_LIBRARY_H

#include "types/registry.h"

// False when out of memory.
bool cy_library_register(cy_registry *registry);

#endif
