#include "types/lookups.h"

#include "types/definitions.h"

#include <string.h>

cy_table *cy_registry_log_lookups(cy_registry *registry, cy_table *log) {
    cy_table *former = registry->lookups;
    registry->lookups = log;
    return former;
}

cy_key cy_lookup_of_type(const char *name) {
    return cy_key_of_name(name);
}

cy_key cy_lookup_of_graph(const char *name) {
    return cy_key_mix(cy_lookup_of_type(name));
}

static void note(const cy_registry *registry, cy_key (*key_of)(const char *), const char *name) {
    if (registry->lookups && name)
        cy_table_put(registry->heap, registry->lookups, key_of(name), registry);
}

void cy_registry_note_type(const cy_registry *registry, const char *name) {
    note(registry, cy_lookup_of_type, name);
}

void cy_registry_note_graph(const cy_registry *registry, const char *name) {
    note(registry, cy_lookup_of_graph, name);
}
