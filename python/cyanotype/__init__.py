"""Blueprint visual scripting: declare structs and functions in Python, run graphs, and reload both.

The names in `__all__` are the interface. The package's modules are private, and may change in any release.
"""

from .core_structs import (
    Box, BoxSphereBounds, Color, DateTime, FloatSpringState, FrameRate, IntPoint, IntVector, LinearColor, Matrix,
    Plane, Quat, RandomStream, Rotator, TimerHandle, Timespan, Transform, Vector, Vector2D, Vector4,
    VectorSpringState,
)
from .declarations import Int64, Object, Struct, uenum, ufunction, uproperty, ustruct
from .editing import Blueprint, Declaration, Declarations, Graph, Node, Pin
from .errors import CompileError, Diagnostic, Error, ReloadError, RunError
from .host import ReloadReport
from .objects import Handle
from .world import World

__all__ = [
    "Blueprint", "Declaration", "Declarations", "Graph", "Node", "Pin",
    "Handle", "ReloadReport", "World",
    "CompileError", "Diagnostic", "Error", "ReloadError", "RunError",
    "Int64", "Object", "Struct", "uenum", "ufunction", "uproperty", "ustruct",
    "Box", "BoxSphereBounds", "Color", "DateTime", "FloatSpringState", "FrameRate", "IntPoint", "IntVector",
    "LinearColor", "Matrix", "Plane", "Quat", "RandomStream", "Rotator", "TimerHandle", "Timespan", "Transform",
    "Vector", "Vector2D", "Vector4", "VectorSpringState",
]
