#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE
#define _DEFAULT_SOURCE

#include "project/platform_cache.h"

#include "project/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#include <io.h>
#include <sys/utime.h>
#include <windows.h>

bool cy_platform_file_facts(const char *path, cy_file_facts *facts) {
    struct _stat64 status;
    if (_stat64(path, &status) != 0 || !(status.st_mode & _S_IFREG))
        return false;
    *facts = (cy_file_facts){(uint64_t)status.st_size, status.st_mtime * INT64_C(1000000000)};
    return true;
}

const char *cy_platform_cache_folder(const char *name, cy_arena *arena) {
    const char *caches = getenv("LOCALAPPDATA");
    const char *folder = caches && *caches ? cy_arena_format(arena, "%s\\%s", caches, name) : NULL;
    return folder && (_mkdir(folder) == 0 || cy_platform_is_folder(folder)) ? folder : NULL;
}

// It inherits the access list of the user's profile.
bool cy_platform_is_private(const char *folder) {
    (void)folder;
    return true;
}

const char *cy_platform_temporary_folder(const char *name, cy_arena *arena) {
    char parent[MAX_PATH + 1] = "";
    GetTempPathA(sizeof parent, parent);
    char *folder = (char *)cy_arena_format(arena, "%s%s-XXXXXX", parent, name);
    errno = ENOMEM;
    return folder && _mktemp(folder) && _mkdir(folder) == 0 ? folder : NULL;
}

bool cy_platform_lock_folder(const char *folder, cy_folder_lock *lock) {
    (void)folder, (void)lock;
    return true;
}

void cy_platform_unlock_folder(cy_folder_lock *lock) {
    (void)lock;
}
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <utime.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

bool cy_platform_file_facts(const char *path, cy_file_facts *facts) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    uint64_t modified = (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec;
    *facts = (cy_file_facts){(uint64_t)status.st_size, (int64_t)modified};
    return true;
}

// The XDG specification has relative paths ignored. They would also look like flags to a compiler.
static const char *absolute_path_in(const char *variable) {
    const char *path = getenv(variable);
    return path && *path == '/' ? path : NULL;
}

static void make_folders(char *path) {
    for (char *end = path; (end = strchr(end + 1, '/'));) {
        *end = 0;
        mkdir(path, 0700);
        *end = '/';
    }
    mkdir(path, 0700);
}

const char *cy_platform_cache_folder(const char *name, cy_arena *arena) {
    const char *caches = absolute_path_in("XDG_CACHE_HOME"), *home = absolute_path_in("HOME");
    const char *folder = caches ? cy_arena_format(arena, "%s/%s", caches, name)
                         : home && cy_platform_is_folder(home)
                             ? cy_arena_format(arena, "%s/.cache/%s", home, name)
                             : NULL;
    if (folder && !cy_platform_is_folder(folder))
        make_folders((char *)folder);
    return folder && cy_platform_is_folder(folder) && access(folder, W_OK | X_OK) == 0 ? folder : NULL;
}

bool cy_platform_is_private(const char *folder) {
    struct stat status;
    return stat(folder, &status) == 0 && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

const char *cy_platform_temporary_folder(const char *name, cy_arena *arena) {
    const char *parent = absolute_path_in("TMPDIR");
    char *folder = (char *)cy_arena_format(arena, "%s/%s-XXXXXX", parent ? parent : "/tmp", name);
    errno = ENOMEM;
    return folder ? mkdtemp(folder) : NULL;
}

bool cy_platform_lock_folder(const char *folder, cy_folder_lock *lock) {
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    *lock = (cy_folder_lock){descriptor >= 0, descriptor};
    return descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void cy_platform_unlock_folder(cy_folder_lock *lock) {
    if (lock->is_open)
        close(lock->descriptor);
    lock->is_open = false;
}
#endif

void cy_platform_touch(const char *path) {
    utime(path, NULL);
}

void cy_platform_remove_empty_folder(const char *folder) {
    rmdir(folder);
}

int cy_platform_make_folder(const char *folder) {
#ifdef _WIN32
    bool is_made = _mkdir(folder) == 0;
#else
    bool is_made = mkdir(folder, 0700) == 0;
#endif
    return is_made || errno == EEXIST ? 0 : errno;
}
