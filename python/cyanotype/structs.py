"""The base of struct classes."""

import copy
import inspect
import re
import sys
import types
import typing
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from . import _core
from .annotations import zero


@dataclass(frozen=True)
class Member:
    """What a class says of one member. A default of Ellipsis is the type's own."""

    default: object = ...
    id: str | None = None
    former_names: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    annotation: object = ...
    namespace: Mapping[str, Any] = field(default_factory=dict, repr=False)  # For the names in the annotation

    def initial(self) -> object:
        if self.default is ... or self.default is None:
            return zero(self.annotation, self.namespace)
        return copy.deepcopy(self.default)


def calling_frame() -> types.FrameType:
    """The innermost one outside this package's decorators."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__") in (__name__, f"{__package__}.declarations"):
        frame = frame.f_back
    return frame


def _is_class_variable(annotation: object) -> bool:
    if isinstance(annotation, str):
        return re.match(r"(\w+\.)?ClassVar\b", annotation) is not None
    return annotation is ClassVar or typing.get_origin(annotation) is ClassVar


def _frozen(value: object) -> object:
    if isinstance(value, (list, tuple)):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return frozenset((key, _frozen(item)) for key, item in value.items())
    return frozenset(value) if isinstance(value, set) else value


class Struct:
    """A value whose members are plain attributes. Structs of one name are equal if their members are.

    A member that is not given takes its default. If only the core knows that, the attribute is left unset.
    """

    __cy_name__: ClassVar[str]
    __cy_members__: ClassVar[dict[str, Member]] = {}

    def __init_subclass__(cls) -> None:
        cls.__cy_name__ = cls.__name__
        members: dict[str, Member] = {}
        for base in (*reversed(cls.__bases__), cls):
            if base is not cls or "__cy_members__" in vars(cls):
                members.update(getattr(base, "__cy_members__", {}))
        namespace = calling_frame().f_globals
        for name, annotation in inspect.get_annotations(cls).items():
            if _is_class_variable(annotation):
                continue
            given = vars(cls).get(name, ...)
            if name in vars(cls):
                delattr(cls, name)
            member = given if isinstance(given, Member) else Member(given)
            members[name] = replace(member, annotation=annotation, namespace=namespace)
        cls.__cy_members__ = members

    def __init__(self, /, *values: Any, **named: Any) -> None:
        members = self.__cy_members__
        if len(values) > len(members):
            raise TypeError(f"{self.__cy_name__} has {len(members)} members, but {len(values)} values were given")
        given = dict(zip(members, values))
        for name in named:
            if name not in members:
                raise TypeError(f"{self.__cy_name__} has no member {name}; it has {', '.join(members)}"
                                + _core.hint(name, list(members)))
            if name in given:
                raise TypeError(f"{self.__cy_name__}.{name} is given twice")
        given.update(named)
        for name, member in members.items():
            value = given[name] if name in given else member.initial()
            if value is not ...:
                setattr(self, name, value)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Struct):
            return NotImplemented
        return self.__cy_name__ == other.__cy_name__ and dict(members_of(self)) == dict(members_of(other))

    def __hash__(self) -> int:
        # Blueprints have sets of structs, and maps with them as keys.
        return hash(_frozen(dict(members_of(self))))

    def __repr__(self) -> str:
        return f"{self.__cy_name__}({', '.join(f'{name}={value!r}' for name, value in members_of(self))})"


def members_of(value: Struct) -> Iterable[tuple[str, Any]]:
    """Those that are set, in order."""
    attributes = vars(value)
    return [(name, attributes[name]) for name in value.__cy_members__ if name in attributes]
