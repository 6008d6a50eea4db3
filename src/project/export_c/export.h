// A whole project as one C file, for cy_load_program.
#ifndef CY_PROJECT_EXPORT_C_EXPORT_H
#define CY_PROJECT_EXPORT_C_EXPORT_H

#include "project/project.h"

// The project has been built once, without errors and with `generate_c`. `symbol` is a C identifier. False
// when out of memory.
bool cy_project_export_c(const cy_project *project, const char *symbol, cy_text *text);

#endif
