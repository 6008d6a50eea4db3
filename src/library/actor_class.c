#include "library/actor_class.h"

bool cy_library_add_actor(cy_registry *registry, cy_text *problem) {
    enum { EVENT = CY_FUNCTION_METHOD | CY_FUNCTION_EVENT };
    cy_field delta = {.name = "DeltaSeconds", .type = cy_type_of_kind(CY_KIND_FLOAT)};
    cy_field reason = {.name = "EndPlayReason", .type = cy_registry_find_type(registry, "EEndPlayReason")};
    const cy_function events[] = {
        {.name = "ReceiveBeginPlay", .flags = EVENT},
        {.name = "ReceiveTick", .flags = EVENT, .parameters = &delta, .input_count = 1, .parameter_count = 1},
        {.name = "ReceiveEndPlay",
         .flags = EVENT,
         .parameters = &reason,
         .input_count = 1,
         .parameter_count = 1},
        {.name = "ReceiveDestroyed", .flags = EVENT},
        {.name = "UserConstructionScript", .flags = CY_FUNCTION_METHOD},
    };
    cy_field tags = {.name = "Tags",
                     .type =
                         cy_registry_container(registry, CY_ARRAY_OF, cy_type_of_kind(CY_KIND_NAME), NULL),
                     .flags = CY_FIELD_HIDDEN};
    cy_class_def def = {.origin = CY_ORIGIN_NATIVE,
                        .variables = &tags,
                        .variable_count = 1,
                        .functions = events,
                        .function_count = CY_COUNT(events)};
    cy_class *actor = cy_registry_name_class(registry, "Actor", "/Script/Engine.Actor");
    return actor && tags.type && cy_registry_define_class(registry, actor, &def, problem);
}
