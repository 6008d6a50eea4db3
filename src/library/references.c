// Naming and converting references. Nothing is ever unloaded, so a soft reference is a plain one.
#include "library/declare.h"

#ifndef LISTING
#include "library/characters.h"

static const cy_instance *find(const cy_call *call, cy_object object) {
    return cy_objects_find(&call->world->objects, object);
}

// These two give the empty string for None.
static void name_object(cy_call *call, cy_string **to, cy_object object) {
    cy_heap *heap = &call->world->heap;
    CY_SET_TO_TEXT(to, if (find(call, object)) cy_object_write_name(call->world, &text, object));
}

static void name_class(cy_heap *heap, cy_string **to, const cy_class *cls) {
    CY_SET_TO_TEXT(to, if (cls) cy_class_write_name(&text, cls));
}
#endif

FUNCTION(QUERY, GetObjectName, (Object Object), (string ReturnValue),
         "Its name, such as `BP_Door_C_0`, or `None`.",
         { CY_SET_TO_TEXT(ReturnValue, cy_object_write_name(call->world, &text, Object)); })
FUNCTION(QUERY, GetDisplayName, (Object Object), (string ReturnValue),
         "Its name, or the empty string for None.", { name_object(call, ReturnValue, Object); })
FUNCTION(FORMULA, GetClassDisplayName, (Class(Object) Class), (string ReturnValue),
         "Its name, such as `BP_Door_C`, or the empty string for None.",
         { name_class(heap, ReturnValue, Class); })

PURE(Object, Conv_InterfaceToObject, (Object Interface), "The object behind an interface reference.",
     Interface)
FUNCTION(QUERY, IsValidInterface, (Object Interface), (bool ReturnValue),
         "Whether it is an object that has not been destroyed.",
         { *ReturnValue = find(call, Interface) != NULL; })

FUNCTION(QUERY, IsValidSoftObjectReference, (Object SoftObjectReference), (bool ReturnValue),
         "Whether it is an object that has not been destroyed.",
         { *ReturnValue = find(call, SoftObjectReference) != NULL; })
FUNCTION(QUERY, EqualEqual_SoftObjectReference, (Object A, Object B), (bool ReturnValue),
         "Whether both are the same object.", { *ReturnValue = find(call, A) == find(call, B); })
FUNCTION(QUERY, NotEqual_SoftObjectReference, (Object A, Object B), (bool ReturnValue),
         "Whether they are different objects.", { *ReturnValue = find(call, A) != find(call, B); })
PURE(Object, Conv_SoftObjectReferenceToObject, (Object SoftObject), "The same object.", SoftObject)
PURE(Object, Conv_ObjectToSoftObjectReference, (Object Object), "The same object.", Object)
FUNCTION(QUERY, Conv_SoftObjectReferenceToString, (Object SoftObjectReference), (string ReturnValue),
         "The object's name, or the empty string for None.",
         { name_object(call, ReturnValue, SoftObjectReference); })

PURE(bool, IsValidSoftClassReference, (Class(Object) SoftClassReference),
     "Whether it is a class, and not None.", SoftClassReference != NULL)
PURE(bool, EqualEqual_SoftClassReference, (Class(Object) A, Class(Object) B),
     "Whether both are the same class.", A == B)
PURE(bool, NotEqual_SoftClassReference, (Class(Object) A, Class(Object) B),
     "Whether they are different classes.", A != B)
PURE(Class(Object), Conv_SoftClassReferenceToClass, (Class(Object) SoftClass), "The same class.", SoftClass)
PURE(Class(Object), Conv_ClassToSoftClassReference, (Class(Object) Class), "The same class.", Class)
FUNCTION(FORMULA, Conv_SoftClassReferenceToString, (Class(Object) SoftClassReference), (string ReturnValue),
         "The class's name, or the empty string for None.",
         { name_class(heap, ReturnValue, SoftClassReference); })

#define TOPIC_FILE "library/references.c"
#define TOPIC cy_reference_functions, "KismetSystemLibrary", "References"
#include "library/table.h"
