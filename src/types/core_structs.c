#include "types/core_structs.h"

#include "types/definitions.h"

#include <math.h>

static const double DEGREE = 3.14159265358979323846 / 180;

// Yaw about Z, then pitch about Y, then roll about X. The last two turn against the right-hand rule.
cy_quat cy_quat_from_rotator(cy_rotator rotator) {
    double pitch = fmod(rotator.pitch, 360) * DEGREE / 2, sp = sin(pitch), cp = cos(pitch);
    double yaw = fmod(rotator.yaw, 360) * DEGREE / 2, sy = sin(yaw), cy = cos(yaw);
    double roll = fmod(rotator.roll, 360) * DEGREE / 2, sr = sin(roll), cr = cos(roll);
    // Adding zero turns -0.0 into 0.0, here and below.
    return (cy_quat){.x = sy * sp * cr - cy * cp * sr + 0.0,
                     .y = -cy * sp * cr - sy * cp * sr + 0.0,
                     .z = sy * cp * cr - cy * sp * sr + 0.0,
                     .w = cy * cp * cr + sy * sp * sr + 0.0};
}

// In (-180, 180].
static double angle_of(double y, double x) {
    double degrees = atan2(y, x) / DEGREE;
    return degrees <= -180 ? 180 : degrees + 0.0;
}

cy_rotator cy_rotator_from_quat(cy_quat quat) {
    double x = quat.x, y = quat.y, z = quat.z, w = quat.w;
    double rise = 2 * (x * z - w * y);
    // Looking straight up or down, yaw and roll are one turn, which is given as yaw.
    if (fabs(rise) > 1 - 1e-12)
        return (cy_rotator){.pitch = copysign(90, rise), .yaw = angle_of(2 * w * z, w * w - z * z)};
    return (cy_rotator){.pitch = asin(rise) / DEGREE + 0.0,
                        .yaw = angle_of(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
                        .roll = angle_of(-2 * (w * x + y * z), 1 - 2 * (x * x + y * y))};
}

typedef struct core_struct {
    const char *name, *path;
    struct {
        const char *name, *type, *literal;
    } members[4];
    const char *maker, *breaker;
} core_struct;

#define NAMED(name) name, "/Script/CoreUObject." name

static const core_struct CORE_STRUCTS[] = {
    {NAMED("Vector"), {{"X", "double"}, {"Y", "double"}, {"Z", "double"}}},
    {NAMED("Vector2D"), {{"X", "double"}, {"Y", "double"}}},
    {NAMED("Rotator"),
     {{"Pitch", "double"}, {"Yaw", "double"}, {"Roll", "double"}},
     "MakeRotator",
     "BreakRotator"},
    {NAMED("Quat"), {{"X", "double"}, {"Y", "double"}, {"Z", "double"}, {"W", "double", "1"}}},
    {NAMED("Transform"),
     {{"Rotation", "Quat"}, {"Translation", "Vector"}, {"Scale3D", "Vector", "1,1,1"}},
     "MakeTransform",
     "BreakTransform"},
    {NAMED("LinearColor"), {{"R", "float"}, {"G", "float"}, {"B", "float"}, {"A", "float"}}},
};

bool cy_registry_add_core_structs(cy_registry *registry, cy_text *problem) {
    for (const core_struct *core = CORE_STRUCTS; core < CORE_STRUCTS + CY_COUNT(CORE_STRUCTS); core++) {
        cy_field members[CY_COUNT(core->members)];
        uint32_t count = 0;
        for (; count < CY_COUNT(members) && core->members[count].name; count++)
            members[count] =
                (cy_field){.name = core->members[count].name,
                           .type = cy_registry_read_type(registry, cy_span_of(core->members[count].type)),
                           .literal = core->members[count].literal};
        cy_struct_def def = {.name = core->name,
                             .path = core->path,
                             .members = members,
                             .member_count = count,
                             .maker = core->maker,
                             .breaker = core->breaker};
        if (!cy_registry_add_struct(registry, &def, problem))
            return false;
    }
    return true;
}
