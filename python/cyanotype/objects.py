"""Handles to a world's objects."""

from typing import TYPE_CHECKING, Any

from . import _core, declarations
from .errors import Error

if TYPE_CHECKING:
    from .host import Host


class Handle(declarations.Object):
    """An object in a world, which is not collected while Python refers to it. Handles to one object are equal."""

    def __init__(self, host: "Host", held: _core.Held, number: int) -> None:
        self._host, self._core, self._held, self._number = host, host.core, held, number

    def call(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        """Calls a function or event, and gives its outputs by name. An input that is left out has its default."""
        return self._host.perform(_core.call, self._held, name, arguments)

    def __getitem__(self, name: str) -> Any:
        """A copy of a variable."""
        return _core.get_variable(self._core, self._held, _name(name))

    def __setitem__(self, name: str, value: Any) -> None:
        _core.set_variable(self._core, self._held, _name(name), value)

    def destroy(self) -> None:
        """Fires EndPlay, and destroys it. Doing so again does nothing."""
        self._host.perform(_core.destroy, self._held)

    @property
    def is_valid(self) -> bool:
        """False once it has been destroyed, or its world closed."""
        return _core.object_name(self._core, self._held) is not None if _core.is_open(self._core) else False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Handle):
            return NotImplemented
        return self._core is other._core and self._number == other._number

    def __hash__(self) -> int:
        return hash(self._number)

    def __deepcopy__(self, memo: object) -> "Handle":
        return self

    def __repr__(self) -> str:
        try:
            return f"<Object {_core.object_name(self._core, self._held) or '(destroyed)'}>"
        except Error:
            return "<Object (out of reach)>"


def _name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a variable's name is a str, not {type(name).__name__}")
    return name
