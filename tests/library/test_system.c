#include "support/library_calls.h"

TEST(literals_pass_through) {
    assert_call("MakeLiteralBool", "true", "true");
    assert_call("MakeLiteralByte", "255", "255");
    assert_call("MakeLiteralInt", "-3", "-3");
    assert_call("MakeLiteralInt64", "5000000000", "5000000000");
    assert_call("MakeLiteralFloat", "0.5", "0.5");
    assert_call("MakeLiteralName", "Door", "Door");
    assert_call("MakeLiteralString", "é", "é");
    assert_call("MakeLiteralText", "é", "é");
}

TEST(references_are_named_and_compared) {
    assert_call("GetObjectName", "None", "None");
    assert_call("GetDisplayName", "@", "Actor_0");
    assert_call("GetDisplayName", "None", "");
    assert_call("GetClassDisplayName", "Actor", "Actor");
    assert_call("GetClassDisplayName", "None", "");
    assert_call("IsValidSoftObjectReference", "@", "true");
    assert_call("IsValidSoftClassReference", "None", "false");
    assert_call("EqualEqual_SoftObjectReference", "@ | None", "false");
    assert_call("NotEqual_SoftClassReference", "Actor | Object", "true");
    assert_call("Conv_SoftClassReferenceToClass", "Actor", "Actor");
}

TEST(scripts_raise_their_own_warnings) {
    assert_call("RaiseScriptError", "100%s", " [script-error]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(literals_pass_through),
        cmocka_unit_test(references_are_named_and_compared),
        cmocka_unit_test(scripts_raise_their_own_warnings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
