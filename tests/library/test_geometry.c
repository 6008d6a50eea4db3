// Vectors, rotations, transforms and shapes, against values worked out apart from the library.
#include "support/library_calls.h"

TEST(vectors) {
    assert_call("Cross_VectorVector", "1,0,0 | 0,1,0", "(X=0.0,Y=0.0,Z=1.0)");
    assert_call("Normal", "3,0,4", "(X=0.6,Y=0.0,Z=0.8)");
    assert_call("Normal", "0.001,0,0", "(X=0.0,Y=0.0,Z=0.0)");
    assert_call("VSizeXY", "3,4,9", "5.0");
    assert_call("ClampVectorSize", "3,4,0 | 10 | 20", "(X=6.0,Y=8.0,Z=0.0)");
    assert_call("Vector_ClampSizeMax2D", "6,8,7 | 5", "(X=3.0,Y=4.0,Z=7.0)");
    assert_call("Vector_GetAbsMax", "1,-5,3", "5.0");
    assert_call("Vector_SnappedToGrid", "4,6,-16 | 10", "(X=0.0,Y=10.0,Z=-20.0)");
    assert_call("Vector_BoundedToBox", "5,-5,0.5 | 0,0,0 | 1,1,1", "(X=1.0,Y=0.0,Z=0.5)");
    assert_call("GetVectorArrayAverage", "((1,2,3),(3,4,5))", "(X=2.0,Y=3.0,Z=4.0)");
    assert_call("GetRotated2D", "1,0 | 90", "(X=0.0,Y=1.0)");
    assert_call("CrossProduct2D", "1,2 | 3,4", "-2.0");
    assert_call("Divide_Vector2DFloat", "1,2 | 0", "(X=0.0,Y=0.0) [zero-divisor]");
    assert_call("Divide_Vector4Vector4", "1,2,3,4 | 2,2,2,2", "(X=0.5,Y=1.0,Z=1.5,W=2.0)");
    assert_call("Add_IntPointInt", "2147483647,1 | 1", "(X=-2147483648,Y=2)");
    assert_call("Divide_IntPointInt", "-2147483648,7 | -1", "(X=-2147483648,Y=-7)");
    assert_call("Conv_Vector2DToIntPoint", "1.5,-1.6", "(X=2,Y=-2)");
}

TEST(rotators) {
    assert_call("GetForwardVector", "30,90,0", "(X=0.0,Y=0.866025,Z=0.5)");
    assert_call("GetRightVector", "0,90,0", "(X=-1.0,Y=0.0,Z=0.0)");
    assert_call("GetRightVector", "0,0,90", "(X=0.0,Y=0.0,Z=-1.0)");
    assert_call("GetUpVector", "90,0,0", "(X=-1.0,Y=0.0,Z=0.0)");
    assert_call("FindLookAtRotation", "1,1,1 | 1,2,2", "(Pitch=45.0,Yaw=90.0,Roll=0.0)");
    assert_call("MakeRotFromX", "-0.0,0,1", "(Pitch=90.0,Yaw=0.0,Roll=0.0)");
    assert_call("MakeRotFromY", "-1,0,0", "(Pitch=90.0,Yaw=0.0,Roll=-90.0)");
    assert_call("MakeRotFromZ", "0,0,1", "(Pitch=0.0,Yaw=-90.0,Roll=0.0)");
    assert_call("MakeRotFromZ", "1,0,0", "(Pitch=0.0,Yaw=90.0,Roll=-90.0)");
    assert_call("MakeRotFromXZ", "1,0,0 | 1,1,0", "(Pitch=0.0,Yaw=0.0,Roll=90.0)");
    assert_call("MakeRotFromXY", "0,1,0 | -1,3,0", "(Pitch=0.0,Yaw=90.0,Roll=0.0)");
    assert_call("MakeRotFromZY", "0,0,1 | 1,0,0", "(Pitch=0.0,Yaw=-90.0,Roll=0.0)");
    assert_call("MakeRotFromXZ", "1,0,0 | 1,0,0", "(Pitch=0.0,Yaw=0.0,Roll=0.0)");
    assert_call("ComposeRotators", "30,0,0 | 0,90,0", "(Pitch=30.0,Yaw=90.0,Roll=0.0)");
    assert_call("ComposeRotators", "0,90,0 | 30,0,0", "(Pitch=0.0,Yaw=90.0,Roll=30.0)");
    assert_call("NegateRotator", "0,40,0", "(Pitch=0.0,Yaw=-40.0,Roll=0.0)");
    assert_call("NormalizedDeltaRotator", "0,-170,0 | 0,170,0", "(Pitch=0.0,Yaw=20.0,Roll=0.0)");
    assert_call("EqualEqual_RotatorRotator", "0,360,0 | 0,0,0", "true");
    assert_call("LessLess_VectorRotator", "0,1,0 | 0,90,0", "(X=1.0,Y=0.0,Z=0.0)");
    assert_call("RotateAngleAxis", "1,0,0 | 120 | 1,1,1", "(X=0.0,Y=1.0,Z=0.0)");
    assert_call("RotatorFromAxisAndAngle", "0,0,2 | 90", "(Pitch=0.0,Yaw=90.0,Roll=0.0)");
}

