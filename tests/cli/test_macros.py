"""Macros at their limits, and macros and disabled nodes in Unreal text."""
import json

import pytest
from documents import EXEC, OUT, STRING, node, paste, pasted_call, pasted_event, pin, save, typed

FLOW = {"inputs": [{"name": "In", "type": "exec"}], "outputs": [{"name": "Out", "type": "exec"}]}


def chain(count, kind, target, out):
    ids = [f"n{i}" for i in range(count)] + ["out"]
    return [{"id": "in", "node": "Entry", "next": {"In": ids[0]}}, {"id": "out", "node": "Return"}] + [
        {"id": ids[i], "node": kind, "target": target, "next": {out: ids[i + 1]}} for i in range(count)]


def tower(folder, levels, width, prints=1):
    """Each level's macro holds `width` instances of the one below."""
    macros = [{"macro": "M0", **FLOW, "nodes": chain(prints, "Call", "PrintString", "then")}]
    macros += [{"macro": f"M{i}", **FLOW, "nodes": chain(width, "Macro", f"M{i - 1}", "Out")} for i in range(1, levels)]
    return save(folder, "class", "BP_Tower", graphs=[*macros, {"events": "EventGraph", "nodes": [
        {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "top"}},
        {"id": "top", "node": "Macro", "target": f"M{levels - 1}"}]}])


@pytest.mark.parametrize("levels, width, lines", [(9, 2, 256), (200, 1, 1)])
def test_nested_macros_run(cyano, tmp_path, levels, width, lines):
    assert cyano("run", tower(tmp_path, levels, width)).stdout == "Hello\n" * lines


@pytest.mark.parametrize("levels, width, prints, limit", [
    (100, 2, 1, "1000000 nodes"), (100, 2, 0, "1000000 nodes"), (201, 1, 1, "200 nested macros")])
def test_limits_are_met_before_anything_is_copied(cyano, tmp_path, levels, width, prints, limit):
    result = cyano("check", tower(tmp_path, levels, width, prints), "--max-memory", "32M")
    assert result.returncode == 1 and f"over the limit of {limit}" in result.stderr


def say(name, *lines):
    return pasted_call(name, "KismetSystemLibrary", "PrintString", *lines)


def body(macro="Shout"):
    def at(name):
        return f"ExportPath=\"/Script/BlueprintGraph.K2Node_Tunnel'/Game/pasted.pasted:{macro}.{name}'\""
    return (node("Tunnel", "In", "bCanHaveOutputs=True", pin("Go", OUT, EXEC, to="Say.execute"),
                 pin("Text", OUT, typed("wildcard"), to="Say.InString")).replace('Name="In"', f'Name="In" {at("In")}') +
            say("Say", pin("InString", STRING), pin("then", OUT, EXEC, to="Out.Done")) +
            node("Tunnel", "Out", "bCanHaveInputs=True", pin("Done", EXEC)))


def test_a_macro_body_alone_checks(cyano, tmp_path):
    result = cyano("check", "--json", paste(tmp_path, body()))
    assert result.returncode == 0 and json.loads(result.stdout) == {"nodes": 3, "externals": [], "diagnostics": []}


def test_a_pasted_instance_finds_its_body(cyano, tmp_path):
    instance = node("MacroInstance", "Use", "MacroGraphReference=(MacroGraph=EdGraph'\"/Game/BP_A.BP_A:Shout\"')",
                    pin("Go", EXEC), pin("Text", STRING, 'DefaultValue="hey"'),
                    pin("Done", OUT, EXEC, to="After.execute"))
    path = paste(tmp_path, body(), pasted_event("ReceiveBeginPlay", "Use.Go"), instance, say("After"))
    assert cyano("run", path).stdout == "hey\nHello\n"


def test_a_pasted_collapsed_graph_runs(cyano, tmp_path):
    inner = f'Begin Object Class=/Script/Engine.EdGraph Name="Box"\n{body()}End Object'
    box = node("Composite", "Use", inner, "BoundGraph=EdGraph'\"Box\"'", pin("Go", EXEC),
               pin("Text", STRING, 'DefaultValue="hey"'), pin("Done", OUT, EXEC, to="After.execute"))
    path = paste(tmp_path, pasted_event("ReceiveBeginPlay", "Use.Go"), box, say("After"))
    assert cyano("run", path).stdout == "hey\nHello\n"


@pytest.mark.parametrize("state, printed", [("Disabled", "Hello\n"), ("DevelopmentOnly", "first\nHello\n")])
def test_enabled_states(cyano, tmp_path, state, printed):
    first = say("First", f"EnabledState={state}", pin("InString", STRING, 'DefaultValue="first"'),
                pin("then", OUT, EXEC, to="After.execute"))
    path = paste(tmp_path, pasted_event("ReceiveBeginPlay", "First.execute"), first, say("After"))
    assert cyano("run", path).stdout == printed
