"""cyano convert, and what the .bp.json format promises."""
import json
import os
import random
from pathlib import Path

import jsonschema
import pytest

ROOT = Path(__file__).parents[2]
DOOR = ROOT / "examples" / "door.t3d"
VERSION_1 = ROOT / "tests" / "fixtures" / "version-1"
SCHEMA = jsonschema.Draft7Validator(json.loads((ROOT / "schema" / "bp.schema.json").read_bytes()))
START = {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "say"}}
SAY = {"id": "say", "node": "Call", "target": "PrintString"}


def write(path, document):
    path.write_text(json.dumps({"cyanotype": 1, **document}), encoding="utf-8")
    return path


def actor(folder, *nodes, **rest):
    return write(folder / "A.bp.json", {"class": "A", "graphs": [{"events": "EventGraph", "nodes": nodes}], **rest})


def node_of(document, id):
    return next(node for graph in document["graphs"] for node in graph["nodes"] if node["id"] == id)


@pytest.fixture
def save(cyano):
    def convert(path, *others, to=None):
        result = cyano("convert", path, *others, "-o", to or path)
        assert result.returncode == 0, result.stderr
        document = json.loads((to or path).read_bytes())
        SCHEMA.validate(document)
        return document
    return convert


def test_the_schema_takes_every_readable_file_in_the_repository(cyano):
    SCHEMA.check_schema(SCHEMA.schema)
    paths = [path for folder in ROOT.iterdir() if not folder.name.startswith(("build", "."))
             for path in folder.rglob("*.bp.json")]
    assert paths
    for path in paths:
        errors = [error.message for error in SCHEMA.iter_errors(json.loads(path.read_bytes()))]
        assert not errors or cyano("check", path).returncode == 2, (path, errors)


@pytest.mark.parametrize("node", [{"id": "a.b"}, {"nxt": {}}, {"next": {"then": 1}}, {"pins": [{"type": "int"}]},
                                  {"split": ["A"]}, {"disabled": 1}])
def test_the_schema_and_the_reader_refuse_the_same_faults(cyano, tmp_path, node):
    path = actor(tmp_path, {**SAY, **node})
    assert not SCHEMA.is_valid(json.loads(path.read_bytes()))
    assert cyano("check", path).returncode == 2


def test_version_1_files_still_run_and_save_unchanged(cyano, save, tmp_path):
    assert cyano("run", VERSION_1 / "BP_Bag.bp.json", VERSION_1 / "Item.bp.json").stdout == "rope\n3\n"
    assert cyano("run", VERSION_1 / "door.bp.json").stdout == cyano("run", DOOR).stdout != ""
    for path in VERSION_1.iterdir():
        save(path, VERSION_1, to=tmp_path / path.name)
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_pasted_text_goes_there_and_back(cyano, save, tmp_path):
    saved, again, back, direct = (tmp_path / name for name in ("a.bp.json", "b.bp.json", "door.t3d", "direct.t3d"))
    document = save(DOOR, to=saved)
    save(DOOR, to=again)
    assert saved.read_bytes() == again.read_bytes()
    assert cyano("convert", saved, "-o", back).returncode == cyano("convert", DOOR, "-o", direct).returncode == 0
    assert sorted(back.read_text().splitlines()) == sorted(direct.read_text().splitlines())
    assert not any("pins" in node for graph in document["graphs"] for node in graph["nodes"])
    del document["layout"], document["unreal"]
    assert cyano("run", write(saved, document)).stdout == cyano("run", DOOR).stdout


def test_a_misspelt_pin_on_a_pasted_node_is_an_error(cyano, save, tmp_path):
    path = tmp_path / "door.bp.json"
    document = save(DOOR, to=path)
    say = next(node for node in document["graphs"][0]["nodes"] if node.get("target") == "PrintString")
    say["values"] = {"InStrnig": "x"}
    save(write(path, document))
    assert "unknown-pin" in cyano("check", path).stderr


def test_references_survive_a_rename_in_another_file(cyano, save, tmp_path):
    base = write(tmp_path / "B.bp.json", {"class": "B", "variables": [
        {"name": "Title", "id": "Label", "type": "string", "default": "kept"}]})
    path = actor(tmp_path, START, {**SAY, "from": {"InString": "get"}},
                 {"id": "get", "node": "Get", "target": "Label"}, parent="B")
    assert node_of(save(path, base), "get") == {"id": "get", "node": "Get", "target": "Title", "targetId": "Label"}
    base.write_text(base.read_text().replace("Title", "Caption"))
    assert cyano("run", path, base, "--class", "A").stdout == "kept\n"


def test_an_orphan_with_a_value_warns_and_survives(cyano, save, tmp_path):
    say = {**SAY, "values": {"Gone": 3}, "orphans": [{"in": "Gone", "type": "int"}]}
    path = actor(tmp_path, START, say)
    assert node_of(save(path), "say") == say
    result = cyano("check", path)
    assert result.returncode == 0 and "orphaned-pin" in result.stderr


