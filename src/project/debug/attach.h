// The debugger of cyanotype/debug.h, for a project whose world cy_open need not have made.
#ifndef CY_PROJECT_DEBUG_ATTACH_H
#define CY_PROJECT_DEBUG_ATTACH_H

#include "cyanotype/debug.h"
#include "project/project.h"

// Every later build and reload is for debugging, whatever its options. Nothing is reloaded here, so make it
// before the first build, or force a reload. The project destroys it. NULL when out of memory.
cy_debugger *cy_debugger_create(cy_project *project, const cy_debug_config *config);
// Takes NULL. The code stays as it is until it is next compiled.
void cy_debugger_destroy(cy_debugger *debugger);

#endif
