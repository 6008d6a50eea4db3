#include "world.h"

static void free_project(cy_py_world *world) {
    cy_project *project = world->project;
    world->project = NULL;
    if (!project || world->is_borrowed)
        return;
    cy_world *runtime = project->world;
    cy_project_destroy(project);
    cy_world_destroy(runtime);
}

static const char *obstacle_to(const cy_py_world *world, cy_py_access access) {
    if (world->is_closed || !world->project)
        return "the world is closed";
    if (world->entries && world->thread != PyThread_get_thread_ident())
        return "another thread is using the world";
    if (access != CY_PY_READ && world->seals)
        return "the world can only be read while it prints, logs, loads or reloads";
    if (access == CY_PY_ALONE && world->entries)
        return "one of the world's calls is running";
    return NULL;
}

cy_py_world *cy_py_world_enter(PyObject *module, PyObject *object, cy_py_access access, const char *action) {
    const cy_py_module *state = PyModule_GetState(module);
    if (!Py_IS_TYPE(object, state->world_type)) {
        PyErr_Format(PyExc_TypeError, "cannot %s: %R is not a world", action, object);
        return NULL;
    }
    cy_py_world *world = (cy_py_world *)object;
    const char *obstacle = obstacle_to(world, access);
    if (obstacle) {
        PyErr_Format(state->error, "cannot %s: %s", action, obstacle);
        return NULL;
    }
    world->thread = PyThread_get_thread_ident();
    world->entries++;
    return world;
}

PyObject *cy_py_world_leave(cy_py_world *world, PyObject *result) {
    if (--world->entries == 0 && world->is_closed)
        free_project(world);
    return result;
}

static int visit_world(PyObject *self, visitproc visit, void *arg) {
    const cy_py_world *world = (cy_py_world *)self;
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(world->host);
    Py_VISIT(world->failure);
    return 0;
}

static int clear_world(PyObject *self) {
    cy_py_world *world = (cy_py_world *)self;
    free_project(world);
    Py_CLEAR(world->host);
    Py_CLEAR(world->failure);
    return 0;
}

static void free_world(PyObject *self) {
    PyObject_GC_UnTrack(self);
    clear_world(self);
    cy_py_free(self);
}

bool cy_py_add_world(PyObject *module) {
    PyType_Slot slots[] = {{Py_tp_traverse, CY_PY_SLOT(visit_world)},
                           {Py_tp_clear, CY_PY_SLOT(clear_world)},
                           {Py_tp_dealloc, CY_PY_SLOT(free_world)},
                           {0}};
    PyType_Spec spec = {"cyanotype._core.World", sizeof(cy_py_world), 0,
                        Py_TPFLAGS_DEFAULT | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};
    cy_py_module *state = PyModule_GetState(module);
    state->world_type = (PyTypeObject *)PyType_FromModuleAndSpec(module, &spec, NULL);
    return state->world_type && PyModule_AddType(module, state->world_type) == 0;
}
