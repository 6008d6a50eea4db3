"""The Python side of one world: what the core calls back, for a World and for the command alike."""

import os
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn, TypeVar

from . import _core, scripts
from .errors import Diagnostic, Error, ReloadError, RunError
from .objects import Handle
from .values import Classes, Migration

Result = TypeVar("Result")


@dataclass
class ReloadReport:
    """What a reload did. It is false if there was nothing to do."""

    changed_files: list[str] = field(default_factory=list)
    changed_types: list[str] = field(default_factory=list)  # Those that only contain a changed one too
    recompiled: list[str] = field(default_factory=list)
    parked: list[str] = field(default_factory=list)  # All that now are, as "Item.Weight"
    needs_saving: list[str] = field(default_factory=list)  # Files whose nodes were rebuilt
    rebuilt_nodes: int = 0
    migrated_objects: int = 0
    migrated_values: int = 0
    cancelled_waits: int = 0
    diagnostics: list[Diagnostic] = field(default_factory=list)  # Warnings and notes

    def __bool__(self) -> bool:
        return bool(self.changed_files or self.changed_types or self.recompiled)


# Hears "before", then "after" or "abandoned".
Listener = Callable[[str, ReloadReport], object]


def log_warnings(diagnostic: Diagnostic) -> None:
    """Errors are raised."""
    if diagnostic.severity != "error":
        print(diagnostic, file=sys.stderr)


def _utf8(text: str) -> str:
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\0")


class Host:
    core: _core.World  # Set by the core

    def __init__(self, on_print: Callable[[str], object] = print,
                 on_log: Callable[[Diagnostic], object] = log_warnings) -> None:
        self.on_print, self.on_log = on_print, on_log
        self.listeners: list[Listener] = []
        self.diagnostics: list[Diagnostic] = []  # Of the last load or reload
        self.deferred: tuple[bool, bool] | None = None  # The `force` and `purge` of a reload that waits
        self._errors: list[Diagnostic] = []  # Of the call that is running
        self._classes = Classes()
        self.struct_class, self.enum_class = self._classes.of_struct, self._classes.of_enum
        self._libraries: dict[str, dict[str, Callable[..., Any]]] = {}
        self._scripts: dict[str, scripts.Script] = {}  # By path
        self._staged: dict[str, scripts.Script] = {}  # They have run, but are not in use until a build succeeds
        self._migration: Migration | None = None

    # Calls

    def handle(self, held: _core.Held, number: int) -> Handle:
        return Handle(self, held, number)

    def perform(self, action: Callable[..., Result], *arguments: Any) -> Result:
        """Does something that runs graphs, and then any reload that was asked for meanwhile."""
        try:
            result = action(self.core, *arguments)
        except RunError as error:
            try:
                self._catch_up()
            except ReloadError as failure:
                error.add_note(f"The reload that was waiting failed:\n{failure}")
            raise
        self._catch_up()
        return result

    def _catch_up(self) -> None:
        if self.deferred and _core.is_open(self.core):
            self.reload(*self.deferred)

    def run(self, library: str, name: str, inputs: list[Any]) -> Any:
        return self._libraries[library][name](*inputs)

    def log(self, fields: tuple[Any, ...]) -> None:
        diagnostic = Diagnostic(*fields)
        if diagnostic.severity == "error":
            self._errors.append(diagnostic)
        self.on_log(diagnostic)

    def explain(self, error: BaseException) -> str:
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals.get("__package__") == __package__:
            trace = trace.tb_next
        summary = "".join(traceback.format_exception_only(type(error), error))
        return _utf8((summary + "".join(traceback.format_exception(None, error, trace)) if trace else summary).rstrip())

    def raise_stop(self, cause: BaseException | None, is_outermost: int) -> NoReturn:
        errors = self._errors
        if is_outermost:
            self._errors = []
        if cause and not isinstance(cause, Exception):
            raise cause
        if errors:
            raise RunError(diagnostics=errors) from cause
        if cause:
            raise RunError(f"a callback raised {type(cause).__name__}: {cause}") from cause
        raise RunError("the call was stopped" if _core.is_open(self.core) else "the world was closed during the call")

    # Scripts

    def load_script(self, path: str, source: bytes) -> tuple[list[str], list[bytes]]:
        others = (script for other, script in {**self._scripts, **self._staged}.items() if other != path)
        script = scripts.load(path, source, {file for script in others for file in script.declaring_files})
        self._staged[path] = script
        documents = script.documents + ([script.library] if script.library else [])
        return documents, list(map(os.fsencode, script.dependencies))

    def explain_script(self, error: BaseException, path: str) -> tuple[str, str, bytes, int, list[bytes]]:
        if not isinstance(error, scripts.ScriptError):
            return "script-exception", self.explain(error), os.fsencode(path), 0, []
        first = error.diagnostics[0]
        dependencies = list(map(os.fsencode, error.dependencies))
        return first.code, _utf8(first.message), os.fsencode(first.file or path), first.line or 0, dependencies

    def _adopt_scripts(self) -> None:
        for path, script in self._staged.items():
            self._libraries[scripts.library_name(path)] = script.functions
            self._classes.by_name.update(script.types)
        self._scripts.update(self._staged)
        self._staged = {}

    # Loading and reloading

    def conclude(self, outcome: "_core.Outcome", kind: type[Error]) -> ReloadReport:
        """Raises `kind` if a load or reload failed, and otherwise whatever a listener raised."""
        succeeded, diagnostics, fields, cause = outcome
        self._staged = {}
        self.diagnostics = [Diagnostic(*each) for each in diagnostics]
        if cause and (succeeded or not isinstance(cause, Exception)):
            raise cause
        if not succeeded:
            original = cause.__cause__ if isinstance(cause, scripts.ScriptError) else cause
            raise kind("" if self.diagnostics else "the world is out of memory", self.diagnostics) from original
        for diagnostic in self.diagnostics:
            self.on_log(diagnostic)
        return replace(ReloadReport(*fields), diagnostics=self.diagnostics)

    def reload(self, force: bool, purge: bool) -> ReloadReport | None:
        if _core.world_state(self.core)[3]:
            earlier = self.deferred or (False, False)
            self.deferred = (force or earlier[0], purge or earlier[1])
            return None
        self.deferred = None
        return self.conclude(_core.reload(self.core, force, purge), ReloadError)

    def _tell(self, event: str, report: ReloadReport) -> None:
        for listener in list(self.listeners):
            listener(event, report)

    def before_reload(self, fields: tuple[Any, ...]) -> None:
        report = ReloadReport(*fields)
        try:
            self._tell("before", report)
        finally:
            self._migration = Migration(self.core, self._classes)
            if report.changed_types or any(script.types for script in self._staged.values()):
                self._migration.begin(lambda message: self.on_log(Diagnostic("warning", "not-migrated", message)))

    def after_reload(self, fields: tuple[Any, ...]) -> None:
        migration, self._migration = self._migration, None
        self._adopt_scripts()
        self._classes.ids = {}
        if migration:
            migration.finish()
        self._tell("after", ReloadReport(*fields))

    def abandon_reload(self, fields: tuple[Any, ...]) -> None:
        self._migration, self._staged = None, {}
        self._tell("abandoned", ReloadReport(*fields))
