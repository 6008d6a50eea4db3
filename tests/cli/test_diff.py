"""`cyano diff` tells each change of meaning once, and nothing else."""
import copy
import json
import random
import shutil

import pytest

from documents import INT, STRING, paste, pasted_call, pasted_event, pasted_get, pin, save

BASE = {
    "cyanotype": 1, "class": "BP_Door",
    "variables": [{"name": "Count", "type": "int", "default": 20}, {"name": "Where", "type": "Vector"},
                  {"name": "Props", "type": "Array<Actor>"}],
    "graphs": [
        {"events": "EventGraph", "nodes": [
            {"id": "start", "node": "Event", "target": "BeginPlay", "next": {"then": "each"}},
            {"id": "each", "node": "Sequence", "added": ["a", "b"], "next": {"a": "twice", "b": "wait"}},
            {"id": "count", "node": "Get", "target": "Count"},
            {"id": "twice", "node": "Call", "target": "Twice", "from": {"N": "count"}, "next": {"then": "say"}},
            {"id": "say", "node": "Call", "target": "PrintString", "values": {"InString": "open"}},
            {"id": "wait", "node": "Call", "target": "Delay", "values": {"Duration": 1}, "next": {"then": "move"}},
            {"id": "move", "node": "Set", "target": "Where", "values": {"value": "(X=1,Y=2,Z=0)"},
             "next": {"then": "knock"}},
            {"id": "knock", "node": "Call", "target": "Knock"},
            {"id": "knocked", "node": "CustomEvent", "target": "Knock"},
            {"id": "swing", "node": "Timeline", "target": "Swing",
             "settings": {"FloatTrack.Angle": "((Time=0,Value=0),(Time=1,Value=90))"}},
            {"id": "note", "node": "Comment", "comment": "Opens"}]},
        {"function": "Twice", "inputs": [{"name": "N", "type": "int"}, {"name": "By", "type": "int", "default": 2}],
         "outputs": [{"name": "Result", "type": "int"}], "nodes": [
            {"id": "entry", "node": "Entry", "next": {"then": "return"}},
            {"id": "return", "node": "Return", "from": {"Result": "entry.N"}}]}]}


class Door:
    def __init__(self):
        self.file = copy.deepcopy(BASE)
        self.events, self.twice = self.file["graphs"]
        self.count = self.file["variables"][0]

    def __getitem__(self, id_):
        return next(node for graph in self.file["graphs"] for node in graph["nodes"] if node["id"] == id_)

    def add(self, id_, kind, **keys):
        self.events["nodes"].append({"id": id_, "node": kind, **keys})


@pytest.fixture
def compare(cyano, tmp_path):
    def run(edit, *flags):
        door = Door()
        edit(door)
        (tmp_path / "a.bp.json").write_text(json.dumps(BASE))
        (tmp_path / "b.bp.json").write_text(json.dumps(door.file))
        result = cyano("diff", "a.bp.json", "b.bp.json", *flags, cwd=tmp_path)
        assert result.stderr == ""
        return result.returncode, result.stdout.splitlines()
    return run


def shuffle(door):
    for items in (door.events["nodes"], door.file["variables"], door.file["graphs"]):
        random.Random(1).shuffle(items)
    door.file["layout"] = {"EventGraph": {"start": [5, 9]}}


def reroute(door):
    door.add("r1", "Reroute", **{"from": {"InputPin": "count"}})
    door.add("r2", "Reroute", **{"from": {"InputPin": "r1"}})
    door.add("r3", "Reroute", next={"OutputPin": "say"})
    door.add("loose", "Reroute")
    door["twice"].update({"from": {"N": "r2"}, "next": {"then": "r3"}})
    door["say"]["from"] = {"InString": "loose"}


def respell(door):
    door["wait"]["values"] = {"Duration": "1.000000"}
    door["say"].update(owner="KismetSystemLibrary", values={"InString": "open", "bPrintToLog": True})
    door["move"]["values"] = {"value": {"Y": 2.0, "X": 1}}
    door["swing"]["settings"] = {"FloatTrack.Angle": "((Time=0), (Value=90,Time=1.0))",
                                 "bLoop": False, "TimelineLength": 5.0}
    door["note"]["settings"] = {"NodeWidth": 900, "CommentColor": "(R=1)"}
    door.file["parent"] = "Actor"
    door.file["variables"][1]["default"] = "(X=0,Y=0,Z=0)"


@pytest.mark.parametrize("edit", [
    shuffle, reroute, respell, lambda d: d["move"].update(values={"value.X": 1, "value.Y": 2})])
def test_what_has_no_meaning_shows_nothing(compare, edit):
    assert compare(edit) == (0, [])


def turn_the_page(door):
    door.file["graphs"].append({"events": "More", "nodes": [door["knocked"]]})
    door.events["nodes"].remove(door["knocked"])


