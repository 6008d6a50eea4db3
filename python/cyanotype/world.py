"""A world: the files that it has loaded, its objects, and a clock."""

import math
import os
from collections.abc import Callable
from typing import Any

from . import _core
from .editing import Blueprint, Editor
from .errors import CompileError, Diagnostic
from .host import Host, Listener, ReloadReport, log_warnings
from .objects import Handle


def _limit(name: str, value: int | None, most: int) -> int:
    """Zero gives the core's default."""
    if value is not None and not 1 <= value <= most:
        raise ValueError(f"{name} must be from 1 to {most}, not {value}")
    return value or 0


class World:
    """Worlds share nothing. Any thread may use one, but only one at a time.

    `on_print` gets each Print String, and `on_log` each Diagnostic; by default warnings go to standard error.
    Both may read the world, close it or ask for a reload, but not run it. With `stub`, an external that nothing
    supplies logs its call and gives zero values. With `native`, graphs run as C, built by the system's compiler.
    """

    def __init__(self, *, on_print: Callable[[str], object] | None = None,
                 on_log: Callable[[Diagnostic], object] | None = None, seed: int = 0, max_loops: int | None = None,
                 max_depth: int | None = None, max_memory: int | None = None, stub: bool = False,
                 native: bool = False) -> None:
        for name, callback in (("on_print", on_print), ("on_log", on_log)):
            if callback is not None and not callable(callback):
                raise TypeError(f"{name} must be callable, not {type(callback).__name__}")
        if not 0 <= seed < 2**64:
            raise ValueError(f"seed must be from 0 to {2**64 - 1}, not {seed}")
        if on_print is None:
            on_print = print
        self._host = Host(on_print, log_warnings if on_log is None else on_log)
        self._core = _core.create_world(
            self._host, seed, _limit("max_loops", max_loops, 2**63 - 1),
            _limit("max_depth", max_depth, 2**31 - 1), _limit("max_memory", max_memory, 2**63 - 1), stub)
        self._editor = Editor(self._core)
        if native:
            self._host.conclude(_core.use_native_code(self._core), CompileError)

    def load(self, *paths: str | os.PathLike[str]) -> None:
        """Loads and compiles files and folders. Raises CompileError, and then none of them has been loaded.

        If only the C compiler of a native world fails, they have been loaded, and run on the VM.
        """
        encoded = [os.fsencode(path) for path in paths]
        if any(b"\0" in path for path in encoded):
            raise ValueError("a path cannot hold a null character")
        self._host.conclude(_core.load(self._core, encoded), CompileError)

    def spawn(self, name: str, /, **variables: Any) -> Handle:
        """Makes an object of that Blueprint, sets the variables, and runs its construction script and BeginPlay."""
        spawned: Handle = self._host.perform(_core.spawn, name, variables)
        return spawned

    def tick(self, seconds: float) -> None:
        """Advances the clock. A call that is stopped does not hold up the others: RunError comes at the end."""
        if not 0 <= seconds < math.inf:
            raise ValueError(f"a tick takes a finite number of seconds that is not negative, not {seconds}")
        self._host.perform(_core.tick, seconds)

    def reload(self, *, force: bool = False, purge: bool = False) -> ReloadReport | None:
        """Takes in whatever has changed. Raises ReloadError, and then nothing has changed.

        `force` takes every struct and Blueprint, and `purge` drops parked values. During a call it gives None,
        and waits until the outermost call has returned.
        """
        return self._host.reload(force, purge)

    def add_listener(self, listener: Listener) -> None:
        """It gets "before" and the report so far, and then "after" or "abandoned" and the whole report."""
        self._host.listeners.append(listener)

    def remove_listener(self, listener: Listener) -> None:
        self._host.listeners.remove(listener)

    def blueprint(self, name: str) -> Blueprint:
        """A loaded class, struct, enum, interface or library, to edit. `reload` applies the edits."""
        return self._editor.open(name)

    def new_blueprint(self, name: str, *, parent: str | None = None, kind: str = "class") -> Blueprint:
        """An empty class, which is an Actor by default; or a "struct", "enum", "interface" or "library"."""
        return self._editor.create(name, kind, parent)

    def find_type(self, name: str) -> Any:
        """The class that now stands for a struct or enum."""
        return _core.find_class(self._core, name)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Of the last load or reload."""
        return self._host.diagnostics

    @property
    def time(self) -> float:
        return _core.world_state(self._core)[0]

    @property
    def is_waiting(self) -> bool:
        """Whether ticking on would resume a node, fire a timer or move a Timeline."""
        return _core.world_state(self._core)[1]

    @property
    def memory_used(self) -> int:
        """In bytes, as `max_memory` counts them."""
        return _core.world_state(self._core)[2]

    def close(self) -> None:
        """Frees it, and stops any call that is running. Doing so again does nothing."""
        if _core.is_open(self._core):
            _core.close_world(self._core)

    def __enter__(self) -> "World":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
