#define _XOPEN_SOURCE 700

#include "project/platform.h"

#include "base/limits.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>
#define SEPARATORS "/\\"
#else
#include <dirent.h>
#include <unistd.h>
#define SEPARATORS "/"
#endif

static int read_stream(FILE *stream, cy_text *bytes) {
    char block[65536];
    for (size_t size; !feof(stream) && (size = fread(block, 1, sizeof block, stream)) > 0;) {
        size_t length = bytes->length + size;
        if (length > CY_MAX_FILE_SIZE)
            return EFBIG;
        cy_text_add_chars(bytes, block, size);
        if (bytes->length != length)
            return ENOMEM;
    }
    return !ferror(stream) ? 0 : errno ? errno : EIO;
}

int cy_platform_read_file(const char *path, cy_text *bytes) {
    if (!path) {
#ifdef _WIN32
        _setmode(_fileno(stdin), _O_BINARY);
#endif
        return read_stream(stdin, bytes);
    }
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > CY_MAX_FILE_SIZE)
        return EFBIG;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return errno;
    setvbuf(stream, NULL, _IONBF, 0); // A reload reads every file, so each call of the system counts
    int error = read_stream(stream, bytes);
    fclose(stream);
    return error;
}

#ifdef _WIN32
static char *follow_links(const char *path) {
    return _fullpath(NULL, path, 0);
}

static int check_replaceable(const char *path) {
    return _access(path, 0) != 0 || _access(path, 2) == 0 ? 0 : errno;
}

static void copy_mode(FILE *stream, const char *path) {
    (void)stream, (void)path;
}

static int flush_to_disk(FILE *stream) {
    return _commit(_fileno(stream));
}

int cy_platform_move_file(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0 : EACCES;
}
#else
static char *follow_links(const char *path) {
    return realpath(path, NULL);
}

// Renaming would replace a device, a pipe or a read-only file without complaint.
static int check_replaceable(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
    return access(path, W_OK) == 0 ? 0 : errno;
}

static void copy_mode(FILE *stream, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0)
        fchmod(fileno(stream), status.st_mode & 0777);
}

static int flush_to_disk(FILE *stream) {
    return fsync(fileno(stream));
}

int cy_platform_move_file(const char *from, const char *to) {
    return rename(from, to) == 0 ? 0 : errno;
}
#endif

static bool has_bytes(const char *path, const cy_text *bytes) {
    cy_text old = {.heap = bytes->heap};
    bool is_same = cy_platform_read_file(path, &old) == 0 && old.length == bytes->length &&
                   memcmp(cy_text_string(&old), cy_text_string(bytes), old.length) == 0;
    cy_text_free(&old);
    return is_same;
}

// A new file in the same folder, which listings leave out. NULL with errno set.
static FILE *open_beside(const char *path, cy_text *name) {
    enum { MOST_TRIES = 100 };
    FILE *stream = NULL;
    errno = EEXIST;
    for (int tries = 0; !stream && errno == EEXIST && tries < MOST_TRIES; tries++) {
        cy_text_truncate(name, 0);
        cy_text_format(name, "%.*s.cyano-%ld-%d", (int)(cy_platform_file_name(path) - path), path,
                       (long)getpid(), tries);
        errno = ENOMEM;
        stream = name->length ? fopen(name->chars, "wbx") : NULL;
    }
    return stream;
}

static int write_and_move(const char *path, const cy_text *bytes, cy_text *temporary) {
    FILE *stream = open_beside(path, temporary);
    if (!stream)
        return errno;
    copy_mode(stream, path);
    bool is_written = fwrite(cy_text_string(bytes), 1, bytes->length, stream) == bytes->length &&
                      fflush(stream) == 0 && flush_to_disk(stream) == 0;
    int error = is_written ? 0 : errno;
    if (fclose(stream) != 0 && !error)
        error = errno;
    error = error ? error : cy_platform_move_file(temporary->chars, path);
    if (error)
        remove(temporary->chars);
    return error;
}

int cy_platform_replace_file(const char *path, const cy_text *bytes) {
    char *resolved = follow_links(path);
    const char *target = resolved ? resolved : path;
    cy_text temporary = {.heap = bytes->heap};
    int error = check_replaceable(target);
    if (!error && !has_bytes(target, bytes))
        error = write_and_move(target, bytes, &temporary);
    cy_text_free(&temporary);
    free(resolved);
    return error;
}

void cy_platform_add_real_path(const char *path, cy_text *text) {
    char *resolved = follow_links(path);
    if (resolved)
        cy_text_add(text, resolved);
    free(resolved);
}

bool cy_platform_is_folder(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
#ifdef _WIN32
    return (status.st_mode & _S_IFDIR) != 0;
#else
    return S_ISDIR(status.st_mode);
#endif
}

const char *cy_platform_file_name(const char *path) {
    for (const char *separator; (separator = strpbrk(path, SEPARATORS));)
        path = separator + 1;
    return path;
}

static int add_entry(const char *folder, const char *name, cy_arena *arena, cy_names *paths) {
    if (name[0] == '.')
        return 0;
    const char *path =
        cy_arena_format(arena, "%s%s%s", folder, *cy_platform_file_name(folder) ? "/" : "", name);
    return path && CY_PUSH(&arena->heap, *paths, path) ? 0 : ENOMEM;
}

#ifdef _WIN32
static int add_entries(const char *path, cy_arena *arena, cy_names *paths) {
    const char *pattern = cy_arena_format(arena, "%s/*", path);
    if (!pattern)
        return ENOMEM;
    struct _finddata_t entry;
    intptr_t search = _findfirst(pattern, &entry);
    if (search == -1)
        return errno;
    int error;
    do
        error = add_entry(path, entry.name, arena, paths);
    while (!error && _findnext(search, &entry) == 0);
    _findclose(search);
    return error;
}
#else
static int add_entries(const char *path, cy_arena *arena, cy_names *paths) {
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    int error = 0;
    for (const struct dirent *entry; !error && (entry = readdir(folder));)
        error = add_entry(path, entry->d_name, arena, paths);
    closedir(folder);
    return error;
}
#endif

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int cy_platform_list_folder(const char *path, cy_arena *arena, cy_names *paths) {
    int error = add_entries(path, arena, paths);
    if (paths->count)
        qsort((void *)paths->items, paths->count, sizeof *paths->items, compare_paths);
    return error;
}
