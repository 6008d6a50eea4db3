import functools
import json
import random

import pytest
from graph_editing import Editor, blueprint, node, say, start, variable

COUNTING = blueprint([
    start("steps"), node("steps", "Sequence", then={"then_0": "loop", "then_1": "branch"}),
    node("loop", "ForLoop", then={"LoopBody": "set", "Completed": "total"}, values={"FirstIndex": 1, "LastIndex": 3}),
    node("sum", "Get", "Sum"), node("add", "Call", "Add_IntInt", given={"A": "sum", "B": "loop.Index"}),
    node("set", "Set", "Sum", "push", {"Sum": "add"}), node("list", "Get", "List"),
    node("push", "Call", "Array_Add", "once", {"TargetArray": "list", "NewItem": "sum"}),
    node("once", "DoOnce", then={"Completed": "first"}), say("first", "first"),
    node("text", "Call", "Conv_IntToString", given={"InInt": "sum"}), say("total", source="text"),
    node("length", "Call", "Array_Length", given={"TargetArray": "list"}),
    node("big", "Call", "Greater_IntInt", given={"A": "length"}, values={"B": 3}),
    node("branch", "Branch", then={"then": "many", "else": "few"}, given={"Condition": "big"}),
    say("many", "many", "end"), say("few", "few", "end"), say("end", source="text")],
    [variable("Sum", "int", 10), variable("List", "Array<int>")])
COUNTED = ["first", "16", "few", "16"]


@pytest.fixture
def edit(serve, cyano):
    return functools.partial(Editor, serve, cyano)


@pytest.mark.parametrize("nodes", [
    "set push add", "sum list set push add", "length big", "branch many few", "text total", "sum text end"])
@pytest.mark.parametrize("into", ["function", "macro", "graph"])
def test_collapsing_keeps_the_behaviour(edit, nodes, into):
    editor = edit(COUNTING)
    made = editor.call("node.collapse", nodes=nodes.split(), into=into)
    assert made["node"] in editor.nodes() and nodes.split()[-1] in editor.nodes(graph=made["graph"])
    assert not editor.client.diagnostics()
    assert editor.printed() == COUNTED


def test_collapsing_at_random_keeps_the_behaviour(edit):
    editor = edit(COUNTING)
    chance = random.Random(7)
    ids = sorted(editor.nodes())
    done = 0
    for _ in range(40):
        nodes, into = chance.sample(ids, chance.randint(1, 4)), chance.choice(["function"] * 4 + ["macro", "graph"])
        if "error" not in editor.graph.request("node.collapse", nodes=nodes, into=into):
            assert editor.printed() == COUNTED, (nodes, into)
            editor.client.call("undo")
            done += 1
    assert done > 10


@pytest.mark.parametrize("nodes, reason", [
    ("start steps", "event"), ("once first", "state"), ("many few", "one way in"), ("branch many", "one way out"),
    ("set", "select those too")])
def test_what_a_function_cannot_do_is_refused(edit, nodes, reason):
    assert reason in edit(COUNTING).refused("node.collapse", nodes=nodes.split(), into="function")


def test_latent_nodes_and_locals_are_refused(edit):
    function = {"function": "F", "locals": [variable("L", "int")], "nodes": [
        node("entry", "Entry", then="set"), node("set", "Set", "L")]}
    editor = edit(blueprint([start("wait"), node("wait", "Wait", then="branch"),
                             node("branch", "Branch", then="say"), say("say")], graphs=[function]))
    assert "latent" in editor.refused("node.collapse", nodes=["wait"], into="function")
    assert "decides when" in editor.refused("node.collapse", nodes=["branch"], into="function")
    assert "local" in editor.refused("node.collapse", graph="F", nodes=["set"], into="macro")
    assert "taken" in editor.refused("node.collapse", nodes=["wait"], into="macro", name="F")


def copy_all(editor, **graph):
    return editor.call("clipboard.copy", nodes=list(editor.nodes(**graph)), **graph)["text"]


def test_a_copy_runs_in_another_blueprint_with_its_variables(edit, tmp_path):
    source = edit({**COUNTING, "class": "BP_Source"}, folder=tmp_path / "source")
    editor = edit(blueprint([start()]), folder=tmp_path / "target")
    pasted = editor.call("clipboard.paste", text=copy_all(source), x=100, y=-40)["nodes"]
    nodes = editor.nodes()
    assert set(nodes) == set(pasted) and not editor.client.diagnostics()
    before = [(each["x"], each["y"]) for each in source.nodes().values()]
    left, top = (min(axis) for axis in zip(*before))
    assert [(nodes[id]["x"], nodes[id]["y"]) for id in pasted] == [(x - left + 100, y - top - 40) for x, y in before]
    assert [each["name"] for each in editor.saved()["variables"]] == ["Sum", "List"]
    assert editor.printed() == COUNTED


