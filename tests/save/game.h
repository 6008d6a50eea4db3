// A host that records what its graphs print and what its world logs, for tests of saved games.
#ifndef CY_TESTS_SAVE_GAME_H
#define CY_TESTS_SAVE_GAME_H

#include "project/reload.h"
#include "support/failing_allocator.h"
#include "support/testing.h"
#include "types/literal.h"

#include <stdlib.h>
#include <string.h>

// Its graphs use every kind of state.
#define ARENA "tests/fixtures/saved-game-1"

typedef struct game {
    failing_allocator memory;
    cy_world *world;
    cy_project *project;
    cy_heap heap; // The test's own
    cy_text printed, logged;
    cy_ticket ticket;
} game;

static inline void game_print(void *user, const char *line) {
    cy_text_format(&((game *)user)->printed, "%s\n", line);
}

static inline void game_log(void *user, const cy_message *message) {
    cy_text_format(&((game *)user)->logged, "%s\n", message->summary);
}

static inline void game_ask(cy_call *call, void *user) {
    ((game *)user)->ticket = cy_suspend(call);
}

static inline void open_game(game *g, uint64_t seed) {
    *g = (game){.printed = {&g->heap}, .logged = {&g->heap}};
    cy_config config = {sizeof config,     g,           failing_reallocate, game_print, game_log,
                        .max_loops = 2000, .seed = seed};
    g->world = cy_open(&config);
    assert_int_equal(cy_add_function(g->world, "latent Game.Ask() -> int Answer", game_ask, g), CY_OK);
    g->project = cy_project_create(g->world);
}

static inline void close_game(game *g) {
    cy_project_destroy(g->project);
    cy_close(g->world);
    cy_text_free(&g->printed);
    cy_text_free(&g->logged);
    assert_int_equal(g->memory.bytes, 0);
}

static inline void build_game(game *g, bool optimise) {
    if (cy_project_build(g->project, &(cy_compile_options){.optimise = optimise}))
        return;
    CY_EACH (const cy_diagnostic, diagnostic, g->project->diagnostics.list)
        cy_diagnostic_write(&g->logged, diagnostic);
    fail_msg("%s", cy_text_string(&g->logged));
}

static inline void open_arena(game *g, uint64_t seed, bool optimise) {
    open_game(g, seed);
    assert_true(cy_project_load(g->project, ARENA));
    build_game(g, optimise);
}

// The host answers at every fifth tick.
static inline void play_arena(game *g, uint32_t from, uint32_t to) {
    for (uint32_t tick = from; tick < to; tick++) {
        cy_value answer = cy_from_int(tick);
        if (tick % 5 == 4)
            assert_int_equal(cy_finish(g->world, g->ticket, &answer, 1), CY_OK);
        assert_int_equal(cy_tick(g->world, 0.125), CY_OK);
    }
}

static inline bool append_bytes(void *text, const void *bytes, size_t size) {
    cy_text_add_chars(text, bytes, size);
    return true;
}

static inline cy_text save_game(game *g, cy_heap *heap) {
    cy_text bytes = {heap};
    assert_int_equal(cy_save(g->world, append_bytes, &bytes), CY_OK);
    return bytes;
}

static inline void restore_game(game *g, const cy_text *bytes) {
    if (cy_restore(g->world, bytes->chars, bytes->length) != CY_OK)
        fail_msg("%s", cy_last_error(g->world));
}

static inline void expect_save(game *g, const cy_text *expected) {
    cy_text bytes = save_game(g, &g->heap);
    assert_int_equal(bytes.length, expected->length);
    assert_true(memcmp(bytes.chars, expected->chars, bytes.length) == 0);
    cy_text_free(&bytes);
}

static inline void expect_words(const char *text, const char *words) {
    if (!strstr(text, words))
        fail_msg("expected \"%s\" in: %s", words, text);
}

// Adds a line with each object's name and variables to what has been printed.
static inline void print_objects(game *g) {
    cy_write_options options = {.name_object = cy_object_write_name, .user = g->world, .exact = true};
    for (uint32_t slot = 0; slot < g->world->objects.slots.count; slot++) {
        cy_instance *instance = g->world->objects.slots.items[slot].instance;
        if (!instance || cy_equal(instance->cls->name, "BP_Note"))
            continue; // When notes are collected depends on the memory in use
        cy_object_write_name(g->world, &g->printed, instance->handle);
        for (uint32_t i = 0; i < instance->cls->shape.variable_count; i++) {
            const cy_field *variable = &instance->cls->shape.variables[i];
            if (variable->flags & CY_FIELD_DISPATCHER)
                continue; // It forgets destroyed listeners only when it would otherwise grow
            cy_text_format(&g->printed, " %s=", variable->name);
            cy_value_write(&g->printed, variable->type, cy_instance_variable(instance, variable), &options);
        }
        cy_text_add_char(&g->printed, '\n');
    }
}

#endif
