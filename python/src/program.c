// Loading and reloading a world's program, and carrying Python's structs across a reload.
#include "callbacks.h"
#include "project/native/builder.h"
#include "values.h"

// Whether it worked, the diagnostics, the report, and what a script or listener raised.
static PyObject *outcome(cy_py_world *world, bool succeeded) {
    world->project->world->heap.failed = false;
    return Py_BuildValue("NNNN", PyBool_FromLong(succeeded), cy_py_diagnostics(&world->project->diagnostics),
                         cy_py_report(cy_project_last_report(world->project)), cy_py_take_failure(world));
}

static bool load_paths(cy_project *project, PyObject *paths) {
    bool is_loaded = true;
    for (Py_ssize_t i = 0; i < PyList_Size(paths); i++)
        is_loaded &= cy_project_load(project, PyBytes_AsString(PyList_GetItem(paths, i)));
    return is_loaded;
}

static PyObject *load(PyObject *module, PyObject *args) {
    PyObject *self, *paths;
    cy_py_world *world = PyArg_ParseTuple(args, "OO!", &self, &PyList_Type, &paths)
                             ? cy_py_world_enter(module, self, CY_PY_ALONE, "load")
                             : NULL;
    if (!world)
        return NULL;
    cy_project *project = world->project;
    cy_diagnostics_free(&project->diagnostics);
    cy_compile_options options = project->options;
    bool is_built = load_paths(project, paths) && cy_project_build(project, &options);
    if (!is_built)
        cy_project_forget_unbuilt(project);
    return cy_py_world_leave(world, outcome(world, is_built));
}

static PyObject *reload(PyObject *module, PyObject *args) {
    PyObject *self;
    int force, purge;
    cy_py_world *world = PyArg_ParseTuple(args, "Opp", &self, &force, &purge)
                             ? cy_py_world_enter(module, self, CY_PY_ALONE, "reload")
                             : NULL;
    if (!world)
        return NULL;
    cy_reload_status status = cy_project_reload(world->project, (cy_reload_options){force, purge});
    return cy_py_world_leave(world, outcome(world, status != CY_RELOAD_FAILED));
}

static PyObject *use_native_code(PyObject *module, PyObject *self) {
    cy_py_world *world = cy_py_world_enter(module, self, CY_PY_ALONE, "use_native_code");
    return world ? cy_py_world_leave(world, outcome(world, cy_builder_start(world->project))) : NULL;
}

static const cy_type *find_type(const cy_py_world *world, const char *name) {
    const cy_type *type = cy_registry_find_type(world->project->world->registry, name);
    if (!type)
        PyErr_Format(PyExc_KeyError, "there is no struct or enum called '%s'", name);
    return type;
}

static PyObject *find_class(PyObject *module, PyObject *args) {
    PyObject *self;
    const char *name;
    cy_py_world *world = PyArg_ParseTuple(args, "Os", &self, &name)
                             ? cy_py_world_enter(module, self, CY_PY_READ, "look for a type")
                             : NULL;
    if (!world)
        return NULL;
    const cy_type *type = find_type(world, name);
    PyObject *entry = type ? cy_py_class_of(world, type) : NULL;
    return cy_py_world_leave(world, entry ? Py_XNewRef(PyTuple_GetItem(entry, 0)) : NULL);
}

static PyObject *hold_struct(PyObject *module, PyObject *args) {
    PyObject *self, *object;
    const char *name;
    cy_py_world *world = PyArg_ParseTuple(args, "OsO", &self, &name, &object)
                             ? cy_py_world_enter(module, self, CY_PY_READ, "hold a value")
                             : NULL;
    if (!world)
        return NULL;
    const cy_type *type = find_type(world, name);
    cy_py_held *kept = type ? cy_py_hold(world, type, NULL) : NULL;
    if (kept && !cy_py_to_value(world, &(cy_field){.name = name, .type = type}, object, CY_PY_KEPT,
                                kept->held->value))
        Py_CLEAR(kept);
    return cy_py_world_leave(world, (PyObject *)kept);
}

static PyObject *read_held(PyObject *module, PyObject *args) {
    PyObject *self, *object;
    cy_py_world *world = PyArg_ParseTuple(args, "OO", &self, &object)
                             ? cy_py_world_enter(module, self, CY_PY_READ, "read a held value")
                             : NULL;
    if (!world)
        return NULL;
    const cy_held *held = cy_py_held_of(world, object);
    return cy_py_world_leave(world,
                             held ? cy_py_from_value(world, held->type, held->value)
                                  : PyErr_Format(PyExc_TypeError, "this world does not hold %R", object));
}

const PyMethodDef cy_py_program_functions[] = {
    {"load", load, METH_VARARGS, NULL},
    {"reload", reload, METH_VARARGS, NULL},
    {"use_native_code", use_native_code, METH_O, NULL},
    {"find_class", find_class, METH_VARARGS, NULL},
    {"hold_struct", hold_struct, METH_VARARGS, NULL},
    {"read_held", read_held, METH_VARARGS, NULL},
    {0},
};
