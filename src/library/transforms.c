// Transforms, which scale, then rotate, then translate.
#include "library/declare.h"

#include "types/geometry.h"

#ifndef LISTING
static bool is_near(cy_transform a, cy_transform b, double location, double rotation, double scale) {
    return cy_vector_is_near(a.translation, b.translation, location) &&
           cy_quat_is_near(a.rotation, b.rotation, rotation) && cy_vector_is_near(a.scale, b.scale, scale);
}
#endif

PURE(Transform, MakeTransform, (Vector Location, Rotator Rotation, Vector Scale DEFAULT("1,1,1")),
     "A transform from its parts.", (cy_transform){cy_quat_from_rotator(Rotation), Location, Scale})
FUNCTION(FORMULA, BreakTransform, (Transform InTransform), (Vector Location, Rotator Rotation, Vector Scale),
         "A transform's parts.", {
             *Location = InTransform.translation;
             *Rotation = cy_rotator_from_quat(InTransform.rotation);
             *Scale = InTransform.scale;
         })

PURE(Transform, Conv_VectorToTransform, (Vector InLocation), "The transform that only translates.",
     (cy_transform){{.w = 1}, InLocation, {1, 1, 1}})
PURE(Transform, Conv_RotatorToTransform, (Rotator InRotator), "The transform that only rotates.",
     (cy_transform){cy_quat_from_rotator(InRotator), {0, 0, 0}, {1, 1, 1}})

PURE(Transform, ComposeTransforms, (Transform A, Transform B), "The transform that applies A, then B.",
     cy_transform_compose(A, B))
PURE(Transform, InvertTransform, (Transform T), "The transform that undoes T, if its scale is uniform.",
     cy_transform_inverse(T))
PURE(Transform, MakeRelativeTransform, (Transform A, Transform RelativeTo), "A, as seen from RelativeTo.",
     cy_transform_relative(A, RelativeTo))
PURE(Transform, ConvertTransformToRelative, (Transform Transform, Transform ParentTransform),
     "ParentTransform, as seen from Transform: the reverse of what the names suggest.",
     cy_transform_relative(ParentTransform, Transform))

PURE(Vector, TransformLocation, (Transform T, Vector Location), "A point, from local to world space.",
     cy_transform_point(T, Location))
PURE(Vector, TransformDirection, (Transform T, Vector Direction),
     "A direction, from local to world space. Its length stays.", cy_quat_rotate(T.rotation, Direction))
PURE(Rotator, TransformRotation, (Transform T, Rotator Rotation), "A rotator, from local to world space.",
     cy_rotator_from_quat(cy_quat_multiply(T.rotation, cy_quat_from_rotator(Rotation))))
PURE(Vector, InverseTransformLocation, (Transform T, Vector Location), "A point, from world to local space.",
     cy_transform_point_back(T, Location))
PURE(Vector, InverseTransformDirection, (Transform T, Vector Direction),
     "A direction, from world to local space. Its length stays.",
     cy_quat_rotate(cy_quat_inverse(T.rotation), Direction))
PURE(Rotator, InverseTransformRotation, (Transform T, Rotator Rotation),
     "A rotator, from world to local space.",
     cy_rotator_from_quat(cy_quat_multiply(cy_quat_inverse(T.rotation), cy_quat_from_rotator(Rotation))))

PURE(bool, EqualEqual_TransformTransform, (Transform A, Transform B),
     "Whether no component differs by more than 0.0001.", is_near(A, B, CY_SMALL, CY_SMALL, CY_SMALL))
PURE(bool, NearlyEqual_TransformTransform,
     (Transform A, Transform B, float LocationTolerance DEFAULT(0.0001),
      float RotationTolerance DEFAULT(0.0001), float Scale3DTolerance DEFAULT(0.0001)),
     "Whether no component differs by more than its tolerance.",
     is_near(A, B, LocationTolerance, RotationTolerance, Scale3DTolerance))

#define TOPIC_FILE "library/transforms.c"
#define TOPIC cy_transform_functions, "KismetMathLibrary", "Transforms"
#include "library/table.h"
