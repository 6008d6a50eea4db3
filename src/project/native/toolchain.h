// The system's C compiler, and one run of it.
#ifndef CY_PROJECT_NATIVE_TOOLCHAIN_H
#define CY_PROJECT_NATIVE_TOOLCHAIN_H

#include "graph/document.h"
#include "project/native/cache.h"
#include "project/platform_process.h"

typedef struct cy_toolchain {
    const char *program; // The file of the first word
    cy_names words;      // Those of CC, then the flags
} cy_toolchain;

// Starts no process. False after adding the reason to `problem`. It lasts as long as the arena.
bool cy_toolchain_find(cy_toolchain *toolchain, cy_arena *arena, cy_text *problem);
// Adds all about it that could change what it makes.
void cy_toolchain_describe(const cy_toolchain *toolchain, cy_arena *arena, cy_text *description);

// It must not move. Start one zeroed.
typedef struct cy_compilation {
    cy_arena arena;
    cy_digest key;
    const char *source, *library, *output; // Temporary files. `source` is NULL unless it is under way.
    cy_process process;
} cy_compilation;

// These two give false after adding the reason to `problem`.
bool cy_compilation_start(cy_compilation *compilation, const cy_toolchain *toolchain, const cy_cache *cache,
                          const cy_digest *key, const cy_text *source, cy_text *problem);
// Waits for it, puts what it made into the cache, and drops it.
bool cy_compilation_finish(cy_compilation *compilation, const cy_toolchain *toolchain, const cy_cache *cache,
                           cy_text *problem);
// Stops it if it is running, and removes its files.
void cy_compilation_drop(cy_compilation *compilation);

#endif
