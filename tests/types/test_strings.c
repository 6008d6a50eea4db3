#include "base/text.h"
#include "support/testing.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_of_every_length_are_written),
        cmocka_unit_test(any_part_of_a_string_may_replace_it_or_be_appended),
        cmocka_unit_test(only_the_case_of_a_letter_is_lost_on_equality_and_hashing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
