// Vectors of four components, and the matrices that act on them as rows.
#include "library/declare.h"

#include "types/geometry.h"

#ifndef LISTING
#define COMPONENTWISE(a, op, b) ((cy_vector4){(a).x op(b).x, (a).y op(b).y, (a).z op(b).z, (a).w op(b).w})

static cy_vector xyz(cy_vector4 v) {
    return (cy_vector){v.x, v.y, v.z};
}

static cy_vector4 with_w(cy_vector v, double w) {
    return (cy_vector4){v.x, v.y, v.z, w};
}

static double dot(cy_vector4 a, cy_vector4 b) {
    return cy_vector_dot(xyz(a), xyz(b)) + a.w * b.w;
}

static bool is_near(cy_vector4 a, cy_vector4 b, double tolerance) {
    return cy_vector_is_near(xyz(a), xyz(b), tolerance) && fabs(a.w - b.w) <= tolerance;
}

static cy_vector4 row(const cy_matrix *m, int i) {
    return (cy_vector4){m->m[i][0], m->m[i][1], m->m[i][2], m->m[i][3]};
}

static cy_vector4 column(const cy_matrix *m, int i) {
    return (cy_vector4){m->m[0][i], m->m[1][i], m->m[2][i], m->m[3][i]};
}

static cy_matrix of_rows(cy_vector4 a, cy_vector4 b, cy_vector4 c, cy_vector4 d) {
    return (cy_matrix){
        {{a.x, a.y, a.z, a.w}, {b.x, b.y, b.z, b.w}, {c.x, c.y, c.z, c.w}, {d.x, d.y, d.z, d.w}}};
}

static cy_vector4 apply(const cy_matrix *m, cy_vector4 v) {
    return (cy_vector4){dot(v, column(m, 0)), dot(v, column(m, 1)), dot(v, column(m, 2)),
                        dot(v, column(m, 3))};
}

static cy_matrix of_transform(cy_transform t) {
    return of_rows(with_w(cy_quat_rotate(t.rotation, (cy_vector){.x = t.scale.x}), 0),
                   with_w(cy_quat_rotate(t.rotation, (cy_vector){.y = t.scale.y}), 0),
                   with_w(cy_quat_rotate(t.rotation, (cy_vector){.z = t.scale.z}), 0),
                   with_w(t.translation, 1));
}

// A mirroring shows as a negative scale along X.
static cy_transform to_transform(const cy_matrix *m) {
    cy_vector x = xyz(row(m, 0)), y = xyz(row(m, 1)), z = xyz(row(m, 2));
    double sign = cy_vector_dot(cy_vector_cross(x, y), z) < 0 ? -1 : 1;
    cy_rotator rotator =
        cy_rotator_from_axes(cy_vector_scale(x, sign), cy_vector_normal(y, 0), cy_vector_normal(z, 0));
    return (cy_transform){cy_quat_from_rotator(rotator),
                          xyz(row(m, 3)),
                          {sign * cy_vector_length(x), cy_vector_length(y), cy_vector_length(z)}};
}
#endif

PURE(Vector4, MakeVector4, (double X, double Y, double Z, double W),
     "A 4D vector from its components." RECOGNISED(MAKE_STRUCT), (cy_vector4){X, Y, Z, W})
FUNCTION(FORMULA, BreakVector4, (Vector4 InVec), (double X, double Y, double Z, double W),
         "A 4D vector's components." RECOGNISED(BREAK_STRUCT), {
             *X = InVec.x;
             *Y = InVec.y;
             *Z = InVec.z;
             *W = InVec.w;
         })
PURE(Vector4, Vector4_Zero, (), "(0, 0, 0, 0).", (cy_vector4){0})
PURE(Vector, Conv_Vector4ToVector, (Vector4 InVector4), "X, Y and Z.", xyz(InVector4))
PURE(Vector4, Add_Vector4Vector4, (Vector4 A, Vector4 B), "A + B, component by component.",
     COMPONENTWISE(A, +, B))
PURE(Vector4, Subtract_Vector4Vector4, (Vector4 A, Vector4 B), "A - B, component by component.",
     COMPONENTWISE(A, -, B))
PURE(Vector4, Multiply_Vector4Vector4, (Vector4 A, Vector4 B), "A * B, component by component.",
     COMPONENTWISE(A, *, B))
