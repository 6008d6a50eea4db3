#include "base/diagnostics.h"
#include "base/number.h"
#include "support/testing.h"

#include <math.h>
#include <string.h>

TEST(numbers_are_read_as_far_as_they_go) {
    int64_t integer;
    assert_int_equal(cy_read_integer("-12x", 4, &integer), 3);
    assert_int_equal(integer, -12);
    assert_int_equal(cy_read_integer("-", 1, &integer), 0);
    cy_read_integer("-99999999999999999999", 21, &integer);
    assert_int_equal(integer, INT64_MIN);
    double real;
    assert_int_equal(cy_read_real("-.25e1,", 7, &real), 6);
    assert_true(real == -2.5);
    assert_int_equal(cy_read_real("3e", 2, &real), 1);
    assert_int_equal(cy_read_real(".", 1, &real), 0);
    cy_read_real("1e99999999999999999999", 22, &real);
    assert_true(isinf(real));
}

TEST(reals_print_as_in_unreal) {
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    const double values[] = {1, 1.0 / 3, -1e-7, -0.0, 100, -2.5, 1e20, NAN};
    for (size_t i = 0; i < CY_COUNT(values); i++) {
        cy_text_add_real(&text, values[i]);
        cy_text_add_char(&text, ' ');
    }
    assert_string_equal(text.chars, "1.0 0.333333 0.0 0.0 100.0 -2.5 100000000000000000000.0 nan ");
    cy_text_free(&text);
}

TEST(exact_reals_read_back) {
    cy_heap heap = {0};
    cy_text text = {.heap = &heap};
    cy_text_add_exact(&text, 0.1F, true);
    assert_string_equal(text.chars, "0.1");
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        double value = ldexp((double)seed, (int)random_below(&seed, 2000) - 1100), again;
        cy_text_truncate(&text, 0);
        cy_text_add_exact(&text, value, false);
        assert_int_equal(cy_read_real(text.chars, text.length, &again), text.length);
        assert_true(again == value);
    }
    cy_text_free(&text);
}

TEST(malformed_utf8_is_found) {
    const char *malformed[] = {"a\x80", "a\xc0\xaf", "a\xed\xa0\x80", "a\xf4\x90\x80\x80", "a\xe5\xba"};
    for (size_t i = 0; i < CY_COUNT(malformed); i++)
        assert_int_equal(cy_utf8_valid_length(malformed[i], strlen(malformed[i])), 1);
    assert_int_equal(cy_utf8_valid_length("é序😀", 9), 9);
}

CY_PRINTF(3, 4) static void format_into(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cy_vformat_into(buffer, size, format, arguments);
    va_end(arguments);
}

TEST(a_message_is_cut_between_characters) {
    char message[5];
    format_into(message, sizeof message, "%s", "é序");
    assert_string_equal(message, "é");
}

TEST(a_diagnostic_is_one_line_and_is_kept_once) {
    cy_heap heap = {0};
    cy_diagnostics diagnostics;
    cy_diagnostics_init(&diagnostics, &heap);
    cy_place place = {.file = "a.t3d", .line = 3, .graph = "G", .node = "N\n\x1b", .pin = "P"};
    for (int i = 0; i < 2; i++)
        cy_report(&diagnostics, CY_ERROR, "code", place, "cause %d", 1);
    assert_int_equal(diagnostics.list.count, 1);
    cy_text line = {.heap = &diagnostics.arena.heap};
    cy_diagnostic_write(&line, diagnostics.list.items[0]);
    assert_string_equal(line.chars, "a.t3d:3: error: G: N\\x0a\\x1b.P: cause 1 [code]");
    cy_diagnostics_free(&diagnostics);
    assert_int_equal(heap.used, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_far_as_they_go),
        cmocka_unit_test(reals_print_as_in_unreal),
        cmocka_unit_test(exact_reals_read_back),
        cmocka_unit_test(malformed_utf8_is_found),
        cmocka_unit_test(a_message_is_cut_between_characters),
        cmocka_unit_test(a_diagnostic_is_one_line_and_is_kept_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
