// What the topics on vectors share.
#ifndef CY_LIBRARY_VECTOR_MATH_H
#define CY_LIBRARY_VECTOR_MATH_H

#include "library/intrinsic_natives.h"
#include "types/geometry.h"

static inline cy_vector cy_vector_of_2d(cy_vector2 v) {
    return (cy_vector){v.x, v.y, 0};
}

static inline cy_vector2 cy_vector_to_2d(cy_vector v) {
    return (cy_vector2){v.x, v.y};
}

// If any component of `b` is 0, faults and gives the zero vector.
static inline cy_vector cy_call_divide_vectors(const cy_call *call, cy_vector a, cy_vector b) {
    if (cy_call_divides_by_zero(call, b.x == 0 || b.y == 0 || b.z == 0, "divide by zero"))
        return cy_vector_splat(0);
    return (cy_vector){a.x / b.x, a.y / b.y, a.z / b.z};
}

#endif
