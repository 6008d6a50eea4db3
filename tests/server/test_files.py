"""Making, importing, converting, removing and saving files."""
import base64
import json
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
DOOR = (EXAMPLES / "door.t3d").read_text()


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize("kind", ["class", "struct", "enum", "interface", "library"])
def test_a_new_file_is_sound_and_waits_to_be_saved(serve, cyano, kind):
    client = serve()
    assert client.call("file.create", name="Fresh", kind=kind) == {"file": "Fresh.bp.json"}
    assert client.files()["Fresh.bp.json"].items() >= {"name": "Fresh", "kind": kind, "unsaved": True}.items()
    assert client.diagnostics() == [] and listing(client.folder) == []
    assert client.saved("Fresh.bp.json")[kind] == "Fresh"
    assert cyano("check", client.folder).returncode == 0
    assert client.call("undo") == {"file": "Fresh.bp.json"}
    assert client.call("project.get")["removed"] == ["Fresh.bp.json"]
    client.call("save")
    assert listing(client.folder) == []


def test_a_new_class_has_the_events_that_would_hide_nothing(serve):
    client = serve()

    def events(name, **more):
        file = client.call("file.create", name=name, kind="class", **more)["file"]
        return [node["id"] for node in client.call("graph.get", file=file, graph="EventGraph")["nodes"]]

    assert events("Base") == ["beginPlay", "tick"]
    assert events("Child", parent="Base") == []
    assert events("Plain", parent="Object") == []


@pytest.mark.parametrize("name, reason", [
    ("../Up", "cannot name"), ("a/b", "cannot name"), ("a\\b", "cannot name"), ("", "cannot name"),
    (".hidden", "cannot name"), ("level", "already has"), ("BP_Level", "already declared"), ("Actor", "built in")])
def test_a_bad_name_is_refused(serve, name, reason):
    client = serve({"Level.bp.json": EXAMPLES / "resources/BP_Level.bp.json"})
    before = client.call("project.get")
    assert reason in client.refused("file.create", name=name, kind="class")
    assert client.call("project.get") == before


def test_each_example_brings_all_that_it_needs(serve):
    client = serve()
    for example in client.call("project.examples"):
        file = client.call("project.addExample", name=example["name"])["file"]
        assert client.files()[file]["kind"] == "class" and client.diagnostics() == []
        assert "already has" in client.refused("project.addExample", name=example["name"])
        client.call("undo")
        assert client.files() == {}


def test_importing_takes_text_or_bytes(serve, cyano):
    client = serve()
    encoded = base64.b64encode(DOOR.encode("utf-16")).decode()
    assert client.call("file.import", name="door.t3d", base64=encoded) == {"file": "door.bp.json"}
    from_bytes = client.saved("door.bp.json")
    assert listing(client.folder) == ["door.bp.json"]
    assert cyano("run", client.folder).stdout == cyano("run", EXAMPLES / "door.t3d").stdout
    client.call("undo")
    client.call("file.import", name="door.t3d", text=DOOR)
    assert client.saved("door.bp.json") == from_bytes
    assert client.call("file.import", name="Item.txt", text='{"cyanotype": 1, "struct": "Item"}') == {
        "file": "Item.bp.json"}
    assert "cannot be read" in client.refused("file.import", name="notes.txt", text="Buy milk")
    assert "not base64" in client.refused("file.import", name="a.t3d", base64="!!")
    assert "cannot name" in client.refused("file.import", name="../a.t3d", text=DOOR)


def test_unreal_text_is_saved_as_such_until_it_cannot_be(serve):
    client = serve({"door.t3d": DOOR})
    graph = client.at(file="door.t3d", graph=client.call("file.get", file="door.t3d")["graphs"][0]["id"])
    graph.call("node.move", positions={graph.call("graph.get")["nodes"][0]["id"]: [4321, 16]})
    client.call("save")
    assert "NodePosX=4321" in (client.folder / "door.t3d").read_text()
    graph.call("node.add", kind="Wait", id="wait")
    assert "file.convert" in client.refused("save")
    assert client.files()["door.t3d"]["unsaved"]
    assert client.call("file.convert", file="door.t3d") == {"file": "door.bp.json"}
    assert '"Wait"' in json.dumps(client.saved("door.bp.json"))
    assert listing(client.folder) == ["door.bp.json"]
    while client.call("undo"):
        pass
    client.call("save")
    assert listing(client.folder) == ["door.t3d"] and (client.folder / "door.t3d").read_text() == DOOR


def test_a_file_that_cannot_be_read_is_listed_and_left_alone(serve):
    client = serve({"Bad.bp.json": '{\n"cyanotype": 1,,'})
    assert client.files()["Bad.bp.json"]["kind"] == "unreadable"
    assert [(each["file"], each["line"]) for each in client.diagnostics()] == [("Bad.bp.json", 2)]
    assert "cannot be read" in client.refused("file.get", file="Bad.bp.json")
    assert "already has" in client.refused("file.create", name="Bad", kind="class")
    client.call("save")
    assert (client.folder / "Bad.bp.json").read_text() == '{\n"cyanotype": 1,,'


def test_a_host_file_declares_for_the_rest(serve):
    client = serve({path.name: path for path in (EXAMPLES / "arcade").glob("*.json")})
    assert "BP_Ship.bp.json" in client.files() and client.diagnostics() == []
