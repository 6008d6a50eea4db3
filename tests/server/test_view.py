"""file.get, graph.get, palette and types."""
import itertools
import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

ITEM = {"cyanotype": 1, "struct": "Item", "members": [{"name": "MaxCount", "type": "int"},
                                                      {"name": "bIsRare", "type": "bool"}]}
MOOD = {"cyanotype": 1, "enum": "EMood", "enumerators": ["Calm", {"name": "NewEnumerator1", "label": "Very cross"}]}
BASE = {"cyanotype": 1, "class": "BP_Base",
        "variables": [{"name": "Armour", "type": "int", "default": 3},
                      {"name": "Secret", "type": "int", "flags": ["private"]}],
        "graphs": [{"function": "TakeHit", "nodes": [{"id": "entry", "node": "Entry"}]}]}
CHEST = {"cyanotype": 1, "class": "BP_Chest", "variables": [{"name": "Gold", "type": "int"}],
         "dispatchers": [{"name": "OnOpened"}]}
NODES = [
    {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "if"}},
    {"id": "if", "node": "Branch", "next": {"then": "say"}},
    {"id": "say", "node": "Call", "target": "PrintString", "values": {"Duration": "5.500000"}},
    {"id": "steps", "node": "Sequence", "added": ["a", "b", "c"]},
    {"id": "pair", "node": "Sequence"},
    {"id": "each", "node": "ForEachLoop"},
    {"id": "get", "node": "Get", "target": "Health"},
    {"id": "set", "node": "Set", "target": "Health", "from": {"Health": "get"}},
    {"id": "make", "node": "MakeStruct", "target": "Item"},
    {"id": "cast", "node": "Cast", "target": "BP_Chest"},
    {"id": "times", "node": "Call", "target": "Multiply_IntInt"},
    {"id": "less", "node": "Operator", "target": "Less"},
    {"id": "text", "node": "Call", "target": "Conv_IntToString"},
    {"id": "numbers", "node": "Get", "target": "Numbers"},
    {"id": "length", "node": "Call", "target": "Array_Length", "from": {"TargetArray": "numbers"}},
    {"id": "where", "node": "Call", "target": "K2_GetActorLocation", "split": {"outputs": ["ReturnValue"]}},
    {"id": "mood", "node": "SwitchEnum", "target": "EMood", "values": {"Selection": "NewEnumerator1"}},
    {"id": "spawn", "node": "SpawnActor", "values": {"Class": "BP_Chest"}},
    {"id": "cases", "node": "SwitchInt", "added": ["0", "1"]},
    {"id": "hit", "node": "Call", "target": "TakeHit"},
    {"id": "heal", "node": "CustomEvent", "target": "Heal", "parameters": [{"name": "By", "type": "int"}]},
    {"id": "healing", "node": "Call", "target": "Heal"},
    {"id": "note", "node": "Comment", "comment": "<b>Read me</b>",
     "settings": {"NodeWidth": 320, "NodeHeight": 96, "CommentColor": "(R=1,G=0,B=0,A=1)"}},
]
HERO = {"cyanotype": 1, "class": "BP_Hero", "parent": "BP_Base", "defaults": {"Armour": 9},
        "variables": [{"name": "Health", "type": "int", "default": 5, "flags": ["editable"]},
                      {"name": "Numbers", "type": "Array<int>"}, {"name": "Held", "type": "Item"}],
        "dispatchers": [{"name": "OnDied"}],
        "graphs": [{"events": "EventGraph", "nodes": NODES},
                   {"function": "Think", "locals": [{"name": "Health", "type": "string"}],
                    "nodes": [{"id": "entry", "node": "Entry"}]},
                   {"macro": "Pause", "inputs": [{"name": "In", "type": "exec"}],
                    "nodes": [{"id": "entry", "node": "Entry", "next": {"In": "wait"}},
                              {"id": "wait", "node": "Call", "target": "Delay"}]}]}


@pytest.fixture
def client(serve):
    return serve({"Item.bp.json": ITEM, "EMood.bp.json": MOOD, "BP_Base.bp.json": BASE, "BP_Chest.bp.json": CHEST,
                  "BP_Hero.bp.json": HERO})


@pytest.fixture
def graph(client):
    return client.at(file="BP_Hero.bp.json", graph="EventGraph")


def nodes_of(graph):
    return {node["id"]: node for node in graph.call("graph.get")["nodes"]}


def labels(node):
    return [pin["label"] for pin in node["pins"]]


