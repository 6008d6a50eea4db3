// The input is a saved game of the arena, with its size and checksum mended. If it is refused, the world must
// be as it was. If not, it must play, and what it then saves must restore to the same world.
#include "fuzz/sandbox.h"
#include "save/format.h"

#include <stdlib.h>
#include <string.h>

static fuzz_sandbox arena;
static cy_heap heap;
static cy_text at_rest = {.heap = &heap}; // The state in which each input finds the world

static void ask(cy_call *call, void *user) {
    (void)user;
    cy_suspend(call);
}

static bool add_bytes(void *text, const void *bytes, size_t size) {
    cy_text_add_chars(text, bytes, size);
    return true;
}

static void close_arena(void) {
    fuzz_sandbox_close(&arena);
    cy_text_free(&at_rest);
}

static void open_arena(void) {
    cy_world *world = fuzz_sandbox_open(&arena);
    REQUIRE(cy_add_function(world, "latent Game.Ask() -> int Answer", ask, NULL) == CY_OK &&
            cy_load(world, "tests/fixtures/saved-game-1") == CY_OK && cy_reload(world, 0) == CY_OK &&
            cy_spawn(world, "BP_Arena") && cy_tick(world, 0.5) == CY_OK &&
            cy_save(world, add_bytes, &at_rest) == CY_OK);
    atexit(close_arena);
}

static void put_number(uint8_t *at, uint64_t number) {
    for (int i = 0; i < 8; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

static cy_status restore_mended(const uint8_t *data, size_t size) {
    if (size < CY_SAVE_HEADER_SIZE + CY_SAVE_CHECKSUM_SIZE)
        return cy_restore(arena.world, data, size);
    uint8_t *bytes = malloc(size);
    REQUIRE(bytes);
    memcpy(bytes, data, size);
    put_number(bytes + CY_SAVE_HEADER_SIZE - 8, size);
    put_number(bytes + size - CY_SAVE_CHECKSUM_SIZE, cy_key_of_bytes(bytes, size - CY_SAVE_CHECKSUM_SIZE));
    cy_status status = cy_restore(arena.world, bytes, size);
    free(bytes);
    return status;
}

static bool saves_as(const cy_text *expected) {
    cy_text bytes = {.heap = &heap};
    bool same = cy_save(arena.world, add_bytes, &bytes) == CY_OK && bytes.length == expected->length &&
                memcmp(bytes.chars, expected->chars, bytes.length) == 0;
    cy_text_free(&bytes);
    return same;
}

static void restore_own(const cy_text *bytes) {
    if (cy_restore(arena.world, bytes->chars, bytes->length) != CY_OK)
        fuzz_fail(__FILE__, __LINE__, cy_last_error(arena.world));
}

static void play_and_save(void) {
    cy_tick(arena.world, 0.3);
    cy_tick(arena.world, 0.7);
    cy_text bytes = {.heap = &heap};
    if (cy_save(arena.world, add_bytes, &bytes) == CY_OK) { // It may have played up to its cap on memory
        restore_own(&bytes);
        REQUIRE(saves_as(&bytes));
    }
    cy_text_free(&bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!arena.world)
        open_arena();
    size_t bytes = arena.bytes, errors = arena.errors;
    if (restore_mended(data, size) == CY_OK) {
        play_and_save();
        restore_own(&at_rest);
    } else {
        REQUIRE(arena.errors > errors && arena.bytes == bytes && saves_as(&at_rest));
    }
    return 0;
}
