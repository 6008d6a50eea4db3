// Points and vectors of ints. Their arithmetic wraps.
#include "library/declare.h"

#include "types/geometry.h"

#ifndef LISTING
static cy_int_point divide(const cy_call *call, cy_int_point a, int32_t x, int32_t y) {
    if (cy_call_divides_by_zero(call, x == 0 || y == 0, "divide by zero"))
        return (cy_int_point){0, 0};
    return (cy_int_point){cy_divide_int(a.x, x), cy_divide_int(a.y, y)};
}
#endif

PURE(IntPoint, IntPoint_Zero, (), "(0, 0).", (cy_int_point){0, 0})
PURE(IntPoint, IntPoint_One, (), "(1, 1).", (cy_int_point){1, 1})
PURE(IntPoint, IntPoint_Up, (), "(0, -1).", (cy_int_point){0, -1})
PURE(IntPoint, IntPoint_Down, (), "(0, 1).", (cy_int_point){0, 1})
PURE(IntPoint, IntPoint_Left, (), "(-1, 0).", (cy_int_point){-1, 0})
PURE(IntPoint, IntPoint_Right, (), "(1, 0).", (cy_int_point){1, 0})

PURE(IntPoint, Add_IntPointIntPoint, (IntPoint A, IntPoint B), "A + B, component by component.",
     (cy_int_point){CY_WRAP32(A.x, +, B.x), CY_WRAP32(A.y, +, B.y)})
PURE(IntPoint, Add_IntPointInt, (IntPoint A, int B), "Each component + B.",
     (cy_int_point){CY_WRAP32(A.x, +, B), CY_WRAP32(A.y, +, B)})
PURE(IntPoint, Subtract_IntPointIntPoint, (IntPoint A, IntPoint B), "A - B, component by component.",
     (cy_int_point){CY_WRAP32(A.x, -, B.x), CY_WRAP32(A.y, -, B.y)})
PURE(IntPoint, Subtract_IntPointInt, (IntPoint A, int B), "Each component - B.",
     (cy_int_point){CY_WRAP32(A.x, -, B), CY_WRAP32(A.y, -, B)})
PURE(IntPoint, Multiply_IntPointIntPoint, (IntPoint A, IntPoint B), "A * B, component by component.",
     (cy_int_point){CY_WRAP32(A.x, *, B.x), CY_WRAP32(A.y, *, B.y)})
PURE(IntPoint, Multiply_IntPointInt, (IntPoint A, int B), "Each component * B.",
     (cy_int_point){CY_WRAP32(A.x, *, B), CY_WRAP32(A.y, *, B)})
CHECKED(IntPoint, Divide_IntPointIntPoint, (IntPoint A, IntPoint B),
        "A / B, component by component. If either of B's is 0, the result is zero.",
        divide(call, A, B.x, B.y))
CHECKED(IntPoint, Divide_IntPointInt, (IntPoint A, int B), "Each component / B.", divide(call, A, B, B))
PURE(bool, Equal_IntPointIntPoint, (IntPoint A, IntPoint B),
     "Whether A equals B." FORMERLY(EqualEqual_IntPointIntPoint), A.x == B.x && A.y == B.y)
PURE(bool, NotEqual_IntPointIntPoint, (IntPoint A, IntPoint B), "Whether A differs from B.",
     A.x != B.x || A.y != B.y)

PURE(Vector2D, Conv_IntPointToVector2D, (IntPoint InIntPoint), "The same point.",
     (cy_vector2){InIntPoint.x, InIntPoint.y})
PURE(IntPoint, Conv_Vector2DToIntPoint, (Vector2D InVector2D), "The nearest point.",
     (cy_int_point){cy_real_to_int(cy_snap(InVector2D.x, 1)), cy_real_to_int(cy_snap(InVector2D.y, 1))})
PURE(IntVector, Conv_IntToIntVector, (int InInt), "The number in all three components.",
     (cy_int_vector){InInt, InInt, InInt})
PURE(Vector, Conv_IntVectorToVector, (IntVector InIntVector), "The same vector.",
     (cy_vector){InIntVector.x, InIntVector.y, InIntVector.z})
PURE(IntVector, FTruncVector, (Vector InVector), "Each component, rounded toward zero.",
     (cy_int_vector){cy_real_to_int(InVector.x), cy_real_to_int(InVector.y), cy_real_to_int(InVector.z)})

#define TOPIC_FILE "library/grid_points.c"
#define TOPIC cy_grid_point_functions, "KismetMathLibrary", "Integer points"
#include "library/table.h"
