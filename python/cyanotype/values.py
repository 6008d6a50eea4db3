"""The classes that stand for one world's structs and enums, and the move of their instances across a reload."""

import enum
import gc
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from . import _core
from .core_structs import BY_NAME
from .declarations import Struct, struct_class

_PARKED = "__cy_parked__"  # The attribute in which the core keeps a struct's parked members


class Classes:
    """A script's own class where there is one, and otherwise one made to fit."""

    def __init__(self) -> None:
        self.by_name: dict[str, type] = {}
        self.ids: dict[type, dict[str, str]] = {}  # The names of a struct's members, by their ids

    def of_struct(self, name: str, members: list[tuple[str, str]]) -> tuple[type, tuple[str, ...]]:
        names = tuple(member for _, member in members)
        cls = self.by_name.get(name)
        if not (cls and issubclass(cls, Struct) and tuple(cls.__cy_members__) == names):
            cls = self.by_name[name] = struct_class(name, names)
        self.ids[cls] = dict(members)
        return cls, names

    def of_enum(self, name: str, enumerators: list[tuple[str, int]]) -> tuple[type, dict[int, enum.Enum]]:
        cls: Any = self.by_name.get(name)
        if not (cls and issubclass(cls, enum.Enum) and all(label in cls.__members__ for label, _ in enumerators)):
            make: Any = enum.Enum
            cls = self.by_name[name] = make(name, enumerators)
        return cls, {value: cls[label] for label, value in enumerators}

    def structs(self) -> list[type]:
        """Those that a reload may change."""
        return [cls for cls in self.by_name.values()
                if issubclass(cls, Struct) and BY_NAME.get(cls.__name__) is not cls]


@dataclass
class _Traveller:
    instance: Struct
    held: _core.Held
    names: dict[str, str]  # Of its members before the reload, by their ids


@dataclass
class Migration:
    """The core holds a copy of each instance while it reloads, and so migrates it as it does its own."""

    core: _core.World
    classes: Classes
    travellers: dict[int, _Traveller] = field(default_factory=dict)

    def begin(self, warn: Callable[[str], object]) -> None:
        for instance in _instances_of(self.classes.structs()):
            try:
                held = _core.hold_struct(self.core, instance.__cy_name__, instance)
            except KeyError:
                continue  # Its struct is no part of the running program
            except Exception as error:
                warn(f"a value that Python holds keeps its old layout, since it is not valid: {error}")
            else:
                self.travellers[id(instance)] = _Traveller(instance, held, self.classes.ids.get(type(instance), {}))

    def finish(self) -> None:
        while self.travellers:
            _, traveller = self.travellers.popitem()
            self._refill(traveller, _core.read_held(self.core, traveller.held))

    def _refill(self, traveller: _Traveller, fresh: Struct) -> None:
        attributes, members = vars(traveller.instance), vars(fresh)
        before = {name: attributes.pop(name, None) for name in (*traveller.instance.__cy_members__, _PARKED)}
        for key, name in self.classes.ids[type(fresh)].items():
            members[name] = self._merge(before.get(traveller.names.get(key, "")), members[name])
        attributes.update(members)
        try:
            traveller.instance.__class__ = type(fresh)
        except TypeError:
            pass  # The new class has another base in C, or slots. The members have moved all the same.

    def _merge(self, old: Any, new: Any) -> Any:
        """Gives `new`, in the shape of `old` where that can be, so that references into a struct stay good."""
        if isinstance(old, Struct) and isinstance(new, Struct):
            traveller = self.travellers.pop(id(old), None)
            if traveller:
                self._refill(traveller, _core.read_held(self.core, traveller.held))
            return old if type(old) is type(new) and old == new else new
        if type(old) is not type(new):
            return new
        if isinstance(old, list) and len(old) == len(new):
            old[:] = map(self._merge, old, new)
        elif isinstance(old, dict) and len(old) == len(new):
            items = [(key, self._merge(before, value)) for before, (key, value) in zip(old.values(), new.items())]
            old.clear()
            old.update(items)
        elif isinstance(old, set):
            old.clear()
            old.update(new)
        else:
            return new
        return old


def _instances_of(classes: Iterable[type]) -> list[Any]:
    """Asking the garbage collector finds those that Python made or copied too, and costs nothing until now."""
    wanted = set(classes)
    return [each for each in gc.get_objects() if type(each) in wanted] if wanted else []
