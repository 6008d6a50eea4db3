// Values part of the way from A to B. An Alpha of 0 gives A, and 1 gives B.
#include "library/declare.h"

#include "library/enums.h"
#include "types/geometry.h"

#ifndef LISTING
// The curves come in threes: in, out, and in and out.
static double curve_in(int32_t first, double alpha, double exponent) {
    switch (first) {
    case CY_EASING_SINUSOIDAL_IN: return 1 - cos(alpha * CY_PI / 2);
    case CY_EASING_EASE_IN: return pow(alpha, exponent);
    case CY_EASING_EXPO_IN: return alpha == 0 ? 0 : exp2(10 * (alpha - 1));
    default: return 1 - sqrt(1 - alpha * alpha);
    }
}

static double ease(double alpha, int32_t easing, double exponent, int32_t steps) {
    if (easing == CY_EASING_STEP)
        return steps <= 1 ? 0 : cy_clamp(floor(alpha * steps) / (steps - 1), 0, 1);
    if (easing < CY_EASING_SINUSOIDAL_IN || easing > CY_EASING_CIRCULAR_IN_OUT)
        return alpha;
    int32_t form = (easing - CY_EASING_SINUSOIDAL_IN) % 3, first = easing - form;
    if (form == 0)
        return curve_in(first, alpha, exponent);
    if (form == 1)
        return 1 - curve_in(first, 1 - alpha, exponent);
    return alpha < 0.5 ? curve_in(first, 2 * alpha, exponent) / 2
                       : 1 - curve_in(first, 2 - 2 * alpha, exponent) / 2;
}

static cy_rotator lerp_rotators(cy_rotator a, cy_rotator b, double alpha, bool is_shortest) {
    if (is_shortest)
        return cy_rotator_from_quat(cy_quat_slerp(cy_quat_from_rotator(a), cy_quat_from_rotator(b), alpha));
    return (cy_rotator){cy_lerp(a.pitch, b.pitch, alpha), cy_lerp(a.yaw, b.yaw, alpha),
                        cy_lerp(a.roll, b.roll, alpha)};
}

static cy_quat dual_part(cy_transform t) {
    return cy_quat_multiply((cy_quat){t.translation.x, t.translation.y, t.translation.z, 0}, t.rotation);
}

// Blending dual quaternions carries the translation round with the turn.
static cy_vector screw_translation(cy_transform a, cy_transform b, double alpha) {
    double weight = cy_quat_dot(a.rotation, b.rotation) < 0 ? -alpha : alpha;
    cy_quat real = cy_quat_blend(a.rotation, 1 - alpha, b.rotation, weight);
    cy_quat moved =
        cy_quat_multiply(cy_quat_blend(dual_part(a), 1 - alpha, dual_part(b), weight), cy_quat_inverse(real));
    return cy_vector_scale((cy_vector){moved.x, moved.y, moved.z}, 1 / cy_quat_dot(real, real));
}

static cy_transform lerp_transforms(cy_transform a, cy_transform b, double alpha, int32_t mode) {
    if (mode == CY_LERP_EULER_INTERP) {
        cy_rotator rotator =
            lerp_rotators(cy_rotator_from_quat(a.rotation), cy_rotator_from_quat(b.rotation), alpha, false);
        return (cy_transform){cy_quat_from_rotator(rotator),
                              cy_vector_lerp(a.translation, b.translation, alpha),
                              cy_vector_lerp(a.scale, b.scale, alpha)};
    }
    cy_transform blend = cy_transform_blend(a, b, alpha);
    if (mode == CY_LERP_DUAL_QUAT_INTERP)
        blend.translation = screw_translation(a, b, cy_clamp(alpha, 0, 1));
    return blend;
}
#endif

INTRINSIC(LERP_REAL, double, Lerp, (double A, double B, double Alpha),
          "From A to B in a straight line, and beyond them.")
PURE(Vector, VLerp, (Vector A, Vector B, float Alpha), "From A to B in a straight line, and beyond them.",
     cy_vector_lerp(A, B, Alpha))
PURE(Rotator, RLerp, (Rotator A, Rotator B, float Alpha, bool bShortestPath),
     "From A to B, angle by angle or by the shortest turn.", lerp_rotators(A, B, Alpha, bShortestPath))
PURE(Transform, TLerp,
     (Transform A, Transform B, float Alpha, Enum(ELerpInterpolationMode) InterpMode DEFAULT(QuatInterp)),
     "From A to B. Only EulerInterp goes beyond them.", lerp_transforms(A, B, Alpha, InterpMode))

PURE(double, FInterpEaseInOut, (double A, double B, double Alpha, double Exponent),
     "From A to B, slowly at both ends.", cy_lerp(A, B, ease(Alpha, CY_EASING_EASE_IN_OUT, Exponent, 0)))
PURE(double, Ease,
     (double A, double B, double Alpha, Enum(EEasingFunc) EasingFunc, double BlendExp DEFAULT(2.0),
      int Steps DEFAULT(2)),
     "From A to B along a curve. BlendExp shapes the Ease curves, and Steps the Step curve.",
     cy_lerp(A, B, ease(Alpha, EasingFunc, BlendExp, Steps)))
PURE(Vector, VEase,
     (Vector A, Vector B, float Alpha, Enum(EEasingFunc) EasingFunc, float BlendExp DEFAULT(2.0),
      int Steps DEFAULT(2)),
     "From A to B along a curve. BlendExp shapes the Ease curves, and Steps the Step curve.",
     cy_vector_lerp(A, B, ease(Alpha, EasingFunc, BlendExp, Steps)))
PURE(Rotator, REase,
     (Rotator A, Rotator B, float Alpha, bool bShortestPath, Enum(EEasingFunc) EasingFunc,
      float BlendExp DEFAULT(2.0), int Steps DEFAULT(2)),
     "From A to B along a curve. BlendExp shapes the Ease curves, and Steps the Step curve.",
     lerp_rotators(A, B, ease(Alpha, EasingFunc, BlendExp, Steps), bShortestPath))
PURE(Transform, TEase,
     (Transform A, Transform B, float Alpha, Enum(EEasingFunc) EasingFunc, float BlendExp DEFAULT(2.0),
      int Steps DEFAULT(2)),
     "From A to B along a curve. BlendExp shapes the Ease curves, and Steps the Step curve.",
     cy_transform_blend(A, B, ease(Alpha, EasingFunc, BlendExp, Steps)))

#define TOPIC_FILE "library/easing.c"
#define TOPIC cy_easing_functions, "KismetMathLibrary", "Blending and easing"
#include "library/table.h"
