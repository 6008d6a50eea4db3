#include "support/library_calls.h"

#include <stdio.h>

TEST(logic_follows_its_truth_tables) {
    const char *inputs[] = {"false | false", "false | true", "true | false", "true | true"};
    const char *tables[][2] = {{"BooleanAND", "0001"},       {"BooleanOR", "0111"},
                               {"BooleanNAND", "1110"},      {"BooleanNOR", "1000"},
                               {"BooleanXOR", "0110"},       {"EqualEqual_BoolBool", "1001"},
                               {"NotEqual_BoolBool", "0110"}};
    for (size_t i = 0; i < CY_COUNT(tables); i++)
        for (size_t j = 0; j < CY_COUNT(inputs); j++)
            assert_call(tables[i][0], inputs[j], tables[i][1][j] == '1' ? "true" : "false");
    assert_call("Not_PreBool", "true", "false");
}

TEST(every_number_compares) {
    const char *types[] = {"Byte", "Int", "Int64", "Double", "Float"};
    const char *inputs[] = {"1 | 200", "200 | 200", "200 | 1"};
    const char *tables[][2] = {{"EqualEqual", "010"}, {"NotEqual", "101"}, {"Less", "100"},
                               {"LessEqual", "110"},  {"Greater", "001"},  {"GreaterEqual", "011"}};
    for (size_t t = 0; t < CY_COUNT(types); t++) {
        for (size_t i = 0; i < CY_COUNT(tables); i++) {
            char name[64];
            snprintf(name, sizeof name, "%s_%s%s", tables[i][0], types[t], types[t]);
            for (size_t j = 0; j < CY_COUNT(inputs); j++)
                assert_call(name, inputs[j], tables[i][1][j] == '1' ? "true" : "false");
        }
    }
}

TEST(integers_wrap) {
    assert_call("Add_ByteByte", "255", "0");
    assert_call("Subtract_ByteByte", "0 | 2", "254");
    assert_call("Multiply_ByteByte", "16 | 17", "16");
    assert_call("Add_IntInt", "2147483647 | 1", "-2147483648");
    assert_call("Subtract_IntInt", "-2147483648 | 1", "2147483647");
    assert_call("Multiply_IntInt", "65536 | 65537", "65536");
    assert_call("Divide_IntInt", "-2147483648 | -1", "-2147483648");
    assert_call("Percent_IntInt", "-2147483648 | -1", "0");
    assert_call("Abs_Int", "-2147483648", "-2147483648");
    assert_call("Add_Int64Int64", "9223372036854775807 | 1", "-9223372036854775808");
    assert_call("Subtract_Int64Int64", "0 | 5000000000", "-5000000000");
    assert_call("Multiply_Int64Int64", "4294967296 | 4294967297", "4294967296");
    assert_call("Divide_Int64Int64", "-9223372036854775808 | -1", "-9223372036854775808");
    assert_call("Abs_Int64", "-5000000000", "5000000000");
}

TEST(division_truncates_and_keeps_the_dividends_sign) {
    assert_call("Divide_IntInt", "-7 | 2", "-3");
    assert_call("Percent_IntInt", "-7 | 3", "-1");
    assert_call("Percent_IntInt", "7 | -3", "1");
    assert_call("Percent_Int64Int64", "-7 | 3", "-1");
    assert_call("Divide_ByteByte", "7 | 2", "3");
    assert_call("Percent_ByteByte", "7 | 4", "3");
    assert_call("Percent_FloatFloat", "-7.5 | 2", "-1.5");
}

TEST(a_zero_divisor_faults_and_gives_zero) {
    assert_call("Divide_ByteByte", "7 | 0", "0 [zero-divisor]");
    assert_call("Percent_ByteByte", "7 | 0", "0 [zero-divisor]");
    assert_call("Divide_IntInt", "7 | 0", "0 [zero-divisor]");
    assert_call("Percent_IntInt", "7 | 0", "0 [zero-divisor]");
    assert_call("Divide_Int64Int64", "7 | 0", "0 [zero-divisor]");
    assert_call("Percent_Int64Int64", "7 | 0", "0 [zero-divisor]");
    assert_call("Divide_DoubleDouble", "7 | 0", "0.0 [zero-divisor]");
    assert_call("Percent_FloatFloat", "7 | 0", "0.0 [zero-divisor]");
}

