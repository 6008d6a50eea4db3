"""Undo, batches, and the diagnostics that follow each edit."""
import json
import random
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
HERO = {path.name: path for path in (EXAMPLES / "character").glob("*.json")}
AT = {"file": "BP_Hero.bp.json", "graph": "EventGraph"}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def places(client):
    return [(each["file"], each.get("graph"), each.get("node"), each.get("pin"))
            for each in client.diagnostics() if each["severity"] == "error"]


def test_a_batch_is_one_step_and_sees_its_own_declarations(serve):
    client = serve(HERO)
    results = client.call("batch", title="Count", calls=[
        {"method": "declaration.add",
         "params": {"file": AT["file"], "section": "variables", "name": "N", "type": "int"}},
        {"method": "node.add", "params": {**AT, "kind": "Set", "target": "N", "id": "n"}},
        {"method": "pin.set", "params": {**AT, "pin": "n.N", "value": "3"}}])
    assert results[1]["node"] == "n" and results[2] is None
    assert client.wait_for("changed")["undo"] == "Count" and not client.notifications
    assert client.call("undo") == {"file": AT["file"]}
    assert client.call("undo") is None and "unsaved" not in client.files()[AT["file"]]
    client.call("redo")
    assert client.saved(AT["file"])["graphs"][0]["nodes"][-1]["values"] == {"value": 3}


@pytest.mark.parametrize("last", [{"method": "node.remove", "params": {**AT, "nodes": ["nobody"]}},
                                  {"method": "save"}, {"method": "undo"}, {"method": "play.stop"}, {"call": 1}])
def test_a_batch_that_fails_changes_nothing(serve, last):
    client = serve(HERO)
    client.call("node.remove", AT, nodes=["derive"])
    client.call("undo")
    before = client.call("project.get"), client.call("graph.get", AT)
    assert "calls[2]" in client.refused("batch", calls=[
        {"method": "node.remove", "params": {**AT, "nodes": ["stats"]}},
        {"method": "file.create", "params": {"name": "A", "kind": "struct"}}, last])
    assert (client.call("project.get"), client.call("graph.get", AT)) == before


def test_a_rename_reaches_its_users_and_no_other_file(serve):
    other = (EXAMPLES / "resources/BP_Level.bp.json").read_text().replace("  ", "\t")
    client = serve({**HERO, "BP_Level.bp.json": other})
    client.call("file.change", file="Stats.bp.json", name="Might")
    assert {name for name, file in client.files().items() if file.get("unsaved")} == set(HERO)
    assert "Might" in json.dumps(client.saved(AT["file"])) and client.diagnostics() == []
    client.call("declaration.remove", file="Stats.bp.json", section="variables", id="Strength")
    assert (AT["file"], "EventGraph", "derive", "Strength") in places(client)


def test_the_first_edit_moves_nothing_and_only_its_own_revision(serve):
    client = serve(HERO)

    def positions():
        return {node["id"]: (node["x"], node["y"]) for node in client.call("graph.get", AT)["nodes"]}

    before, files = positions(), client.files()
    client.call("node.remove", AT, nodes=["derive"])
    del before["derive"]
    assert positions() == before
    moved = [name for name, file in client.files().items() if file["revision"] != files[name]["revision"]]
    assert moved == [AT["file"]]
    assert client.call("undo") == AT


def test_an_added_event_can_be_called_at_once(serve):
    graph = serve(HERO).at(**AT)
    graph.call("node.add", kind="CustomEvent", target="Ping")
    graph.call("node.add", kind="Call", target="Ping", id="ping")
    graph.call("wire.connect", {"from": "setUp.then_2", "to": "ping"})
    assert places(graph.client) == []


