#include "callbacks.h"

#include "runtime/call.h"
#include "runtime/faults.h"
#include "values.h"

#include <stdio.h>

static bool is_urgent(PyObject *exception) {
    return exception && !PyErr_GivenExceptionMatches(exception, PyExc_Exception);
}

PyObject *cy_py_catch(cy_py_world *world) {
    PyObject *kind, *exception, *traceback;
    PyErr_Fetch(&kind, &exception, &traceback);
    PyErr_NormalizeException(&kind, &exception, &traceback);
    if (traceback)
        PyException_SetTraceback(exception, traceback);
    Py_XDECREF(kind);
    Py_XDECREF(traceback);
    // The command prints the others, and has nobody to raise them to.
    if (is_urgent(exception) ? !is_urgent(world->failure) : !world->failure && !world->is_borrowed) {
        PyObject *earlier = world->failure;
        world->failure = Py_XNewRef(exception);
        Py_XDECREF(earlier);
    }
    return exception;
}

void cy_py_end_callback(cy_py_world *world, PyObject *result) {
    Py_XDECREF(result ? result : cy_py_catch(world));
}

PyObject *cy_py_take_failure(cy_py_world *world) {
    PyObject *failure = world->failure ? world->failure : Py_NewRef(Py_None);
    world->failure = NULL;
    return failure;
}

bool cy_py_check_status(cy_py_world *world, cy_status status) {
    if (status == CY_OK && !world->failure)
        return true;
    // The calls around this one stop too, for the same cause.
    bool is_outermost = world->entries == 1;
    PyObject *failure =
        is_outermost ? cy_py_take_failure(world) : Py_NewRef(world->failure ? world->failure : Py_None);
    Py_XDECREF(cy_py_ask_host(world, "raise_stop", Py_BuildValue("Ni", failure, is_outermost)));
    return false;
}

// Once the world is closed or interrupted, the rest of a tick's calls end as soon as they need Python.
static bool may_call_back(cy_py_world *world) {
    cy_world *runtime = world->project->world;
    if (!world->is_closed && !is_urgent(world->failure))
        return true;
    runtime->status = cy_first_failure(runtime->status, CY_STOPPED);
    return false;
}

// Takes the argument. The core does not expect its objects to change while it prints or logs.
static void tell_host(cy_py_world *world, const char *method, PyObject *argument) {
    world->seals++;
    PyObject *result = cy_py_ask_host(world, method, Py_BuildValue("(N)", argument));
    cy_world *runtime = world->project->world;
    if (!result)
        runtime->status = cy_first_failure(runtime->status, CY_STOPPED);
    cy_py_end_callback(world, result);
    world->seals--;
}

void cy_py_print(void *user, const char *chars, size_t length) {
    if (may_call_back(user))
        tell_host(user, "on_print", PyUnicode_DecodeUTF8(chars, (Py_ssize_t)length, "replace"));
}

void cy_py_log(void *user, const cy_diagnostic *diagnostic) {
    if (may_call_back(user))
        tell_host(user, "log", cy_py_diagnostic(diagnostic));
}

bool cy_py_is_interrupted(void *user) {
    cy_py_world *world = user;
    world->seals++;
    bool has_raised = PyErr_CheckSignals() < 0;
    if (has_raised)
        Py_XDECREF(cy_py_catch(world));
    world->seals--;
    return has_raised || world->is_closed || is_urgent(world->failure);
}

// Scripts' functions

static PyObject *read_inputs(cy_py_world *world, const cy_call *call) {
    PyObject *inputs = PyList_New(0);
    for (uint32_t i = 0; inputs && i < call->function->input_count; i++)
        cy_py_append(&inputs, cy_py_from_value(world, cy_call_type(call, i), call->arguments[i]));
    return inputs;
}

static bool write_outputs(cy_py_world *world, const cy_call *call, PyObject *result) {
    const cy_function *function = call->function;
    uint32_t first = function->input_count, count = function->parameter_count - first;
    if (count > 1 && (!PyTuple_Check(result) || PyTuple_Size(result) != count)) {
        PyErr_Format(PyExc_TypeError, "%s must return a tuple of %u values, not %R", function->name, count,
                     result);
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        if (!cy_py_to_value(world, &function->parameters[first + i],
                            count > 1 ? PyTuple_GetItem(result, i) : result, CY_PY_RETURNED,
                            call->arguments[first + i]))
            return false;
    return true;
}

static void stop_for_exception(cy_py_world *world, const cy_call *call) {
    PyObject *exception = cy_py_catch(world);
    // If a call inside this one was stopped, that has been reported.
    if (may_call_back(world) && call->world->status == CY_OK) {
        PyObject *text = cy_py_ask_host(world, "explain", Py_BuildValue("(O)", exception));
        const char *chars = text ? PyUnicode_AsUTF8AndSize(text, NULL) : NULL;
        if (!chars)
            Py_XDECREF(cy_py_catch(world));
        cy_stop(call->world, call->site, "script-exception", "%s raised %s", call->function->name,
                chars ? chars : "an exception");
        Py_XDECREF(text);
    }
    Py_XDECREF(exception);
}

void cy_py_call_script(cy_call *call) {
    const cy_function *function = call->function;
    cy_py_world *world = function->user;
    if (!may_call_back(world))
        return;
    // The command's output and Python's have a buffer each, and must stay in order.
    if (world->is_borrowed)
        (void)fflush(stdout);
    PyObject *result = cy_py_ask_host(
        world, "run", Py_BuildValue("ssN", function->owner, function->name, read_inputs(world, call)));
    if (!result || !write_outputs(world, call, result))
        stop_for_exception(world, call);
    Py_XDECREF(result);
}
