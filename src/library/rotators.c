// Rotators. Angles are in degrees.
#include "library/declare.h"

#include "types/geometry.h"

#ifndef LISTING
enum { AXIS_X, AXIS_Y, AXIS_Z };

static const cy_vector FORWARD = {1, 0, 0}, RIGHT = {0, 1, 0}, UP = {0, 0, 1};

// Up, unless `axis` is itself upright.
static cy_vector away_from(cy_vector axis) {
    return fabs(cy_vector_normal(axis, CY_TINY).z) < 1 - CY_SMALL ? UP : FORWARD;
}

static cy_rotator from_two_axes(int fixed, cy_vector direction, int loose, cy_vector hint) {
    int third = 3 - fixed - loose;
    cy_vector axes[3];
    axes[fixed] = cy_vector_normal(direction, CY_TINY);
    axes[loose] = cy_vector_normal(hint, CY_TINY);
    if (fabs(cy_vector_dot(axes[fixed], axes[loose])) >= 1 - CY_TINY)
        axes[loose] = away_from(direction);
    // Each axis is the cross product of the two after it.
    axes[third] = cy_vector_normal(cy_vector_cross(axes[(third + 1) % 3], axes[(third + 2) % 3]), 0);
    axes[loose] = cy_vector_cross(axes[(loose + 1) % 3], axes[(loose + 2) % 3]);
    return cy_rotator_from_axes(axes[AXIS_X], axes[AXIS_Y], axes[AXIS_Z]);
}

static bool is_near(cy_rotator a, cy_rotator b, double tolerance) {
    cy_rotator delta = cy_rotator_delta(a, b);
    return fabs(delta.pitch) <= tolerance && fabs(delta.yaw) <= tolerance && fabs(delta.roll) <= tolerance;
}

static cy_quat about(cy_vector axis, double degrees) {
    return cy_quat_about(cy_vector_normal(axis, CY_TINY), degrees * CY_DEGREE);
}
#endif

PURE(Rotator, MakeRotator, (double Roll, double Pitch, double Yaw),
     "A rotator from its angles." FORMERLY(MakeRot) RECOGNISED(MAKE_STRUCT), (cy_rotator){Pitch, Yaw, Roll})
FUNCTION(FORMULA, BreakRotator, (Rotator InRot), (double Roll, double Pitch, double Yaw),
         "A rotator's angles." FORMERLY(BreakRot) RECOGNISED(BREAK_STRUCT), {
             *Roll = InRot.roll;
             *Pitch = InRot.pitch;
             *Yaw = InRot.yaw;
         })

PURE(Rotator, MakeRotFromX, (Vector X), "The rotator that faces along X, with no roll.", cy_rotator_facing(X))
PURE(Rotator, MakeRotFromY, (Vector Y), "The rotator with this Y axis and a level Z axis.",
     from_two_axes(AXIS_Y, Y, AXIS_X, away_from(Y)))
PURE(Rotator, MakeRotFromZ, (Vector Z), "The rotator with this Z axis and a level X axis.",
     from_two_axes(AXIS_Z, Z, AXIS_Y, away_from(Z)))
PURE(Rotator, MakeRotFromXY, (Vector X, Vector Y),
     "The rotator with this X axis, and its Y axis as near to Y as can be.",
     from_two_axes(AXIS_X, X, AXIS_Y, Y))
PURE(Rotator, MakeRotFromXZ, (Vector X, Vector Z),
     "The rotator with this X axis, and its Z axis as near to Z as can be.",
     from_two_axes(AXIS_X, X, AXIS_Z, Z))
PURE(Rotator, MakeRotFromYX, (Vector Y, Vector X),
     "The rotator with this Y axis, and its X axis as near to X as can be.",
     from_two_axes(AXIS_Y, Y, AXIS_X, X))
PURE(Rotator, MakeRotFromYZ, (Vector Y, Vector Z),
     "The rotator with this Y axis, and its Z axis as near to Z as can be.",
     from_two_axes(AXIS_Y, Y, AXIS_Z, Z))
PURE(Rotator, MakeRotFromZX, (Vector Z, Vector X),
     "The rotator with this Z axis, and its X axis as near to X as can be.",
     from_two_axes(AXIS_Z, Z, AXIS_X, X))
PURE(Rotator, MakeRotFromZY, (Vector Z, Vector Y),
     "The rotator with this Z axis, and its Y axis as near to Y as can be.",
     from_two_axes(AXIS_Z, Z, AXIS_Y, Y))
PURE(Rotator, MakeRotationFromAxes, (Vector Forward, Vector Right, Vector Up),
     "The rotator with these axes, which are at right angles.",
     cy_rotator_from_axes(Forward, cy_vector_normal(Right, CY_TINY), cy_vector_normal(Up, CY_TINY)))
