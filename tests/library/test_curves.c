// Trigonometry, ranges, easing, interpolation and random streams, against values worked out apart from the
// library.
#include "support/library_calls.h"

TEST(powers_and_remainders) {
    assert_call("FMod", "-7.5 | 2", "-1.5 | -3");
    assert_call("FMod", "1 | 0", "0.0 | 0 [zero-divisor]");
    assert_call("Fraction", "-1.25", "-0.25");
    assert_call("SafeDivide", "1 | 0", "0.0");
    assert_call("Log", "8 | 2", "3.0");
    assert_call("Log", "8", "0.0 [zero-divisor]");
    assert_call("MultiplyMultiply_FloatFloat", "2 | 10", "1024.0");
    assert_call("Hypotenuse", "3 | 4", "5.0");
    assert_call("SignOfInteger", "-9", "-1");
    assert_call("Round64", "-2.5", "-2");
    assert_call("ClassIsChildOf", "Actor | Object", "true");
    assert_call("ClassIsChildOf", "Object | Actor", "false");
    assert_call("ClassIsChildOf", "None | Object", "false");
    assert_call("SelectString", "a | b | false", "b");
    assert_call("SelectInt", "1 | 2 | true", "1");
}

TEST(angles) {
    assert_call("DegSin", "30", "0.5");
    assert_call("DegAcos", "2", "0.0");
    assert_call("DegAtan2", "1 | -1", "135.0");
    assert_call("Atan", "1", "0.785398");
    assert_call("NormalizeAxis", "-180", "180.0");
    assert_call("NormalizeAxis", "710", "-10.0");
    assert_call("ClampAxis", "-10", "350.0");
    assert_call("ClampAngle", "350 | -45 | 45", "-10.0");
    assert_call("ClampAngle", "100 | -45 | 45", "45.0");
    assert_call("ClampAngle", "10 | 170 | -170", "170.0");
    assert_call("MakePulsatingValue", "0.25 | 2", "0.0");
}

TEST(ranges) {
    assert_call("MapRangeClamped", "15 | 0 | 10 | 100 | 200", "200.0");
    assert_call("MapRangeClamped", "2 | 10 | 0 | 0 | 1", "0.8");
    assert_call("MapRangeClamped", "5 | 5 | 5 | 1 | 2", "2.0");
    assert_call("MapRange", "15 | 0 | 10 | 100 | 200", "250.0");
    assert_call("NormalizeToRange", "2 | 10 | 0", "0.2");
    assert_call("Wrap", "12 | 0 | 10", "2");
    assert_call("Wrap", "20 | 0 | 10", "10");
    assert_call("Wrap", "-3 | 0 | 10", "7");
    assert_call("FWrap", "-2.25", "0.75");
    assert_call("InRange_IntInt", "5 | 1 | 5", "true");
    assert_call("InRange_FloatFloat", "5 | 1 | 5 | true | false", "false");
    assert_call("GridSnap_Float", "-15 | 10", "-10.0");
    assert_call("PerlinNoise1D", "3", "0.0");
    assert_call("MaxOfIntArray", "(3,9,9,1)", "1 | 9");
    assert_call("MinOfFloatArray", "(3,-0.5)", "1 | -0.5");
    assert_call("MinOfByteArray", "()", "-1 | 0");
}

TEST(easing) {
    assert_call("Lerp", "10 | 20 | 1.5", "25.0");
    assert_call("Ease", "0 | 1 | 0.25 | Linear", "0.25");
    assert_call("Ease", "0 | 1 | 0.5 | Step | 2 | 3", "0.5");
    assert_call("Ease", "0 | 1 | 0.5 | SinusoidalIn", "0.292893");
    assert_call("Ease", "0 | 1 | 0.5 | SinusoidalOut", "0.707107");
    assert_call("Ease", "0 | 1 | 0.25 | SinusoidalInOut", "0.146447");
    assert_call("Ease", "0 | 1 | 0.5 | EaseIn | 3", "0.125");
    assert_call("Ease", "0 | 1 | 0.5 | EaseOut", "0.75");
    assert_call("Ease", "0 | 1 | 0.75 | EaseInOut", "0.875");
    assert_call("Ease", "0 | 1 | 0.5 | ExpoIn", "0.03125");
    assert_call("Ease", "0 | 1 | 1 | ExpoOut", "1.0");
    assert_call("Ease", "0 | 1 | 0.6 | CircularIn", "0.2");
    assert_call("Ease", "0 | 1 | 0.7 | CircularInOut", "0.9");
    assert_call("VEase", "0,0,0 | 4,8,0 | 0.5 | EaseIn", "(X=1.0,Y=2.0,Z=0.0)");
    assert_call("RLerp", "0,170,0 | 0,-170,0 | 0.25 | false", "(Pitch=0.0,Yaw=85.0,Roll=0.0)");
    assert_call("RLerp", "0,170,0 | 0,-170,0 | 0.25 | true", "(Pitch=0.0,Yaw=175.0,Roll=0.0)");
    assert_call(
        "TLerp", "0,0,0|0,0,0|1,1,1 | 2,0,0|0,180,0|3,3,3 | 0.5",
        "(Rotation=(X=0.0,Y=0.0,Z=0.707107,W=0.707107),Translation=(X=1.0,Y=0.0,Z=0.0),Scale3D=(X=2.0,Y=2.0,Z=2.0))");
    assert_call(
        "TLerp", "1,0,0|0,0,0|1,1,1 | 0,1,0|0,90,0|1,1,1 | 0.5 | DualQuatInterp",
        "(Rotation=(X=0.0,Y=0.0,Z=0.382683,W=0.92388),Translation=(X=0.707107,Y=0.707107,Z=0.0),Scale3D=(X=1.0,Y=1.0,Z=1.0))");
}

