#include "support/testing.h"
#include "types/string.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_of_every_length_are_written),
        cmocka_unit_test(any_part_of_a_string_may_replace_it_or_be_appended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
