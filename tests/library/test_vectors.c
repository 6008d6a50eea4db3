#include "support/library_calls.h"

TEST(make_and_break) {
    assert_call("MakeVector", "1 | 2 | 3", "(X=1.0,Y=2.0,Z=3.0)");
    assert_call("BreakVector", "1,2,3", "1.0 | 2.0 | 3.0");
    assert_call("MakeVector2D", "1 | 2", "(X=1.0,Y=2.0)");
    assert_call("BreakVector2D", "(X=1,Y=2)", "1.0 | 2.0");
    assert_call("MakeRotator", "1 | 2 | 3", "(Pitch=2.0,Yaw=3.0,Roll=1.0)");
    assert_call("BreakRotator", "(Pitch=2,Yaw=3,Roll=1)", "1.0 | 2.0 | 3.0");
    assert_call(
        "MakeTransform", "1,2,3 | 0,90,0",
        "(Rotation=(X=0.0,Y=0.0,Z=0.707107,W=0.707107),Translation=(X=1.0,Y=2.0,Z=3.0),Scale3D=(X=1.0,Y=1.0,Z=1.0))");
    assert_call("BreakTransform", "1,2,3|10,20,30|4,5,6",
                "(X=1.0,Y=2.0,Z=3.0) | (Pitch=10.0,Yaw=20.0,Roll=30.0) | (X=4.0,Y=5.0,Z=6.0)");
}

TEST(arithmetic) {
    assert_call("Conv_DoubleToVector", "2", "(X=2.0,Y=2.0,Z=2.0)");
    assert_call("Add_VectorVector", "1,2,3 | 10,20,30", "(X=11.0,Y=22.0,Z=33.0)");
    assert_call("Add_VectorFloat", "1,2,3 | 0.5", "(X=1.5,Y=2.5,Z=3.5)");
    assert_call("Add_VectorInt", "1,2,3 | 1", "(X=2.0,Y=3.0,Z=4.0)");
    assert_call("Subtract_VectorVector", "1,2,3 | 10,20,30", "(X=-9.0,Y=-18.0,Z=-27.0)");
    assert_call("Subtract_VectorFloat", "1,2,3 | 0.5", "(X=0.5,Y=1.5,Z=2.5)");
    assert_call("Subtract_VectorInt", "1,2,3 | 1", "(X=0.0,Y=1.0,Z=2.0)");
    assert_call("Multiply_VectorVector", "1,2,3 | 4,5,6", "(X=4.0,Y=10.0,Z=18.0)");
    assert_call("Multiply_VectorFloat", "1,2,3 | 0.5", "(X=0.5,Y=1.0,Z=1.5)");
    assert_call("Multiply_VectorInt", "1,2,3 | 2", "(X=2.0,Y=4.0,Z=6.0)");
    assert_call("Divide_VectorVector", "1,2,3 | 2,8,1", "(X=0.5,Y=0.25,Z=3.0)");
    assert_call("Divide_VectorInt", "1,2,3 | 2", "(X=0.5,Y=1.0,Z=1.5)");
    assert_call("Divide_VectorVector", "1,2,3 | 1,0,1", "(X=0.0,Y=0.0,Z=0.0) [zero-divisor]");
    assert_call("Divide_VectorFloat", "1,2,3 | 0", "(X=0.0,Y=0.0,Z=0.0) [zero-divisor]");
    assert_call("NegateVector", "1,-2,3", "(X=-1.0,Y=2.0,Z=-3.0)");
    assert_call("Dot_VectorVector", "1,2,3 | 4,5,6", "32.0");
    assert_call("VSize", "2,3,6", "7.0");
}

TEST(equality_has_a_tolerance) {
    assert_call("EqualEqual_VectorVector", "1,2,3 | 1,2,3.00005", "true");
    assert_call("EqualEqual_VectorVector", "1,2,3 | 1,2.001,3", "false");
    assert_call("NotEqual_VectorVector", "1,2,3 | 1.4,2,3 | 0.5", "false");
    assert_call("EqualExactly_VectorVector", "1,2,3 | 1,2,3.00005", "false");
    assert_call("NotEqualExactly_VectorVector", "1,2,3 | 1,2,3", "false");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(make_and_break),
        cmocka_unit_test(arithmetic),
        cmocka_unit_test(equality_has_a_tolerance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
