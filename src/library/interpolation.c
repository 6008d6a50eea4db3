// Moving a value toward a target, a tick at a time.
#include "library/declare.h"

#include "library/vector_math.h"

#ifndef LISTING
static double share(double seconds, double speed) {
    return cy_clamp(seconds * speed, 0, 1);
}

static double step_real(double current, double target, double step) {
    return fabs(target - current) < CY_SMALL ? target : current + cy_clamp(target - current, -step, step);
}

static cy_vector approach_vector(cy_vector current, cy_vector target, double seconds, double speed) {
    return speed <= 0 || cy_vector_distance(current, target) < sqrt(CY_SMALL)
               ? target
               : cy_vector_lerp(current, target, share(seconds, speed));
}

static cy_vector step_vector(cy_vector current, cy_vector target, double step) {
    double distance = cy_vector_distance(current, target);
    if (distance <= step)
        return target;
    return step > 0 ? cy_vector_lerp(current, target, step / distance) : current;
}

static double turn(double angle, double by, double seconds, double speed, bool is_steady) {
    return cy_normalize_angle(
        angle + (is_steady ? cy_clamp(by, -seconds * speed, seconds * speed) : by * share(seconds, speed)));
}

static cy_rotator turn_rotator(cy_rotator current, cy_rotator target, double seconds, double speed,
                               bool is_steady) {
    if (seconds == 0)
        return current;
    cy_rotator by = cy_rotator_delta(target, current);
    if (speed <= 0 || (fabs(by.pitch) <= CY_SMALL && fabs(by.yaw) <= CY_SMALL && fabs(by.roll) <= CY_SMALL))
        return target;
    return (cy_rotator){turn(current.pitch, by.pitch, seconds, speed, is_steady),
                        turn(current.yaw, by.yaw, seconds, speed, is_steady),
                        turn(current.roll, by.roll, seconds, speed, is_steady)};
}

typedef struct float_spring { // FloatSpringState
    float last_target, velocity;
    bool has_run;
} float_spring;

typedef struct vector_spring { // VectorSpringState
    cy_vector last_target, velocity;
    bool has_run;
} vector_spring;

typedef struct spring {
    double frequency, damping, seconds; // The frequency is in radians a second, with no damping
    double following;                   // How much of the target's velocity counts
    bool clamps;
} spring;

// The exact motion of a damped oscillator, so any length of tick is stable.
static void oscillate(const spring *s, double *offset, double *velocity) {
    double decay = s->frequency * s->damping, t = s->seconds;
    double squared = s->frequency * s->frequency - decay * decay, rate = sqrt(fabs(squared));
    double even = exp(-decay * t), odd = even * t;
    if (rate > CY_SMALL && squared > 0) {
        odd = even * sin(rate * t) / rate;
        even *= cos(rate * t);
    } else if (rate > CY_SMALL) {
        double slow = exp((rate - decay) * t), fast = exp((-rate - decay) * t);
        even = (slow + fast) / 2;
        odd = (slow - fast) / (2 * rate);
    }
    double x = *offset, v = *velocity;
    *offset = x * even + (v + decay * x) * odd;
    *velocity = v * even - (decay * v + s->frequency * s->frequency * x) * odd;
}

static double pull(const spring *s, double current, double target, double last_target, double *velocity,
                   double min, double max) {
    // Damping toward the target's velocity is the same as aiming ahead of it.
    double lead = s->frequency > CY_TINY ? 2 * s->damping / s->frequency : 0;
    double rest = target + lead * s->following * (target - last_target) / s->seconds, offset = current - rest;
    oscillate(s, &offset, velocity);
    double value = rest + offset;
    if (s->clamps && (value < min ? *velocity < 0 : value > max && *velocity > 0))
        *velocity = 0;
    return s->clamps ? cy_clamp(value, min, max) : value;
}

#define SPRING                                                                           \
    ((spring){sqrt(fmax(Stiffness / (double)Mass, 0)), CriticalDampingFactor, DeltaTime, \
              SpringState->has_run ? TargetVelocityAmount : 0, bClamp})
#endif

PURE(double, FInterpTo, (double Current, double Target, double DeltaTime, double InterpSpeed),
     "One step toward Target, slowing as it nears. A speed of 0 arrives at once.",
     InterpSpeed <= 0 || fabs(Target - Current) < CY_SMALL
         ? Target
         : cy_lerp(Current, Target, share(DeltaTime, InterpSpeed)))
PURE(double, FInterpTo_Constant, (double Current, double Target, double DeltaTime, double InterpSpeed),
     "One step toward Target, at a steady speed.", step_real(Current, Target, (DeltaTime)*InterpSpeed))
PURE(Vector, VInterpTo, (Vector Current, Vector Target, float DeltaTime, float InterpSpeed),
     "One step toward Target, slowing as it nears. A speed of 0 arrives at once.",
     approach_vector(Current, Target, DeltaTime, InterpSpeed))
PURE(Vector, VInterpTo_Constant, (Vector Current, Vector Target, float DeltaTime, float InterpSpeed),
     "One step toward Target, at a steady speed.",
     step_vector(Current, Target, (double)DeltaTime *InterpSpeed))
