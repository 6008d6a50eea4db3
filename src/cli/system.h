// What the command asks of the operating system, beyond files.
#ifndef CY_CLI_SYSTEM_H
#define CY_CLI_SYSTEM_H

#include "base/text.h"

// Adds the path of the running program, or nothing if the system does not tell.
void cy_system_executable(cy_text *path);
// Replaces this process with `argv[0]`, found on the PATH. Returns only if it cannot, with an errno value.
int cy_system_become(const char *const *argv);

// An interrupt may end it early.
void cy_system_sleep(double seconds);

// From now on the first Ctrl-C, or request to terminate, is only noted. A second ends the process.
void cy_system_catch_interrupt(void);
bool cy_system_is_interrupted(void);

#endif
