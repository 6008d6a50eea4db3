// A timer's signal draws the line, so it appears however long one step takes, and no pass has to poll.
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include "cli/progress.h"

#ifdef _WIN32
void cy_progress_start(void) {
}

void cy_progress_stop(void) {
}

void cy_progress_set(const char *stage, size_t number, size_t count, const char *name) {
    (void)stage, (void)number, (void)count, (void)name;
}

void cy_progress_clear(void) {
}

void cy_progress_make_room(void) {
}
#else
#include "cli/cli.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#define ERASE "\r\x1b[K"

enum { BEAT_MICROSECONDS = 100000, QUIET_BEATS = 5, MOST_COLUMNS = 200, USUAL_COLUMNS = 80 };

// A process has one terminal, and a signal handler has nowhere else to look. The handler runs on the
// command's only thread, and leaves the rest alone while `length` is 0.
static struct {
    bool is_started, is_output_a_file;
    size_t columns;
    struct sigaction earlier;
    char line[sizeof ERASE + MOST_COLUMNS];
    atomic_int length, quiet_beats;
    atomic_bool is_drawn;
} terminal;

static bool write_to_terminal(const char *chars, size_t length) {
    pid_t foreground = tcgetpgrp(STDERR_FILENO);
    return (foreground <= 0 || foreground == getpgrp()) && write(STDERR_FILENO, chars, length) > 0;
}

static void beat(int number) {
    (void)number;
    int error = errno;
    if (terminal.quiet_beats < QUIET_BEATS)
        terminal.quiet_beats++;
    if (terminal.quiet_beats == QUIET_BEATS && terminal.length &&
        write_to_terminal(terminal.line, (size_t)terminal.length))
        terminal.is_drawn = true;
    errno = error;
}

static void set_timer(suseconds_t microseconds) {
    setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

void cy_progress_start(void) {
    const char *kind = getenv("TERM");
    if (terminal.is_started || !isatty(STDERR_FILENO) || cy_equal(kind, "dumb"))
        return;
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    terminal.columns = !size.ws_col ? USUAL_COLUMNS : size.ws_col < MOST_COLUMNS ? size.ws_col : MOST_COLUMNS;
    struct stat output;
    terminal.is_output_a_file = fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode);
    terminal.quiet_beats = 0;
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = beat;
    sigemptyset(&action.sa_mask);
    terminal.is_started = sigaction(SIGALRM, &action, &terminal.earlier) == 0;
    if (terminal.is_started)
        set_timer(BEAT_MICROSECONDS);
}

void cy_progress_stop(void) {
    if (!terminal.is_started)
        return;
    cy_progress_clear();
    set_timer(0);
    sigaction(SIGALRM, &terminal.earlier, NULL);
    terminal.is_started = false;
}

// Cutting the line short may have split a character.
static void make_drawable(char *chars, size_t length) {
    cy_cli_disarm(chars, length, "");
    for (size_t at = 0; (at += cy_utf8_valid_length(chars + at, length - at)) < length; at++)
        chars[at] = '?';
}

void cy_progress_set(const char *stage, size_t number, size_t count, const char *name) {
    if (!terminal.is_started)
        return;
    char numbers[64] = "", *text = terminal.line + strlen(ERASE);
    if (count > 1)
        snprintf(numbers, sizeof numbers, " %zu of %zu", number, count);
    terminal.length = 0;
    memcpy(terminal.line, ERASE, sizeof ERASE);
    // A line that wrapped could not be erased, and no character has more columns than bytes.
    snprintf(text, terminal.columns, "%s%s%s%s", stage, numbers, name ? ": " : "", name ? name : "");
    make_drawable(text, strlen(text));
    terminal.length = (int)strlen(terminal.line);
}

void cy_progress_clear(void) {
    if (!terminal.is_started)
        return;
    terminal.length = 0;
    terminal.quiet_beats = 0;
    if (terminal.is_drawn)
        write_to_terminal(ERASE, strlen(ERASE));
    terminal.is_drawn = false;
}

void cy_progress_make_room(void) {
    if (!terminal.is_output_a_file)
        cy_progress_clear();
}
#endif
