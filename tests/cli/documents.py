"""Small documents for tests of the command, as .bp.json and as Unreal text."""
import json
from pathlib import Path

TOOL = Path(__file__).parents[2] / "examples" / "BP_Tool.bp.json"


def save(folder, kind, name, **keys):
    path = folder / f"{name}.bp.json"
    path.write_text(json.dumps({"cyanotype": 1, kind: name, **keys}), encoding="utf-8")
    return path


def declared(**types):
    return [{"name": name, "type": type_} for name, type_ in types.items()]


def events(*nodes):
    return [{"events": "EventGraph", "nodes": list(nodes)}]


def event(name, then):
    return {"id": name, "node": "Event", "target": name, "next": {"then": then}}


def call(id_, target, then=None, **values):
    return {"id": id_, "node": "Call", "target": target, "values": values, "next": {"then": then} if then else {}}


def says(text, on="ReceiveBeginPlay"):
    return events(event(on, "say"), call("say", "PrintString", InString=text))


def typed(category, path=None):
    return f'PinType.PinCategory="{category}"' + (f',PinType.PinSubCategoryObject="{path}"' if path else "")


EXEC, INT, STRING = typed("exec"), typed("int"), typed("string")
OUT = 'Direction="EGPD_Output"'


def real(width):
    return typed("real") + f',PinType.PinSubCategory="{width}"'


def enum(name):
    return typed("byte", f"/Script/Engine.UserDefinedEnum'/Game/{name}.{name}'")


def struct(name):
    return typed("struct", f"/Script/Engine.UserDefinedStruct'/Game/{name}.{name}'")


def instance(name):
    return typed("object", f"/Script/Engine.BlueprintGeneratedClass'/Game/{name}.{name}_C'")


def pin_id(name):
    return name.encode().hex().upper()[-32:].rjust(32, "0")


def pin(name, *fields, to=None):
    """`to` is the other end of a wire, as "Node.Pin"."""
    link = [f"LinkedTo=({to.split('.')[0]} {pin_id(to.split('.')[1])},)"] if to else []
    return f'CustomProperties Pin (PinId={pin_id(name)},PinName="{name}",{",".join([*fields, *link])},)'


def node(kind, name, *lines):
    return "\n".join([f'Begin Object Class=/Script/BlueprintGraph.K2Node_{kind} Name="{name}"', *lines, "End Object\n"])


def pasted_event(name, to=None):
    return node("Event", name, "bOverrideFunction=True",
                f"EventReference=(MemberParent=Class'/Script/Engine.Actor',MemberName=\"{name}\")",
                pin("then", OUT, EXEC, to=to))


def pasted_custom_event(name, to=None):
    return node("CustomEvent", name, f'CustomFunctionName="{name}"', pin("then", OUT, EXEC, to=to))


def pasted_call(name, library, function, *pins):
    return node("CallFunction", name,
                f"FunctionReference=(MemberParent=Class'/Script/Engine.{library}',MemberName=\"{function}\")",
                pin("execute", EXEC), *pins)


def pasted_get(name, variable, type_, to=None, owner="BP_Pasted", is_own=True):
    return node("VariableGet", name, f'VariableReference=(MemberName="{variable}",bSelfContext={is_own})',
                pin(variable, OUT, type_, to=to), pin("self", instance(owner)))


def paste(folder, *nodes, name="pasted"):
    path = folder / f"{name}.t3d"
    path.write_text("".join(nodes), encoding="utf-8")
    return path
