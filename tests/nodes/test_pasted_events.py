"""Dispatchers and Timelines in clipboard text, which declares neither."""
import json

import pytest
from test_pasted import call, node, pin

BEGIN_PLAY = 'EventReference=(MemberName="ReceiveBeginPlay")'


def target(path):
    return pin("self", "object").replace(",)", f",PinType.PinSubCategoryObject=\"{path}\",)")


def flow(before, after=None):
    return [pin("execute", "exec", wire=before), pin("then", "exec", wire=after and (after, "execute"), output=True)]


def begin(first, entry="execute"):
    return node("Event", "Begin", BEGIN_PLAY, pin("then", "exec", wire=(first, entry), output=True))


def say(name, before, value=None, wire=None):
    return node("CallFunction", name, call("KismetSystemLibrary", "PrintString"), *flow(before),
                pin("InString", "string", value, wire))


def dispatching(reference, path):
    return "".join([
        begin("Bind"),
        node("AddDelegate", "Bind", reference, *flow(("Begin", "then"), "Fire"), target(path),
             pin("Delegate", "delegate", wire=("Heard", "OutputDelegate"))),
        node("CallDelegate", "Fire", reference, *flow(("Bind", "then")), target(path), pin("Who", "string", "wolf")),
        node("CustomEvent", "Heard", 'CustomFunctionName="Heard"',
             pin("OutputDelegate", "delegate", wire=("Bind", "Delegate"), output=True),
             pin("then", "exec", wire=("Say", "execute"), output=True),
             pin("Who", "string", wire=("Say", "InString"), output=True)),
        say("Say", ("Heard", "then"), wire=("Heard", "Who"))])


@pytest.fixture(params=["pasted", "converted"])
def saved(request, cyano, tmp_path):
    """The text as a file, as it stands or in our own format."""
    def save(text):
        path = tmp_path / "BP_Paste.t3d"
        path.write_text(text)
        if request.param == "pasted":
            return path
        assert cyano("convert", path, "-o", path.with_suffix(".bp.json")).returncode == 0
        return path.with_suffix(".bp.json")
    return save


def test_a_dispatcher_and_its_signature_are_inferred(cyano, saved):
    text = dispatching('DelegateReference=(MemberName="Howled",bSelfContext=True)', "/Game/BP_Paste.BP_Paste_C")
    result = cyano("run", saved(text), "--json")
    assert json.loads(result.stdout) == {"printed": ["wolf"], "outputs": {}, "variables": {}}
    assert result.stderr == ""


def test_an_engine_dispatcher_is_an_external(cyano, saved):
    actor = "/Script/Engine.Actor"
    text = dispatching(f'DelegateReference=(MemberParent="{actor}",MemberName="OnActorHit")', actor)
    result = cyano("check", saved(text), "--json")
    assert result.returncode == 0
    externals = sorted(json.loads(result.stdout)["externals"])
    assert externals == ["Actor.OnActorHit.Bind", "Actor.OnActorHit.CallDispatcher"]


def test_a_timeline_without_curves_plays_with_a_warning(cyano, saved):
    text = begin("Line", "Play") + say("Say", ("Line", "Finished"), "done") + node(
        "Timeline", "Line", 'TimelineName="Fade"', pin("Play", "exec", wire=("Begin", "then")),
        pin("Update", "exec", output=True), pin("Finished", "exec", wire=("Say", "execute"), output=True),
        pin("Alpha", "real", output=True))
    result = cyano("run", saved(text))
    assert (result.returncode, result.stdout) == (0, "done\n")
    assert "Alpha" in result.stderr and "no keys" in result.stderr


def test_a_bare_stop_is_not_a_timelines(cyano, saved):
    text = begin("Stop") + node("CallFunction", "Stop", 'FunctionReference=(MemberName="Stop",bSelfContext=True)',
                                *flow(("Begin", "then")))
    report = json.loads(cyano("check", saved(text), "--json").stdout)
    assert [name.split(".")[-1] for name in report["externals"]] == ["Stop"]


@pytest.mark.parametrize("starter", [
    {"node": "Call", "target": "K2_SetTimer", "values": {"FunctionName": "Later", "Time": 1}},
    {"node": "Bind", "target": "Fired", "from": {"Delegate": "later"}},
    {"node": "Timeline", "next": {"Finished": "engine"}},
])
def test_run_refuses_an_external_that_only_runs_later(cyano, tmp_path, starter):
    library = tmp_path / "BP_Engine.t3d"
    library.write_text(
        node("CustomEvent", "Go", 'CustomFunctionName="Go"',
             pin("then", "exec", wire=("Out", "execute"), output=True)) +
        node("CallFunction", "Out", call("Missing", "Launch"), *flow(("Go", "then"))))
    nodes = [{"id": "begin", "node": "Event", "target": "ReceiveBeginPlay", "next": {"then": "say"}},
             {"id": "say", "node": "Call", "target": "PrintString", "next": {"then": "start"}},
             {"id": "start", **starter},
             {"id": "later", "node": "CustomEvent", "target": "Later", "next": {"then": "engine"}},
             {"id": "engine", "node": "Call", "target": "Go"}]
    (tmp_path / "BP_Test.bp.json").write_text(json.dumps(
        {"cyanotype": 1, "class": "BP_Test", "parent": "BP_Engine", "dispatchers": [{"name": "Fired"}],
         "graphs": [{"events": "Main", "nodes": nodes}]}))
    result = cyano("run", tmp_path, "--class", "BP_Test")
    assert (result.returncode, result.stdout) == (1, "")
    assert "Missing.Launch is an external" in result.stderr
