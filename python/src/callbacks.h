// Where the core calls Python. `user` is a cy_py_world, whose host does the work.
//
// An exception cannot cross the core. It is kept as the world's failure, and stops the call that is running.
#ifndef CY_PYTHON_CALLBACKS_H
#define CY_PYTHON_CALLBACKS_H

#include "project/loaders.h"
#include "project/reload.h"
#include "world.h"

void cy_py_print(void *user, const char *chars, size_t length);
void cy_py_log(void *user, const cy_diagnostic *diagnostic);
// Runs Python's signal handlers. True if one has raised, as Ctrl-C's does.
bool cy_py_is_interrupted(void *user);
// The native of every script's function.
void cy_py_call_script(cy_call *call);

// scripts.c
bool cy_py_load_script(void *user, cy_loading *loading, const cy_source *source, cy_diagnostics *diagnostics);
void cy_py_hear_reload(void *user, cy_reload_stage stage, const cy_reload_report *report);
// The arguments of cyanotype.ReloadReport.
PyObject *cy_py_report(const cy_reload_report *report);

// Clears the exception that is set, and gives it. It becomes the world's failure if it is the first, or if
// it is one like KeyboardInterrupt, which must get through.
PyObject *cy_py_catch(cy_py_world *world);
// Drops what a callback has returned, or catches what it has raised.
void cy_py_end_callback(cy_py_world *world, PyObject *result);
// The failure, or None. The world no longer has it.
PyObject *cy_py_take_failure(cy_py_world *world);
// After the core has run something: false, with an exception set, if that was stopped or a callback failed.
bool cy_py_check_status(cy_py_world *world, cy_status status);

#endif
