#ifndef ARCADE_WINDOW_H
#define ARCADE_WINDOW_H

#include "game.h"

// Plays in a window until it is closed. SDL's video must have been started. On failure, see SDL_GetError.
bool play_in_window(game *it, const char *save_path);

#endif
