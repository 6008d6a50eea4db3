// Comparing names, objects and classes.
#include "library/declare.h"

#ifndef LISTING
static bool is_same_object(const cy_call *call, cy_object a, cy_object b) {
    return cy_objects_find(&call->world->objects, a) == cy_objects_find(&call->world->objects, b);
}
#endif

PURE(bool, EqualEqual_NameName, (name A, name B), "Whether A equals B, ignoring case." RECOGNISED(SAME_NAME),
     cy_string_equal_folded(A, B))
PURE(bool, NotEqual_NameName, (name A, name B),
     "Whether A differs from B, ignoring case." RECOGNISED(OTHER_NAME), !cy_string_equal_folded(A, B))

FUNCTION(QUERY, EqualEqual_ObjectObject, (Object A, Object B), (bool ReturnValue),
         "Whether both are the same object. A destroyed one equals None.",
         { *ReturnValue = is_same_object(call, A, B); })
FUNCTION(QUERY, NotEqual_ObjectObject, (Object A, Object B), (bool ReturnValue),
         "Whether they are different objects. A destroyed one equals None.",
         { *ReturnValue = !is_same_object(call, A, B); })

PURE(bool, EqualEqual_ClassClass, (Class(Object) A, Class(Object) B), "Whether both are the same class.",
     A == B)
PURE(bool, NotEqual_ClassClass, (Class(Object) A, Class(Object) B), "Whether they are different classes.",
     A != B)

PURE(bool, ClassIsChildOf, (Class(Object) TestClass, Class(Object) ParentClass),
     "Whether TestClass is ParentClass or inherits from it.",
     TestClass &&ParentClass &&cy_class_is_a(TestClass, ParentClass))

#define TOPIC_FILE "library/identities.c"
#define TOPIC cy_identity_functions, "KismetMathLibrary", "Names, objects and classes"
#include "library/table.h"
