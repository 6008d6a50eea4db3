#define SDL_MAIN_HANDLED // Or on Windows SDL would rename main, and need SDL2main to call it

#include "window.h"

#include <SDL.h>
#include <cyanotype/editor.h>
#include <string.h>
#include <time.h>

// With no display SDL falls back on a driver that shows nothing, and the game would seem to hang.
static bool start_video(void) {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    const char *driver = SDL_GetCurrentVideoDriver();
    if (SDL_getenv("SDL_VIDEODRIVER") || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0))
        return true;
    SDL_SetError("there is no display");
    return false;
}

static bool play(game *it, const char *folder, const char *save_path) {
    if (!game_start(it, folder))
        return false;
#ifdef ARCADE_HAS_EDITOR
    const char *address = cy_open_editor(it->world, folder, 0);
    if (address)
        printf("Edit and debug the running game at %s\n", address);
    fflush(stdout);
#endif
    bool played = start_video() && play_in_window(it, save_path);
    if (!played)
        fprintf(stderr, "arcade: cannot show a window: %s\n", SDL_GetError());
    SDL_Quit();
    return played;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: arcade GRAPH_FOLDER SAVE_FILE\n       arcade --export HOST_FILE\n", stderr);
        return 2;
    }
    game *it = game_open((uint64_t)time(NULL), stderr);
    if (!it) {
        fputs("arcade: cannot make a world\n", stderr);
        return 1;
    }
    bool worked = strcmp(argv[1], "--export") == 0 ? game_export(it, argv[2]) : play(it, argv[1], argv[2]);
    game_close(it);
    return worked ? 0 : 1;
}
