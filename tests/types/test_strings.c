#include "base/text.h"
#include "support/testing.h"
#include "types/foreign.h"
#include "types/map_quick.h"
#include "types/value.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void check_integer(cy_heap *heap, cy_string **string, int64_t value) {
    char expected[32];
    int length = snprintf(expected, sizeof expected, "%" PRId64, value);
    assert_true(cy_string_set_integer(heap, string, value));
    assert_string_equal((*string)->chars, expected);
    assert_int_equal((*string)->length, length);
    assert_int_equal((*string)->code_points, length);
}

TEST(integers_of_every_length_are_written) {
    cy_heap heap = {0};
    cy_string *string = NULL, *shared = NULL;
    for (int64_t value = -200; value <= 200; value++)
        check_integer(&heap, &string, value);
    cy_string_assign(&heap, &shared, string);
    for (int64_t power = 1; power <= INT64_MAX / 10;) {
        power *= 10;
        check_integer(&heap, &string, power - 1);
        check_integer(&heap, &string, power);
        check_integer(&heap, &string, -power);
    }
    assert_string_equal(shared->chars, "200");
    cy_string_release(&heap, string);
    cy_string_release(&heap, shared);
    assert_int_equal(heap.used, 0);
}

TEST(any_part_of_a_string_may_replace_it_or_be_appended) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyz";
    cy_heap heap = {0};
    cy_string *string = NULL;
    for (int start = 0; start < 26; start++) {
        for (int length = 0; start + length <= 26; length++) {
            char expected[64];
            snprintf(expected, sizeof expected, "%.*s%.*s", length, letters + start, length, letters + start);
            assert_true(cy_string_set(&heap, &string, letters, 26));
            assert_true(cy_string_set(&heap, &string, string->chars + start, (size_t)length));
            assert_true(cy_string_concat(&heap, &string, string, string));
            assert_string_equal(string->chars, expected);
        }
    }
    cy_string_release(&heap, string);
}

TEST(only_the_case_of_a_letter_is_lost_on_equality_and_hashing) {
    const cy_type *type = cy_type_of_kind(CY_KIND_NAME);
    cy_heap heap = {0};
    cy_string *a = NULL, *b = NULL;
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        char chars[26];
        uint32_t length = 1 + random_below(&seed, sizeof chars), at = random_below(&seed, length);
        for (uint32_t i = 0; i < length; i++)
            chars[i] = (char)random_below(&seed, 256);
        assert_true(cy_string_set(&heap, &a, chars, length));
        chars[at] ^= 'a' - 'A';
        assert_true(cy_string_set(&heap, &b, chars, length));
        bool is_letter = cy_fold(chars[at]) == cy_fold(a->chars[at]);
        assert_int_equal(cy_value_equal(type, &a, &b), is_letter);
        assert_int_equal(cy_value_hash(type, &a) == cy_value_hash(type, &b), is_letter);
    }
    cy_string_release(&heap, a);
    cy_string_release(&heap, b);
}

static void check_hash_is_fresh(cy_heap *heap, cy_string *string) {
    const cy_type *type = cy_type_of_kind(CY_KIND_STRING);
    cy_string *fresh = NULL;
    assert_true(cy_string_set(heap, &fresh, cy_string_chars(string), cy_string_length(string)));
    assert_int_equal(cy_value_hash(type, &string), cy_value_hash(type, &fresh));
    cy_string_release(heap, fresh);
}

static uint32_t offset_by_counting(const cy_string *string, uint32_t position) {
    uint32_t offset = 0;
    for (; offset < cy_string_length(string); offset++)
        if ((string->chars[offset] & 0xC0) != 0x80 && position-- == 0)
            break;
    return offset;
}

TEST(hashes_and_offsets_follow_writes_in_any_order) {
    static const char *const PIECES[] = {"", "a", "\xC3\xA9", "\xE2\x82\xAC", "b\xF0\x9F\x8E\xAEz"};
    cy_heap heap = {0};
    cy_string *string = NULL;
    uint64_t seed = 2;
    for (int round = 0; round < 20000; round++) {
        const char *piece = PIECES[random_below(&seed, CY_COUNT(PIECES))];
        uint32_t choice = random_below(&seed, 100);
        uint32_t position = random_below(&seed, cy_string_code_points(string) + 2);
        if (choice == 0)
            assert_true(cy_string_set(&heap, &string, piece, strlen(piece)));
        else if (choice == 1)
            assert_true(cy_string_set_integer(&heap, &string, round));
        else if (choice < 30)
            assert_true(cy_string_append(&heap, &string, piece, strlen(piece)));
        else if (choice < 45)
            check_hash_is_fresh(&heap, string);
        else
            assert_int_equal(cy_string_offset(string, position), offset_by_counting(string, position));
    }
    cy_string_release(&heap, string);
}

TEST(a_key_is_found_in_any_case_and_after_being_indexed) {
    cy_heap heap = {0};
    cy_arena arena;
    cy_arena_init(&arena, &heap);
    const cy_type *type = cy_foreign_container(&arena, CY_KIND_MAP, cy_type_of_kind(CY_KIND_NAME),
                                               cy_type_of_kind(CY_KIND_INT64));
    cy_map *map = NULL;
    cy_string *key = NULL, *other = NULL;
    assert_true(cy_string_set(&heap, &key, "\xC3\xA9tage", 6));
    assert_true(cy_string_set(&heap, &other, "\xC3\xA9TAG", 5));
    for (int64_t value = 0; value < 4; value++) {
        assert_true(cy_map_put_quickly(&heap, type, &map, &key, &value));
        assert_ptr_equal(cy_map_find_identical(type, map, &key), cy_map_at(map, 0).value);
        assert_int_equal(cy_string_offset(key, value + 1), value + 2);
        assert_int_equal(*(int64_t *)cy_map_find_quickly(type, map, &key), value);
    }
    assert_true(cy_map_put_quickly(&heap, type, &map, &key, &(int64_t){9}));
    assert_int_equal(*(int64_t *)cy_map_find_quickly(type, map, &key), 9);
    assert_null(cy_map_find_quickly(type, map, &other));
    assert_true(cy_string_append(&heap, &other, "E", 1));
    assert_true(cy_map_remove(&heap, type, map, &other));
    assert_int_equal(cy_map_count(map), 0);
    cy_map_clear(&heap, type, &map);
    cy_string_release(&heap, key);
    cy_string_release(&heap, other);
    cy_arena_free(&arena);
    assert_int_equal(heap.used, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_of_every_length_are_written),
        cmocka_unit_test(any_part_of_a_string_may_replace_it_or_be_appended),
        cmocka_unit_test(only_the_case_of_a_letter_is_lost_on_equality_and_hashing),
        cmocka_unit_test(hashes_and_offsets_follow_writes_in_any_order),
        cmocka_unit_test(a_key_is_found_in_any_case_and_after_being_indexed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
