// What caches and drafts ask of the operating system. Each function that gives an int gives 0, or an errno
// value.
#ifndef CY_PROJECT_PLATFORM_CACHE_H
#define CY_PROJECT_PLATFORM_CACHE_H

#include "base/arena.h"

typedef struct cy_file_facts {
    uint64_t size;
    int64_t modified; // In nanoseconds
} cy_file_facts;

// False unless it is an ordinary file, or a link to one.
bool cy_platform_file_facts(const char *path, cy_file_facts *facts);
// Sets its time to now.
void cy_platform_touch(const char *path);

// The folder of this name among the user's caches, made if need be. NULL if it cannot be made or written.
const char *cy_platform_cache_folder(const char *name, cy_arena *arena);
// Whether it is the user's own, and nobody else can write in it.
bool cy_platform_is_private(const char *folder);
// A new, private one. NULL with errno set.
const char *cy_platform_temporary_folder(const char *name, cy_arena *arena);
// It may be there already.
int cy_platform_make_folder(const char *folder);
void cy_platform_remove_empty_folder(const char *folder);

typedef struct cy_folder_lock {
    bool is_open;
    int descriptor;
} cy_folder_lock;

// False if somebody else has it locked. Where the system has no such locks, as on Windows, nobody has.
// The lock ends with the process at the latest.
bool cy_platform_lock_folder(const char *folder, cy_folder_lock *lock);
// Whatever that gave. It takes a zeroed lock too.
void cy_platform_unlock_folder(cy_folder_lock *lock);

#endif