def test_diagnostics_have_addresses_and_go_when_the_fault_does(serve):
    exec_in = [{"name": "In", "type": "exec"}]
    faulty = [{"id": "in", "node": "Entry", "next": {"In": "say"}},
              {"id": "say", "node": "Call", "target": "PrintString", "values": {"Duration": "long"}}]
    library = {"cyanotype": 1, "library": "Lib", "graphs": [
        {"macro": "Shout", "id": "m1", "inputs": exec_in, "nodes": faulty}]}
    user = {"cyanotype": 1, "class": "User", "graphs": [{"events": "Main", "id": "g1", "nodes": [
        {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "both"}},
        {"id": "both", "node": "Sequence", "next": {"then_0": "use", "then_1": "box", "then_2": "again"}},
        {"id": "use", "node": "Macro", "target": "Shout"},
        {"id": "again", "node": "Macro", "target": "Shout"},
        {"id": "box", "node": "Collapsed",
         "graph": {"inputs": exec_in, "nodes": faulty}}]}]}
    client = serve({"Lib.bp.json": library, "User.bp.json": user})
    in_macro, in_box = ("Lib.bp.json", "m1", "say", "Duration"), ("User.bp.json", "g1.box", "say", "Duration")
    assert sorted(places(client)) == [in_macro, in_macro, in_box]
    client.call("pin.reset", file="Lib.bp.json", graph="Shout", pin="say.Duration")
    assert places(client) == [in_box]
    client.call("pin.reset", file="User.bp.json", graph="Main.box", pin="say.Duration")
    assert places(client) == []
    client.call("undo")
    assert places(client) == [in_box]


def random_edit(client, chance):
    file = chance.choice(list(client.files()))
    outline = client.call("file.get", file=file)
    own = {"file": file, "section": "variables"}
    fresh = f"N{chance.randrange(10**6)}"
    edits = [("declaration.add", {**own, "name": fresh, "type": "int"}), ("save", {}), ("undo", {}), ("redo", {}),
             ("file.create", {"name": fresh, "kind": chance.choice(["class", "struct"])})]
    if len(client.files()) > 3:
        edits.append(("file.remove", {"file": file}))
    if outline["variables"]:
        own["id"] = chance.choice(outline["variables"])["id"]
        edits += [("declaration.change", {**own, "name": fresh}), ("declaration.remove", own)]
    at = {"file": file, "graph": chance.choice(outline["graphs"])["id"]} if outline["graphs"] else None
    graph = client.call("graph.get", at) if at else {"nodes": []}
    if graph["nodes"]:
        node, other = (chance.choice(graph["nodes"])["id"] for _ in range(2))
        edits += [("node.move", {**at, "positions": {node: [chance.randrange(999), 0]}}),
                  ("node.remove", {**at, "nodes": [node]}),
                  ("node.change", {**at, "node": node, "comment": "é\n" + fresh}),
                  ("node.add", {**at, "kind": "Sequence"}), ("wire.connect", {**at, "from": node, "to": other})] * 2
    return chance.choice(edits)


@pytest.mark.parametrize("seed", range(4))
def test_undoing_random_edits_gives_the_original_bytes(serve, seed):
    chance = random.Random(seed)
    client = serve({
        "BP_Hero.bp.json": HERO["BP_Hero.bp.json"].read_text().replace("\n", "\r\n"),
        "Stats.bp.json": json.dumps(json.loads(HERO["Stats.bp.json"].read_text()), indent=7).encode("utf-16"),
        "door.t3d": (EXAMPLES / "door.t3d").read_text().replace("\n", "\r\n").encode("utf-16")})
    original = contents(client.folder)
    accepted = sum("result" in client.request(*random_edit(client, chance)) for _ in range(30))
    assert accepted >= 15

    # What was kept up edit by edit is what a fresh build finds.
    problems = sorted(map(str, client.diagnostics()))
    if client.call("undo"):
        client.call("redo")
    assert sorted(map(str, client.diagnostics())) == problems

    while client.call("undo"):
        pass
    client.call("save")
    assert contents(client.folder) == original
    assert not any(file.get("unsaved") for file in client.files().values())
