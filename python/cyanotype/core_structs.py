"""Classes for the structs that are built into the core."""

from .annotations import Int64
from .structs import Struct


class Vector(Struct):
    X: float
    Y: float
    Z: float


class Vector2D(Struct):
    X: float
    Y: float


class Vector4(Struct):
    X: float
    Y: float
    Z: float
    W: float


class Rotator(Struct):
    Pitch: float
    Yaw: float
    Roll: float


class Quat(Struct):
    X: float
    Y: float
    Z: float
    W: float = 1.0


class Transform(Struct):
    Rotation: Quat
    Translation: Vector
    Scale3D: Vector = Vector(1.0, 1.0, 1.0)


class LinearColor(Struct):
    R: float
    G: float
    B: float
    A: float


class Color(Struct):
    B: int
    G: int
    R: int
    A: int


class IntPoint(Struct):
    X: int
    Y: int


class IntVector(Struct):
    X: int
    Y: int
    Z: int


class Plane(Struct):
    X: float
    Y: float
    Z: float
    W: float


class Matrix(Struct):
    XPlane: Plane
    YPlane: Plane
    ZPlane: Plane
    WPlane: Plane


class Box(Struct):
    Min: Vector
    Max: Vector
    IsValid: bool


class BoxSphereBounds(Struct):
    Origin: Vector
    BoxExtent: Vector
    SphereRadius: float


class RandomStream(Struct):
    InitialSeed: int
    Seed: int


class DateTime(Struct):
    Ticks: Int64


class Timespan(Struct):
    Ticks: Int64


class FrameRate(Struct):
    Numerator: int = 60000
    Denominator: int = 1


class FloatSpringState(Struct):
    PrevTarget: float
    Velocity: float
    bPrevTargetValid: bool


class VectorSpringState(Struct):
    PrevTarget: Vector
    Velocity: Vector
    bPrevTargetValid: bool


class TimerHandle(Struct):
    Handle: Int64


BY_NAME = {cls.__cy_name__: cls for cls in Struct.__subclasses__() if cls.__module__ == __name__}
