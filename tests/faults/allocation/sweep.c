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
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CALLERS = 12, TELLING_CALLERS = 8, MOST_STAGES = 64 };

typedef struct stage {
    const char *name;
    size_t allocations, failed;
} stage;

// An allocation of the run without failures.
typedef struct point {
    size_t number;
    stage *stage;
    void *callers[CALLERS];
    bool is_spared;
} point;

static failing_allocator steady_allocator;
cy_heap steady_heap = {failing_reallocate, &steady_allocator};

static struct {
    failing_allocator allocator;
    size_t failing; // Armed at the start of each step
    bool is_recording;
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
        point added = {the.allocator.allocations + 1, the.stage};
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

void begin_step(const char *name) {
    for (the.stage = the.stages; the.stage->name && !cy_equal(the.stage->name, name); the.stage++)
        require(the.stage + 1 < the.stages + MOST_STAGES, "too many stages");
    the.stage->name = name;
    the.allocator.failing = the.failing > the.allocator.allocations ? the.failing : 0;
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

static void play(void (*scenario)(const void *), const void *data, size_t failing, bool keeps_failing) {
    size_t bytes = the.allocator.bytes;
    the.allocator = (failing_allocator){.keeps_failing = keeps_failing, .bytes = bytes};
    the.failing = failing;
    the.notes_read = 0;
    scenario(data);
    require(the.allocator.bytes == bytes, "%zu bytes have leaked", the.allocator.bytes - bytes);
}

static bool has_new_callers(const point *at) {
    cy_key key = cy_key_of_bytes((const char *)at->callers, TELLING_CALLERS * sizeof *at->callers);
    return !cy_table_get(&the.known_callers, key) &&
           cy_table_put(&steady_heap, &the.known_callers, key, &the);
}

static void choose_points(size_t sample) {
    bool takes_all = cy_equal(getenv("CYANO_FAULTS"), "all");
    uint32_t count = 0;
    for (const point *at = the.points.items; at != the.points.items + the.points.count; at++) {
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

// Runs 2i and 2i + 1 are those of point i. They are played in a child, so that a fault ends only its own run.
// False if `*run` has failed.
static bool play_from(size_t *run, void (*scenario)(const void *), const void *data) {
    fflush(NULL);
    pid_t child = fork();
    if (!child) {
        static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};
        for (size_t i = 0; i < CY_COUNT(crashes); i++)
            signal(crashes[i], SIG_DFL); // cmocka's handlers would go on to the next test
        for (; *run < 2 * (size_t)the.points.count; ++*run)
            play(scenario, data, the.points.items[*run / 2].number, *run % 2);
        _exit(0);
    }
    int status = 1;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WIFSIGNALED(status))
        fprintf(stderr, "%s\n", strsignal(WTERMSIG(status)));
    return status == 0;
}

size_t sweep(const char *name, void (*scenario)(const void *data), const void *data, size_t sample) {
    the.notes.heap = &steady_heap;
    cy_text_truncate(&the.notes, 0);
    the.points.count = 0;
    the.is_recording = true;
    play(scenario, data, 0, false);
    the.is_recording = false;
    choose_points(sample);
    if (!the.points.count)
        return 0;

    size_t *run = mmap(NULL, sizeof *run, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(run, MAP_FAILED);
    size_t faults = 0;
    for (; !play_from(run, scenario, data); *run = (*run | 1) + 1, faults++) {
        const point *at = &the.points.items[*run / 2];
        fprintf(stderr, "^ %s, in \"%s\", failing %s allocation %zu:\n", name, at->stage->name,
                *run % 2 ? "from" : "only", at->number);
        backtrace_symbols_fd(at->callers, CALLERS, STDERR_FILENO);
    }
    munmap(run, sizeof *run);
    return faults;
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