def pin_of(node, label):
    return next(pin for pin in node["pins"] if pin["label"] == label)


def titles(graph, **params):
    return [entry["title"] for entry in graph.call("palette", limit=5000, **params)]


def test_nodes_are_worded_as_in_unreal(graph):
    nodes = nodes_of(graph)
    expected = {"start": "Event BeginPlay", "say": "Print String", "each": "For Each Loop", "set": "SET",
                "make": "Make Item", "cast": "Cast To BP_Chest", "times": "×", "less": "<", "text": "•",
                "length": "LENGTH", "where": "Get Actor Location", "mood": "Switch on EMood",
                "spawn": "SpawnActor BP Chest", "note": "<b>Read me</b>"}
    assert {name: nodes[name]["title"] for name in expected} == expected
    assert [nodes[name]["style"] for name in ("say", "times", "get")] == ["header", "compact", "variable"]
    assert nodes["hit"]["subtitle"] == "Target is BP Base"
    assert labels(nodes["if"]) == ["", "Condition", "True", "False"]
    assert labels(nodes["steps"]) == ["", "Then 0", "Then 1", "Then 2"]
    assert labels(nodes["make"]) == ["Item", "Max Count", "Is Rare"]
    assert labels(nodes["get"]) == ["Health"]
    assert labels(nodes["where"]) == ["Target", "Return Value X", "Return Value Y", "Return Value Z"]
    assert labels(nodes["cases"]) == ["", "Selection", "0", "1", "Default"]
    assert "Very cross" in labels(nodes["mood"])
    assert [nodes["note"][key] for key in ("width", "height", "colour")] == [320, 96, "#ff0000"]


def test_pins_have_editors_and_actions(graph):
    nodes = nodes_of(graph)
    assert labels(nodes["say"]) == ["", "", "In String", "Duration"] and nodes["say"]["advanced"] == "hidden"
    assert pin_of(nodes["say"], "In String")["isDefault"]
    duration, selection = pin_of(nodes["say"], "Duration"), pin_of(nodes["mood"], "Selection")
    assert (duration["editor"], duration["value"], duration["actions"]) == ("number", "5.5", ["promote", "reset"])
    assert (selection["value"], selection["choices"]) == ("Very cross", ["Calm", "Very cross"])
    assert sorted(pin_of(nodes["spawn"], "Class")["choices"]) == ["Actor", "BP_Base", "BP_Chest", "BP_Hero", "None"]
    assert "editor" not in pin_of(nodes["set"], "Health")
    assert pin_of(nodes["steps"], "Then 1")["actions"] == ["insertBefore", "insertAfter", "remove"]
    assert pin_of(nodes["pair"], "Then 1")["actions"] == ["insertBefore", "insertAfter"]
    assert "split" in pin_of(nodes["make"], "Item")["actions"]
    assert "recombine" in pin_of(nodes["where"], "Return Value X")["actions"]
    assert [name for name, node in nodes.items() if node.get("canAddPin")] == ["steps", "pair", "cases"]
    graph.call("node.change", node="say", settings={"AdvancedPinDisplay": "Shown"})
    assert "Print To Log" in labels(nodes_of(graph)["say"])


def test_nodes_lead_to_their_definitions(graph):
    nodes = nodes_of(graph)
    assert nodes["hit"]["definition"] == {"file": "BP_Base.bp.json", "graph": "TakeHit"}
    assert nodes["healing"]["definition"] == {"file": "BP_Hero.bp.json", "graph": "EventGraph", "node": "heal"}
    assert nodes["make"]["definition"] == {"file": "Item.bp.json"}
    assert "definition" not in nodes["say"]
    assert [each["name"] for each in nodes["heal"]["parameters"]] == ["By"]


def test_a_file_lists_what_it_declares_and_inherits(client):
    hero = client.call("file.get", file="BP_Hero.bp.json")
    assert hero["variables"][0] == {"id": "Health", "name": "Health", "type": "int", "colour": "#1ee0ac",
                                    "value": "5", "flags": ["editable"]}
    assert [each["type"] for each in hero["variables"]] == ["int", "Array<int>", "Item"]
    assert {"name": "Armour", "type": "int", "value": "9", "isOverridden": True} in hero["defaults"]
    assert "Secret" not in [each["name"] for each in hero["defaults"]]
    assert hero["overridable"] == ["TakeHit", "UserConstructionScript"]
    assert {each["name"]: each["kind"] for each in hero["graphs"]} == {
        "EventGraph": "events", "Think": "function", "Pause": "macro", "OnDied": "dispatcher"}
    assert client.call("file.get", file="EMood.bp.json")["variables"][1]["value"] == "Very cross"
    assert [each["type"] for each in client.call("types", search="chest")] == ["BP_Chest", "Class<BP_Chest>"]
    assert {"type": "Vector", "kind": "struct", "colour": "#fbc622"} in client.call("types")


