// The loader of scripts, and the listener that keeps Python in step with a reload.
#include "callbacks.h"

// Loading

static bool add_document(cy_py_world *world, cy_loading *loading, PyObject *text) {
    Py_ssize_t size;
    const char *json = PyUnicode_AsUTF8AndSize(text, &size);
    return json && cy_loading_add_json(loading, json, (size_t)size, cy_py_call_script, world);
}

static bool add_dependencies(cy_loading *loading, PyObject *dependencies) {
    bool is_sound = true;
    for (Py_ssize_t i = 0; is_sound && i < PyList_Size(dependencies); i++) {
        const char *path = PyBytes_AsString(PyList_GetItem(dependencies, i));
        is_sound = path && cy_loading_depends_on(loading, path);
    }
    return is_sound;
}

static bool add_parts(cy_py_world *world, cy_loading *loading, PyObject *documents, PyObject *dependencies) {
    bool is_sound = add_dependencies(loading, dependencies);
    for (Py_ssize_t i = 0; is_sound && i < PyList_Size(documents); i++)
        is_sound = add_document(world, loading, PyList_GetItem(documents, i));
    return is_sound;
}

static void report_exception(cy_py_world *world, cy_loading *loading, const cy_source *source,
                             cy_diagnostics *diagnostics) {
    PyObject *exception = cy_py_catch(world); // Before anything else is asked of Python
    PyObject *account = cy_py_ask_host(
        world, "explain_script", Py_BuildValue("NN", exception, PyUnicode_DecodeFSDefault(source->file)));
    const char *code = "script-exception", *message = "the script could not be run";
    cy_place place = {.file = source->file};
    PyObject *dependencies;
    if (account && PyArg_ParseTuple(account, "ssyIO!", &code, &message, &place.file, &place.line,
                                    &PyList_Type, &dependencies))
        add_dependencies(loading, dependencies); // The fault may be mended in any of them
    if (PyErr_Occurred())
        Py_XDECREF(cy_py_catch(world));
    cy_report(diagnostics, CY_ERROR, code, place, "%s", message);
    Py_XDECREF(account);
}

bool cy_py_load_script(void *user, cy_loading *loading, const cy_source *source,
                       cy_diagnostics *diagnostics) {
    cy_py_world *world = user;
    world->seals++;
    PyObject *bytes = PyBytes_FromStringAndSize(source->bytes, (Py_ssize_t)source->size);
    PyObject *parts =
        bytes ? cy_py_ask_host(world, "load_script",
                               Py_BuildValue("NN", PyUnicode_DecodeFSDefault(source->file), bytes))
              : NULL;
    PyObject *documents, *dependencies;
    bool is_loaded = parts &&
                     PyArg_ParseTuple(parts, "O!O!", &PyList_Type, &documents, &PyList_Type, &dependencies) &&
                     add_parts(world, loading, documents, dependencies);
    if (PyErr_Occurred())
        report_exception(world, loading, source, diagnostics);
    Py_XDECREF(parts);
    world->seals--;
    return is_loaded;
}

// Reloading

static PyObject *from_names(const cy_names *names) {
    return cy_py_strings(names->items, names->count);
}

PyObject *cy_py_report(const cy_reload_report *report) {
    return Py_BuildValue("NNNNNnnnn", from_names(&report->changed_files), from_names(&report->changed_types),
                         from_names(&report->recompiled), from_names(&report->parked),
                         from_names(&report->needs_saving), (Py_ssize_t)report->rebuilt_nodes,
                         (Py_ssize_t)report->migrated_objects, (Py_ssize_t)report->migrated_values,
                         (Py_ssize_t)report->cancelled_waits);
}

void cy_py_hear_reload(void *user, cy_reload_stage stage, const cy_reload_report *report) {
    cy_py_world *world = user;
    const char *method = stage == CY_RELOAD_BEFORE  ? "before_reload"
                         : stage == CY_RELOAD_AFTER ? "after_reload"
                                                    : "abandon_reload";
    world->seals++;
    if (stage == CY_RELOAD_AFTER)
        PyDict_Clear(world->classes);
    cy_py_end_callback(world, cy_py_ask_host(world, method, Py_BuildValue("(N)", cy_py_report(report))));
    world->seals--;
}