PURE(Rotator, RotatorFromAxisAndAngle, (Vector Axis, float Angle), "A turn about an axis.",
     cy_rotator_from_quat(about(Axis, Angle)))
PURE(Rotator, Conv_VectorToRotator, (Vector InVec), "The rotator that faces that way, with no roll.",
     cy_rotator_facing(InVec))
PURE(Rotator, FindLookAtRotation, (Vector Start, Vector Target), "The rotator that faces Target from Start.",
     cy_rotator_facing(cy_vector_subtract(Target, Start)))
PURE(Rotator, FindRelativeLookAtRotation, (Transform StartTransform, Vector TargetLocation),
     "How far each angle must turn to face the target.",
     cy_rotator_delta(cy_rotator_facing(cy_vector_subtract(TargetLocation, StartTransform.translation)),
                      cy_rotator_from_quat(StartTransform.rotation)))

PURE(Vector, GetForwardVector, (Rotator InRot), "The rotator's X axis.", cy_rotator_rotate(InRot, FORWARD))
PURE(Vector, GetRightVector, (Rotator InRot), "The rotator's Y axis.", cy_rotator_rotate(InRot, RIGHT))
PURE(Vector, GetUpVector, (Rotator InRot), "The rotator's Z axis.", cy_rotator_rotate(InRot, UP))
PURE(Vector, Conv_RotatorToVector, (Rotator InRot), "The way that the rotator faces.",
     cy_rotator_rotate(InRot, FORWARD))
FUNCTION(FORMULA, GetAxes, (Rotator A), (Vector X, Vector Y, Vector Z), "The rotator's three axes.", {
    *X = cy_rotator_rotate(A, FORWARD);
    *Y = cy_rotator_rotate(A, RIGHT);
    *Z = cy_rotator_rotate(A, UP);
})
FUNCTION(FORMULA, BreakRotIntoAxes, (Rotator InRot), (Vector X, Vector Y, Vector Z),
         "The rotator's three axes.", {
             *X = cy_rotator_rotate(InRot, FORWARD);
             *Y = cy_rotator_rotate(InRot, RIGHT);
             *Z = cy_rotator_rotate(InRot, UP);
         })
PURE(Vector, CreateVectorFromYawPitch, (float Yaw, float Pitch, float Length DEFAULT(1.0)),
     "The vector of that length that faces that way.",
     cy_rotator_rotate((cy_rotator){Pitch, Yaw, 0}, (cy_vector){Length, 0, 0}))
FUNCTION(FORMULA, GetYawPitchFromVector, (Vector InVec), (float Yaw, float Pitch),
         "The way that the vector faces.", {
             cy_rotator facing = cy_rotator_facing(InVec);
             *Yaw = (float)facing.yaw;
             *Pitch = (float)facing.pitch;
         })

PURE(Vector, GreaterGreater_VectorRotator, (Vector A, Rotator B), "A, rotated by B.", cy_rotator_rotate(B, A))
PURE(Vector, LessLess_VectorRotator, (Vector A, Rotator B), "A, rotated back by B.",
     cy_quat_rotate(cy_quat_inverse(cy_quat_from_rotator(B)), A))
PURE(Vector, RotateAngleAxis, (Vector InVect, float AngleDeg, Vector Axis),
     "The vector, turned about an axis.", cy_quat_rotate(about(Axis, AngleDeg), InVect))
PURE(Rotator, ComposeRotators, (Rotator A, Rotator B), "The rotator that applies A, then B.",
     cy_rotator_from_quat(cy_quat_multiply(cy_quat_from_rotator(B), cy_quat_from_rotator(A))))
PURE(Rotator, NegateRotator, (Rotator A), "The rotator that undoes A.",
     cy_rotator_from_quat(cy_quat_inverse(cy_quat_from_rotator(A))))
PURE(Rotator, NormalizedDeltaRotator, (Rotator A, Rotator B),
     "A - B, with each angle above -180 and up to 180.", cy_rotator_delta(A, B))
PURE(Rotator, Multiply_RotatorFloat, (Rotator A, float B), "Each angle times B.",
     (cy_rotator){A.pitch * B, A.yaw *B, A.roll *B})
PURE(Rotator, Multiply_RotatorInt, (Rotator A, int B), "Each angle times B.",
     (cy_rotator){A.pitch * B, A.yaw *B, A.roll *B})
PURE(bool, EqualEqual_RotatorRotator, (Rotator A, Rotator B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether no angle differs by more than the tolerance. 0 equals 360.", is_near(A, B, ErrorTolerance))
PURE(bool, NotEqual_RotatorRotator, (Rotator A, Rotator B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether any angle differs by more than the tolerance. 0 equals 360.", !is_near(A, B, ErrorTolerance))

#define TOPIC_FILE "library/rotators.c"
#define TOPIC cy_rotator_functions, "KismetMathLibrary", "Rotators"
#include "library/table.h"
