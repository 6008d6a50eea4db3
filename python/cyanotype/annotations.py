"""From Python's annotations to the core's spelling of types. Which types exist and combine is the core's to say."""

import builtins
import enum
import types
import typing
from collections.abc import Mapping
from typing import Annotated, Any, TypeAlias

Int64: TypeAlias = Annotated[int, "int64"]

_SCALARS: dict[object, str] = {bool: "bool", int: "int", float: "double", str: "string"}
_CONTAINERS: dict[object, tuple[str, int]] = {list: ("Array", 1), set: ("Set", 1), dict: ("Map", 2)}


class Object:
    """A reference to an object of any class, or None."""


class _Spelling(str):
    """A type that only the core knows, such as another file's struct."""

    def __or__(self, other: object) -> "_Spelling":
        if other is not None:
            return NotImplemented
        return self

    __ror__ = __or__


class _Scope(dict[str, Any]):
    """A module's types, in which any other name stands for itself."""

    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self._layers = namespace, namespace.get("__builtins__"), vars(builtins)

    def __missing__(self, name: str) -> object:
        for layer in self._layers:
            if isinstance(layer, Mapping) and name in layer:
                found = layer[name]
                if isinstance(found, (type, types.ModuleType)) or type(found).__module__ in ("typing", "types"):
                    return found
        return _Spelling(name)


def resolve(annotation: Any, namespace: Mapping[str, Any]) -> Any:
    """Evaluates a string, and drops `| None`. What it contains is left as it is."""
    while True:
        if isinstance(annotation, typing.ForwardRef):
            annotation = annotation.__forward_arg__
        elif isinstance(annotation, str) and not isinstance(annotation, _Spelling):
            try:
                code = compile(annotation, "<annotation>", "eval")
            except SyntaxError:
                return _Spelling(annotation)
            annotation = eval(code, {}, _Scope(namespace))
        elif typing.get_origin(annotation) in (typing.Union, types.UnionType):
            choices = [choice for choice in typing.get_args(annotation) if choice not in (None, types.NoneType)]
            if len(choices) > 1:
                return annotation
            annotation = choices[0]
        else:
            return annotation


def spell(annotation: Any, namespace: Mapping[str, Any]) -> str:
    """As a .bp.json file has it."""
    kind = resolve(annotation, namespace)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if isinstance(kind, _Spelling):
        return kind
    if origin is Annotated:
        return "int64" if kind == Int64 else spell(arguments[0], namespace)
    if (origin or kind) in _CONTAINERS:
        word, count = _CONTAINERS[origin or kind]
        if len(arguments) != count:
            raise TypeError("a container must say what it holds, as list[int] and dict[str, int] do")
        return f"{word}<{', '.join(spell(argument, namespace) for argument in arguments)}>"
    if kind in _SCALARS:
        return _SCALARS[kind]
    if isinstance(kind, type) and issubclass(kind, Object):
        return "Object"
    if isinstance(kind, type) and hasattr(kind, "__cy_name__"):
        return str(kind.__cy_name__)
    name = kind.__name__ if isinstance(kind, type) else repr(kind)
    raise TypeError(f"{name} is not a Blueprint type: use bool, int, float, str, Object, list, set, dict, "
                    "or a class marked with @ustruct or @uenum")


def zero(annotation: Any, namespace: Mapping[str, Any]) -> object:
    """The type's default, or Ellipsis if only the core knows it."""
    kind = resolve(annotation, namespace)
    if typing.get_origin(kind) is Annotated:
        return zero(typing.get_args(kind)[0], namespace)
    kind = typing.get_origin(kind) or kind
    if not isinstance(kind, type):
        return ...
    if issubclass(kind, enum.Enum):
        return next(iter(kind.__members__.values()))
    return None if issubclass(kind, Object) else kind()
