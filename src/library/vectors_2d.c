// Vectors of two components.
#include "library/declare.h"

#include "library/vector_math.h"

#ifndef LISTING
static cy_vector2 divide(const cy_call *call, cy_vector2 a, double x, double y) {
    return cy_vector_to_2d(cy_call_divide_vectors(call, cy_vector_of_2d(a), (cy_vector){x, y, 1}));
}

static bool is_near(cy_vector2 a, cy_vector2 b, double tolerance) {
    return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance;
}

static cy_vector2 normal(cy_vector2 v, double tolerance) {
    return cy_vector_to_2d(cy_vector_normal(cy_vector_of_2d(v), tolerance));
}

static double squared(double x, double y) {
    return x * x + y * y;
}
#endif

PURE(Vector2D, MakeVector2D, (double X, double Y), "A 2D vector from its components." RECOGNISED(MAKE_STRUCT),
     (cy_vector2){X, Y})
FUNCTION(FORMULA, BreakVector2D, (Vector2D InVec), (double X, double Y),
         "A 2D vector's components." RECOGNISED(BREAK_STRUCT), {
             *X = InVec.x;
             *Y = InVec.y;
         })
FUNCTION(ACTION, Set2D, (Ref(Vector2D) A, double X, double Y), (), "Sets A's components.", {
    *A = (cy_vector2){X, Y};
})
PURE(Vector2D, Vector2D_Zero, (), "(0, 0).", (cy_vector2){0, 0})
PURE(Vector2D, Vector2D_One, (), "(1, 1).", (cy_vector2){1, 1})
PURE(Vector2D, Vector2D_Unit45Deg, (), "The vector of length 1 halfway between X and Y.",
     (cy_vector2){sqrt(0.5), sqrt(0.5)})
PURE(Vector2D, Conv_VectorToVector2D, (Vector InVector), "X and Y.", cy_vector_to_2d(InVector))
PURE(Vector, Conv_Vector2DToVector, (Vector2D InVector2D, float Z DEFAULT(0)), "X and Y, with this Z.",
     (cy_vector){InVector2D.x, InVector2D.y, Z})
PURE(Vector2D, Conv_DoubleToVector2D, (double InDouble), "The number in both components.",
     (cy_vector2){InDouble, InDouble})

PURE(Vector2D, Add_Vector2DVector2D, (Vector2D A, Vector2D B), "A + B, component by component.",
     (cy_vector2){A.x + B.x, A.y + B.y})
PURE(Vector2D, Add_Vector2DFloat, (Vector2D A, double B), "Each component + B.",
     (cy_vector2){A.x + B, A.y + B})
PURE(Vector2D, Subtract_Vector2DVector2D, (Vector2D A, Vector2D B), "A - B, component by component.",
     (cy_vector2){A.x - B.x, A.y - B.y})
PURE(Vector2D, Subtract_Vector2DFloat, (Vector2D A, double B), "Each component - B.",
     (cy_vector2){A.x - B, A.y - B})
PURE(Vector2D, Multiply_Vector2DVector2D, (Vector2D A, Vector2D B), "A * B, component by component.",
     (cy_vector2){A.x * B.x, A.y *B.y})
PURE(Vector2D, Multiply_Vector2DFloat, (Vector2D A, double B), "Each component * B.",
     (cy_vector2){A.x * B, A.y *B})
CHECKED(Vector2D, Divide_Vector2DVector2D, (Vector2D A, Vector2D B),
        "A / B, component by component. If either of B's is 0, the result is zero.",
        divide(call, A, B.x, B.y))
CHECKED(Vector2D, Divide_Vector2DFloat, (Vector2D A, double B DEFAULT(1.0)), "Each component / B.",
        divide(call, A, B, B))
PURE(Vector2D, Negated2D, (Vector2D A), "The vector that points the other way.", (cy_vector2){-A.x, -A.y})

