"""The decorators with which a script declares structs, enums and functions."""

import enum
import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, overload

from . import core_structs
from .annotations import Int64, Object
from .structs import Member, Struct, calling_frame

__all__ = ["Declaration", "Int64", "Object", "Struct", "struct_class", "uenum", "ufunction", "uproperty", "ustruct"]

Names = str | Sequence[str]
Class = TypeVar("Class", bound=type)
Function = TypeVar("Function", bound=Callable[..., Any])

# Among a script's builtins: the list that its declarations join.
COLLECTOR = "__cy_declarations__"


@dataclass
class Declaration:
    subject: Any  # A struct class, an enum class or a function
    former_names: tuple[str, ...]
    enumerators: dict[str, Member] | None = None
    pure: bool = False
    outputs: tuple[str, ...] = ()
    file: str = ""
    line: int = 0


def _collect(declaration: Declaration) -> None:
    """Gives it to the script whose module is running. An installed module's are nobody's: it runs only once."""
    frame = calling_frame()
    declaration.file, declaration.line = frame.f_code.co_filename, frame.f_lineno
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    frame.f_builtins.get(COLLECTOR, []).append(declaration)


def _names(given: Names, what: str) -> tuple[str, ...]:
    names = (given,) if isinstance(given, str) else given
    if not isinstance(names, (list, tuple)) or not all(isinstance(name, str) and name for name in names):
        raise TypeError(f"{what} takes a name or a list of names, not {given!r}")
    return tuple(names)


def _plain_attributes(cls: type) -> dict[str, Any]:
    """Those that are public, and not methods or properties."""
    return {name: value for name, value in vars(cls).items() if name[0] != "_" and not hasattr(value, "__get__")}


def _body(cls: type) -> dict[str, Any]:
    """For making the class again on another base."""
    body = {name: value for name, value in vars(cls).items() if name not in ("__dict__", "__weakref__")}
    return {**body, "__qualname__": cls.__qualname__}


def _require_class(subject: object, decorator: str) -> None:
    if not isinstance(subject, type):
        raise TypeError(f"@{decorator} goes on a class, and takes only keyword arguments")


def _same_enumerator(self: Any, other: Any) -> Any:
    """Each run of a script makes its classes anew, so identity will not do."""
    if not isinstance(other, enum.Enum):
        return NotImplemented
    return (self.__cy_name__, self.name) == (getattr(other, "__cy_name__", None), other.name)


def struct_class(name: str, member_names: Iterable[str]) -> type[Struct]:
    """A class for a struct that no script declares."""
    members = {member: Member() for member in member_names}
    built_in = core_structs.BY_NAME.get(name)
    if built_in and list(built_in.__cy_members__) == list(members):
        return built_in
    return type(name, (Struct,), {"__cy_members__": members})


def uproperty(default: Any = ..., *, renamed_from: Names = (), id: str | None = None,
              BlueprintReadWrite: int = False, BlueprintReadOnly: int = False, EditAnywhere: int = False) -> Any:
    """A member's default, flags and former names, oldest first. Its id is its oldest name, unless `id` gives one."""
    if BlueprintReadWrite and BlueprintReadOnly:
        raise TypeError("a member cannot be both BlueprintReadWrite and BlueprintReadOnly")
    if id is not None and not (isinstance(id, str) and id):
        raise TypeError(f"id takes a string that is not empty, not {id!r}")
    flags = ("readOnly",) * bool(BlueprintReadOnly) + ("editable",) * bool(EditAnywhere)
    return Member(default, id, _names(renamed_from, "renamed_from"), flags)


@overload
def ustruct(cls: Class, /) -> Class:
    ...


@overload
def ustruct(*, renamed_from: Names = ()) -> Callable[[Class], Class]:
    ...


def ustruct(cls: Any = None, /, *, renamed_from: Names = ()) -> Any:
    """Declares a struct, whose members are the class's annotated attributes."""
    former_names = _names(renamed_from, "renamed_from")

    def declare(cls: type) -> type:
        _require_class(cls, "ustruct")
        if not issubclass(cls, Struct):
            bases = [base for base in cls.__bases__ if base is not object]
            cls = type(cls.__name__, (*bases, Struct), _body(cls))
        for name, value in _plain_attributes(cls).items():
            if name not in inspect.get_annotations(cls) and not isinstance(value, type):
                raise TypeError(f"{cls.__name__}.{name} needs a type, as in `{name}: int`, or else ClassVar")
        _collect(Declaration(cls, former_names))
        return cls

    return declare if cls is None else declare(cls)


@overload
def uenum(cls: Class, /) -> Class:
    ...


@overload
def uenum(*, renamed_from: Names = ()) -> Callable[[Class], Class]:
    ...


def uenum(cls: Any = None, /, *, renamed_from: Names = ()) -> Any:
    """Declares an enum. A plain class becomes an enum.Enum, and may rename an enumerator with `uproperty`."""
    former_names = _names(renamed_from, "renamed_from")

    def declare(cls: Any) -> Any:
        _require_class(cls, "uenum")
        given = {}
        if not issubclass(cls, enum.Enum):
            given = _plain_attributes(cls)
            body = enum.EnumType.__prepare__(cls.__name__, (enum.Enum,))
            numbers = {name: number for number, name in enumerate(given)}
            for name, value in {**_body(cls), **numbers}.items():
                body[name] = value
            cls = enum.EnumType(cls.__name__, (enum.Enum,), body)
        cls.__cy_name__ = cls.__name__
        if cls.__eq__ is object.__eq__:
            cls.__eq__ = _same_enumerator
        marked = {name: value for name, value in given.items() if isinstance(value, Member)}
        _collect(Declaration(cls, former_names, {each.name: marked.get(each.name, Member()) for each in cls}))
        return cls

    return declare if cls is None else declare(cls)


@overload
def ufunction(function: Function, /) -> Function:
    ...


@overload
def ufunction(*, pure: int = False, outputs: Names = ()) -> Callable[[Function], Function]:
    ...


def ufunction(function: Any = None, /, *, pure: int = False, outputs: Names = ()) -> Any:
    """Lets graphs call a function. A tuple is several outputs, named by `outputs` or by being a NamedTuple."""
    names = _names(outputs, "outputs")

    def declare(function: Any) -> Any:
        if not callable(function) or not inspect.isfunction(inspect.unwrap(function)):
            raise TypeError("@ufunction goes on a function, and takes only keyword arguments")
        _collect(Declaration(function, (), pure=bool(pure), outputs=names))
        return function

    return declare if function is None else declare(function)
