// Joins the graphs to a picture and some buttons. It knows none of the rules, and opens no window.
#ifndef ARCADE_GAME_H
#define ARCADE_GAME_H

#include "picture.h"

#include <cyanotype/cyanotype.h>
#include <stdio.h>

enum { STEPS_PER_SECOND = 60, MESSAGE_SIZE = 512, REMEMBERED = 64 };

typedef enum button {
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_THRUST,
    BUTTON_FIRE,
    BUTTON_START,
    BUTTON_COUNT
} button;

typedef struct game {
    cy_world *world;
    cy_object rules; // The BP_Game
    bool buttons[BUTTON_COUNT];
    picture *picture; // What the step that is running draws on, or NULL
    picture paper;
    uint64_t steps;
    FILE *log;
    char said[REMEMBERED][MESSAGE_SIZE]; // What has been logged since the last reload
    size_t said_count;
    char problem[MESSAGE_SIZE]; // Why the files cannot be reloaded, or empty
    char notice[MESSAGE_SIZE];  // Shown for a moment
    uint64_t notice_ends;
} game;

// Makes a world that knows the host's types and functions. NULL on failure. Problems are written to `log`.
game *game_open(uint64_t seed, FILE *log);
void game_close(game *it);
// Loads the graphs in the folder, and spawns BP_Game.
bool game_start(game *it, const char *folder);
// Takes in any edits. If they have a mistake, the old rules play on.
void game_reload(game *it);
// Plays one step, and now and then reloads. `onto` may be NULL.
void game_step(game *it, picture *onto);

// Each leaves the file, and the game, as they were if it fails.
bool game_save(game *it, const char *path);
bool game_load(game *it, const char *path);
// Writes the host file, which tells `cyano` what the game offers.
bool game_export(game *it, const char *path);

#endif
