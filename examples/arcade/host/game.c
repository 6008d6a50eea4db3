#define _POSIX_C_SOURCE 200809L // For fsync
#include "game.h"

#include "offer.h"

#include <SDL.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STEPS_PER_RELOAD = STEPS_PER_SECOND / 4, NOTICE_STEPS = 2 * STEPS_PER_SECOND, COLUMNS = 88 };

static void notify(game *it, const char *text) {
    snprintf(it->notice, sizeof it->notice, "%s", text);
    it->notice_ends = it->steps + NOTICE_STEPS;
}

// A broken file or graph says the same things over and over.
static bool is_news(game *it, const char *text) {
    for (size_t i = 0; i < REMEMBERED; i++)
        if (strncmp(it->said[i], text, MESSAGE_SIZE - 1) == 0)
            return false;
    snprintf(it->said[it->said_count++ % REMEMBERED], MESSAGE_SIZE, "%s", text);
    return true;
}

static void on_message(void *user, const cy_message *message) {
    game *it = user;
    if (!is_news(it, message->summary))
        return;
    fprintf(it->log, "%s\n", message->summary);
    notify(it, message->summary);
}

static void on_reload(void *user, const cy_reload_info *info) {
    game *it = user;
    if (info->stage == CY_RELOAD_AFTER) {
        memset(it->said, 0, sizeof it->said);
        notify(it, "Reloaded");
    }
}

game *game_open(uint64_t seed, FILE *log) {
    game *it = calloc(1, sizeof *it);
    if (!it)
        return NULL;
    cy_config config = CY_CONFIG;
    config.user = it;
    config.log = on_message;
    config.seed = seed;
    it->log = log;
    it->world = cy_open(&config);
    if (!it->world || !offer_host(it)) {
        game_close(it);
        return NULL;
    }
    draw_paper(&it->paper);
    return it;
}

void game_close(game *it) {
    cy_close(it->world);
    free(it);
}

bool game_start(game *it, const char *folder) {
    if (cy_load(it->world, folder) != CY_OK || cy_reload(it->world, 0) != CY_OK)
        return false;
    it->rules = cy_spawn(it->world, "BP_Game");
    return it->rules && cy_on_reload(it->world, on_reload, it) == CY_OK;
}

// How much of the text goes on its first row.
static int row_length(const char *text) {
    if (strlen(text) <= COLUMNS)
        return (int)strlen(text);
    for (int length = COLUMNS; length > 0; length--)
        if (text[length - 1] == ' ')
            return length;
    return COLUMNS;
}

static void draw_message(picture *onto, const char *text) {
    for (point at = {40, 130}; *text; text += row_length(text), at.y += 17) {
        char row[COLUMNS + 1];
        snprintf(row, sizeof row, "%.*s", row_length(text), text);
        draw_text(onto, row, at, 10, 0, 1);
    }
}

void game_reload(game *it) {
    snprintf(it->problem, sizeof it->problem, "%s",
             cy_reload(it->world, 0) == CY_OK ? "" : cy_last_error(it->world));
}

void game_step(game *it, picture *onto) {
    if (++it->steps % STEPS_PER_RELOAD == 0)
        game_reload(it);
    it->picture = onto;
    if (onto)
        memset(onto, 0, sizeof *onto);
    if (cy_tick(it->world, 1.0 / STEPS_PER_SECOND) != CY_OK && !*it->problem)
        notify(it, cy_last_error(it->world));
    it->picture = NULL;
    if (!onto)
        return;
    draw_message(onto, it->steps < it->notice_ends ? it->notice : it->problem);
    draw_text(onto, "Arrows fly   Space fire   F5 save   F9 load", (point){40, HEIGHT - 49}, 9, 0, 0.6);
    draw_text(onto, "Cyanotype", (point){WIDTH - 40, HEIGHT - 52}, 12, 1, 0.6);
    lay_over(onto, &it->paper);
}

static bool fail(game *it, const char *action, const char *path, const char *cause) {
    char text[MESSAGE_SIZE];
    snprintf(text, sizeof text, "Cannot %s %s: %s", action, path, cause);
    fprintf(it->log, "%s\n", text);
    notify(it, text);
    return false;
}

static bool write_bytes(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

// So that a rename outlasts a power cut. It spoils `path`.
static void flush_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

// Beside the old file, and then renamed over it.
static bool write_file(game *it, const char *path, cy_status (*write_world)(cy_world *, cy_sink *, void *)) {
    char draft[FILENAME_MAX];
    if (snprintf(draft, sizeof draft, "%s.new", path) >= (int)sizeof draft)
        return fail(it, "write", path, strerror(ENAMETOOLONG));
    FILE *file = fopen(draft, "wb");
    if (!file)
        return fail(it, "write", path, strerror(errno));
    bool world_failed = write_world(it->world, write_bytes, file) != CY_OK && !ferror(file);
    bool is_whole = !world_failed && !ferror(file) && fflush(file) == 0 && fsync(fileno(file)) == 0;
    if (fclose(file) == 0 && is_whole && rename(draft, path) == 0) {
        flush_folder_of(draft);
        return true;
    }
    fail(it, "write", path, world_failed ? cy_last_error(it->world) : strerror(errno));
    remove(draft);
    return false;
}

bool game_save(game *it, const char *path) {
    notify(it, "Saved");
    return write_file(it, path, cy_save);
}

bool game_export(game *it, const char *path) {
    return write_file(it, path, cy_export);
}

bool game_load(game *it, const char *path) {
    size_t size;
    void *bytes = SDL_LoadFile(path, &size);
    if (!bytes)
        return fail(it, "load", path, SDL_GetError());
    cy_status status = cy_restore(it->world, bytes, size);
    SDL_free(bytes);
    notify(it, "Loaded");
    return status == CY_OK || fail(it, "load", path, cy_last_error(it->world));
}
