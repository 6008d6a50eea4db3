"""Merging and settling. An edit is a function of the file's JSON, and each case runs in both formats."""
import json
import re
import shutil
from pathlib import Path

import jsonschema
import pytest

from documents import call, declared, event, save

ROOT = Path(__file__).parents[2]


def base():
    return {"cyanotype": 1, "class": "BP", "variables": declared(Label="string", Spare="int"), "graphs": [
        {"events": "EventGraph", "nodes": [
            event("BeginPlay", "seq"),
            {"id": "seq", "node": "Sequence", "added": ["then_0", "then_1", "then_2"],
             "next": {"then_0": "a", "then_1": "b"}},
            call("a", "PrintString", InString="a"), call("b", "PrintString", InString="b"),
            call("idle", "PrintString", InString="idle"), call("greet", "Greet", Who="you"),
            {"id": "vector", "node": "Call", "target": "Conv_VectorToString"}]},
        {"function": "Greet", "inputs": declared(Who="string", How="string", When="string"), "nodes": [
            {"id": "entry", "node": "Entry", "next": {"then": "say"}},
            {"id": "say", "node": "Call", "target": "PrintString", "from": {"InString": "entry.Who"}}]}]}


def node(document, id_):
    return next(node for graph in document["graphs"] for node in graph["nodes"] if node["id"] == id_)


def give(id_, section, **pins):
    return lambda d: node(d, id_).setdefault(section, {}).update(pins)


def add(*nodes):
    return lambda d: d["graphs"][0]["nodes"].extend(json.loads(json.dumps(nodes)))


def both(*edits):
    return lambda d: [edit(d) for edit in edits]


def delete(id_):
    def edit(d):
        d["graphs"][0]["nodes"].remove(node(d, id_))
        for other in d["graphs"][0]["nodes"]:
            other["next"] = {pin: end for pin, end in other.get("next", {}).items() if end != id_}
    return edit


def outputs(*ids):
    def edit(d):
        seq = node(d, "seq")
        seq.update(added=list(ids), next={pin: end for pin, end in seq["next"].items() if pin in ids})
    return edit


def third_output(text, pin="then_3", id_="new"):
    return both(lambda d: node(d, "seq")["added"].append(pin), give("seq", "next", **{pin: id_}),
                add(call(id_, "PrintString", InString=text)))


def variable(name, type_="int", **keys):
    return lambda d: d["variables"].append({"name": name, "type": type_, **keys})


def function(name, text):
    return lambda d: d["graphs"].append({"function": name, "nodes": [
        {"id": "in", "node": "Entry", "next": {"then": "out"}}, call("out", "PrintString", InString=text)]})


def rename_variable(name):
    return lambda d: d["variables"][0].update(name=name, formerNames=["Label"])


def inputs(*order):
    return lambda d: d["graphs"][1].update(inputs=[d["graphs"][1]["inputs"][i] for i in order])


def nothing(document):
    pass


READ_LABEL = both(add({"id": "get", "node": "Get", "target": "Label"}), give("idle", "from", InString="get"))
SET_LABEL = both(add({"id": "set", "node": "Set", "target": "Label", "next": {"then": "b"}}),
                 give("seq", "next", then_1="set"))
CALL_GREET = both(add(call("again", "Greet", Who="me")), give("b", "next", then="again"))


class Versions:
    def __init__(self, cyano, folder, extension):
        self.cyano, self.folder, self.extension = cyano, folder, extension

    def make(self, name, *edits):
        document = base()
        both(*edits)(document)
        for graph in document["graphs"]:
            document.setdefault("layout", {}).setdefault(graph.get("id") or graph.get("events") or graph["function"], {
                node["id"]: [16, 16] for node in graph["nodes"]})
        (self.folder / name).mkdir()
        source = self.folder / name / "source"
        source.with_suffix(".json").write_text(json.dumps(document))
        path = self.folder / name / f"BP.{self.extension}"
        assert self.cyano("convert", source.with_suffix(".json"), "-o", path).returncode == 0
        return path

    def merge(self, ours, theirs):
        self.paths = [self.make("base"), self.make("ours", ours), self.make("theirs", theirs)]
        (self.folder / "out").mkdir()
        self.out = self.folder / "out" / f"BP.{self.extension}"
        return self.cyano("merge", *self.paths, "-o", self.out)

    def assert_means(self, path, name, *edits):
        result = self.cyano("diff", self.make(name, *edits), path)
        assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(params=["bp.json", "t3d"])
def versions(request, cyano, tmp_path):
    return Versions(cyano, tmp_path, request.param)


