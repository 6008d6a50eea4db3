// Unreal's core structs as C sees them. Every registry has them, under the names in the comments.
#ifndef CY_TYPES_CORE_STRUCTS_H
#define CY_TYPES_CORE_STRUCTS_H

typedef struct cy_vector { // Vector
    double x, y, z;
} cy_vector;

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

cy_quat cy_quat_from_rotator(cy_rotator rotator);
cy_rotator cy_rotator_from_quat(cy_quat quat);

#endif
