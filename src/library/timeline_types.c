#include "library/timeline_types.h"

#include "runtime/timelines.h"

static bool add_key(cy_registry *registry, cy_text *problem) {
    static const cy_enumerator modes[] = {{"Linear", "Linear", CY_INTERP_LINEAR},
                                          {"Constant", "Constant", CY_INTERP_CONSTANT},
                                          {"Cubic", "Cubic", CY_INTERP_CUBIC}};
    const cy_type *interp = cy_registry_add_enum(
        registry, &(cy_enum_def){"ETimelineInterp", NULL, CY_ORIGIN_NATIVE, modes, CY_COUNT(modes)}, problem);
    const cy_type *real = cy_type_of_kind(CY_KIND_FLOAT);
    const cy_field members[] = {{.name = "Time", .type = real},
                                {.name = "Value", .type = real},
                                {.name = "Interp", .type = interp},
                                {.name = "ArriveTangent", .type = real},
                                {.name = "LeaveTangent", .type = real}};
    cy_struct_def def = {.name = "TimelineKey", .members = members, .member_count = CY_COUNT(members)};
    return interp && cy_registry_add_struct(registry, &def, problem);
}

static bool add_direction(cy_registry *registry, cy_text *problem) {
    static const cy_enumerator directions[] = {{"Forward", "Forward", 0}, {"Backward", "Backward", 1}};
    cy_enum_def def = {"ETimelineDirection", "/Script/Engine.ETimelineDirection", CY_ORIGIN_NATIVE,
                       directions, CY_COUNT(directions)};
    return cy_registry_add_enum(registry, &def, problem) != NULL;
}

static const cy_type *type_of(const cy_registry *registry, cy_kind kind) {
    return kind == CY_KIND_OBJECT ? &cy_registry_find_class(registry, "Object")->object_type
                                  : cy_type_of_kind(kind);
}

static bool add_component(cy_registry *registry, cy_text *problem) {
#define VARIABLE(label, kind, c_type, member)   \
    {.name = (label),                           \
     .type = type_of(registry, CY_KIND_##kind), \
     .flags = CY_FIELD_HIDDEN | CY_FIELD_READ_ONLY},
    const cy_field variables[] = {CY_PLAYHEAD_VARIABLES(VARIABLE)};
    cy_class_def def = {
        .origin = CY_ORIGIN_NATIVE, .variables = variables, .variable_count = CY_COUNT(variables)};
    cy_class *cls = cy_registry_name_class(registry, "TimelineComponent", "/Script/Engine.TimelineComponent");
    return cls && cy_registry_define_class(registry, cls, &def, problem);
}

bool cy_library_add_timeline_types(cy_registry *registry, cy_text *problem) {
    return add_key(registry, problem) && add_direction(registry, problem) && add_component(registry, problem);
}