CHECKED(Vector4, Divide_Vector4Vector4, (Vector4 A, Vector4 B),
        "A / B, component by component. If any of B's is 0, the result is zero.",
        cy_call_divides_by_zero(call, B.x == 0 || B.y == 0 || B.z == 0 || B.w == 0, "divide by zero")
            ? (cy_vector4){0}
            : COMPONENTWISE(A, /, B))
PURE(Vector4, Vector4_Negated, (Vector4 A), "Each component with the other sign.",
     (cy_vector4){-A.x, -A.y, -A.z, -A.w})
PURE(bool, EqualEqual_Vector4Vector4, (Vector4 A, Vector4 B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether no component differs by more than the tolerance.", is_near(A, B, ErrorTolerance))
PURE(bool, NotEqual_Vector4Vector4, (Vector4 A, Vector4 B, float ErrorTolerance DEFAULT(0.0001)),
     "Whether any component differs by more than the tolerance.", !is_near(A, B, ErrorTolerance))
PURE(bool, EqualExactly_Vector4Vector4, (Vector4 A, Vector4 B), "Whether A equals B exactly.",
     is_near(A, B, 0))
PURE(bool, NotEqualExactly_Vector4Vector4, (Vector4 A, Vector4 B), "Whether A differs from B at all.",
     !is_near(A, B, 0))
PURE(bool, Vector4_IsZero, (Vector4 A), "Whether every component is exactly 0.",
     is_near(A, (cy_vector4){0}, 0))
PURE(double, Vector4_DotProduct, (Vector4 A, Vector4 B), "The dot product.", dot(A, B))
PURE(double, Vector4_DotProduct3, (Vector4 A, Vector4 B), "The dot product, ignoring W.",
     cy_vector_dot(xyz(A), xyz(B)))
PURE(Vector4, Vector4_CrossProduct3, (Vector4 A, Vector4 B), "The cross product, with W at 0.",
     with_w(cy_vector_cross(xyz(A), xyz(B)), 0))
PURE(double, Vector4_Size, (Vector4 A), "The vector's length.", sqrt(dot(A, A)))
PURE(double, Vector4_SizeSquared, (Vector4 A), "The square of the vector's length.", dot(A, A))
PURE(double, Vector4_Size3, (Vector4 A), "The vector's length, ignoring W.", cy_vector_length(xyz(A)))
PURE(Vector4, Vector4_Normal3, (Vector4 A, float Tolerance DEFAULT(0.0001)), "As Normal, with W at 0.",
     with_w(cy_vector_normal(xyz(A), Tolerance), 0))

PURE(Matrix, Matrix_Identity, (), "The matrix that changes nothing.",
     (cy_matrix){{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}})
PURE(Matrix, Conv_TransformToMatrix, (Transform Transform), "The matrix that does what the transform does.",
     of_transform(Transform))
PURE(Transform, Conv_MatrixToTransform, (Matrix InMatrix), "The matrix's rotation, origin and scale.",
     to_transform(&InMatrix))
PURE(Rotator, Conv_MatrixToRotator, (Matrix InMatrix), "The matrix's rotation.",
     cy_rotator_from_quat(to_transform(&InMatrix).rotation))
PURE(Vector, Matrix_GetOrigin, (Matrix InMatrix), "Where the matrix puts the origin.", xyz(row(&InMatrix, 3)))
PURE(Matrix, Multiply_MatrixMatrix, (Matrix A, Matrix B), "The matrix that applies A, then B.",
     of_rows(apply(&B, row(&A, 0)), apply(&B, row(&A, 1)), apply(&B, row(&A, 2)), apply(&B, row(&A, 3))))
PURE(Matrix, Matrix_GetTransposed, (Matrix M), "The matrix with its columns as rows.",
     of_rows(column(&M, 0), column(&M, 1), column(&M, 2), column(&M, 3)))
PURE(Vector4, Matrix_TransformVector4, (Matrix M, Vector4 V), "V times the matrix.", apply(&M, V))
PURE(Vector4, Matrix_TransformPosition, (Matrix M, Vector V), "Where the matrix puts a point.",
     apply(&M, with_w(V, 1)))
PURE(Vector4, Matrix_TransformVector, (Matrix M, Vector V), "What the matrix makes of a direction.",
     apply(&M, with_w(V, 0)))

#define TOPIC_FILE "library/vectors_4d.c"
#define TOPIC cy_vector_4d_functions, "KismetMathLibrary", "4D vectors and matrices"
#include "library/table.h"