PURE(Vector2D, Vector2DInterpTo, (Vector2D Current, Vector2D Target, float DeltaTime, float InterpSpeed),
     "One step toward Target, slowing as it nears. A speed of 0 arrives at once.",
     cy_vector_to_2d(approach_vector(cy_vector_of_2d(Current), cy_vector_of_2d(Target), DeltaTime,
                                     InterpSpeed)))
PURE(Vector2D, Vector2DInterpTo_Constant,
     (Vector2D Current, Vector2D Target, float DeltaTime, float InterpSpeed),
     "One step toward Target, at a steady speed.",
     cy_vector_to_2d(step_vector(cy_vector_of_2d(Current), cy_vector_of_2d(Target),
                                 (double)DeltaTime *InterpSpeed)))
PURE(Rotator, RInterpTo, (Rotator Current, Rotator Target, float DeltaTime, float InterpSpeed),
     "One step toward Target, slowing as it nears. A speed of 0 arrives at once.",
     turn_rotator(Current, Target, DeltaTime, InterpSpeed, false))
PURE(Rotator, RInterpTo_Constant, (Rotator Current, Rotator Target, float DeltaTime, float InterpSpeed),
     "One step toward Target, at a steady speed.",
     turn_rotator(Current, Target, DeltaTime, InterpSpeed, true))
PURE(Transform, TInterpTo, (Transform Current, Transform Target, float DeltaTime, float InterpSpeed),
     "One step toward Target, slowing as it nears. A speed of 0 arrives at once.",
     InterpSpeed <= 0 ? Target : cy_transform_blend(Current, Target, share(DeltaTime, InterpSpeed)))

FUNCTION(ACTION, FloatSpringInterp,
         (float Current, float Target, Ref(Struct(FloatSpringState, float_spring)) SpringState,
          float Stiffness, float CriticalDampingFactor, float DeltaTime, float Mass DEFAULT(1.0),
          float TargetVelocityAmount DEFAULT(1.0), bool bClamp DEFAULT(false), float MinValue DEFAULT(-1.0),
          float MaxValue DEFAULT(1.0), bool bInitializeFromTarget DEFAULT(false)),
         (float ReturnValue),
         "One step of a damped spring toward Target. Each spring needs a state of its own.", {
             *ReturnValue = bInitializeFromTarget && !SpringState->has_run ? Target : Current;
             if (DeltaTime <= CY_TINY || fabsf(Mass) <= CY_TINY)
                 return;
             double velocity = SpringState->velocity;
             *ReturnValue = (float)pull(&SPRING, *ReturnValue, Target, SpringState->last_target, &velocity,
                                        MinValue, MaxValue);
             *SpringState = (float_spring){Target, (float)velocity, true};
         })
FUNCTION(ACTION, VectorSpringInterp,
         (Vector Current, Vector Target, Ref(Struct(VectorSpringState, vector_spring)) SpringState,
          float Stiffness, float CriticalDampingFactor, float DeltaTime, float Mass DEFAULT(1.0),
          float TargetVelocityAmount DEFAULT(1.0), bool bClamp DEFAULT(false),
          Vector MinValue DEFAULT("-1,-1,-1"), Vector MaxValue DEFAULT("1,1,1"),
          bool bInitializeFromTarget DEFAULT(false)),
         (Vector ReturnValue), "As FloatSpringInterp, for each component.", {
             cy_vector *at = ReturnValue, last = SpringState->last_target, velocity = SpringState->velocity;
             *at = bInitializeFromTarget && !SpringState->has_run ? Target : Current;
             if (DeltaTime <= CY_TINY || fabsf(Mass) <= CY_TINY)
                 return;
             at->x = pull(&SPRING, at->x, Target.x, last.x, &velocity.x, MinValue.x, MaxValue.x);
             at->y = pull(&SPRING, at->y, Target.y, last.y, &velocity.y, MinValue.y, MaxValue.y);
             at->z = pull(&SPRING, at->z, Target.z, last.z, &velocity.z, MinValue.z, MaxValue.z);
             *SpringState = (vector_spring){Target, velocity, true};
         })
FUNCTION(ACTION, ResetFloatSpringState, (Ref(Struct(FloatSpringState, float_spring)) SpringState), (),
         "Brings the spring to rest.", { *SpringState = (float_spring){0}; })
FUNCTION(ACTION, SetFloatSpringStateVelocity,
         (Ref(Struct(FloatSpringState, float_spring)) SpringState, float Velocity), (),
         "Sets the spring's velocity.", { SpringState->velocity = Velocity; })
FUNCTION(ACTION, ResetVectorSpringState, (Ref(Struct(VectorSpringState, vector_spring)) SpringState), (),
         "Brings the spring to rest.", { *SpringState = (vector_spring){0}; })
FUNCTION(ACTION, SetVectorSpringStateVelocity,
         (Ref(Struct(VectorSpringState, vector_spring)) SpringState, Vector Velocity), (),
         "Sets the spring's velocity.", { SpringState->velocity = Velocity; })

#define TOPIC_FILE "library/interpolation.c"
#define TOPIC cy_interpolation_functions, "KismetMathLibrary", "Interpolation"
#include "library/table.h"
