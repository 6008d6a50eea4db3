// A log of the names that a piece of work looked up, found or not: what it must be done again for.
#ifndef CY_TYPES_LOOKUPS_H
#define CY_TYPES_LOOKUPS_H

#include "types/registry.h"

// From now on, adds the key of each name to `log`, with the registry's heap. NULL stops that. Gives the log
// that was being kept.
cy_table *cy_registry_log_lookups(cy_registry *registry, cy_table *log);

// A struct, enum or class. The registry notes these itself.
cy_key cy_lookup_of_type(const char *name);
void cy_registry_note_type(const cy_registry *registry, const char *name);

// A function or macro that any library might have, or the Blueprint that a macro was found in.
cy_key cy_lookup_of_graph(const char *name);
void cy_registry_note_graph(const cy_registry *registry, const char *name);

#endif
