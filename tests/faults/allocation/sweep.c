#define _DEFAULT_SOURCE

#include "sweep.h"

#include "base/list.h"
#include "base/table.h"
#include "project/platform.h"
#include "support/failing_allocator.h"
#include "support/testing.h"

#include <errno.h>
#include <execinfo.h>
#include <jansson.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CALLERS = 12, TELLING_CALLERS = 8, MOST_STAGES = 64 };

typedef struct stage {
    const char *name;
    size_t allocations, failed;
} stage;

// An allocation of the run without failures.
typedef struct point {
    size_t step, number; // Each counts from 1, and the number within its step
    stage *stage;
    void *callers[CALLERS];
    bool is_spared;
} point;

static failing_allocator steady_allocator;
cy_heap steady_heap = {failing_reallocate, &steady_allocator};

static struct {
    failing_allocator allocator;
    const char *name;
    bool is_recording, is_branch;
    size_t step, faults;
    uint32_t next_point;
    stage stages[MOST_STAGES], *stage; // NULL between steps
    CY_LIST(point) points;
    cy_text notes; // Each ends with a NUL
    size_t notes_read;
    cy_table known_callers;
    void *last_of_jansson;
} the;

void require(bool holds, const char *format, ...) {
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    vdprintf(STDERR_FILENO, format, arguments);
    va_end(arguments);
    dprintf(STDERR_FILENO, "\n");
    _exit(1);
}

// Allocating

void *swept_reallocate(void *user, void *block, size_t old_size, size_t new_size) {
    (void)user;
    the.last_of_jansson = NULL;
    if (the.is_recording && the.stage && new_size) {
        point added = {the.step, the.allocator.allocations + 1, the.stage};
        backtrace(added.callers, CALLERS);
        require(CY_PUSH(&steady_heap, the.points, added), "no memory for the test");
    }
    void *moved = failing_reallocate(&the.allocator, block, old_size, new_size);
    if (new_size && !moved)
        errno = ENOMEM;
    return moved;
}

static void *allocate_for_jansson(size_t size) {
    return the.last_of_jansson = swept_reallocate(NULL, NULL, 0, size);
}

// Jansson 2.14's parser ignores a failure to double its token's buffer, and then drops a character or reads
// past the end. So an allocation that takes the place of one of half its size is spared.
static void free_for_jansson(void *block) {
    if (the.is_recording && the.stage && size_of_block(the.last_of_jansson) == 2 * size_of_block(block))
        the.points.items[the.points.count - 1].is_spared = true;
    swept_reallocate(NULL, block, size_of_block(block), 0);
}

// Steps and results

// True in the child, which goes on with the failure armed. So a fault ends only its own run, and the steps
// before are not played again.
static bool branch(const point *at, bool keeps_failing) {
    fflush(NULL);
    pid_t child = fork();
    if (!child) {
        static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
        for (size_t i = 0; i < CY_COUNT(crashes); i++)
            signal(crashes[i], SIG_DFL); // cmocka's handlers would go on to the next test
        the.allocator.failing = at->number;
        the.allocator.keeps_failing = keeps_failing;
        return true;
    }
    int status = 1;
    require(waitpid(child, &status, 0) == child, "no child process");
    if (WIFSIGNALED(status))
        dprintf(STDERR_FILENO, "%s\n", strsignal(WTERMSIG(status)));
    if (status) {
        the.faults++;
        dprintf(STDERR_FILENO, "^ %s, in \"%s\", failing %s allocation %zu:\n", the.name, at->stage->name,
                keeps_failing ? "from" : "only", at->number);
        backtrace_symbols_fd(at->callers, CALLERS, STDERR_FILENO);
    }
    return false;
}

bool has_met_failure(void) {
    return the.is_branch;
}

void begin_step(const char *name) {
    for (the.stage = the.stages; the.stage->name && !cy_equal(the.stage->name, name); the.stage++)
        require(the.stage + 1 < the.stages + MOST_STAGES, "too many stages");
    the.stage->name = name;
    the.step++;
    the.allocator.allocations = 0;
    while (!the.is_recording && !the.is_branch && the.next_point < the.points.count &&
           the.points.items[the.next_point].step == the.step) {
        const point *at = &the.points.items[the.next_point++];
        the.is_branch = branch(at, false) || branch(at, true);
    }
}

