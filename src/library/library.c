#include "library/library.h"

#include "library/enums.h"
#include "library/topics.h"

#define ENUMERATOR(constant, name, label) {name, label, constant},
#define ENUMERATORS(module, name) static const cy_enumerator name##_enumerators[] = {CY_##name(ENUMERATOR)};
CY_LIBRARY_ENUMS(ENUMERATORS)

#define ENUM(module, name) \
    {#name, "/Script/" #module "." #name, CY_ORIGIN_NATIVE, name##_enumerators, CY_COUNT(name##_enumerators)},
static const cy_enum_def enums[] = {CY_LIBRARY_ENUMS(ENUM)};

#define ADDRESS_OF(table) &table,
static const cy_function_table *const topics[] = {CY_TOPICS(ADDRESS_OF)};

static bool add_actor(cy_registry *registry, cy_text *problem) {
    enum { EVENT = CY_FUNCTION_METHOD | CY_FUNCTION_EVENT };
    cy_field delta = {.name = "DeltaSeconds", .type = cy_type_of_kind(CY_KIND_FLOAT)};
    const cy_function events[] = {
        {.name = "ReceiveBeginPlay", .flags = EVENT},
        {.name = "ReceiveTick", .flags = EVENT, .parameters = &delta, .input_count = 1, .parameter_count = 1},
    };
    cy_class_def def = {.origin = CY_ORIGIN_NATIVE, .functions = events, .function_count = CY_COUNT(events)};
    cy_class *actor = cy_registry_name_class(registry, "Actor", "/Script/Engine.Actor");
    return actor && cy_registry_define_class(registry, actor, &def, problem);
}

bool cy_library_register(cy_registry *registry) {
    cy_text problem = {.heap = cy_registry_heap(registry)};
    bool added = add_actor(registry, &problem);
    for (size_t i = 0; added && i < CY_COUNT(enums); i++)
        added = cy_registry_add_enum(registry, &enums[i], &problem) != NULL;
    for (size_t i = 0; added && i < CY_COUNT(topics); i++)
        added = cy_registry_add_functions(registry, topics[i]);
    cy_text_free(&problem);
    return added;
}
