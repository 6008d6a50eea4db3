"""cyano render."""
import itertools
import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from documents import (EXEC, OUT, STRING, call, declared, event, events, instance, node, paste, pasted_call,
                       pasted_event, pin, save, says)

EXAMPLES = Path(__file__).parents[2] / "examples"
LAMP, OLD_LAMP = EXAMPLES / "lamp/BP_Lamp.bp.json", EXAMPLES / "lamp/before/BP_Lamp.bp.json"
ELEMENTS = {"svg", "defs", "style", "pattern", "linearGradient", "radialGradient", "stop", "g", "rect", "path",
            "circle", "use", "text"}


class Picture:
    def __init__(self, source):
        self.source = source
        self.root = ElementTree.fromstring(source)
        self.drawn = [element for part in self.root[1:] for element in part.iter()]
        self.texts = [element.text for element in self.drawn if element.tag.endswith("}text")]
        ids = {"#" + element.get("id") for element in self.root.iter() if element.get("id")}
        assert {element.tag.split("}")[1] for element in self.root.iter()} <= ELEMENTS
        assert {element.get("href") for element in self.root.iter()} - {None} <= ids

    def having(self, classes):
        return [element for element in self.drawn if element.get("class") == classes]

    def boxes(self, classes="node"):
        return [[int(box.get(key, 0)) for key in ("x", "y", "width", "height")] for box in self.having(classes)]

    def overlaps(self):
        return [(a, b) for a, b in itertools.combinations(self.boxes(), 2)
                if all(a[i] < b[i] + b[i + 2] and b[i] < a[i] + a[i + 2] for i in (0, 1))]

    def titles(self):
        return [element.text for element in self.root if element.get("class") == "title"]


@pytest.fixture
def render(cyano):
    def draw(*arguments):
        result = cyano("render", *arguments, "-o", "-")
        assert result.returncode == 0, result.stderr
        return Picture(result.stdout)
    return draw


def test_it_draws_nodes_values_and_wires_the_same_each_time(cyano, render, tmp_path):
    picture = render(LAMP)
    assert {"Event BeginPlay", "Delay", "Duration", "0.5", "SET", "lit"} <= set(picture.texts)
    assert (len(picture.boxes()), len(picture.having("wire exec")), picture.overlaps()) == (4, 3, [])
    assert cyano("render", LAMP, "-o", tmp_path / "a.svg").returncode == 0
    assert (tmp_path / "a.svg").read_text(encoding="utf-8") == picture.source


def test_class_and_graph_choose(render, tmp_path):
    save(tmp_path, "class", "A", graphs=[*says("a"), {"function": "Sum", "nodes": [{"id": "in", "node": "Entry"}]}])
    save(tmp_path, "struct", "S", members=declared(Size="Array<int>"))
    assert render(tmp_path).titles() == ["A › EventGraph", "A › Sum", "S"]
    assert render(tmp_path, "--graph", "sum").titles() == ["A › Sum"]
    assert render(tmp_path, "--class", "S").texts == ["S", "Name", "Type", "Default", "Size", "Array<int>"]


def test_a_collapsed_graph_follows_the_one_that_holds_it(render):
    picture = render(Path(__file__).parents[1] / "graphs/macro/collapsed.bp.json")
    assert "Collapsed Graph" in picture.texts
    assert any(inner.startswith(outer + " › ") for outer, inner in zip(picture.titles(), picture.titles()[1:]))


def test_positions_are_kept_unless_it_is_told_to_lay_out(render, tmp_path):
    path = paste(tmp_path, *(node("IfThenElse", name, "NodePosX=-4000", "NodePosY=32") for name in "AB"))
    assert [box[:2] for box in render(path).boxes()] == [[-4000, 32]] * 2
    assert render(path, "--layout").overlaps() == []


