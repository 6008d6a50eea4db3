// What goes wrong at run time. The interpreter, natives and generated code all report through here.
#ifndef CY_RUNTIME_FAULTS_H
#define CY_RUNTIME_FAULTS_H

#include "runtime/world.h"

// Hands one diagnostic to the host. `site` may be NULL.
void cy_log(cy_world *world, cy_severity severity, const cy_site *site, const char *code,
            const char *message);

// A warning, after which the run goes on. Only the first with this site and code is logged; the rest are
// counted. `site` may be NULL, and `code` must be static.
CY_COLD void cy_fault(cy_world *world, const cy_site *site, const char *code, const char *format, ...)
    CY_PRINTF(4, 5);
// `what` names the variable or function.
CY_COLD void cy_fault_none(cy_world *world, const cy_site *site, const char *what);
CY_COLD void cy_fault_index(cy_world *world, const cy_site *site, int32_t index, int32_t length);
// `message` is that of the intrinsic's row.
CY_COLD void cy_fault_zero_divisor(cy_world *world, const cy_site *site, const char *message);
// Logs how often each fault has been repeated since the last time that this was called.
void cy_faults_log_repeats(cy_world *world);
// Logs those repeats, and then treats every fault as new.
void cy_faults_forget(cy_world *world);

// An error, which sets world->status and so stops the whole call from the host. Only the first is logged.
CY_COLD void cy_stop(cy_world *world, const cy_site *site, const char *code, const char *format, ...)
    CY_PRINTF(4, 5);
CY_COLD void cy_stop_loop_limit(cy_world *world, const cy_site *site);
CY_COLD void cy_stop_depth_limit(cy_world *world, const cy_site *site, const cy_function *callee);
CY_COLD void cy_stop_out_of_memory(cy_world *world, const cy_site *site);

#endif
