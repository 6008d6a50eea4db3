// Vectors, quaternions, rotators and transforms by Unreal's conventions: X is forward, Y is right, Z is up,
// and a rotator's angles are degrees.
#ifndef CY_TYPES_GEOMETRY_H
#define CY_TYPES_GEOMETRY_H

#include "types/core_structs.h"

#include <math.h>

#define CY_PI 3.14159265358979323846
#define CY_DEGREE (CY_PI / 180) // In radians
#define CY_TINY 1e-8            // A divisor or squared length this small counts as 0
#define CY_SMALL 1e-4           // The usual tolerance

// NaN gives `max`.
static inline double cy_clamp(double value, double min, double max) {
    return value < min ? min : (value < max ? value : max);
}

static inline double cy_lerp(double a, double b, double alpha) {
    return a + (b - a) * alpha;
}

// The nearest multiple of `grid`, unless that is 0. A half goes up.
static inline double cy_snap(double value, double grid) {
    return grid == 0 ? value : floor(value / grid + 0.5) * grid;
}

static inline cy_vector cy_vector_splat(double value) {
    return (cy_vector){value, value, value};
}

static inline cy_vector cy_vector_add(cy_vector a, cy_vector b) {
    return (cy_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline cy_vector cy_vector_subtract(cy_vector a, cy_vector b) {
    return (cy_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline cy_vector cy_vector_multiply(cy_vector a, cy_vector b) {
    return (cy_vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline cy_vector cy_vector_scale(cy_vector v, double factor) {
    return cy_vector_multiply(v, cy_vector_splat(factor));
}

// origin + direction * distance
static inline cy_vector cy_vector_along(cy_vector origin, cy_vector direction, double distance) {
    return cy_vector_add(origin, cy_vector_scale(direction, distance));
}

static inline cy_vector cy_vector_lerp(cy_vector a, cy_vector b, double alpha) {
    return cy_vector_along(a, cy_vector_subtract(b, a), alpha);
}

static inline double cy_vector_dot(cy_vector a, cy_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline cy_vector cy_vector_cross(cy_vector a, cy_vector b) {
    return (cy_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double cy_vector_length(cy_vector v) {
    return sqrt(cy_vector_dot(v, v));
}

static inline double cy_vector_distance(cy_vector a, cy_vector b) {
    return cy_vector_length(cy_vector_subtract(a, b));
}

// Whether no component differs by more than the tolerance.
static inline bool cy_vector_is_near(cy_vector a, cy_vector b, double tolerance) {
    return fabs(a.x - b.x) <= tolerance && fabs(a.y - b.y) <= tolerance && fabs(a.z - b.z) <= tolerance;
}

// Of length 1, or zero if its squared length is below the tolerance.
cy_vector cy_vector_normal(cy_vector v, double tolerance);

// The same angle in (-180, 180].
double cy_normalize_angle(double degrees);
// The shortest turn about each axis from `from` to `to`.
cy_rotator cy_rotator_delta(cy_rotator to, cy_rotator from);
// The rotator that faces that way, with no roll.
cy_rotator cy_rotator_facing(cy_vector direction);
// The axes are of length 1 and at right angles.
cy_rotator cy_rotator_from_axes(cy_vector forward, cy_vector right, cy_vector up);
cy_vector cy_rotator_rotate(cy_rotator rotator, cy_vector v);

static inline double cy_quat_dot(cy_quat a, cy_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

// Of a normalised quaternion.
static inline cy_quat cy_quat_inverse(cy_quat q) {
    return (cy_quat){-q.x, -q.y, -q.z, q.w};
}

// a * a_weight + b * b_weight
cy_quat cy_quat_blend(cy_quat a, double a_weight, cy_quat b, double b_weight);
// The identity if its squared length is below the tolerance.
cy_quat cy_quat_normal(cy_quat q, double tolerance);
// Whether `a` is within the tolerance of `b` or of its negative, which is the same rotation.
bool cy_quat_is_near(cy_quat a, cy_quat b, double tolerance);
// The axis has length 1.
cy_quat cy_quat_about(cy_vector axis, double radians);
// Turns by `b`, then by `a`.
cy_quat cy_quat_multiply(cy_quat a, cy_quat b);
cy_vector cy_quat_rotate(cy_quat q, cy_vector v);
// At an even speed, the shorter way round.
cy_quat cy_quat_slerp(cy_quat a, cy_quat b, double alpha);

// Scales, then rotates, then translates.
cy_vector cy_transform_point(cy_transform transform, cy_vector point);
// Here and below, dividing by a scale of 0 gives 0.
cy_vector cy_transform_point_back(cy_transform transform, cy_vector point);
cy_transform cy_transform_inverse(cy_transform transform);
// Applies `first`, then `second`: a child's relative transform, then its parent's.
cy_transform cy_transform_compose(cy_transform first, cy_transform second);
// What gives `transform` when composed with `parent`.
cy_transform cy_transform_relative(cy_transform transform, cy_transform parent);
// `alpha` is kept between 0 and 1.
cy_transform cy_transform_blend(cy_transform a, cy_transform b, double alpha);

#endif