def test_an_error_is_a_banner(render, tmp_path):
    picture = render(save(tmp_path, "class", "A", graphs=events(
        event("BeginPlay", "wait"), call("wait", "Delay", Duration="soon"))))
    (x, y, _, height), (banner,) = picture.boxes()[1], picture.boxes("error")
    assert banner[:2] == [x, y + height + 2]
    assert "ERROR Duration:" in " ".join(picture.texts)


def test_text_stays_text(render, tmp_path):
    assert "</svg>&]]>\"'" in render(save(tmp_path, "class", "A", graphs=says("</svg>&]]>\"'"))).texts
    assert "a�b¶c�" in render(save(tmp_path, "class", "A", graphs=says("a\x01b\r\nc\uffff"))).texts
    misnamed = paste(tmp_path, pasted_event("ReceiveBeginPlay"), name="a\udcff<")
    assert render(misnamed).titles()[0].endswith("› EventGraph")


def test_any_text_is_well_formed_and_leaves_the_picture_small(render, tmp_path):
    dice = random.Random(8)
    pieces = ["<script>", "&#0;", "\x1b", "\n", "\r", " ", " ", "é", "語", "😀", "\ufffe", "%s", "-->", "W" * 300]

    def text():
        return "".join(dice.choices(pieces, k=dice.randrange(1, 40)))
    nodes = [{**call(f"n{i}", "PrintString", InString=text()), "comment": text()} for i in range(30)]
    nodes += [{"id": f"c{i}", "node": "Comment", "comment": text()} for i in range(30)]
    picture = render(save(tmp_path, "class", "A", graphs=events(*nodes)))
    assert len(picture.boxes("comment")) == 30
    assert int(picture.root.get("width")) < 600 and max(map(len, picture.texts)) < 100


def test_an_input_may_reach_under_another_rows_output(render, tmp_path):
    wide = pin("A_long_name_for_an_input", STRING, 'DefaultValue="and a long value for it"')

    def width(*outputs):
        path = paste(tmp_path, pasted_call("C", "Lib", "F", pin("then", OUT, EXEC), pin("X", STRING), wide, *outputs))
        return render(path).boxes()[0][2]
    assert width(pin("ReturnValue", OUT, STRING)) == width()


def test_a_levels_actor_looks_like_a_variable(render, tmp_path):
    picture = render(paste(tmp_path, node("Literal", "L", pin("Door", OUT, instance("BP_Door")))))
    assert picture.having("pill") and picture.texts[1:] == ["Door"]


def along(at, t):
    return (1 - t) ** 3 * at[0] + 3 * t * (1 - t) ** 2 * at[1] + 3 * t * t * (1 - t) * at[2] + t ** 3 * at[3]


@pytest.mark.parametrize("example, name", [("character", "BP_Hero"), ("combat", "BP_Guard"), ("resources", "BP_Level")])
def test_no_execution_wire_crosses_a_node(render, example, name):
    picture = render(EXAMPLES / example, "--class", name)
    boxes = picture.boxes()
    for wire in picture.having("wire exec"):
        numbers = list(map(int, re.findall(r"-?\d+", wire.get("d"))))
        points = [(along(numbers[0::2], step / 50), along(numbers[1::2], step / 50)) for step in range(51)]
        touched = [box for box in boxes
                   if any(0 < x - box[0] < box[2] and 0 < y - box[1] < box[3] for x, y in points)]
        assert len(touched) == 2


def coverage(folder, name="BP_Lamp"):
    path = folder / "coverage.json"
    path.write_text(json.dumps({"coverage": 1, "files": [{"file": "elsewhere", "name": name, "graphs": [{
        "graph": "EventGraph", "nodes": {"start": 2, "warm": 2, "light": 0, "say": 0},
        "wires": {"start.then": 2, "warm.then": 0, "light.then": 0}}]}]}))
    return path


def test_coverage_marks_what_never_ran(render, tmp_path):
    picture = render(LAMP, "--coverage", coverage(tmp_path))
    assert [x + 4 for x, *_ in picture.boxes("mark unrun")] == [x for x, *_ in picture.boxes()[2:]]
    assert (len(picture.having("wire exec")), len(picture.having("wire unrun"))) == (1, 2 + 1)  # And the legend's
    assert "2 of 4 nodes ran" in picture.texts


