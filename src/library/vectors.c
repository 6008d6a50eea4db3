// Vectors. X is forward, Y is right and Z is up.
#include "library/declare.h"

#include "library/vector_math.h"

#ifndef LISTING
static cy_vector offset(cy_vector v, double amount) {
    return (cy_vector){v.x + amount, v.y + amount, v.z + amount};
}

static bool are_equal(cy_vector a, cy_vector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static cy_vector each(double (*function)(double), cy_vector v) {
    return (cy_vector){function(v.x), function(v.y), function(v.z)};
}

static cy_vector pairwise(double (*function)(double, double), cy_vector a, cy_vector b) {
    return (cy_vector){function(a.x, b.x), function(a.y, b.y), function(a.z, b.z)};
}

static double across(double (*function)(double, double), cy_vector v) {
    return function(function(v.x, v.y), v.z);
}

static double sign_of(double value) {
    return value >= 0 ? 1 : -1;
}

static cy_vector level(cy_vector v) {
    return (cy_vector){v.x, v.y, 0};
}

static double squared(cy_vector v) {
    return cy_vector_dot(v, v);
}

static cy_vector clamp_size(cy_vector v, double min, double max) {
    double length = cy_vector_length(v);
    return length > CY_TINY ? cy_vector_scale(v, cy_clamp(length, min, max) / length) : cy_vector_splat(0);
}

static cy_vector clamp_level_size(cy_vector v, double min, double max) {
    cy_vector clamped = clamp_size(level(v), min, max);
    return (cy_vector){clamped.x, clamped.y, v.z};
}
#endif

PURE(Vector, MakeVector, (double X, double Y, double Z),
     "A vector from its components." FORMERLY(MakeVector_NetQuantize MakeVector_NetQuantize10
                                                  MakeVector_NetQuantize100 MakeVector_NetQuantizeNormal)
         RECOGNISED(MAKE_STRUCT),
     (cy_vector){X, Y, Z})
FUNCTION(FORMULA, BreakVector, (Vector InVec), (double X, double Y, double Z),
         "A vector's components." FORMERLY(BreakVector_NetQuantize BreakVector_NetQuantize10
                                               BreakVector_NetQuantize100 BreakVector_NetQuantizeNormal)
             RECOGNISED(BREAK_STRUCT),
         {
             *X = InVec.x;
             *Y = InVec.y;
             *Z = InVec.z;
         })
PURE(Vector, Conv_DoubleToVector, (double InDouble), "The number in all three components.",
     cy_vector_splat(InDouble))

INTRINSIC(ADD_VECTOR, Vector, Add_VectorVector, (Vector A, Vector B), "A + B.")
PURE(Vector, Add_VectorFloat, (Vector A, double B), "Adds B to each component.", offset(A, B))
PURE(Vector, Add_VectorInt, (Vector A, int B), "Adds B to each component.", offset(A, B))
INTRINSIC(SUBTRACT_VECTOR, Vector, Subtract_VectorVector, (Vector A, Vector B), "A - B.")
PURE(Vector, Subtract_VectorFloat, (Vector A, double B), "Takes B from each component.", offset(A, -B))
PURE(Vector, Subtract_VectorInt, (Vector A, int B), "Takes B from each component.", offset(A, -(double)B))
INTRINSIC(MULTIPLY_VECTOR, Vector, Multiply_VectorVector, (Vector A, Vector B),
          "Multiplies component by component.")
INTRINSIC(SCALE_VECTOR, Vector, Multiply_VectorFloat, (Vector A, double B), "Multiplies each component by B.")
PURE(Vector, Multiply_VectorInt, (Vector A, int B), "Multiplies each component by B.", cy_vector_scale(A, B))
FUNCTION(FORMULA | FAULTS, Divide_VectorVector, (Vector A, Vector B), (Vector ReturnValue),
         "Divides component by component. If any of B's is 0, the result is the zero vector.",
         { *ReturnValue = cy_call_divide_vectors(call, A, B); })
FUNCTION(FORMULA | FAULTS, Divide_VectorFloat, (Vector A, double B DEFAULT(1.0)), (Vector ReturnValue),
         "Divides each component by B.",
         { *ReturnValue = cy_call_divide_vectors(call, A, cy_vector_splat(B)); })
FUNCTION(FORMULA | FAULTS, Divide_VectorInt, (Vector A, int B DEFAULT(1)), (Vector ReturnValue),
         "Divides each component by B.",
         { *ReturnValue = cy_call_divide_vectors(call, A, cy_vector_splat(B)); })
PURE(Vector, NegateVector, (Vector A), "The vector that points the other way.", cy_vector_scale(A, -1))

PURE(bool, EqualEqual_VectorVector, (Vector A, Vector B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether no component differs by more than the tolerance.", cy_vector_is_near(A, B, ErrorTolerance))
PURE(bool, NotEqual_VectorVector, (Vector A, Vector B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether any component differs by more than the tolerance.", !cy_vector_is_near(A, B, ErrorTolerance))
PURE(bool, EqualExactly_VectorVector, (Vector A, Vector B), "Whether A equals B exactly.", are_equal(A, B))
PURE(bool, NotEqualExactly_VectorVector, (Vector A, Vector B), "Whether A differs from B at all.",
     !are_equal(A, B))

INTRINSIC(DOT_VECTOR, double, Dot_VectorVector, (Vector A, Vector B), "The dot product.")
INTRINSIC(VECTOR_LENGTH, double, VSize, (Vector A), "The vector's length.")

PURE(Vector, Vector_Zero, (), "(0, 0, 0).", (cy_vector){0, 0, 0})
PURE(Vector, Vector_One, (), "(1, 1, 1).", (cy_vector){1, 1, 1})
PURE(Vector, Vector_Forward, (), "(1, 0, 0).", (cy_vector){1, 0, 0})
PURE(Vector, Vector_Backward, (), "(-1, 0, 0).", (cy_vector){-1, 0, 0})
PURE(Vector, Vector_Right, (), "(0, 1, 0).", (cy_vector){0, 1, 0})
PURE(Vector, Vector_Left, (), "(0, -1, 0).", (cy_vector){0, -1, 0})
PURE(Vector, Vector_Up, (), "(0, 0, 1).", (cy_vector){0, 0, 1})
PURE(Vector, Vector_Down, (), "(0, 0, -1).", (cy_vector){0, 0, -1})

PURE(Vector, Conv_FloatToVector, (double InFloat), "The number in all three components.",
     cy_vector_splat(InFloat))
PURE(Vector, Conv_IntToVector, (int InInt), "The number in all three components.", cy_vector_splat(InInt))
FUNCTION(ACTION, Vector_Set, (Ref(Vector) A, double X, double Y, double Z), (), "Sets A's components.", {
    *A = (cy_vector){X, Y, Z};
})
FUNCTION(ACTION, Vector_Assign, (Ref(Vector) A, Vector InVector), (), "Sets A to InVector.",
         { *A = InVector; })

PURE(Vector, Cross_VectorVector, (Vector A, Vector B), "The cross product.", cy_vector_cross(A, B))
INTRINSIC(VECTOR_SQUARE, double, VSizeSquared, (Vector A), "The square of the vector's length.")
PURE(double, VSizeXY, (Vector A), "The vector's length, ignoring Z.", cy_vector_length(level(A)))
PURE(double, VSizeXYSquared, (Vector A), "The square of the vector's length, ignoring Z.", squared(level(A)))
PURE(double, Vector_Distance, (Vector V1, Vector V2), "The distance between two points.",
     cy_vector_distance(V1, V2))
PURE(double, Vector_DistanceSquared, (Vector V1, Vector V2), "The square of the distance.",
     squared(cy_vector_subtract(V1, V2)))
PURE(double, Vector_Distance2D, (Vector V1, Vector V2), "The distance, ignoring Z.",
     cy_vector_distance(level(V1), level(V2)))
PURE(double, Vector_Distance2DSquared, (Vector V1, Vector V2), "The square of the distance, ignoring Z.",
     squared(level(cy_vector_subtract(V1, V2))))

PURE(Vector, Normal, (Vector A, float Tolerance DEFAULT(0.0001)),
     "A at length 1, or zero if its squared length is below the tolerance.", cy_vector_normal(A, Tolerance))
PURE(Vector, Vector_Normal2D, (Vector A, float Tolerance DEFAULT(0.0001)),
     "As Normal, with Z set to 0 first.", cy_vector_normal(level(A), Tolerance))
PURE(Vector, Vector_NormalUnsafe, (Vector A), "As Normal, with no tolerance.", cy_vector_normal(A, 0))
FUNCTION(ACTION, Vector_Normalize, (Ref(Vector) A, float Tolerance DEFAULT(0.00000001)), (),
         "Sets A to its Normal.", { *A = cy_vector_normal(*A, Tolerance); })
PURE(Vector, GetDirectionUnitVector, (Vector From, Vector To),
     "The direction from one point to another, or zero if they are the same." FORMERLY(GetDirectionVector),
     cy_vector_normal(cy_vector_subtract(To, From), CY_TINY))
PURE(double, Vector_CosineAngle2D, (Vector A, Vector B), "The cosine of the angle between them, ignoring Z.",
     cy_vector_dot(cy_vector_normal(level(A), CY_TINY), cy_vector_normal(level(B), CY_TINY)))
PURE(double, Vector_HeadingAngle, (Vector A), "The angle from X toward Y, in radians.", atan2(A.y, A.x))

PURE(bool, Vector_IsZero, (Vector A), "Whether every component is exactly 0.",
     are_equal(A, cy_vector_splat(0)))
PURE(bool, Vector_IsNearlyZero, (Vector A, float Tolerance DEFAULT(0.0001)),
     "Whether every component is within the tolerance of 0.",
     cy_vector_is_near(A, cy_vector_splat(0), Tolerance))
PURE(bool, Vector_IsNAN, (Vector A), "Whether any component is NaN or infinite.",
     !(isfinite(A.x) && isfinite(A.y) && isfinite(A.z)))
PURE(bool, Vector_IsNormal, (Vector A), "Whether the squared length is within 0.01 of 1.",
     fabs(1 - squared(A)) < 0.01)
PURE(bool, Vector_IsUnit, (Vector A, float SquaredLenthTolerance DEFAULT(0.0001)),
     "Whether the squared length is within the tolerance of 1.", fabs(1 - squared(A)) < SquaredLenthTolerance)
PURE(bool, Vector_IsUniform, (Vector A, float Tolerance DEFAULT(0.0001)),
     "Whether the components are within the tolerance of each other.",
     across(fmax, A) - across(fmin, A) <= Tolerance)

PURE(double, GetMinElement, (Vector A), "The smallest component.", across(fmin, A))
PURE(double, GetMaxElement, (Vector A), "The largest component.", across(fmax, A))
PURE(double, Vector_GetAbsMin, (Vector A), "The smallest component, ignoring signs.",
     across(fmin, each(fabs, A)))
PURE(double, Vector_GetAbsMax, (Vector A), "The largest component, ignoring signs.",
     across(fmax, each(fabs, A)))
PURE(Vector, Vector_GetAbs, (Vector A), "Each component without its sign.", each(fabs, A))
PURE(Vector, Vector_GetSignVector, (Vector A), "-1 for each negative component, and 1 for the rest.",
     each(sign_of, A))
PURE(Vector, Vector_ComponentMin, (Vector A, Vector B), "The smaller of each pair of components.",
     pairwise(fmin, A, B))
PURE(Vector, Vector_ComponentMax, (Vector A, Vector B), "The larger of each pair of components.",
     pairwise(fmax, A, B))
PURE(Vector, Vector_ToRadians, (Vector A), "Each component, from degrees to radians.",
     cy_vector_scale(A, CY_DEGREE))
PURE(Vector, Vector_ToDegrees, (Vector A), "Each component, from radians to degrees.",
     cy_vector_scale(A, 1 / CY_DEGREE))
PURE(Vector, Vector_SnappedToGrid, (Vector InVect, float InGridSize),
     "Each component at the nearest multiple of the grid size.",
     pairwise(cy_snap, InVect, cy_vector_splat(InGridSize)))

PURE(Vector, ClampVectorSize, (Vector A, double Min, double Max),
     "A with its length kept between Min and Max.", clamp_size(A, Min, Max))
PURE(Vector, Vector_ClampSizeMax, (Vector A, double Max), "A, no longer than Max.",
     clamp_size(A, 0, fmax(Max, 0)))
PURE(Vector, Vector_ClampSize2D, (Vector A, double Min, double Max), "As ClampVectorSize, for X and Y alone.",
     clamp_level_size(A, Min, Max))
PURE(Vector, Vector_ClampSizeMax2D, (Vector A, double Max), "As Vector_ClampSizeMax, for X and Y alone.",
     clamp_level_size(A, 0, fmax(Max, 0)))
PURE(Vector, Vector_BoundedToBox, (Vector InVect, Vector InBoxMin, Vector InBoxMax),
     "The nearest point in the box.", pairwise(fmax, pairwise(fmin, InVect, InBoxMax), InBoxMin))
PURE(Vector, Vector_BoundedToCube, (Vector InVect, float InRadius),
     "Each component, kept within the radius of 0.",
     pairwise(fmax, pairwise(fmin, InVect, cy_vector_splat(InRadius)), cy_vector_splat(-InRadius)))
FUNCTION(FORMULA, GetVectorArrayAverage, (Array(Vector) Vectors), (Vector ReturnValue),
         "The mean, or zero for an empty array.", {
             cy_vector sum = {0};
             for (int32_t i = 0; i < Vectors->count; i++)
                 sum = cy_vector_add(sum, ((const cy_vector *)Vectors->items)[i]);
             *ReturnValue = Vectors->count ? cy_vector_scale(sum, 1.0 / Vectors->count) : sum;
         })

#define TOPIC_FILE "library/vectors.c"
#define TOPIC cy_vector_functions, "KismetMathLibrary", "Vectors"
#include "library/table.h"
