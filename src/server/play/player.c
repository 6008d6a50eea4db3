// The life of a run, and how the session stays awake inside it.
#include "project/loading.h"
#include "project/platform_clock.h"
#include "runtime/faults.h"
#include "server/play/parts.h"

#include <math.h>
#include <string.h>

#define TICK_SECONDS (1.0 / 60)
#define MOST_LAG_SECONDS 0.25
#define PUMP_SECONDS 0.004
#define BATCH_SECONDS 0.05
#define REPORT_SECONDS 0.25

enum { MOST_MEMORY = 512 * 1024 * 1024, MOST_BAD_TICKS = 3, TRACES_A_GLANCE = 16, IDLE_MILLISECONDS = 1000 };

static bool is_stopped(const cy_run *run) {
    return run != run->player->run;
}

// Pausing

// With nobody left to tell it to go on, a game carries on and a play ends.
static void pump(cy_player *player, int milliseconds) {
    if (!player->is_closing && player->config->pump(player->config->user, milliseconds))
        return;
    player->is_closing = true;
    if (player->config->host)
        cy_run_go_on(player->run, CY_DEBUG_CONTINUE);
    else
        cy_player_replace_run(player, NULL);
}

static bool is_deserted(const cy_player *player) {
    const cy_session_config *config = player->config;
    return config->host && config->is_deserted && config->is_deserted(config->user);
}

static void hold(cy_run *run) {
    cy_player *player = run->player;
    player->is_holding = true;
    while (run->is_paused && !is_stopped(run)) {
        if (is_deserted(player))
            cy_run_go_on(run, CY_DEBUG_CONTINUE);
        else
            pump(player, cy_session_poll(player->session));
    }
    player->is_holding = false;
}

static void become_paused(cy_run *run, cy_object object) {
    run->is_paused = true;
    run->wants_pause = false;
    run->paused_object = object;
    cy_player_announce(run->player);
}

static cy_debug_action on_pause(void *user, cy_debugger *debugger, const cy_pause *pause) {
    cy_run *run = user;
    (void)debugger;
    if (is_stopped(run))
        return CY_DEBUG_STOP;
    if (is_deserted(run->player))
        return CY_DEBUG_CONTINUE;
    if (pause->problem) {
        cy_place place = {pause->place.file, pause->place.graph, .node_id = pause->place.node};
        cy_player_log(run->player, &(cy_diagnostic){CY_WARNING, "bad-condition", pause->problem, place});
    }
    become_paused(run, pause->object);
    hold(run);
    return is_stopped(run) ? CY_DEBUG_STOP : run->action;
}

void cy_run_pause(cy_run *run) {
    if (run->is_paused)
        return;
    run->wants_pause = true;
    if (run->debugger && run->world->is_running && !run->player->is_holding) {
        cy_debug_pause(run->debugger);
    } else if (run->debugger || !run->world->is_running) {
        if (run->debugger)
            cy_debug_continue(run->debugger);
        become_paused(run, run->world->is_running ? run->paused_object : 0);
    }
}

void cy_run_go_on(cy_run *run, cy_debug_action action) {
    bool was_paused = run->is_paused;
    run->is_paused = run->wants_pause = false;
    run->action = action;
    // Between calls there is no node to step from, so any step is to the first that runs.
    if (run->debugger && action == CY_DEBUG_CONTINUE)
        cy_debug_continue(run->debugger);
    else if (run->debugger && !run->world->is_running)
        cy_debug_pause(run->debugger);
    if (was_paused) {
        run->next_tick = cy_platform_seconds() + TICK_SECONDS;
        cy_player_announce(run->player);
    }
}

// The world's callbacks

static void stay_awake(cy_run *run) {
    cy_player *player = run->player;
    if (is_stopped(run) || cy_platform_seconds() < player->next_pump)
        return;
    pump(player, 0);
    cy_session_poll(player->session);
}

// The interrupt is asked only every few thousand passes of a loop, and slow nodes make that seconds.
static void on_trace(void *user, const cy_debug_site *site, cy_object object) {
    cy_run *run = user;
    (void)site, (void)object;
    if (++run->traces % TRACES_A_GLANCE == 0)
        stay_awake(run);
}

