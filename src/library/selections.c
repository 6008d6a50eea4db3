// Picking one of two values. Both have been worked out before these run.
#include "library/declare.h"

INTRINSIC(SELECT_INT, int, SelectInt, (int A, int B, bool bPickA), "A if bPickA is true, else B.")
INTRINSIC(SELECT_REAL, double, SelectFloat, (double A, double B, bool bPickA), "A if bPickA is true, else B.")
PURE(Vector, SelectVector, (Vector A, Vector B, bool bPickA), "A if bPickA is true, else B.", bPickA ? A : B)
PURE(Vector2D, SelectVector2D, (Vector2D A, Vector2D B, bool bPickA), "A if bPickA is true, else B.",
     bPickA ? A : B)
PURE(Rotator, SelectRotator, (Rotator A, Rotator B, bool bPickA), "A if bPickA is true, else B.",
     bPickA ? A : B)
PURE(Transform, SelectTransform, (Transform A, Transform B, bool bPickA), "A if bPickA is true, else B.",
     bPickA ? A : B)
PURE(LinearColor, SelectColor, (LinearColor A, LinearColor B, bool bPickA), "A if bPickA is true, else B.",
     bPickA ? A : B)
PURE(Object, SelectObject, (Object A, Object B, bool bSelectA), "A if bSelectA is true, else B.",
     bSelectA ? A : B)
PURE(Class(Object), SelectClass, (Class(Object) A, Class(Object) B, bool bSelectA),
     "A if bSelectA is true, else B.", bSelectA ? A : B)
FUNCTION(FORMULA, SelectName, (name A, name B, bool bPickA), (name ReturnValue),
         "A if bPickA is true, else B.",
         { cy_value_assign(heap, cy_call_type(call, 0), ReturnValue, bPickA ? &A : &B); })
FUNCTION(FORMULA, SelectString, (string A, string B, bool bPickA), (string ReturnValue),
         "A if bPickA is true, else B.",
         { cy_value_assign(heap, cy_call_type(call, 0), ReturnValue, bPickA ? &A : &B); })
FUNCTION(FORMULA, SelectText, (text A, text B, bool bPickA), (text ReturnValue),
         "A if bPickA is true, else B.",
         { cy_value_assign(heap, cy_call_type(call, 0), ReturnValue, bPickA ? &A : &B); })

#define TOPIC_FILE "library/selections.c"
#define TOPIC cy_selection_functions, "KismetMathLibrary", "Selection"
#include "library/table.h"
