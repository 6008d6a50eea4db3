"""Declarations as .bp.json, so that the core treats them like those of any other file."""

import enum
import inspect
import json
import math
import types
import typing
from collections.abc import Callable, Mapping
from typing import Any

from .annotations import resolve, spell
from .declarations import Declaration
from .structs import Member, Struct, members_of

Json = dict[str, Any]


class MemberError(TypeError):
    """A fault in one member, input or output."""

    def __init__(self, owner: str, member: str, cause: Exception) -> None:
        super().__init__(f"{owner}.{member}: {cause}")
        self.member = member


def text(document: Json) -> str:
    return json.dumps({"cyanotype": 1, **document})


def json_value(value: object) -> object:
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, Struct):
        return {name: json_value(member) for name, member in members_of(value)}
    if isinstance(value, (list, tuple)):
        return [json_value(item) for item in value]
    if isinstance(value, (set, frozenset)):
        # A set's order differs from run to run, which must not look like an edit.
        return sorted(map(json_value, value), key=json.dumps)
    if isinstance(value, Mapping):
        return [[json_value(key), json_value(item)] for key, item in value.items()]
    if isinstance(value, float) and not math.isfinite(value) or isinstance(value, int) and abs(value) >= 2**63:
        return str(value)  # JSON's numbers lack these
    if value is None or isinstance(value, (int, float, str)):
        return value
    raise TypeError(f"a {type(value).__name__} cannot be a default")


def _named(name: str, member: Member) -> Json:
    optional = {"id": member.id, "formerNames": member.former_names}
    return {"name": name, **{key: value for key, value in optional.items() if value}}


def _declaration(owner: str, name: str, member: Member) -> Json:
    try:
        if member.annotation is inspect.Parameter.empty:
            raise TypeError(f"it needs a type, as in `{name}: int`")
        result: Json = {**_named(name, member), "type": spell(member.annotation, member.namespace)}
        if member.default is not ...:
            result["default"] = json_value(member.default)
    except Exception as error:  # An annotation in a string may be any expression
        raise MemberError(owner, name, error) from None
    return {**result, "flags": member.flags} if member.flags else result


def of_type(declaration: Declaration) -> Json:
    name = declaration.subject.__name__
    if declaration.enumerators is not None:
        document = {"enum": name, "enumerators": [_named(*each) for each in declaration.enumerators.items()]}
    else:
        members = declaration.subject.__cy_members__
        document = {"struct": name, "members": [_declaration(name, *each) for each in members.items()]}
    return {**document, "formerNames": declaration.former_names} if declaration.former_names else document


def _outputs(declaration: Declaration, returned: Any) -> tuple[list[tuple[str, Any]], bool]:
    """Their names and annotations, and whether they come as a tuple."""
    is_tuple = True
    if isinstance(returned, type) and issubclass(returned, tuple) and hasattr(returned, "_fields"):
        outputs = list(inspect.get_annotations(returned).items())
    elif typing.get_origin(returned) is tuple:
        outputs = [(f"ReturnValue{i + 1 if i else ''}", each) for i, each in enumerate(typing.get_args(returned))]
    else:
        is_tuple = False
        outputs = [] if returned in (None, types.NoneType, inspect.Signature.empty) else [("ReturnValue", returned)]
    if declaration.outputs:
        if len(declaration.outputs) != len(outputs):
            raise TypeError(f"{declaration.subject.__name__} names {len(declaration.outputs)} outputs, "
                            f"but its return type has {len(outputs)}")
        outputs = [(name, annotation) for name, (_, annotation) in zip(declaration.outputs, outputs)]
    return outputs, is_tuple


def of_function(declaration: Declaration) -> tuple[Json, Callable[..., Any]]:
    """Its graph, and what to call: that takes the inputs in order, and returns a tuple only for several outputs."""
    function = declaration.subject
    name, plain = function.__name__, inspect.unwrap(function)
    if inspect.iscoroutinefunction(plain) or inspect.isgeneratorfunction(plain) or inspect.isasyncgenfunction(plain):
        raise TypeError(f"{name} must return its result: it cannot be async or yield")
    namespace, signature = plain.__globals__, inspect.signature(function)
    inputs = []
    for parameter in signature.parameters.values():
        if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            raise TypeError(f"{name}.{parameter.name}: an input cannot be {parameter.kind.description}")
        default = ... if parameter.default is parameter.empty else parameter.default
        member = Member(default, annotation=parameter.annotation, namespace=namespace)
        inputs.append(_declaration(name, parameter.name, member))
    returned, is_tuple = _outputs(declaration, resolve(signature.return_annotation, namespace))
    outputs = [_declaration(name, pin, Member(annotation=kind, namespace=namespace)) for pin, kind in returned]
    if declaration.pure and not outputs:
        raise TypeError(f"{name} is pure, so it needs a return type, as in `-> int`")
    graph = {"function": name, "pure": declaration.pure, "inputs": inputs, "outputs": outputs, "nodes": []}
    if is_tuple and len(outputs) == 1:
        return graph, lambda *values: function(*values)[0]
    return graph, function
