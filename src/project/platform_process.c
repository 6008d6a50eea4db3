#define _XOPEN_SOURCE 700

#include "project/platform_process.h"

#include "project/platform.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>

const char *cy_platform_find_program(const char *name, cy_arena *arena) {
    char path[MAX_PATH];
    const char *folders = getenv("PATH"); // Not the default search, which takes in the current folder
    DWORD length = SearchPathA(folders ? folders : "", name, ".exe", sizeof path, path, NULL);
    return length && length < sizeof path ? cy_arena_string(arena, path) : NULL;
}

// As the C runtime splits a command line: backslashes are doubled only before a quote.
static void add_argument(cy_text *line, const char *argument) {
    cy_text_add(line, line->length ? " \"" : "\"");
    for (const char *c = argument; *c; c++) {
        char after = c[strspn(c, "\\")];
        if (after == '"' || !after)
            cy_text_add_char(line, '\\');
        cy_text_add_char(line, *c);
    }
    cy_text_add_char(line, '"');
}

int cy_platform_start_process(cy_process *process, const char *program, const char *const *arguments,
                              const char *output_path, cy_arena *arena) {
    cy_text line = {.heap = &arena->heap};
    for (; *arguments; arguments++)
        add_argument(&line, *arguments);
    if (arena->heap.failed)
        return ENOMEM;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE output = CreateFileA(output_path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, &inherited,
                                CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    if (output == INVALID_HANDLE_VALUE)
        return EACCES;
    STARTUPINFOA startup = {
        .cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = output};
    PROCESS_INFORMATION started;
    BOOL has_started = CreateProcessA(program, line.chars, NULL, NULL, TRUE,
                                      CREATE_NO_WINDOW | CREATE_SUSPENDED, NULL, NULL, &startup, &started);
    CloseHandle(output);
    if (!has_started)
        return ENOEXEC;
    *process = (cy_process){(intptr_t)started.hProcess, CreateJobObjectA(NULL, NULL)};
    AssignProcessToJobObject(process->job, started.hProcess);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
    return 0;
}

bool cy_platform_process_has_ended(cy_process *process, bool waits) {
    HANDLE handle = (HANDLE)process->id;
    if (!handle)
        return true;
    if (WaitForSingleObject(handle, waits ? INFINITE : 0) == WAIT_TIMEOUT)
        return false;
    DWORD code = 1;
    GetExitCodeProcess(handle, &code);
    CloseHandle(handle);
    CloseHandle(process->job);
    *process = (cy_process){.has_failed = code != 0};
    return true;
}

void cy_platform_stop_process(cy_process *process) {
    if (process->id) {
        TerminateJobObject(process->job, 1);
        TerminateProcess((HANDLE)process->id, 1);
    }
    cy_platform_process_has_ended(process, true);
}

void *cy_platform_open_library(const char *path, cy_text *problem) {
    HMODULE library = LoadLibraryA(path);
    if (!library)
        cy_text_format(problem, "%s: Windows error %lu", path, GetLastError());
    return library;
}

const void *cy_platform_find_symbol(void *library, const char *name) {
    return (const void *)(uintptr_t)GetProcAddress(library, name);
}

void cy_platform_close_library(void *library) {
    FreeLibrary(library);
}
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static bool is_program(const char *path) {
    return path && access(path, X_OK) == 0 && !cy_platform_is_folder(path);
}

const char *cy_platform_find_program(const char *name, cy_arena *arena) {
    if (strchr(name, '/'))
        return is_program(name) ? name : NULL;
    const char *folders = getenv("PATH");
    for (folders = folders ? folders : "/usr/bin:/bin";; folders++) {
        size_t length = strcspn(folders, ":");
        const char *path = cy_arena_format(arena, "%.*s%s/%s", (int)length, folders, length ? "" : ".", name);
        if (is_program(path))
            return path;
        folders += length;
        if (!*folders)
            return NULL;
    }
}

// A group of its own lets its descendants be stopped with it. The host's signal settings are not for it.
static int spawn(pid_t *id, const char *program, const char *const *arguments,
                 const posix_spawn_file_actions_t *files) {
    posix_spawnattr_t attributes;
    int error = posix_spawnattr_init(&attributes);
    if (error)
        return error;
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGTERM);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    error = posix_spawn(id, program, files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return error;
}

int cy_platform_start_process(cy_process *process, const char *program, const char *const *arguments,
                              const char *output_path, cy_arena *arena) {
    (void)arena;
    posix_spawn_file_actions_t files;
    int error = posix_spawn_file_actions_init(&files);
    if (error)
        return error;
    pid_t id = 0;
    bool is_ready =
        !posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0) &&
        !posix_spawn_file_actions_addopen(&files, 1, output_path, O_WRONLY | O_CREAT | O_TRUNC, 0600) &&
        !posix_spawn_file_actions_adddup2(&files, 1, 2);
    error = is_ready ? spawn(&id, program, arguments, &files) : ENOMEM;
    posix_spawn_file_actions_destroy(&files);
    *process = (cy_process){error ? 0 : id};
    return error;
}

// A host that reaps children itself leaves no status to read, and then the process counts as a success.
bool cy_platform_process_has_ended(cy_process *process, bool waits) {
    if (!process->id)
        return true;
    int status = 0;
    pid_t ended;
    do
        ended = waitpid((pid_t)process->id, &status, waits ? 0 : WNOHANG);
    while (ended < 0 && errno == EINTR);
    if (ended)
        *process = (cy_process){.has_failed = status != 0};
    return ended != 0;
}

// It is asked first, so that it can remove its temporary files.
void cy_platform_stop_process(cy_process *process) {
    enum { MOST_MILLISECONDS = 100 };
    for (int waited = 0; !cy_platform_process_has_ended(process, waited > MOST_MILLISECONDS); waited++) {
        if (waited % MOST_MILLISECONDS == 0)
            kill(-(pid_t)process->id, waited ? SIGKILL : SIGTERM);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

void *cy_platform_open_library(const char *path, cy_text *problem) {
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        cy_text_format(problem, "%s", dlerror());
    return library;
}

const void *cy_platform_find_symbol(void *library, const char *name) {
    return dlsym(library, name);
}

void cy_platform_close_library(void *library) {
    dlclose(library);
}
#endif
