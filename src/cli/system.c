#define _XOPEN_SOURCE 700

#include "cli/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#ifdef _WIN32
#include <process.h>
#include <windows.h>
#else
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

enum { MAX_PATH_SIZE = 4096 };

// A signal handler has nowhere else to write.
static volatile sig_atomic_t is_interrupted;

static void note_interrupt(int number) {
    is_interrupted = 1;
    signal(number, SIG_DFL);
}

bool cy_system_is_interrupted(void) {
    return is_interrupted;
}

#ifdef _WIN32
void cy_system_executable(cy_text *path) {
    char chars[MAX_PATH_SIZE];
    cy_text_add_chars(path, chars, GetModuleFileNameA(NULL, chars, sizeof chars));
}

int cy_system_become(const char *const *argv) {
    _execvp(argv[0], argv);
    return errno;
}

void cy_system_sleep(double seconds) {
    Sleep((DWORD)(seconds * 1000));
}

void cy_system_catch_interrupt(void) {
    signal(SIGINT, note_interrupt);
}
#else
void cy_system_executable(cy_text *path) {
    char link[MAX_PATH_SIZE] = "/proc/self/exe";
#ifdef __APPLE__
    _NSGetExecutablePath(link, &(uint32_t){sizeof link});
#endif
    char *resolved = realpath(link, NULL);
    cy_text_add(path, resolved ? resolved : "");
    free(resolved);
}

int cy_system_become(const char *const *argv) {
    execvp(argv[0], (char *const *)argv);
    return errno;
}

void cy_system_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

void cy_system_catch_interrupt(void) {
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = note_interrupt;
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}
#endif
