// Classes that share one generated file, and so one loaded library.
#ifndef CY_PROJECT_NATIVE_BATCH_H
#define CY_PROJECT_NATIVE_BATCH_H

#include "project/project.h"

typedef CY_LIST(cy_class_code *) cy_batch;

// The installed code that still runs on the VM, parents first.
cy_batch cy_batch_gather(const cy_project *project, cy_arena *arena);
void cy_batch_write(const cy_batch *batch, cy_text *source);
// Loads the library that was made of that source, and attaches it. It is unloaded when the last of the code
// is destroyed. False if memory ran out, or after adding the reason to `problem`.
bool cy_batch_attach(const cy_batch *batch, const char *path, cy_arena *arena, cy_text *problem);

#endif
