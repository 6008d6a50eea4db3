// The `cyano` command, able to load scripts.
#include "callbacks.h"
#include "cli/cli_main.h"

#include <stdio.h>

typedef struct command {
    PyObject *module;
    cy_heap heap;
    cy_table worlds;   // By project: an editor has one for its documents, and another that plays
    PyObject *failure; // Such as a script's SystemExit
} command;

static void detach(void *user, cy_project *project) {
    command *run = user;
    cy_py_world *world = cy_table_get(&run->worlds, cy_key_of_pointer(project));
    if (!world)
        return;
    cy_table_remove(&run->worlds, cy_key_of_pointer(project));
    world->project = NULL;
    if (!run->failure && world->failure)
        run->failure = cy_py_take_failure(world);
    Py_DECREF(world);
}

static cy_py_world *attach(command *run, cy_project *project) {
    PyObject *hosts = PyImport_ImportModule("cyanotype.host");
    PyObject *host = hosts ? PyObject_CallMethod(hosts, "Host", NULL) : NULL;
    cy_py_world *world = host ? cy_py_world_new(run->module, host) : NULL;
    Py_XDECREF(hosts);
    Py_XDECREF(host);
    if (!world) {
        PyErr_Print();
        return NULL;
    }
    if (!cy_table_put(&run->heap, &run->worlds, cy_key_of_pointer(project), world)) {
        Py_DECREF(world);
        return NULL;
    }
    world->project = project;
    world->is_borrowed = true;
    world->thread = PyThread_get_thread_ident();
    world->entries = 1;
    return cy_project_add_listener(project, cy_py_hear_reload, world) ? world : NULL;
}

static bool load_script(void *user, cy_loading *loading, const cy_source *source,
                        cy_diagnostics *diagnostics) {
    command *run = user;
    cy_project *project = cy_loading_project(loading);
    cy_py_world *world = cy_table_get(&run->worlds, cy_key_of_pointer(project));
    world = world ? world : attach(run, project);
    if (!world) {
        cy_report_out_of_memory(diagnostics, (cy_place){.file = source->file});
        return false;
    }
    (void)fflush(stdout);
    return cy_py_load_script(world, loading, source, diagnostics);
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
    cy_table_free(&run.heap, &run.worlds);
    PyMem_Free((void *)argv);
    Py_DECREF(list);
    if (!run.failure)
        return PyLong_FromLong(code);
    PyErr_SetObject((PyObject *)Py_TYPE(run.failure), run.failure);
    Py_DECREF(run.failure);
    return NULL;
}

const PyMethodDef cy_py_command_functions[] = {{"main", run_command, METH_O, NULL}, {0}};
