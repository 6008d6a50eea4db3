"""Building and editing Blueprints, through the core's edit commands.

An edit changes the document at once, and the running program at the next `World.reload()`. One that is refused
raises Error and changes nothing. So does using something that has been removed, until an undo brings it back.
"""

import json
import operator
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeAlias, TypeVar

from . import _core
from .annotations import spell
from .documents import json_value
from .errors import Diagnostic, Error

# Unreal's spelling as a str, or a Python value: a number, struct, enumerator, list, set or dict.
Value: TypeAlias = object
# A spelling such as "Array<Item>", or an annotation such as list[int].
Type: TypeAlias = object
T = TypeVar("T")


class Editor:
    """A world's edits."""

    def __init__(self, world: _core.World) -> None:
        self._world = world
        self._state = _core.new_editor()

    def apply(self, operation: str, handle: tuple[object, ...], *arguments: object) -> Any:
        return _core.edit(self._world, self._state, operation, handle, arguments)

    def open(self, name: str) -> "Blueprint":
        return Blueprint(self, (self.apply("open", (), name),))

    def create(self, name: str, kind: str, parent: str | None) -> "Blueprint":
        return Blueprint(self, (self.apply("create", (), kind, name, parent),))


@dataclass(frozen=True, repr=False)
class _Part:
    """Something in a document, known by the ids that lead to it."""

    _editor: Editor
    _ids: tuple[Any, ...]
    _index: int = field(default=0, compare=False)  # Where its node last was, which saves a search

    @property
    def _handle(self) -> tuple[object, ...]:
        return (*self._ids[:3], self._index, *self._ids[3:]) if len(self._ids) > 2 else self._ids

    def _apply(self, operation: str, *arguments: object) -> Any:
        return self._editor.apply(operation, self._handle, *arguments)

    def _literal(self, value: Value) -> str | None:
        if value is None or type(value) is str:
            return value
        plain = json_value(value)
        return plain if isinstance(plain, str) else str(self._apply("literal", json.dumps(plain)))

    @contextmanager
    def _batch(self) -> Iterator[None]:
        document = self._ids[:1]
        self._editor.apply("begin", document)
        try:
            yield
        except BaseException:
            self._editor.apply("end", document, True)
            raise
        self._editor.apply("end", document, False)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {'.'.join(each for each in self._ids if isinstance(each, str))}>"


def _spelling(kind: Type) -> str | None:
    return kind if kind is None or isinstance(kind, str) else spell(kind, {})


@dataclass(frozen=True)
class Declaration:
    """A variable, member, enumerator, parameter or local, as it was when asked for."""

    id: str
    name: str
    type: str | None
    default: str | None
    flags: list[str]


class Declarations:
    """One list of declarations. Names ignore case."""

    def __init__(self, owner: _Part, section: str) -> None:
        self._owner, self._section = owner, section

    def __iter__(self) -> Iterator[Declaration]:
        return (Declaration(*each) for each in self._owner._apply("declarations", self._section))

    def __getitem__(self, name: str) -> Declaration:
        return _named("declaration", name, [(each.name, each) for each in self])

    def _declare(self, id: str | None, name: str, type: Type, default: Value, flags: Iterable[str]) -> None:
        self._owner._apply("declare", self._section, id, name, _spelling(type), self._owner._literal(default),
                           (flags,) if isinstance(flags, str) else tuple(flags))

    def add(self, name: str, type: Type = None, default: Value = None, flags: Iterable[str] = ()) -> None:
        """An enumerator has no type. The flags are those of .bp.json, such as "readOnly"."""
        self._declare(None, name, type, default, flags)

    def change(self, name: str, /, *, rename: str | None = None, type: Type = None, default: Value = ...,
               flags: Iterable[str] | None = None) -> None:
        """It keeps its id, and so its values and its nodes. What is not given stays as it is."""
        old = self[name]
        self._declare(old.id, old.name if rename is None else rename, old.type if type is None else type,
                      old.default if default is ... else default, old.flags if flags is None else flags)

    def move(self, name: str, index: int) -> None:
        self._owner._apply("move_declaration", self._section, self[name].id, operator.index(index))

    def remove(self, name: str) -> None:
        self._owner._apply("move_declaration", self._section, self[name].id, None)


def _named(noun: str, name: str, choices: list[tuple[str, T]]) -> T:
    for each, choice in choices:
        if each.lower() == name.lower():
            return choice
    names = ", ".join(dict.fromkeys(each for each, _ in choices))
    raise Error(f"no {noun} is named '{name}'. There are: {names or 'none'}"
                + _core.hint(name, [each for each, _ in choices]))