PURE(bool, EqualEqual_Vector2DVector2D, (Vector2D A, Vector2D B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether neither component differs by more than the tolerance.", is_near(A, B, ErrorTolerance))
PURE(bool, NotEqual_Vector2DVector2D, (Vector2D A, Vector2D B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether either component differs by more than the tolerance.", !is_near(A, B, ErrorTolerance))
PURE(bool, EqualExactly_Vector2DVector2D, (Vector2D A, Vector2D B), "Whether A equals B exactly.",
     A.x == B.x && A.y == B.y)
PURE(bool, NotEqualExactly_Vector2DVector2D, (Vector2D A, Vector2D B), "Whether A differs from B at all.",
     A.x != B.x || A.y != B.y)
PURE(bool, IsZero2D, (Vector2D A), "Whether both components are exactly 0.", A.x == 0 && A.y == 0)
PURE(bool, IsNearlyZero2D, (Vector2D A, float Tolerance DEFAULT(0.0001)),
     "Whether both components are within the tolerance of 0.", is_near(A, (cy_vector2){0, 0}, Tolerance))

PURE(double, DotProduct2D, (Vector2D A, Vector2D B), "The dot product.", (A.x * B.x) + (A.y * B.y))
PURE(double, CrossProduct2D, (Vector2D A, Vector2D B), "The Z of the cross product.",
     (A.x * B.y) - (A.y * B.x))
PURE(double, VSize2D, (Vector2D A), "The vector's length.", sqrt(squared(A.x, A.y)))
PURE(double, VSize2DSquared, (Vector2D A), "The square of the vector's length.", squared(A.x, A.y))
PURE(double, Distance2D, (Vector2D V1, Vector2D V2), "The distance between two points.",
     sqrt(squared(V1.x - V2.x, V1.y - V2.y)))
PURE(double, DistanceSquared2D, (Vector2D V1, Vector2D V2), "The square of the distance.",
     squared(V1.x - V2.x, V1.y - V2.y))
PURE(Vector2D, Normal2D, (Vector2D A), "A at length 1, or zero if it has next to none.", normal(A, CY_TINY))
PURE(Vector2D, NormalSafe2D, (Vector2D A, float Tolerance DEFAULT(0.00000001)),
     "A at length 1, or zero if its squared length is below the tolerance.", normal(A, Tolerance))
FUNCTION(ACTION, Normalize2D, (Ref(Vector2D) A, float Tolerance DEFAULT(0.00000001)), (),
         "Sets A to its NormalSafe2D.", { *A = normal(*A, Tolerance); })
FUNCTION(FORMULA, ToDirectionAndLength2D, (Vector2D A), (Vector2D OutDir, double OutLength),
         "A at length 1, and its length.", {
             *OutDir = normal(A, CY_TINY * CY_TINY);
             *OutLength = sqrt(squared(A.x, A.y));
         })
PURE(Vector2D, GetRotated2D, (Vector2D A, float AngleDeg), "A, turned from X toward Y.",
     cy_vector_to_2d(cy_rotator_rotate((cy_rotator){.yaw = AngleDeg}, cy_vector_of_2d(A))))

PURE(double, GetMin2D, (Vector2D A), "The smaller component.", fmin(A.x, A.y))
PURE(double, GetMax2D, (Vector2D A), "The larger component.", fmax(A.x, A.y))
PURE(double, GetAbsMax2D, (Vector2D A), "The larger component, ignoring signs.", fmax(fabs(A.x), fabs(A.y)))
PURE(Vector2D, GetAbs2D, (Vector2D A), "Each component without its sign.", (cy_vector2){fabs(A.x), fabs(A.y)})
PURE(Vector2D, ToSign2D, (Vector2D A), "-1 for a negative component, else 1.",
     (cy_vector2){A.x >= 0 ? 1 : -1, A.y >= 0 ? 1 : -1})
PURE(Vector2D, ToRounded2D, (Vector2D A), "Each component at the nearest whole number.",
     (cy_vector2){cy_snap(A.x, 1), cy_snap(A.y, 1)})
PURE(Vector2D, ClampAxes2D, (Vector2D A, double MinAxisVal, double MaxAxisVal),
     "Each component, kept between the two values.",
     (cy_vector2){cy_clamp(A.x, MinAxisVal, MaxAxisVal), cy_clamp(A.y, MinAxisVal, MaxAxisVal)})

#define TOPIC_FILE "library/vectors_2d.c"
#define TOPIC cy_vector_2d_functions, "KismetMathLibrary", "2D vectors"
#include "library/table.h"
