// Quaternions. Angles are in radians, apart from Euler angles, which are a rotator's.
#include "library/declare.h"

#include "types/geometry.h"

#ifndef LISTING
static cy_vector axis_part(cy_quat q) {
    return (cy_vector){q.x, q.y, q.z};
}

static cy_quat join(cy_vector v, double w) {
    return (cy_quat){v.x, v.y, v.z, w};
}

static bool is_finite(cy_quat q) {
    return isfinite(q.x) && isfinite(q.y) && isfinite(q.z) && isfinite(q.w);
}

static double half_angle(cy_quat q) {
    return acos(cy_clamp(q.w, -1, 1));
}

static cy_quat logarithm(cy_quat q) {
    double angle = half_angle(q), sine = sin(angle);
    return join(cy_vector_scale(axis_part(q), sine < CY_TINY ? 1 : angle / sine), 0);
}

static cy_quat exponential(cy_vector v) {
    return cy_quat_about(cy_vector_normal(v, 0), 2 * cy_vector_length(v));
}

static cy_quat from_euler(cy_vector euler) {
    return cy_quat_from_rotator((cy_rotator){euler.y, euler.z, euler.x});
}

static cy_quat between(cy_vector from, cy_vector to) {
    double lengths = cy_vector_length(from) * cy_vector_length(to), w = lengths + cy_vector_dot(from, to);
    if (w >= 1e-6 * lengths)
        return cy_quat_normal(join(cy_vector_cross(from, to), w), 0);
    // They are opposite, so half a turn about anything at right angles will do.
    cy_vector axis =
        fabs(from.x) > fabs(from.y) ? (cy_vector){-from.z, 0, from.x} : (cy_vector){0, -from.z, from.y};
    return cy_quat_normal(join(cy_vector_length(axis) > 0 ? axis : (cy_vector){0, 0, 1}, 0), 0);
}
#endif

PURE(Quat, MakeQuat, (double X, double Y, double Z, double W),
     "A quaternion from its components." RECOGNISED(MAKE_STRUCT), (cy_quat){X, Y, Z, W})
FUNCTION(FORMULA, BreakQuat, (Quat InQuat), (double X, double Y, double Z, double W),
         "A quaternion's components." RECOGNISED(BREAK_STRUCT), {
             *X = InQuat.x;
             *Y = InQuat.y;
             *Z = InQuat.z;
             *W = InQuat.w;
         })
FUNCTION(ACTION, Quat_SetComponents, (Ref(Quat) Q, double X, double Y, double Z, double W), (),
         "Sets Q's components.", {
             *Q = (cy_quat){X, Y, Z, W};
         })
PURE(Quat, Quat_Identity, (), "No rotation.", (cy_quat){.w = 1})
PURE(Quat, Conv_RotatorToQuaternion, (Rotator InRot), "The same rotation.", cy_quat_from_rotator(InRot))
PURE(Quat, Conv_VectorToQuaternion, (Vector InVec),
     "The rotation that faces that way, with no roll." FORMERLY(Conv_VectorToQuaterion),
     cy_quat_from_rotator(cy_rotator_facing(InVec)))
PURE(Rotator, Quat_Rotator, (Quat Q), "The same rotation.", cy_rotator_from_quat(Q))
PURE(Quat, Quat_MakeFromEuler, (Vector Euler), "The rotation with this roll, pitch and yaw, in degrees.",
     from_euler(Euler))
FUNCTION(ACTION, Quat_SetFromEuler, (Ref(Quat) Q, Vector Euler), (),
         "Sets Q from roll, pitch and yaw, in degrees.", { *Q = from_euler(Euler); })
FUNCTION(FORMULA, Quat_Euler, (Quat Q), (Vector ReturnValue), "Roll, pitch and yaw, in degrees.", {
    cy_rotator rotator = cy_rotator_from_quat(Q);
    *ReturnValue = (cy_vector){rotator.roll, rotator.pitch, rotator.yaw};
})
PURE(Quat, Quat_FindBetweenVectors, (Vector Start, Vector End),
     "The smallest turn from one direction to another.", between(Start, End))
PURE(Quat, Quat_FindBetweenNormals, (Vector StartNormal, Vector EndNormal),
     "The smallest turn from one direction to another.", between(StartNormal, EndNormal))

PURE(Quat, Add_QuatQuat, (Quat A, Quat B), "A + B, component by component.", cy_quat_blend(A, 1, B, 1))
PURE(Quat, Subtract_QuatQuat, (Quat A, Quat B), "A - B, component by component.", cy_quat_blend(A, 1, B, -1))
PURE(Quat, Multiply_QuatQuat, (Quat A, Quat B), "The rotation that applies B, then A.",
     cy_quat_multiply(A, B))
