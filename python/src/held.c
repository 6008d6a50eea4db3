#include "values.h"

cy_py_held *cy_py_hold(cy_py_world *world, const cy_type *type, const void *value) {
    cy_py_held *self = (cy_py_held *)PyType_GenericAlloc(world->module->held_type, 0);
    if (!self)
        return NULL;
    self->world = (cy_py_world *)Py_NewRef((PyObject *)world);
    self->held = cy_held_create(world->project->world, type, value);
    if (self->held)
        return self;
    Py_DECREF(self);
    cy_py_out_of_memory(world);
    return NULL;
}

cy_held *cy_py_held_of(const cy_py_world *world, PyObject *object) {
    const cy_py_held *self = (cy_py_held *)object;
    return Py_IS_TYPE(object, world->module->held_type) && self->world == world ? self->held : NULL;
}

// There is nothing to clear: every cycle through a held value goes through its world's host too.
static int visit_held(PyObject *self, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((cy_py_held *)self)->world);
    return 0;
}

static void free_held(PyObject *object) {
    cy_py_held *self = (cy_py_held *)object;
    PyObject_GC_UnTrack(object);
    if (self->held && self->world->project)
        cy_held_destroy(self->world->project->world, self->held);
    Py_DECREF(self->world);
    cy_py_free(object);
}

// Python cannot change one, so deep copies of a struct share it.
static PyObject *share(PyObject *self, PyObject *memo) {
    (void)memo;
    return Py_NewRef(self);
}

bool cy_py_add_held(PyObject *module) {
    static const PyMethodDef METHODS[] = {{"__deepcopy__", share, METH_O, NULL}, {0}};
    PyType_Slot slots[] = {{Py_tp_traverse, CY_PY_SLOT(visit_held)},
                           {Py_tp_dealloc, CY_PY_SLOT(free_held)},
                           {Py_tp_methods, (void *)METHODS},
                           {0}};
    cy_py_module *state = PyModule_GetState(module);
    state->held_type = cy_py_add_type(module, "cyanotype._core.Held", sizeof(cy_py_held), slots);
    return state->held_type != NULL;
}