class Pin(_Part):
    """An input or output of a node, or a part of a split one."""

    @property
    def node(self) -> "Node":
        return Node(self._editor, self._ids[:3], self._index)

    @property
    def is_output(self) -> bool:
        return bool(self._ids[3])

    @property
    def name(self) -> str:
        return str(self._apply("describe_pin")[0])

    @property
    def type(self) -> str:
        return str(self._apply("describe_pin")[1])

    @property
    def literal(self) -> str | None:
        """In Unreal's spelling. None is the type's zero value."""
        literal: str | None = self._apply("describe_pin")[2]
        return literal

    @property
    def links(self) -> list["Pin"]:
        return [Pin(self._editor, (*self._ids[:2], node, not self.is_output, pin))
                for node, pin in self._apply("describe_pin")[3]]

    @property
    def parts(self) -> list["Pin"]:
        return [self.node._pin(self.is_output, part) for part in self._apply("describe_pin")[4]]

    def _far_end(self, other: "Pin | Node") -> "Pin":
        if not isinstance(other, (Pin, Node)):
            raise TypeError(f"a wire ends at a Pin or a Node, not at a {type(other).__name__}")
        if other._editor is not self._editor or other._ids[:2] != self._ids[:2]:
            raise Error("the pins are in different graphs")
        return other if isinstance(other, Pin) else other._first_pin(not self.is_output, self.type == "exec")

    def connect(self, other: "Pin | Node") -> None:
        """In either direction. A node means its first pin that faces this one and is of the same sort."""
        self._apply("wire", self._far_end(other)._handle, True)

    def disconnect(self, other: "Pin | Node") -> None:
        self._apply("wire", self._far_end(other)._handle, False)

    def set(self, value: Value) -> None:
        """The value of an unwired input. None goes back to the default."""
        self._apply("set_literal", self._literal(value))

    def split(self) -> list["Pin"]:
        """Into one pin for each member of its struct."""
        self._apply("split_pin", True)
        return self.parts

    def recombine(self) -> None:
        self._apply("split_pin", False)

    def insert_before(self) -> "Pin":
        """Adds a pin to its node's series, such as a Sequence's outputs."""
        return self.node._pin(*self._apply("add_pin", False))

    def insert_after(self) -> "Pin":
        return self.node._pin(*self._apply("add_pin", True))

    def remove(self) -> None:
        """One of a series, or an orphan."""
        self._apply("remove_pin")


class Node(_Part):
    """A node of a graph."""

    @property
    def id(self) -> str:
        return str(self._ids[2])

    @property
    def kind(self) -> str:
        return str(self._apply("describe_node")[0])

    @property
    def target(self) -> str | None:
        target: str | None = self._apply("describe_node")[1]
        return target

    @property
    def position(self) -> tuple[int, int]:
        x, y = self._apply("describe_node")[2]
        return x, y

    @property
    def comment(self) -> str | None:
        comment: str | None = self._apply("describe_node")[3]
        return comment

    @property
    def parameters(self) -> Declarations:
        """Of a custom event."""
        return Declarations(self, "parameters")

    @property
    def pins(self) -> list[Pin]:
        return [self._pin(is_output, id) for is_output, id, _ in self._apply("describe_node")[4]]

    def _pin(self, is_output: object, id: str) -> Pin:
        return Pin(self._editor, (*self._ids, bool(is_output), id), self._index)

    def _find_pin(self, noun: str, name: str, sides: tuple[bool, ...]) -> Pin:
        pins = self._apply("describe_node")[4]
        # By name, as the editor shows it; failing that by id, as "Where.X" is for part of a split pin.
        choices = [(pin[key], self._pin(*pin[:2])) for key in (2, 1) for side in sides for pin in pins
                   if pin[0] == side and (key == 2 or "." in pin[1])]
        return _named(f"{noun} of {self.id}", name, choices)

    def _first_pin(self, is_output: bool, is_exec: bool) -> Pin:
        id = self._apply("bare_pin", is_output, is_exec)
        if id is None:
            raise Error(f"{self.id} has no {'execution' if is_exec else 'data'} {'output' if is_output else 'input'}")
        return self._pin(is_output, id)

    def pin(self, name: str) -> Pin:
        """If an input and an output share the name, the input."""
        return self._find_pin("pin", name, (False, True))

    def output(self, name: str | None = None) -> Pin:
        """With no name, the first data output."""
        return self._first_pin(True, False) if name is None else self._find_pin("output", name, (True,))

    def then(self, following: "Node") -> "Node":
        """Wires its first execution output to that node, and gives that node, so that calls chain."""
        self._first_pin(True, True).connect(following)
        return following

    def feed(self, inputs: Mapping[str, object] | None = None, /, **named: object) -> None:
        """Wires each input that is given a Pin or a Node, and sets the value of the others."""
        with self._batch():
            given = {**(inputs or {}), **named}.items()
            # Wires come first, since they give wildcards their types.
            for name, source in sorted(given, key=lambda each: not isinstance(each[1], (Pin, Node))):
                pin = self._find_pin("input", name, (False,))
                if isinstance(source, (Pin, Node)):
                    pin.connect(source)
                else:
                    pin.set(source)

    def add_pin(self) -> Pin:
        """At the end of its series, such as a Sequence's outputs."""
        return self._pin(*self._apply("add_pin", True))

    def move(self, x: int, y: int) -> None:
        self._apply("move_node", operator.index(x), operator.index(y))

    def set_comment(self, comment: str | None) -> None:
        self._apply("set_comment", comment)

    def refresh(self) -> None:
        """Takes the pins that an edit of another Blueprint has given it, without waiting for a reload."""
        self._apply("refresh_node")

    def remove(self) -> None:
        self._apply("remove_node")


