"""Errors, and the diagnostics that they carry."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Diagnostic:
    """An error, warning or note. What does not apply is None."""

    severity: str
    code: str
    message: str
    file: str | None = None
    graph: str | None = None
    node: str | None = None
    pin: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        parts = [
            f"{self.file}:{self.line}" if self.file and self.line else self.file,
            self.severity,
            self.graph,
            ".".join(filter(None, (self.node, self.pin))),
            f"{self.message} [{self.code}]",
        ]
        return ": ".join(filter(None, parts))


class Error(Exception):
    """The base of Cyanotype's errors. With no message, it lists the errors among its diagnostics."""

    def __init__(self, message: str = "", diagnostics: Iterable[Diagnostic] = ()) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(message or "\n".join(str(d) for d in self.diagnostics if d.severity == "error"))


class CompileError(Error):
    """Files could not be read or compiled."""


class ReloadError(Error):
    """A reload failed, and the old program runs on untouched."""


class RunError(Error):
    """A call was stopped, by a limit or an exception. The world is still usable."""
