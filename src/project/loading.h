// What the public functions that load have in common.
#ifndef CY_PROJECT_LOADING_H
#define CY_PROJECT_LOADING_H

#include "project/project.h"

// The world's own, made on first use. NULL after reporting that memory has run out.
cy_project *cy_project_of(cy_world *world);
// Logs the project's diagnostics, and forgets them. Gives `status`, that of the work, unless memory ran out.
cy_status cy_project_conclude(cy_project *project, cy_status status);

#endif
