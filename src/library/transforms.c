// Rotators and transforms. Angles are in degrees.
#include "library/declare.h"

PURE(Rotator, MakeRotator, (double Roll, double Pitch, double Yaw),
     "A rotator from its angles." FORMERLY(MakeRot) RECOGNISED(MAKE_STRUCT), (cy_rotator){Pitch, Yaw, Roll})
FUNCTION(FORMULA, BreakRotator, (Rotator InRot), (double Roll, double Pitch, double Yaw),
         "A rotator's angles." FORMERLY(BreakRot) RECOGNISED(BREAK_STRUCT), {
             *Roll = InRot.roll;
             *Pitch = InRot.pitch;
             *Yaw = InRot.yaw;
         })

PURE(Transform, MakeTransform, (Vector Location, Rotator Rotation, Vector Scale DEFAULT("1,1,1")),
     "A transform from its parts.", (cy_transform){cy_quat_from_rotator(Rotation), Location, Scale})
FUNCTION(FORMULA, BreakTransform, (Transform InTransform), (Vector Location, Rotator Rotation, Vector Scale),
         "A transform's parts.", {
             *Location = InTransform.translation;
             *Rotation = cy_rotator_from_quat(InTransform.rotation);
             *Scale = InTransform.scale;
         })

#define TOPIC_FILE "library/transforms.c"
#define TOPIC cy_transform_functions, "KismetMathLibrary", "Rotators and transforms"
#include "library/table.h"
