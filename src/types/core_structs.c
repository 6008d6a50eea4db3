#include "types/core_structs.h"

#include "types/definitions.h"
#include "types/geometry.h"

#include <math.h>

// Yaw about Z, then pitch about Y, then roll about X. The last two turn against the right-hand rule.
cy_quat cy_quat_from_rotator(cy_rotator rotator) {
    double pitch = fmod(rotator.pitch, 360) * CY_DEGREE / 2, sp = sin(pitch), cp = cos(pitch);
    double yaw = fmod(rotator.yaw, 360) * CY_DEGREE / 2, sy = sin(yaw), cy = cos(yaw);
    double roll = fmod(rotator.roll, 360) * CY_DEGREE / 2, sr = sin(roll), cr = cos(roll);
    // Adding zero turns -0.0 into 0.0, here and below.
    return (cy_quat){.x = sy * sp * cr - cy * cp * sr + 0.0,
                     .y = -cy * sp * cr - sy * cp * sr + 0.0,
                     .z = sy * cp * cr - cy * sp * sr + 0.0,
                     .w = cy * cp * cr + sy * sp * sr + 0.0};
}

// In (-180, 180].
static double angle_of(double y, double x) {
    double degrees = atan2(y, x) / CY_DEGREE;
    return degrees <= -180 ? 180 : degrees + 0.0;
}

cy_rotator cy_rotator_from_quat(cy_quat quat) {
    double x = quat.x, y = quat.y, z = quat.z, w = quat.w;
    double rise = 2 * (x * z - w * y);
    // Looking straight up or down, yaw and roll are one turn, which is given as yaw.
    if (fabs(rise) > 1 - 1e-12)
        return (cy_rotator){.pitch = copysign(90, rise), .yaw = angle_of(2 * w * z, w * w - z * z)};
    return (cy_rotator){.pitch = asin(rise) / CY_DEGREE + 0.0,
                        .yaw = angle_of(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)),
                        .roll = angle_of(-2 * (w * x + y * z), 1 - 2 * (x * x + y * y))};
}

typedef struct core_struct {
    const char *name, *path;
    const char *members; // Spelled as a function's inputs are
    const char *maker, *breaker;
} core_struct;

#define CORE(name) #name, "/Script/CoreUObject." #name
#define ENGINE(name) #name, "/Script/Engine." #name

static const core_struct CORE_STRUCTS[] = {
    {CORE(Vector), "double X, double Y, double Z"},
    {CORE(Vector2D), "double X, double Y"},
    {CORE(Rotator), "double Pitch, double Yaw, double Roll", "MakeRotator", "BreakRotator"},
    {CORE(Quat), "double X, double Y, double Z, double W = 1"},
    {CORE(Transform), "Quat Rotation, Vector Translation, Vector Scale3D = (1,1,1)", "MakeTransform",
     "BreakTransform"},
    {CORE(LinearColor), "float R, float G, float B, float A"},
    {CORE(Color), "byte B, byte G, byte R, byte A"},
    {CORE(Vector4), "double X, double Y, double Z, double W"},
    {CORE(IntPoint), "int X, int Y"},
    {CORE(IntVector), "int X, int Y, int Z"},
    {CORE(Plane), "double X, double Y, double Z, double W"},
    {CORE(Matrix), "Plane XPlane, Plane YPlane, Plane ZPlane, Plane WPlane"},
    {CORE(Box), "Vector Min, Vector Max, bool IsValid", "MakeBox"},
    {CORE(BoxSphereBounds), "Vector Origin, Vector BoxExtent, double SphereRadius"},
    {CORE(RandomStream), "int InitialSeed, int Seed", "MakeRandomStream", "BreakRandomStream"},
    {CORE(DateTime), "int64 Ticks", "MakeDateTime", "BreakDateTime"},
    {CORE(Timespan), "int64 Ticks", "MakeTimespan", "BreakTimespan"},
    {CORE(FrameRate), "int Numerator = 60000, int Denominator = 1"},
    {ENGINE(FloatSpringState), "float PrevTarget, float Velocity, bool bPrevTargetValid"},
    {ENGINE(VectorSpringState), "Vector PrevTarget, Vector Velocity, bool bPrevTargetValid"},
    {ENGINE(TimerHandle), "int64 Handle"},
};

static bool add_core_struct(cy_registry *registry, cy_arena *scratch, const core_struct *core,
                            cy_text *problem) {
    cy_function parsed = {0};
    if (!cy_signature_parse(registry, scratch, core->members, &parsed))
        return cy_refuse_for_memory(problem);
    cy_struct_def def = {.name = core->name,
                         .path = core->path,
                         .members = parsed.parameters,
                         .member_count = parsed.parameter_count,
                         .maker = core->maker,
                         .breaker = core->breaker};
    return cy_registry_add_struct(registry, &def, problem) != NULL;
}

// Unreal's children of Vector, which differ from it only in how they cross a network.
static bool add_vector_names(cy_registry *registry, cy_text *problem) {
    static const char *const names[] = {"Vector_NetQuantize", "Vector_NetQuantize10", "Vector_NetQuantize100",
                                        "Vector_NetQuantizeNormal"};
    const cy_type *vector = cy_registry_find_type(registry, "Vector");
    for (size_t i = 0; i < CY_COUNT(names); i++)
        if (!cy_index_offer(registry->heap, &registry->types_by_name, cy_index_name(CY_BY_NAME, names[i]),
                            vector))
            return cy_refuse_for_memory(problem);
    return true;
}

bool cy_registry_add_core_structs(cy_registry *registry, cy_text *problem) {
    cy_arena scratch;
    cy_arena_init(&scratch, registry->heap);
    bool added = true;
    for (size_t i = 0; added && i < CY_COUNT(CORE_STRUCTS); i++)
        added = add_core_struct(registry, &scratch, &CORE_STRUCTS[i], problem);
    cy_arena_free(&scratch);
    return added && add_vector_names(registry, problem);
}