TEST(bits_and_bounds) {
    assert_call("And_IntInt", "12 | 10", "8");
    assert_call("Or_IntInt", "12 | 10", "14");
    assert_call("Xor_IntInt", "12 | 10", "6");
    assert_call("Not_Int", "0", "-1");
    assert_call("And_Int64Int64", "12 | 10", "8");
    assert_call("Or_Int64Int64", "12 | 10", "14");
    assert_call("Xor_Int64Int64", "12 | 10", "6");
    assert_call("Not_Int64", "5", "-6");
    assert_call("Min", "3 | -4", "-4");
    assert_call("Max", "3 | -4", "3");
    assert_call("BMin", "3 | 4", "3");
    assert_call("BMax", "3 | 4", "4");
    assert_call("MinInt64", "3 | -4", "-4");
    assert_call("MaxInt64", "3 | -4", "3");
    assert_call("FMin", "0.5 | 2", "0.5");
    assert_call("FMax", "0.5 | 2", "2.0");
    assert_call("Clamp", "9 | 1 | 5", "5");
    assert_call("Clamp", "-9 | 1 | 5", "1");
    assert_call("FClamp", "1.5", "1.0");
    assert_call("FClamp", "0.25", "0.25");
}

TEST(reals) {
    assert_call("Add_FloatFloat", "0.5 | 0.25", "0.75");
    assert_call("Subtract_DoubleDouble", "0.5 | 2", "-1.5");
    assert_call("Multiply_FloatFloat", "0.5 | 3", "1.5");
    assert_call("Divide_FloatFloat", "1 | 3", "0.333333");
    assert_call("Multiply_IntFloat", "3 | 0.5", "1.5");
    assert_call("Abs", "-2.5", "2.5");
    assert_call("Sqrt", "2", "1.414214");
    assert_call("NearlyEqual_FloatFloat", "1 | 1.0000005", "true");
    assert_call("NearlyEqual_FloatFloat", "1 | 1.000002", "false");
}

TEST(rounding_saturates) {
    assert_call("FTrunc", "-1.6", "-1");
    assert_call("FFloor", "-1.6", "-2");
    assert_call("FCeil", "-1.6", "-1");
    assert_call("Round", "2.5", "3");
    assert_call("Round", "-2.5", "-2");
    assert_call("FTrunc", "1e30", "2147483647");
    assert_call("FTrunc", "nan", "0");
    assert_call("FTrunc64", "-1e30", "-9223372036854775808");
}

TEST(conversions) {
    assert_call("Conv_BoolToByte", "true", "1");
    assert_call("Conv_BoolToInt", "true", "1");
    assert_call("Conv_BoolToFloat", "true", "1.0");
    assert_call("Conv_ByteToInt", "200", "200");
    assert_call("Conv_ByteToInt64", "200", "200");
    assert_call("Conv_ByteToDouble", "200", "200.0");
    assert_call("Conv_IntToBool", "256", "true");
    assert_call("Conv_IntToByte", "257", "1");
    assert_call("Conv_IntToInt64", "-3", "-3");
    assert_call("Conv_IntToFloat", "-3", "-3.0");
    assert_call("Conv_Int64ToByte", "-1", "255");
    assert_call("Conv_Int64ToInt", "4294967298", "2");
    assert_call("Conv_Int64ToDouble", "4294967298", "4294967298.0");
    assert_call("Conv_FloatToDouble", "0.5", "0.5");
    assert_call("Conv_DoubleToFloat", "16777217", "16777216.0");
    assert_call("Conv_DoubleToInt64", "-5000000000.9", "-5000000000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(logic_follows_its_truth_tables),
        cmocka_unit_test(every_number_compares),
        cmocka_unit_test(integers_wrap),
        cmocka_unit_test(division_truncates_and_keeps_the_dividends_sign),
        cmocka_unit_test(a_zero_divisor_faults_and_gives_zero),
        cmocka_unit_test(bits_and_bounds),
        cmocka_unit_test(reals),
        cmocka_unit_test(rounding_saturates),
        cmocka_unit_test(conversions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
