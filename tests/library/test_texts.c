#include "support/library_calls.h"

#include "base/number.h"
#include "library/decimal.h"

#include <stdio.h>

TEST(texts_are_compared_and_trimmed) {
    assert_call("Conv_StringToText", "é", "é");
    assert_call("Conv_TextToString", "é", "é");
    assert_call("Conv_NameToText", "", "None");
    assert_call("Conv_BoolToText", "true", "true");
    assert_call("Conv_ObjectToText", "@", "Actor_0");
    assert_call("TextIsEmpty", " ", "false");
    assert_call("EqualEqual_TextText", "a | A", "false");
    assert_call("NotEqual_TextText", "a | A", "true");
    assert_call("EqualEqual_IgnoreCase_TextText", "a | A", "true");
    assert_call("NotEqual_IgnoreCase_TextText", "a | A", "false");
    assert_call("TextToUpper", "aB", "AB");
    assert_call("TextToLower", "aB", "ab");
    assert_call("TextTrimPreceding", " a ", "a ");
    assert_call("TextTrimTrailing", " a ", " a");
    assert_call("TextTrimPrecedingAndTrailing", " a b ", "a b");
    assert_call("FindTextInLocalizationTable", "Menu | Quit", " | false");
}

TEST(numbers_are_grouped_and_padded) {
    assert_call("Conv_IntToText", "0", "0");
    assert_call("Conv_IntToText", "100000", "100,000");
    assert_call("Conv_IntToText", "1234 | true | false", "+1234");
    assert_call("Conv_IntToText", "7 | false | true | 4", "0,007");
    assert_call("Conv_IntToText", "1987 | false | true | 1 | 2", "87");
    assert_call("Conv_IntToText", "0 | false | true | -5 | -5", "0");
    assert_call("Conv_Int64ToText", "-9223372036854775808", "-9,223,372,036,854,775,808");
    assert_call("Conv_DoubleToText", "1234.5678", "1,234.568");
    assert_call("Conv_FloatToText", "2", "2");
    assert_call("Conv_DoubleToText", "999.9996", "1,000");
    assert_call("Conv_DoubleToText", "-0.0001", "0");
    assert_call("Conv_DoubleToText", "1e21", "1,000,000,000,000,000,000,000");
    assert_call("Conv_DoubleToText", "1e-300 | FromZero", "0.001");
    assert_call("Conv_DoubleToText", "2.675 | HalfToEven | false | true | 1 | 324 | 2 | 2", "2.68");
    assert_call("Conv_DoubleToText", "0.5 | HalfToEven | false | true | 0 | 324 | 2 | 2147483647", ".50");
    assert_call("AsPercent_Float", "0.07", "7%");
    assert_call("AsPercent_Float", "0", "0%");
    assert_call("AsCurrencyBase", "650 | EUR", "€6.50");
    assert_call("AsCurrencyBase", "-123456 | JPY", "-¥123,456");
    assert_call("AsCurrency_Float", "1234.1", "$1,234.1");
    assert_call("Conv_VectorToText", "1000,2,-3", "X=1,000.000 Y=2.000 Z=-3.000");
}

TEST(each_rounding_mode_goes_its_way) {
    static const char *const values[] = {"0.5", "1.5", "2.4", "-2.5", "-2.6"};
    static const char *const modes[][6] = {
        {"HalfToEven", "0", "2", "2", "-2", "-3"},
        {"HalfFromZero", "1", "2", "2", "-3", "-3"},
        {"HalfToZero", "0", "1", "2", "-2", "-3"},
        {"FromZero", "1", "2", "3", "-3", "-3"},
        {"ToZero", "0", "1", "2", "-2", "-2"},
        {"ToNegativeInfinity", "0", "1", "2", "-3", "-3"},
        {"ToPositiveInfinity", "1", "2", "3", "-2", "-2"},
    };
    for (size_t mode = 0; mode < CY_COUNT(modes); mode++) {
        for (size_t i = 0; i < CY_COUNT(values); i++) {
            char inputs[96];
            snprintf(inputs, sizeof inputs, "%s | %s | false | true | 1 | 9 | 0 | 0", values[i],
                     modes[mode][0]);
            assert_call("Conv_DoubleToText", inputs, modes[mode][i + 1]);
        }
    }
}