def test_comments_and_pages_are_told_but_are_no_change(compare):
    assert compare(lambda d: (d["note"].update(comment="Shuts"), d["say"].update(comment="a\nb"))) == (0, [
        '~ EventGraph: node Print String [say]: comment "" -> "a\\nb"',
        '~ EventGraph: comment [note]: text "Opens" -> "Shuts"'])
    assert compare(turn_the_page) == (0, ["+ graph More"])


SAY = "Print String [say]"
CHANGES = [
    (lambda d: d["say"].update(values={"InString": "Open"}),
     [f'~ EventGraph: pin {SAY}.InString: value "open" -> "Open"']),
    (lambda d: d["say"].update(values={}), [f'~ EventGraph: pin {SAY}.InString: value "open" -> "Hello"']),
    (lambda d: d["say"].update(disabled=True), [f"~ EventGraph: node {SAY}: disabled false -> true"]),
    (lambda d: d["knock"].update(target="Twice"), ["~ EventGraph: node Twice [knock]: target Knock -> Twice"]),
    (lambda d: d.add("bye", "Call", target="PrintString", values={"InString": "bye"}),
     ['+ EventGraph: node Print String [bye]: InString="bye"']),
    (lambda d: (d.events["nodes"].remove(d["count"]), d["twice"].pop("from")),
     ["- EventGraph: node Get Count [count]", "- EventGraph: wire Get Count [count].Count -> Twice [twice].N"]),
    (lambda d: d["each"].update(added=["b", "a"]),
     ["~ EventGraph: node Sequence [each]: order then_0, then_1 -> then_1, then_0"]),
    (lambda d: d["each"].update(added=["a", "c", "b"]), ["+ EventGraph: pin Sequence [each].then_1"]),
    (lambda d: d["swing"]["settings"].update(bLoop=True), ["~ EventGraph: node Swing [swing]: bLoop False -> True"]),
    (lambda d: d["swing"]["settings"].update({"FloatTrack.Angle": "((0,5))"}),
     ["~ EventGraph: node Swing [swing]: FloatTrack.Angle ((Time=0,Value=0),(Time=1,Value=90)) -> ((0,5))"]),
    (lambda d: (d.count.update(name="Total", formerNames=["Count"]), d["count"].update(target="Total")),
     ["~ variable Total: name Count -> Total"]),
    (lambda d: d.count.update(type="int64", default=3, flags=["private"]),
     ["~ variable Count: type int -> int64", "~ variable Count: default 20 -> 3",
      "~ variable Count: flags (none) -> private"]),
    (lambda d: d.file["variables"].pop(), ["- variable Props: Array<Actor>"]),
    (lambda d: d.file["variables"][2].update(default="(/Game/A.A)"),
     ["~ variable Props: default (none) -> (/Game/A.A)"]),
    (lambda d: (d.twice.update(function="Double", id="Twice"), d["twice"].update(target="Double")),
     ["~ function Double: name Twice -> Double"]),
    (lambda d: (d["knocked"].update(target="Rap"), d["knock"].update(target="Rap")),
     ["~ EventGraph: node Rap [knocked]: target Knock -> Rap"]),
    (lambda d: d["knocked"].update(parameters=[{"name": "Hard", "type": "bool"}]),
     ["+ EventGraph: parameter Hard of Knock [knocked]: bool"]),
    (lambda d: d.twice["inputs"][0].update(name="M", formerNames=["N"]), ["~ Twice: input M: name N -> M"]),
    (lambda d: d.twice["inputs"][1].update(default=3), ["~ Twice: input By: default 2 -> 3"]),
    (lambda d: d.twice["inputs"].reverse(), ["~ Twice: inputs: order N, By -> By, N"]),
    (lambda d: d.file.update(parent="Object", interfaces=["BPI_Use"]),
     ["~ blueprint BP_Door: parent Actor -> Object", "+ interface BPI_Use"]),
]


@pytest.mark.parametrize("edit, lines", CHANGES)
def test_each_change_is_told_once(compare, edit, lines):
    assert compare(edit) == (1, lines)


def test_noise_neither_hides_a_change_nor_adds_one(compare):
    for edit, lines in random.Random(8).sample(CHANGES, 6):
        code, told = compare(lambda d: (edit(d), shuffle(d)))
        assert (code, sorted(told)) == (1, sorted(lines))


def test_a_split_pin_is_compared_by_value(compare):
    code, lines = compare(lambda d: d["move"].update(values={"value.X": 1, "value.Y": 3}))
    assert code == 1 and lines[-1].endswith("value (X=1,Y=2,Z=0) -> (split)") and lines[-2].endswith("_Y: 3")


def test_reroutes_in_a_circle_lead_nowhere(compare):
    def circle(door):
        door.add("r1", "Reroute", next={"OutputPin": "r2"})
        door.add("r2", "Reroute", next={"OutputPin": "r1"})
        door["say"]["next"] = {"then": "r1"}
    assert compare(circle) == (0, [])