static bool on_interrupt(void *user) {
    cy_run *run = user;
    stay_awake(run);
    return is_stopped(run) || (run->former.interrupt && run->former.interrupt(run->former.user));
}

static void on_print(void *user, const char *chars, size_t length) {
    cy_run *run = user;
    if (run->former.print)
        run->former.print(run->former.user, chars, length);
    if (!is_stopped(run))
        cy_player_print(run->player, chars, length);
}

// A stub's message is the external's name, and then its arguments.
static bool is_repeated_stub(cy_run *run, const cy_diagnostic *diagnostic) {
    if (!cy_equal(diagnostic->code, "stub"))
        return false;
    cy_key key = cy_key_of_bytes(diagnostic->message, strcspn(diagnostic->message, "("));
    return cy_table_get(&run->stubs, key) || !cy_table_put(&run->arena.heap, &run->stubs, key, run);
}

static void on_log(void *user, const cy_diagnostic *diagnostic) {
    cy_run *run = user;
    if (run->former.log)
        run->former.log(run->former.user, diagnostic);
    if (!is_stopped(run) && !is_repeated_stub(run, diagnostic))
        cy_player_log(run->player, diagnostic);
}

// Runs

static cy_world *open_world(size_t max_memory) {
    cy_config config = CY_CONFIG;
    config.max_memory = max_memory ? max_memory : MOST_MEMORY;
    config.stub_externals = true;
    return cy_open(&config);
}

cy_run *cy_run_create(cy_player *player, cy_world *host) {
    cy_world *world = host ? host : open_world(player->config->max_memory);
    cy_run *run = world ? cy_alloc(&player->heap, sizeof *run) : NULL;
    if (!run) {
        cy_close(host ? NULL : world);
        return NULL;
    }
    *run = (cy_run){player, world, .revision = cy_workspace_revision(player->workspace),
                    .problem.heap = &player->heap};
    cy_arena_init(&run->arena, &player->heap);
    if (host)
        run->former = world->config;
    world->config.print = on_print;
    world->config.log = on_log;
    world->config.interrupt = on_interrupt;
    world->config.user = run;
    run->project = cy_project_of(world);
    if (run->project && cy_run_note_sources(run))
        return run;
    run->project = NULL;
    cy_run_destroy(run);
    return NULL;
}

static void give_back(cy_run *run) {
    cy_world_config *config = &run->world->config;
    config->print = run->former.print;
    config->log = run->former.log;
    config->interrupt = run->former.interrupt;
    config->user = run->former.user;
    if (run->project)
        cy_run_restore_sources(run);
    if (run->debugger)
        cy_debug_detach(run->debugger);
}

void cy_run_destroy(cy_run *run) {
    if (run->player->config->host)
        give_back(run);
    else
        cy_close(run->world);
    cy_text_free(&run->problem);
    cy_arena_free(&run->arena);
    cy_free(&run->player->heap, run, sizeof *run);
}

bool cy_run_attach_debugger(cy_run *run) {
    cy_debug_config config = CY_DEBUG_CONFIG;
    config.user = run;
    config.paused = on_pause;
    config.trace = on_trace;
    run->debugger = cy_debug_attach(run->world, &config);
    return run->debugger != NULL;
}

void cy_player_replace_run(cy_player *player, cy_run *run) {
    cy_run *old = player->run;
    if (old) {
        cy_faults_log_repeats(old->world);
        player->run = NULL;
        if (old == player->entered)
            cy_debug_pause(old->debugger); // Which stops it, and it is freed once it has unwound
        else
            cy_run_destroy(old);
        cy_player_announce(player);
    }
    player->run = run;
    if (run)
        cy_player_announce(player);
}

// Moving on

// A call that is stopped leaves the world usable, and its author may be about to mend it.
static void tick(cy_run *run) {
    double now = cy_platform_seconds();
    if (now < run->next_tick)
        return;
    run->next_tick = fmax(run->next_tick, now - MOST_LAG_SECONDS) + TICK_SECONDS;
    if (run->bad_ticks == MOST_BAD_TICKS)
        return;
    run->bad_ticks = cy_tick(run->world, TICK_SECONDS) == CY_OK ? 0 : run->bad_ticks + 1;
    if (run->bad_ticks == MOST_BAD_TICKS)
        cy_log(run->world, CY_WARNING, NULL, "ticks-stopped",
               "every tick is being stopped, so time stands still until the next edit");
}

