// Whatever the bytes, and whichever allocation fails, a restore either works or changes nothing.
#include "save/format.h"
#include "save/game.h"
#include "save/writer.h"

// A game in progress, with a save of it and an earlier one.
typedef struct scene {
    game g;
    cy_text earlier, present;
} scene;

static void open_scene(scene *s) {
    open_arena(&s->g, 3, true);
    cy_spawn(s->g.world, "BP_Arena");
    play_arena(&s->g, 0, 28);
    s->earlier = save_game(&s->g, &s->g.heap);
    play_arena(&s->g, 28, 31);
    s->present = save_game(&s->g, &s->g.heap);
}

static void close_scene(scene *s) {
    cy_text_free(&s->earlier);
    cy_text_free(&s->present);
    close_game(&s->g);
}

static void put_number(char *at, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++)
        at[i] = (char)(number >> 8 * i);
}

// Exactly `size` bytes, so that the sanitizer sees any read past them.
static char *copy_of(const cy_text *bytes, size_t size) {
    return memcpy(malloc(size ? size : 1), bytes->chars, size);
}

static void seal(char *bytes, size_t size) {
    put_number(bytes + CY_SAVE_HEADER_SIZE - 8, size, 8);
    size -= CY_SAVE_CHECKSUM_SIZE;
    put_number(bytes + size, cy_key_of_bytes(bytes, size), CY_SAVE_CHECKSUM_SIZE);
}

TEST(every_truncation_is_refused) {
    scene s;
    open_scene(&s);
    for (size_t size = 0; size < s.earlier.length; size++) {
        char *cut = copy_of(&s.earlier, size);
        assert_int_equal(cy_restore(s.g.world, cut, size), CY_UNREADABLE);
        if (size >= CY_SAVE_HEADER_SIZE + CY_SAVE_CHECKSUM_SIZE) {
            seal(cut, size);
            assert_int_equal(cy_restore(s.g.world, cut, size), CY_UNREADABLE);
        }
        free(cut);
    }
    expect_save(&s.g, &s.present);
    play_arena(&s.g, 31, 40);
    close_scene(&s);
}

static void expect_refusal(scene *s, size_t at, char byte, bool is_sealed, const char *cause) {
    char *bytes = copy_of(&s->earlier, s->earlier.length);
    bytes[at] = byte;
    if (is_sealed)
        seal(bytes, s->earlier.length);
    assert_int_equal(cy_restore(s->g.world, bytes, s->earlier.length), CY_UNREADABLE);
    expect_words(cy_last_error(s->g.world), cause);
    expect_save(&s->g, &s->present);
    free(bytes);
}

static size_t place_of(const cy_text *bytes, const char *words) {
    for (size_t at = 0; at + strlen(words) <= bytes->length; at++)
        if (memcmp(bytes->chars + at, words, strlen(words)) == 0)
            return at;
    fail_msg("the save lacks %s", words);
    return 0;
}

TEST(a_refusal_names_its_cause) {
    scene s;
    open_scene(&s);
    expect_refusal(&s, 0, '{', true, "this is not a saved game");
    expect_refusal(&s, CY_SAVE_MAGIC_SIZE, 2, false,
                   "format version 2, and this Cyanotype reads up to version 1");
    size_t text = place_of(&s.earlier, "corde");
    expect_refusal(&s, text, 'C', false, "its checksum is wrong");
    expect_refusal(&s, text, '\xff', true, "a string is not UTF-8");
    expect_refusal(&s, text - 1, 1, true, "a count is more than the rest could hold");
    const char seen[] = {2, 0, 0, 0, 1, 0, 0, 0, 'a', 1, 0, 0, 0, 'b'};
    while (memcmp(s.earlier.chars + text, seen, sizeof seen) != 0)
        assert_true(++text + sizeof seen < s.earlier.length);
    expect_refusal(&s, text + sizeof seen - 1, 'A', true, "has the same key twice");
    expect_refusal(&s, place_of(&s.earlier, "\xcd\xcc\xcc\x3d\x01") + 4, 2, true,
                   "a bool is neither 0 nor 1");
    // A save ends with its last timer's period, three bools and its time.
    size_t end = s.earlier.length - CY_SAVE_CHECKSUM_SIZE;
    expect_refusal(&s, end - 1, '\xff', true, "a timer has no time");
    expect_refusal(&s, end - 12, '\xff', true, "a timer has no time");
    close_scene(&s);
}