def test_json(compare):
    code, lines = compare(CHANGES[0][0], "--json")
    assert code == 1 and json.loads(lines[0]) == {"differences": [
        {"change": "changed", "subject": "pin", "name": "Print String", "aspect": "value", "file": "b.bp.json",
         "graph": "EventGraph", "node": "say", "nodeId": "say", "pin": "InString", "before": '"open"',
         "after": '"Open"', "meaning": True}]}


def pasted(folder, name, text="hi"):
    return paste(folder, pasted_event("ReceiveBeginPlay", "Say.execute"), pasted_get("Read", "Lives", INT),
                 pasted_call("Say", "Unknown", "Shout", pin("Text", STRING, f'DefaultValue="{text}"')), name=name)


def test_pastes_compare_whatever_their_files_are_called(cyano, tmp_path):
    first = pasted(tmp_path, "first")
    cyano("convert", first, "-o", tmp_path / "converted.bp.json")
    shutil.copy(tmp_path / "converted.bp.json", tmp_path / "tmp1")
    (tmp_path / "tmp2").write_text(first.read_text().replace("\n", "\r\n"), encoding="utf-16")
    for other in (pasted(tmp_path, "second"), "converted.bp.json", "tmp1", "tmp2"):
        for pair in ((first, other), (other, first)):
            result = cyano("diff", *pair, cwd=tmp_path)
            assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    result = cyano("diff", first, pasted(tmp_path, "third", "ho"))
    assert result.returncode == 1 and "Shout [Say " in result.stdout and '.Text: value "hi" -> "ho"' in result.stdout


def test_types_come_from_the_folder_and_scripts_do_not_run(cyano, tmp_path):
    save(tmp_path, "struct", "Item", members=[{"name": "Count", "type": "int", "default": 4}])
    (tmp_path / "broken.bp.json").write_text("{")
    (tmp_path / "script.bp.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "tmp").mkdir()
    for name, default in (("old", None), ("new", "(Count=4)")):
        save(tmp_path / "tmp", "class", "BP_Bag", variables=[{"name": "Held", "type": "Item", "default": default}]) \
            .rename(tmp_path / "tmp" / name)
    codes = [cyano("diff", "tmp/old", "tmp/new", *flags, cwd=tmp_path).returncode
             for flags in ([], ["--path", "BP_Bag.bp.json"], ["--with", "Item.bp.json"])]
    assert codes == [1, 0, 0] and not (tmp_path / "ran").exists()


def test_folders(cyano, tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    for folder, member in ((old, {"name": "Mass"}), (new, {"name": "Weight", "formerNames": ["Mass"]})):
        folder.mkdir()
        save(folder, "struct", "Item", members=[{**member, "type": "double"}])
        save(folder, "class", "BP_Bag", variables=[{"name": "Held", "type": "Item", "default": {member["name"]: 2}}])
    save(old, "enum", "EMood", enumerators=["Calm", "Cross"])
    save(new, "enum", "EMood", enumerators=["Cross", "Calm", "Glad"])
    save(old, "enum", "EGone", enumerators=["One"])
    cyano("convert", pasted(old, "BP_Pasted"), "-o", new / "BP_Pasted.bp.json")
    result = cyano("diff", "old", "new", cwd=tmp_path)
    assert result.returncode == 1 and result.stdout.splitlines() == [
        "diff old/EGone.bp.json /dev/null", "- blueprint EGone: enum", "- enumerator One",
        "diff old/EMood.bp.json new/EMood.bp.json", "+ enumerator Glad",
        "~ enumerators: order Calm, Cross -> Cross, Calm, Glad",
        "diff old/Item.bp.json new/Item.bp.json", "~ member Weight: name Mass -> Weight"]


@pytest.mark.parametrize("paths, message", [
    (["good.t3d"], "two files"), (["good.t3d", "."], "two files"), (["good.t3d", "gone.t3d"], "gone.t3d"),
    (["good.t3d", "bad.bp.json"], "bad.bp.json:1"), (["good.t3d", "bad.t3d"], "bad.t3d")])
def test_trouble(cyano, tmp_path, paths, message):
    pasted(tmp_path, "good")
    (tmp_path / "bad.bp.json").write_text("{")
    (tmp_path / "bad.t3d").write_text("Begin Object")
    result = cyano("diff", *paths, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "") and message in result.stderr


def test_a_pasted_variable_is_renamed_once(cyano, tmp_path):
    def version(name):
        read = pasted_get("Read", name, STRING, to="Say.InString")
        return paste(tmp_path, read.replace("bSelfContext", f"MemberGuid={'AB' * 16},bSelfContext"),
                     pasted_call("Say", "KismetSystemLibrary", "PrintString", pin("InString", STRING)), name=name)
    result = cyano("diff", version("Title"), version("Heading"))
    assert (result.returncode, result.stdout) == (1, "~ variable Heading: name Title -> Heading\n")
