// Finding a position in a long string, and in a set that has holes.
#include "support/testing.h"
#include "types/value.h"

#include <string.h>

TEST(any_character_of_a_growing_string_is_found) {
    enum { LENGTH = 3000 };
    static const char *const characters[] = {"a", "a", "\xC3\xA9", "\xE2\x82\xAC", "\xF0\x9F\x98\x80"};
    static uint32_t offsets[LENGTH];
    for (uint64_t seed = 0, round = 0; round < 2; round++) {
        cy_heap heap = {0};
        cy_string *string = NULL;
        for (uint32_t count = 1; count <= LENGTH; count++) {
            // A string that is nearly all ASCII has the least room for milestones.
            const char *added = characters[round ? random_below(&seed, 5) : count == 1 ? 2 : 0];
            offsets[count - 1] = cy_string_length(string);
            assert_true(cy_string_append(&heap, &string, added, strlen(added)));
            for (int reads = 0; reads < 6; reads++) {
                uint32_t position = random_below(&seed, count);
                assert_int_equal(cy_string_offset(string, position), offsets[position]);
                if (reads == 3)
                    cy_value_hash(cy_type_of_kind(CY_KIND_STRING), (const void *)&string);
            }
            assert_int_equal(strlen(string->chars), string->length);
        }
        cy_string_release(&heap, string);
    }
}

TEST(a_set_keeps_its_order_whichever_end_it_loses) {
    const cy_type type = {.kind = CY_KIND_SET, .item = cy_type_of_kind(CY_KIND_INT)};
    enum { MOST = 40 };
    cy_heap heap = {0};
    cy_map *set = NULL;
    int32_t items[MOST];
    uint32_t count = 0;
    uint64_t seed = 3;
    for (int32_t step = 0; step < 50000; step++) {
        uint32_t choice = random_below(&seed, 16);
        if (!count || (choice < 8 && count < MOST)) {
            items[count++] = step;
            assert_true(cy_map_put(&heap, &type, &set, &step, NULL));
        } else {
            uint32_t at = choice < 12 ? 0 : choice < 15 ? count - 1 : random_below(&seed, count);
            assert_true(cy_map_remove(&heap, &type, set, &items[at]));
            memmove(items + at, items + at + 1, (--count - at) * sizeof *items);
        }
        for (uint32_t i = 0; i < count && step % 3 == 0; i++) {
            const int32_t *key = cy_map_at(set, (int32_t)i).key;
            assert_true(*key == items[i] && cy_map_find(&type, set, &items[i]) == key);
        }
    }
    cy_map_clear(&heap, &type, &set);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_character_of_a_growing_string_is_found),
                                       cmocka_unit_test(a_set_keeps_its_order_whichever_end_it_loses)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
