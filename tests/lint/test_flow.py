"""The rules that follow the order of execution: against real runs, in Unreal text, and on large graphs."""
import itertools
import json
import random
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RULES = ["delay-in-loop", "delay-in-sequence", "array-changed-in-loop", "missing-return", "failed-cast-result",
         "read-before-run", "unchanging-condition"]
RESULT = [{"name": "Result", "type": "int"}]
CHOICES = 4


def save(folder, *graphs):
    path = folder / "a.bp.json"
    path.write_text(json.dumps({"cyanotype": 1, "class": "BP_Test", "graphs": graphs}), encoding="utf-8")
    return path


def found(cyano, path, rule):
    return [each["node"] for each in json.loads(cyano("check", "--json", path).stdout)["diagnostics"]
            if each["code"] == rule]


@pytest.mark.parametrize("rule", RULES)
def test_unreal_text_gives_as_many_findings(cyano, tmp_path, rule):
    for path in (HERE / rule).glob("*.bp.json"):
        document = json.loads(path.read_text(encoding="utf-8"))
        if any(node["node"] in ("Macro", "Wait") for graph in document["graphs"] for node in graph["nodes"]):
            continue  # Clipboard text holds no macro's graph, and Unreal has no Wait
        assert cyano("convert", path, "-o", tmp_path / "a.t3d").returncode == 0
        assert len(found(cyano, tmp_path / "a.t3d", rule)) == len(document["expect"].get("findings", [])), path.name


def random_function(chance):
    """A tree of nodes, in which each Branch and loop obeys an input of its own."""
    nodes, choices = [], list(range(CHOICES))

    def wires(depth, *outputs):
        return {name: add(depth + 1) for name in outputs if chance.random() < 0.85}

    def add(depth):
        node = {"id": f"n{len(nodes)}"}
        nodes.append(node)
        kinds = ["Return"] * (depth - 1) + ["Sequence", "Set"] + ["Branch", "ForLoop"] * bool(choices)
        node["node"] = kind = chance.choice(kinds) if depth < 5 else "Return"
        if kind == "Return":
            node["values"] = {"Result": 1}
        elif kind == "Sequence":
            node["next"] = wires(depth, "then_0", "then_1")
        elif kind == "Set":
            node.update(target="Spare", next=wires(depth, "then"))
        elif kind == "Branch":
            node["from"] = {"Condition": f"is{choices.pop()}"}
            node["next"] = wires(depth, "then", "else")
        else:
            node["from"] = {"FirstIndex": f"entry.In{choices.pop()}"}
            node["next"] = wires(depth, "LoopBody", "Completed")
        return node["id"]

    nodes.append({"id": "entry", "node": "Entry", "next": {"then": add(1)}})
    nodes += [{"id": f"is{i}", "node": "Call", "target": "Conv_IntToBool", "from": {"InInt": f"entry.In{i}"}}
              for i in range(CHOICES)]
    return {"function": "F", "inputs": [{"name": f"In{i}", "type": "int"} for i in range(CHOICES)],
            "outputs": RESULT, "locals": [{"name": "Spare", "type": "int"}], "nodes": nodes}


def calls_with_every_input():
    nodes = [{"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "call0"}}]
    for i, values in enumerate(itertools.product([0, 1], repeat=CHOICES)):
        nodes += [{"id": f"call{i}", "node": "Call", "target": "F", "next": {"then": f"say{i}"},
                   "values": {f"In{place}": value for place, value in enumerate(values)}},
                  {"id": f"text{i}", "node": "Call", "target": "Conv_IntToString", "from": {"InInt": f"call{i}"}},
                  {"id": f"say{i}", "node": "Call", "target": "PrintString", "from": {"InString": f"text{i}"},
                   "next": {"then": f"call{i + 1}"}}]
    del nodes[-1]["next"]
    return {"events": "EventGraph", "nodes": nodes}


@pytest.mark.parametrize("seed", range(40))
def test_a_return_is_missing_exactly_when_some_run_misses_it(cyano, tmp_path, seed):
    path = save(tmp_path, random_function(random.Random(seed)), calls_with_every_input())
    results = cyano("run", path).stdout.split()
    assert len(results) == 2 ** CHOICES
    assert bool(found(cyano, path, "missing-return")) == ("0" in results)


def test_deeply_nested_loops(cyano, tmp_path):
    depth = 3000
    nodes = [{"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "n0"}},
             {"id": f"n{depth}", "node": "Call", "target": "Delay"}]
    nodes += [{"id": f"n{i}", "node": "ForLoop", "next": {"LoopBody": f"n{i + 1}"}} for i in range(depth)]
    assert found(cyano, save(tmp_path, {"events": "EventGraph", "nodes": nodes}), "delay-in-loop") == [f"n{depth}"]