static void play(cy_run *run) {
    cy_player *player = run->player;
    player->entered = run;
    player->next_pump = cy_platform_seconds() + PUMP_SECONDS;
    if (run->class_name) {
        cy_run_begin(run);
        run->next_tick = cy_platform_seconds() + TICK_SECONDS;
    } else {
        tick(run);
    }
    player->entered = NULL;
    if (is_stopped(run))
        cy_run_destroy(run);
}

static void debug_host(cy_run *run) {
    run->has_tried_debug = run->player->has_news = true;
    if (cy_run_attach_debugger(run))
        cy_run_place_breakpoints(run);
    else if (!run->problem.length)
        cy_text_format(&run->problem, "the game cannot be debugged: %s", cy_last_error(run->world));
}

// No call is running.
static void advance(cy_run *run) {
    cy_player *player = run->player;
    cy_run_take_edits(run);
    if (!run->debugger && player->is_wanted && !run->has_tried_debug)
        debug_host(run);
    if (!cy_objects_find(&run->world->objects, run->chosen))
        run->chosen = 0;
    if (run->debugger)
        cy_debug_choose(run->debugger, run->chosen);
    if (run->wants_pause)
        cy_run_pause(run);
    if (!player->config->host && !run->is_paused)
        play(run);
    else if (player->config->host && run->is_paused && !player->is_holding)
        hold(run);
}

static bool is_moving(const cy_player *player) {
    return player->run && player->is_wanted && !player->run->is_paused;
}

static void send_what_is_due(cy_player *player) {
    double now = cy_platform_seconds();
    if (now >= player->next_batch) {
        player->next_batch = now + BATCH_SECONDS;
        cy_player_send_output(player);
        cy_player_send_fired(player);
    }
    bool shows_nodes = (player->run && player->is_wanted) || json_object_size(player->breakpoints) ||
                       json_object_size(player->watches);
    player->has_news |= shows_nodes && player->shown_revision != cy_workspace_revision(player->workspace);
    if (player->has_news || (is_moving(player) && now >= player->next_report)) {
        cy_player_announce(player);
        // Large values are shown less often, so that most of the time goes to the program.
        player->next_report = now + fmax(REPORT_SECONDS, 10 * (cy_platform_seconds() - now));
    }
}

int cy_player_poll(cy_player *player) {
    if (player->run && !player->entered && !player->run->world->is_running)
        advance(player->run);
    send_what_is_due(player);
    double now = cy_platform_seconds(), next = player->next_batch;
    player->next_pump = now + PUMP_SECONDS;
    if (!player->run)
        return IDLE_MILLISECONDS;
    if (is_moving(player) && !player->config->host)
        next = fmin(next, player->run->next_tick);
    return next > now ? (int)ceil((next - now) * 1000) : 0;
}

cy_player *cy_player_create(cy_session *session, const cy_session_config *config, cy_workspace *workspace) {
    cy_player *player = cy_alloc(&(cy_heap){0}, sizeof *player);
    if (!player)
        return NULL;
    *player = (cy_player){session,
                          config,
                          workspace,
                          .breakpoints = json_object(),
                          .watches = json_object(),
                          .output.lines = json_array()};
    if (config->host)
        player->run = cy_run_create(player, config->host);
    if (player->breakpoints && player->watches && player->output.lines && (player->run || !config->host)) {
        cy_player_restart_output(player);
        return player;
    }
    cy_player_destroy(player);
    return NULL;
}

void cy_player_destroy(cy_player *player) {
    if (!player)
        return;
    cy_run *run = player->run;
    player->run = NULL;
    if (run)
        cy_run_destroy(run);
    json_decref(player->breakpoints);
    json_decref(player->watches);
    json_decref(player->output.lines);
    cy_free(&(cy_heap){.used = sizeof *player}, player, sizeof *player);
}
