// A *.host.json file, as cy_export writes it. docs/externals.md has the format.
#ifndef CY_PROJECT_HOST_FILE_H
#define CY_PROJECT_HOST_FILE_H

#include "project/loaders.h"

bool cy_is_host_file(const char *path);

// A loader. What it declares stays in the world, whether or not a build follows.
bool cy_load_host_file(void *user, cy_loading *loading, const cy_source *source, cy_diagnostics *diagnostics);

#endif
