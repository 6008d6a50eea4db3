// _core.World: a world and its project. cyanotype.World keeps one as `_core`.
#ifndef CY_PYTHON_WORLD_H
#define CY_PYTHON_WORLD_H

#include "module.h"
#include "project/project.h"

typedef struct cy_py_world {
    PyObject base;
    cy_py_module *module;
    cy_project *project; // NULL once it has been freed
    PyObject *host;      // The cyanotype.host.Host that is called back
    PyObject *classes;   // What cy_py_class_of has found since the last reload, by the type's address
    PyObject *failure;   // What a callback has raised, until the call that it stopped has unwound
    // Any Python code may let another thread in, or come back here itself.
    unsigned long thread;
    uint32_t entries;
    uint32_t seals;   // Callbacks under way that may read the world, but not change it
    bool is_closed;   // It is freed when the last entry leaves
    bool is_borrowed; // From the command, which frees it
} cy_py_world;

typedef enum cy_py_access {
    CY_PY_READ,
    CY_PY_RUN,   // Runs graphs or changes objects, as a script's function may
    CY_PY_ALONE, // Only while nothing else is under way
} cy_py_access;

// Every use of the project lies between these two. NULL, with an exception set, if `object` is no
// _core.World, is closed, is in use by another thread, or cannot give that access now. `action` is for the
// message: "tick".
cy_py_world *cy_py_world_enter(PyObject *module, PyObject *object, cy_py_access access, const char *action);
// Gives `result`.
PyObject *cy_py_world_leave(cy_py_world *world, PyObject *result);

// Calls a method of the host. Takes the tuple, which may be NULL after an error. PyObject_CallMethod would
// look for the method before it saw that, and so could lose the exception.
PyObject *cy_py_ask_host(const cy_py_world *world, const char *method, PyObject *arguments);

// Raises MemoryError, and leaves the world usable. Gives false.
bool cy_py_out_of_memory(cy_py_world *world);

// It has no project yet.
cy_py_world *cy_py_world_new(PyObject *module, PyObject *host);

bool cy_py_add_world(PyObject *module);

#endif
