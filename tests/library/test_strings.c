#include "support/library_calls.h"

TEST(positions_count_code_points) {
    assert_call("Concat_StrStr", "né | e", "née");
    assert_call("Len", "aé€😀", "4");
    assert_call("IsEmpty", "", "true");
    assert_call("GetCharacterAsNumber", "aé€😀", "97");
    assert_call("GetCharacterAsNumber", "aé€😀 | 1", "233");
    assert_call("GetCharacterAsNumber", "aé€😀 | 2", "8364");
    assert_call("GetCharacterAsNumber", "aé€😀 | 3", "128512");
    assert_call("GetCharacterAsNumber", "aé€😀 | 4", "0");
    assert_call("GetCharacterAsNumber", "a | -1", "0");
    assert_call("GetCharacterArrayFromString", "aé😀", "(\"a\",\"é\",\"😀\")");
    assert_call("GetCharacterArrayFromString", "", "()");
}

TEST(case_matters_where_unreal_says) {
    assert_call("EqualEqual_StrStr", "Door | door", "false");
    assert_call("NotEqual_StrStr", "Door | door", "true");
    assert_call("EqualEqual_StriStri", "Door | door", "true");
    assert_call("NotEqual_StriStri", "É | é", "true");
    assert_call("EqualEqual_NameName", "Door | door", "true");
    assert_call("NotEqual_NameName", "None | ", "false");
    assert_call("StartsWith", "Door | do", "true");
    assert_call("StartsWith", "Door | do | CaseSensitive", "false");
    assert_call("EndsWith", "Door | OR", "true");
    assert_call("EndsWith", "or | Door", "false");
    assert_call("EndsWith", "Door", "false");
}

TEST(values_print_as_in_unreal) {
    assert_call("Conv_BoolToString", "true", "true");
    assert_call("Conv_ByteToString", "255", "255");
    assert_call("Conv_IntToString", "-2147483648", "-2147483648");
    assert_call("Conv_Int64ToString", "5000000000", "5000000000");
    assert_call("Conv_DoubleToString", "1e-7", "0.0");
    assert_call("Conv_DoubleToString", "1e15", "1000000000000000.0");
    assert_call("Conv_FloatToString", "0.1", "0.1");
    assert_call("Conv_NameToString", "", "None");
    assert_call("Conv_NameToString", "Door", "Door");
    assert_call("Conv_ObjectToString", "@", "Actor_0");
    assert_call("Conv_ObjectToString", "None", "None");
    assert_call("Conv_VectorToString", "1,2,3", "X=1.000 Y=2.000 Z=3.000");
    assert_call("Conv_Vector2dToString", "(X=1,Y=2)", "X=1.000 Y=2.000");
    assert_call("Conv_RotatorToString", "0,90,0", "P=0.000000 Y=90.000000 R=0.000000");
    assert_call("Conv_ColorToString", "(R=1,G=0,B=0,A=1)", "(R=1.000000,G=0.000000,B=0.000000,A=1.000000)");
    assert_call(
        "Conv_TransformToString", "1,2,3|10,20,30|1,1,1",
        "Translation: X=1.000 Y=2.000 Z=3.000 Rotation: P=10.000000 Y=20.000000 R=30.000000 Scale: X=1.000 Y=1.000 Z=1.000");
}

TEST(a_string_gives_its_leading_number) {
    assert_call("Conv_StringToInt", " -12 apples", "-12");
    assert_call("Conv_StringToInt", "apples", "0");
    assert_call("Conv_StringToInt", "3.9", "3");
    assert_call("Conv_StringToInt", "99999999999", "2147483647");
    assert_call("Conv_StringToInt64", "99999999999", "99999999999");
    assert_call("Conv_StringToDouble", "2.5cm", "2.5");
    assert_call("Conv_StringToDouble", "Nancy", "0.0");
    assert_call("Conv_StringToName", "Door", "Door");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_count_code_points),
        cmocka_unit_test(case_matters_where_unreal_says),
        cmocka_unit_test(values_print_as_in_unreal),
        cmocka_unit_test(a_string_gives_its_leading_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