class Graph(_Part):
    """An event graph, function, macro or dispatcher."""

    @property
    def name(self) -> str:
        return str(self._apply("describe_graph")[0])

    @property
    def nodes(self) -> list[Node]:
        ids = self._apply("describe_graph")[1]
        return [Node(self._editor, (*self._ids, id), index) for index, id in enumerate(ids)]

    @property
    def inputs(self) -> Declarations:
        return Declarations(self, "inputs")

    @property
    def outputs(self) -> Declarations:
        return Declarations(self, "outputs")

    @property
    def locals(self) -> Declarations:
        return Declarations(self, "locals")

    @property
    def entry(self) -> Node:
        return self._first("Entry")

    @property
    def result(self) -> Node:
        """Its first Return node."""
        return self._first("Return")

    def _first(self, kind: str) -> Node:
        for node in self.nodes:
            if node.kind == kind:
                return node
        raise Error(f"{self.name} has no {kind} node")

    def node(self, id: str) -> Node:
        for node in self.nodes:
            if node.id == id:
                return node
        raise Error(f"{self.name} has no node with the id '{id}'" + _core.hint(id, [node.id for node in self.nodes]))

    def add(self, kind: str, target: str | None = None, /, *, owner: str | None = None, id: str | None = None,
            **inputs: object) -> Node:
        """A node, spelled as in .bp.json. Any other keyword is an input, as for `Node.feed`."""
        with self._batch():
            id, index = self._apply("add_node", kind, target, owner, id)
            node = Node(self._editor, (*self._ids, id), index)
            node.feed(inputs)
        return node

    def rename(self, name: str) -> None:
        """Its callers follow."""
        self._apply("rename_graph", str(name))

    def remove(self) -> None:
        self._apply("rename_graph", None)


class Blueprint(_Part):
    """The document of a class, struct, enum, interface or library."""

    @property
    def name(self) -> str:
        return str(self._apply("describe")[0])

    @property
    def variables(self) -> Declarations:
        """Or a struct's members, or an enum's enumerators."""
        return Declarations(self, "variables")

    @property
    def graphs(self) -> list[Graph]:
        return [self._graph(id) for id, _, _ in self._apply("describe")[3]]

    def _graph(self, id: str) -> Graph:
        return Graph(self._editor, (*self._ids, id))

    def graph(self, name: str) -> Graph:
        return _named("graph", name, [(each, self._graph(id)) for id, each, _ in self._apply("describe")[3]])

    def event_graph(self) -> Graph:
        """Its first, which is added if it has none."""
        ids = [id for id, _, has_events in self._apply("describe")[3] if has_events]
        return self._graph(ids[0]) if ids else self._add_graph("events", "EventGraph")

    def add_variable(self, name: str, type: Type, default: Value = None, flags: Iterable[str] = ()) -> None:
        self.variables.add(name, type, default, flags)

    def _add_graph(self, kind: str, name: str, inputs: Mapping[str, Type] | None = None,
                   outputs: Mapping[str, Type] | None = None, pure: bool = False) -> Graph:
        with self._batch():
            graph = self._graph(self._apply("add_graph", kind, name, bool(pure)))
            for declarations, types in ((graph.inputs, inputs), (graph.outputs, outputs)):
                for each in (types or {}).items():
                    declarations.add(*each)
            if kind in ("function", "macro") and self._apply("describe")[1] != "interface":
                entry, result = graph.add("Entry", id="entry"), graph.add("Return", id="return")
                if kind == "function":
                    entry.then(result)
        return graph

    def add_function(self, name: str, inputs: Mapping[str, Type] | None = None,
                     outputs: Mapping[str, Type] | None = None, *, pure: bool = False) -> Graph:
        """With its Entry wired to its Return."""
        return self._add_graph("function", name, inputs, outputs, pure)

    def add_macro(self, name: str, inputs: Mapping[str, Type] | None = None,
                  outputs: Mapping[str, Type] | None = None) -> Graph:
        return self._add_graph("macro", name, inputs, outputs)

    def add_dispatcher(self, name: str, parameters: Mapping[str, Type] | None = None) -> Graph:
        return self._add_graph("dispatcher", name, parameters)

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Its edits of this Blueprint are one step to undo. If one is refused, or anything is raised, none is made.

        Until it ends, the world can be edited and read but not run, and a reload waits.
        """
        with self._batch():
            yield

    def undo(self) -> bool:
        """False if there is nothing to undo."""
        return bool(self._apply("step", False))

    def redo(self) -> bool:
        return bool(self._apply("step", True))

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """As .bp.json or .t3d, by the extension. With no path, over the file that it was read from."""
        is_saved, diagnostics = self._apply("save", os.fsencode(self._apply("describe")[2] if path is None else path))
        if not is_saved:
            raise Error(diagnostics=[Diagnostic(*each) for each in diagnostics])