// It declares an int and then structs, each with `width` members of the type before it.
static void expect_tower_refused(uint32_t height, uint32_t width, size_t name_length, const char *cause) {
    game g;
    open_game(&g, 0);
    cy_text bytes = {&g.heap};
    cy_text_add(&bytes, CY_SAVE_MAGIC);
    cy_save_put(&bytes, CY_SAVE_VERSION, 4);
    cy_save_put(&bytes, 0, 8);
    cy_save_put(&bytes, 0, 4);
    cy_save_put(&bytes, 1 + height, 4);
    cy_save_put(&bytes, CY_KIND_INT, 1);
    for (uint32_t below = 1; below <= height; below++) {
        cy_save_put(&bytes, CY_KIND_STRUCT, 1);
        cy_save_put(&bytes, name_length, 4);
        cy_text_format(&bytes, "%*s", (int)name_length, "S");
        cy_save_put(&bytes, width, 4);
        for (uint32_t member = 0; member < width; member++) {
            cy_save_put(&bytes, member, 8);
            cy_save_put(&bytes, 1, 4);
            cy_save_put(&bytes, 'A' + member, 1);
            cy_save_put(&bytes, below, 4);
            cy_save_put(&bytes, false, 1);
        }
    }
    cy_save_put(&bytes, 0, CY_SAVE_CHECKSUM_SIZE);
    seal(bytes.chars, bytes.length);
    assert_int_equal(cy_restore(g.world, bytes.chars, bytes.length), CY_UNREADABLE);
    expect_words(cy_last_error(g.world), cause);
    cy_text_free(&bytes);
    close_game(&g);
}

TEST(types_have_their_limits) {
    expect_tower_refused(1000, 1, 1, "past the limit of 200 levels");
    expect_tower_refused(40, 2, 1, "past the limit of 16 MiB");
    expect_tower_refused(1, 1, 1025, "past the limit of 1024 bytes");
}

static void corrupt(char *bytes, size_t size, uint64_t *seed) {
    static const uint32_t EDGES[] = {0, 1, 2, 3, 7, 16, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};
    uint32_t room = (uint32_t)size - CY_SAVE_HEADER_SIZE - 16;
    char *at = bytes + CY_SAVE_HEADER_SIZE + random_below(seed, room);
    switch (random_below(seed, 5)) {
    case 0: *at = (char)(*at ^ 1 << random_below(seed, 8)); break;
    case 1: *at = (char)random_below(seed, 20); break;
    case 2: put_number(at, EDGES[random_below(seed, CY_COUNT(EDGES))], 4); break;
    case 3: memmove(at, bytes + random_below(seed, room), 8); break;
    default: // Most counts and indices are the small numbers among the zeros
        while (!*at && at < bytes + room)
            at++;
        *at = (char)(*at + (random_below(seed, 2) ? 1 : -1));
    }
}

// Some changes give another valid world, which must then run, be saved, and be restored.
TEST(corruption_behind_a_good_checksum_is_harmless) {
    scene s;
    open_scene(&s);
    game *g = &s.g;
    size_t size = s.earlier.length, refused = 0;
    enum { ROUNDS = 1500 };
    for (uint64_t round = 0, seed = 5; round < ROUNDS; round++) {
        char *bytes = copy_of(&s.earlier, size);
        for (uint32_t changes = 1 + random_below(&seed, 2); changes; changes--)
            corrupt(bytes, size, &seed);
        seal(bytes, size);
        size_t before = g->memory.peak = g->memory.bytes;
        cy_status status = cy_restore(g->world, bytes, size);
        free(bytes);
        assert_true(g->memory.peak - before < 64 * size);
        if (status == CY_OK) {
            for (int tick = 0; tick < 6; tick++)
                cy_tick(g->world, 0.3);
            cy_text again = save_game(g, &g->heap);
            restore_game(g, &again);
            cy_text_free(&again);
            restore_game(g, &s.present);
        } else {
            assert_true(status == CY_UNREADABLE || status == CY_REFUSED);
            assert_int_equal(g->memory.bytes, before);
            expect_save(g, &s.present);
            refused++;
        }
        cy_text_truncate(&g->printed, 0);
        cy_text_truncate(&g->logged, 0);
    }
    assert_in_range(refused, ROUNDS / 4, ROUNDS - ROUNDS / 10);
    close_scene(&s);
}

TEST(any_allocation_may_fail) {
    scene s;
    open_scene(&s);
    game *g = &s.g;
    cy_text bytes = {&g->heap};
    size_t failing = 1;
    for (; fail_allocation(&g->memory, failing), cy_save(g->world, append_bytes, &bytes) != CY_OK;
         failing++) {
        expect_words(cy_last_error(g->world), "memory");
        assert_int_equal(bytes.length, 0);
    }
    assert_false(stop_failing(&g->memory));
    assert_memory_equal(bytes.chars, s.present.chars, s.present.length);
    cy_status status;
    for (failing = 1; fail_allocation(&g->memory, failing),
        status = cy_restore(g->world, s.earlier.chars, s.earlier.length);
         failing++) {
        assert_int_equal(status, CY_OUT_OF_MEMORY);
        expect_save(g, &s.present);
    }
    assert_false(stop_failing(&g->memory));
    expect_save(g, &s.earlier);
    cy_text_free(&bytes);
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(a_refusal_names_its_cause),
        cmocka_unit_test(types_have_their_limits),
        cmocka_unit_test(corruption_behind_a_good_checksum_is_harmless),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