def test_the_obvious_entry_comes_first(graph):
    expected = {"print": "Print String", "PrintStr": "Print String", "string print": "Print String", "if": "Branch",
                "+": "Add (+)", "*": "Multiply (×)", "==": "Equal (==)", "<=": "Less Equal (<=)", "seq": "Sequence",
                "for each": "For Each Loop", "and": "AND Boolean", "delay": "Delay", "tick": "Event Tick",
                "begin play": "Event BeginPlay", "custom": "Add Custom Event", "health": "Get Health",
                "set hea": "Set Health", "make item": "Make Item", "cast chest": "Cast To BP_Chest",
                "call died": "Call On Died", "bind opened": "Bind Event to On Opened", "pause": "Pause",
                "Conv_IntToString": "To String (Integer)", "switch mood": "Switch on EMood"}
    assert {search: titles(graph, search=search)[0] for search in expected} == expected
    assert titles(graph, search="no such thing") == []
    assert len(graph.call("palette", limit=3)) == 3


def test_a_dragged_pin_narrows_the_palette(graph):
    revision = graph.client.call("project.get")["revision"]
    of_int = titles(graph, pin="get", output=True)
    assert of_int.index("Set Health") < of_int.index("Print String")
    assert not {"Sequence", "Get Health", "Length", "Equal (Enum)"} & set(of_int)
    assert "Sequence" in titles(graph, pin="get", output=True, contextual=False)
    assert titles(graph, pin="numbers", output=True, search="add")[0] == "Add"
    assert titles(graph, pin="cast.AsBP_Chest", output=True, search="gold") == ["Get Gold", "Set Gold"]
    assert "Get Gold" not in titles(graph, pin="say.then", output=True)
    assert "Less (<)" in titles(graph, pin="if.Condition") and "Add (+)" not in titles(graph, pin="if.Condition")
    assert graph.client.call("project.get")["revision"] == revision


def test_a_function_is_offered_only_what_it_may_hold(graph):
    in_function, in_events = set(titles(graph.at(graph="Think"))), set(titles(graph))
    barred = {"Delay", "Wait", "Event Tick", "Add Custom Event", "Add Timeline", "Pause"}
    assert barred <= in_events and not barred & in_function
    assert "Add Return Node" in in_function - in_events and "Get Secret" not in in_events
    adds = [entry["add"] for entry in graph.at(graph="Think").call("palette", search="get health", limit=2)]
    assert adds == [{"kind": "Get", "target": "Health"}, {"kind": "Get", "target": "Health", "owner": "self"}]


@pytest.mark.parametrize("name", ["EventGraph", "Think", "Pause"])
def test_each_sort_of_entry_can_be_added(graph, name):
    graph = graph.at(graph=name)
    adds = [entry["add"] for entry in graph.call("palette", limit=5000)]
    adds = {(add["kind"], "owner" in add, "settings" in add): add for add in reversed(adds)}.values()
    place = {"file": "BP_Hero.bp.json", "graph": name}
    added = graph.client.call("batch", calls=[{"method": "node.add", "params": {**place, **add}} for add in adds])
    assert {each["node"] for each in added} <= set(nodes_of(graph))


@pytest.mark.parametrize("example", sorted({path.parent.name for path in EXAMPLES.glob("*/*.bp.json")}))
def test_examples_are_laid_out_without_overlaps(serve, tmp_path, example):
    for path in [*(EXAMPLES / example).glob("*.json")]:
        shutil.copy(path, tmp_path)
    client = serve()
    for file in [name for name, each in client.files().items() if not each.get("readOnly")]:
        for outline in client.call("file.get", file=file)["graphs"]:
            if outline["kind"] == "dispatcher":
                continue
            graph = client.at(file=file, graph=outline["id"])
            graph.call("graph.layout")
            nodes = [node for node in nodes_of(graph).values() if node["style"] != "comment"]
            for a, b in itertools.combinations(nodes, 2):
                assert not (a["x"] < b["x"] + b["width"] and b["x"] < a["x"] + a["width"]
                            and a["y"] < b["y"] + b["height"] and b["y"] < a["y"] + a["height"]), (file, a, b)
