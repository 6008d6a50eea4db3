// Vectors. X is forward, Y is right and Z is up.
#include "library/declare.h"

#ifndef LISTING
static cy_vector scale(cy_vector v, double factor) {
    return (cy_vector){v.x * factor, v.y * factor, v.z * factor};
}

static cy_vector offset(cy_vector v, double amount) {
    return (cy_vector){v.x + amount, v.y + amount, v.z + amount};
}

static cy_vector splat(double value) {
    return (cy_vector){value, value, value};
}

static cy_vector divide(const cy_call *call, cy_vector a, cy_vector b) {
    if (cy_call_divides_by_zero(call, b.x == 0 || b.y == 0 || b.z == 0, "divide by zero"))
        return splat(0);
    return (cy_vector){a.x / b.x, a.y / b.y, a.z / b.z};
}

static bool are_within(cy_vector a, cy_vector b, double tolerance) {
    return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance && fabs(a.z - b.z) <= tolerance;
}

static bool are_equal(cy_vector a, cy_vector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
#endif

PURE(Vector, MakeVector, (double X, double Y, double Z),
     "A vector from its components." RECOGNISED(MAKE_STRUCT), (cy_vector){X, Y, Z})
FUNCTION(FORMULA, BreakVector, (Vector InVec), (double X, double Y, double Z),
         "A vector's components." RECOGNISED(BREAK_STRUCT), {
             *X = InVec.x;
             *Y = InVec.y;
             *Z = InVec.z;
         })
PURE(Vector2D, MakeVector2D, (double X, double Y), "A 2D vector from its components." RECOGNISED(MAKE_STRUCT),
     (cy_vector2){X, Y})
FUNCTION(FORMULA, BreakVector2D, (Vector2D InVec), (double X, double Y),
         "A 2D vector's components." RECOGNISED(BREAK_STRUCT), {
             *X = InVec.x;
             *Y = InVec.y;
         })
PURE(Vector, Conv_DoubleToVector, (double InDouble), "The number in all three components.", splat(InDouble))

INTRINSIC(ADD_VECTOR, Vector, Add_VectorVector, (Vector A, Vector B), "A + B.")
PURE(Vector, Add_VectorFloat, (Vector A, double B), "Adds B to each component.", offset(A, B))
PURE(Vector, Add_VectorInt, (Vector A, int B), "Adds B to each component.", offset(A, B))
INTRINSIC(SUBTRACT_VECTOR, Vector, Subtract_VectorVector, (Vector A, Vector B), "A - B.")
PURE(Vector, Subtract_VectorFloat, (Vector A, double B), "Takes B from each component.", offset(A, -B))
PURE(Vector, Subtract_VectorInt, (Vector A, int B), "Takes B from each component.", offset(A, -(double)B))
INTRINSIC(MULTIPLY_VECTOR, Vector, Multiply_VectorVector, (Vector A, Vector B),
          "Multiplies component by component.")
INTRINSIC(SCALE_VECTOR, Vector, Multiply_VectorFloat, (Vector A, double B), "Multiplies each component by B.")
PURE(Vector, Multiply_VectorInt, (Vector A, int B), "Multiplies each component by B.", scale(A, B))
FUNCTION(FORMULA | FAULTS, Divide_VectorVector, (Vector A, Vector B), (Vector ReturnValue),
         "Divides component by component. If any of B's is 0, the result is the zero vector.",
         { *ReturnValue = divide(call, A, B); })
FUNCTION(FORMULA | FAULTS, Divide_VectorFloat, (Vector A, double B DEFAULT(1.0)), (Vector ReturnValue),
         "Divides each component by B.", { *ReturnValue = divide(call, A, splat(B)); })
FUNCTION(FORMULA | FAULTS, Divide_VectorInt, (Vector A, int B DEFAULT(1)), (Vector ReturnValue),
         "Divides each component by B.", { *ReturnValue = divide(call, A, splat(B)); })
PURE(Vector, NegateVector, (Vector A), "The vector that points the other way.", scale(A, -1))

PURE(bool, EqualEqual_VectorVector, (Vector A, Vector B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether no component differs by more than the tolerance.", are_within(A, B, ErrorTolerance))
PURE(bool, NotEqual_VectorVector, (Vector A, Vector B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether any component differs by more than the tolerance.", !are_within(A, B, ErrorTolerance))
PURE(bool, EqualExactly_VectorVector, (Vector A, Vector B), "Whether A equals B exactly.", are_equal(A, B))
PURE(bool, NotEqualExactly_VectorVector, (Vector A, Vector B), "Whether A differs from B at all.",
     !are_equal(A, B))

INTRINSIC(DOT_VECTOR, double, Dot_VectorVector, (Vector A, Vector B), "The dot product.")
INTRINSIC(VECTOR_LENGTH, double, VSize, (Vector A), "The vector's length.")

#define TOPIC_FILE "library/vectors.c"
#define TOPIC cy_vector_functions, "KismetMathLibrary", "Vectors"
#include "library/table.h"