PURE(Quat, Quat_Inversed, (Quat Q), "The rotation that undoes a normalised Q.", cy_quat_inverse(Q))
PURE(Quat, Quat_Normalized, (Quat Q, float Tolerance DEFAULT(0.0001)),
     "Q at length 1, or the identity if its squared length is below the tolerance.",
     cy_quat_normal(Q, Tolerance))
FUNCTION(ACTION, Quat_Normalize, (Ref(Quat) Q, float Tolerance DEFAULT(0.0001)), (),
         "Sets Q to its Quat_Normalized.", { *Q = cy_quat_normal(*Q, Tolerance); })
PURE(Quat, Quat_Log, (Quat Q), "The axis times half the angle, with W at 0.", logarithm(Q))
PURE(Quat, Quat_Exp, (Quat Q), "The reverse of Quat_Log.", exponential(axis_part(Q)))
PURE(Quat, Quat_Slerp, (Quat A, Quat B, double Alpha), "From A to B at an even speed, the shorter way round.",
     cy_quat_slerp(A, B, Alpha))
PURE(Quat, Quat_EnforceShortestArcWith, (Quat A, Quat B),
     "A or its negative, the same rotation, whichever is nearer to B.",
     cy_quat_dot(A, B) >= 0 ? A : (cy_quat){-A.x, -A.y, -A.z, -A.w})

PURE(bool, EqualEqual_QuatQuat, (Quat A, Quat B, float Tolerance DEFAULT(0.0001)),
     "Whether they are the same rotation, to within the tolerance.", cy_quat_is_near(A, B, Tolerance))
PURE(bool, NotEqual_QuatQuat, (Quat A, Quat B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether they differ as rotations by more than the tolerance.", !cy_quat_is_near(A, B, ErrorTolerance))
PURE(bool, Quat_IsIdentity, (Quat Q, float Tolerance DEFAULT(0.0001)),
     "Whether it is no rotation, to within the tolerance.", cy_quat_is_near(Q, (cy_quat){.w = 1}, Tolerance))
PURE(bool, Quat_IsNormalized, (Quat Q), "Whether the squared length is within 0.01 of 1.",
     fabs(1 - cy_quat_dot(Q, Q)) < 0.01)
PURE(bool, Quat_IsFinite, (Quat Q), "Whether no component is NaN or infinite.", is_finite(Q))
PURE(bool, Quat_IsNonFinite, (Quat Q), "Whether any component is NaN or infinite.", !is_finite(Q))
PURE(double, Quat_Size, (Quat Q), "The quaternion's length.", sqrt(cy_quat_dot(Q, Q)))
PURE(double, Quat_SizeSquared, (Quat Q), "The square of the quaternion's length.", cy_quat_dot(Q, Q))
PURE(double, Quat_GetAngle, (Quat Q), "How far it turns, in radians.", 2 * half_angle(Q))
PURE(Vector, Quat_GetRotationAxis, (Quat Q), "What it turns about: X if it does not turn.",
     cy_vector_length(axis_part(Q)) < CY_SMALL ? (cy_vector){1, 0, 0} : cy_vector_normal(axis_part(Q), 0))
PURE(double, Quat_AngularDistance, (Quat A, Quat B), "The smallest turn from A to B, in radians.",
     2 * acos(fmin(fabs(cy_quat_dot(A, B)), 1)))

PURE(Vector, Quat_RotateVector, (Quat Q, Vector V), "V, rotated by Q.", cy_quat_rotate(Q, V))
PURE(Vector, Quat_UnrotateVector, (Quat Q, Vector V), "V, rotated back by Q.",
     cy_quat_rotate(cy_quat_inverse(Q), V))
PURE(Vector, Quat_GetAxisX, (Quat Q), "The rotation's X axis.", cy_quat_rotate(Q, (cy_vector){.x = 1}))
PURE(Vector, Quat_GetAxisY, (Quat Q), "The rotation's Y axis.", cy_quat_rotate(Q, (cy_vector){.y = 1}))
PURE(Vector, Quat_GetAxisZ, (Quat Q), "The rotation's Z axis.", cy_quat_rotate(Q, (cy_vector){.z = 1}))
PURE(Vector, Quat_VectorForward, (Quat Q), "The rotation's X axis.", cy_quat_rotate(Q, (cy_vector){.x = 1}))
PURE(Vector, Quat_VectorRight, (Quat Q), "The rotation's Y axis.", cy_quat_rotate(Q, (cy_vector){.y = 1}))
PURE(Vector, Quat_VectorUp, (Quat Q), "The rotation's Z axis.", cy_quat_rotate(Q, (cy_vector){.z = 1}))

#define TOPIC_FILE "library/quaternions.c"
#define TOPIC cy_quaternion_functions, "KismetMathLibrary", "Quaternions"
#include "library/table.h"