// These fractions are exact in both binary and decimal, so the two must agree.
TEST(rounding_agrees_with_printf) {
    cy_heap heap = {0};
    for (int i = 1; i < 20000; i += 3) {
        cy_number_format format = cy_usual_number_format();
        format.fewest_decimals = format.most_decimals = i % 7;
        format.grouping = false;
        cy_text ours = {.heap = &heap}, theirs = ours;
        cy_text_add_decimal(&ours, cy_decimal_of_real(&heap, i / 128.0, false), format);
        cy_text_add_fixed(&theirs, i / 128.0, i % 7);
        assert_string_equal(ours.chars, theirs.chars);
        cy_text_free(&ours);
        cy_text_free(&theirs);
    }
}

TEST(dates_are_written_in_english) {
    assert_call("AsDateTime_DateTime", "2024.02.29-13.05.00", "Feb 29, 2024, 1:05:00 PM");
    assert_call("AsDate_DateTime", "1999.12.01-00.00.00", "Dec 1, 1999");
    assert_call("AsTime_DateTime", "1999.12.01-00.00.09", "12:00:09 AM");
    assert_call("AsTimespan_Timespan", "-1.02:05:00", "-26:05:00");
}

#define assert_formats(pattern, n, expected) \
    assert_call("FormatText_Apply", pattern " | (\"N\") | (\"" n "\")", expected)

TEST(patterns_are_filled_in) {
    assert_formats("é{N}{N}!", "{N}", "é{N}{N}!");
    assert_formats("{n} {} {N {{N}} }", "1", "{n} {} {N {1} }");
    assert_formats("`{N`} ``{N} `a {N}`|plural(one=x) `", "1", "{N} `1 `a 1|plural(one=x) `");
    assert_call("FormatText_Apply", "{N} | (\"N\") | ()", "");
}

TEST(modifiers_choose_a_form) {
    assert_formats("{N}|plural(one=cat,other=cats)!", "1", "cat!");
    assert_formats("{N}|plural(zero=none, one=cat, other={N} cats)", "0", "0 cats");
    assert_formats("{N}|plural(one=cat,other=\"cats, \\\"many\\\" :)\")", "1.5", "cats, \"many\" :)");
    assert_formats("{N}|plural(other={N}|ordinal(two=(nd)))", "2", "(nd)");
    assert_formats("{N}|plural(one=cat", "1", "1|plural(one=cat");
    assert_formats("{N}|shout(a)", "1", "1|shout(a)");
#define ORDINAL "{N}{N}|ordinal(one=st,two=nd,few=rd,other=th)"
    assert_formats(ORDINAL, "1,021", "1,021st");
    assert_formats(ORDINAL, "112", "112th");
    assert_formats(ORDINAL, "3", "3rd");
    assert_formats(ORDINAL, "0.1", "0.1th");
    assert_formats("{N}|gender(Le, La)", "Feminine", "La");
    assert_formats("{N}|gender(he,she,it)", "Masculine", "he");
    assert_formats("{N}|gender(he,she,it)", "Neuter", "it");
}

TEST(many_names_and_deep_modifiers) {
    cy_heap heap = {0};
    cy_text inputs = {.heap = &heap};
    cy_text_add(&inputs, "{0} {39} {40}");
    for (int list = 0; list < 2; list++)
        for (int i = 0; i < 40; i++)
            cy_text_format(&inputs, "%s\"%d\"%s", i ? "," : " | (", i + 100 * list, i == 39 ? ")" : "");
    assert_call("FormatText_Apply", inputs.chars, "100 139 {40}");

    cy_text_truncate(&inputs, 0);
    for (int i = 0; i < 2 * 201; i++)
        cy_text_add(&inputs, i < 201 ? "{N}|plural(one=" : ")");
    cy_text_add(&inputs, " | (\"N\") | (\"1\")");
    assert_call("FormatText_Apply", inputs.chars, "1|plural(one=)");
    cy_text_free(&inputs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texts_are_compared_and_trimmed),  cmocka_unit_test(numbers_are_grouped_and_padded),
        cmocka_unit_test(each_rounding_mode_goes_its_way), cmocka_unit_test(rounding_agrees_with_printf),
        cmocka_unit_test(dates_are_written_in_english),    cmocka_unit_test(patterns_are_filled_in),
        cmocka_unit_test(modifiers_choose_a_form),         cmocka_unit_test(many_names_and_deep_modifiers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
