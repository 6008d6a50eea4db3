// cyano run --watch: ticks in real time, and reloads files as they change.
#include "cli/play.h"
#include "cli/system.h"
#include "project/platform_clock.h"
#include "project/reload.h"

#include <math.h>
#include <stdio.h>

#define POLL_SECONDS 0.1  // Content must be the same at two polls before it is reloaded
#define GRACE_SECONDS 0.5 // A failure is told only if its files stay as they are for this long
#define MOST_LAG_SECONDS 0.25

typedef struct watch {
    cy_project *project;
    cy_key key;      // At the last poll
    bool is_tried;   // That content has had its reload
    bool has_errors; // Which failed, and they are yet to be told
    bool is_behind;  // The user has been told that the files are not what is running
    double tried_at;
    uint32_t bad_ticks; // In a row
    cy_status status;   // The first failure since the program last changed
} watch;

static void add_names(cy_text *line, const char *label, const cy_names *names) {
    enum { MOST_SHOWN = 8 };
    for (uint32_t i = 0; i < names->count && i < MOST_SHOWN; i++)
        cy_text_format(line, "%s%s", i ? ", " : label, names->items[i]);
    if (names->count > MOST_SHOWN)
        cy_text_format(line, " and %u more", (unsigned)(names->count - MOST_SHOWN));
}

static void add_count(cy_text *line, const char *verb, size_t count, const char *noun) {
    if (count)
        cy_text_format(line, "; %s %zu %s%s", verb, count, noun, count == 1 ? "" : "s");
}

static void summarise(const cy_reload_report *report) {
    cy_heap heap = {0};
    cy_text line = {.heap = &heap};
    add_names(&line, " ", &report->changed_files);
    add_names(&line, "; changed ", &report->changed_types);
    add_count(&line, "rebuilt", report->rebuilt_nodes, "node");
    add_names(&line, "; recompiled ", &report->recompiled);
    add_count(&line, "migrated", report->migrated_objects, "object");
    add_count(&line, "cancelled", report->cancelled_waits, "wait");
    add_names(&line, "; parked ", &report->parked);
    add_names(&line, "; `cyano refresh` would save ", &report->needs_saving);
    cy_cli_complain("reloaded%s", cy_text_string(&line));
    cy_text_free(&line);
}

static void reload(watch *w) {
    cy_reload_status status = cy_project_reload(w->project, (cy_reload_options){0});
    w->is_tried = true;
    w->tried_at = cy_platform_seconds();
    w->has_errors = status == CY_RELOAD_FAILED;
    if (status == CY_RELOAD_DONE) {
        cy_cli_log_all(&w->project->diagnostics);
        summarise(cy_project_last_report(w->project));
        w->bad_ticks = 0;
        w->status = CY_OK;
    } else if (!w->has_errors && w->is_behind) {
        cy_cli_complain("the files match the running program again");
    }
    w->is_behind &= w->has_errors;
}

static void tell_errors(watch *w) {
    cy_cli_log_all(&w->project->diagnostics);
    cy_cli_complain("the reload failed, and the old program runs on");
    w->has_errors = false;
    w->is_behind = true;
}

// An editor that is saving may leave a file missing, empty or half written for a moment. Gives the time of
// the next poll.
static double poll_files(watch *w) {
    double start = cy_platform_seconds();
    cy_key key = cy_project_content_key(w->project);
    double cost = cy_platform_seconds() - start;
    if (key != w->key) {
        w->key = key;
        w->is_tried = w->has_errors = false;
    } else if (!w->is_tried) {
        reload(w);
    } else if (w->has_errors && start >= w->tried_at + GRACE_SECONDS) {
        tell_errors(w);
    }
    // Large files are read less often, so that most of the time goes to the program.
    return cy_platform_seconds() + fmax(POLL_SECONDS, 10 * cost);
}

// A call that is stopped leaves the world usable, and its author may be about to mend it.
static void tick(watch *w, double seconds) {
    enum { MOST_BAD_TICKS = 3 };
    if (w->bad_ticks == MOST_BAD_TICKS)
        return;
    cy_status status = cy_world_tick(w->project->world, seconds);
    w->status = cy_first_failure(w->status, status);
    w->bad_ticks = status == CY_OK ? 0 : w->bad_ticks + 1;
    if (w->bad_ticks == MOST_BAD_TICKS)
        cy_cli_complain("every tick is being stopped, so the program is paused until the next reload");
}

cy_status cy_play_watch(cy_project *project, const cy_play_options *options, cy_status status) {
    watch w = {project, cy_project_content_key(project), .status = status};
    double step = 1 / options->fps, now = cy_platform_seconds();
    double next_tick = now + step, next_poll = now + POLL_SECONDS;
    int64_t ticks_left = options->has_seconds ? cy_play_tick_count(options) : INT64_MAX;
    while (ticks_left && !cy_system_is_interrupted() && !ferror(stdout)) {
        now = cy_platform_seconds();
        if (now >= next_tick) {
            tick(&w, step);
            ticks_left--;
            // Time in which the process was suspended is not made up in a rush.
            next_tick = fmax(next_tick, now - MOST_LAG_SECONDS) + step;
        }
        if (now >= next_poll)
            next_poll = poll_files(&w);
        double idle = fmin(next_tick, next_poll) - cy_platform_seconds();
        if (idle > 0 && ticks_left)
            cy_system_sleep(idle);
    }
    if (w.has_errors)
        tell_errors(&w);
    return w.status;
}