bool end_step(void) {
    the.stage = NULL;
    return stop_failing(&the.allocator);
}

const char *next_note(void) {
    return the.is_recording                    ? NULL
           : the.notes_read < the.notes.length ? the.notes.chars + the.notes_read
                                               : "";
}

void note(const char *text) {
    const char *expected = next_note();
    if (!expected) {
        cy_text_add_chars(&the.notes, text, strlen(text) + 1);
        return;
    }
    size_t same = 0;
    while (text[same] && text[same] == expected[same])
        same++;
    size_t from = same > 60 ? same - 60 : 0;
    require(text[same] == expected[same], "expected `%.160s`\n but got `%.160s`", expected + from,
            text + from);
    the.notes_read += same + 1;
}

cy_text read_whole(const char *path) {
    cy_text text = {&steady_heap};
    cy_platform_read_file(path, &text);
    return text;
}

void write_whole(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, "%s cannot be written", path);
}

// Sweeping

bool is_quick(void) {
    return !getenv("CYANO_FAULTS");
}

static void play(void (*scenario)(const void *), const void *data) {
    size_t bytes = the.allocator.bytes;
    the.notes_read = the.step = 0;
    scenario(data);
    require(the.allocator.bytes == bytes, "%zu bytes have leaked", the.allocator.bytes - bytes);
}

static bool has_new_callers(const point *at) {
    cy_key key = cy_key_of_bytes((const char *)at->callers, TELLING_CALLERS * sizeof *at->callers);
    key = cy_key_join(key, cy_key_of(at->stage->name));
    return !cy_table_get(&the.known_callers, key) &&
           cy_table_put(&steady_heap, &the.known_callers, key, &the);
}

static void choose_points(size_t sample) {
    sample = IS_SANITIZED ? sample / 4 + 1 : sample; // Each run takes ten times as long
    bool takes_all = cy_equal(getenv("CYANO_FAULTS"), "all");
    uint32_t count = 0;
    for (uint32_t i = 0; i < the.points.count; i++) {
        const point *at = &the.points.items[i];
        at->stage->allocations++;
        if (!at->is_spared && (takes_all || has_new_callers(at)))
            the.points.items[count++] = *at;
    }
    the.points.count = is_quick() && sample < count ? (uint32_t)sample : count;
    for (size_t i = 0; i < the.points.count; i++) {
        the.points.items[i] = the.points.items[i * count / the.points.count];
        the.points.items[i].stage->failed++;
    }
}

size_t sweep(const char *name, void (*scenario)(const void *data), const void *data, size_t sample) {
    the.name = name;
    the.notes.heap = &steady_heap;
    cy_text_truncate(&the.notes, 0);
    the.points.count = the.next_point = 0;
    the.faults = 0;
    the.is_recording = true;
    play(scenario, data);
    the.is_recording = false;
    choose_points(sample);
    if (the.points.count)
        play(scenario, data);
    if (the.is_branch)
        _exit(0);
    return the.faults;
}

int prepare_sweeps(void **state) {
    (void)state;
    json_set_alloc_funcs(allocate_for_jansson, free_for_jansson);
    // Native code is cached where the other tests keep theirs.
    char folder[PATH_MAX], cache[PATH_MAX + sizeof "/build-cache"];
    if (!getcwd(folder, sizeof folder))
        return -1;
    snprintf(cache, sizeof cache, "%s/build-cache", folder);
    return setenv("XDG_CACHE_HOME", cache, true);
}

int print_stages(void **state) {
    (void)state;
    size_t failed = 0;
    for (const stage *each = the.stages; each->name; failed += each++->failed)
        printf("%-24s %8zu allocations, %7zu failed\n", each->name, each->allocations, each->failed);
    require(failed > 0, "no allocation was made to fail");
    return 0;
}
