#include "types/geometry.h"

cy_vector cy_vector_normal(cy_vector v, double tolerance) {
    double squared = cy_vector_dot(v, v);
    if (squared < tolerance || squared == 0)
        return cy_vector_splat(0);
    double length = sqrt(squared);
    return (cy_vector){v.x / length, v.y / length, v.z / length};
}

double cy_normalize_angle(double degrees) {
    double angle = remainder(degrees, 360);
    return angle == -180 ? 180 : angle + 0.0;
}

cy_rotator cy_rotator_delta(cy_rotator to, cy_rotator from) {
    return (cy_rotator){cy_normalize_angle(to.pitch - from.pitch), cy_normalize_angle(to.yaw - from.yaw),
                        cy_normalize_angle(to.roll - from.roll)};
}

cy_rotator cy_rotator_facing(cy_vector direction) {
    // Adding zero turns -0.0, which would face backward, into 0.0.
    cy_vector v = cy_vector_add(direction, cy_vector_splat(0));
    return (cy_rotator){.pitch = atan2(v.z, hypot(v.x, v.y)) / CY_DEGREE, .yaw = atan2(v.y, v.x) / CY_DEGREE};
}

cy_rotator cy_rotator_from_axes(cy_vector forward, cy_vector right, cy_vector up) {
    cy_rotator rotator = cy_rotator_facing(forward);
    cy_vector level = {-sin(rotator.yaw * CY_DEGREE), cos(rotator.yaw * CY_DEGREE), 0};
    rotator.roll =
        cy_normalize_angle(atan2(cy_vector_dot(up, level), cy_vector_dot(right, level)) / CY_DEGREE);
    return rotator;
}

cy_vector cy_rotator_rotate(cy_rotator rotator, cy_vector v) {
    return cy_quat_rotate(cy_quat_from_rotator(rotator), v);
}

cy_quat cy_quat_blend(cy_quat a, double a_weight, cy_quat b, double b_weight) {
    return (cy_quat){a.x * a_weight + b.x * b_weight, a.y * a_weight + b.y * b_weight,
                     a.z * a_weight + b.z * b_weight, a.w * a_weight + b.w * b_weight};
}

cy_quat cy_quat_normal(cy_quat q, double tolerance) {
    double squared = cy_quat_dot(q, q), length = sqrt(squared);
    if (squared < tolerance || squared == 0)
        return (cy_quat){.w = 1};
    return (cy_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

bool cy_quat_is_near(cy_quat a, cy_quat b, double tolerance) {
    cy_quat d = cy_quat_blend(a, 1, b, cy_quat_dot(a, b) < 0 ? 1 : -1);
    return fabs(d.x) <= tolerance && fabs(d.y) <= tolerance && fabs(d.z) <= tolerance &&
           fabs(d.w) <= tolerance;
}

cy_quat cy_quat_about(cy_vector axis, double radians) {
    cy_vector v = cy_vector_scale(axis, sin(radians / 2));
    return (cy_quat){v.x, v.y, v.z, cos(radians / 2)};
}

cy_quat cy_quat_multiply(cy_quat a, cy_quat b) {
    return (cy_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

cy_vector cy_quat_rotate(cy_quat q, cy_vector v) {
    cy_vector axis = {q.x, q.y, q.z}, twice = cy_vector_scale(cy_vector_cross(axis, v), 2);
    return cy_vector_add(cy_vector_along(v, twice, q.w), cy_vector_cross(axis, twice));
}

cy_quat cy_quat_slerp(cy_quat a, cy_quat b, double alpha) {
    double cosine = cy_quat_dot(a, b), from = 1 - alpha, to = alpha;
    // Between near neighbours the arc is a line, and its sine too small to divide by.
    if (fabs(cosine) < 1 - CY_TINY) {
        double angle = acos(fabs(cosine));
        from = sin(from * angle) / sin(angle);
        to = sin(to * angle) / sin(angle);
    }
    return cy_quat_normal(cy_quat_blend(a, from, b, cosine < 0 ? -to : to), CY_TINY);
}

static double reciprocal(double scale) {
    return fabs(scale) <= CY_TINY ? 0 : 1 / scale;
}

static cy_vector undo_scale(cy_vector scale) {
    return (cy_vector){reciprocal(scale.x), reciprocal(scale.y), reciprocal(scale.z)};
}

cy_vector cy_transform_point(cy_transform transform, cy_vector point) {
    return cy_vector_add(cy_quat_rotate(transform.rotation, cy_vector_multiply(point, transform.scale)),
                         transform.translation);
}

cy_vector cy_transform_point_back(cy_transform transform, cy_vector point) {
    cy_vector offset = cy_vector_subtract(point, transform.translation);
    return cy_vector_multiply(cy_quat_rotate(cy_quat_inverse(transform.rotation), offset),
                              undo_scale(transform.scale));
}

cy_transform cy_transform_inverse(cy_transform transform) {
    cy_transform inverse = {cy_quat_inverse(transform.rotation), .scale = undo_scale(transform.scale)};
    inverse.translation = cy_transform_point(inverse, cy_vector_scale(transform.translation, -1));
    return inverse;
}

cy_transform cy_transform_compose(cy_transform first, cy_transform second) {
    return (cy_transform){cy_quat_multiply(second.rotation, first.rotation),
                          cy_transform_point(second, first.translation),
                          cy_vector_multiply(first.scale, second.scale)};
}

cy_transform cy_transform_relative(cy_transform transform, cy_transform parent) {
    return (cy_transform){cy_quat_multiply(cy_quat_inverse(parent.rotation), transform.rotation),
                          cy_transform_point_back(parent, transform.translation),
                          cy_vector_multiply(transform.scale, undo_scale(parent.scale))};
}

cy_transform cy_transform_blend(cy_transform a, cy_transform b, double alpha) {
    alpha = cy_clamp(alpha, 0, 1);
    double weight = cy_quat_dot(a.rotation, b.rotation) < 0 ? -alpha : alpha;
    return (cy_transform){cy_quat_normal(cy_quat_blend(a.rotation, 1 - alpha, b.rotation, weight), CY_TINY),
                          cy_vector_lerp(a.translation, b.translation, alpha),
                          cy_vector_lerp(a.scale, b.scale, alpha)};
}
