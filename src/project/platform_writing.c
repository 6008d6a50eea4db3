// Replacing a file whole or not at all, through any links.
#define _XOPEN_SOURCE 700

#include "project/platform.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#include <windows.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#ifdef _WIN32
static char *follow_links(const char *path) {
    return _fullpath(NULL, path, 0);
}

static int check_replaceable(const char *path) {
    return _access(path, 0) != 0 || _access(path, 2) == 0 ? 0 : errno;
}

static void copy_permissions(FILE *stream, const char *path) {
    (void)stream, (void)path;
}

static int flush_to_disk(FILE *stream) {
    return _commit(_fileno(stream));
}

// Moving has waited for the disk already.
static void flush_folder_of(cy_text *path) {
    (void)path;
}

static bool is_device_or_pipe(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !(status.st_mode & (_S_IFREG | _S_IFDIR));
}

static bool is_open_as(const char *path, FILE *stream) {
    (void)path, (void)stream;
    return false;
}

int cy_platform_move_file(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0 : EACCES;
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
    if (!(status.st_mode & 0222)) // Which access() overlooks for root
        return EACCES;
    return access(path, W_OK) == 0 ? 0 : errno;
}

// As far as the user and the file system allow.
static void copy_permissions(FILE *stream, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    (void)!fchown(fileno(stream), geteuid() ? (uid_t)-1 : status.st_uid, status.st_gid);
    fchmod(fileno(stream), status.st_mode & 0777);
}

static int flush_to_disk(FILE *stream) {
    return fsync(fileno(stream));
}

// Makes a move outlast a power cut. The file is whole either way, and some file systems refuse, so nothing is
// reported. It cuts the file's name off the path.
static void flush_folder_of(cy_text *path) {
    cy_text_truncate(path, (size_t)(cy_platform_file_name(path->chars) - path->chars));
    int folder = open(path->length ? path->chars : ".", O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool is_device_or_pipe(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode));
}

static bool is_open_as(const char *path, FILE *stream) {
    struct stat named, opened;
    return stat(path, &named) == 0 && fstat(fileno(stream), &opened) == 0 && named.st_dev == opened.st_dev &&
           named.st_ino == opened.st_ino;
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
    FILE *stream = NULL;
    errno = EEXIST;
    for (unsigned tries = 0; !stream && errno == EEXIST; tries++) {
        cy_text_truncate(name, 0);
        cy_text_format(name, "%.*s.cyano-%ld-%u", (int)(cy_platform_file_name(path) - path), path,
                       (long)getpid(), tries);
        errno = ENOMEM;
        stream = name->length ? fopen(name->chars, "wbx") : NULL;
    }
    return stream;
}

static int write_stream(FILE *stream, const cy_text *bytes) {
    bool is_written = fwrite(cy_text_string(bytes), 1, bytes->length, stream) == bytes->length;
    return is_written && fflush(stream) == 0 ? 0 : errno;
}

// Gives the first error.
static int close_stream(FILE *stream, int error) {
    return fclose(stream) != 0 && !error ? errno : error;
}

static int write_and_move(const char *path, const cy_text *bytes, cy_text *temporary) {
    FILE *stream = open_beside(path, temporary);
    if (!stream)
        return errno;
    copy_permissions(stream, path);
    int error = write_stream(stream, bytes);
    if (!error && flush_to_disk(stream) != 0)
        error = errno;
    error = close_stream(stream, error);
    error = error ? error : cy_platform_move_file(temporary->chars, path);
    if (error)
        remove(temporary->chars);
    else
        flush_folder_of(temporary);
    return error;
}

int cy_platform_replace_file(const char *path, const cy_text *bytes) {
    char *resolved = follow_links(path);
    const char *target = resolved ? resolved : path;
    cy_text temporary = {.heap = bytes->heap};
    int error = check_replaceable(target);
    if ((!error || error == EACCES) && has_bytes(target, bytes))
        error = 0;
    else if (!error)
        error = write_and_move(target, bytes, &temporary);
    cy_text_free(&temporary);
    free(resolved);
    return error;
}

int cy_platform_write_output(const char *path, const cy_text *bytes) {
    // /dev/stdout leads to an ordinary file when the shell has redirected it, which may be adding to a log.
    FILE *standard = is_open_as(path, stdout) ? stdout : is_open_as(path, stderr) ? stderr : NULL;
    if (standard)
        return write_stream(standard, bytes);
    if (!is_device_or_pipe(path))
        return cy_platform_replace_file(path, bytes);
    FILE *stream = fopen(path, "wb");
    return stream ? close_stream(stream, write_stream(stream, bytes)) : errno;
}

void cy_platform_add_real_path(const char *path, cy_text *text) {
    char *resolved = follow_links(path);
    if (resolved)
        cy_text_add(text, resolved);
    free(resolved);
}
