// Keeps a project's code native: builds what runs on the VM, and attaches it between calls.
#ifndef CY_PROJECT_NATIVE_BUILDER_H
#define CY_PROJECT_NATIVE_BUILDER_H

#include "project/project.h"

// Reached through pointers, since a static program that so much as mentions dlopen gets a linker's warning.
typedef struct cy_builder {
    bool (*update)(cy_project *project, bool has_program_changed);
    void (*destroy)(cy_project *project);
} cy_builder;

// Finds the compiler and the cache, and has later reloads generate C. False after reporting to the project's
// diagnostics.
bool cy_builder_start(cy_project *project);

// Stops any build. Code that is native stays so.
static inline void cy_builder_destroy(cy_project *project) {
    if (project->builder)
        project->builder->destroy(project);
}

// While no call is running. Does nothing unless the builder has been started.
//
// The first build is waited for, and gives false after reporting to the project's diagnostics. Later ones run
// in the background, and only the world's log tells how they end.
static inline bool cy_builder_update(cy_project *project, bool has_program_changed) {
    return !project->builder || project->builder->update(project, has_program_changed);
}

#endif
