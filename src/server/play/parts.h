// What the parts of the player share.
#ifndef CY_SERVER_PLAY_PARTS_H
#define CY_SERVER_PLAY_PARTS_H

#include "cyanotype/debug.h"
#include "server/play/player.h"
#include "server/request.h"

// One world, from Play to Stop, or the host's.
typedef struct cy_run {
    cy_player *player;
    cy_world *world;
    cy_project *project;
    cy_debugger *debugger;  // A host's world has none until a client wants one
    cy_world_config former; // The callbacks that ours stand in front of
    cy_arena arena;

    const char *class_name, *call; // What is yet to be spawned and called
    cy_table left_out;             // Files that did not compile at the start, by path
    cy_table hosts_own;            // Files that the host had loaded from memory, by path
    cy_table stubs;                // The externals that have been logged
    uint64_t revision;             // The workspace's, when its texts were last tried
    cy_text problem;               // Why they were not taken in

    bool is_paused;
    bool wants_pause;       // It has been asked for, and has not come to a node yet
    bool has_tried_debug;   // With these texts
    cy_debug_action action; // How to go on from the pause
    cy_object chosen, paused_object;
    double next_tick;
    uint32_t bad_ticks; // In a row
    uint32_t traces;
} cy_run;

typedef struct cy_output_log {
    json_t *lines;    // Yet to be sent
    double allowance; // How many more may be
    double filled_at;
    uint64_t dropped;
} cy_output_log;

struct cy_player {
    cy_session *session;
    const cy_session_config *config;
    cy_workspace *workspace;
    cy_heap heap;
    cy_run *run;     // NULL when stopped
    cy_run *entered; // The one that the player is running graphs in. It may have been stopped since.
    bool is_holding; // It is inside its own loop for a pause
    bool is_wanted;  // A client has used one of its methods
    bool is_closing; // The pump has said that the session is to end

    json_t *breakpoints, *watches; // As the protocol has them, by their places
    cy_output_log output;
    bool has_news;           // For `play.changed`
    uint64_t shown_revision; // The workspace's, at the last one
    double next_pump, next_batch, next_report;
};

// player.c

// It is not the player's run yet. NULL when out of memory.
cy_run *cy_run_create(cy_player *player, cy_world *host);
void cy_run_destroy(cy_run *run);
bool cy_run_attach_debugger(cy_run *run);
// Ends the run in hand, and takes this one, which may be NULL.
void cy_player_replace_run(cy_player *player, cy_run *run);
void cy_run_pause(cy_run *run);
void cy_run_go_on(cy_run *run, cy_debug_action action);

// program.c

// A run that is built and ready to begin. NULL after refusing the request.
cy_run *cy_run_build(cy_request *request, const char *call);
// As the run has loaded it. NULL if it has not, or for NULL.
const char *cy_run_path_of(const cy_run *run, const cy_open_file *open);
// Hot reload, if the workspace has moved on. No call is running.
void cy_run_take_edits(cy_run *run);
// A host's files are read from memory while they are edited. These note how they were, and put that back.
bool cy_run_note_sources(cy_run *run);
void cy_run_restore_sources(cy_run *run);

// faulty.c

// The error that keeps each file from running, by the key of its path: its own first one, or else that of a
// file which it needs. It lives in the arena, and points into the project's diagnostics.
cy_table cy_find_faulty_files(const cy_project *project, cy_arena *arena);

// begin.c

// Spawns the object, and fires BeginPlay or makes the call.
void cy_run_begin(cy_run *run);

// output.c

void cy_player_print(cy_player *player, const char *chars, size_t length);
void cy_player_log(cy_player *player, const cy_diagnostic *diagnostic);
void cy_player_send_output(cy_player *player);
// Forgives any flood so far.
void cy_player_restart_output(cy_player *player);
// Takes `params`.
void cy_player_notify(const cy_player *player, const char *method, json_t *params);
// Cut short, if it is too long to read.
json_t *cy_json_excerpt(const char *string);

// marks.c: breakpoints and watches

json_t *cy_breakpoint_set(cy_request *request);
json_t *cy_breakpoint_remove(cy_request *request);
json_t *cy_watch_add(cy_request *request);
json_t *cy_watch_remove(cy_request *request);
json_t *cy_play_value(cy_request *request);
// Gives the run's debugger the player's breakpoints, in place of those that it had.
void cy_run_place_breakpoints(const cy_run *run);
// Null if the watched pin has none now.
json_t *cy_watch_value(const cy_player *player, const json_t *watch, size_t frame);

// report.c

// The protocol's Play.
json_t *cy_player_report(cy_player *player);
// The output so far, and then `play.changed`.
void cy_player_announce(cy_player *player);
void cy_player_send_fired(const cy_player *player);
// NULL unless that slot of its world holds a live object.
cy_instance *cy_run_object_in(const cy_run *run, uint32_t slot);
// The object whose variables are shown, or 0.
cy_object cy_run_subject(const cy_run *run);

#endif
