// Values, to Python and back. The world has been entered, and is sealed while a conversion runs Python code.
#ifndef CY_PYTHON_VALUES_H
#define CY_PYTHON_VALUES_H

#include "runtime/held.h"
#include "world.h"

// The attribute of a struct that has its parked members, and that of an object's handle.
#define CY_PY_PARKED "__cy_parked__"
#define CY_PY_HANDLE "_held"

// A copy.
PyObject *cy_py_from_value(cy_py_world *world, const cy_type *type, const void *value);
// A cyanotype.Object, even for one that has been destroyed.
PyObject *cy_py_handle(cy_py_world *world, cy_object object);

// What stands for a struct or enum, as a borrowed tuple: the class, then the names of the struct's
// members or a dict of the enum's members by value.
PyObject *cy_py_class_of(cy_py_world *world, const cy_type *type);

typedef enum cy_py_source {
    CY_PY_GIVEN,    // By the host, to which a destroyed object is an error unless it is inside something
    CY_PY_RETURNED, // By a script's function
    CY_PY_KEPT,     // Since it was read, so it may have an enum's value that has no name
} cy_py_source;

// Replaces a valid value of the field's type. On failure it is still valid, and the exception names the part
// that is wrong, starting from the field's name.
bool cy_py_to_value(cy_py_world *world, const cy_field *field, PyObject *object, cy_py_source source,
                    void *value);

// _core.Held: a value that the world migrates, and whose objects it keeps.
typedef struct cy_py_held {
    PyObject base;
    cy_py_world *world;
    cy_held *held; // Freed with the world's project, if that goes first
} cy_py_held;

// A copy of `value`, or the zero value for NULL.
cy_py_held *cy_py_hold(cy_py_world *world, const cy_type *type, const void *value);
// NULL, with no exception, unless it is a _core.Held of this world.
cy_held *cy_py_held_of(const cy_py_world *world, PyObject *object);

bool cy_py_add_held(PyObject *module);

#endif
