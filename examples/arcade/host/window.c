#include "window.h"

#include <SDL.h>

enum { MOST_STEPS_PER_FRAME = 5 };

static const struct {
    SDL_Scancode key;
    button button;
} KEYS[] = {
    {SDL_SCANCODE_LEFT, BUTTON_LEFT},   {SDL_SCANCODE_A, BUTTON_LEFT},
    {SDL_SCANCODE_RIGHT, BUTTON_RIGHT}, {SDL_SCANCODE_D, BUTTON_RIGHT},
    {SDL_SCANCODE_UP, BUTTON_THRUST},   {SDL_SCANCODE_W, BUTTON_THRUST},
    {SDL_SCANCODE_SPACE, BUTTON_FIRE},  {SDL_SCANCODE_RETURN, BUTTON_START},
};

// False when the player leaves.
static bool read_input(game *it, const char *save_path) {
    SDL_zeroa(it->buttons);
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool is_press = event.type == SDL_KEYDOWN && !event.key.repeat;
        SDL_Scancode pressed = is_press ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
        if (event.type == SDL_QUIT || pressed == SDL_SCANCODE_ESCAPE)
            return false;
        if (pressed == SDL_SCANCODE_F5)
            game_save(it, save_path);
        if (pressed == SDL_SCANCODE_F9)
            game_load(it, save_path);
        // A tap that has ended by now never shows in the keyboard's state.
        for (size_t i = 0; i < SDL_arraysize(KEYS); i++)
            it->buttons[KEYS[i].button] |= pressed == KEYS[i].key;
    }
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    for (size_t i = 0; i < SDL_arraysize(KEYS); i++)
        it->buttons[KEYS[i].button] |= held[KEYS[i].key];
    return true;
}

static bool present(SDL_Renderer *renderer, SDL_Texture *texture, const picture *frame) {
    uint32_t palette[256];
    for (int i = 0; i < 256; i++)
        palette[i] = colour_of((uint8_t)i);
    void *pixels;
    int pitch;
    if (SDL_LockTexture(texture, NULL, &pixels, &pitch) != 0)
        return false;
    for (int y = 0; y < HEIGHT; y++) {
        uint32_t *row = (void *)((char *)pixels + y * pitch);
        for (int x = 0; x < WIDTH; x++)
            row[x] = palette[frame->pixels[y][x]];
    }
    SDL_UnlockTexture(texture);
    if (SDL_RenderClear(renderer) != 0 || SDL_RenderCopy(renderer, texture, NULL, NULL) != 0)
        return false;
    SDL_RenderPresent(renderer);
    return true;
}

static Uint64 steps_on_the_clock(void) {
    return SDL_GetTicks64() * STEPS_PER_SECOND / 1000;
}

// Steps are fixed, so the game is the same on any display. A slow one draws only some of them.
static bool run(game *it, const char *save_path, SDL_Renderer *renderer, SDL_Texture *texture,
                picture *frame) {
    for (Uint64 played = steps_on_the_clock();;) {
        while (steps_on_the_clock() == played)
            SDL_Delay(1);
        if (!read_input(it, save_path))
            return true;
        Uint64 now = steps_on_the_clock();
        for (Uint64 due = SDL_min(now - played, MOST_STEPS_PER_FRAME); due > 0; due--)
            game_step(it, due == 1 ? frame : NULL);
        played = now;
        if (!present(renderer, texture, frame))
            return false;
    }
}

bool play_in_window(game *it, const char *save_path) {
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    SDL_Window *window = SDL_CreateWindow("Cyanotype", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH,
                                          HEIGHT, SDL_WINDOW_RESIZABLE);
    SDL_Renderer *renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    SDL_Texture *texture = renderer ? SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888,
                                                        SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT)
                                    : NULL;
    picture *frame = SDL_malloc(sizeof *frame);
    if (!frame)
        SDL_OutOfMemory();
    bool played = texture && frame && SDL_RenderSetLogicalSize(renderer, WIDTH, HEIGHT) == 0 &&
                  run(it, save_path, renderer, texture, frame);
    SDL_free(frame);
    if (renderer)
        SDL_DestroyRenderer(renderer); // And its texture
    if (window)
        SDL_DestroyWindow(window);
    return played;
}
