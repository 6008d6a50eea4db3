// The enums that the library's signatures use. Each list gives C its constants, and library.c its rows.
#ifndef CY_LIBRARY_ENUMS_H
#define CY_LIBRARY_ENUMS_H

// X(Unreal's module, name). Each has a list CY_<name> of X(constant, name, label).
#define CY_LIBRARY_ENUMS(X)     \
    X(CoreUObject, ESearchCase) \
    X(CoreUObject, ESearchDir)  \
    X(Engine, EEndPlayReason)   \
    X(Engine, EArraySortOrder)  \
    X(Engine, ETextGender)      \
    X(Engine, ERoundingMode)    \
    X(Engine, EEasingFunc)      \
    X(Engine, ELerpInterpolationMode)

#define CY_ESearchCase(X)                                          \
    X(CY_SEARCH_CASE_SENSITIVE, "CaseSensitive", "Case Sensitive") \
    X(CY_SEARCH_IGNORE_CASE, "IgnoreCase", "Ignore Case")

#define CY_ESearchDir(X)                               \
    X(CY_SEARCH_FROM_START, "FromStart", "From Start") \
    X(CY_SEARCH_FROM_END, "FromEnd", "From End")

#define CY_EEndPlayReason(X)                                               \
    X(CY_END_DESTROYED, "Destroyed", "Destroyed")                          \
    X(CY_END_LEVEL_TRANSITION, "LevelTransition", "Level Transition")      \
    X(CY_END_PLAY_IN_EDITOR, "EndPlayInEditor", "End Play In Editor")      \
    X(CY_END_REMOVED_FROM_WORLD, "RemovedFromWorld", "Removed From World") \
    X(CY_END_QUIT, "Quit", "Quit")

#define CY_EArraySortOrder(X) \
    X(CY_SORT_ASCENDING, "Ascending", "Ascending") X(CY_SORT_DESCENDING, "Descending", "Descending")

#define CY_ETextGender(X)                            \
    X(CY_GENDER_MASCULINE, "Masculine", "Masculine") \
    X(CY_GENDER_FEMININE, "Feminine", "Feminine") X(CY_GENDER_NEUTER, "Neuter", "Neuter")

#define CY_ERoundingMode(X)                                                        \
    X(CY_ROUND_HALF_TO_EVEN, "HalfToEven", "Half To Even")                         \
    X(CY_ROUND_HALF_FROM_ZERO, "HalfFromZero", "Half From Zero")                   \
    X(CY_ROUND_HALF_TO_ZERO, "HalfToZero", "Half To Zero")                         \
    X(CY_ROUND_FROM_ZERO, "FromZero", "From Zero")                                 \
    X(CY_ROUND_TO_ZERO, "ToZero", "To Zero")                                       \
    X(CY_ROUND_TO_NEGATIVE_INFINITY, "ToNegativeInfinity", "To Negative Infinity") \
    X(CY_ROUND_TO_POSITIVE_INFINITY, "ToPositiveInfinity", "To Positive Infinity")

#define CY_EEasingFunc(X)                                                  \
    X(CY_EASING_LINEAR, "Linear", "Linear")                                \
    X(CY_EASING_STEP, "Step", "Step")                                      \
    X(CY_EASING_SINUSOIDAL_IN, "SinusoidalIn", "Sinusoidal In")            \
    X(CY_EASING_SINUSOIDAL_OUT, "SinusoidalOut", "Sinusoidal Out")         \
    X(CY_EASING_SINUSOIDAL_IN_OUT, "SinusoidalInOut", "Sinusoidal In Out") \
    X(CY_EASING_EASE_IN, "EaseIn", "Ease In")                              \
    X(CY_EASING_EASE_OUT, "EaseOut", "Ease Out")                           \
    X(CY_EASING_EASE_IN_OUT, "EaseInOut", "Ease In Out")                   \
    X(CY_EASING_EXPO_IN, "ExpoIn", "Expo In")                              \
    X(CY_EASING_EXPO_OUT, "ExpoOut", "Expo Out")                           \
    X(CY_EASING_EXPO_IN_OUT, "ExpoInOut", "Expo In Out")                   \
    X(CY_EASING_CIRCULAR_IN, "CircularIn", "Circular In")                  \
    X(CY_EASING_CIRCULAR_OUT, "CircularOut", "Circular Out")               \
    X(CY_EASING_CIRCULAR_IN_OUT, "CircularInOut", "Circular In Out")

#define CY_ELerpInterpolationMode(X)                       \
    X(CY_LERP_QUAT_INTERP, "QuatInterp", "Quat Interp")    \
    X(CY_LERP_EULER_INTERP, "EulerInterp", "Euler Interp") \
    X(CY_LERP_DUAL_QUAT_INTERP, "DualQuatInterp", "Dual Quat Interp")

#define CY_CONSTANT(constant, name, label) constant,
#define CY_CONSTANTS(module, name) enum { CY_##name(CY_CONSTANT) };
CY_LIBRARY_ENUMS(CY_CONSTANTS)
#undef CY_CONSTANT
#undef CY_CONSTANTS

#endif