TEST(interpolation) {
    assert_call("FInterpTo", "0 | 10 | 0.1 | 2", "2.0");
    assert_call("FInterpTo", "0 | 10 | 0.1 | 0", "10.0");
    assert_call("FInterpTo", "0 | 10 | 5 | 2", "10.0");
    assert_call("FInterpTo_Constant", "0 | -10 | 0.5 | 2", "-1.0");
    assert_call("VInterpTo", "0,0,0 | 4,0,8 | 0.25 | 1", "(X=1.0,Y=0.0,Z=2.0)");
    assert_call("VInterpTo_Constant", "0,0,0 | 3,4,0 | 0.5 | 2", "(X=0.6,Y=0.8,Z=0.0)");
    assert_call("Vector2DInterpTo_Constant", "0,0 | 3,4 | 9 | 2", "(X=3.0,Y=4.0)");
    assert_call("RInterpTo", "0,170,0 | 0,-150,0 | 0.5 | 1", "(Pitch=0.0,Yaw=-170.0,Roll=0.0)");
    assert_call("RInterpTo_Constant", "0,0,0 | 1,-90,0 | 0.5 | 10", "(Pitch=1.0,Yaw=-5.0,Roll=0.0)");
    assert_call("CInterpTo", "0,0,0,0 | 1,1,0,1 | 0.25 | 1", "(R=0.25,G=0.25,B=0.0,A=0.25)");
}

TEST(springs_follow_the_damped_oscillator) {
    assert_call("FloatSpringInterp", "1 | 0 | () | 1 | 0 | 1",
                "(PrevTarget=0.0,Velocity=-0.841471,bPrevTargetValid=true) | 0.540302");
    assert_call("FloatSpringInterp", "1 | 0 | () | 1 | 1 | 1",
                "(PrevTarget=0.0,Velocity=-0.367879,bPrevTargetValid=true) | 0.735759");
    assert_call("FloatSpringInterp", "3 | 0 | () | 1 | 1.25 | 1",
                "(PrevTarget=0.0,Velocity=-0.942391,bPrevTargetValid=true) | 2.290787");
    assert_call("FloatSpringInterp", "1 | 0 | () | 1 | 0 | 1 | 1 | 1 | true | 0.75 | 1",
                "(PrevTarget=0.0,Velocity=0.0,bPrevTargetValid=true) | 0.75");
    assert_call("FloatSpringInterp", "1 | 0 | () | 1 | 1 | 0",
                "(PrevTarget=0.0,Velocity=0.0,bPrevTargetValid=false) | 1.0");
}

TEST(streams) {
    assert_call("RandomIntegerFromStream", "0,0 | 100", "(InitialSeed=0,Seed=907633515) | 21");
    assert_call("RandomIntegerFromStream", "0,907633515 | 100", "(InitialSeed=0,Seed=-1653660526) | 61");
    assert_call("RandomIntegerFromStream", "(InitialSeed=0,Seed=2641306770) | 100",
                "(InitialSeed=0,Seed=-183681627) | 95");
    assert_call("RandomIntegerFromStream", "(InitialSeed=42) | 0", "(InitialSeed=42,Seed=42) | 0");
    assert_call("RandomIntegerInRangeFromStream", "0,0 | 1 | 100", "(InitialSeed=0,Seed=907633515) | 22");
    assert_call("RandomFloatFromStream", "0,0", "(InitialSeed=0,Seed=907633515) | 0.211325");
    assert_call("RandomBoolFromStream", "0,907633515", "(InitialSeed=0,Seed=-1653660526) | true");
    assert_call("ResetRandomStream", "7,99", "(InitialSeed=7,Seed=7)");
    assert_call("SetRandomStreamSeed", "7,99 | 3", "(InitialSeed=3,Seed=3)");
    assert_call("RandomIntegerInRange", "4 | 4", "4");
    assert_call("RandomBoolWithWeight", "0", "false");
    assert_call("RandomUnitVectorInConeInDegrees", "0,5,0 | 0", "(X=0.0,Y=1.0,Z=0.0)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(powers_and_remainders),
        cmocka_unit_test(angles),
        cmocka_unit_test(ranges),
        cmocka_unit_test(easing),
        cmocka_unit_test(interpolation),
        cmocka_unit_test(springs_follow_the_damped_oscillator),
        cmocka_unit_test(streams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
