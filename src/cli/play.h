// Spawning one object of a built project and playing it.
#ifndef CY_CLI_PLAY_H
#define CY_CLI_PLAY_H

#include "cli/cli.h"

typedef struct cy_play_options {
    const char *class_name, *call;
    cy_names sets, arguments; // Each is NAME=VALUE
    double fps, seconds;
    bool has_seconds, watches, is_json;
} cy_play_options;

typedef struct cy_play {
    const cy_play_options *options;
    cy_project *project;
    cy_arena arena;
    const cy_class *cls;
    cy_object object;
    const cy_function *entry;        // What --call names, or else BeginPlay. NULL if the class only ticks.
    const cy_function *tick;         // NULL if it has no graph
    const cy_function *construction; // Likewise
    void **values;                   // One for each parameter of what --call names
    cy_table given;                  // The variables that --set names, by key
    cy_text printed, outputs;        // For --json, between its brackets. They count against --max-memory.
} cy_play;

// Picks the class and its entries, spawns the object, and applies --set and --arg. Runs nothing. Gives the
// exit code so far.
int cy_play_prepare(cy_play *play);
// Gives the exit code. It takes over the world's Print Strings.
int cy_play_run(cy_play *play);
// Keeps only the object's handle, since a reload replaces functions and types.
void cy_play_forget_program(cy_play *play);
void cy_play_free(cy_play *play);

// Ticks until --seconds have passed or the user interrupts. `status` is that of the run so far. Gives the
// first failure since the last reload.
cy_status cy_play_watch(cy_project *project, const cy_play_options *options, cy_status status);

// How many ticks --seconds asks for, or else the most that are allowed.
int64_t cy_play_tick_count(const cy_play_options *options);

#endif