def test_events_that_clash_are_renamed(edit):
    editor = edit(blueprint([start("call"), node("call", "Call", "Greet"),
                             node("greet", "CustomEvent", "Greet", "say"), say("say")]))
    text = copy_all(editor)
    for _ in range(2):
        pasted = editor.call("clipboard.paste", text=text)["nodes"]
    nodes = editor.nodes()
    assert len(nodes) == 12 and not editor.client.diagnostics()
    assert [nodes[id]["target"] for id in pasted[:3]] == ["BeginPlay_2", "Greet_2", "Greet_2"]
    editor.call("pin.set", pin=f"{pasted[3]}.InString", value="copy")
    editor.add("Call", "BeginPlay_2", pin="call.then", output=True)
    assert editor.printed() == ["Hello", "copy"]


def test_what_unreal_lacks_survives(edit, tmp_path):
    source = edit(blueprint([
        start("wait"), node("wait", "Wait", then="fade.Play", values={"Duration": 0.5}),
        node("fade", "Timeline", "Fade", {"Finished": "say"}), say("say")]), folder=tmp_path / "source")
    keys = [{"time": time, "value": 4 * time, "interp": "Linear"} for time in (0, 1)]
    source.call("timeline.set", node="fade", timeline={
        "length": 1, "loop": False, "autoplay": False, "tracks": [{"name": "A", "kind": "float", "curves": [keys]}]})
    source.connect("fade.A", "say.InString")
    editor = edit(blueprint([]), folder=tmp_path / "target")
    pasted = editor.call("clipboard.paste", text=copy_all(source))["nodes"]
    assert editor.call("timeline.get", node=pasted[2]) == source.call("timeline.get", node="fade")
    assert editor.printed() == source.printed() == ["4.0"]
    again = editor.call("clipboard.paste", text=copy_all(source))["nodes"]
    assert editor.nodes()[again[2]]["target"] == "Fade_1" and not editor.client.diagnostics()


TWICE = {"function": "Twice", "inputs": [variable("N", "int")], "outputs": [variable("Result", "int")],
         "locals": [variable("By", "int", 2)], "nodes": [
             node("entry", "Entry", then="return"), node("by", "Get", "By"),
             node("times", "Call", "Multiply_IntInt", given={"A": "entry.N", "B": "by"}),
             node("return", "Return", given={"Result": "times"})]}


def test_a_pasted_entry_makes_a_function(edit):
    editor = edit(blueprint([start("say"), say("say")], graphs=[TWICE]))
    assert editor.call("clipboard.paste", text=copy_all(editor, graph="Twice")) == {"nodes": [], "graphs": ["Twice_1"]}
    call = editor.add("Call", "Twice_1", pin="start.then", output=True)
    editor.call("pin.set", pin=f"{call}.N", value="21")
    editor.connect(f"{call}.Result", "say.InString")
    assert editor.printed() == ["42"]


def test_a_pasted_local_is_declared(edit):
    editor = edit(blueprint([], graphs=[TWICE, {"function": "G", "nodes": [node("entry", "Entry")]}]))
    text = editor.call("clipboard.copy", graph="Twice", nodes=["by"])["text"]
    editor.call("clipboard.paste", graph="G", text=text)
    assert [each["name"] for each in editor.saved()["graphs"][2]["locals"]] == ["By"]
    editor.call("clipboard.paste", text=text)
    assert [each["name"] for each in editor.saved()["variables"]] == ["By"]


def test_a_whole_file_is_pasted(edit):
    whole = blueprint([
        start("bind"), node("bind", "Bind", "Hit", "twice", {"Delegate": "heard.OutputDelegate"}),
        node("twice", "Call", "Twice", "hit", values={"N": 4}),
        node("hit", "CallDispatcher", "Hit", given={"Force": "twice.Result"}),
        node("heard", "CustomEvent", "Heard", "say", parameters=[variable("Force", "int")]),
        node("text", "Call", "Conv_IntToString", given={"InInt": "heard.Force"}), say("say", source="text")],
        graphs=[TWICE], name="BP_B", dispatchers=[{"name": "Hit", "parameters": [variable("Force", "int")]}])
    editor = edit(blueprint([say("say", "unused")], graphs=[{"function": "Twice", "nodes": [node("entry", "Entry")]}]))
    editor.call("clipboard.paste", text=json.dumps(whole))
    assert editor.printed() == ["8"]


@pytest.mark.parametrize("text, reason", [
    ("hello", "no Blueprint nodes"), ("", "no Blueprint nodes"), ('{"a": ', "cannot paste"),
    ('{"cyanotype": 1, "struct": "Item"}', "file of its own")])
def test_text_that_is_no_graph_is_refused(edit, text, reason):
    assert reason in edit(blueprint([])).refused("clipboard.paste", text=text)