TEST(quaternions) {
    assert_call("Multiply_QuatQuat", "1,0,0,0 | 0,1,0,0", "(X=0.0,Y=0.0,Z=1.0,W=0.0)");
    assert_call("Quat_MakeFromEuler", "0,0,90", "(X=0.0,Y=0.0,Z=0.707107,W=0.707107)");
    assert_call("Quat_Slerp", "0,0,0,1 | 0,0,1,0 | 0.25", "(X=0.0,Y=0.0,Z=0.382683,W=0.92388)");
    assert_call("Quat_Log", "0,0,1,0", "(X=0.0,Y=0.0,Z=1.570796,W=0.0)");
    assert_call("Quat_Exp", "0,0,1,0", "(X=0.0,Y=0.0,Z=0.841471,W=0.540302)");
    assert_call("Quat_AngularDistance", "0,0,0,1 | 1,0,0,0", "3.141593");
    assert_call("Quat_FindBetweenVectors", "2,0,0 | 0,3,0", "(X=0.0,Y=0.0,Z=0.707107,W=0.707107)");
    assert_call("Quat_FindBetweenVectors", "1,0,0 | -1,0,0", "(X=0.0,Y=0.0,Z=1.0,W=0.0)");
    assert_call("Quat_Normalized", "0,0,0,0", "(X=0.0,Y=0.0,Z=0.0,W=1.0)");
    assert_call("EqualEqual_QuatQuat", "0,0,0,1 | 0,0,0,-1", "true");
}

TEST(transforms_and_matrices) {
    assert_call("TransformLocation", "10,0,0|0,90,0|2,3,4 | 1,1,1", "(X=7.0,Y=2.0,Z=4.0)");
    assert_call("InverseTransformLocation", "10,0,0|0,90,0|2,3,4 | 7,2,4", "(X=1.0,Y=1.0,Z=1.0)");
    assert_call("InverseTransformLocation", "0,0,0|0,0,0|0,1,1 | 7,2,4", "(X=0.0,Y=2.0,Z=4.0)");
    assert_call("TransformDirection", "10,0,0|0,90,0|2,3,4 | 1,0,0", "(X=0.0,Y=1.0,Z=0.0)");
    assert_call(
        "ComposeTransforms", "1,0,0|0,0,0|1,1,1 | 10,0,0|0,90,0|2,2,2",
        "(Rotation=(X=0.0,Y=0.0,Z=0.707107,W=0.707107),Translation=(X=10.0,Y=2.0,Z=0.0),Scale3D=(X=2.0,Y=2.0,Z=2.0))");
    assert_call(
        "MakeRelativeTransform", "10,2,0|0,90,0|2,2,2 | 10,0,0|0,90,0|2,2,2",
        "(Rotation=(X=0.0,Y=0.0,Z=0.0,W=1.0),Translation=(X=1.0,Y=0.0,Z=0.0),Scale3D=(X=1.0,Y=1.0,Z=1.0))");
    assert_call(
        "InvertTransform", "10,0,0|0,90,0|2,2,2",
        "(Rotation=(X=0.0,Y=0.0,Z=-0.707107,W=0.707107),Translation=(X=0.0,Y=5.0,Z=0.0),Scale3D=(X=0.5,Y=0.5,Z=0.5))");
    assert_call(
        "Conv_TransformToMatrix", "10,0,0|0,90,0|2,3,4",
        "(XPlane=(X=0.0,Y=2.0,Z=0.0,W=0.0),YPlane=(X=-3.0,Y=0.0,Z=0.0,W=0.0),ZPlane=(X=0.0,Y=0.0,Z=4.0,W=0.0),WPlane=(X=10.0,Y=0.0,Z=0.0,W=1.0))");
    assert_call(
        "Conv_MatrixToTransform", "((0,2,0,0),(-3,0,0,0),(0,0,4,0),(10,0,0,1))",
        "(Rotation=(X=0.0,Y=0.0,Z=0.707107,W=0.707107),Translation=(X=10.0,Y=0.0,Z=0.0),Scale3D=(X=2.0,Y=3.0,Z=4.0))");
    assert_call("Matrix_TransformPosition", "((0,2,0,0),(-3,0,0,0),(0,0,4,0),(10,0,0,1)) | 1,1,1",
                "(X=7.0,Y=2.0,Z=4.0,W=1.0)");
}