def test_it_reads_what_cyano_test_writes(cyano, render, tmp_path):
    path = save(tmp_path, "class", "A", graphs=events(
        {"id": "test", "node": "CustomEvent", "target": "TestIt", "next": {"then": "if"}},
        {"id": "if", "node": "Branch", "values": {"Condition": True}, "next": {"then": "yes", "else": "no"}},
        call("yes", "PrintString"), call("no", "PrintString")))
    cyano("test", path, "--coverage-file", tmp_path / "coverage.json")
    picture = render(path, "--coverage", tmp_path / "coverage.json")
    assert "3 of 4 nodes ran" in picture.texts and len(picture.having("wire exec")) == 2


def counts(picture, kind):
    in_legend = kind == "wire"
    return [len(picture.having(f"{kind} {mark}")) - in_legend for mark in ("added", "changed", "removed")]


def test_a_diff_marks_nodes_and_wires_and_keeps_ghosts_clear(render):
    picture = render(LAMP, "--diff", OLD_LAMP)
    assert (counts(picture, "mark"), counts(picture, "wire")) == ([1, 1, 1], [3, 0, 3])
    assert "click" in picture.texts and "Duration was 2" in " ".join(picture.texts)
    assert picture.overlaps() == []
    same = render(LAMP, "--diff", LAMP)
    assert (counts(same, "mark"), counts(same, "wire")) == ([0, 0, 0], [0, 0, 0])


def test_a_diff_with_an_absent_version(render, tmp_path):
    (tmp_path / "empty").touch()
    added, removed = render(LAMP, "--diff", tmp_path / "empty"), render(tmp_path / "empty", "--diff", LAMP)
    assert (counts(added, "mark"), counts(added, "wire")) == ([4, 0, 0], [3, 0, 0])
    assert (counts(removed, "mark"), counts(removed, "wire")) == ([0, 0, 4], [0, 0, 3])


def test_a_diff_shows_lost_graphs_and_changed_variables(render, tmp_path):
    lost = {"function": "Lost", "nodes": [{"id": "in", "node": "Entry"}]}
    old = save(tmp_path, "class", "A", variables=declared(Kept="int", Gone="int"), graphs=[*says("a"), lost])
    old = old.rename(tmp_path / "old")
    picture = render(save(tmp_path, "class", "A", variables=declared(Kept="bool"), graphs=says("a")), "--diff", old)
    assert picture.titles() == ["A › EventGraph", "A › Lost", "A"]
    assert picture.texts[-6:] == ["Kept", "bool", "~ changed", "Gone", "int", "− removed"]


@pytest.mark.parametrize("arguments, message", [
    (["--class", "Nope"], "these are: BP_Lamp"), (["--graph", "Nope"], "these are: EventGraph"),
    (["missing.t3d"], "missing.t3d"), (["--diff", "missing.t3d"], "missing.t3d"), (["--diff", "."], "two files"),
    (["--coverage", "missing.json"], "cannot be read"), (["--coverage", "out.svg"], "out.svg:1:"),
    (["--coverage", LAMP], "is not what"), (["--coverage", "coverage.json"], "says nothing of BP_Lamp"),
    (["--coverage", "coverage.json", "--diff", LAMP], "not both"), (["-o", "out.png"], "end in .svg"),
    (["-o", "missing/out.svg"], "cannot be written")])
def test_a_refusal_says_why_and_leaves_the_output_alone(cyano, tmp_path, arguments, message):
    coverage(tmp_path, name="Other")
    (tmp_path / "out.svg").write_text("as it was")
    result = cyano("render", LAMP, "-o", "out.svg", *arguments, cwd=tmp_path)
    assert result.returncode == 2 and message in result.stderr
    assert (tmp_path / "out.svg").read_text() == "as it was"
