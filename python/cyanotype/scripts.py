"""Loads a script: runs it, and describes what it declares to the core."""

import ast
import os
import re
import traceback
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from . import documents
from .declarations import Declaration
from .errors import CompileError, Diagnostic
from .importer import Importer


@dataclass
class Script:
    documents: list[str] = field(default_factory=list)  # One .bp.json text for each struct and enum
    library: str | None = None  # A .bp.json library that declares `functions`
    # Each takes its inputs in order, and returns None, its one output, or a tuple of several.
    functions: dict[str, Callable[..., Any]] = field(default_factory=dict)
    types: dict[str, type] = field(default_factory=dict)  # Struct and enum classes, by name
    dependencies: list[str] = field(default_factory=list)  # The paths of the modules beside it that it imports
    declaring_files: set[str] = field(default_factory=set)  # The real paths of those whose declarations it has


class ScriptError(CompileError):
    """A script could not be loaded. Its one diagnostic has the file, line and traceback."""

    def __init__(self, code: str, message: str, file: str, line: int | None, importer: Importer) -> None:
        super().__init__(diagnostics=[Diagnostic("error", code, message, file, line=line)])
        self.dependencies = list(importer.dependencies)


def _source_line(source: str, line: int) -> str:
    return "".join(source.split("\n")[line - 1:line]).strip()


def _frames(error: BaseException, sources: Mapping[str, str]) -> list[traceback.FrameSummary]:
    """Without this package's, and with the lines that ran, whatever the files hold by now."""
    frames = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if frame.f_globals.get("__package__") != __package__:
            shown = _source_line(sources[file], line) if file in sources else None
            frames.append(traceback.FrameSummary(file, line, frame.f_code.co_name, line=shown))
    return frames


def _failure(error: BaseException, path: str, importer: Importer) -> ScriptError:
    frames = _frames(error, importer.sources)
    places = [(frame.filename, frame.lineno) for frame in frames if frame.filename in importer.sources]
    if isinstance(error, SyntaxError) and error.filename in importer.sources:
        code, message = "script-syntax", f"{type(error).__name__}: {error.msg}"
        places.append((str(error.filename), error.lineno))
    else:
        code, message = "script-exception", "".join(traceback.format_exception_only(type(error), error)).rstrip()
    if frames:
        trace = "".join(traceback.StackSummary.from_list(frames).format()).rstrip()
        message += f"\nTraceback (most recent call last):\n{trace}"
    file, line = places[-1] if places else (path, None)
    return ScriptError(code, message, file, line, importer)


def _line_of(declaration: Declaration, error: Exception, sources: Mapping[str, str]) -> int:
    """That of the struct's member, if the fault is in one."""
    if isinstance(error, documents.MemberError):
        for node in ast.walk(ast.parse(sources.get(declaration.file, ""))):
            if isinstance(node, ast.ClassDef) and any(each.lineno == declaration.line for each in node.decorator_list):
                for member in node.body:
                    if isinstance(member, ast.AnnAssign) and ast.unparse(member.target) == error.member:
                        return member.lineno
    return declaration.line


def library_name(path: str) -> str:
    """No class or asset can have brackets in its name. A full stop would make it a path."""
    stem = re.sub(r"(?i)(\.bp)?(\.py)?$", "", os.path.basename(path))
    return f"{stem.replace('.', '_')} (Python)"


def _add(script: Script, graphs: list[documents.Json], declaration: Declaration) -> None:
    name = declaration.subject.__name__
    is_type = isinstance(declaration.subject, type)
    if name in (script.types.keys() if is_type else script.functions.keys()):
        raise TypeError(f"{name} is declared twice")
    if is_type:
        script.documents.append(documents.text(documents.of_type(declaration)))
        script.types[name] = declaration.subject
    else:
        graph, script.functions[name] = documents.of_function(declaration)
        graphs.append(graph)


def load(path: str, source: bytes, taken: Collection[str] = ()) -> Script:
    """Runs `source` as the file at `path`. Raises ScriptError, unless it is interrupted.

    Scripts may share a module, so `taken` has the `declaring_files` of the others, and what those declare is left out.
    """
    importer = Importer(path)
    try:
        importer.run_script(source)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise _failure(error, path, importer) from error
    script = Script(dependencies=list(importer.dependencies))
    graphs: list[documents.Json] = []
    for declaration in importer.declarations:
        file = os.path.realpath(declaration.file)
        if file in taken:
            continue
        script.declaring_files.add(file)
        try:
            _add(script, graphs, declaration)
        except Exception as error:
            line = _line_of(declaration, error, importer.sources)
            raise ScriptError("script-declaration", str(error), declaration.file, line, importer) from None
    if graphs:
        script.library = documents.text({"library": library_name(path), "graphs": graphs})
    return script
