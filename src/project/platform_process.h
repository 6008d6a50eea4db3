// Child processes and loaded libraries. Each function that gives an int gives 0, or an errno value.
#ifndef CY_PROJECT_PLATFORM_PROCESS_H
#define CY_PROJECT_PLATFORM_PROCESS_H

#include "base/arena.h"
#include "base/text.h"

#ifdef _WIN32
#define CY_LIBRARY_SUFFIX ".dll"
#else
#define CY_LIBRARY_SUFFIX ".so"
#endif

typedef struct cy_process {
    intptr_t id; // 0 once it has ended
    void *job;   // On Windows, what holds its descendants
    bool has_failed;
} cy_process;

// The file that a command of this name would run, by PATH. NULL if there is none.
const char *cy_platform_find_program(const char *name, cy_arena *arena);
// No shell reads `arguments`, which end with NULL. It has no input, and all its output goes to `output_path`.
int cy_platform_start_process(cy_process *process, const char *program, const char *const *arguments,
                              const char *output_path, cy_arena *arena);
bool cy_platform_process_has_ended(cy_process *process, bool waits);
// Ends it and its descendants, and reaps it.
void cy_platform_stop_process(cy_process *process);

// NULL after adding the reason to `problem`.
void *cy_platform_open_library(const char *path, cy_text *problem);
const void *cy_platform_find_symbol(void *library, const char *name);
void cy_platform_close_library(void *library);

#endif
