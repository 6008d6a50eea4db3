// cyanotype._core, written against CPython's stable ABI. Only the package uses it.
//
// What is built with a later CPython's headers must run on 3.11 too. That rules out `#` in formats, which
// 3.13's headers give to functions that older ones refuse it in, and Py_RETURN_NONE, which in 3.12's takes no
// reference.
#ifndef CY_PYTHON_MODULE_H
#define CY_PYTHON_MODULE_H

#ifndef Py_LIMITED_API
#define Py_LIMITED_API 0x030B0000
#endif
#include <Python.h>

#include "base/diagnostics.h"

#include <string.h>

// What each import of the module has for itself.
typedef struct cy_py_module {
    PyTypeObject *world_type, *held_type;
    PyObject *error; // cyanotype.Error
} cy_py_module;

// A function, as the `void *` that a slot takes. ISO C has no cast for that.
#define CY_PY_SLOT(function) ((void *)(uintptr_t)(function)) // NOLINT(performance-no-int-to-ptr)

// For objects that the garbage collector knows, and that only the module makes. NULL after an error.
PyTypeObject *cy_py_add_type(PyObject *module, const char *name, int size, PyType_Slot *slots);
// Frees an object of one of the module's types, at the end of its tp_dealloc.
void cy_py_free(PyObject *object);

// None for NULL. Bytes that are not UTF-8, as a path may have, are escaped as os.fsdecode does.
PyObject *cy_py_string(const char *string);
// The UTF-8 of a str, which owns it. NULL after an error, such as a NUL that would cut it short.
const char *cy_py_name(PyObject *string);
// A list of str.
PyObject *cy_py_strings(const char *const *strings, size_t count);
// Takes `item`, which may be NULL after an error. On failure it drops the list, and leaves NULL there.
void cy_py_append(PyObject **list, PyObject *item);

// The arguments of cyanotype.Diagnostic, as a tuple; and a list of those.
PyObject *cy_py_diagnostic(const cy_diagnostic *diagnostic);
PyObject *cy_py_diagnostics(const cy_diagnostics *diagnostics);

// The module's functions, by the file that has them.
extern const PyMethodDef cy_py_world_functions[], cy_py_object_functions[], cy_py_program_functions[],
    cy_py_command_functions[];

#endif
