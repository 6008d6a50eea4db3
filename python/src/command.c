// The `cyano` command, able to load scripts.
#include "callbacks.h"
#include "cli/cli_main.h"

#include <stdio.h>

typedef struct command {
    PyObject *module;
    cy_py_world *world; // Stands for the project that the command has open
    PyObject *failure;  // Such as a script's SystemExit
} command;

static void detach(void *user) {
    command *run = user;
    cy_py_world *world = run->world;
    run->world = NULL;
    if (!world)
        return;
    world->project = NULL;
    if (!run->failure && world->failure)
        run->failure = cy_py_take_failure(world);
    Py_DECREF(world);
}

static bool attach(command *run, cy_project *project) {
    PyObject *hosts = PyImport_ImportModule("cyanotype.host");
    PyObject *host = hosts ? PyObject_CallMethod(hosts, "Host", NULL) : NULL;
    cy_py_world *world = host ? cy_py_world_new(run->module, host) : NULL;
    Py_XDECREF(hosts);
    Py_XDECREF(host);
    if (!world) {
        PyErr_Print();
        return false;
    }
    world->project = project;
    world->is_borrowed = true;
    world->thread = PyThread_get_thread_ident();
    world->entries = 1;
    run->world = world;
    return cy_project_add_listener(project, cy_py_hear_reload, world);
}

static bool load_script(void *user, cy_loading *loading, const cy_source *source,
                        cy_diagnostics *diagnostics) {
    command *run = user;
    if (!run->world && !attach(run, cy_loading_project(loading))) {
        cy_report_out_of_memory(diagnostics, (cy_place){.file = source->file});
        return false;
    }
    (void)fflush(stdout);
    return cy_py_load_script(run->world, loading, source, diagnostics);
}

// The list of bytes owns the strings. NULL after an error.
static char **borrow_arguments(PyObject *list) {
    Py_ssize_t count = PyList_Size(list);
    char **argv = count < 0 ? NULL : (char **)PyMem_Calloc((size_t)count + 1, sizeof *argv);
    if (!argv && count >= 0)
        PyErr_NoMemory();
    for (Py_ssize_t i = 0; argv && i < count; i++)
        argv[i] = PyBytes_AsString(PyList_GetItem(list, i));
    return argv;
}

static PyObject *encode_arguments(PyObject *given) {
    PyObject *items = PySequence_List(given), *list = items ? PyList_New(0) : NULL;
    for (Py_ssize_t i = 0; list && i < PyList_Size(items); i++) {
        PyObject *bytes = NULL;
        cy_py_append(&list, PyUnicode_FSConverter(PyList_GetItem(items, i), (void *)&bytes) ? bytes : NULL);
    }
    Py_XDECREF(items);
    return list;
}

static PyObject *run_command(PyObject *module, PyObject *given) {
    PyObject *list = encode_arguments(given);
    char **argv = list ? borrow_arguments(list) : NULL;
    if (!argv) {
        Py_XDECREF(list);
        return NULL;
    }
    command run = {module};
    int code = cy_cli_main((int)PyList_Size(list), argv,
                           &(cy_loader){.load = load_script, .close = detach, .user = &run});
    PyMem_Free((void *)argv);
    Py_DECREF(list);
    if (!run.failure)
        return PyLong_FromLong(code);
    PyErr_SetObject((PyObject *)Py_TYPE(run.failure), run.failure);
    Py_DECREF(run.failure);
    return NULL;
}

const PyMethodDef cy_py_command_functions[] = {{"main", run_command, METH_O, NULL}, {0}};
