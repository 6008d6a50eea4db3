// Logic. Every input has been worked out before these run, so none of them short-circuits.
#include "library/declare.h"

INTRINSIC(NOT, bool, Not_PreBool, (bool A), "The opposite of A.")
INTRINSIC(AND, bool, BooleanAND, (bool A, bool B), "Whether both are true.")
INTRINSIC(OR, bool, BooleanOR, (bool A, bool B), "Whether either is true.")
PURE(bool, BooleanNAND, (bool A, bool B), "Whether either is false.", !(A && B))
PURE(bool, BooleanNOR, (bool A, bool B), "Whether both are false.", !(A || B))
PURE(bool, BooleanXOR, (bool A, bool B), "Whether exactly one is true.", A != B)
PURE(bool, EqualEqual_BoolBool, (bool A, bool B), "Whether A equals B.", A == B)
PURE(bool, NotEqual_BoolBool, (bool A, bool B), "Whether A differs from B.", A != B)

#define TOPIC_FILE "library/booleans.c"
#define TOPIC cy_boolean_functions, "KismetMathLibrary", "Booleans"
#include "library/table.h"
