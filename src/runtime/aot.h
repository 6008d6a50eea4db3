// Code that was compiled ahead of time: generated C, as the runtime sees it.
//
// It has no mutable data of its own, so any number of worlds can share it. All that it needs of a world's
// types, functions, sites and constants it reads from its class's links, an array of pointers.
#ifndef CY_RUNTIME_AOT_H
#define CY_RUNTIME_AOT_H

#include "runtime/aot_prelude.h"
#include "runtime/code.h"

// Every world's `services`.
extern const cy_aot_services cy_aot_service_table;

// Points the installed code's functions and resume points at the generated C. `entries` and `links` are in
// the order of the cy_c_source that it came from; the links are copied. Only while no call is running. False
// when out of memory, and then nothing has changed.
bool cy_aot_attach(cy_class_code *code, const cy_aot_class *generated, cy_entry *const *entries,
                   const void *const *links);

#endif
