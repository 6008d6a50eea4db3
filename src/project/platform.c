// Reading files, and listing folders.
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
#define SEPARATORS "/\\"
#else
#include <dirent.h>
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

bool cy_has_extension(const char *name, const char *extension) {
    size_t length = strlen(name), size = strlen(extension);
    return size <= length && cy_equal_folded(name + length - size, extension);
}
