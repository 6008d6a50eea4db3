// Asking what an object implements.
#include "library/declare.h"

FUNCTION(QUERY, DoesImplementInterface, (Object TestObject, Class(Object) Interface), (bool ReturnValue),
         "Whether it is an object whose class implements the interface.", {
             const cy_instance *instance = cy_objects_find(&call->world->objects, TestObject);
             *ReturnValue = instance && Interface && Interface->shape.kind == CY_CLASS_INTERFACE &&
                            cy_class_is_a(instance->cls, Interface);
         })

#define TOPIC_FILE "library/interfaces.c"
#define TOPIC cy_interface_functions, "KismetSystemLibrary", "Interfaces"
#include "library/table.h"