INDEPENDENT = {
    "unchanged": (nothing, third_output("x")),
    "two pins": (give("a", "values", InString="x"), give("a", "values", Duration=5)),
    "variable renamed": (rename_variable("Title"), READ_LABEL),
    "function renamed": (lambda d: d["graphs"][1].update(function="Hail", id="Greet"), CALL_GREET),
    "parameter renamed": (lambda d: d["graphs"][1]["inputs"][0].update(name="Whom", formerNames=["Who"]),
                          both(CALL_GREET, give("greet", "values", Who="them"))),
    "variables": (variable("A"), variable("B")),
    "functions": (function("F", "f"), function("G", "g")),
    "outputs": (third_output("x"), third_output("y", "other", "newer")),
    "output inserted": (outputs("first", "then_0", "then_1", "then_2"), give("seq", "next", then_2="idle")),
    "output removed": (outputs("then_1", "then_2"), give("seq", "next", then_2="idle")),
    "reordered": (both(inputs(2, 0, 1), outputs("then_1", "then_0", "then_2"),
                       lambda d: d["graphs"][0]["nodes"].reverse()), give("greet", "values", How="well")),
    "rewired past a deletion": (give("seq", "next", then_1="idle"), delete("b")),
    "parts": (give("vector", "values", **{"InVec.X": 1}), give("vector", "values", **{"InVec.Y": 2})),
}


@pytest.mark.parametrize("case", INDEPENDENT)
def test_independent_edits_merge(versions, case):
    result = versions.merge(*INDEPENDENT[case])
    assert (result.returncode, result.stderr) == (0, "")
    versions.assert_means(versions.out, "wanted", *reversed(INDEPENDENT[case]) if "renamed" in case
                          else INDEPENDENT[case])


def test_the_same_edits_are_made_once(versions):
    edit = both(third_output("x"), variable("A"), function("F", "f"), delete("idle"))
    assert versions.merge(edit, edit).returncode == 0
    versions.assert_means(versions.out, "wanted", edit)


def test_new_nodes_and_pins_with_one_id_are_told_apart(versions, cyano):
    assert versions.merge(third_output("x"), third_output("y")).returncode == 0
    assert cyano("run", versions.out).stdout.split() == ["a", "b", "x", "y"]


def test_listed_pins_are_renumbered(versions, cyano, tmp_path):
    def items(*ids):
        return add({"id": "list", "node": "MakeArray", "values": dict.fromkeys(ids, "A"), "pins": [
            *({"in": id_, "name": f"[{i}]", "type": "Enum<EOdd>"} for i, id_ in enumerate(ids)),
            {"out": "Array", "type": "Array<Enum<EOdd>>"}]})
    paths = [versions.make(name, items("[0]", *ids)) for name, ids in (("base", ""), ("ours", "p"), ("theirs", "q"))]
    assert cyano("merge", *paths, "-o", tmp_path / "BP.t3d").returncode == 0
    assert re.findall(r'PinName="\[(\d)\]"', (tmp_path / "BP.t3d").read_text()) == ["0", "1", "2"]


def test_positions_never_conflict(versions, cyano, tmp_path):
    def place(a, b):
        return lambda d: d.update(layout={"EventGraph": {"a": a, "b": b}})
    assert versions.merge(place([1, 1], [16, 16]), place([2, 2], [3, 3])).returncode == 0
    cyano("convert", versions.out, "-o", tmp_path / "seen.bp.json")
    places = json.loads((tmp_path / "seen.bp.json").read_text())["layout"]["EventGraph"].values()
    assert [1, 1] in places and [3, 3] in places and [2, 2] not in places


CONFLICTING = {
    "value": (give("a", "values", InString="x"), give("a", "values", InString="y"),
              'EventGraph: a.InString: conflict 1: the pin InString of the node a was changed in two ways; '
              'ours: "x"; theirs: "y"'),
    "output": (give("a", "next", then="idle"), give("a", "next", then="greet"),
               "ours: wired to idle.execute; theirs: wired to greet.execute"),
    "input": (give("a", "from", InString="vector"), give("a", "values", InString="y"), "wired in two ways"),
    "name": (rename_variable("X"), rename_variable("Y"), 'ours: "X"; theirs: "Y"'),
    "order": (inputs(1, 0, 2), inputs(0, 2, 1), "ours: How, Who, When; theirs: Who, When, How"),
    "edited node": (delete("b"), give("b", "values", InString="y"), 'ours: deleted; theirs: InString "y"'),
    "wired node": (give("a", "next", then="b"), delete("b"), "the node b was deleted"),
    "wired output": (outputs("then_0", "then_1"), give("seq", "next", then_2="idle"), "seq.then_2"),
    "used variable": (lambda d: d["variables"].pop(0), SET_LABEL, "the variable Label was deleted"),
    "called function": (CALL_GREET, both(delete("greet"), lambda d: d["graphs"].pop()), "the function Greet"),
    "used parameter": (inputs(0, 2), give("greet", "values", How="well"), "the input How was deleted"),
    "two variables": (variable("A"), variable("A", "bool", id="other"), 'type "int"; theirs: name "A", type "bool"'),
    "two functions": (function("F", "x"), function("F", "y"), "the function F was declared in two ways"),
    "split": (give("vector", "values", **{"InVec.X": 1}),
              both(add(call("v", "MakeVector")), give("vector", "from", InVec="v")), "InVec"),
}