@pytest.mark.parametrize("node", [
    {"node": "Sequence", "added": ["then_1", "x", "then_0"]},
    {"node": "Sequence", "added": ["then_0", "then_1", "then_2"]},
    {"node": "MakeArray", "values": {"[0]": 1, "[2]": 3}},
    {"node": "Call", "target": "Add_VectorVector", "split": {"inputs": ["B"], "outputs": ["ReturnValue"]}},
    {"node": "Call", "target": "Add_VectorVector", "values": {"A.Y": 0.1}},
    {"node": "Call", "target": "NobodyDeclaresThis", "values": {"A": "\"\\\n\u00e9"}, "disabled": True},
    {"node": "Call", "target": "Trace", "owner": "Engine", "values": {"Far": 2},
     "pins": [{"in": "Far", "type": "double"}, {"out": "Hit", "type": "Struct<Impact>"}]},
])
def test_a_node_is_saved_as_it_was_written(save, tmp_path, node):
    assert node_of(save(actor(tmp_path, {"id": "n", **node})), "n") == {"id": "n", **node}


def test_values_may_be_json(cyano, save, tmp_path):
    values = {"Array<string>": ["a,b", "\"(", ""], "Map<string, int>": {"a=b": 1, "": 2},
              "Array<Vector>": [{"X": 0.1, "Y": 2, "Z": -3}]}
    path = actor(tmp_path, START, SAY, variables=[
        {"name": f"V{index}", "type": type, "default": value} for index, (type, value) in enumerate(values.items())])
    save(path)
    assert list(json.loads(cyano("run", path, "--json").stdout)["variables"].values()) == list(values.values())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_read_as_editors_save_it(save, tmp_path, encoding):
    clean, path = VERSION_1 / "Item.bp.json", tmp_path / "Item.bp.json"
    path.write_bytes(clean.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    save(path)
    assert path.read_bytes() == clean.read_bytes()


def test_a_misspelt_top_level_key_warns(cyano, tmp_path):
    result = cyano("check", actor(tmp_path, varaibles=[], notes="mine"))
    assert result.returncode == 0 and 'did you mean "variables"' in result.stderr and "notes" not in result.stderr


def test_a_save_keeps_links_and_modes_and_leaves_an_unchanged_file_alone(save, tmp_path):
    path, link = actor(tmp_path, START, SAY), tmp_path / "link.bp.json"
    path.chmod(0o640)
    link.symlink_to(path)
    save(link)
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
    os.utime(path, (1, 1))
    save(path)
    assert path.stat().st_mtime == 1 and sorted(tmp_path.iterdir()) == [path, link]


@pytest.mark.parametrize("arguments, words", [
    (["A.bp.json"], "-o"), (["A.bp.json", "-o", "out.txt"], ".t3d"), ([".", "-o", "old.t3d"], "one file"),
    (["A.bp.json", "-o", "missing/out.t3d"], "No such file"), (["missing.t3d", "-o", "old.t3d"], "cannot be read"),
])
def test_a_failure_exits_2_and_writes_nothing(cyano, tmp_path, arguments, words):
    actor(tmp_path, START, SAY)
    (tmp_path / "old.t3d").write_text("old")
    result = cyano("convert", *arguments, cwd=tmp_path)
    assert result.returncode == 2 and words in result.stderr
    assert (tmp_path / "old.t3d").read_text() == "old" and len(list(tmp_path.iterdir())) == 2


def test_running_out_of_memory_leaves_the_old_file_or_the_whole_new_one(cyano, save, tmp_path):
    path = tmp_path / "door.bp.json"
    save(DOOR, to=path)
    whole, low, high = path.read_bytes(), 0, 1 << 26
    while high - low > 2048:  # The search ends among the limits that only saving passes
        limit = (low + high) // 2
        path.write_bytes(b"old")
        is_saved = cyano("convert", DOOR, "-o", path, "--max-memory", limit).returncode == 0
        assert path.read_bytes() == (whole if is_saved else b"old")
        low, high = (low, limit) if is_saved else (limit, high)
    assert 0 < low < high < 1 << 26


KINDS = [  # A node, then its data inputs, data outputs and execution outputs. Some of these pins do not exist.
    ({"node": "Sequence"}, [], [], ["then_0", "then_2"]),
    ({"node": "Branch"}, ["Condition"], [], ["then", "else"]),
    ({"node": "MakeArray"}, ["[0]", "[2]"], ["Array"], []),
    ({"node": "Reroute"}, ["InputPin"], ["OutputPin"], []),
    ({"node": "Call", "target": "Add_IntInt"}, ["A", "B", "Z"], ["ReturnValue"], []),
    ({"node": "Call", "target": "Add_VectorVector"}, ["A.X", "B"], ["ReturnValue", "ReturnValue.Y"], []),
    ({"node": "Call", "target": "PrintString"}, ["InString"], [], ["then"]),
]


@pytest.mark.parametrize("seed", range(12))
def test_a_random_graph_saves_to_a_fixed_point_with_the_same_faults(cyano, save, tmp_path, seed):
    def faults():
        found = json.loads(cyano("check", path, "--json").stdout)["diagnostics"]
        return sorted((fault["code"], fault["node"]) for fault in found)
    pick = random.Random(seed)
    kinds = {f"n{index}": pick.choice(KINDS) for index in range(20)}
    sources = [f"{id}.{pin}" for id, kind in kinds.items() for pin in kind[2]]
    steps = [id for id, kind in kinds.items() if kind[3]]
    path = actor(tmp_path, {**START, "next": {"then": steps[0]}}, *(
        {"id": id, **node, "from": {pin: pick.choice(sources) for pin in inputs if pick.random() < 0.4},
         "values": {pin: pick.randrange(9) for pin in inputs if pick.random() < 0.4},
         "next": {pin: pick.choice(steps) for pin in exits if pick.random() < 0.7}}
        for id, (node, inputs, _, exits) in kinds.items()))
    before = faults()
    assert save(path) == save(path)
    assert faults() == before
