// Unreal's core structs as C sees them. Every registry has them, under the names in the comments.
#ifndef CY_TYPES_CORE_STRUCTS_H
#define CY_TYPES_CORE_STRUCTS_H

#include <stdbool.h>
#include <stdint.h>

#include "cyanotype/cyanotype.h" // Has Vector

typedef struct cy_vector2 { // Vector2D
    double x, y;
} cy_vector2;

typedef struct cy_rotator { // Rotator, in degrees
    double pitch, yaw, roll;
} cy_rotator;

typedef struct cy_quat { // Quat
    double x, y, z, w;
} cy_quat;

typedef struct cy_transform { // Transform
    cy_quat rotation;
    cy_vector translation, scale;
} cy_transform;

typedef struct cy_linear_color { // LinearColor
    float r, g, b, a;
} cy_linear_color;

typedef struct cy_color { // Color, usually in sRGB
    uint8_t b, g, r, a;
} cy_color;

typedef struct cy_vector4 { // Vector4
    double x, y, z, w;
} cy_vector4;

typedef struct cy_int_point { // IntPoint
    int32_t x, y;
} cy_int_point;

typedef struct cy_int_vector { // IntVector
    int32_t x, y, z;
} cy_int_vector;

typedef struct cy_plane { // Plane: the points whose dot product with the normal is w
    cy_vector normal;
    double w;
} cy_plane;

typedef struct cy_matrix { // Matrix: rows for the three axes, then the origin
    double m[4][4];
} cy_matrix;

typedef struct cy_box { // Box
    cy_vector min, max;
    bool is_valid;
} cy_box;

typedef struct cy_random_stream { // RandomStream
    int32_t initial_seed, seed;
} cy_random_stream;

// A DateTime or Timespan is one int64_t of ticks, each of 100 nanoseconds.

cy_quat cy_quat_from_rotator(cy_rotator rotator);
cy_rotator cy_rotator_from_quat(cy_quat quat);

#endif
