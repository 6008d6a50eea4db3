// Faults that nodes raise. They are rows so that every back end can call them by name.
#include "library/declare.h"

FUNCTION(ACTION | FAULTS | CY_FUNCTION_HIDDEN, Select_NoOption, (), (),
         "Warns that a Select has no such option.", {
             cy_fault(call->world, call->site, "no-option", "the index matches none of the Select's options");
         })

#define TOPIC_FILE "library/faults.c"
#define TOPIC cy_fault_functions, "Cyanotype", "Faults"
#include "library/table.h"
