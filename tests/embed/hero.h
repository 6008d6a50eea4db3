// A host that uses the public header alone, and the graphs in tests/embed/hero.
#ifndef CY_TESTS_HERO_H
#define CY_TESTS_HERO_H

#include "support/failing_allocator.h"
#include "support/testing.h"

#include <cyanotype/cyanotype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HERO_FOLDER "tests/embed/hero"

typedef struct game {
    failing_allocator memory;
    cy_world *world;
    cy_object hero;
    char printed[256];
    char code[64]; // Of the last error
    size_t errors;
    size_t asked, patience; // The interrupt says yes once it has been asked that often
} game;

static inline void game_print(void *user, const char *line) {
    game *g = user;
    size_t length = strlen(g->printed);
    snprintf(g->printed + length, sizeof g->printed - length, "%s;", line);
}

static inline void game_log(void *user, const cy_message *message) {
    game *g = user;
    assert_non_null(strstr(message->summary, message->code));
    if (message->severity == CY_ERROR) {
        g->errors++;
        snprintf(g->code, sizeof g->code, "%s", message->code);
    }
}

static inline bool game_interrupt(void *user) {
    game *g = user;
    return ++g->asked >= g->patience && g->patience;
}

static inline cy_config game_config(game *g) {
    *g = (game){0};
    cy_config config = CY_CONFIG;
    config.user = g;
    config.reallocate = failing_reallocate;
    config.print = game_print;
    config.log = game_log;
    config.interrupt = game_interrupt;
    return config;
}

static inline void expect_ok(const game *g, cy_status status) {
    if (status != CY_OK)
        fail_msg("status %d: %s", (int)status, cy_last_error(g->world));
}

static inline void expect_error(game *g, const char *words) {
    if (!g->errors || !strstr(cy_last_error(g->world), words))
        fail_msg("expected \"%s\", but got \"%s\"", words, g->errors ? cy_last_error(g->world) : "no error");
    g->errors = 0;
}

static inline void expect_invalid(game *g, cy_status status, const char *words) {
    assert_int_equal(status, CY_INVALID);
    expect_error(g, words);
}

static inline void game_start(game *g, const cy_config *config) {
    g->world = cy_open(config);
    expect_ok(g, cy_load(g->world, HERO_FOLDER));
    expect_ok(g, cy_reload(g->world, 0));
    g->hero = cy_spawn(g->world, "BP_Hero");
    assert_true(g->hero);
    g->printed[0] = '\0';
}

static inline void game_open(game *g) {
    cy_config config = game_config(g);
    game_start(g, &config);
}

static inline void game_close(game *g) {
    cy_close(g->world);
    assert_int_equal(g->memory.bytes, 0);
}

static inline cy_handle hero_handle(const game *g, const char *name) {
    return cy_find(g->world, "BP_Hero", name);
}

static inline cy_value hero_get(const game *g, const char *name) {
    return cy_get(g->world, g->hero, hero_handle(g, name));
}

static inline cy_status hero_set(const game *g, const char *name, cy_value value) {
    return cy_set(g->world, g->hero, hero_handle(g, name), value);
}

static inline cy_status hero_fire(const game *g, const char *name) {
    return cy_send(g->world, g->hero, hero_handle(g, name), NULL, 0, NULL, 0);
}

// Loads one of the files again, with the first `before` in it changed to `after`.
static inline cy_status game_edit(const game *g, const char *path, const char *before, const char *after) {
    char text[8192] = "", edited[8192];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_in_range(fread(text, 1, sizeof text - 1, file), 1, sizeof text - 200);
    fclose(file);
    const char *at = strstr(text, before);
    assert_non_null(at);
    int size =
        snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, after, at + strlen(before));
    return cy_load_memory(g->world, path, edited, (size_t)size);
}

#define ITEMS(...) \
    cy_from_items((const cy_value[]){__VA_ARGS__}, sizeof((const cy_value[]){__VA_ARGS__}) / sizeof(cy_value))

#endif