TEST(shapes) {
    assert_call("MinimumAreaRectangle", "((0,0,0),(2,2,0),(1,3,0),(-1,1,0),(0.5,1,0)) | 0,0,1",
                "(X=0.5,Y=1.5,Z=0.0) | (Pitch=0.0,Yaw=-135.0,Roll=0.0) | 2.828427 | 1.414214");
    assert_call("MirrorVectorByNormal", "1,0,-1 | 0,0,5", "(X=1.0,Y=0.0,Z=1.0)");
    assert_call("ProjectPointOnToPlane", "1,2,3 | 0,0,1 | 0,0,1", "(X=1.0,Y=2.0,Z=1.0)");
    assert_call("FindClosestPointOnSegment", "9,1,0 | 0,0,0 | 4,0,0", "(X=4.0,Y=0.0,Z=0.0)");
    assert_call("GetPointDistanceToLine", "9,3,4 | 0,0,0 | 2,0,0", "5.0");
    assert_call("LinePlaneIntersection_OriginNormal", "1,0,0 | 1,0,8 | 0,0,2 | 0,0,1",
                "0.25 | (X=1.0,Y=0.0,Z=2.0) | true");
    assert_call("LinePlaneIntersection", "0,0,0 | 1,0,0 | 0,0,1,2", "-1.0 | (X=0.0,Y=0.0,Z=0.0) | false");
    assert_call("PointsAreCoplanar", "((0,0,0),(1,0,0),(0,1,0),(5,5,1))", "false");
    assert_call("IsPointInBox", "1,2,3 | 0,0,0 | 1,2,3", "true");
    assert_call("MakeBox", "0,0,0 | 1,2,3", "(Min=(X=0.0,Y=0.0,Z=0.0),Max=(X=1.0,Y=2.0,Z=3.0),IsValid=true)");
}

TEST(colours) {
    assert_call("MakeColor", "1 | 0.5 | 0", "(R=1.0,G=0.5,B=0.0,A=1.0)");
    assert_call("HSVToRGB", "30 | 1 | 1", "(R=1.0,G=0.5,B=0.0,A=1.0)");
    assert_call("HSVToRGB", "240 | 0.5 | 0.5", "(R=0.25,G=0.25,B=0.5,A=1.0)");
    assert_call("RGBToHSV", "1,0,0.5,1", "330.0 | 1.0 | 1.0 | 1.0");
    assert_call("RGBToHSV", "0,0.5,0.5,1", "180.0 | 1.0 | 0.5 | 1.0");
    assert_call("Conv_LinearColorToColor", "0.5,2,-1,0.5", "(B=0,G=255,R=188,A=128)");
    assert_call("Conv_ColorToLinearColor", "(R=128,G=255,B=0,A=51)", "(R=0.215861,G=1.0,B=0.0,A=0.2)");
    assert_call("LinearColor_GetLuminance", "1,1,0,1", "0.89");
    assert_call("LinearColorLerpUsingHSV", "1,0,0,1 | 0,0,1,1 | 0.5", "(R=1.0,G=0.0,B=1.0,A=1.0)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors),     cmocka_unit_test(rotators),
        cmocka_unit_test(quaternions), cmocka_unit_test(transforms_and_matrices),
        cmocka_unit_test(shapes),      cmocka_unit_test(colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
