#include "callbacks.h"
#include "cli/cli.h"
#include "library/library.h"
#include "runtime/faults.h"

static void free_project(cy_py_world *world) {
    cy_project *project = world->project;
    world->project = NULL;
    if (project && !world->is_borrowed)
        cy_project_close(project);
}

static const char *obstacle_to(const cy_py_world *world, cy_py_access access) {
    if (world->is_closed || !world->project)
        return "the world is closed";
    if (world->entries && world->thread != PyThread_get_thread_ident())
        return "another thread is using the world";
    if (access != CY_PY_READ && world->seals)
        return "the world can only be read while it prints, logs, loads or reloads, or during a batch of edits";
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

PyObject *cy_py_ask_host(const cy_py_world *world, const char *method, PyObject *arguments) {
    PyObject *function = arguments ? PyObject_GetAttrString(world->host, method) : NULL;
    PyObject *result = function ? PyObject_CallObject(function, arguments) : NULL;
    Py_XDECREF(function);
    Py_XDECREF(arguments);
    return result;
}

bool cy_py_out_of_memory(cy_py_world *world) {
    world->project->world->heap.failed = false;
    PyErr_SetString(PyExc_MemoryError, "the world is out of memory");
    return false;
}

cy_py_world *cy_py_world_new(PyObject *module, PyObject *host) {
    cy_py_module *state = PyModule_GetState(module);
    cy_py_world *world = (cy_py_world *)PyType_GenericAlloc(state->world_type, 0);
    if (!world)
        return NULL;
    world->module = state;
    world->host = Py_NewRef(host);
    world->classes = PyDict_New();
    if (!world->classes || PyObject_SetAttrString(host, "core", (PyObject *)world) < 0)
        Py_CLEAR(world);
    return world;
}

static bool open_project(cy_py_world *world, const cy_world_config *config) {
    cy_world *runtime = cy_world_create(config);
    world->project = runtime && cy_library_register(runtime->registry) ? cy_project_create(runtime) : NULL;
    if (!world->project)
        cy_world_destroy(runtime);
    return world->project &&
           cy_cli_add_script_loaders(world->project,
                                     &(cy_loader){.load = cy_py_load_script, .user = world}) &&
           cy_project_add_listener(world->project, cy_py_hear_reload, world);
}

static PyObject *create_world(PyObject *module, PyObject *args) {
    PyObject *host;
    unsigned long long seed;
    long long max_loops;
    int max_depth, stub;
    Py_ssize_t max_memory;
    cy_py_world *world =
        PyArg_ParseTuple(args, "OKLinp", &host, &seed, &max_loops, &max_depth, &max_memory, &stub)
            ? cy_py_world_new(module, host)
            : NULL;
    if (!world)
        return NULL;
    const cy_world_config config = {.print = cy_py_print,
                                    .log = cy_py_log,
                                    .interrupt = cy_py_is_interrupted,
                                    .user = world,
                                    .max_memory = (size_t)max_memory,
                                    .max_loops = max_loops,
                                    .max_depth = (uint32_t)max_depth,
                                    .seed = seed,
                                    .stub_externals = stub};
    if (open_project(world, &config))
        return (PyObject *)world;
    Py_DECREF(world);
    return PyErr_NoMemory();
}

static PyObject *close_world(PyObject *module, PyObject *self) {
    cy_py_world *world = cy_py_world_enter(module, self, CY_PY_READ, "close");
    if (!world)
        return NULL;
    cy_world *runtime = world->project->world;
    bool is_done = true;
    if (world->entries == 1) {
        cy_faults_log_repeats(runtime);
        is_done = cy_py_check_status(world, CY_OK);
    } else if (runtime->is_running) {
        runtime->status = cy_first_failure(runtime->status, CY_STOPPED);
    }
    world->is_closed = true;
    return cy_py_world_leave(world, is_done ? Py_NewRef(Py_None) : NULL);
}

static PyObject *tick(PyObject *module, PyObject *args) {
    PyObject *self;
    double seconds;
    cy_py_world *world = PyArg_ParseTuple(args, "Od", &self, &seconds)
                             ? cy_py_world_enter(module, self, CY_PY_ALONE, "tick")
                             : NULL;
    if (!world)
        return NULL;
    bool is_done = cy_py_check_status(world, cy_world_tick(world->project->world, seconds));
    return cy_py_world_leave(world, is_done ? Py_NewRef(Py_None) : NULL);
}

// The time, whether anything is waiting, the memory in use, and whether a call of this thread is under way.
static PyObject *world_state(PyObject *module, PyObject *self) {
    cy_py_world *world = cy_py_world_enter(module, self, CY_PY_READ, "use the world");
    if (!world)
        return NULL;
    const cy_world *runtime = world->project->world;
    return cy_py_world_leave(
        world, Py_BuildValue("dNnN", runtime->time, PyBool_FromLong(cy_world_is_waiting(runtime)),
                             (Py_ssize_t)runtime->heap.used, PyBool_FromLong(world->entries > 1)));
}

static PyObject *is_open(PyObject *module, PyObject *self) {
    const cy_py_module *state = PyModule_GetState(module);
    const cy_py_world *world = (cy_py_world *)self;
    return PyBool_FromLong(Py_IS_TYPE(self, state->world_type) && world->project && !world->is_closed);
}

const PyMethodDef cy_py_world_functions[] = {
    {"is_open", is_open, METH_O, NULL},         {"create_world", create_world, METH_VARARGS, NULL},
    {"close_world", close_world, METH_O, NULL}, {"tick", tick, METH_VARARGS, NULL},
    {"world_state", world_state, METH_O, NULL}, {0},
};

static int visit_world(PyObject *self, visitproc visit, void *arg) {
    const cy_py_world *world = (cy_py_world *)self;
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(world->host);
    Py_VISIT(world->classes);
    Py_VISIT(world->failure);
    return 0;
}

static int clear_world(PyObject *self) {
    cy_py_world *world = (cy_py_world *)self;
    free_project(world);
    Py_CLEAR(world->host);
    Py_CLEAR(world->classes);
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
    cy_py_module *state = PyModule_GetState(module);
    state->world_type = cy_py_add_type(module, "cyanotype._core.World", sizeof(cy_py_world), slots);
    return state->world_type != NULL;
}