@pytest.mark.parametrize("case", CONFLICTING)
def test_a_conflict_is_kept_until_it_is_settled(versions, cyano, case):
    ours, theirs, message = CONFLICTING[case]
    aside = give("idle", "values", Duration=7)
    result = versions.merge(ours, both(theirs, aside))
    assert result.returncode == 1 and message in result.stderr and "has 1 conflict;" in result.stderr, result.stderr
    for flag, edit in (("--ours", ours), ("--theirs", theirs)):
        copy = versions.folder / flag[2:] / "settled" / versions.out.name
        copy.parent.mkdir()
        shutil.copy(versions.out, copy)
        result = cyano("resolve", copy, flag)
        assert result.returncode == 0, result.stderr
        if (case, flag) == ("split", "--ours"):
            edit = both(edit, add(call("v", "MakeVector")))
        if (case, flag) == ("called function", "--ours"):
            edit = both(edit, delete("greet"))
        versions.assert_means(copy, "wanted" + flag, edit, aside)


def test_conflicts_stop_builds_and_last_through_conversion_and_merging(versions, cyano, tmp_path):
    def edit(text):
        return both(give("a", "values", InString=text), give("b", "values", InString=text + '"\n\\'))
    assert versions.merge(edit("x"), edit("y")).returncode == 1
    out = versions.out
    for command in (["check"], ["run"], ["build", "-o", tmp_path / "out.c"]):
        result = cyano(*command, out)
        assert result.returncode == 1 and result.stderr.count("[merge-conflict]") == 2
    listed = cyano("resolve", out)
    assert listed.returncode == 1 and listed.stdout.startswith("1. EventGraph: the pin InString of the node a")
    for other in (tmp_path / "BP.bp.json", tmp_path / "BP.t3d"):
        assert cyano("convert", out, "-o", other).returncode == 0
        assert cyano("resolve", other).stdout == listed.stdout
        assert cyano("resolve", other, "--theirs").returncode == 0
        assert cyano("run", other).stdout.split() == ["y", 'y"', "\\"]
    later = versions.make("later", edit("x"), variable("A"))
    assert cyano("merge", versions.paths[1], out, later, "-o", out).returncode == 1
    assert cyano("resolve", out).stdout == listed.stdout
    assert cyano("resolve", out, "--theirs", "--conflict", 3).returncode == 2
    assert cyano("resolve", out, "--theirs", "--conflict", 2).returncode == 1
    assert cyano("resolve", out, "--ours").returncode == 0
    assert cyano("run", out).stdout.split() == ["x", 'y"', "\\"]
    assert cyano("resolve", out).stdout == "no conflicts\n"


def test_a_merge_that_does_not_compile_says_so(versions):
    result = versions.merge(lambda d: d["variables"][0].update(flags=["readOnly"]), SET_LABEL)
    assert result.returncode == 1 and "does not compile" in result.stderr and "error:" in result.stderr
    assert versions.out.exists()


def test_both_sides_may_have_made_the_file(versions, cyano, tmp_path):
    (tmp_path / "empty").touch()
    ours = versions.make("ours", variable("A"))
    assert cyano("merge", tmp_path / "empty", ours, versions.make("theirs", variable("B")), "-o", ours).returncode == 0
    versions.assert_means(ours, "wanted", variable("A"), variable("B"))


def test_an_unreadable_input_leaves_the_output_alone(versions, cyano, tmp_path):
    good, bad = versions.make("good"), tmp_path / f"bad.{versions.extension}"
    bad.write_text("{ Begin")
    before = good.read_text()
    for unreadable in (bad, tmp_path / "missing"):
        assert cyano("merge", good, good, unreadable, "-o", good).returncode == 2
    assert good.read_text() == before


def test_a_released_file_with_conflicts_is_still_settled(cyano, tmp_path):
    path = Path(shutil.copy(ROOT / "tests/fixtures/conflicts-1/BP.bp.json", tmp_path))
    jsonschema.validate(json.loads(path.read_text()), json.loads((ROOT / "schema/bp.schema.json").read_text()))
    assert cyano("resolve", path, "--theirs").returncode == 0
    assert cyano("run", path).stdout == "y\n"


def test_members_and_unknown_keys_merge(cyano, tmp_path):
    def version(name, members, **keys):
        (tmp_path / name).mkdir()
        return save(tmp_path / name, "struct", "Item", members=members, **keys)
    out = tmp_path / "Item.bp.json"
    assert cyano("merge", version("base", declared(A="int"), notes={"x": 1}),
                 version("ours", [{"name": "B", "formerNames": ["A"], "type": "int"}], notes={"x": 2}),
                 version("theirs", [{"name": "A", "type": "int", "default": 3}], notes={"x": 1, "y": 1}, more=[]),
                 "-o", out).returncode == 0
    assert json.loads(out.read_text()) == {
        "cyanotype": 1, "struct": "Item", "notes": {"x": 2, "y": 1}, "more": [],
        "members": [{"name": "B", "formerNames": ["A"], "type": "int", "default": 3}]}
