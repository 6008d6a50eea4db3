#include "library/library.h"

#include "library/actor_class.h"
#include "library/enums.h"
#include "library/timeline_types.h"
#include "library/topics.h"

#define ENUMERATOR(constant, name, label) {name, label, constant},
#define ENUMERATORS(module, name) static const cy_enumerator name##_enumerators[] = {CY_##name(ENUMERATOR)};
CY_LIBRARY_ENUMS(ENUMERATORS)

#define ENUM(module, name) \
    {#name, "/Script/" #module "." #name, CY_ORIGIN_NATIVE, name##_enumerators, CY_COUNT(name##_enumerators)},
static const cy_enum_def enums[] = {CY_LIBRARY_ENUMS(ENUM)};

#define ADDRESS_OF(table) &table,
static const cy_function_table *const topics[] = {CY_TOPICS(ADDRESS_OF)};

bool cy_library_register(cy_registry *registry) {
    cy_text problem = {.heap = cy_registry_heap(registry)};
    bool added = true;
    for (size_t i = 0; added && i < CY_COUNT(enums); i++)
        added = cy_registry_add_enum(registry, &enums[i], &problem) != NULL;
    added = added && cy_library_add_actor(registry, &problem);
    for (size_t i = 0; added && i < CY_COUNT(topics); i++)
        added = cy_registry_add_functions(registry, topics[i]);
    added = added && cy_library_add_timeline_types(registry, &problem);
    cy_text_free(&problem);
    return added;
}
