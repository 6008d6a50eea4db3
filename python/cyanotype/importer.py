"""Runs a script and the modules beside it from source, apart from the host's modules."""

import ast
import builtins
import importlib.util
import os
import sys
import types
from collections.abc import Mapping, Sequence
from typing import Any

from . import core_structs, declarations, sources

_WORDS = {name: getattr(declarations, name) for name in ("ustruct", "uproperty", "uenum", "ufunction", "Object")}


def _unreal_engine() -> types.ModuleType:
    """The spelling of Unreal's Python plug-ins."""
    module = types.ModuleType("unreal_engine")
    vars(module).update(_WORDS, UObject=declarations.Object, Int64=declarations.Int64)
    vars(module).update({f"F{name}": cls for name, cls in core_structs.BY_NAME.items()})
    return module


class Importer:
    """The modules of one load. They have builtins of their own, whose `__import__` comes here first."""

    _ROOT = "__cy_script__"  # The package that the script's folder appears to be

    def __init__(self, path: str) -> None:
        self.declarations: list[declarations.Declaration] = []
        self.sources: dict[str, str] = {}  # Of what has run, by path
        self.dependencies: dict[str, None] = {}
        self._path = path
        # The host may change its working folder before a function imports something.
        self._folder = os.path.dirname(os.path.abspath(path))
        self._modules = {self._ROOT: types.ModuleType(self._ROOT)}
        self._unreal_engine = _unreal_engine()
        self._builtins = {**vars(builtins), **_WORDS, "__import__": self._import,
                          declarations.COLLECTOR: self.declarations}

    def run_script(self, source: bytes) -> None:
        stem = os.path.splitext(os.path.basename(self._path))[0].replace(".", "-")
        self._run(f"{self._ROOT}.{stem}", self._ROOT, self._path, source)

    def _run(self, name: str, package: str, path: str, source: bytes) -> types.ModuleType:
        self.sources[path] = ""  # It counts as run even if it cannot be decoded
        self.sources[path] = sources.code_of(source, path)
        tree = compile(self.sources[path], path, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
        self._note_imports(tree, package)
        module = types.ModuleType(name)
        vars(module).update(__file__=path, __package__=package, __builtins__=self._builtins)
        # While it runs, dataclasses and typing look for it in sys.modules.
        self._modules[name] = sys.modules[name] = module
        try:
            exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del self._modules[name]
            raise
        finally:
            sys.modules.pop(name, None)
        return module

    def _note_imports(self, tree: ast.AST, package: str) -> None:
        """Those in functions too, which have not run by the end of the load."""
        for node in ast.walk(tree):
            names = []
            if isinstance(node, ast.Import):
                names = [self._local_name(alias.name, package, 0) for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.level <= package.count(".") + 1:
                if base := self._local_name(node.module or "", package, node.level):
                    names = [base, *(f"{base}.{alias.name}" for alias in node.names)]
            for name in names:
                if name and (path := self._file(name)):
                    self.dependencies[path] = None

    def _place(self, name: str) -> str:
        return os.path.join(self._folder, *name.split(".")[1:])

    def _file(self, name: str) -> str | None:
        if name == self._ROOT:
            return None
        paths = os.path.join(self._place(name), "__init__.py"), self._place(name) + ".py"
        return next((path for path in paths if os.path.isfile(path)), None)

    def _local_name(self, name: str, package: str | None, level: int) -> str | None:
        """Under the root, if it is beside the script."""
        if level:
            return importlib.util.resolve_name("." * level + name, package)
        top = name.partition(".")[0]
        local = f"{self._ROOT}.{top}"
        if top in (__package__, "unreal_engine") or top in sys.builtin_module_names:
            return None
        # As in Python, a folder with no __init__.py hides no installed package.
        if self._file(local) or os.path.isdir(self._place(local)) and not self._is_installed(top):
            return f"{self._ROOT}.{name}"
        return None

    @staticmethod
    def _is_installed(name: str) -> bool:
        spec = importlib.util.find_spec(name)
        return spec is not None and spec.origin is not None

    def _load(self, name: str) -> types.ModuleType | None:
        if name in self._modules:
            return self._modules[name]
        package, _, last = name.rpartition(".")
        parent = self._load(package)
        if parent is None or name in self._modules:
            return self._modules.get(name)
        if path := self._file(name):
            self.dependencies[path] = None
            with open(path, "rb") as file:
                source = file.read()
            module = self._run(name, name if os.path.basename(path) == "__init__.py" else package, path, source)
        elif os.path.isdir(self._place(name)):
            module = self._modules[name] = types.ModuleType(name)
        else:
            return None
        setattr(parent, last, module)
        return module

    def _import(self, name: str, globals: Mapping[str, Any] | None = None, locals: Mapping[str, Any] | None = None,
                fromlist: Sequence[str] | None = (), level: int = 0) -> types.ModuleType:
        if name == "unreal_engine" and not level:
            return self._unreal_engine
        local = self._local_name(name, (globals or {}).get("__package__"), level)
        if local is None:
            return builtins.__import__(name, globals, locals, fromlist or (), level)
        module = self._load(local)
        if module is None:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        if not fromlist:
            return self._modules[".".join(local.split(".")[:2])]
        for item in fromlist:
            if item != "*" and not hasattr(module, item):
                self._load(f"{local}.{item}")
        return module
